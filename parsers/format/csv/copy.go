package csv

import (
	"fmt"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

func (f *file) source(from *ops.Origin) *table {
	book := from.Doc.(*grid.Book)
	if f.sources[book] == nil {
		f.sources[book] = tableOf(book, f.separators)
	}
	return f.sources[book]
}

// copyCell refuses bytes that are not valid in their own encoding, and would mean something else in this file's.
func (f *file) copyCell(from *table, c cell, at, col int) error {
	if was, is := from.book.Dialect.Reading.Encoding.Name, f.book.Dialect.Reading.Encoding.Name; was != is && charset.HasEscapedBytes(c.text) {
		return fmt.Errorf("one version has %s bytes that cannot be stored as %s, as the other is", was, is)
	}
	if f.widen(col + 1); c.raw != "" && f.writtenLike(from) && !strings.HasPrefix(c.raw, ` "`) {
		f.changing(at).put(f.columns[col], c)
	} else {
		f.setText(at, col, f.converted(from, c.text), strings.Contains(c.raw, "\r\n"))
	}
	return nil
}

func (f *file) copyCells(to formula.Area, origin *ops.Origin) error {
	from := f.source(origin)
	area, _, err := parseArea(origin.Locator)
	for i := area.Top; err == nil && i <= min(area.Bottom, from.height()-1); i++ {
		r := from.row(i)
		for col := area.Left; err == nil && col <= area.Right; col++ {
			err = f.copyCell(from, r.at(col), to.Top+i-area.Top, to.Left+col-area.Left)
		}
	}
	return err
}

// copyRows gives new rows the cells of another version's, column for column, and their length if the two files pad alike.
func (f *file) copyRows(start int, origin *ops.Origin) error {
	from := f.source(origin)
	area, _, err := parseArea(origin.Locator)
	for i := area.Top; err == nil && i <= area.Bottom; i++ {
		source, at := from.row(i), start+i-area.Top
		for col := 0; err == nil && col < source.fields; col++ {
			err = f.copyCell(from, source.cells[col], at, col)
		}
		if r := f.rows.At(at).Item; source.fields == 0 {
			*r = row{}
		} else if f.agrees(from, traitPadding) || from.trait(traitPadding) == paddingLeftOff && f.trait(traitPadding) == "" {
			r.fields, r.padded = source.fields, source.padded
		}
		if strings.Contains(from.trait(traitEndings), " and ") && f.agrees(from, traitEndings) {
			f.rows.At(at).Item.ending = source.ending
		}
	}
	return err
}
