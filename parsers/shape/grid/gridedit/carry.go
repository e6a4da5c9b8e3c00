package gridedit

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// A carrier makes the operations that bring an edit into another version, theirs.
type carrier struct {
	*edit
	keep  []bool
	other *griddiff.Diff
	// carried has an entry for each of the edit's sheets.
	carried []*carriedSheet
	// fromOurs and fromTheirs take the references of those versions into the result.
	fromOurs, fromTheirs *gridshift.Map
	// theirStyles matches the base's styles with theirs, and bothStyles ours with theirs.
	theirStyles, bothStyles *grid.StyleMatcher
	list                    []ops.Op
	clashes                 []doc.Clash
	// writes are those that fall on cells of theirs, at their places there.
	writes Plan
}

// A carriedSheet is one of the edit's sheets on its way into the result.
type carriedSheet struct {
	*sheetEdit
	// theirs is empty for a sheet that we add, and nil for one that the result lacks. other is its comparison with the base.
	theirs *grid.Sheet
	other  *griddiff.SheetDiff
	name   string
	// For rows and columns: what they did, where each of ours goes, and which of theirs each line of the result is.
	theirAxes     [2]order.Edit
	ourPlaces     [2][]int
	theirIndexes  [2]map[int]int
	theirsShifted [2]bool
	// undone has our lines that were filled or cleared where they stood, and whether all of that is left out.
	undone [2]map[int]bool
}

// Carry changes the sheets, then their columns and rows, then the cells.
func (e *edit) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	c := &carrier{edit: e, keep: keep, other: other.Comparison.(*griddiff.Diff)}
	base, ours, theirs := e.books.Books[Old], e.books.Books[New], c.other.Books[New]
	c.fromOurs, c.fromTheirs = gridshift.New(ours), gridshift.New(theirs)
	c.theirStyles, c.bothStyles = grid.NewStyleMatcher(base, theirs), grid.NewStyleMatcher(ours, theirs)
	c.carrySheets()
	steps := map[*sheetEdit][]int{}
	for i, st := range e.steps {
		steps[st.sheet] = append(steps[st.sheet], i)
	}
	for _, s := range c.carried {
		if s.ours != nil && s.theirs != nil && !s.ours.Chart {
			c.carryLines(s, grid.Columns, steps[s.sheetEdit])
			c.carryLines(s, grid.Rows, steps[s.sheetEdit])
		}
	}
	if c.clashes != nil {
		return nil, c.clashes
	}
	c.stretchFeatures()
	// The looks of lines come first, since those of cells go over them.
	for _, kind := range []stepKind{lineLook, definedName, cellLook, cellContent, cellComment} {
		for i, st := range e.steps {
			if keep[i] && st.kind == kind {
				c.carryStep(c.carried[st.sheet.Index], st)
			}
		}
	}
	for _, s := range c.carried {
		for _, st := range slices.Concat(s.added, s.stretched) {
			if s.theirs != nil && s.ourPlaces[grid.Rows][st.at[New].Row] != None && s.ourPlaces[grid.Columns][st.at[New].Col] != None {
				st.what = cmp.Or(st.what, map[bool]string{true: onlyStretched}[st.at[Old].Row != None && st.at[Old].Col != None])
				c.carryStep(s, st)
			}
		}
	}
	c.writes.dropSpilledResults()
	for w, why := range c.writes.obstacles() {
		c.clashes = append(c.clashes, doc.Clash{Locator: w.Locator(), Why: "the cell cannot be carried over: " + why})
	}
	return c.list, c.clashes
}

func (c *carrier) origin(locator string) *ops.Origin {
	return &ops.Origin{Version: c.diff.After, Locator: locator}
}

func (c *carrier) carrySheets() {
	theirBook := c.other.Books[New]
	for _, e := range c.sheets {
		s := &carriedSheet{sheetEdit: e}
		if e.Sheets[Old] != nil {
			s.other = c.other.Of(Old, e.base)
			if s.theirs = s.other.Sheets[New]; s.theirs != nil {
				s.name = s.theirs.Name
			}
		}
		c.carried = append(c.carried, s)
	}
	var changes []order.Change
	var hide []ops.Op
	for i, st := range c.steps {
		s := c.carried[st.sheet.Index]
		clash := func(why string) {
			c.clashes = append(c.clashes, doc.Clash{Locator: st.locator(), Why: why, Base: st.sheet.base.Name, Ours: st.sheet.Sheet().Name, Theirs: s.name})
		}
		switch {
		case !c.keep[i] || st.kind != sheetOrder && st.kind != sheetName:
		case st.Kind != ops.Insert && s.theirs == nil:
			if st.Kind != ops.Delete {
				clash("its sheet is gone from the current file")
			}
		case st.kind == sheetName && s.name == s.ours.Name:
		case st.kind == sheetName && s.name != s.base.Name:
			clash("both renamed this sheet")
		case (st.kind == sheetName || st.Kind == ops.Insert) && cmp.Or(theirBook.Sheet(s.ours.Name), s.theirs) != s.theirs:
			clash("the current file has another sheet of this name")
		case st.kind == sheetName:
			c.list = append(c.list, ops.Op{Kind: ops.Rename, At: formula.QuoteSheet(s.name), Name: s.ours.Name})
			s.name, c.fromTheirs.Names[s.theirs] = s.ours.Name, s.ours.Name
		case st.Kind == ops.Delete && slices.ContainsFunc(s.other.Edits, func(e griddiff.Edit) bool { return e.Flags&griddiff.FlagDerived == 0 && e.What != griddiff.WhatSheet }):
			clash("the edit removes a sheet that has changed since")
		default:
			if changes = append(changes, st.Change); st.Kind == ops.Insert {
				s.theirs, s.name = emptySheet(theirBook, s.ours.Name), s.ours.Name
			} else if st.Kind == ops.Delete {
				c.fromTheirs.Names[s.theirs] = ""
			}
		}
	}
	for i, st := range c.steps {
		if s := c.carried[st.sheet.Index]; c.keep[i] && st.kind == sheetVisibility && s.theirs != nil {
			hide = append(hide, ops.Op{Kind: ops.Format, At: formula.QuoteSheet(s.name), Copy: c.origin(s.ours.All().Locator())})
		}
	}
	for _, s := range c.carried {
		if s.ours != nil && s.name != s.ours.Name {
			c.fromOurs.Names[s.ours] = s.name
		}
	}
	c.orderSheets(changes)
	c.list = append(c.list, hide...)
}

func (c *carrier) orderSheets(changes []order.Change) {
	plan := order.Merge(sheetAxis(c.books), sheetAxis(c.other), changes, nil)
	for _, change := range plan.Clashes {
		c.clashes = append(c.clashes, doc.Clash{Locator: c.sheetAt(change).base.All().Locator(), Why: "one moved this sheet, and the other moved or removed it"})
	}
	var names []string
	for _, s := range c.other.Books[New].Sheets {
		names = append(names, formula.QuoteSheet(cmp.Or(c.fromTheirs.Names[s], s.Name)))
	}
	move := func(from, to int) {
		if name := names[from]; from != to {
			c.list = append(c.list, ops.Op{Kind: ops.Move, At: name, To: names[to]})
			names = slices.Insert(slices.Delete(names, from, from+1), to, name)
		}
	}
	for _, a := range plan.Actions {
		for k := range a.N {
			switch {
			case a.Kind == ops.Insert:
				names = append(names, formula.QuoteSheet(c.books.Books[New].Sheets[a.Ours+k].Name))
				c.list = append(c.list, ops.Op{Kind: ops.Insert, At: names[len(names)-1]})
				move(len(names)-1, a.At+k)
			case a.Kind == ops.Delete:
				c.list, names = append(c.list, ops.Op{Kind: ops.Delete, At: names[a.At]}), slices.Delete(names, a.At, a.At+1)
			case a.To < a.At:
				move(a.At+k, a.To+k)
			default:
				move(a.At, a.To+a.N-1)
			}
		}
	}
}

func (s *carriedSheet) lines(direction, first, last int) string {
	return formula.QuoteSheet(s.name) + "!" + gridshift.Address(direction, first, last)
}

func (s *carriedSheet) locator(a formula.Area) string {
	return formula.QuoteSheet(s.name) + "!" + a.String()
}

// theirIndex is the line of theirs that has a position in the result, or None.
func (s *carriedSheet) theirIndex(direction, at int) int {
	if !s.theirsShifted[direction] {
		return at
	} else if i, ok := s.theirIndexes[direction][at]; ok {
		return i
	}
	return None
}

func (c *carrier) carryLines(s *carriedSheet, direction int, steps []int) {
	var theirs lineup
	if s.other != nil {
		theirs = lineupOf(s.other, direction, false)
	}
	n := max(s.axes[direction].Len(Old), theirs.covering(reach(s.theirs, direction))) + 1
	ours := s.lineups[direction].axis(n)
	s.theirAxes[direction], s.undone[direction] = theirs.axis(n), map[int]bool{}
	var changes []order.Change
	for _, i := range steps {
		if st := c.steps[i]; st.kind == lineOrder && st.direction == direction && c.keep[i] {
			changes = append(changes, st.Change)
		} else if st.kind == cellContent {
			line := int([2]int32{st.at[New].Row, st.at[New].Col}[direction])
			undone, seen := s.undone[direction][line]
			s.undone[direction][line] = !c.keep[i] && (undone || !seen)
		}
	}
	plan := order.Merge(ours, s.theirAxes[direction], changes, func(a, b int) bool { return s.sameLine(direction, a, b) })
	for _, change := range plan.Clashes {
		c.lineClash(s, direction, change.Base, "one moved this "+lineNames[direction]+", and the other moved or removed it")
	}
	if a, err := cut(gridshift.BlocksOf(s.theirs), direction, plan.Actions); err != nil {
		c.clashes = append(c.clashes, doc.Clash{Locator: s.lines(direction, a.At, a.At+a.N-1), Why: "the " + lineNames[direction] + " cannot be carried over: " + strings.Split(err.Error(), ". Take")[0]})
	}
	s.ourPlaces[direction] = plan.Ours
	if s.theirsShifted[direction] = plan.Actions != nil; s.theirsShifted[direction] {
		s.theirIndexes[direction] = make(map[int]int, len(plan.Theirs))
		for i, at := range plan.Theirs {
			s.theirIndexes[direction][at] = i
		}
	}
	if direction == grid.Rows {
		plan.Len += s.appendAfterTheirs()
	}
	record(c.fromTheirs, s.theirs, direction, plan.Actions)
	record(c.fromOurs, s.ours, direction, actionsOf(pairing.Of(plan.Ours, plan.Len)))
	for _, a := range plan.Actions {
		op := ops.Op{Kind: a.Kind, At: s.lines(direction, a.At, a.At+a.N-1)}
		if a.Kind == ops.Move {
			op.To = s.lines(direction, a.To, a.To)
		}
		c.list = append(c.list, op)
	}
	for _, change := range changes {
		if at := plan.Ours[max(0, change.Ours)]; change.Kind == ops.Delete {
			c.checkRemoval(s, direction, change.Base)
		} else if change.Kind == ops.Insert && s.theirIndex(direction, at) == None && s.ours.Lines[direction][change.Ours] != (grid.Line{}) {
			c.list = append(c.list, ops.Op{Kind: ops.Format, At: s.lines(direction, at, at), What: namesOf(allAspects) + Size + " " + Hidden + " " + Level,
				Copy: c.origin(gridshift.Locator(s.ours, direction, change.Ours, change.Ours))})
		}
	}
}

// sameLine reports whether a new line of ours is one that they added too: a column with the same heading, or a row with the same constants.
func (s *carriedSheet) sameLine(direction, ours, theirs int) bool {
	if direction == grid.Columns {
		label := s.ours.ColumnLabel(s.Headings[New], ours)
		return label != "" && s.other != nil && label == s.theirs.ColumnLabel(s.other.Headings[New], theirs)
	}
	same := func(a, b grid.Cell) bool {
		return a.Formula != 0 && b.Formula != 0 || a.Formula+b.Formula == 0 && s.ours.Value(a) == s.theirs.Value(b)
	}
	return len(s.ours.Row(ours)) > 0 && slices.EqualFunc(s.ours.Row(ours), s.theirs.Row(theirs), same)
}

// appendAfterTheirs puts the records that we typed under the base's last row after any others that they typed there, and returns how far that moves them.
func (s *carriedSheet) appendAfterTheirs() int {
	end := s.base.Height()
	ours, theirs := s.lineups[grid.Rows].target(end), s.theirAxes[grid.Rows].Other(Old, end)
	if end == 0 || ours == None || theirs == None || s.ourPlaces[grid.Rows][ours] == None || s.undone[grid.Rows][ours] {
		return 0
	}
	a, b := s.ours.Row(ours), s.theirs.Row(theirs)
	if len(a) < 2 || len(b) < 2 || a[0].Col != b[0].Col || a[0].Formula+b[0].Formula != 0 || !typed(s.base, point(end-1, int(a[0].Col))).Content.IsNumber() && s.ours.Value(a[0]) == s.theirs.Value(b[0]) {
		return 0
	}
	// Under a total, or with the very same record, it stays a matter of cells.
	for row := theirs; row < s.theirs.Height(); row++ {
		if s.sameLine(grid.Rows, ours, row) || len(s.theirs.Row(row)) == 0 || slices.ContainsFunc(s.theirs.Row(row), func(c grid.Cell) bool {
			return (Write{Sheet: s.theirs, Row: row, Col: int(c.Col), Formula: codeAt(s.theirs, point(row, int(c.Col)))}).totalsItsColumn()
		}) {
			return 0
		}
	}
	by := s.theirs.Height() - theirs
	for row := ours; row < len(s.ourPlaces[grid.Rows]); row++ {
		s.ourPlaces[grid.Rows][row] += by
	}
	return by
}

func (c *carrier) lineClash(s *carriedSheet, direction, base int, why string) {
	clash := doc.Clash{Locator: s.base.Locator(s.base.LinesArea(direction, base, base)), Why: why, Base: s.base.LineText(direction, base)}
	if i := s.lineups[direction].target(base); i != None {
		clash.Ours = s.ours.LineText(direction, i)
	}
	if i := s.theirAxes[direction].Other(Old, base); i != None {
		clash.Theirs = s.theirs.LineText(direction, i)
	}
	c.clashes = append(c.clashes, clash)
}

// checkRemoval notes a clash if they have put something in a row or column that we remove.
func (c *carrier) checkRemoval(s *carriedSheet, direction, base int) {
	line := s.theirAxes[direction].Other(Old, base)
	if line == None || s.theirs == s.base {
		return
	}
	for k := range [2]int{s.theirs.Width(), s.theirs.Height()}[direction] {
		at := [2]grid.Point{point(base, s.other.Axes[grid.Columns].Other(New, k)), point(line, k)}
		if direction == grid.Columns {
			at = [2]grid.Point{point(s.other.Axes[grid.Rows].Other(New, k), base), point(k, line)}
		}
		if !typed(s.theirs, at[New]).Empty() && wasTyped(s.other, s.base, s.theirs, at) {
			c.lineClash(s, direction, base, "the edit removes a "+lineNames[direction]+" that has changed since")
			return
		}
	}
}
