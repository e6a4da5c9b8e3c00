package docx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// removable reports whether a paragraph can go without harm to anything else. A cell,
// a note or a header must still end in one.
func (e *editor) removable(b *blocks.Block) bool {
	o, s, err := e.open(b)
	if err != nil || len(b.Children) > 0 || o.node.Child("pPr", "sectPr") != nil {
		return false
	}
	depth := 0
	for n := range o.node.Find("fldChar") {
		depth += map[string]int{"begin": 1, "end": -1}[n.Attr("fldCharType")]
	}
	if depth != 0 || slices.ContainsFunc(o.node.Children, func(n *ooxml.Node) bool { return strings.Contains(n.Name, "Range") }) {
		return false
	}
	parent := s.parents[o.node]
	if parent.Name == "body" {
		return true
	}
	endsInParagraph := false
	for _, n := range parent.Children {
		if n != o.node && (n.Name == "p" || n.Name == "tbl") && !s.Removed(n) {
			endsInParagraph = n.Name == "p"
		}
	}
	return endsInParagraph
}

// copyOf spells a paragraph of ours for a part of theirs, with its text and its
// formatting. Its links, notes, pictures and tracked changes are left behind.
func (m *merger) copyOf(b *blocks.Block, into *partEditor, prefix string) (string, error) {
	o := m.ours.origins[b]
	if o == nil || prefix == "" {
		return "", errors.New("a merge cannot add a paragraph here")
	}
	pPr := o.node.Child("pPr")
	markup, modelled := m.likeModel(pPr, into)
	if !modelled {
		if pPr.Child("numPr") != nil {
			return "", errors.New("the new paragraph is in a list that the current file may not have")
		}
		if err := m.checkStyle(pPr.Child("pStyle")); err != nil {
			return "", err
		}
		markup = spell(pPr, prefix)
	}
	var pending *ooxml.Node
	text := ""
	flush := func() {
		if text != "" {
			markup += "<" + prefix + "r>" + spell(pending.Child("rPr"), prefix) + runContent(prefix, text) + "</" + prefix + "r>"
		}
	}
	_, from, err := m.ours.open(b)
	if err != nil {
		return "", err
	}
	for _, p := range o.pieces {
		if run := from.parents[p.node]; run != pending {
			if err := m.checkStyle(run.Child("rPr", "rStyle")); err != nil {
				return "", err
			}
			flush()
			pending, text = run, ""
		}
		stored, _ := p.symbols.Encode(p.text)
		text += cmp.Or(stored, p.text)
	}
	flush()
	return "<" + prefix + "p>" + markup + "</" + prefix + "p>", nil
}

// A modelKey is a part of theirs, and properties as the base spells them.
type modelKey struct {
	root       *ooxml.Node
	properties string
}

// likeModel finds a paragraph of the base with these properties, and returns those
// that it has now. A save by another program may have renumbered lists and styles.
func (m *merger) likeModel(pPr *ooxml.Node, into *partEditor) (string, bool) {
	if pPr.Child("numPr") == nil && pPr.Child("pStyle") == nil {
		return "", false
	}
	if m.models == nil {
		m.models = map[modelKey]*ooxml.Node{}
		for b, o := range m.base.origins {
			if now := m.theirs.origins[m.now(b)]; now != nil && b.Kind == blocks.Paragraph && len(m.inTheirs[b].PropChanges) == 0 {
				key := modelKey{now.part.Root, spell(o.node.Child("pPr"), "w:")}
				if first := m.models[key]; first == nil || now.node.Start < first.Start {
					m.models[key] = now.node
				}
			}
		}
	}
	model := m.models[modelKey{into.root, spell(pPr, "w:")}]
	if model == nil {
		return "", false
	}
	return spell(model.Child("pPr"), into.Prefix(model)), true
}

func (m *merger) checkStyle(reference *ooxml.Node) error {
	if id := val(reference); id != "" && m.theirs.styles.byID[id] == nil {
		return fmt.Errorf("the new paragraph has the style %q, which the current file lacks", id)
	}
	return nil
}

// spell writes formatting afresh, since prefixes differ from file to file. It leaves
// out extensions, sections and tracked changes.
func spell(n *ooxml.Node, prefix string) string {
	if n == nil || n.Name == "sectPr" || tracks(n) != blocks.Untracked || strings.HasSuffix(n.Name, "PrChange") {
		return ""
	}
	var b strings.Builder
	b.WriteString("<" + prefix + n.Name)
	for _, a := range n.Attrs {
		if a.Space == n.Space {
			b.WriteString(" " + prefix + a.Name + `="`)
			_ = xml.EscapeText(&b, []byte(a.Value)) // A Builder does not fail.
			b.WriteString(`"`)
		}
	}
	b.WriteString(">")
	for _, child := range n.Children {
		if child.Space == n.Space {
			b.WriteString(spell(child, prefix))
		}
	}
	return b.String() + "</" + prefix + n.Name + ">"
}
