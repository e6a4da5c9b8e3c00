package gridshift

import (
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// RefError stands in a formula for what was deleted.
const RefError = "#REF!"

// A Map is what became of a book's sheets, rows and columns.
type Map struct {
	Book *grid.Book
	// Names has the new names of sheets, and "" for those that are deleted.
	Names map[*grid.Sheet]string
	// Stretched has other areas for some kinds of feature, by the areas that the changes leave them with.
	Stretched map[Stretch]formula.Area

	lines [][2]Lines
	time  int
}

// A Stretch is an area that features of one kind cover or read.
type Stretch struct {
	What string
	grid.Place
}

// New returns a Map with no changes.
func New(b *grid.Book) *Map {
	return &Map{Book: b, Names: map[*grid.Sheet]string{}, Stretched: map[Stretch]formula.Area{}, lines: make([][2]Lines, len(b.Sheets))}
}

// Lines returns a sheet's grid.Rows or grid.Columns.
func (m *Map) Lines(s *grid.Sheet, direction int) *Lines { return &m.lines[s.Index][direction] }

// Do records a change.
func (m *Map) Do(s *grid.Sheet, direction int, c Change) {
	c.time = m.time
	m.time++
	m.Lines(s, direction).do(c)
}

// Time counts the changes to rows and columns so far.
func (m *Map) Time() int { return m.time }

// Changed reports whether any reference may have to change.
func (m *Map) Changed() bool { return m.time+len(m.Names)+len(m.Stretched) > 0 }

// Shifted reports whether a sheet's rows or columns were changed.
func (m *Map) Shifted(s *grid.Sheet) bool {
	return m.Lines(s, grid.Rows).Changed() || m.Lines(s, grid.Columns).Changed()
}

// Span is an area's first and last row or column.
func Span(a formula.Area, direction int) (first, last int) {
	if direction == grid.Rows {
		return a.Top, a.Bottom
	}
	return a.Left, a.Right
}

// WithSpan is an area with other rows or columns.
func WithSpan(a formula.Area, direction, first, last int) formula.Area {
	if direction == grid.Rows {
		a.Top, a.Bottom = first, last
	} else {
		a.Left, a.Right = first, last
	}
	return a
}

// Whole is the area of some rows or columns, from one edge of the sheet to the other.
func Whole(direction, first, last int) formula.Area {
	return WithSpan(formula.Area{Bottom: formula.MaxRows - 1, Right: formula.MaxCols - 1}, direction, first, last)
}

// Area returns what became of one that a kind of feature covers, or false if nothing is left of it.
func (m *Map) Area(what string, s *grid.Sheet, a formula.Area, growth Growth) (formula.Area, bool) {
	a, gone, _ := m.carry(s, a, Site{What: what}, [2]Growth{growth, growth})
	return a, !gone
}

func (m *Map) carry(s *grid.Sheet, a formula.Area, site Site, growth [2]Growth) (_ formula.Area, gone, torn bool) {
	for direction, limit := range Limits {
		first, last := Span(a, direction)
		if first == 0 && last == limit-1 {
			continue
		}
		to := m.Lines(s, direction).span(first, last, growth[direction], site.Since)
		if to.gone || to.first >= limit {
			return a, true, false
		} else if last == limit-1 && first < last {
			to.last = last
		}
		a, torn = WithSpan(a, direction, to.first, min(to.last, limit-1)), torn || to.torn
	}
	if site.What != "" {
		if stretched, ok := m.Stretched[Stretch{site.What, grid.Place{Sheet: s, Area: a}}]; ok {
			a = stretched
		}
	}
	return a, false, torn
}

// A Site is where a formula stands.
type Site struct {
	// Sheet is nil for a name that the whole workbook knows.
	Sheet *grid.Sheet
	// Cell is the one that the formula is written for, or nil.
	Cell *grid.Point
	// What is the kind of feature that has it, or "".
	What string
	// Since is the Time at which it was written.
	Since int
	// Floating is set for a defined name, whose references without a $ are distances from the cell that uses it.
	Floating bool
}

// Formula returns a formula with its references moved. It reports whether each still reads all that it did, or what is left of a range.
func (m *Map) Formula(code string, site Site) (_ string, whole bool) {
	var b strings.Builder
	done, at, whole := 0, 0, true
	for t := range formula.Tokens(code) {
		start := at
		if at += len(t.Prefix) + len(t.Text); t.Prefix == "" && t.Kind < formula.Reference {
			continue
		}
		moved, ok := m.token(t, site)
		if whole = whole && ok; moved.Prefix != t.Prefix || moved.Text != t.Text {
			b.Grow(len(code) + 8 - done)
			b.WriteString(code[done:start])
			b.WriteString(moved.Prefix)
			b.WriteString(moved.Text)
			done = at
		}
	}
	if done == 0 {
		return code, whole
	}
	b.WriteString(code[done:])
	return b.String(), whole
}

func (m *Map) token(t formula.Token, site Site) (_ formula.Token, whole bool) {
	sheet, lost := site.Sheet, formula.Token{Text: RefError}
	if t.Prefix != "" {
		scope := t.Scope()
		if sheet = m.Book.Sheet(scope.Sheet); scope.Book != "" || sheet == nil {
			return t, true
		} else if scope.Last != "" {
			return m.across(t, sheet.SheetsOf(scope))
		} else if name, renamed := m.Names[sheet]; renamed && name == "" {
			return lost, false
		} else if renamed {
			t.Prefix = Quote(name) + "!"
		}
	}
	if t.Kind == formula.TableRef || t.Kind == formula.Name {
		if m.losesTable(t, sheet) {
			return lost, false
		}
	}
	if t.Kind != formula.Reference || sheet == nil {
		return t, true
	}
	before, growth := t.Area(), [2]Growth{IfSeveral, IfSeveral}
	if before.Single() && strings.Contains(t.Text, ":") {
		growth = [2]Growth{Always, Always}
	}
	if cell := site.Cell; cell != nil && sheet == site.Sheet {
		// A running total ends in its own row or column, and stays so.
		for direction, own := range [2]bool{int(cell.Row) == before.Bottom, int(cell.Col) == before.Right} {
			if own {
				growth[direction] = Never
			}
		}
	}
	area, floats := before, [2]bool{}
	if site.Floating {
		r := formula.Parse(t.Text, 0, 0).Refs[0]
		floats = [2]bool{!r.From.FixedRow && !r.To.FixedRow, !r.From.FixedCol && !r.To.FixedCol}
	}
	for direction, limit := range Limits {
		if floats[direction] {
			area = WithSpan(area, direction, 0, limit-1)
		}
	}
	area, gone, torn := m.carry(sheet, area, site, growth)
	if gone {
		return formula.Token{Prefix: t.Prefix, Text: RefError}, false
	}
	for direction := range floats {
		if first, last := Span(before, direction); floats[direction] {
			area = WithSpan(area, direction, first, last)
		}
	}
	return t.Over(area), !torn
}

// across is for a reference to the same cells of several sheets. It keeps its cells, as in Excel, and so misses those that shifted.
func (m *Map) across(t formula.Token, sheets []*grid.Sheet) (_ formula.Token, whole bool) {
	var names []string
	renamed := false
	for _, s := range sheets {
		name, changed := m.Names[s]
		if renamed = renamed || changed; !changed {
			name = s.Name
		}
		if name != "" {
			names = append(names, name)
		}
	}
	switch {
	case !renamed:
	case names == nil:
		return formula.Token{Text: RefError}, false
	case len(names) == 1:
		t.Prefix = Quote(names[0]) + "!"
	default:
		first, last := names[0], names[len(names)-1]
		if t.Prefix = first + ":" + last + "!"; Quote(first) != first || Quote(last) != last {
			t.Prefix = Quote(first+":"+last) + "!"
		}
	}
	return t, t.Kind != formula.Reference || !slices.ContainsFunc(sheets, func(s *grid.Sheet) bool {
		area, ok := m.Area("", s, t.Area(), Never)
		return !ok || area != t.Area()
	})
}

// losesTable reports whether a token names a table, or a column of one, that was deleted.
func (m *Map) losesTable(t formula.Token, from *grid.Sheet) bool {
	if from == nil {
		from = m.Book.Sheets[0]
	}
	table, ok := from.LookUp(t)
	if !ok || table.Table == nil {
		return false
	}
	name, renamed := m.Names[table.Sheet]
	if _, left := m.Area("", table.Sheet, table.Areas[0], Never); !left || renamed && name == "" {
		return true
	}
	return slices.ContainsFunc(formula.TableItems(t.Text), func(item string) bool {
		i := table.Table.ColumnIndex(item)
		return i >= 0 && m.Lines(table.Sheet, grid.Columns).Position(table.Areas[0].Left+i) == None
	})
}

// Quote spells a sheet's name for a formula, in which one that starts with a digit or looks like an address needs quotes too.
func Quote(name string) string {
	if quoted := formula.QuoteSheet(name); quoted != name || IsName(name) {
		return quoted
	}
	return "'" + name + "'"
}

// IsName reports whether a formula would read a word as a name, and not as an address in either of Excel's notations.
func IsName(word string) bool {
	tokens := slices.Collect(formula.Tokens(word))
	upper := strings.ToUpper(word)
	letters := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, upper)
	return len(tokens) == 1 && tokens[0].Kind == formula.Name && tokens[0].Prefix == "" && !strings.ContainsAny(word[:1], ".?") &&
		!slices.Contains([]string{"R", "C", "RC"}, letters) && upper != "TRUE" && upper != "FALSE"
}
