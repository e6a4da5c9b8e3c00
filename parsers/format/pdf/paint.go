package pdf

import (
	"image/color"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// A paint is something drawn that is not text: a path, a picture, a gradient or an annotation.
type paint struct {
	object
	box
	kind enums.FPDF_PAGEOBJ
	// strikes is set for an annotation that strikes out the text in its box.
	strikes bool
	look    *paintLook
	picture *pictureLook
}

type paintLook struct {
	// outline is set for a path that is only a thin line, and hides nothing.
	outline bool
	// colours are all that it has, or nil if only drawing it tells.
	colours []color.NRGBA
	// solid is the part that is wholly of the first colour.
	solid box
}

// lookOf asks PDFium about a paint, which is only worth doing for one that touches text.
func (s *scene) lookOf(p *paint) *paintLook {
	if p.look != nil {
		return p.look
	}
	const thinLine = 3
	p.look = &paintLook{solid: nowhere}
	if p.kind != enums.FPDF_PAGEOBJ_PATH {
		return p.look
	}
	mode := optional(s.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: p.ref}))
	filled, toPage := mode.FillMode != enums.FPDF_FILLMODE_NONE, s.matrixOf(p.object)
	if !filled {
		width := optional(s.FPDFPageObj_GetStrokeWidth(&requests.FPDFPageObj_GetStrokeWidth{PageObject: p.ref})).StrokeWidth
		p.look.outline = float64(width)*math.Hypot(toPage.a, toPage.b) < thinLine
	}
	if s.blended(p.object) {
		return p.look
	}
	p.look.colours, _ = s.colours(p.object, filled, mode.Stroke)
	if filled && p.look.colours != nil {
		count := optional(s.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: p.ref})).Count
		b, ok := s.rectangle(count, toPage, func(i int) references.FPDF_PATHSEGMENT {
			return must(s.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: p.ref, Index: i})).PathSegment
		})
		if c := s.clipOf(p.object); ok && !c.shaped {
			p.look.solid = b.intersect(c.box)
		}
	}
	return p.look
}

// addAnnotation notes one that can cover text or strike it out.
func (s *scene) addAnnotation(a references.FPDF_ANNOTATION, kind enums.FPDF_ANNOTATION_SUBTYPE) {
	if optional(s.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a})).Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		return
	}
	onTop := object{order: s.count + 1}
	if kind != enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT {
		b := boxOf(optional(s.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: a})).Rect)
		s.paints.add(b, &paint{object: onTop, box: b})
		return
	}
	for i := range optional(s.FPDFAnnot_CountAttachmentPoints(&requests.FPDFAnnot_CountAttachmentPoints{Annotation: a})).Count {
		q := optional(s.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: a, Index: i})).QuadPoints
		b := nowhere
		for _, at := range [...][2]float32{{q.X1, q.Y1}, {q.X2, q.Y2}, {q.X3, q.Y3}, {q.X4, q.Y4}} {
			b = b.union(point(float64(at[0]), float64(at[1])))
		}
		s.paints.add(b, &paint{object: onTop, box: b, strikes: true, look: &paintLook{outline: true}})
	}
}
