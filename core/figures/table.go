package figures

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A cell is one of a row's, in a table of any format.
type cell struct {
	column  int
	text    string
	figures []placed
}

// A table is the rows under one set of headings.
type table struct {
	columns  map[int]*label
	headings axis
	// names has an axis for each column that names rows.
	names map[int]*axis
	// numeric has the columns that have held a number.
	numeric map[int]bool
	// unit is what the first heading says of all columns.
	unit unit
	// rows counts those under the headings, and last is the last heading's column.
	rows, last int
	// grid is set if its cells have addresses.
	grid bool
}

func (w *walker) newTable() *table {
	return &table{grid: w.isGrid(), columns: map[int]*label{}, headings: axis{role: ofColumns}, names: map[int]*axis{}, numeric: map[int]bool{}}
}

// alone reports a cell that is one figure, with at most a unit after it.
func (c *cell) alone() bool {
	return len(c.figures) == 1 && len(c.text) <= len(c.figures[0].text)+8 && !strings.ContainsFunc(c.text[:c.figures[0].start], unicode.IsLetter)
}

// number reports a cell that holds a number which is no year.
func (c *cell) number() bool { return c.alone() && c.figures[0].dates == nil && !c.figures[0].year }

func (c *cell) terms() []string {
	if c.alone() && c.figures[0].dates != nil {
		return c.figures[0].terms()
	}
	if terms := termsOf(c.text, vocab()); len(terms) > 0 || len(c.text) != 1 {
		return terms
	}
	return []string{c.text}
}

// heads reports whether a row is one of headings. afterGap is set if an empty row or a title came before it.
func (t *table) heads(cells []cell, afterGap bool) bool {
	if slices.ContainsFunc(cells, func(c cell) bool {
		return c.number() || len(c.figures) > 0 && !c.alone() && isDigit(c.text[0]) && !c.figures[0].year
	}) {
		return false
	}
	if t == nil {
		return true
	}
	// Words where numbers stood start a new table, unless they only say that a number is missing.
	over := 0
	for _, c := range cells {
		if t.numeric[c.column] && len(c.text) > 1 && !oneOf(strings.ToLower(c.text), "n/a na tbc tbd none nil – —") && (afterGap || !c.alone()) {
			over++
		}
	}
	stacked := t.rows == 0 && !slices.ContainsFunc(cells[1:], func(c cell) bool { return c.alone() && !c.figures[0].year }) && len(cells) > len(t.columns)
	return over > 0 && (afterGap || over == len(t.numeric) && over > 1) || stacked || t.rows == 0 && onlyUnits(cells)
}

// onlyUnits reports a row such as "£000 | £000".
func onlyUnits(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool { return len(c.terms()) > 0 || unitOf(c.text).scale == 0 })
}

// head starts a table. Headings in two rows are joined, and the upper ones span the columns to their right.
func (w *walker) head(cells []cell) {
	upper, t := w.table, w.newTable()
	var above *label
	for i, c := range cells {
		if upper != nil && upper.rows == 0 {
			if above = cmp.Or(upper.columns[c.column], above); above != nil {
				c = cell{column: c.column, text: above.text + " " + c.text}
			}
		}
		heading := w.label(&t.headings, c.text, c.terms)
		if t.columns[c.column], t.last = heading, c.column; i == 0 && heading.unit.scale > 1 && len(heading.terms) <= 2 && !anyIn(heading.terms, vocab().money) {
			t.unit = heading.unit
		}
	}
	w.table = t
}

// readRow gives the figures of a row their settings.
func (w *walker) readRow(cells []cell) {
	cells = slices.DeleteFunc(cells, func(c cell) bool { return c.text == "" })
	switch {
	case len(cells) == 0:
		return
	case len(cells) == 1 && !cells[0].alone() && (w.table == nil || !w.table.numeric[cells[0].column] || w.afterGap):
		w.readProse(cells[0].text, cells[0].figures)
		return
	case w.table.heads(cells, w.afterGap):
		w.head(cells)
		w.afterGap = false
		for i, c := range cells {
			w.readCell(c, &row{table: w.table, labels: []*label{w.table.columns[cells[0].column]}}, nil)
			for j := range c.figures {
				c.figures[j].slight = c.figures[j].slight || c.figures[j].year && (i > 0 || w.isGrid())
			}
		}
		return
	case w.table == nil:
		w.table = w.newTable()
	}
	t := w.table
	r := &row{table: t}
	t.rows, w.afterGap = t.rows+1, false
	for i := range cells {
		c, heading := &cells[i], t.columns[cells[i].column]
		if heading == nil {
			heading = &label{axis: &t.headings}
			t.columns[c.column] = heading
		}
		serial := c.alone() && heading.serial()
		year := c.alone() && c.figures[0].year && (i == 0 || slices.ContainsFunc(heading.terms, func(term string) bool { return oneOf(term, "year fy period jahr année año") }))
		if c.alone() && c.figures[0].dates == nil && !year {
			c.figures[0].year = false
			t.numeric[c.column] = !serial
		}
		key := i == 0 && len(cells) > 1 && digits(c.text) == len(c.text) && !anyIn(heading.terms, vocab().money) && heading.text != ""
		if serial || key || year || !c.alone() && (i == 0 || len(c.figures) == 0 || !isDigit(c.text[0])) || c.alone() && c.figures[0].dates != nil {
			if t.names[c.column] == nil {
				t.names[c.column] = &axis{role: ofRows}
			}
			name := w.label(t.names[c.column], c.text, c.terms)
			r.labels, r.total = append(r.labels, name), r.total || slices.ContainsFunc(name.terms, isTotal)
		}
		for j := range c.figures {
			c.figures[j].serial = serial
		}
	}
	for _, c := range cells {
		w.readCell(c, r, t.columns[c.column])
	}
}

func isTotal(term string) bool { return oneOf(term, "total subtot sum summ gesamt") }

// serial reports the heading of a column that only numbers the rows.
func (l *label) serial() bool {
	name := l.text[strings.LastIndexAny(l.text, " _")+1:]
	return len(name) <= 8 && strings.Count(l.text, " ")+strings.Count(l.text, "_") <= 1 && words().serials[strings.ToLower(name)]
}

func (w *walker) readCell(c cell, r *row, column *label) {
	if len(c.figures) > 0 && (!c.alone() || c.figures[0].end < len(c.text)) {
		(&prose{}).read(c.text, c.figures)
	}
	for i := range c.figures {
		f := &c.figures[i]
		f.row, f.column, f.at, f.titles = r, column, c.column, w.titles
		if u := f.unitInTable(cmp.Or(r.table.unit, w.unit)); f.under(u) && u.scale > 1 {
			f.scale = u.scale
		}
		w.settle(f)
	}
}

// unitInTable returns the unit of the figure's column or row, or else that of its whole table, which is not meant for counts and prices.
func (f *placed) unitInTable(whole unit) unit {
	for l := range f.labels {
		switch {
		case l.axis.role == ofTitles:
		case l.unit.scale > 0:
			return l.unit
		case whole.scale > 1 && (slices.Contains(l.terms, "per") || slices.Contains(l.terms, "eps") || l.counts()):
			f.under(whole) // It may be meant all the same.
			whole = unit{}
		}
	}
	return whole
}

// counts reports a label of things that are counted, not of money.
func (l *label) counts() bool {
	return anyIn(l.terms, vocab().counts) && !anyIn(l.terms, vocab().money) && l.unit.scale <= 1
}
