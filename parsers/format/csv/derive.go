package csv

import (
	"fmt"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
)

const (
	before = pairing.Old
	after  = pairing.New
	none   = pairing.None
)

// A pair is two versions of a table, with the matching of their Rows and their Columns.
type pair struct {
	tables [2]*table
	axes   [2]order.Edit
}

func pairOf(d ops.Diff, separators string) *pair {
	sheet := d.Comparison.(*griddiff.Diff).Sheets[0]
	p := &pair{axes: [2]order.Edit{sheet.Axes[grid.Rows].Axis, sheet.Axes[grid.Columns].Axis}}
	for side, v := range []ops.Version{d.Before, d.After} {
		p.tables[side] = tableOf(v.Doc.(*grid.Book), separators)
	}
	// The comparison ends at the last cell that holds something. What is blank beyond that is matched in order.
	for direction, sizes := range [2][2]int{{p.tables[before].height(), p.tables[after].height()}, {p.tables[before].widest, p.tables[after].widest}} {
		x := p.axes[direction]
		if sizes[before] == x.Len(before) && sizes[after] == x.Len(after) {
			continue
		}
		targets := make([]int, sizes[before])
		for i := range targets {
			if targets[i] = x.Other(before, i); i >= x.Len(before) && i-x.Len(before)+x.Len(after) < sizes[after] {
				targets[i] = i - x.Len(before) + x.Len(after)
			}
		}
		p.axes[direction] = pairing.Of(targets, sizes[after])
	}
	return p
}

func (t *table) sheet() *grid.Sheet { return t.book.Sheets[0] }

// textAt is "" for a row or column that is none.
func (t *table) textAt(row, col int) string {
	if row == none || col == none {
		return ""
	}
	return t.sheet().Value(t.sheet().At(row, col)).Str
}

// holds reports whether a text of another version is what this one has in a cell.
func (t *table) holds(row, col int, from *table, text string) bool {
	own := t.textAt(row, col)
	return own == text || own == t.converted(from, text)
}

// A step is a row or column that was added, removed or moved, or else a cell that both versions have.
type step struct {
	// direction is grid.Rows or grid.Columns, or -1 for a cell.
	direction int
	order.Change
	// at is a cell's place in each version.
	at [2]grid.Point
}

type edit struct {
	*pair
	diff       ops.Diff
	separators string
	steps      []step
}

func derive(d ops.Diff, separators string) *edit {
	e := &edit{pair: pairOf(d, separators), diff: d, separators: separators}
	for direction, x := range e.axes {
		for _, c := range order.Changes(x) {
			e.steps = append(e.steps, step{direction: direction, Change: c})
		}
	}
	base, ours := e.tables[before], e.tables[after]
	plain := ours.separator == base.separator && !slices.ContainsFunc(e.steps, func(s step) bool { return s.direction == grid.Columns })
	for row := range ours.height() {
		was := e.axes[grid.Rows].Other(after, row)
		if was == none || plain && base.text[base.starts[was]:base.starts[was+1]] == ours.text[ours.starts[row]:ours.starts[row+1]] {
			continue
		}
		for col := range ours.widest {
			if from := e.axes[grid.Columns].Other(after, col); from != none && !base.holds(was, from, ours, ours.textAt(row, col)) {
				e.steps = append(e.steps, step{direction: -1, at: [2]grid.Point{{Row: int32(was), Col: int32(from)}, {Row: int32(row), Col: int32(col)}}})
			}
		}
	}
	return e
}

// area is where a step is in a version, if it is there.
func (e *edit) area(s step, side int) (formula.Area, bool) {
	if s.direction < 0 {
		return formula.CellAt(int(s.at[side].Row), int(s.at[side].Col)), true
	}
	i := [2]int{s.Base, s.Ours}[side]
	return e.tables[side].sheet().LinesArea(s.direction, i, i), i != none
}

// shownIn is the version that the diff names a step in.
func (e *edit) shownIn(s step) int {
	if s.Kind == ops.Delete || s.direction < 0 && e.tables[after].textAt(int(s.at[after].Row), int(s.at[after].Col)) == "" {
		return before
	}
	return after
}

// pastCells reports whether a step is of a blank row or column at the end, which the diff tells as a way of writing the file.
func (e *edit) pastCells(s step) bool {
	side := e.shownIn(s)
	sheet := e.tables[side].sheet()
	return s.direction >= 0 && [2]int{s.Base, s.Ours}[side] >= [2]int{grid.Rows: sheet.Height(), grid.Columns: sheet.Width()}[s.direction]
}

func (e *edit) Steps() []ops.Step {
	steps := make([]ops.Step, len(e.steps))
	for i, s := range e.steps {
		if area, _ := e.area(s, e.shownIn(s)); !e.pastCells(s) {
			steps[i].Locator = area.String()
		} else {
			steps[i].Incidental = "the change to the blank " + lineNames[s.direction] + "s at the end"
		}
	}
	return steps
}

// Find takes the changes that have a locator or, failing that, those within the place.
func (e *edit) Find(locator string, side ops.Side) (found []int, err error) {
	take := func(wanted func(step) bool) {
		for i, s := range e.steps {
			if wanted(s) {
				found = append(found, i)
			}
		}
	}
	if locator == "" {
		take(e.pastCells)
		return found, nil
	}
	place, _, err := parseArea(locator)
	if err != nil {
		return nil, err
	}
	within := func(s step, version int) bool {
		area, ok := e.area(s, version)
		return ok && place.Union(area) == place
	}
	for c := range e.diff.Changes() {
		if direction, isLine := map[string]int{griddiff.WhatRow: grid.Rows, griddiff.WhatColumn: grid.Columns}[c.What]; c.Locator == locator && side != ops.Old && side != ops.New {
			version := map[bool]int{true: before, false: after}[c.Op == doc.OpRemove]
			take(func(s step) bool {
				return (isLine && s.direction == direction && e.shownIn(s) == version || !isLine && s.direction < 0) && within(s, version)
			})
		}
	}
	if found == nil && side != ops.Old {
		take(func(s step) bool { return within(s, after) })
	}
	if found == nil && side != ops.New {
		take(func(s step) bool { return within(s, before) && (side == ops.Old || s.Kind == ops.Delete) })
	}
	for _, s := range e.steps {
		if area, _ := e.area(s, after); found == nil && s.Kind == ops.Insert && area.Meets(place) {
			return nil, fmt.Errorf("it is part of a new %s: leave out all of that, %v", lineNames[s.direction], area)
		}
	}
	return found, nil
}
