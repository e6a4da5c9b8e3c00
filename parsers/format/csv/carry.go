package csv

import (
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A carrier makes the operations that bring an edit into another version.
type carrier struct {
	*edit
	other *pair
	// plans are for the Rows and the Columns, and theirs has for each position in the result its index in their version.
	plans   [2]order.Plan
	theirs  [2][]int
	list    []ops.Op
	clashes []doc.Clash
}

var lineNames = [2]string{grid.Rows: "row", grid.Columns: "column"}

// Carry changes the columns, then the rows, then the cells.
func (e *edit) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	c := &carrier{edit: e, other: pairOf(other, e.separators)}
	var kept [2][]order.Change
	for i, s := range e.steps {
		if keep[i] && s.direction >= 0 {
			kept[s.direction] = append(kept[s.direction], s.Change)
		}
	}
	for _, direction := range []int{grid.Columns, grid.Rows} {
		c.plan(direction, kept[direction])
	}
	for _, direction := range []int{grid.Columns, grid.Rows} {
		c.rearrange(direction)
	}
	for i, s := range e.steps {
		switch {
		case !keep[i]:
		case s.direction < 0:
			c.cell(s.at[before], s.at[after])
		case s.Kind == ops.Delete:
			c.checkRemoval(s)
		case s.Kind == ops.Insert:
			c.fill(s)
		}
	}
	return c.list, c.clashes
}

func (c *carrier) plan(direction int, kept []order.Change) {
	ours, theirs := c.tables[after], c.other.tables[after]
	// Two new columns are one if they have one heading, and two new rows if they have the same cells.
	same := func(a, b int) bool { return ours.textAt(0, a) == theirs.textAt(0, b) }
	if direction == grid.Rows {
		same = func(a, b int) bool {
			count := 0
			for _, cell := range ours.sheet().Row(a) {
				at := c.plans[grid.Columns].Ours[cell.Col]
				if count++; at == none || !theirs.holds(b, c.theirs[grid.Columns][at], ours, ours.textAt(a, int(cell.Col))) {
					return false
				}
			}
			return count == len(theirs.sheet().Row(b))
		}
	}
	plan := order.Merge(c.axes[direction], c.other.axes[direction], kept, same)
	c.plans[direction], c.theirs[direction] = plan, make([]int, plan.Len)
	for at := range plan.Len {
		c.theirs[direction][at] = none
	}
	for i, at := range plan.Theirs {
		if at != none {
			c.theirs[direction][at] = i
		}
	}
	for _, change := range plan.Clashes {
		c.lineClash(direction, change.Base, "one moved this "+lineNames[direction]+", and the other moved or removed it")
	}
}

func (c *carrier) lineClash(direction, base int, why string) {
	sheet := c.tables[before].sheet()
	clash := doc.Clash{Locator: sheet.LinesArea(direction, base, base).String(), Why: why, Base: sheet.LineText(direction, base)}
	if i := c.axes[direction].Other(before, base); i != none {
		clash.Ours = c.tables[after].sheet().LineText(direction, i)
	}
	if i := c.other.axes[direction].Other(before, base); i != none {
		clash.Theirs = c.other.tables[after].sheet().LineText(direction, i)
	}
	c.clashes = append(c.clashes, clash)
}

// sameColumns reports whether the result has our columns, and no others, so that a row can be copied whole.
func (c *carrier) sameColumns() bool {
	plan := c.plans[grid.Columns]
	for col, at := range plan.Ours {
		if col != at {
			return false
		}
	}
	return len(plan.Actions) == 0 && plan.Len == len(plan.Ours)
}

func (c *carrier) rearrange(direction int) {
	whole := direction == grid.Rows && c.sameColumns()
	for _, a := range c.plans[direction].Actions {
		op := ops.Op{Kind: a.Kind, At: linesLocator(direction, a.At, a.At+a.N)}
		if a.Kind == ops.Move {
			op.To = linesLocator(direction, a.To, a.To+1)
		} else if a.Kind == ops.Insert && whole {
			op.Copy = &ops.Origin{Version: c.diff.After, Locator: linesLocator(direction, a.Ours, a.Ours+a.N)}
		}
		c.list = append(c.list, op)
	}
}

// fill carries the cells of a new row or column. Those that are in both are carried with the row.
func (c *carrier) fill(s step) {
	sheet := c.tables[after].sheet()
	fresh := grid.Point{Row: none, Col: none}
	if s.direction == grid.Rows && !c.sameColumns() {
		for _, cell := range sheet.Row(s.Ours) {
			c.cell(fresh, grid.Point{Row: int32(s.Ours), Col: int32(cell.Col)})
		}
	}
	for row := 0; s.direction == grid.Columns && row < sheet.Height(); row++ {
		if c.axes[grid.Rows].Other(after, row) != none && c.tables[after].textAt(row, s.Ours) != "" {
			c.cell(fresh, grid.Point{Row: int32(row), Col: int32(s.Ours)})
		}
	}
}

// cell carries one of ours, which stood at another place in the base, or at none.
func (c *carrier) cell(base, ours grid.Point) {
	row, col := c.plans[grid.Rows].Ours[ours.Row], c.plans[grid.Columns].Ours[ours.Col]
	from, mine, theirs := formula.CellAt(int(ours.Row), int(ours.Col)), c.tables[after], c.other.tables[after]
	clash := doc.Clash{Locator: from.String(), Base: c.tables[before].textAt(int(base.Row), int(base.Col)), Ours: mine.textAt(from.Top, from.Left)}
	if base.Row != none {
		clash.Locator = formula.CellAt(int(base.Row), int(base.Col)).String()
	}
	if row == none || col == none {
		// A cell of a new row or column that is left out goes with that.
		leftOut := row == none && c.axes[grid.Rows].Other(after, from.Top) == none || col == none && c.axes[grid.Columns].Other(after, from.Left) == none
		if clash.Why = "its row or column is gone from the current file"; clash.Ours != "" && !leftOut {
			c.clashes = append(c.clashes, clash)
		}
		return
	}
	theirRow, theirCol := c.theirs[grid.Rows][row], c.theirs[grid.Columns][col]
	switch clash.Theirs = theirs.textAt(theirRow, theirCol); {
	case theirs.holds(theirRow, theirCol, mine, clash.Ours):
	case theirs.holds(theirRow, theirCol, c.tables[before], clash.Base):
		c.copy(from, formula.CellAt(row, col))
	default:
		clash.Why = "both changed this cell"
		c.clashes = append(c.clashes, clash)
	}
}

// copy adds a cell to the last operation if it goes on from there, so that a row is not one for each cell.
func (c *carrier) copy(from, to formula.Area) {
	if n := len(c.list) - 1; n >= 0 && c.list[n].Kind == ops.Write {
		source, _ := formula.ParseArea(c.list[n].Copy.Locator)
		start, _ := formula.ParseArea(c.list[n].At)
		if source.Top == from.Top && source.Right+1 == from.Left && start.Left+from.Left-source.Left == to.Left {
			c.list[n].Copy.Locator = source.Union(from).String()
			return
		}
	}
	c.list = append(c.list, ops.Op{Kind: ops.Write, At: to.String(), Copy: &ops.Origin{Version: c.diff.After, Locator: from.String()}})
}

// checkRemoval notes a clash if they have put something in a row or column that we remove.
func (c *carrier) checkRemoval(s step) {
	base, theirs, across := c.tables[before], c.other.tables[after], c.other.axes[1-s.direction]
	line := c.other.axes[s.direction].Other(before, s.Base)
	for k := 0; line != none && k < across.Len(after); k++ {
		now, then := [2]int{line, k}, [2]int{s.Base, across.Other(after, k)}
		if s.direction == grid.Columns {
			now, then = [2]int{k, line}, [2]int{then[1], then[0]}
		}
		if text := theirs.textAt(now[0], now[1]); text != "" && !base.holds(then[0], then[1], theirs, text) {
			c.lineClash(s.direction, s.Base, "the edit removes a "+lineNames[s.direction]+" that has changed since")
			return
		}
	}
}
