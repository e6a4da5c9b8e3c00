// Package csv reads CSV and TSV files, as people save them, into grids.
package csv

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// Version changes whenever the same file would give other records.
const Version = "csv/3"

const anySeparator = ",;\t|"

// The traits of a dialect that new rows and fields keep to.
const (
	traitEndings     = "line endings"
	traitLineBreaks  = "line breaks within cells"
	traitQuoting     = "quotation marks"
	traitPadding     = "empty fields that end a row"
	traitDecimalMark = "decimal mark"
)

// Parse reads a .csv file, with whichever separator fits it best.
func Parse(data []byte, named charset.Name) (*grid.Book, error) {
	return read(data, named, anySeparator)
}

// ParseTabs reads a .tsv file.
func ParseTabs(data []byte, named charset.Name) (*grid.Book, error) { return read(data, named, "\t") }

func read(data []byte, named charset.Name, separators string) (*grid.Book, error) {
	reading, err := charset.Read(data, named)
	if err != nil {
		return nil, err
	}
	return parse(reading, separators)
}

func parse(reading charset.Reading, separators string) (*grid.Book, error) {
	text, separator, declared, doubt := dialectOf(reading.Text, separators)
	fields := strings.Count(text, string(separator)) + max(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1
	if fields > doc.MaxCells && countFields(text, separator) > doc.MaxCells {
		return nil, fmt.Errorf("%w: it has more than %d million cells", doc.ErrLimit, doc.MaxCells/1_000_000)
	}
	cells := grid.NewCells(min(fields, doc.MaxCells), len(text))
	r, h := reader{text: text, separator: separator}, habits{}
	for row, col := 0, 0; r.more(); {
		var f field
		var plain bool
		f.text, plain = r.plain()
		if !plain {
			f = r.next()
		}
		if col >= grid.MaxColumns {
			return nil, fmt.Errorf("%w: row %d has more than %d columns", doc.ErrLimit, row+1, grid.MaxColumns)
		}
		h.field(&f, row, col, separator)
		if len(f.text) > 0 {
			cells.Put(row, grid.Cell{Content: cells.Text(f.text, nil), Col: uint16(col)})
		}
		col++
		if f.last {
			row, col = row+1, 0
		}
	}
	cells.Finish()
	book := &grid.Book{Texts: &grid.Texts{}}
	book.Sheets = []*grid.Sheet{{Cells: cells, Book: book}}
	mark := h.decimalMark(separator)
	if r.unclosed {
		doubt = strings.TrimSpace(doubt + " A quotation mark is never closed, and was read as text.")
	}
	named := ""
	if h.widest > 1 {
		named = separatorName(separator)
	}
	book.Dialect = &grid.Dialect{DecimalComma: mark == "comma", Doubt: doubt, Reading: reading, Traits: []grid.Trait{
		{Name: "separator", Value: named},
		{Name: "line that names the separator", Value: map[bool]string{true: "present", false: "absent"}[declared]},
		{Name: "encoding", Value: reading.Encoding.String()},
		{Name: traitEndings, Value: r.endings.String()},
		{Name: traitLineBreaks, Value: r.inner.String()},
		{Name: "end of the file", Value: ending(text, h.rows-cells.Height())},
		{Name: traitQuoting, Value: h.quoting()},
		{Name: traitPadding, Value: h.padding()},
		{Name: traitDecimalMark, Value: mark},
	}}
	book.Dialect.Uneven = h.quoting() == someFieldsQuoted || h.padded > 0 && h.short > 0 || strings.Contains(r.endings.String(), " and ") ||
		strings.Contains(text, string(separator)+`""`) || strings.Contains(text, `""`+string(separator))
	book.Dialect.Spellings = func() []grid.Spelling { return spellings(text, separator) }
	return book, nil
}

// dialectOf finds a file's separator, and returns its text from the first row on.
func dialectOf(whole, separators string) (text string, separator byte, declared bool, doubt string) {
	text, separator, declared = cutDeclaration(whole)
	if !declared {
		separator, doubt = chooseSeparator(text, separators)
	}
	return text, separator, declared, doubt
}

func countFields(text string, separator byte) (n int) {
	for r := (reader{text: text, separator: separator}); r.more() && n <= doc.MaxCells; r.next() {
		n++
	}
	return n
}

// cutDeclaration takes off a first line such as "sep=;", which Excel obeys.
func cutDeclaration(text string) (rest string, separator byte, found bool) {
	const length = len("sep=;")
	if len(text) > length && strings.EqualFold(text[:length-1], "sep=") && text[length-1] != '"' && text[length-1] < 0x80 {
		for _, end := range []string{"\r\n", "\n", "\r"} {
			if rest, ok := strings.CutPrefix(text[length:], end); ok {
				return rest, text[length-1], true
			}
		}
	}
	return text, 0, false
}

func separatorName(separator byte) string {
	return cmp.Or(map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars"}[separator], fmt.Sprintf("%q", separator))
}

func ending(text string, blankRows int) string {
	switch {
	case text == "":
		return ""
	case blankRows == 1:
		return "a blank row"
	case blankRows > 1:
		return fmt.Sprintf("%d blank rows", blankRows)
	case strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r"):
		return "a line ending"
	}
	return "no line ending"
}
