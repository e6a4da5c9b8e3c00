package xlsx

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// tagLength measures the tag that well-formed XML starts with.
func tagLength(xml []byte) int {
	for i, quote := 0, byte(0); i < len(xml); i++ {
		switch c := xml[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '>':
			return i + 1
		case c == '"' || c == '\'':
			quote = c
		}
	}
	return len(xml)
}

// attrIn finds an attribute in a start tag: from the space before it, and its value up to its closing quote.
// For one that is not there, all three are where it can be added.
func attrIn(tag []byte, name string) (start, value, end int) {
	for start < len(tag) && tag[start] > ' ' {
		start++
	}
	for start < len(tag) {
		value = start
		for value < len(tag) && tag[value] != '"' && tag[value] != '\'' {
			value++
		}
		if value == len(tag) {
			break
		}
		end = value + 1 + max(0, bytes.IndexByte(tag[value+1:], tag[value]))
		first, last := start, value
		for first < last && tag[first] <= ' ' {
			first++
		}
		for first < last && (tag[last-1] <= ' ' || tag[last-1] == '=') {
			last--
		}
		if string(tag[first:last]) == name {
			return start, value + 1, end
		}
		start = end + 1
	}
	end = len(tag) - len(">")
	if tag[end-1] == '/' {
		end--
	}
	return end, end, end
}

func attrOf(tag []byte, name string) []byte {
	_, value, end := attrIn(tag, name)
	return tag[value:end]
}

// withAttrs is a start tag with some attributes, each a name and a value, set anew. An empty value takes its attribute away.
func withAttrs(tag []byte, namesAndValues ...string) []byte {
	for pair := range slices.Chunk(namesAndValues, 2) {
		start, _, end := attrIn(tag, pair[0])
		if end > start {
			end++
		}
		attr := ""
		if pair[1] != "" {
			attr = " " + pair[0] + `="` + escapeAttr(pair[1]) + `"`
		}
		tag = slices.Concat(tag[:start], []byte(attr), tag[end:])
	}
	return tag
}

// escapeAttr and escapeText spell what was read from XML, and so leave each _xHHHH_ as it is.
func escapeAttr(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escapeText(text), `"`, "&quot;"), "\n", "&#10;")
}

func escapeText(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;")
}

// A treeEditor splices a part by its elements.
type treeEditor struct{ *ooxml.Splicer }

func (w *writer) editTree(part string, change func(x treeEditor, root *ooxml.Node)) {
	w.Edit(part, func(s *ooxml.Splicer, root *ooxml.Node) { change(treeEditor{s}, root) })
}

func (x treeEditor) tag(n *ooxml.Node) []byte {
	xml := x.Source()[n.Start:n.End]
	return xml[:tagLength(xml)]
}

// set is withAttrs for an element, once for each attribute. What stays the same is left as it is spelled.
func (x treeEditor) set(n *ooxml.Node, namesAndValues ...string) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if n == nil || n.Attr(pair[0]) == pair[1] {
			continue
		}
		start, _, end := attrIn(x.tag(n), pair[0])
		if end > start {
			end++
		}
		attr := withAttrs([]byte("<a>"), pair...)
		x.Replace(n.Start+start, n.Start+end, string(attr[len("<a"):len(attr)-len(">")]))
	}
}

// respelled is an element's markup with some attributes set anew.
func (x treeEditor) respelled(n *ooxml.Node, namesAndValues ...string) string {
	return string(withAttrs(x.tag(n), namesAndValues...)) + x.Raw(n)[len(x.tag(n)):]
}

func (x treeEditor) setText(n *ooxml.Node, text string) {
	if n != nil && text != n.Text {
		x.ReplaceNode(n, x.filled(n, escapeText(text)))
	}
}

// filled is an element's markup with other content, and some attributes set anew.
func (x treeEditor) filled(n *ooxml.Node, content string, namesAndValues ...string) string {
	tag := string(withAttrs(x.tag(n), namesAndValues...))
	return strings.TrimSuffix(strings.TrimSuffix(tag, ">"), "/") + ">" + content + "</" + x.Name(n) + ">"
}

// prefixed gives a prefix to each element of some markup that has none.
func prefixed(prefix, markup string) string {
	if prefix == "" {
		return markup
	}
	pieces := strings.Split(markup, "<")
	for i, piece := range pieces[1:] {
		name, closing := strings.CutPrefix(piece, "/")
		if !strings.Contains(name[:strings.IndexAny(name, " />")], ":") {
			pieces[i+1] = map[bool]string{true: "/"}[closing] + prefix + name
		}
	}
	return strings.Join(pieces, "<")
}

// spelled is the markup of an element from any file, without prefixes or what other namespaces add.
func spelled(n *ooxml.Node) string {
	if n == nil || n.Name == "extLst" {
		return ""
	}
	var attrs, content strings.Builder
	for _, a := range n.Attrs {
		if a.Space == "" && a.Name != "xmlns" {
			attrs.WriteString(" " + a.Name + `="` + html.EscapeString(a.Value) + `"`)
		}
	}
	for _, child := range n.Children {
		content.WriteString(spelled(child))
	}
	if content.WriteString(escapeText(strings.TrimSpace(n.Text))); content.Len() == 0 {
		return "<" + n.Name + attrs.String() + "/>"
	}
	return "<" + n.Name + attrs.String() + ">" + content.String() + "</" + n.Name + ">"
}

// after returns the names that follow one in a list of an element's children, parted by spaces.
func after(name, sequence string) []string {
	names := strings.Fields(sequence)
	return names[slices.Index(names, name)+1:]
}

func integer(text string) int { return parseInt([]byte(strings.TrimSpace(text))) }

// flag spells an attribute that is absent unless it is true.
func flag(on bool) string {
	if on {
		return "1"
	}
	return ""
}
