package xlsx

import (
	"fmt"
	"strings"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
)

// inlineText is the content of an <is>.
func (c *cellWriter) inlineText(write gridedit.Write, own *grid.Font) string {
	text := func(text string) string { return c.tag("t", ` xml:space="preserve"`, ooxml.Escape(text)) }
	if write.Pieces == nil {
		return text(write.Value.Str)
	}
	var runs strings.Builder
	for i, p := range write.Pieces {
		var font string
		if p.Key != (grid.FontKey{}) {
			n, _ := ooxml.ParseXML([]byte(p.Key.Value())) // It was parsed when the file was read.
			font = c.copyOf(n)
		} else if i > 0 || p.Font != own { // Programs differ on the font of a later run that has none.
			font = c.runFont(p.Font)
		}
		runs.WriteString(c.tag("r", "", font+text(p.Text)))
	}
	return runs.String()
}

// copyOf spells an element with this sheet's prefix.
func (c *cellWriter) copyOf(n *ooxml.Node) string {
	var attrs, content strings.Builder
	for _, a := range n.Attrs {
		if a.Space == "" {
			fmt.Fprintf(&attrs, ` %s="%s"`, a.Name, ooxml.Escape(a.Value))
		}
	}
	for _, child := range n.Children {
		content.WriteString(c.copyOf(child))
	}
	return c.tag(n.Name, attrs.String(), content.String())
}

func (c *cellWriter) runFont(f *grid.Font) string {
	var b strings.Builder
	add := func(wanted bool, name, value string) {
		if wanted {
			b.WriteString(c.tag(name, ` val="`+ooxml.Escape(value)+`"`, ""))
		}
	}
	add(f.Name != "", "rFont", f.Name)
	add(f.Bold, "b", "1")
	add(f.Italic, "i", "1")
	add(f.Struck, "strike", "1")
	b.WriteString(c.tag("color", fmt.Sprintf(` rgb="FF%02X%02X%02X"`, f.Ink.R, f.Ink.G, f.Ink.B), ""))
	add(f.Size > 0, "sz", spell(f.Size))
	add(f.Underline != "none", "u", f.Underline)
	add(f.Level == notation.Raised, "vertAlign", "superscript")
	add(f.Level == notation.Lowered, "vertAlign", "subscript")
	return c.tag("rPr", "", b.String())
}
