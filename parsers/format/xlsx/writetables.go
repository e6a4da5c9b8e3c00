package xlsx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/sheet/formula"
)

// labelColumn keeps a table in step with the cell of a heading or of a total's label, as Excel insists.
// The name of a column is always there, and a label may not be.
func (w *writer) labelColumn(table *grid.Feature, col int, attr, text string) {
	w.edit(table.Part, func(t *partEditor, _ *element) {
		for e := range t.children() {
			if e.is("tableColumns") {
				if columns := slices.Collect(t.children()); col < len(columns) && t.attr(columns[col], attr) != "" {
					tag := t.startTag(columns[col], attr, text)
					t.Replace(columns[col].start, columns[col].inner, strings.ReplaceAll(tag, "&#10;", "_x000a_"))
				}
			}
		}
	})
}

// resizeTable gives a table another last row. Its filter goes along, and so do the
// rules for colours and for what may be typed that cover its columns from top to bottom.
func (w *writer) resizeTable(r gridedit.Resize) {
	old := r.Table.Areas[0]
	resized := func(list string) string {
		refs := strings.Fields(list)
		for i, ref := range refs {
			if a, ok := formula.ParseArea(ref); ok && a.Bottom == old.Bottom && a.Top <= old.Top+r.Table.Table.Headers && old.Left <= a.Left && a.Right <= old.Right {
				a.Bottom = r.Bottom
				refs[i] = a.String()
			}
		}
		return strings.Join(refs, " ")
	}
	var resize func(t *partEditor, e *element)
	resize = func(t *partEditor, e *element) {
		switch string(e.name) {
		case "table", "autoFilter", "sortState", "sortCondition":
			if ref := t.attr(e, "ref"); resized(ref) != ref {
				t.set(e, "ref", resized(ref))
			}
		case "conditionalFormatting", "dataValidation":
			if list := t.attr(e, "sqref"); resized(list) != list {
				t.set(e, "sqref", resized(list))
			}
		case "sqref":
			if list := string(t.text(nil)); resized(list) != list {
				t.Replace(e.inner, t.at, ooxml.Escape(resized(list))+"</"+e.prefix()+"sqref>")
			}
			return
		case "sheetData", "sparklineGroups", "customSheetViews":
			return
		}
		for child := range t.children() {
			resize(t, child)
		}
	}
	w.edit(r.Table.Part, resize)
	if slices.ContainsFunc(r.Sheet.Features, func(f grid.Feature) bool { return f.What == grid.WhatCondition || f.What == grid.WhatValidation }) {
		w.edit(r.Sheet.Part, resize)
	}
}
