package drawingml

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

// Space is DrawingML's namespace, as package ooxml shortens it.
const Space = "drawingml/main"

// Element makes an element, given the names and values of its attributes in turn.
func Element(name string, attrs ...string) *ooxml.Node {
	n := &ooxml.Node{Space: Space, Name: name}
	for pair := range slices.Chunk(attrs, 2) {
		n.Attrs = append(n.Attrs, ooxml.Attr{Name: pair[0], Value: pair[1]})
	}
	return n
}

// Resolve rewrites a tree so that its colours and fonts are what they come to, however they were named.
// A colour that cannot be worked out stays as it is written. Account for the writing first, with TraceColours.
func (p Palette) Resolve(n *ooxml.Node) {
	if n == nil || ooxml.Foreign(n.Space) {
		return
	}
	switch {
	case n.Space != Space:
	case n.Name == "latin" || n.Name == "ea" || n.Name == "cs" || n.Name == "sym" || n.Name == "buFont":
		for i, a := range n.Attrs {
			if a.Name == "typeface" {
				n.Attrs[i].Value = p.font(a.Value)
			}
		}
	case isColour(n.Name) && n.Name != resolved:
		if c, known := p.colour(n, Unknown); known {
			n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Space == "" && spellsColour(n.Name, a.Name) })
			channel := func(name string, v uint8) ooxml.Attr { return ooxml.Attr{Name: name, Value: strconv.Itoa(int(v))} }
			n.Attrs = append([]ooxml.Attr{channel("r", c.R), channel("g", c.G), channel("b", c.B), channel("a", c.A)}, n.Attrs...)
			n.Name, n.Children = resolved, nil
		}
		return
	}
	// Strict files spell a percentage with its sign.
	for i, a := range n.Attrs {
		if digits, ok := strings.CutSuffix(a.Value, "%"); ok && n.Space == Space {
			if value, err := strconv.ParseFloat(digits, 64); err == nil {
				n.Attrs[i].Value = strconv.FormatFloat(value*1000, 'f', 0, 64)
			}
		}
	}
	for _, child := range n.Children {
		p.Resolve(child)
	}
}

func spellsColour(element, attr string) bool {
	switch element {
	case "scrgbClr":
		return attr == "r" || attr == "g" || attr == "b"
	case "hslClr":
		return attr == "hue" || attr == "sat" || attr == "lum"
	}
	return attr == "val" || attr == "lastClr" && element == "sysClr"
}

// slot gives one name to the elements of which properties have only one, such as the kinds of fill.
func slot(name string) string {
	switch name {
	case "noFill", "gradFill", "pattFill", "blipFill", "grpFill":
		return "solidFill"
	case "custGeom":
		return "prstGeom"
	case "effectDag":
		return "effectLst"
	case "custDash":
		return "prstDash"
	case "bevel", "miter":
		return "round"
	case "noAutofit", "spAutoFit":
		return "normAutofit"
	case "buNone", "buAutoNum", "buBlip":
		return "buChar"
	case "buClrTx":
		return "buClr"
	case "buSzTx", "buSzPts":
		return "buSzPct"
	case "buFontTx":
		return "buFont"
	case "uLnTx":
		return "uLn"
	case "uFillTx":
		return "uFill"
	}
	return name
}

// Inherit makes the properties that take effect from some that are given nearest first, any of which may be nil.
// The result is a copy with a name. It has all that is in the nearest, known or not.
func Inherit(name string, layers ...*ooxml.Node) *ooxml.Node {
	n := Element(name)
	for _, layer := range layers {
		if layer == nil {
			continue
		}
		attrs, children := n.Attrs, n.Children
		for _, a := range layer.Attrs {
			if !slices.ContainsFunc(attrs, func(b ooxml.Attr) bool { return a.Name == b.Name && a.Space == b.Space }) {
				a.Claimed = false
				n.Attrs = append(n.Attrs, a)
			}
		}
		for _, child := range layer.Children {
			wanted := slot(child.Name)
			switch i := slices.IndexFunc(children, func(other *ooxml.Node) bool { return slot(other.Name) == wanted && other.Space == child.Space }); {
			case i < 0:
				n.Children = append(n.Children, child.Copy())
			case child.Name == "ln" || child.Name == "defRPr":
				n.Children[i] = Inherit(child.Name, n.Children[i], child)
			}
		}
		n.Text += layer.Text
		for _, branch := range layer.Unread {
			n.Unread = append(n.Unread, branch.Copy())
		}
	}
	return n
}

// Words is the text of a body's paragraphs, a line for each, which it claims. The look of its runs is left.
func Words(body *ooxml.Node) string {
	var lines []string
	for p := range body.All("p") {
		var line strings.Builder
		for _, n := range p.Children {
			switch n.Name {
			case "br":
				n.Claim()
				line.WriteString("\n")
			case "r", "fld":
				line.WriteString(ooxml.Unescape(n.Claim().Child("t").UseText()))
			}
		}
		body.Claim()
		p.Claim()
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}
