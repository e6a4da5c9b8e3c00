package drawingml

import (
	"fmt"
	"image/color"
	"math"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
)

// A Paint is what covers an area or a line. The zero Paint covers nothing.
type Paint struct {
	Color color.NRGBA
	// Blended is set for a gradient or a pattern, whose mean is Color, and for a picture.
	Blended bool
}

// FillIn returns the fill among the children of a node, or nil.
func FillIn(parent *ooxml.Node) *ooxml.Node {
	if parent != nil {
		for _, n := range parent.Children {
			if slot(n.Name) == "solidFill" {
				return n
			}
		}
	}
	return nil
}

// Paint reads the fill among the children of a node, and reports whether there is one.
func (p Palette) Paint(parent *ooxml.Node) (Paint, bool) {
	n := FillIn(parent)
	if n == nil {
		return Paint{}, false
	}
	var holders []*ooxml.Node
	switch n.Name {
	case "noFill":
		return Paint{}, true
	case "solidFill":
		c, ok := p.Colour(n)
		return Paint{Color: c}, ok
	case "blipFill":
		return Paint{Color: Unknown, Blended: true}, true
	case "gradFill":
		for stop := range n.Child("gsLst").All("gs") {
			holders = append(holders, stop)
		}
	case "pattFill":
		holders = []*ooxml.Node{n.Child("fgClr"), n.Child("bgClr")}
	}
	if holders == nil {
		return Paint{}, false
	}
	var r, g, b, a int
	for _, holder := range holders {
		c, _ := p.Colour(holder)
		r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
	}
	count := len(holders)
	return Paint{color.NRGBA{R: uint8(r / count), G: uint8(g / count), B: uint8(b / count), A: uint8(a / count)}, true}, true
}

// UsePaint is Paint for a node that has been resolved. It claims one colour, or the lack of any, for Paint.Compare.
func (p Palette) UsePaint(parent *ooxml.Node) (Paint, bool) {
	switch n := FillIn(parent); {
	case n == nil:
	case n.Name == "noFill":
		n.Claim()
	case n.Name == "solidFill" && n.Child(resolved) != nil:
		n.Claim().Child(resolved).Claim("r", "g", "b", "a")
	}
	return p.Paint(parent)
}

// hair is the most by which a channel differs when two programs work out one colour.
const hair = 2

// Compare reports whether another paint is so different that it should be put in words.
// A lesser difference is returned for the ledger.
func (p Paint) Compare(q Paint) (tell bool, lesser account.Differences) {
	const anotherColour, muchFainter = 0.1, 48
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	a, b := p.Color, q.Color
	switch {
	case a == b || a.A == 0 && b.A == 0:
	case max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) <= hair:
		lesser.Traces = []*account.Trace{TraceColours}
	case a.A == 0 || b.A == 0 || apart(a.A, b.A) >= muchFainter || toColorful(a).DistanceCIEDE2000(toColorful(b)) >= anotherColour:
		return true, lesser
	default:
		lesser.Findings = []account.Finding{{Kind: kindShade, Op: doc.OpChange}}
	}
	return false, lesser
}

// String is as in "dark red (#8B0000)", or "none".
func (p Paint) String() string {
	c := p.Color
	if c.A == 0 {
		return "none"
	}
	if c == Unknown {
		return "a picture or an unknown colour"
	}
	text := fmt.Sprintf("%s (#%02X%02X%02X)", prose.Colour(c), c.R, c.G, c.B)
	if p.Blended {
		text = "a blend of about " + text
	}
	if c.A < 255 {
		text += fmt.Sprintf(", %.0f%% transparent", math.Round(100-float64(c.A)/2.55))
	}
	return text
}
