package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/core/phrase"
	"docket/diffview"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// Bounds on the picture of a sheet. The list below it has the changes that fall outside.
const (
	mostGridRows    = 30
	mostGridColumns = 10
	widestCell      = 80
)

// book shows each sheet that changed: its cells as they lie, then its changes one by one.
func book(d *grid.Diff) markup {
	var parts []markup
	drawn := false
	for _, s := range d.Sheets {
		if len(s.Edits) == 0 {
			continue
		}
		if name := s.Sheet().Name; name != "" {
			parts = append(parts, el("h4", text("Sheet "+name)))
		}
		cells, whole := sheet{s}.cells()
		parts = append(parts, cells, sheet{s}.changes(whole))
		drawn = drawn || cells != ""
	}
	if drawn {
		parts = slices.Insert(parts, 0, el(`p class="key muted"`, `<span class="changed">changed</span> <span class="derived">follows from a change</span> `,
			`<span class="new">added</span> <span class="old">removed</span> <span class="flagged">needs a look</span>`))
	}
	return join(parts...)
}

type sheet struct{ *grid.SheetDiff }

// touched returns the first rows or columns that have a change, and whether that is all of them.
func (s sheet) touched(direction, most int) (map[int]bool, bool) {
	picked := map[int]bool{}
	add := func(i int) bool {
		if len(picked) < most {
			picked[i] = true
		}
		return picked[i]
	}
	for _, m := range s.Marks {
		if !add([2]int{int(m.Row), int(m.Col)}[direction]) {
			return picked, false
		}
	}
	for i, pair := range s.Pairs[direction] {
		if (pair[grid.Old] == grid.None || pair[grid.New] == grid.None || s.LineMoved(direction, i)) && !add(i) {
			return picked, false
		}
	}
	return picked, true
}

// cells draws the changed cells among their neighbours and labels, and reports whether that is all of them.
func (s sheet) cells() (_ markup, whole bool) {
	rows, allRows := s.touched(grid.Rows, mostGridRows)
	columns, allColumns := s.touched(grid.Columns, mostGridColumns-1)
	height, width := len(s.Pairs[grid.Rows]), len(s.Pairs[grid.Columns])
	if len(rows)+len(columns) == 0 || height == 0 || width == 0 {
		return "", false
	}
	for _, i := range slices.Collect(maps.Keys(rows)) {
		rows[max(0, i-1)], rows[min(height-1, i+1)] = true, true
	}
	side := grid.New
	if s.Sheets[side] == nil {
		side = grid.Old
	}
	heading := 0
	if s.Headings[side] >= 0 {
		heading = int(s.SpotOf(side, s.Headings[side], 0).Row)
	}
	rows[heading] = true
	for _, i := range slices.Collect(maps.Keys(rows)) {
		if rows[i+2] {
			rows[i+1] = true
		}
	}
	for i := 0; i < width && len(columns) < mostGridColumns; i++ {
		columns[i] = true
	}
	across := slices.Sorted(maps.Keys(columns))
	headings := []markup{""}
	for _, col := range across {
		pair := s.Pairs[grid.Columns][col]
		headings = append(headings, lineName(pair, formula.Column))
	}
	var drawn []markup
	last := -1
	for _, i := range slices.Sorted(maps.Keys(rows)) {
		if last >= 0 && i > last+1 {
			drawn = append(drawn, el("tr", el(`td class="gap" colspan="`+textf("%d", len(headings))+`"`, text(phrase.Plural(i-last-1, "row")))))
		}
		cells := []markup{el("th", lineName(s.Pairs[grid.Rows][i], func(row int) string { return strconv.Itoa(row + 1) }))}
		for _, col := range across {
			cells = append(cells, s.cell(grid.Spot{Row: int32(i), Col: int32(col)}))
		}
		drawn, last = append(drawn, el(classed("tr", map[bool]markup{true: "labels"}[i == heading && s.Headings[side] >= 0]), cells...)+"\n"), i
	}
	part := markup("")
	if !allRows || !allColumns {
		part = el(`p class="muted"`, "This is only the first part of the sheet that changed.")
	}
	return el(`div class="scroll"`, table("cells", headings, drawn)) + part, part == ""
}

// lineName is a row's number or a column's letter, marked if only one version has it.
func lineName(pair [2]int, name func(int) string) markup {
	switch {
	case pair[grid.New] == grid.None:
		return el("del", text(name(pair[grid.Old])))
	case pair[grid.Old] == grid.None:
		return "+ " + text(name(pair[grid.New]))
	}
	return text(name(pair[grid.New]))
}

// value is what a version shows at a spot, and whether that is a number.
func (s sheet) value(side int, at grid.Spot) (string, bool) {
	if _, _, there := s.Address(side, at); !there {
		return "", false
	}
	c, _ := s.Cell(side, at)
	result := s.Result(side, at)
	switch {
	case c.Empty():
		return "", false
	case result.State == grid.Unknown:
		return grid.NeedsRecalculation, false
	}
	_, figure := s.Sheets[side].Book.Figure(result.Value)
	return cmp.Or(s.Sheets[side].Show(c, result.Value), result.String()), figure
}

func (s sheet) cell(at grid.Spot) markup {
	short := func(value string) markup {
		if len(value) > widestCell {
			value = parsers.Prefix(value, widestCell) + "…"
		}
		return text(value)
	}
	then, wasFigure := s.value(grid.Old, at)
	now, isFigure := s.value(grid.New, at)
	_, _, inOld := s.Address(grid.Old, at)
	_, _, inNew := s.Address(grid.New, at)
	mark, _ := s.MarkAt(at)
	class, content := markup(""), short(now)
	switch {
	case !inNew:
		class, content = "old", unlessEmpty("del", short(then))
	case !inOld:
		class = "new"
	case mark.Kind != grid.Noted:
		if class = "changed"; mark.Kind == grid.Derived {
			class = "derived"
		}
		if then != now {
			content = unlessEmpty("del", short(then)) + " " + el("b", content)
		}
	}
	if isFigure || wasFigure && now == "" {
		class += " figure"
	}
	if mark.Flags.Alarming() {
		class += " flagged"
	}
	return el(classed("td", class), content)
}

// changes lists a sheet's edits, each under the labels of its row and column. If the cells
// were all drawn, it leaves out the results that can be seen there to have followed.
func (s sheet) changes(drawn bool) markup {
	var rows []markup
	left := 0
	for i := range s.Edits {
		e := &s.Edits[i]
		follows := e.Flags == grid.FlagDerived && e.Op == doc.OpChange
		if follows && drawn && e.From == e.To {
			then, _ := s.value(grid.Old, e.From)
			if now, _ := s.value(grid.New, e.From); then != now && max(len(then), len(now)) <= widestCell {
				continue
			}
		}
		if len(rows) == mostRows {
			left++
			continue
		}
		c := s.Change(e)
		where, detail := text(diffview.Sentence(c.What)), cmp.Or(c.Detail, s.Sentence(e))
		if row, col, there := s.Address(grid.New, e.From); c.What == grid.WhatCell && e.From == e.To && there {
			now := s.Sheets[grid.New]
			labels := slices.DeleteFunc([]string{now.RowLabel(row, col), now.ColumnLabel(s.Headings[grid.New], col)}, func(l string) bool { return l == "" })
			if len(labels) > 0 && row != s.Headings[grid.New] {
				where = text(parsers.Prefix(strings.Join(slices.Compact(labels), " · "), 200))
			}
		}
		old, next := contrast(c.Before, c.After)
		was, is := tint("old", c.Before), tint("new", c.After)
		if follows {
			old, next, was, is = text(c.Before), text(c.After), "", ""
		}
		rows = append(rows, el("tr", el("th", where, "<br>", muted(text(c.Locator))),
			el(classed("td", was), old), el(classed("td", is), next, unlessEmpty(classed("div", "note "+alarm(c)), text(detail))))+"\n")
	}
	return table("sides places", []markup{"Where", "Before", "After"}, rows) + more(left, "change")
}
