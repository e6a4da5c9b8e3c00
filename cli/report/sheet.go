package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/diffview"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
)

// Bounds on the picture of a sheet. The list below it has the changes that fall outside.
const (
	mostGridRows    = 30
	mostGridColumns = 10
	widestCell      = 80
)

// A book has each sheet that changed: its cells as they lie, then its changes one by one.
type book struct {
	Sheets []sheetChanges
	// Drawn is set if any sheet has its cells.
	Drawn bool
}

type sheetChanges struct {
	Name    string
	Cells   *cellTable
	Changes changeTable
}

type cellTable struct {
	Columns []heading
	Rows    []cellRow
	// Whole is set if every changed row and column is there.
	Whole bool
}

// Width counts the column of row numbers too.
func (t *cellTable) Width() int { return len(t.Columns) + 1 }

type cellRow struct {
	// Skipped counts the rows left out before this one.
	Skipped int
	Heading heading
	Labels  bool
	Cells   []cell
}

// A heading is a row's number or a column's letter.
type heading struct {
	Name           string
	Added, Removed bool
}

type cell struct {
	Class      string
	Was, Value string
	Replaced   bool
}

func bookOf(d *griddiff.Diff) *book {
	b := &book{}
	for _, s := range d.Sheets {
		if len(s.Edits) == 0 {
			continue
		}
		cells := sheet{s}.cells()
		b.Sheets = append(b.Sheets, sheetChanges{s.Sheet().Name, cells, sheet{s}.changes(cells != nil && cells.Whole)})
		b.Drawn = b.Drawn || cells != nil
	}
	return b
}

type sheet struct{ *griddiff.SheetDiff }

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
		if (pair[griddiff.Old] == griddiff.None || pair[griddiff.New] == griddiff.None || s.LineMoved(direction, i)) && !add(i) {
			return picked, false
		}
	}
	return picked, true
}

// cells has the changed cells among those round them and their labels, or is nil if there are none.
func (s sheet) cells() *cellTable {
	rows, allRows := s.touched(grid.Rows, mostGridRows)
	columns, allColumns := s.touched(grid.Columns, mostGridColumns-1)
	height, width := len(s.Pairs[grid.Rows]), len(s.Pairs[grid.Columns])
	if len(rows)+len(columns) == 0 || height == 0 || width == 0 {
		return nil
	}
	for _, i := range slices.Collect(maps.Keys(rows)) {
		rows[max(0, i-1)], rows[min(height-1, i+1)] = true, true
	}
	side := griddiff.New
	if s.Sheets[side] == nil {
		side = griddiff.Old
	}
	labels := 0
	if s.Headings[side] >= 0 {
		labels = int(s.SpotOf(side, s.Headings[side], 0).Row)
	}
	rows[labels] = true
	for _, i := range slices.Collect(maps.Keys(rows)) {
		if rows[i+2] {
			rows[i+1] = true
		}
	}
	for i := 0; i < width && len(columns) < mostGridColumns; i++ {
		columns[i] = true
	}
	across := slices.Sorted(maps.Keys(columns))
	table := &cellTable{Whole: allRows && allColumns}
	for _, col := range across {
		table.Columns = append(table.Columns, headingOf(s.Pairs[grid.Columns][col], formula.Column))
	}
	down := slices.Sorted(maps.Keys(rows))
	for at, i := range down {
		row := cellRow{Heading: headingOf(s.Pairs[grid.Rows][i], func(row int) string { return strconv.Itoa(row + 1) }), Labels: i == labels && s.Headings[side] >= 0}
		if at > 0 {
			row.Skipped = i - down[at-1] - 1
		}
		for _, col := range across {
			row.Cells = append(row.Cells, s.cell(griddiff.Spot{Row: int32(i), Col: int32(col)}))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func headingOf(pair [2]int, name func(int) string) heading {
	if pair[griddiff.New] == griddiff.None {
		return heading{Name: name(pair[griddiff.Old]), Removed: true}
	}
	return heading{Name: name(pair[griddiff.New]), Added: pair[griddiff.Old] == griddiff.None}
}

// value is what a version shows at a spot, and whether that is a number.
func (s sheet) value(side int, at griddiff.Spot) (string, bool) {
	if _, _, there := s.Address(side, at); !there {
		return "", false
	}
	c, _ := s.Cell(side, at)
	result := s.Result(side, at)
	switch {
	case c.Empty():
		return "", false
	case result.State == grid.Unknown:
		return griddiff.NeedsRecalculation, false
	}
	_, figure := s.Sheets[side].Book.Figure(result.Value)
	return cmp.Or(s.Sheets[side].Show(c, result.Value), result.String()), figure
}

func (s sheet) cell(at griddiff.Spot) cell {
	then, wasFigure := s.value(griddiff.Old, at)
	now, isFigure := s.value(griddiff.New, at)
	_, _, inOld := s.Address(griddiff.Old, at)
	_, _, inNew := s.Address(griddiff.New, at)
	mark, _ := s.MarkAt(at)
	c := cell{Value: clipTo(now, widestCell)}
	switch {
	case !inNew:
		c = cell{Class: "old", Was: clipTo(then, widestCell)}
	case !inOld:
		c.Class = "new"
	case mark.Kind != griddiff.Noted:
		c.Class = "changed"
		if mark.Kind == griddiff.Derived {
			c.Class = "derived"
		}
		if then != now {
			c.Was, c.Replaced = clipTo(then, widestCell), true
		}
	}
	if isFigure || wasFigure && now == "" {
		c.Class += " figure"
	}
	if mark.Flags.NeedAttention() {
		c.Class += " flagged"
	}
	return c
}

// changes lists a sheet's edits, each under the labels of its row and column. If the cells
// were all drawn, it leaves out the results that can be seen there to have followed.
func (s sheet) changes(drawn bool) (table changeTable) {
	for i := range s.Edits {
		e := &s.Edits[i]
		follows := e.Flags == griddiff.FlagDerived && e.Op == doc.OpChange
		if follows && drawn && e.From == e.To {
			then, _ := s.value(griddiff.Old, e.From)
			if now, _ := s.value(griddiff.New, e.From); then != now && max(len(then), len(now)) <= widestCell {
				continue
			}
		}
		if len(table.Rows) == mostRows {
			table.Omitted++
			continue
		}
		c := s.Change(e)
		listed := changeRow{
			Where: diffview.Sentence(c.What), What: c.Locator, contrast: contrastOf(c.Before, c.After),
			Tinted: !follows, Note: cmp.Or(c.Detail, s.Sentence(e)), Alarming: c.NeedsAttention(),
		}
		if row, col, there := s.Address(griddiff.New, e.From); c.What == griddiff.WhatCell && e.From == e.To && there {
			now := s.Sheets[griddiff.New]
			labels := slices.DeleteFunc([]string{now.RowLabel(row, col), now.ColumnLabel(s.Headings[griddiff.New], col)}, func(l string) bool { return l == "" })
			if len(labels) > 0 && row != s.Headings[griddiff.New] {
				listed.Where = parsers.Prefix(strings.Join(slices.Compact(labels), " · "), 200)
			}
		}
		if follows {
			listed.contrast = contrast{runs(c.Before, nil), runs(c.After, nil)}
		}
		table.Rows = append(table.Rows, listed)
	}
	return table
}
