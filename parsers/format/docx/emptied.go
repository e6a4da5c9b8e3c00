package docx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// emptied holds the pieces of a paragraph that a rewording has left with no text.
type emptied map[*ooxml.Node]bool

// removeHolders takes out, under an element, what held only those pieces: a tracked insertion,
// which Word would still list, and a link, which would keep its address.
func (e emptied) removeHolders(s *partEditor, parent *ooxml.Node) {
	for i := 0; i < len(parent.Children); i++ {
		holder := parent.Children[i : i+1]
		if field := linkField(parent.Children[i:]); field != nil && e.all(field, "fldChar", "instrText") {
			holder, i = field, i+len(field)-1
		} else if !isHolder(holder[0]) || !e.all(holder) {
			e.removeHolders(s, holder[0])
			continue
		}
		for _, n := range holder {
			s.remove(n)
		}
	}
}

func isHolder(n *ooxml.Node) bool {
	return n.Name == "ins" || n.Name == "hyperlink" || n.Name == "fldSimple" && isLinkCode(n.Attr("instr"))
}

func isLinkCode(code string) bool { return strings.HasPrefix(strings.TrimSpace(code), "HYPERLINK") }

// linkField returns the first of some runs, if they make up a field that is a link and holds no other.
func linkField(runs []*ooxml.Node) []*ooxml.Node {
	if runs[0].Child("fldChar").Attr("fldCharType") != "begin" {
		return nil
	}
	code, begun := "", 0
	for i, run := range runs {
		for n := range run.All("instrText") {
			code += n.Text
		}
		for n := range run.All("fldChar") {
			kind := n.Attr("fldCharType")
			if kind == "begin" {
				begun++
			}
			if kind == "end" && begun == 1 && isLinkCode(code) {
				return runs[:i+1]
			} else if kind == "end" {
				return nil
			}
		}
	}
	return nil
}

// all reports whether some elements hold an emptied piece, and nothing else but elements of some names.
func (e emptied) all(nodes []*ooxml.Node, besides ...string) bool {
	met := false
	var holdsMore func(n *ooxml.Node) bool
	holdsMore = func(n *ooxml.Node) bool {
		met = met || e[n]
		if n.Name == "r" || isHolder(n) {
			return slices.ContainsFunc(n.Children, holdsMore)
		}
		return !e[n] && n.Name != "rPr" && n.Name != "proofErr" && n.Name != "lastRenderedPageBreak" && !slices.Contains(besides, n.Name)
	}
	return !slices.ContainsFunc(nodes, holdsMore) && met
}
