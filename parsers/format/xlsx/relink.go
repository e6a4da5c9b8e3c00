package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// A relinker moves the references in one part, which belongs to a sheet or, if that is nil, to the workbook.
type relinker struct {
	treeEditor
	w     *writer
	moves *gridshift.Map
	sheet *grid.Sheet
	part  string
}

// element moves the references in and under one, and reports false if nothing is left of what it was for.
func (r relinker) element(n *ooxml.Node) bool {
	switch n.Name {
	case "sheetData", "cols", "dimension", "selection":
	case "mergeCell":
		area, left := r.area(n.Attr("ref"), grid.WhatMerge, gridshift.Never)
		return (area == n.Attr("ref") || left && strings.Contains(area, ":")) && r.areas(n, "ref", grid.WhatMerge, gridshift.Never)
	case "hyperlink":
		return r.hyperlink(n)
	case "comment", "threadedComment", "location":
		return r.areas(n, "ref", "", gridshift.Never)
	case "protectedRange", "ignoredError":
		return r.areas(n, "sqref", "", gridshift.Never)
	case "cellWatch", "inputCells", "cellSmartTags":
		return r.areas(n, "r", "", gridshift.Never)
	case "conditionalFormatting":
		return r.rule(n, grid.WhatCondition)
	case "dataValidation":
		return r.rule(n, grid.WhatValidation)
	case "sparkline":
		return r.rule(n, grid.WhatSparkline)
	case "autoFilter":
		old, _ := formula.ParseArea(n.Attr("ref"))
		area, left := r.moves.Area(grid.WhatFilter, r.sheet, old, gridshift.IfSeveral)
		if left {
			r.filter(n, area)
		}
		return left
	case "sortState", "sortCondition":
		return r.areas(n, "ref", grid.WhatFilter, gridshift.IfSeveral) && r.children(n)
	case "rowBreaks", "colBreaks":
		return r.breaks(n, map[string]int{"colBreaks": grid.Columns}[n.Name])
	case "pane":
		r.pane(n)
	case "worksheetSource", "rangeSet", "dataRef":
		r.source(n)
	case "twoCellAnchor", "oneCellAnchor", "anchor":
		r.anchor(n)
		r.children(n)
	default:
		for _, a := range n.Attrs {
			if a.Value != "" && (strings.HasPrefix(a.Name, "fmla") && n.Name != "gd" || a.Name == "textlink" || a.Name == "linkedCell" || a.Name == "listFillRange") {
				r.set(n, a.Name, r.formula(a.Value, gridshift.Site{}))
			}
		}
		if n.Name == "f" {
			r.setText(n, r.formula(n.Text, gridshift.Site{}))
		}
		return r.children(n)
	}
	return true
}

// children is element for each child. A list that loses all its members is gone with them.
func (r relinker) children(n *ooxml.Node) bool {
	for _, branch := range n.Unread {
		r.children(branch)
	}
	left := r.prune(n, r.element, false)
	if n.Name == "sparklineGroup" {
		return !r.Removed(n.Child("sparklines"))
	}
	return left || slices.Contains([]string{"worksheet", "commentList", "ThreadedComments", "customSheetView", "table"}, n.Name)
}

// prune removes the children that keep reports false for, and reports whether the list is still of use. If it is not, drop removes it.
func (r relinker) prune(list *ooxml.Node, keep func(*ooxml.Node) bool, drop bool) bool {
	if list == nil {
		return false
	}
	left := len(list.Children)
	for _, n := range list.Children {
		if keep(n) {
			continue
		} else if left--; len(n.Children) > 0 && n.Name != "comment" {
			r.Revert(n)
		}
		r.ReplaceNode(n, "")
	}
	switch {
	case left == len(list.Children):
		return true
	case left == 0 && drop:
		r.Revert(list)
		r.ReplaceNode(list, "")
	case list.Attr("count") != "":
		r.set(list, "count", strconv.Itoa(left))
	}
	return left > 0
}

func (r relinker) formula(code string, site gridshift.Site) string {
	site.Sheet = r.sheet
	code, _ = r.moves.Formula(code, site)
	return code
}

// area moves a list of areas that are parted by spaces. Those that stay are spelled as they were.
func (r relinker) area(list, what string, growth gridshift.Growth) (_ string, left bool) {
	var all []string
	for text := range strings.FieldsSeq(list) {
		old, ok := formula.ParseArea(text)
		if area, left := r.moves.Area(what, r.sheet, old, growth); !ok || left && area == old {
			all = append(all, text)
		} else if left {
			all = append(all, area.String())
		}
	}
	return strings.Join(all, " "), all != nil || list == ""
}

func (r relinker) areas(n *ooxml.Node, attr, what string, growth gridshift.Growth) bool {
	list, left := r.area(n.Attr(attr), what, growth)
	if left {
		r.set(n, attr, list)
	}
	return left
}

func (r relinker) hyperlink(n *ooxml.Node) bool {
	left := r.areas(n, "ref", grid.WhatHyperlink, gridshift.Never)
	if id := n.RelID("id"); id == "" && left {
		r.set(n, "location", r.formula(n.Attr("location"), gridshift.Site{What: grid.WhatHyperlink}))
	} else if id != "" && !left && strings.Count(string(r.Source()), `"`+id+`"`) <= 1 {
		rels, _ := r.w.Rels(r.part) // They were read when the file was.
		if rel, ok := rels.ByID(id); ok {
			r.w.DropLink(r.part, rel)
		}
	}
	return left
}

// rule is for what covers some cells, and has formulas that are written for the first of them.
func (r relinker) rule(n *ooxml.Node, what string) bool {
	old, growth := cmp.Or(n.Attr("sqref"), n.Child("sqref").Content()), gridshift.Always
	if what == grid.WhatSparkline {
		growth = gridshift.Never
	}
	list, left := r.area(old, what, growth)
	if !left || len(areasOf(old)) == 0 {
		return left
	}
	if n.Child("sqref") != nil {
		r.setText(n.Child("sqref"), list)
	} else {
		r.set(n, "sqref", list)
	}
	// The first cell may be another one now.
	was, is := areasOf(old)[0], areasOf(list)[0]
	first := grid.Point{Row: int32(r.moves.Lines(r.sheet, grid.Rows).ID(is.Top)), Col: int32(r.moves.Lines(r.sheet, grid.Columns).ID(is.Left))}
	written := formula.CellAt(is.Top, is.Left)
	if first.Row < 0 {
		first.Row, written.Top = int32(was.Top), r.moves.Lines(r.sheet, grid.Rows).Nearest(was.Top)
	}
	if first.Col < 0 {
		first.Col, written.Left = int32(was.Left), r.moves.Lines(r.sheet, grid.Columns).Nearest(was.Left)
	}
	moved := func(code string) string {
		code = r.formula(string(formula.Parse(code, was.Top, was.Left).Append(nil, int(first.Row), int(first.Col))), gridshift.Site{What: what, Cell: &first})
		return string(formula.Parse(code, written.Top, written.Left).Append(nil, is.Top, is.Left))
	}
	var walk func(n *ooxml.Node)
	walk = func(n *ooxml.Node) {
		if len(n.Children) == 0 && (n.Name == "f" || strings.HasPrefix(n.Name, "formula")) {
			r.setText(n, moved(n.Text))
		} else if n.Name == "cfvo" {
			r.set(n, "val", moved(n.Attr("val")))
		}
		for _, child := range n.Children {
			walk(child)
		}
	}
	walk(n)
	return true
}

// filter gives one its new area, and keeps each criterion with its column.
func (r relinker) filter(n *ooxml.Node, area formula.Area) {
	old, ok := formula.ParseArea(n.Attr("ref"))
	if ok && area != old {
		r.set(n, "ref", area.String())
	}
	r.prune(n, func(child *ooxml.Node) bool {
		if child.Name != "filterColumn" {
			return r.element(child)
		}
		col := r.moves.Lines(r.sheet, grid.Columns).Position(old.Left + integer(child.Attr("colId")))
		if area.Has(area.Top, col) {
			r.set(child, "colId", strconv.Itoa(col-area.Left))
		}
		return area.Has(area.Top, col)
	}, false)
}

// breaks keeps each page break before the line that starts its page.
func (r relinker) breaks(list *ooxml.Node, direction int) bool {
	lines, moved := r.moves.Lines(r.sheet, direction), map[int]*ooxml.Node{}
	if !lines.Changed() {
		return true
	}
	var places []int
	for n := range list.All("brk") {
		if at := lines.Nearest(integer(n.Attr("id"))); at > 0 && at < gridshift.Limits[direction] && moved[at] == nil {
			moved[at], places = n, append(places, at)
		}
	}
	slices.Sort(places)
	content, manual := "", 0
	for _, at := range places {
		if content += r.respelled(moved[at], "id", strconv.Itoa(at)); moved[at].Bool("man") {
			manual++
		}
	}
	if places != nil {
		r.ReplaceNode(list, r.filled(list, content, "count", strconv.Itoa(len(places)), "manualBreakCount", strconv.Itoa(manual)))
	}
	return places != nil || len(list.Children) == 0
}

// pane keeps the same rows and columns frozen.
func (r relinker) pane(n *ooxml.Node) {
	corner, ok := formula.ParseArea(n.Attr("topLeftCell"))
	for direction, attr := range [2]string{"ySplit", "xSplit"} {
		old := integer(n.Attr(attr))
		if old <= 0 || !strings.HasPrefix(n.Attr("state"), "frozen") {
			continue
		}
		area, left := r.moves.Area("", r.sheet, gridshift.Whole(direction, 0, old-1), gridshift.Never)
		_, last := gridshift.Span(area, direction)
		if start, _ := gridshift.Span(corner, direction); left && last+1 != old && r.moves.Lines(r.sheet, direction).Position(0) <= last {
			r.set(n, attr, strconv.Itoa(last+1))
			corner = gridshift.WithSpan(corner, direction, max(last+1, start+last+1-old), max(last+1, start+last+1-old))
		}
	}
	if ok {
		r.set(n, "topLeftCell", corner.String())
	}
}

// source is for the cells that a pivot table is made from.
func (r relinker) source(n *ooxml.Node) {
	if r.sheet = r.moves.Book.Sheet(ooxml.Unescape(n.Attr("sheet"))); r.sheet == nil || n.RelID("id") != "" {
		return
	}
	name, renamed := r.moves.Names[r.sheet]
	if name != "" {
		r.set(n, "sheet", name)
	}
	if (!r.areas(n, "ref", grid.WhatPivot, gridshift.IfSeveral) || renamed && name == "") && n.Name != "dataRef" && r.pivotStays() {
		r.w.Err = cmp.Or(r.w.Err, fmt.Errorf("it would delete %s!%s, all that a pivot table is made from. Delete the pivot table's sheet first", formula.QuoteSheet(r.sheet.Name), n.Attr("ref")))
	}
}

// pivotStays reports whether a pivot table on a sheet that is not deleted uses the cache in this part.
func (r relinker) pivotStays() bool {
	for _, s := range r.moves.Book.Sheets {
		for _, f := range s.Features {
			if name, renamed := r.moves.Names[s]; f.What == grid.WhatPivot && (!renamed || name != "") {
				rels, _ := r.w.Rels(f.Part) // They were read when the file was.
				if cache, _ := rels.First("pivotCacheDefinition"); cache.Target == r.part {
					return true
				}
			}
		}
	}
	return false
}

// anchor moves what floats with the cell under its corner. It is stretched if its owner asked for that, but never to nothing.
func (r relinker) anchor(n *ooxml.Node) {
	from, to := n.Child("from"), n.Child("to")
	if from == nil || n.Attr("editAs") == "absolute" {
		return
	}
	stretches := n.Name == "twoCellAnchor" && n.Attr("editAs") != "oneCell" || n.Bool("sizeWithCells")
	for direction, name := range [2]string{"row", "col"} {
		lines, limit := r.moves.Lines(r.sheet, direction), gridshift.Limits[direction]-1
		if !lines.Changed() {
			continue
		}
		first, last := max(0, integer(from.Child(name).Content())), integer(to.Child(name).Content())
		start := lines.Nearest(first)
		end := start + last - first
		if area, left := r.moves.Area("", r.sheet, gridshift.Whole(direction, first, max(first, last)), gridshift.Never); stretches && left {
			if a, b := gridshift.Span(area, direction); b > a {
				start, end = a, b
			}
		}
		r.setText(from.Child(name), strconv.Itoa(min(start, limit)))
		r.setText(to.Child(name), strconv.Itoa(min(end, limit)))
	}
}

// chart moves a chart's references. One to what was deleted keeps no copy of it.
func (r relinker) chart(n *ooxml.Node) {
	f := n.Child("f")
	code := r.formula(f.Content(), gridshift.Site{What: grid.WhatChart})
	r.setText(f, code)
	for _, child := range slices.Concat(n.Children, n.Unread) {
		switch {
		case child.Name == "sqref":
			r.setText(child, r.formula(child.Text, gridshift.Site{What: grid.WhatChart}))
		case code != f.Content() && strings.Contains(code, gridshift.RefError) && strings.HasSuffix(child.Name, "Cache"):
			r.ReplaceNode(child, "")
		default:
			r.chart(child)
		}
	}
}
