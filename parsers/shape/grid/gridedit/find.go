package gridedit

import (
	"fmt"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

var lineNames = [2]string{grid.Rows: "row", grid.Columns: "column"}

// place is where a step is in a version, if it is there.
func (st step) place(side int) (grid.Place, bool) {
	s := st.sheet.Sheets[side]
	switch i := [2]int{st.Base, st.Ours}[side]; {
	case s == nil:
		return grid.Place{}, false
	case st.kind < lineOrder:
		return s.All(), true
	case st.kind < cellContent:
		return grid.Place{Sheet: s, Area: s.LinesArea(st.direction, i, i)}, i != None
	case st.kind == definedName:
		p, ok := namedPlace(st.sheet.ours.Book, st.feature)
		return p, ok && side == New
	}
	at := st.at[side]
	return grid.Place{Sheet: s, Area: formula.CellAt(int(at.Row), int(at.Col))}, at.Row != None && at.Col != None
}

// shownIn is the version that the diff names a step in.
func (st step) shownIn() int {
	if st.Kind == ops.Delete || st.kind == cellContent && typed(st.sheet.ours, st.at[New]).Empty() {
		return Old
	}
	return New
}

func (st step) locator() string {
	if p, ok := st.place(st.shownIn()); ok {
		return p.Locator()
	}
	return ""
}

func (e *edit) Steps() []ops.Step {
	steps := make([]ops.Step, len(e.steps))
	for i, st := range e.steps {
		steps[i] = ops.Step{Locator: st.locator(), Incidental: st.incidental}
	}
	return steps
}

// within reports whether a place holds a step. For a row or column, it is enough to hold all its cells.
func (st step) within(side int, p grid.Place) bool {
	own, ok := st.place(side)
	switch {
	case !ok || own.Sheet != p.Sheet || p.Whole || own.Whole:
		return ok && own.Sheet == p.Sheet && p.Whole
	case p.Area.Union(own.Area) == p.Area:
		return true
	case st.kind != lineOrder || !own.Area.Meets(p.Area):
		return false
	}
	first, last := gridshift.Span(own.Area, st.direction)
	count := own.Sheet.CountIn(own.Area)
	return count > 0 && own.Sheet.CountIn(gridshift.WithSpan(p.Area, st.direction, first, last)) == count
}

// fits reports whether a step can be a change to a kind of thing. A row that shifted nothing is the cells in it.
func (st step) fits(c doc.Change) bool {
	switch c.What {
	case griddiff.WhatSheet:
		return st.kind < lineOrder || c.Op == doc.OpAdd
	case griddiff.WhatRow, griddiff.WhatColumn:
		if c.Op == doc.OpChange {
			return st.kind == lineLook && lineNames[st.direction] == c.What
		}
		return st.kind == lineOrder && lineNames[st.direction] == c.What && (st.Kind == ops.Move) == (c.Op == doc.OpMove) && (st.Kind == ops.Delete) == (c.Op == doc.OpRemove)
	case griddiff.WhatCell, griddiff.WhatFormat:
		return st.kind == cellContent || st.kind == cellLook
	case grid.WhatComment:
		return st.kind == cellComment
	}
	return st.kind == definedName && c.What == grid.WhatName
}

// Find takes the changes that have a locator or, failing that, those within the place.
func (e *edit) Find(locator string, side ops.Side) (found []int, err error) {
	take := func(version int, wanted func(step) bool) error {
		p, _, err := e.books.Books[version].ParsePlace(locator)
		for i, st := range e.steps {
			if err == nil && wanted(st) && st.within(version, p) {
				found = append(found, i)
			}
		}
		return err
	}
	for c := range e.diff.Changes() {
		if c.Locator == locator && !c.Derived() && side != ops.Old && side != ops.New {
			_ = take(map[bool]int{true: Old, false: New}[c.Op == doc.OpRemove], func(st step) bool { return st.fits(c) }) // The diff named it.
		}
	}
	if found == nil && side != ops.Old {
		err = take(New, func(step) bool { return true })
	}
	if found == nil && side != ops.New {
		if other := take(Old, func(st step) bool { return side == ops.Old || st.shownIn() == Old }); other == nil || side == ops.Old {
			err = other
		}
	}
	if found != nil {
		return found, nil
	}
	for _, st := range e.steps {
		own, _ := st.place(New)
		if st.kind != lineOrder || st.Kind != ops.Insert {
			continue
		} else if p, _, _ := e.books.Books[New].ParsePlace(locator); p.Sheet == own.Sheet && own.Area.Meets(p.Area) {
			return nil, fmt.Errorf("it is part of a new %s: leave out all of that, %s", lineNames[st.direction], own.Locator())
		}
	}
	return nil, err
}
