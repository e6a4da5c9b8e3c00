package pptx

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// A lookKey is equal for shapes that look the same, whatever their frames.
type lookKey struct {
	palette drawingml.Palette
	parents [2]*ooxml.Node
	own     uint64
	worded  bool
}

// A look is the fill, the outline and the text box of a shape, as they take effect.
type look struct {
	style    deck.Style
	geometry *ooxml.Node
	// scale is how far the text was shrunk to fit.
	scale        float64
	fillsAsGroup bool
	rest, box    *account.Rest
}

// dress sets how a shape is drawn, and returns how far its text was shrunk to fit.
func (s shapeReader) dress(shape, group *deck.Shape, l inheritance) (scale float64) {
	n := l[0]
	key := lookKey{s.palette, l.parents(), 0, hasWords(n.Child("txBody"))}
	key.own = s.inherited(cmp.Or(n.Child("spPr"), n.Child("grpSpPr")), n.Child("style"), n.Child("blipFill"), n.Child("txBody", "bodyPr"))
	found := s.looks[key]
	if found == nil {
		found = s.readLook(l, key.worded)
		s.looks[key] = found
	}
	shape.Style, shape.Look, shape.Box = found.style, found.rest, found.box
	style := &shape.Style
	if found.fillsAsGroup && group != nil {
		style.Fill = group.Style.Fill
	} else if n.Bool("useBgFill") && s.ground.Image == nil {
		style.Fill, shape.Look = s.ground, account.Join(shape.Look, account.Value(kindFills, "unused", fmt.Sprint(style.Fill.Color)))
	}
	if style.Form == deck.Freeform {
		style.Paths, style.Open = freeform(found.geometry, shape.Written)
		style.Open = style.Open && style.Fill.Empty()
	} else if style.Paths, style.Open = preset(string(style.Form), shape.Frame); style.Open {
		if !style.Fill.Empty() && style.Form != "line" && !strings.Contains(string(style.Form), "Connector") {
			shape.Look = account.Join(shape.Look, account.Value(kindFills, "fill", fmt.Sprint(style.Fill.Color)))
		}
		style.Fill = deck.Fill{}
	}
	if image := style.Fill.Image; image != nil {
		shape.Facts = append(shape.Facts, deck.Fact{What: deck.FactPicture, Key: string(image.Sum[:])})
	}
	return found.scale
}

func (s shapeReader) readLook(l inheritance, worded bool) *look {
	styled := drawingml.Element("spPr").With(s.palette.Styled(l.child("style", "fillRef")), s.palette.Styled(l.child("style", "lnRef")))
	styled.With(s.palette.Styled(l.child("style", "effectRef")).Elements()...)
	n := drawingml.Inherit("spPr", slices.Concat(l.each("spPr"), l.each("grpSpPr"), inheritance{styled})...)
	n.TakeEach("xfrm")
	picture := l[0].Child("blipFill").Copy()
	s.palette.Resolve(n)
	s.palette.Resolve(picture)

	found := &look{scale: 1, fillsAsGroup: n.Child("grpFill").Claim() != nil}
	if picture != nil {
		n.Child("noFill").Claim()
		found.style.Fill = s.fill(drawingml.Element("pic").With(picture))
	} else {
		found.style.Fill = s.fill(n)
	}
	readLine(&found.style, n)
	if found.geometry = n.Child("custGeom"); found.geometry != nil {
		found.style.Form = deck.Freeform
	} else if form := n.Child("prstGeom").Use("prst"); form == "straightConnector1" {
		found.style.Form = "line"
	} else if form != "rect" {
		found.style.Form = deck.Form(form)
	}
	found.rest = account.Join(s.Left(n, nil), s.Left(picture, nil), s.Left(unknownIn(l[0].Child("style")), nil))
	if worded {
		found.box = s.readBody(found, drawingml.Inherit("bodyPr", l.each("txBody", "bodyPr")...))
	}
	return found
}

// unknownIn returns what a shape's style has beside its references to the theme.
func unknownIn(style *ooxml.Node) *ooxml.Node {
	style = style.Copy().Claim()
	style.TakeEach("lnRef", "fillRef", "effectRef", "fontRef")
	return style
}

// fill claims the fill among the children of a node that has been resolved, or as much of it as is put in words.
func (r *reader) fill(parent *ooxml.Node) deck.Fill {
	n := drawingml.FillIn(parent)
	if blip := n.Child("blip"); n != nil && n.Name == "blipFill" {
		fill := deck.Fill{Image: r.pictures[blip.Attr(pinned)], Unknown: blip.Child("alphaModFix").Attr("amt") != "" || blip.Child("clrChange") != nil}
		if fill.Image == nil {
			return deck.Fill{Color: drawingml.Unknown, Unknown: true}
		}
		blip.Claim(pinned)
		for i, side := range []string{"l", "t", "r", "b"} {
			if crop := n.Claim().Child("srcRect"); crop.Attr(side) != "" {
				crop.UseNumber(side)
				fill.Crop[i] = drawingml.Share(crop, side)
			}
		}
		return fill
	}
	paint, _ := drawingml.Palette{}.UsePaint(parent)
	fill := deck.Fill{Color: paint.Color, Unknown: paint.Color == drawingml.Unknown}
	if paint.Blended {
		fill.Blend = blend(n)
	}
	return fill
}

// blend has the colours of a gradient or a pattern.
func blend(fill *ooxml.Node) (colours []color.NRGBA) {
	for _, holder := range slices.Concat(fill.Child("gsLst").Elements(), fill.Elements()) {
		if c, ok := (drawingml.Palette{}).Colour(holder); ok {
			colours = append(colours, c)
		}
	}
	return colours
}

func readLine(style *deck.Style, properties *ooxml.Node) {
	line := properties.Child("ln")
	if line == nil {
		return
	}
	paint, _ := drawingml.Palette{}.UsePaint(line.Claim())
	if style.Line = paint.Color; paint.Color.A == 0 {
		dropUndrawn(line)
		return
	}
	style.LineWidth, style.Dashed = points(line, "w"), line.Child("custDash") != nil || cmp.Or(line.Child("prstDash").Attr("val"), "solid") != "solid"
	for i, end := range []string{"headEnd", "tailEnd"} {
		if head := line.Child(end).Use("type"); head != "none" {
			style.Heads[i] = head
		}
		if style.Heads[i] == "" && line.Child(end) != nil {
			split(line.Child(end), "w", "len")
		}
	}
	if line.Attr("w") == "" {
		setAttr(line, "w", "9525")
	}
	if miter := line.Child("miter"); miter.Attr("lim") == "800000" {
		split(miter, "lim")
	}
}

// dropUndrawn takes out of a line that is not drawn all that says how it would be.
func dropUndrawn(line *ooxml.Node) {
	split(line, "w", "cap", "cmpd", "algn", "noFill", "prstDash", "custDash", "round", "bevel", "miter", "headEnd", "tailEnd")
}

func alignOf(value string) deck.Align {
	switch value {
	case "ctr":
		return deck.Middle
	case "r", "b":
		return deck.End
	}
	return deck.Start
}

func (s shapeReader) readBody(found *look, body *ooxml.Node) *account.Rest {
	s.palette.Resolve(body)
	style := &found.style
	style.Anchor, style.Unwrapped, style.Fitted = alignOf(body.Attr("anchor")), body.Attr("wrap") == "none", body.Child("spAutoFit") != nil
	style.Clipped = cmp.Or(body.Attr("vertOverflow"), "overflow") != "overflow" || body.Attr("horzOverflow") == "clip"
	style.Turned = cmp.Or(body.Attr("vert"), "horz") != "horz" || drawingml.Number(body, "rot") != 0 || drawingml.Number(body, "numCol") > 1 ||
		cmp.Or(body.Child("prstTxWarp").Attr("prst"), "textNoShape") != "textNoShape"
	style.Shrinks = body.Child("normAutofit") != nil
	style.Insets = [4]float64{7.2, 3.6, 7.2, 3.6}
	for i, side := range []string{"lIns", "tIns", "rIns", "bIns"} {
		if body.Attr(side) != "" {
			style.Insets[i] = points(body, side)
		}
	}
	found.scale = cmp.Or(drawingml.Share(body.Child("normAutofit"), "fontScale"), 1)
	if drawingml.Number(body, "numCol") <= 1 {
		split(body, "spcCol", "rtlCol")
	}
	return s.Left(body, nil)
}

func hasWords(body *ooxml.Node) bool {
	for p := range body.All("p") {
		for t := range p.Find("t") {
			if t.Text != "" {
				return true
			}
		}
		if p.Child("fld") != nil {
			return true
		}
	}
	return false
}
