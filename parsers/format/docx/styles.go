package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

type styles struct {
	theme theme
	byID  map[string]*ooxml.Node
	// usual has, for each type, the style of what names none.
	usual map[string]string
	// run and paragraph are the document's defaults.
	run, paragraph *ooxml.Node
	normals        map[*ooxml.Node]*ooxml.Node
}

func readStyles(root *ooxml.Node, t theme) styles {
	s := styles{
		theme: t, byID: map[string]*ooxml.Node{}, usual: map[string]string{}, normals: map[*ooxml.Node]*ooxml.Node{},
		run: t.normal(root.Child("docDefaults", "rPrDefault", "rPr")), paragraph: t.normal(root.Child("docDefaults", "pPrDefault", "pPr")),
	}
	for style := range root.All("style") {
		s.byID[style.Attr("styleId")] = style
		if style.Bool("default") {
			s.usual[cmp.Or(style.Attr("type"), "paragraph")] = style.Attr("styleId")
		}
	}
	return s
}

// A chain is a style and those that it is based on, the farthest first.
type chain []*ooxml.Node

// chain starts from the usual style of a type if there is none with the id.
func (s styles) chain(styleType, id string) (c chain) {
	const deepest = 32
	ofType := func(id string) *ooxml.Node {
		if style := s.byID[id]; id != "" && cmp.Or(style.Attr("type"), styleType) == styleType {
			return style
		}
		return nil
	}
	for style := cmp.Or(ofType(id), ofType(s.usual[styleType])); style != nil && len(c) < deepest && !slices.Contains(c, style); {
		c = append(c, style)
		style = ofType(val(style.Child("basedOn")))
	}
	slices.Reverse(c)
	return c
}

func (c chain) last() *ooxml.Node {
	if len(c) == 0 {
		return nil
	}
	return c[len(c)-1]
}

// normal is the theme's, for properties that are used again and again.
func (s styles) normal(properties *ooxml.Node) *ooxml.Node {
	if s.normals[properties] == nil {
		s.normals[properties] = s.theme.normal(properties)
	}
	return s.normals[properties]
}

// layers returns the normal properties of a name, such as rPr, that each style has.
func (s styles) layers(c chain, name string) []*ooxml.Node {
	layers := make([]*ooxml.Node, len(c))
	for i, style := range c {
		layers[i] = s.normal(style.Child(name))
	}
	return layers
}

// heading returns the level of a heading, or 0.
func heading(effective *ooxml.Node, styleName string) int {
	const bodyText = 9
	if level := effective.Child("outlineLvl"); level != nil {
		if n := intVal(level, bodyText); n >= 0 && n < bodyText {
			return n + 1
		}
		return 0
	}
	name := strings.ToLower(styleName)
	if name == "title" {
		return 1
	}
	if digits, ok := strings.CutPrefix(name, "heading"); ok {
		n, _ := strconv.Atoi(strings.TrimSpace(digits))
		return max(0, min(n, bodyText))
	}
	return 0
}
