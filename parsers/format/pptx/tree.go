package pptx

import (
	"path"
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// take removes a node's first child of a name, and returns it. Both may be nil.
func take(n *ooxml.Node, name string) *ooxml.Node {
	child := n.Child(name)
	if child != nil {
		n.Children = slices.DeleteFunc(n.Children, func(c *ooxml.Node) bool { return c == child })
	}
	return child
}

func takeAttrs(n *ooxml.Node, names ...string) {
	if n != nil {
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Space == "" && slices.Contains(names, a.Name) })
	}
}

func empty(n *ooxml.Node) bool {
	return n == nil || len(n.Attrs) == 0 && len(n.Children) == 0 && len(n.Unread) == 0 && n.Text == ""
}

// tidy removes bookkeeping that programs rewrite as they save, and that nobody
// sees: internal ids, spelling marks, the last value of an automatic field.
func tidy(n *ooxml.Node) {
	switch n.Name {
	case "rPr", "endParaRPr":
		takeAttrs(n, "lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId")
	case "fld":
		takeAttrs(n, "id")
		if automatic(n) != "" {
			take(n, "t")
		}
	case "graphicData":
		for i, a := range n.Attrs {
			n.Attrs[i].Value = path.Base(a.Value) // Strict files spell the start of its URI differently.
		}
	case "ext":
		n.TakeEach("creationId", "modId", "rowId", "colId")
	}
	for _, branch := range n.Unread {
		tidy(branch)
	}
	n.Children = slices.DeleteFunc(n.Children, func(c *ooxml.Node) bool {
		tidy(c)
		switch c.Name {
		case "ext":
			return n.Name == "extLst" && len(c.Children) == 0 && len(c.Unread) == 0
		case "extLst", "rPr", "endParaRPr", "pPr", "lstStyle", "tcPr":
			return empty(c)
		}
		return false
	})
}

// automatic returns what stands for a field that PowerPoint fills in as it shows
// the slide, or "" for any other field. Add-ins keep fixed text in date fields
// with a format of their own.
func automatic(field *ooxml.Node) string {
	kind := field.Attr("type")
	format, isDate := strings.CutPrefix(kind, "datetime")
	switch {
	case kind == "slidenum":
		return "‹#›"
	case isDate && (format == "FigureOut" || strings.Trim(format, "0123456789") == ""):
		return "‹date›"
	}
	return ""
}
