package csv

import (
	"cmp"
	"strings"

	"docket/parsers/shape/grid"
)

// A table is a file's text, cut into rows. Unlike its Book it has the blank rows at the end, and each field as it is written.
type table struct {
	book *grid.Book
	// head is the line that names the separator, if there is one, and text all after it.
	head, text string
	separator  byte
	// starts holds where each row starts in text, then where the last one ends.
	starts []int32
	// widest is the most fields that a row has, and firstWidth how many the first has.
	widest, firstWidth int
	unclosed           bool
	// ending closes a new row, and lineBreak is one within a new field.
	ending, lineBreak string
	// empty is how a field with no text is written.
	empty string
}

// A cell is a field's text, and how that is written.
type cell struct{ text, raw string }

// A row has its cells by the columns' ids. Those of a file's own columns are their indexes.
type row struct {
	cells []cell
	// fields is how many of the file's own columns it has fields for. A blank line has none.
	fields int
	ending string
	// padded is set if it gets a field in every column that is inserted.
	padded bool
}

func tableOf(book *grid.Book, separators string) *table {
	whole := book.Dialect.Reading.Exact()
	t := &table{book: book, starts: []int32{0}, lineBreak: "\n"}
	t.text, t.separator, _, _ = dialectOf(whole, separators)
	t.head = whole[:len(whole)-len(t.text)]
	r, bare := t.reader(0), false
	for fields := 1; r.more(); fields++ {
		if text, plain := r.plain(); plain {
			bare = bare || len(text) == 0
			continue
		}
		f := r.next()
		if bare = bare || len(f.text) == 0 && !f.quoted && fields > 1; f.last {
			t.ending, t.firstWidth = cmp.Or(t.ending, t.text[f.end:r.at]), cmp.Or(t.firstWidth, fields)
			t.starts, t.widest, fields = append(t.starts, int32(r.at)), max(t.widest, fields), 0
		}
	}
	if t.ending, t.unclosed = cmp.Or(t.ending, "\n"), r.unclosed; r.inner == (endings{crlf: true}) {
		t.lineBreak = "\r\n"
	}
	if !bare && t.trait(traitQuoting) == everyFieldQuoted {
		t.empty = `""`
	}
	return t
}

func (t *table) reader(at int32) *reader {
	return &reader{text: t.text, at: int(at), separator: t.separator}
}

func (t *table) height() int { return len(t.starts) - 1 }

// closed reports whether the last row has a line ending. An empty file is taken to want one.
func (t *table) closed() bool {
	return t.text == "" || strings.ContainsAny(t.text[len(t.text)-1:], "\r\n")
}

func (t *table) row(i int) *row {
	found := &row{cells: make([]cell, 0, t.widest)}
	for r := t.reader(t.starts[i]); ; {
		start := r.at
		f := r.next()
		c := cell{raw: t.text[start:f.end]}
		if c.text = c.raw; f.quoted {
			c.text = string(f.text)
		}
		if found.cells = append(found.cells, c); f.last {
			found.fields, found.ending = len(found.cells), t.text[f.end:r.at]
			if found.fields == 1 && c.raw == "" {
				found.fields = 0
			}
			found.padded = found.fields >= max(1, t.sheet().Width())
			return found
		}
	}
}

func (r *row) at(id int) cell {
	if id < len(r.cells) {
		return r.cells[id]
	}
	return cell{}
}

func (r *row) put(id int, c cell) {
	for len(r.cells) <= id {
		r.cells = append(r.cells, cell{})
	}
	r.cells[id] = c
}

func (t *table) trait(name string) string {
	for _, trait := range t.book.Dialect.Traits {
		if trait.Name == name {
			return trait.Value
		}
	}
	return ""
}

// agrees reports whether two files have a trait alike, as far as they show it.
func (t *table) agrees(other *table, name string) bool {
	a, b := t.trait(name), other.trait(name)
	return a == b || a == "" || b == ""
}

// writtenLike reports whether a field of another file can stand in this one as it is written.
func (t *table) writtenLike(other *table) bool {
	return t.separator == other.separator && t.agrees(other, traitQuoting) && t.agrees(other, traitDecimalMark) && t.agrees(other, traitLineBreaks)
}

// converted gives a text of another file this one's decimal mark, if it is a figure.
func (t *table) converted(from *table, text string) string {
	if t.agrees(from, traitDecimalMark) {
		return text
	}
	return t.book.ConvertFigure(from.book, text)
}
