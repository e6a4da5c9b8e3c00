package gridedit

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// The operations that are only derived.
const (
	// Stretch makes the range At into To, in the features of the kind What.
	Stretch ops.Kind = "stretch"
	// Define gives the workbook a Name for the formula in Text.
	Define ops.Kind = "define"
)

// The What of a derived Format lists what it copies: any of grid.AspectNames, and of these. The last three are a row's or a column's.
const (
	Number = "number"
	Size   = "size"
	Hidden = "hidden"
	Level  = "level"
)

const allAspects = grid.AspectNumber<<1 - 1

var aspectNames = append(grid.AspectNames[:], Number)

// AspectsOf reads the What of a derived Format.
func AspectsOf(what string) (aspects grid.Aspects) {
	for name := range strings.FieldsSeq(what) {
		if i := slices.Index(aspectNames, name); i >= 0 {
			aspects |= 1 << i
		}
	}
	return aspects
}

func namesOf(aspects grid.Aspects) (what string) {
	for i, name := range aspectNames {
		if aspects&(1<<i) != 0 {
			what += name + " "
		}
	}
	return what
}

type stepKind uint8

const (
	sheetOrder stepKind = iota
	sheetName
	sheetVisibility
	lineOrder
	lineLook
	cellContent
	cellLook
	cellComment
	definedName
)

type step struct {
	kind  stepKind
	sheet *sheetEdit
	// Change is that of a sheet or a line. For a line's look it has only the indexes.
	order.Change
	direction int
	// at is a cell's place in each version.
	at [2]grid.Point
	// what is as for a derived Format.
	what, incidental string
	// feature is a comment or a name of ours.
	feature *grid.Feature
}

// A sheetEdit is what became of one sheet.
type sheetEdit struct {
	*griddiff.SheetDiff
	// base is empty for a new sheet, and ours nil for one that was removed.
	base, ours *grid.Sheet
	lineups    [2]lineup
	axes       [2]order.Edit
	// added are the cells of new rows and columns, which go with those, and stretched the formulas of which only a range grew or shrank.
	added, stretched []step
}

type edit struct {
	diff   ops.Diff
	books  *griddiff.Diff
	sheets []*sheetEdit
	steps  []step
	// moves takes the base's references where the edit's rows, columns and sheets alone would.
	moves  *gridshift.Map
	styles *grid.StyleMatcher
}

// Derive finds the changes to a workbook's sheets, rows, columns, cells and formats, and the comments and names that it gained.
func Derive(d ops.Diff) ops.Edit {
	books := d.Comparison.(*griddiff.Diff)
	e := &edit{diff: d, books: books, moves: gridshift.New(books.Books[Old]), styles: grid.NewStyleMatcher(books.Books[Old], books.Books[New])}
	for _, s := range books.Sheets {
		e.sheets = append(e.sheets, e.lineUp(s))
	}
	for _, c := range order.Changes(sheetAxis(books)) {
		if s := e.sheetAt(c); c.Kind != ops.Insert || !s.ours.Chart {
			e.steps = append(e.steps, step{kind: sheetOrder, sheet: s, Change: c})
		}
	}
	for _, s := range e.sheets {
		if s.ours != nil && !s.ours.Chart {
			e.compareLines(s)
			e.compareCells(s)
			e.findComments(s)
		}
	}
	e.findNames()
	e.dropImpossible()
	e.markIncidental()
	return e
}

func (e *edit) sheetAt(c order.Change) *sheetEdit {
	if c.Ours == None {
		return e.sheets[e.books.Of(Old, e.books.Books[Old].Sheets[c.Base]).Index]
	}
	return e.sheets[e.books.Of(New, e.books.Books[New].Sheets[c.Ours]).Index]
}

func sheetAxis(d *griddiff.Diff) order.Edit {
	l := lineup{next: len(d.Books[New].Sheets)}
	for _, s := range d.Books[Old].Sheets {
		if l.targets = append(l.targets, None); d.Of(Old, s).Both() {
			l.targets[s.Index] = d.Of(Old, s).Sheets[New].Index
		}
	}
	return l.axis(len(l.targets))
}

func emptySheet(b *grid.Book, name string) *grid.Sheet {
	s := &grid.Sheet{Cells: grid.NewCells(0, 0), Book: b, Name: name}
	s.Finish()
	return s
}

// reach is how many rows or columns a sheet has up to the last with a cell, a setting or a feature.
func reach(s *grid.Sheet, direction int) int {
	n := Extent(s)[direction]
	for i := range s.Lines[direction] {
		n = max(n, i+1)
	}
	for _, f := range s.Features {
		if f.What == grid.WhatComment && len(f.Areas) > 0 {
			first, _ := gridshift.Span(f.Areas[0], direction)
			n = max(n, first+1)
		}
	}
	return n
}

func (e *edit) lineUp(diff *griddiff.SheetDiff) *sheetEdit {
	s := &sheetEdit{SheetDiff: diff, base: diff.Sheets[Old], ours: diff.Sheets[New]}
	if s.ours == nil {
		e.moves.Names[s.base] = ""
		return s
	}
	if s.base == nil {
		s.base = emptySheet(e.books.Books[Old], s.ours.Name)
	} else if s.base.Name != s.ours.Name {
		e.moves.Names[s.base], e.steps = s.ours.Name, append(e.steps, step{kind: sheetName, sheet: s})
	}
	if s.base.Visibility != s.ours.Visibility && (s.Both() || !s.ours.Chart) {
		e.steps = append(e.steps, step{kind: sheetVisibility, sheet: s})
	}
	for direction := range s.axes {
		// What cannot be rearranged is written over, cell by cell.
		for _, l := range []lineup{lineupOf(diff, direction, true), {}} {
			s.lineups[direction], s.axes[direction] = l, l.axis(max(reach(s.base, direction), l.covering(reach(s.ours, direction))))
			actions := actionsOf(s.axes[direction])
			if _, err := cut(gridshift.BlocksOf(s.base), direction, actions); err == nil {
				record(e.moves, s.base, direction, actions)
				break
			}
		}
	}
	return s
}

// lineDifferences lists the settings in which an old line and a new one differ.
func lineDifferences(styles *grid.StyleMatcher, before, after *grid.Sheet, direction, i, j int) string {
	a, b := before.Lines[direction][i], after.Lines[direction][j]
	what := namesOf(styles.Differences(a.Style, b.Style))
	if by := before.Size(direction, i) - after.Size(direction, j); (a.Size != b.Size || a.Sized != b.Sized) && (a.Sized || b.Sized || direction == grid.Columns) &&
		max(by, -by) > grid.SizeTolerance(direction, a.Sized || b.Sized) {
		what += Size + " "
	}
	if a.Hidden != b.Hidden {
		what += Hidden + " "
	}
	if a.Level != b.Level {
		what += Level + " "
	}
	return what
}

func (e *edit) compareLines(s *sheetEdit) {
	for direction, x := range s.axes {
		for _, c := range order.Changes(x) {
			e.steps = append(e.steps, step{kind: lineOrder, sheet: s, direction: direction, Change: c})
		}
		for j := 0; j < min(x.Len(New), gridshift.Limits[direction]) && len(s.base.Lines[direction])+len(s.ours.Lines[direction]) > 0; j++ {
			if i := x.Other(New, j); i != None && i < gridshift.Limits[direction] {
				if what := lineDifferences(e.styles, s.base, s.ours, direction, i, j); what != "" {
					e.steps = append(e.steps, step{kind: lineLook, sheet: s, direction: direction, Change: order.Change{Base: i, Ours: j}, what: what})
				}
			}
		}
	}
}

// listed appends the columns of the cells that a file lists in a row.
func listed(cols []int, s *grid.Sheet, row int) []int {
	for _, c := range s.Row(row) {
		cols = append(cols, int(c.Col))
	}
	for _, b := range s.BlanksOf(row) {
		for col := int(b.From); col <= int(b.To); col++ {
			cols = append(cols, col)
		}
	}
	return cols
}

func point(row, col int) grid.Point { return grid.Point{Row: int32(row), Col: int32(col)} }

func (e *edit) compareCells(s *sheetEdit) {
	var cols, olds []int
	for row := range s.axes[grid.Rows].Len(New) {
		was := s.axes[grid.Rows].Other(New, row)
		cols, olds = listed(cols[:0], s.ours, row), listed(olds[:0], s.base, was)
		if !slices.Equal(cols, olds) || s.Both() && e.moves.Shifted(s.base) {
			for _, col := range olds {
				cols = append(cols, s.axes[grid.Columns].Other(Old, col))
			}
			slices.Sort(cols)
		}
		for _, col := range slices.Compact(cols) {
			if col != None {
				e.compareCell(s, [2]grid.Point{point(was, s.axes[grid.Columns].Other(New, col)), point(row, col)})
			}
		}
	}
}

// typed is a cell without the result that another's formula spills into it.
func typed(s *grid.Sheet, at grid.Point) grid.Cell {
	if c := s.At(int(at.Row), int(at.Col)); at.Col != None && !s.Spilled(int(at.Row), c) {
		return c
	}
	return grid.Cell{Content: grid.Nothing}
}

// codeAt is a cell's formula as a file holds it, or "".
func codeAt(s *grid.Sheet, at grid.Point) string {
	if f := s.Formulas[typed(s, at).Formula]; f != nil {
		return string(f.Append(nil, int(at.Row), int(at.Col)))
	}
	return ""
}

// movedCode is codeAt with the references moved.
func movedCode(m *gridshift.Map, s *grid.Sheet, at grid.Point) string {
	code := codeAt(s, at)
	if code != "" && m.Changed() {
		code, _ = m.Formula(code, gridshift.Site{Sheet: s, Cell: &at})
	}
	return code
}

// sameCode reports whether two formulas of one cell differ only in how they are spelled.
func sameCode(a, b string) bool {
	if a == b {
		return true
	}
	f, g := formula.Parse(a, 0, 0), formula.Parse(b, 0, 0)
	return f.Skeleton == g.Skeleton && slices.EqualFunc(f.Refs, g.Refs, func(r, s formula.Ref) bool {
		return r.From == s.From && r.To == s.To && strings.EqualFold(r.Where().Sheet, s.Where().Sheet) && r.Where().Last == s.Where().Last && r.Where().Book == s.Where().Book
	}) && slices.EqualFunc(f.Names, g.Names, func(a, b formula.Token) bool { return a.Scope() == b.Scope() })
}

// wasTyped reports whether a cell's content was changed, and not just its references moved.
func wasTyped(s *griddiff.SheetDiff, base, now *grid.Sheet, at [2]grid.Point) bool {
	a, b := typed(base, at[Old]), typed(now, at[New])
	switch {
	case a.Empty() || b.Empty():
		return a.Empty() != b.Empty()
	case a.Formula == 0 && b.Formula == 0 && base.Value(a) == now.Value(b) && base.Rich(a) == nil && now.Rich(b) == nil && base.Book.Date1904 == now.Book.Date1904:
		return false
	case s.Axes[grid.Rows].Other(New, int(at[New].Row)) == int(at[Old].Row) && s.Axes[grid.Columns].Other(New, int(at[New].Col)) == int(at[Old].Col):
		return s.WasTyped(s.SpotOf(New, int(at[New].Row), int(at[New].Col)))
	}
	return base.Typed(int(at[Old].Row), a) != now.Typed(int(at[New].Row), b) || a.Formula == 0 && base.Value(a) != now.Value(b)
}

// sameForm reports whether two cells' formulas are both plain, or arrays of one kind and size.
func sameForm(f, g *formula.Formula) bool {
	if f.Array == nil || g.Array == nil {
		return f.Array == g.Array
	}
	return f.Dynamic == g.Dynamic && (f.Dynamic || f.Array.Size() == g.Array.Size())
}

func (e *edit) compareCell(s *sheetEdit, at [2]grid.Point) {
	row, col := int(at[New].Row), int(at[New].Col)
	content, look := step{kind: cellContent, sheet: s, at: at}, step{kind: cellLook, sheet: s, at: at}
	style := s.ours.StyleAt(row, col)
	if at[Old].Row == None || at[Old].Col == None {
		if look.what = namesOf(allAspects); style != s.ours.LineStyle(row, col) {
			s.added = append(s.added, look)
		}
		if !typed(s.ours, at[New]).Empty() {
			s.added = append(s.added, content)
		}
		return
	}
	old, own := OwnStyle(s.base, int(at[Old].Row), int(at[Old].Col))
	if !own {
		old = s.base.LineStyle(int(at[Old].Row), int(at[Old].Col))
	}
	if _, has := OwnStyle(s.ours, row, col); !own && has && (s.ours.LineStyle(row, col) != 0 || old != 0) && style != s.ours.LineStyle(row, col) {
		look.what = namesOf(allAspects)
	} else if own || style != s.ours.LineStyle(row, col) {
		look.what = namesOf(e.styles.Differences(old, style))
	}
	if look.what != "" {
		e.steps = append(e.steps, look)
	}
	changed := wasTyped(s.SheetDiff, s.base, s.ours, at)
	if f, g := s.base.Formulas[typed(s.base, at[Old]).Formula], s.ours.Formulas[typed(s.ours, at[New]).Formula]; f != nil && g != nil && (changed || e.moves.Changed() || s.Rearranged() || len(g.Refs) > 0 && !f.Like(g)) {
		switch code := codeAt(s.ours, at[New]); {
		case sameCode(movedCode(e.moves, s.base, at[Old]), code) && (sameForm(f, g) || !changed):
			return
		case sameForm(f, g) && sameCode(codeAt(s.base, at[Old]), code):
			content.incidental, changed = "the formula that did not follow its cells", true
		case !changed:
			s.stretched = append(s.stretched, content)
		}
	}
	if changed {
		e.steps = append(e.steps, content)
	}
}

func (e *edit) findComments(s *sheetEdit) {
	had := map[grid.Point]bool{}
	for _, f := range s.base.Features {
		if f.What == grid.WhatComment && len(f.Areas) == 1 {
			had[point(f.Areas[0].Top, f.Areas[0].Left)] = true
		}
	}
	for i, f := range s.ours.Features {
		if f.What != grid.WhatComment || len(f.Areas) != 1 {
			continue
		}
		at := point(f.Areas[0].Top, f.Areas[0].Left)
		if was := point(s.axes[grid.Rows].Other(New, int(at.Row)), s.axes[grid.Columns].Other(New, int(at.Col))); !had[was] {
			e.steps = append(e.steps, step{kind: cellComment, sheet: s, at: [2]grid.Point{was, at}, feature: &s.ours.Features[i]})
		}
	}
}

// namedPlace is the cells of a name that the whole workbook knows, if it is no more than that.
func namedPlace(b *grid.Book, f *grid.Feature) (grid.Place, bool) {
	if f.What != grid.WhatName || f.Hidden || len(f.Formulas) != 1 || f.Formulas[0].Skeleton != "\x00" {
		return grid.Place{}, false
	}
	r := f.Formulas[0].Refs[0]
	p := grid.Place{Sheet: b.Sheet(r.Where().Sheet), Area: f.Formulas[0].Area(0, 0, 0)}
	return p, p.Sheet != nil && r.Where() == formula.Scope{Sheet: r.Where().Sheet} && r.From.FixedRow && r.From.FixedCol && r.To.FixedRow && r.To.FixedCol
}

func (e *edit) findNames() {
	ours := e.books.Books[New]
	for i := range ours.Features {
		f := &ours.Features[i]
		_, had := e.books.Books[Old].Definitions()[grid.NameKey{Sheet: grid.AnySheet, Name: strings.ToUpper(f.Name)}]
		if f.What == grid.WhatName && !had && !f.Hidden && !f.Outside && len(f.Formulas) == 1 && !strings.HasPrefix(f.Name, "Print_") {
			p, _ := namedPlace(ours, f)
			e.steps = append(e.steps, step{kind: definedName, sheet: e.sheets[e.books.Of(New, cmp.Or(p.Sheet, ours.Sheets[0])).Index], feature: f})
		}
	}
}

// dropImpossible takes out the cells that cannot be written, even in the base. The proof then lists them.
func (e *edit) dropImpossible() {
	var plan Plan
	impossible := map[grid.Place]bool{}
	ofBase := func(st step) grid.Place {
		return grid.Place{Sheet: st.sheet.base, Area: formula.CellAt(int(st.at[Old].Row), int(st.at[Old].Col))}
	}
	uncopied := func(st step) bool {
		if st.kind != cellContent {
			return false
		}
		w := Write{Sheet: st.sheet.base, Row: int(st.at[Old].Row), Col: int(st.at[Old].Col)}
		why := w.copy(st.sheet.ours, st.at[New], codeAt(st.sheet.ours, st.at[New]))
		if why == "" && w.Row != None && w.Col != None {
			plan.Writes = append(plan.Writes, w)
		}
		return why != ""
	}
	for _, s := range e.sheets {
		s.added, s.stretched = slices.DeleteFunc(s.added, uncopied), slices.DeleteFunc(s.stretched, uncopied)
	}
	e.steps = slices.DeleteFunc(e.steps, uncopied)
	plan.dropSpilledResults()
	for w := range plan.obstacles() {
		impossible[w.place()] = true
	}
	blocked := func(st step) bool { return st.kind == cellContent && impossible[ofBase(st)] }
	for _, s := range e.sheets {
		s.stretched = slices.DeleteFunc(s.stretched, blocked)
	}
	e.steps = slices.DeleteFunc(e.steps, blocked)
}
