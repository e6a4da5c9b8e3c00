package docxedit

import (
	"slices"
	"strings"

	"docket/parsers/format/docx/wml"
)

// removeText takes out a piece of text, and what held only that: its run, a tracked
// insertion, which Word would still list, and a link, which would keep its address.
func removeText(e *wml.Elem) {
	for {
		parent, at := e.Parent, e.Index()
		e.Remove()
		isHolder := parent.Is("r", "ins", "moveTo", "hyperlink") || parent.Is("fldSimple") && isLinkCode(parent.Attr("instr"))
		if !isHolder || slices.ContainsFunc(parent.Children, func(c *wml.Elem) bool { return !c.Is("rPr", "proofErr", "lastRenderedPageBreak") }) {
			removeEmptyLink(parent, at)
			return
		}
		e = parent
	}
}

func isLinkCode(code string) bool { return strings.HasPrefix(strings.TrimSpace(code), "HYPERLINK") }

// removeEmptyLink takes out the runs around a position, if they are a link's field with no text left.
func removeEmptyLink(parent *wml.Elem, at int) {
	onlyCode := func(run *wml.Elem) bool {
		return run.Is("proofErr") || run.Is("r") && !slices.ContainsFunc(run.Children, func(c *wml.Elem) bool { return !c.Is("rPr", "fldChar", "instrText") })
	}
	edge := func(i, step int, kind string) int {
		for ; i >= 0 && i < len(parent.Children) && onlyCode(parent.Children[i]); i += step {
			if parent.Children[i].Child("fldChar").Attr("fldCharType") == kind {
				return i
			}
		}
		return -1
	}
	first, last := edge(at-1, -1, "begin"), edge(at, 1, "end")
	if first < 0 || last < 0 {
		return
	}
	field, code := slices.Clone(parent.Children[first:last+1]), ""
	for _, run := range field {
		for _, e := range run.Find("instrText") {
			code += e.Content()
		}
	}
	if isLinkCode(code) && wml.OpenFields(field...) == 0 {
		for _, run := range field {
			run.Remove()
		}
	}
}
