package pptx

import (
	"cmp"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

func transformOf(n *ooxml.Node) *ooxml.Node {
	return cmp.Or(n.Child("xfrm"), n.Child("spPr", "xfrm"), n.Child("grpSpPr", "xfrm"))
}

func frameOf(transform *ooxml.Node, offset, extent string) deck.Frame {
	at, size := transform.Child(offset), transform.Child(extent)
	return deck.Frame{X: points(at, "x"), Y: points(at, "y"), Width: max(0, points(size, "cx")), Height: max(0, points(size, "cy"))}
}

// place sets where a shape stands, in a group that may be nil.
func place(shape, group *deck.Shape, l inheritance) {
	i := slices.IndexFunc(l, func(n *ooxml.Node) bool { return transformOf(n).Child("ext") != nil })
	if i < 0 {
		return
	}
	transform := transformOf(l[i])
	f := frameOf(transform, "off", "ext")
	f.Angle, f.FlipH, f.FlipV = drawingml.Number(transform, "rot")/drawingml.PerDegree, transform.Bool("flipH"), transform.Bool("flipV")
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

// takeTransform claims the numbers that place a shape, and takes the element out of the shape's properties.
func (s *openPart) takeTransform(shape *deck.Shape, n *ooxml.Node) *account.Rest {
	transform := transformOf(n)
	if transform == nil {
		return nil
	}
	for _, owner := range []*ooxml.Node{n, n.Child("spPr"), n.Child("grpSpPr")} {
		if owner != nil {
			owner.Children = slices.DeleteFunc(owner.Children, func(child *ooxml.Node) bool { return child == transform })
		}
	}
	if transform.Child("ext") != nil {
		transform.UseNumber("rot")
		transform.UseBool("flipH", false)
		transform.UseBool("flipV", false)
		numbers := [][3]string{{"off", "x", "y"}, {"ext", "cx", "cy"}, {"chOff", "x", "y"}, {"chExt", "cx", "cy"}}
		if shape.Kind != deck.KindGroup {
			numbers = numbers[:2]
		}
		for _, names := range numbers {
			transform.Child(names[0]).UseNumber(names[1])
			transform.Child(names[0]).UseNumber(names[2])
		}
	}
	return account.Join(s.Left(transform, nil), account.Written(account.TraceRounding, strconv.FormatUint(s.key(transform), 36)))
}
