package gridedit

import (
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// onlyStretched is the what of a formula whose ranges grew or shrank with the rows and columns, and no more.
const onlyStretched = "stretched"

// A carriedCell is a step's cell in the base, in ours, in theirs and in the result. A version that lacks it has None.
type carriedCell struct {
	*carriedSheet
	step
	inTheirs grid.Point
	to       formula.Area
}

func typedAt(s *grid.Sheet, at grid.Point) string {
	if at.Row == None || at.Col == None {
		return ""
	}
	return s.Typed(int(at.Row), s.At(int(at.Row), int(at.Col)))
}

func (c *carrier) clash(s *carriedSheet, st step, theirs, why string) {
	clash := doc.Clash{Locator: st.locator(), Why: why, Theirs: theirs}
	if p, ok := st.place(Old); ok {
		clash.Locator = p.Locator()
	}
	if st.kind == cellContent || st.kind == cellLook {
		clash.Base, clash.Ours = typedAt(s.base, st.at[Old]), typedAt(s.ours, st.at[New])
	}
	if n := len(c.clashes); n == 0 || c.clashes[n-1] != clash {
		c.clashes = append(c.clashes, clash)
	}
}

func (c *carrier) carryStep(s *carriedSheet, st step) {
	switch {
	case st.kind == definedName:
		c.carryName(s, st)
		return
	case s.theirs == nil && s.Both():
		c.clash(s, st, "", "its sheet is gone from the current file")
		return
	case s.theirs == nil: // The new sheet is left out.
		return
	case st.kind == lineLook:
		c.carryLineLook(s, st)
		return
	}
	row, col := s.ourPlaces[grid.Rows][st.at[New].Row], s.ourPlaces[grid.Columns][st.at[New].Col]
	if row == None || col == None {
		if leftOut := st.at[Old].Row == None || st.at[Old].Col == None; !leftOut && (st.kind == cellComment || st.kind == cellContent && !typed(s.ours, st.at[New]).Empty()) {
			c.clash(s, st, "", "its row or column is gone from the current file")
		}
		return
	} else if row >= formula.MaxRows || col >= formula.MaxCols {
		if st.kind != cellLook {
			c.clash(s, st, "", "it would be past the edge of the sheet")
		}
		return
	}
	cell := carriedCell{s, st, point(s.theirIndex(grid.Rows, row), s.theirIndex(grid.Columns, col)), formula.CellAt(row, col)}
	from := c.origin(s.ours.Locator(formula.CellAt(int(st.at[New].Row), int(st.at[New].Col))))
	switch st.kind {
	case cellContent:
		c.carryContent(cell, from)
	case cellLook:
		c.carryLook(cell, from)
	default:
		there := formula.CellAt(int(cell.inTheirs.Row), int(cell.inTheirs.Col))
		if i := slices.IndexFunc(s.theirs.Features, func(f grid.Feature) bool { return f.What == grid.WhatComment && slices.Contains(f.Areas, there) }); i < 0 {
			c.list = append(c.list, ops.Op{Kind: ops.Comment, At: s.locator(cell.to), Copy: from})
		} else if s.theirs.Features[i].Text != st.feature.Text {
			c.clash(s, st, s.theirs.Features[i].Text, "both commented on this cell")
		}
	}
}

func (c *carrier) carryName(s *carriedSheet, st step) {
	code, whole := c.fromOurs.Formula(st.feature.Formulas[0].Source(), gridshift.Site{Floating: true})
	if taken, ok := c.other.Books[New].Definitions()[grid.NameKey{Sheet: grid.AnySheet, Name: strings.ToUpper(st.feature.Name)}]; ok {
		theirs := ""
		if len(taken.Formulas) == 1 {
			theirs, _ = c.fromTheirs.Formula(taken.Formulas[0].Source(), gridshift.Site{Floating: true})
		}
		if !sameCode(theirs, code) {
			c.clash(s, st, taken.Words(), "both defined the name "+st.feature.Name)
		}
	} else if !whole {
		c.clash(s, st, "", "the name "+st.feature.Name+" is for cells that were removed or reordered")
	} else {
		c.list = append(c.list, ops.Op{Kind: Define, Name: st.feature.Name, Text: ops.Texts{code}})
	}
}

// collide reports whether both changed one of some settings, to different ends.
func collide(ours, theirs, between string) bool {
	return slices.ContainsFunc(strings.Fields(ours), func(name string) bool {
		return slices.Contains(strings.Fields(theirs), name) && slices.Contains(strings.Fields(between), name)
	})
}

func (c *carrier) carryLineLook(s *carriedSheet, st step) {
	at := s.ourPlaces[st.direction][st.Ours]
	if at == None || at >= gridshift.Limits[st.direction] {
		return
	}
	theirs := s.theirIndex(st.direction, at)
	if s.Both() && collide(st.what, lineDifferences(c.theirStyles, s.base, s.theirs, st.direction, st.Base, theirs), lineDifferences(c.bothStyles, s.ours, s.theirs, st.direction, st.Ours, theirs)) {
		c.clash(s, st, "", "both changed the format of this "+lineNames[st.direction])
	}
	c.list = append(c.list, ops.Op{Kind: ops.Format, At: s.lines(st.direction, at, at), What: st.what, Copy: c.origin(gridshift.Locator(s.ours, st.direction, st.Ours, st.Ours))})
}

func styleAt(s *grid.Sheet, at grid.Point) uint16 { return s.StyleAt(int(at.Row), int(at.Col)) }

func (c *carrier) carryLook(x carriedCell, from *ops.Origin) {
	if x.Both() && x.at[Old].Row != None && x.at[Old].Col != None && x.inTheirs.Row != None && x.inTheirs.Col != None {
		theirs := styleAt(x.theirs, x.inTheirs)
		if collide(x.what, namesOf(c.theirStyles.Differences(styleAt(x.base, x.at[Old]), theirs)), namesOf(c.bothStyles.Differences(styleAt(x.ours, x.at[New]), theirs))) {
			c.clash(x.carriedSheet, x.step, typedAt(x.theirs, x.inTheirs), "both changed the format of this cell")
		}
	}
	c.list = append(c.list, ops.Op{Kind: ops.Format, At: x.target(), What: x.what, Copy: from})
}

func (x carriedCell) target() string { return x.carriedSheet.locator(x.to) }

func (c *carrier) carryContent(x carriedCell, from *ops.Origin) {
	code, whole := codeAt(x.ours, x.at[New]), true
	theirCode := movedCode(c.fromTheirs, x.theirs, x.inTheirs)
	theyTyped := x.other != nil && x.theirs != x.base && wasTyped(x.other, x.base, x.theirs, [2]grid.Point{x.at[Old], x.inTheirs})
	if theyTyped && theirCode != "" && codeAt(x.base, x.at[Old]) != "" && strings.Contains(theirCode, gridshift.RefError) && x.what == onlyStretched {
		return
	}
	if x.what == onlyStretched {
		if code, whole = c.stretchFormula(x, theirCode, theyTyped); !whole || sameCode(code, theirCode) {
			return
		}
	} else if code != "" {
		code, whole = c.fromOurs.Formula(code, gridshift.Site{Sheet: x.ours, Cell: &x.at[New]})
	}
	w := Write{Sheet: x.theirs, Row: int(x.inTheirs.Row), Col: int(x.inTheirs.Col)}
	why := w.copy(x.ours, x.at[New], code)
	there := w.Row != None && w.Col != None
	switch theirs := typedAt(x.theirs, x.inTheirs); {
	case why == "" && whole && there && theyTyped && (code == "" && w.AlreadyThere() || code != "" && sameCode(code, theirCode)):
	case theyTyped:
		c.clash(x.carriedSheet, x.step, theirs, "both changed this cell")
	case !whole:
		c.clash(x.carriedSheet, x.step, theirs, "the cell cannot be carried over: its formula reads cells that were removed or reordered")
	case why != "":
		c.clash(x.carriedSheet, x.step, theirs, "the cell cannot be carried over: "+why)
	default:
		if there {
			c.writes.Writes = append(c.writes.Writes, w)
		}
		value := ops.Value{}
		if code != "" {
			value.Value = doc.Value{Kind: doc.FormulaValue, Text: code}
		}
		c.list = append(c.list, ops.Op{Kind: ops.Write, At: x.target(), Value: &value, Copy: from})
	}
}

// stretched is what a range becomes in the result, where we made ours of what the rows and columns alone
// would have left. It goes back over the lines whose filling or clearing is left out, and takes in what theirs gained.
func (c *carrier) stretched(s *grid.Sheet, left, ours formula.Area, theirs *formula.Area) (formula.Area, bool) {
	sheet := c.carried[c.books.Of(New, s).Index]
	for direction, undone := range sheet.undone {
		first, last := gridshift.Span(ours, direction)
		_, end := gridshift.Span(left, direction)
		for last > end && undone[last] {
			last--
		}
		for last < end && undone[last+1] {
			last++
		}
		ours = gridshift.WithSpan(ours, direction, first, last)
	}
	result, ok := c.fromOurs.Area("", s, ours, gridshift.Never)
	if plain, _ := c.fromOurs.Area("", s, left, gridshift.Never); theirs != nil && *theirs != plain && theirs.Union(plain) == *theirs {
		result = result.Union(*theirs)
	}
	return result, ok
}

// stretchFormula is stretched for each range of a formula. It reports false if the formula is best left as it is.
func (c *carrier) stretchFormula(x carriedCell, theirCode string, theyTyped bool) (string, bool) {
	code := codeAt(x.ours, x.at[New])
	left, ours, theirs := formula.Parse(movedCode(c.moves, x.base, x.at[Old]), 0, 0), formula.Parse(code, 0, 0), formula.Parse(theirCode, 0, 0)
	moved, whole := c.fromOurs.Formula(code, gridshift.Site{Sheet: x.ours, Cell: &x.at[New]})
	if len(left.Refs) != len(ours.Refs) || !whole {
		return moved, whole && !slices.Contains(c.keep, false)
	}
	var b strings.Builder
	i, needed := 0, false
	for t := range formula.Tokens(moved) {
		if t.Kind == formula.Reference {
			before, after := left.Area(i, 0, 0), ours.Area(i, 0, 0)
			var other *formula.Area
			if theirs.Skeleton == ours.Skeleton {
				other = new(theirs.Area(i, 0, 0))
			}
			if sheets := x.ours.SheetsOf(ours.Refs[i].Where()); len(sheets) == 1 && before.Meets(after) && strings.Contains(t.Text, ":") {
				area, _ := c.stretched(sheets[0], before, after, other)
				plain, _ := c.fromOurs.Area("", sheets[0], before, gridshift.Never)
				t, needed = t.Over(area), needed || area != plain
			} else if before != after {
				// It kept its distance in a sort, which then must not be left out.
				needed = needed || !slices.ContainsFunc(c.steps, func(st step) bool { return st.Kind == ops.Move }) || !c.dropsMove()
			}
			i++
		}
		b.WriteString(t.Prefix + t.Text)
	}
	return b.String(), needed || !theyTyped && !slices.Contains(c.keep, false)
}

func (c *carrier) dropsMove() bool {
	for i, st := range c.steps {
		if st.Kind == ops.Move && !c.keep[i] {
			return true
		}
	}
	return false
}

// rangesOf lists what a feature covers, and then what it reads, or nil for each that is not one range of this workbook.
func rangesOf(b *grid.Book, home *grid.Sheet, f *grid.Feature) (ranges []grid.Place) {
	for _, a := range f.Areas {
		ranges = append(ranges, grid.Place{Sheet: home, Area: a})
	}
	for _, code := range f.Formulas {
		row, col := code.Origin()
		for i, r := range code.Refs {
			p := grid.Place{Sheet: home, Area: code.Area(i, row, col)}
			if r.Scope != nil {
				p.Sheet = map[bool]*grid.Sheet{true: b.Sheet(r.Scope.Sheet)}[r.Scope.Book+r.Scope.Last == ""]
			}
			ranges = append(ranges, p)
		}
	}
	return ranges
}

// stretchFeatures carries the growing and shrinking of tables, charts, names and rules over the lines that we added, filled or cleared.
func (c *carrier) stretchFeatures() {
	base, ours, theirs := c.books.Books[Old], c.books.Books[New], c.other.Books[New]
	done := map[gridshift.Stretch]bool{}
	compare := func(homes [3]*grid.Sheet, features [3][]grid.Feature) {
		mine, others := counterparts(features[0], features[1]), counterparts(features[0], features[2])
		for i := range features[0] {
			f := &features[0][i]
			if mine[f] == nil || others[f] == nil {
				continue
			}
			all := [3][]grid.Place{rangesOf(base, homes[0], f), rangesOf(ours, homes[1], mine[f]), rangesOf(theirs, homes[2], others[f])}
			for k := 0; k < len(all[0]) && len(all[0]) == len(all[1]) && len(all[0]) == len(all[2]); k++ {
				old, now, other := all[0][k], all[1][k], all[2][k]
				if old.Sheet == nil || now.Sheet == nil || other.Sheet == nil || old.Area == now.Area && f.Table == nil {
					continue
				}
				s := c.carried[c.books.Of(Old, old.Sheet).Index]
				left, ok := c.moves.Area("", old.Sheet, old.Area, gridshift.Never)
				current, there := c.fromTheirs.Area("", other.Sheet, other.Area, gridshift.Never)
				if !ok || !there || s.ours != now.Sheet || s.theirs != other.Sheet || left == now.Area || !s.follows(left, now.Area) {
					continue
				}
				key := gridshift.Stretch{What: f.What, Place: grid.Place{Sheet: other.Sheet, Area: current}}
				if area, ok := c.stretched(now.Sheet, left, now.Area, &current); ok && area != current && !done[key] {
					done[key], c.list = true, append(c.list, ops.Op{Kind: Stretch, What: f.What, At: s.locator(current), To: s.locator(area)})
				}
			}
		}
	}
	compare([3]*grid.Sheet{}, [3][]grid.Feature{base.Features, ours.Features, theirs.Features})
	for _, s := range c.carried {
		if s.Both() && s.theirs != nil {
			compare([3]*grid.Sheet{s.base, s.ours, s.theirs}, [3][]grid.Feature{s.base.Features, s.ours.Features, s.theirs.Features})
		}
	}
}

// follows reports whether two ranges of ours differ only by lines at their ends that we added, filled or cleared.
func (s *carriedSheet) follows(a, b formula.Area) bool {
	for direction, x := range s.axes {
		first, end := gridshift.Span(a, direction)
		start, last := gridshift.Span(b, direction)
		for line := min(end, last) + 1; line <= max(end, last); line++ {
			if _, typed := s.undone[direction][line]; !typed && (line >= x.Len(New) || x.Other(New, line) != None) && line < [2]int{s.ours.Height(), s.ours.Width()}[direction] {
				return false
			}
		}
		if first != start {
			return false
		}
	}
	return true
}
