package gridshift

import (
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

const whatArray = "array"

// A block is an area that cannot be cut just anywhere.
type block struct {
	what string
	area formula.Area
	// feature is nil for an array formula.
	feature *grid.Feature
	// totals is set for a table that still has its row of totals.
	totals bool
}

// Blocks are a sheet's array formulas, merged ranges, tables and pivot tables, as changes move them.
type Blocks struct {
	sheet *grid.Sheet
	all   []block
}

// BlocksOf lists those of a sheet.
func BlocksOf(s *grid.Sheet) *Blocks {
	b := &Blocks{sheet: s}
	for _, f := range s.Formulas[1:] {
		if f.Array != nil && !f.Array.Single() {
			b.all = append(b.all, block{what: whatArray, area: *f.Array})
		}
	}
	for i := range s.Features {
		if f := &s.Features[i]; len(f.Areas) > 0 && (f.What == grid.WhatMerge || f.What == grid.WhatPivot || f.Table != nil) {
			b.all = append(b.all, block{f.What, f.Areas[0], f, f.Table != nil && f.Table.Totals > 0})
		}
	}
	return b
}

// Do carries the blocks through a change, or says which of them it would cut. As in Excel, a
// merged range widens over what is inserted in it; with shrink, it may lose some of its cells too.
func (b *Blocks) Do(direction int, c Change, shrink bool) error {
	for _, k := range b.all {
		if k.what == grid.WhatMerge && (c.Kind == ops.Insert || c.Kind == ops.Delete && shrink) {
			continue
		}
		if why := k.obstacle(direction, c); why != "" {
			first, last := Span(k.area, direction)
			return fmt.Errorf("it would %s in %s. Take all of %s, or none", why, b.sheet.Locator(k.area), Locator(b.sheet, direction, first, last))
		}
	}
	for i := range b.all {
		k, growth := &b.all[i], Never
		first, last := Span(k.area, direction)
		if k.what == grid.WhatTable {
			growth = TableGrowth(k.totals)[direction]
			k.totals = k.totals && (direction != grid.Rows || c.Kind != ops.Delete || last < c.At || last >= c.At+c.N)
		}
		s := c.carry(span{first: first, last: last}, growth)
		k.area = WithSpan(k.area, direction, s.first, s.last)
	}
	b.all = slices.DeleteFunc(b.all, func(k block) bool { return k.area.Top > k.area.Bottom || k.area.Left > k.area.Right })
	return nil
}

// TableGrowth is how a table grows by rows and by columns. Nothing joins it under its totals.
func TableGrowth(totals bool) [2]Growth {
	if totals {
		return [2]Growth{Never, Always}
	}
	return [2]Growth{Always, Always}
}

// Table returns what became of a table's area, or false if nothing is left of it.
func (m *Map) Table(s *grid.Sheet, table *grid.Feature) (formula.Area, bool) {
	a, gone, _ := m.carry(s, table.Areas[0], Site{What: grid.WhatTable}, TableGrowth(table.Table.Totals > 0))
	return a, !gone
}

func (k block) obstacle(direction int, c Change) string {
	first, last := Span(k.area, direction)
	end := c.At + c.N
	if c.Kind == ops.Insert && (c.At <= first || c.At > last) || c.Kind != ops.Insert && c.At <= first && last < end {
		return ""
	}
	after := c.carry(span{first: first, last: last}, Never)
	inside := c.Kind != ops.Move && after.last-after.first != last-first || c.Kind == ops.Move && c.At <= last && first < end
	switch {
	case !inside && !after.torn:
		return ""
	case k.what == grid.WhatMerge && c.Kind == ops.Move && !after.torn && c.At > first && c.To > first:
		return "" // Only cells that it hides change places.
	case k.what != grid.WhatTable:
		return "cut through the " + map[string]string{whatArray: "array formula", grid.WhatMerge: "merged cells", grid.WhatPivot: "pivot table"}[k.what]
	case direction == grid.Columns && after.torn:
		return "move a column into or out of the table " + k.feature.Name
	case direction == grid.Columns || c.Kind == ops.Insert:
		return ""
	}
	top, bottom := first+k.feature.Table.Headers, last
	if k.totals {
		bottom--
	}
	touches := func(row int) bool {
		return c.At <= row && row < end || c.Kind == ops.Move && inside && !after.torn && c.To <= row && row < c.To+c.N
	}
	switch {
	case top > first && touches(first):
		return "take the headings from the table " + k.feature.Name
	case c.Kind == ops.Move && k.totals && touches(last):
		return "take the totals from the table " + k.feature.Name
	case c.At <= top && bottom < end:
		return "leave no row in the table " + k.feature.Name
	}
	return ""
}

// UnderTable reports whether a cell is right under a table that grows when it is filled.
func (b *Blocks) UnderTable(row, col int) bool {
	return slices.ContainsFunc(b.all, func(k block) bool {
		return k.what == grid.WhatTable && !k.totals && k.area.Bottom+1 == row && k.area.Has(row-1, col)
	})
}

// HeadsTable reports whether a row has the headings of a table.
func (b *Blocks) HeadsTable(row int) bool {
	return slices.ContainsFunc(b.all, func(k block) bool {
		return k.what == grid.WhatTable && k.area.Top == row && k.feature.Table.Headers > 0
	})
}

// Meets returns the area of a block that shares a cell with another, if there is one.
func (b *Blocks) Meets(area formula.Area) (formula.Area, bool) {
	for _, k := range b.all {
		if k.area.Meets(area) {
			return k.area, true
		}
	}
	return formula.Area{}, false
}

// Address spells some rows or columns, as in 5:6 or D:D.
func Address(direction, first, last int) string {
	if direction == grid.Rows {
		return strconv.Itoa(first+1) + ":" + strconv.Itoa(last+1)
	}
	return formula.Column(first) + ":" + formula.Column(last)
}

// Locator is Address with the sheet's name.
func Locator(s *grid.Sheet, direction, first, last int) string {
	return formula.QuoteSheet(s.Name) + "!" + Address(direction, first, last)
}
