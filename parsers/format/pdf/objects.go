package pdf

import (
	"image/color"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// A group is the page, or a form within it, with what it does to all that it holds.
type group struct {
	toPage matrix
	clip   clip
	// blended is set where only drawing tells what comes of a colour.
	blended bool
}

// A clip is the part of the page to which drawing is confined.
type clip struct {
	box
	// shaped is set if it is less than its box.
	shaped bool
}

// An object is one thing that a page draws.
type object struct {
	ref references.FPDF_PAGEOBJECT
	in  *group
	// order counts up in the order of drawing.
	order int
}

// A scene is what a page draws.
type scene struct {
	page
	texts  []*textObject
	paints index[*paint]
	count  int
	// contrasts remembers whether a fill and a stroke can be read on a colour.
	contrasts map[[3]color.NRGBA]bool
}

func (p page) scene() *scene {
	s := &scene{page: p, contrasts: map[[3]color.NRGBA]bool{}}
	whole := &group{toPage: identity, clip: clip{box: everywhere}}
	for i := range must(p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.ref})).Count {
		s.add(must(p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.ref, Index: i})).PageObject, whole)
	}
	return s
}

func (s *scene) add(ref references.FPDF_PAGEOBJECT, in *group) {
	s.count++
	o := object{ref, in, s.count}
	switch kind := must(s.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: ref})).Type; kind {
	case enums.FPDF_PAGEOBJ_TEXT:
		// Two references to one object cannot be compared, so each text carries its number
		// in a setting that only dashed lines use. The page is never saved.
		must(s.FPDFPageObj_SetDashPhase(&requests.FPDFPageObj_SetDashPhase{PageObject: ref, DashPhase: float32(len(s.texts))}))
		s.texts = append(s.texts, &textObject{object: o, number: len(s.texts)})
	case enums.FPDF_PAGEOBJ_FORM:
		inner := &group{toPage: s.matrixOf(o), clip: s.clipOf(o), blended: s.blended(o)}
		for i := range must(s.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: ref})).Count {
			s.add(must(s.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: ref, Index: uint64(i)})).PageObject, inner)
		}
	default:
		p := &paint{object: o, kind: kind, box: s.boundsOf(o)}
		s.paints.add(p.box, p)
	}
}

func (p page) boundsOf(o object) box {
	b := optional(p.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: o.ref}))
	return o.in.toPage.box(box{float64(b.Left), float64(b.Bottom), float64(b.Right), float64(b.Top)})
}

func (p page) matrixOf(o object) matrix {
	m := optional(p.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: o.ref})).Matrix
	return matrix{float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.E), float64(m.F)}.then(o.in.toPage)
}

// blended reports whether an object is transparent, masked, or on a layer that may be switched off.
func (p page) blended(o object) bool {
	if o.in.blended || must(p.FPDFPageObj_HasTransparency(&requests.FPDFPageObj_HasTransparency{PageObject: o.ref})).HasTransparency {
		return true
	}
	for i := range optional(p.FPDFPageObj_CountMarks(&requests.FPDFPageObj_CountMarks{PageObject: o.ref})).Count {
		mark := must(p.FPDFPageObj_GetMark(&requests.FPDFPageObj_GetMark{PageObject: o.ref, Index: uint64(i)})).Mark
		if optional(p.FPDFPageObjMark_GetName(&requests.FPDFPageObjMark_GetName{PageObjectMark: mark})).Name == "OC" {
			return true
		}
	}
	return false
}

func (p page) clipOf(o object) clip {
	c := o.in.clip
	path := must(p.FPDFPageObj_GetClipPath(&requests.FPDFPageObj_GetClipPath{PageObject: o.ref})).ClipPath
	for i := range optional(p.FPDFClipPath_CountPaths(&requests.FPDFClipPath_CountPaths{ClipPath: path})).Count {
		count := optional(p.FPDFClipPath_CountPathSegments(&requests.FPDFClipPath_CountPathSegments{ClipPath: path, PathIndex: i})).Count
		b, ok := p.rectangle(count, o.in.toPage, func(j int) references.FPDF_PATHSEGMENT {
			return must(p.FPDFClipPath_GetPathSegment(&requests.FPDFClipPath_GetPathSegment{ClipPath: path, PathIndex: i, SegmentIndex: j})).PathSegment
		})
		if ok {
			c.box = c.intersect(b)
		}
		c.shaped = c.shaped || !ok
	}
	return c
}

// rectangle returns the box that a path goes round, if it is an upright rectangle.
func (p page) rectangle(segments int, toPage matrix, segment func(int) references.FPDF_PATHSEGMENT) (box, bool) {
	const corners, hair = 4, 0.01
	if segments != corners && segments != corners+1 {
		return box{}, false
	}
	var at [corners]box
	for i := range at {
		got := must(p.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment(i)}))
		at[i] = toPage.point(float64(got.X), float64(got.Y))
	}
	for i := range at {
		if side := at[i].union(at[(i+1)%corners]); math.Min(side.width(), side.height()) > hair {
			return box{}, false
		}
	}
	return at[0].union(at[2]), true
}

// colours returns those that fill and stroke an object, for the ways in which it is drawn. ok is false if one is not known.
func (p page) colours(o object, filled, stroked bool) (colours []color.NRGBA, ok bool) {
	add := func(c structs.FPDF_COLOR) {
		colours = append(colours, color.NRGBA{R: uint8(c.R), G: uint8(c.G), B: uint8(c.B), A: uint8(c.A)})
	}
	if filled {
		got, err := p.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: o.ref})
		if err != nil {
			return nil, false
		}
		add(got.FillColor)
	}
	if stroked {
		got, err := p.FPDFPageObj_GetStrokeColor(&requests.FPDFPageObj_GetStrokeColor{PageObject: o.ref})
		if err != nil {
			return nil, false
		}
		add(got.StrokeColor)
	}
	return colours, true
}
