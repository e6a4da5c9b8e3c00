package docx

import (
	"cmp"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// A placing is the size and the place of a drawing, in points, whichever way it is written.
type placing struct {
	width, height float64
	floating      bool
	across, down  offset
	// wraps is set if the text flows round it. Otherwise it is in front of the text or behind it.
	wraps, behind bool
	// layer orders those that overlap.
	layer float64
}

// An offset is a place along one side of a page: aligned with something, or at a distance from it.
type offset struct {
	from, align string
	// by is in points, and share is of what it is from.
	by, share float64
}

// String is all but the distance, which is compared within a tolerance.
func (o offset) String() string { return o.from + " " + o.align + " " + whole(o.share*1000) }

func readPlacing(frame *ooxml.Node) placing {
	points := func(n *ooxml.Node, name string) float64 {
		n.UseNumber(name)
		return drawingml.Number(n, name) / drawingml.PerPoint
	}
	p := placing{width: points(frame.Child("extent"), "cx"), height: points(frame.Child("extent"), "cy"), floating: frame.Name == "anchor"}
	if !p.floating {
		return p
	}
	along := func(n *ooxml.Node) offset {
		o := offset{from: n.Use("relativeFrom"), align: n.Child("align").UseText()}
		if by, err := strconv.ParseInt(strings.TrimSpace(n.Child("posOffset").Content()), 10, 64); err == nil {
			n.Child("posOffset").UseText()
			o.by = float64(by) / drawingml.PerPoint
		}
		if share := cmp.Or(n.Child("pctPosHOffset"), n.Child("pctPosVOffset")); share != nil {
			o.share = drawingml.Share(drawingml.Element("share", "val", share.Text), "val")
		}
		return o
	}
	p.across, p.down, p.layer = along(frame.Child("positionH")), along(frame.Child("positionV")), drawingml.Number(frame, "relativeHeight")
	for _, name := range []string{"wrapSquare", "wrapTight", "wrapThrough", "wrapTopAndBottom"} {
		p.wraps = p.wraps || frame.Child(name) != nil
	}
	frame.Child("wrapNone").Claim()
	if !p.wraps {
		p.behind = frame.UseBool("behindDoc", false)
	}
	return p
}

func (p placing) element() *ooxml.Node {
	twips := func(points float64) string { return whole(points * perPoint) }
	n := element("Drawing").Claim().With(element("size", "w", twips(p.width), "h", twips(p.height)), element("wrapping", "val", p.wrapping()))
	if p.floating {
		n.With(element("place", "x", twips(p.across.by), "y", twips(p.down.by), "across", p.across.String(), "down", p.down.String()))
	}
	return n
}

func (p placing) wrapping() string {
	switch {
	case !p.floating:
		return "in line with the text"
	case p.wraps:
		return "with the text round it"
	case p.behind:
		return "behind the text"
	}
	return "in front of the text"
}

func (p placing) meanings() []blocks.Prop {
	wrapping := means(kindWrapping, p.wrapping())
	wrapping.IfBoth = !p.floating || p.wraps || p.behind
	meanings := []blocks.Prop{means(kindSize, dimensions(p.width, p.height)), wrapping}
	if p.floating {
		meanings = append(meanings, means(kindPlace, p.across.words("across")+", "+p.down.words("down")))
	}
	return meanings
}

func (o offset) words(way string) string {
	from := cmp.Or(o.from, "page")
	if side, isMargin := strings.CutSuffix(from, "Margin"); isMargin {
		from = side + " margin"
	}
	if o.align != "" {
		return "at the " + strings.Replace(o.align, "center", "centre", 1) + " of the " + from
	}
	if o.share != 0 {
		return whole(o.share*100) + "% " + way + " the " + from
	}
	return centimetres(o.by) + " cm " + way + " from the " + from
}

// groupSpace returns how a group maps the boxes of its members into its own. A canvas has no transform, and does not scale them.
func groupSpace(xfrm *ooxml.Node, box rect) func(member *ooxml.Node) rect {
	boxOf := func(xfrm *ooxml.Node, off, ext string) rect {
		at, size := xfrm.Child(off), xfrm.Child(ext)
		return rect{drawingml.Number(at, "x"), drawingml.Number(at, "y"), drawingml.Number(size, "cx"), drawingml.Number(size, "cy")}
	}
	space, scaleX, scaleY := boxOf(xfrm, "chOff", "chExt"), 1.0/drawingml.PerPoint, 1.0/drawingml.PerPoint
	if space.w > 0 && space.h > 0 {
		scaleX, scaleY = box.w/space.w, box.h/space.h
	}
	return func(member *ooxml.Node) rect {
		own := boxOf(member, "off", "ext")
		return rect{box.x + (own.x-space.x)*scaleX, box.y + (own.y-space.y)*scaleY, own.w * scaleX, own.h * scaleY}
	}
}
