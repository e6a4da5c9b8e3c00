package docx

import (
	"cmp"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

type styles struct {
	byID     map[string]*ooxml.Node
	defaults *ooxml.Node
	// normal is the style of a paragraph that names none.
	normal string
}

func readStyles(root *ooxml.Node) styles {
	s := styles{byID: map[string]*ooxml.Node{}, defaults: root.Child("docDefaults", "rPrDefault", "rPr")}
	for style := range root.All("style") {
		s.byID[style.Attr("styleId")] = style
		if style.Bool("default") && style.Attr("type") == "paragraph" {
			s.normal = style.Attr("styleId")
		}
	}
	return s
}

// find returns a property of a style, or of the nearest that it is based on.
func (s styles) find(id string, path ...string) *ooxml.Node {
	const deepest = 32 // Styles may be based on each other in a ring.
	for range deepest {
		style := s.byID[id]
		if style == nil || id == "" {
			break
		}
		if n := style.Child(path...); n != nil {
			return n
		}
		id = val(style.Child("basedOn"))
	}
	return nil
}

func val(n *ooxml.Node) string { return n.Attr("val") }

func intVal(n *ooxml.Node, otherwise int) int {
	if i, err := strconv.Atoi(val(n)); err == nil {
		return i
	}
	return otherwise
}

// on reads a switch, such as w:vanish, which is on unless it says otherwise.
func on(n *ooxml.Node) bool {
	v := val(n)
	return n != nil && v != "0" && v != "false" && v != "off" && v != "none"
}

func (s styles) heading(pPr *ooxml.Node, style string) int {
	const bodyText = 9
	if level := cmp.Or(pPr.Child("outlineLvl"), s.find(style, "pPr", "outlineLvl")); level != nil {
		if n := intVal(level, bodyText); n >= 0 && n < bodyText {
			return n + 1
		}
		return 0
	}
	name := strings.ToLower(cmp.Or(val(s.byID[style].Child("name")), style))
	if name == "title" {
		return 1
	}
	if digits, ok := strings.CutPrefix(name, "heading"); ok {
		n, _ := strconv.Atoi(strings.TrimSpace(digits))
		return max(0, min(n, bodyText))
	}
	return 0
}

// shaded reports whether a w:shd gives anything but a white background.
func shaded(shd *ooxml.Node) bool {
	fill := strings.ToUpper(shd.Attr("fill"))
	return fill != "" && fill != "AUTO" && fill != "FFFFFF" || val(shd) == "solid"
}

// A look is what a run's properties come to, under the styles around it.
type look struct {
	props                   []blocks.Prop
	hidden                  string
	bold, underline, struck bool
}

func (p *paragraph) lookOf(rPr *ooxml.Node) *look {
	key := p.style + "\x00" + p.tableStyle + "\x00" + strconv.FormatBool(p.tinted) + p.part.digest(rPr)
	if l := p.looks[key]; l != nil {
		return l
	}
	runStyle := val(rPr.Child("rStyle"))
	find := func(name string) *ooxml.Node {
		return cmp.Or(rPr.Child(name), p.styles.find(runStyle, "rPr", name), p.styles.find(p.style, "rPr", name),
			p.styles.find(p.tableStyle, "rPr", name), p.styles.defaults.Child(name))
	}
	l := &look{bold: on(find("b")), underline: on(find("u")), struck: on(find("strike")) || on(find("dstrike"))}
	const smallestLegible = 5 // half points
	switch {
	case on(find("vanish")):
		l.hidden = "hidden"
	case strings.EqualFold(val(find("color")), "FFFFFF") && !p.tinted && !shaded(find("shd")) && !on(find("highlight")):
		l.hidden = "white on white"
	case intVal(find("sz"), smallestLegible) < smallestLegible:
		l.hidden = "too small to read"
	}
	var own props
	if rPr != nil {
		p.part.rest(&own, rPr)
		for _, n := range rPr.Children {
			marks := n.Name == "vanish" || n.Name == "strike" || n.Name == "dstrike"
			if !isBookkeeping(n) && (!marks || !on(n)) {
				own.add(blocks.Format, formatName(n), p.part.digest(n))
			}
		}
	}
	l.props, p.looks[key] = own, l
	return l
}

func formatName(n *ooxml.Node) string {
	if strings.HasSuffix(n.Name, "Change") {
		return "a tracked change of formatting"
	}
	return propertyName(n.Name)
}
