package xlsx

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"sync/atomic"
	"time"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// A scannedSheet sheet is what its part alone says, so two versions can share it.
type scannedSheet struct {
	cells grid.Cells
	rows  map[int]grid.Line
	// rest is the part's XML without its cells.
	rest []byte
	// texts is how many shared texts it needs, and weight what it counts against the limit on cells.
	texts     uint32
	cellCount int64
	unreadSum uint64
}

// A cellReader reads one sheet's part.
type cellReader struct {
	*scanner
	out      *scannedSheet
	date1904 bool
	// spent counts the cells of the whole workbook; unpaid are not yet in it.
	spent     *atomic.Int64
	uncounted int64

	row, col    int
	value, code []byte
	formulas    formulas
}

func scanSheet(r io.Reader, size int64, date1904 bool, spent *atomic.Int64) (*scannedSheet, error) {
	const bytesPerCell, mostAhead, maxRest = 28, 12 << 20, 64 << 20
	c := &cellReader{scanner: newScanner(r, size), date1904: date1904, spent: spent, row: -1,
		out: &scannedSheet{cells: *grid.NewCells(int(min(size/bytesPerCell, mostAhead)), 0), rows: map[int]grid.Line{}}}
	for t := c.next(); t.kind != tokenEOF; t = c.next() {
		if t.kind == tokenStart && len(c.starts) == 2 && string(t.name) == "sheetData" {
			c.readRows()
			continue
		}
		c.out.rest = append(c.out.rest, t.raw...)
		if len(c.out.rest) > maxRest {
			return nil, fmt.Errorf("%w: a sheet has more than %d MiB of settings", doc.ErrLimit, maxRest>>20)
		}
	}
	c.countCells()
	if c.err != nil {
		return nil, c.err
	}
	if c.out.cells.Finish() {
		c.unreadSum++
	}
	c.out.unreadSum = c.unreadSum
	return c.out, nil
}

func (c *cellReader) countCells() {
	c.out.cellCount += c.uncounted
	if c.spent.Add(c.uncounted) > doc.MaxCells && c.err == nil {
		c.err = errTooManyCells()
	}
	c.uncounted = 0
}

func errTooManyCells() error {
	return fmt.Errorf("%w: it has more than %d million cells", doc.ErrLimit, doc.MaxCells/1_000_000)
}

func (c *cellReader) readRows() {
	const rowsPerCell = 4 // An empty row costs a quarter of a cell's memory.
	for t, ok := c.child(); ok; t, ok = c.child() {
		if string(t.name) != "row" {
			c.unreadSum += c.skip(t)
			continue
		}
		height := c.out.cells.Height()
		c.startRow(t)
		for {
			c.plainCells()
			t, ok := c.child()
			if !ok {
				break
			}
			if string(t.name) == "c" {
				c.readCell(t)
			} else {
				c.unreadSum += c.skip(t)
			}
		}
		c.uncounted += int64(c.out.cells.Height()-height) / rowsPerCell
	}
}

func (c *cellReader) startRow(t token) {
	var line grid.Line
	var height float64
	var styled, sized bool
	c.row, c.col = c.row+1, -1
	for name, value := range c.attributes(t) {
		switch string(name) {
		case "r":
			c.row = parseInt(value) - 1
		case "hidden":
			line.Hidden = parseBool(value)
		case "ht":
			height, _ = strconv.ParseFloat(string(value), 64)
			sized = sized || height < 1
		case "customHeight":
			sized = sized || parseBool(value)
		case "s":
			line.Style = styleIndex(parseInt(value))
		case "customFormat":
			styled = parseBool(value)
		case "outlineLevel":
			line.Level = styleIndex(parseInt(value))
		}
	}
	if c.row < 0 || c.row >= formula.MaxRows {
		c.fail("a row is not among a sheet's %d", formula.MaxRows)
	}
	if !styled {
		line.Style = 0
	}
	if bytes.Contains(t.attrs, []byte(" ht")) {
		line.Hidden, line.Size, line.Sized = line.Hidden || height < 1, styleIndex(int(math.Round(min(height, math.MaxUint16)))), sized
	}
	if line != (grid.Line{}) {
		c.out.rows[c.row] = line
		c.uncounted++
	}
}

func (c *cellReader) readCell(t token) {
	row, kind, cell := c.row, byte('n'), grid.Cell{Content: grid.Nothing}
	dynamic := false
	c.col++
	for name, value := range c.attributes(t) {
		switch string(name) {
		case "r":
			area, ok := formula.ParseArea(string(value))
			if !ok || !area.Single() {
				c.fail("a cell has the address %.20q", value)
			}
			row, c.col = area.Top, area.Left
		case "s":
			cell.Style = styleIndex(parseInt(value))
		case "t":
			kind = kindOf(value)
		case "cm":
			dynamic = parseInt(value) > 0
		case "vm":
			c.unreadSum += pairing.Mix(hash(name) + hash(value))
		}
	}
	if row < 0 || row >= formula.MaxRows || c.col >= formula.MaxCols {
		c.fail("a cell lies past the edge of its sheet")
	}
	for t, ok := c.child(); ok; t, ok = c.child() {
		switch string(t.name) {
		case "v":
			c.value = c.text(c.value[:0])
			if kind != 'i' || cell.Content == grid.Nothing {
				cell.Content = c.content(kind, c.value, row)
			}
		case "is":
			var look uint64
			c.value, look = c.richText(c.value[:0])
			if kind == 'i' || cell.Content == grid.Nothing {
				cell.Content = c.out.cells.Text(c.value, look)
			}
		case "f":
			cell.Formula = c.readFormula(t, row)
			if f := c.out.cells.Formulas[cell.Formula]; f != nil && f.Array != nil {
				f.Dynamic = dynamic
			}
		default:
			c.unreadSum += c.skip(t)
		}
	}
	if c.err == nil {
		c.put(row, cell)
	}
}

func (c *cellReader) put(row int, cell grid.Cell) {
	cell.Col = uint16(c.col)
	if c.formulas.arrays != nil && cell.Empty() {
		cell.Formula = c.arrayAt(row)
	}
	c.out.cells.Put(row, cell)
	c.uncounted++
	if c.uncounted >= 1<<16 {
		c.countCells()
	}
}

// kindOf is the first letter of a cell's type, and 't' for "str".
func kindOf(value []byte) byte {
	switch string(value) {
	case "str":
		return 't'
	case "s", "b", "e", "d", "inlineStr":
		return value[0]
	}
	return 'n'
}

func (c *cellReader) content(kind byte, value []byte, row int) grid.Content {
	if kind == 't' || kind == 'i' {
		return c.out.cells.Text(unescape(value), 0)
	}
	value = bytes.TrimSpace(value)
	if len(value) == 0 {
		return grid.Nothing
	}
	switch kind {
	case 's':
		index := parseInt(value)
		if index < 0 {
			c.fail("cell %s points at no text", formula.CellAt(row, c.col))
			return grid.Nothing
		}
		c.out.texts = max(c.out.texts, uint32(index)+1)
		return grid.Shared(uint32(index))
	case 'b':
		return grid.Bool(parseBool(value))
	case 'e':
		return c.out.cells.Error(value)
	case 'd':
		if serial, ok := isoDate(string(value), c.date1904); ok {
			return grid.Number(serial)
		}
	}
	if x, ok := number(value); ok {
		return grid.Number(x)
	}
	return c.out.cells.Text(value, 0)
}

func isoDate(text string, date1904 bool) (float64, bool) {
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return numfmt.Serial(t, date1904), true
		}
	}
	t, err := time.Parse(time.TimeOnly, text)
	return (float64(t.Hour()*3600+t.Minute()*60+t.Second()) + float64(t.Nanosecond())/1e9) / 86400, err == nil
}

// parseInt reads a number of up to nine digits, or gives -1.
func parseInt(digits []byte) int {
	n := 0
	for _, c := range digits {
		if c < '0' || c > '9' {
			return -1
		}
		n = n*10 + int(c-'0')
	}
	if len(digits) == 0 || len(digits) > 9 {
		return -1
	}
	return n
}

func styleIndex(n int) uint16 { return uint16(max(0, min(n, math.MaxUint16))) }

func parseBool(value []byte) bool {
	return string(value) == "1" || bytes.EqualFold(value, []byte("true"))
}
