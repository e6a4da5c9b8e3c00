package pptx

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// The file's units.
const (
	perPoint  = 12700
	perDegree = 60000
)

// An inheritance is a shape's element, then those of the placeholders that it inherits from.
type inheritance []*ooxml.Node

// child returns the nearest element at a path.
func (l inheritance) child(names ...string) *ooxml.Node {
	for _, n := range l {
		if found := n.Child(names...); found != nil {
			return found
		}
	}
	return nil
}

// attr returns the nearest value of an attribute.
func (l inheritance) attr(name string) string {
	for _, n := range l {
		if value := n.Attr(name); value != "" {
			return value
		}
	}
	return ""
}

// each returns the elements at a path.
func (l inheritance) each(names ...string) inheritance {
	var found inheritance
	for _, n := range l {
		if child := n.Child(names...); child != nil {
			found = append(found, child)
		}
	}
	return found
}

func placeholderOf(n *ooxml.Node) *ooxml.Node { return description(n).Child("nvPr", "ph") }

// role is the type of the master's placeholder that one follows.
func role(ph *ooxml.Node) string {
	switch kind := ph.Attr("type"); kind {
	case "title", "ctrTitle":
		return "title"
	case "ftr", "dt", "sldNum", "hdr":
		return kind
	}
	return "body"
}

// placeholder returns the first of a template's placeholders that passes a test, or nil.
func (t *template) placeholder(test func(ph *ooxml.Node) bool) *ooxml.Node {
	if i := slices.IndexFunc(t.placeholders, func(n *ooxml.Node) bool { return test(placeholderOf(n)) }); i >= 0 {
		return t.placeholders[i]
	}
	return nil
}

// lineage finds a shape's placeholders in a template, which may be nil, and in its master.
func (t *template) lineage(n *ooxml.Node) inheritance {
	l, ph := inheritance{n}, placeholderOf(n)
	for ; t != nil && ph != nil; t = t.master {
		var found *ooxml.Node
		if t.master != nil {
			found = t.placeholder(func(other *ooxml.Node) bool {
				return number(other, "idx") == number(ph, "idx") && role(other) == role(ph)
			})
		}
		found = cmp.Or(found, t.placeholder(func(other *ooxml.Node) bool { return role(other) == role(ph) }))
		if found != nil {
			l = append(l, found)
		}
	}
	return l
}

// listStyle is the master's style for the text of a placeholder, or nil.
func (t *template) listStyle(ph *ooxml.Node) *ooxml.Node {
	if t == nil || ph == nil {
		return nil
	}
	return cmp.Or(t.master, t).root.Child("txStyles", role(ph)+"Style")
}

func transformOf(n *ooxml.Node) *ooxml.Node {
	return cmp.Or(n.Child("xfrm"), n.Child("spPr", "xfrm"), n.Child("grpSpPr", "xfrm"))
}

func frameOf(transform *ooxml.Node, offset, extent string) deck.Frame {
	at, size := transform.Child(offset), transform.Child(extent)
	return deck.Frame{X: number(at, "x") / perPoint, Y: number(at, "y") / perPoint,
		Width: max(0, number(size, "cx")/perPoint), Height: max(0, number(size, "cy")/perPoint)}
}

// place sets where a shape stands, in a group that may be nil.
func place(shape, group *deck.Shape, l inheritance) {
	i := slices.IndexFunc(l, func(n *ooxml.Node) bool { return transformOf(n).Child("ext") != nil })
	if i < 0 {
		return
	}
	transform := transformOf(l[i])
	f := frameOf(transform, "off", "ext")
	f.Angle, f.FlipH, f.FlipV = number(transform, "rot")/perDegree, transform.Bool("flipH"), transform.Bool("flipV")
	shape.Placed, shape.Inherits, shape.Written, shape.Frame = true, i > 0, f, f
	if shape.Kind == deck.KindGroup {
		shape.Space = cmp.Or(frameOf(transform, "chOff", "chExt"), frameOf(transform, "off", "ext"))
	}
	shape.Frame = within(group, f)
}

func within(group *deck.Shape, f deck.Frame) deck.Frame {
	if group == nil || !group.Placed || group.Frame == (deck.Frame{}) {
		return f
	}
	return group.Frame.Place(f, group.Space)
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

// style reads how a shape is drawn, without taking anything from it.
func (s shapeReader) style(shape, group *deck.Shape, l inheritance) deck.Style {
	body := l.each("txBody", "bodyPr")
	style := deck.Style{Anchor: alignOf(body.attr("anchor")), Unwrapped: body.attr("wrap") == "none"}
	properties := append(l.each("spPr"), l.each("grpSpPr")...)
	style.Fill = s.palette.themed(l.child("style", "fillRef"))
	for _, n := range slices.Backward(append(inheritance{l[0]}, properties...)) {
		var from *openPart
		if n == l[0] || n == l[0].Child("spPr") {
			from = s.openPart
		}
		if fill, ok := s.palette.fill(n, color.NRGBA{}, from); ok {
			style.Fill = fill
		} else if n.Child("grpFill") != nil && group != nil {
			style.Fill = deck.Fill{Color: group.Style.Fill.Color, Blended: group.Style.Fill.Blended}
		}
	}
	if ref := l.child("style", "lnRef"); number(ref, "idx") > 0 {
		style.Line, _ = s.palette.colour(ref, unknown)
	}
	for _, line := range slices.Backward(properties.each("ln")) {
		if fill, ok := s.palette.fill(line, unknown, nil); ok {
			style.Line = fill.Color
		}
	}
	for i, end := range []string{"headEnd", "tailEnd"} {
		style.Arrows[i] = cmp.Or(properties.each("ln", end).attr("type"), "none") != "none"
	}
	for _, n := range properties {
		if geometry := n.Child("custGeom"); geometry != nil {
			style.Paths, style.Open = freeform(geometry, shape.Written)
			style.Open = style.Open && style.Fill.Empty()
			break
		} else if geometry := n.Child("prstGeom"); geometry != nil {
			style.Paths, style.Open = preset(geometry.Attr("prst"), shape.Frame)
			break
		}
	}
	if style.Open {
		style.Fill = deck.Fill{}
	}
	return style
}

// A textStyle is what a body's paragraphs and runs inherit.
type textStyle struct {
	palette palette
	// lists are the list styles, nearest first.
	lists inheritance
	// colour is that of text that is given none, and scale how far it was shrunk to fit.
	colour color.NRGBA
	scale  float64
}

func (s shapeReader) textStyle(l inheritance) textStyle {
	style := textStyle{palette: s.palette, lists: l.each("txBody", "lstStyle"), colour: s.palette.named("tx1"),
		scale: cmp.Or(percentage(l[0].Child("txBody", "bodyPr", "normAutofit"), "fontScale"), 1)}
	if c, ok := s.palette.colour(l.child("style", "fontRef"), unknown); ok {
		style.colour = c
	}
	style.lists = append(style.lists, s.textFrom.listStyle(placeholderOf(l[0])))
	return style
}

// level returns the properties that a paragraph of some level has, nearest first.
func (t textStyle) level(own *ooxml.Node, level int) inheritance {
	return append(inheritance{own}, t.lists.each("lvl"+strconv.Itoa(level+1)+"pPr")...)
}

// applyTo sets how a run looks, from its own properties and its paragraph's.
func (t textStyle) applyTo(run *deck.Run, own *ooxml.Node, paragraph inheritance) {
	l := append(inheritance{own}, paragraph[1:].each("defRPr")...)
	size, _ := strconv.Atoi(l.attr("sz"))
	run.Size, run.Bold = float32(float64(size)/100*cmp.Or(t.scale, 1)), l.attr("b") == "1" || l.attr("b") == "true"
	run.Color = cmp.Or(t.colour, unknown)
	run.Decorated = l.child("highlight") != nil || l.child("ln", "solidFill") != nil || l.child("effectLst", "outerShdw") != nil || l.child("effectLst", "glow") != nil
	if own.Child("hlinkClick") != nil {
		run.Color = t.palette.named("hlink")
		return
	}
	for _, n := range l {
		if fill, ok := t.palette.fill(n, unknown, nil); ok {
			run.Color, run.Decorated = fill.Color, run.Decorated || fill.Blended
			return
		}
	}
}
