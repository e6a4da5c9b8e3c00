package xlsx

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"sync/atomic"
	"time"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// A scannedSheet is what its part alone says, so two versions can share it.
type scannedSheet struct {
	cells grid.Cells
	rows  map[int]grid.Line
	// settings is the part's XML without its cells.
	settings []byte
	// styles says which its cells use, and fonts has those of their runs.
	styles []bool
	fonts  map[grid.FontKey]bool
	// described are the cells whose value is given in another part.
	described []describedCell
	// rest is what was not understood among the rows, and how they are written.
	rest *account.Rest
	// texts is how many shared texts it needs, and weight what it counts against the limit on cells.
	texts     uint32
	cellCount int64
}

type describedCell struct{ row, col, index int }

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
	// outside is what was not understood between the rows, and repeated counts the rows and cells that do not come after the last.
	outside   *account.Rest
	repeated  int
	lastPlace int64
}

func scanSheet(r io.Reader, size int64, date1904 bool, spent *atomic.Int64) (*scannedSheet, error) {
	const bytesPerCell, mostAhead, maxRest = 28, 12 << 20, 64 << 20
	c := &cellReader{scanner: newScanner(r, size), date1904: date1904, spent: spent, row: -1,
		out: &scannedSheet{cells: *grid.NewCells(int(min(size/bytesPerCell, mostAhead)), 0), rows: map[int]grid.Line{}}}
	for t := c.next(); t.kind != tokenEOF; t = c.next() {
		if t.kind == tokenStart && len(c.starts) == 2 && string(t.name) == "sheetData" {
			c.out.settings = append(append(c.out.settings, bytes.TrimRight(t.raw, "/>")...), "/>"...)
			c.prefix = string(prefixOf(t))
			c.readRows()
			continue
		}
		c.out.settings = append(c.out.settings, t.raw...)
		if len(c.out.settings) > maxRest {
			return nil, fmt.Errorf("%w: a sheet has more than %d MiB of settings", doc.ErrLimit, maxRest>>20)
		}
	}
	c.countCells()
	if c.err != nil {
		return nil, c.err
	}
	c.out.cells.Finish()
	if c.repeated > 0 {
		c.out.rest = account.Value(kindRepeated, "repeated", strconv.Itoa(c.repeated))
	}
	c.out.rest, c.out.fonts = account.Join(c.out.rest, c.outside, c.written()), c.fonts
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
	var between leftover
	for t, ok := c.child(); ok; t, ok = c.child() {
		if !c.is(t, "row") {
			c.leaveElement(t)
			continue
		}
		between.add(c.startAfresh())
		height, count := c.out.cells.Height(), c.out.cellCount+c.uncounted
		line := c.startRow(t)
		for {
			c.plainCells()
			t, ok := c.child()
			if !ok {
				break
			}
			if c.is(t, "c") {
				c.readCell(t)
			} else {
				c.leaveElement(t)
			}
		}
		if line.Rest = account.Join(line.Rest, c.takeLeft()); line != (grid.Line{}) {
			c.out.rows[c.row] = line
			c.uncounted++
		}
		if c.out.cellCount+c.uncounted == count {
			c.spelling++
		}
		c.uncounted += int64(c.out.cells.Height()-height) / rowsPerCell
	}
	c.left.add(between)
	c.outside = account.Join(c.outside, c.takeLeft())
}

func (c *cellReader) startRow(t token) (line grid.Line) {
	previous, styled, numbered := c.row, false, false
	c.row, c.col = c.row+1, -1
	for name, value := range c.attributes(t) {
		switch string(name) {
		case "r":
			c.row, numbered = parseInt(value)-1, true
		case "hidden":
			line.Hidden = c.flag(name, value) || line.Hidden
		case "ht":
			height, err := strconv.ParseFloat(string(value), 64)
			if err != nil || !(height >= 0 && height <= math.MaxUint16) {
				c.leave(name, hash(value))
				break
			}
			line.Size, line.Hidden = float32(height), line.Hidden || height < 1
			c.spell(name, value)
		case "customHeight":
			line.Sized = c.flag(name, value)
		case "s":
			line.Style = c.index(name, value)
			c.spell(name, value)
		case "customFormat":
			styled = c.flag(name, value)
			c.spell(name, value)
		case "outlineLevel":
			line.Level = c.index(name, value)
		case "collapsed":
			line.Rest = account.Join(line.Rest, c.switched(kindGroups, name, value))
		case "ph":
			line.Rest = account.Join(line.Rest, c.switched(kindGuides, name, value))
		case "spans", "thickTop", "thickBot", "x14ac:dyDescent":
			c.spell(name, value)
		default:
			c.leaveAttribute(name, value)
		}
	}
	if c.row < 0 || c.row >= formula.MaxRows {
		c.fail("a row is not among a sheet's %d", formula.MaxRows)
	}
	if c.row <= previous {
		c.repeated++
	}
	if !numbered {
		c.spelling++
	}
	if !styled {
		line.Style = 0
	}
	return line
}

func (c *cellReader) readCell(t token) {
	var rest *account.Rest
	row, kind, cell, spills, addressed := c.row, byte('n'), grid.Cell{Content: grid.Nothing}, false, false
	ofRow, described := c.startAfresh(), 0
	c.col++
	for name, value := range c.attributes(t) {
		switch string(name) {
		case "r":
			area, ok := formula.ParseArea(string(value))
			if !ok || !area.Single() {
				c.fail("a cell has the address %.20q", value)
			}
			row, c.col, addressed = area.Top, area.Left, true
		case "s":
			cell.Style = c.index(name, value)
		case "t":
			if kind = kindOf(value); kind == 0 {
				c.leave(name, hash(value))
			}
			c.spelling += uint64(kind) * spelledKind(kind)
		case "cm":
			spills = c.index(name, value) > 0
			c.spell(name, value)
		case "vm":
			described = int(c.index(name, value))
		case "ph":
			rest = c.switched(kindGuides, name, value)
		default:
			c.leaveAttribute(name, value)
		}
	}
	if row < 0 || row >= formula.MaxRows || c.col >= formula.MaxCols {
		c.fail("a cell lies past the edge of its sheet")
	}
	if row != c.row {
		c.leave([]byte("r"), uint64(c.row-row))
	} else if !addressed {
		c.spelling++
	}
	c.readContent(&cell, kind, row)
	if c.err != nil {
		return
	}
	if f := c.out.cells.Formulas[cell.Formula]; spills && f != nil && f.Array != nil {
		f.Dynamic = true
	}
	if described > 0 {
		c.out.described = append(c.out.described, describedCell{row, c.col, described})
	}
	if rest = account.Join(rest, c.takeLeft()); rest != nil && cell.Empty() {
		ofRow.add(leftover{"c", rest.Sum() + uint64(c.col)})
	} else if rest != nil {
		if c.out.cells.Rests == nil {
			c.out.cells.Rests = map[grid.Point]*account.Rest{}
		}
		c.out.cells.Rests[grid.Point{Row: int32(row), Col: int32(c.col)}] = rest
	}
	c.left = ofRow
	c.put(row, cell)
}

// readContent reads a cell's value and its formula. Of two values, the one that its type calls for stands.
func (c *cellReader) readContent(cell *grid.Cell, kind byte, row int) {
	valued, hasFormula := false, false
	for t, ok := c.child(); ok; t, ok = c.child() {
		switch inline := c.is(t, "is"); {
		case c.is(t, "f") && !hasFormula:
			cell.Formula, hasFormula = c.readFormula(t, row), true
		case !inline && !c.is(t, "v") || valued && inline != (kind == 'i'):
			c.leaveElement(t)
		default:
			if valued {
				c.leave(t.name, uint64(len(c.value)))
			}
			valued = true
			c.leaveAttributes(t)
			if !inline {
				c.value = c.text(c.value[:0])
				cell.Content = c.content(kind, c.value, row)
				break
			}
			if kind != 'i' {
				c.leave([]byte("is"), uint64(kind))
			}
			var rich *grid.Rich
			c.value, rich = c.richText(c.value[:0])
			cell.Content = c.out.cells.Text(c.value, rich)
		}
	}
}

func (c *cellReader) put(row int, cell grid.Cell) {
	c.out.cells.Misplaced = c.out.cells.Misplaced || row != c.row
	cell.Col = uint16(c.col)
	place := int64(row+1)*formula.MaxCols + int64(c.col)
	if place <= c.lastPlace {
		c.repeated++
	}
	c.lastPlace = place
	for len(c.out.styles) <= int(cell.Style) {
		c.out.styles = append(c.out.styles, false)
	}
	c.out.styles[cell.Style] = true
	if c.formulas.arrays != nil && cell.Empty() {
		cell.Formula = c.arrayAt(row)
	}
	c.out.cells.Put(row, cell)
	c.uncounted++
	if c.uncounted >= 1<<16 {
		c.countCells()
	}
}

// kindOf is the first letter of a cell's type, 't' for "str", and 0 for one that is not known.
func kindOf(value []byte) byte {
	switch string(value) {
	case "str":
		return 't'
	case "n", "s", "b", "e", "d", "inlineStr":
		return value[0]
	}
	return 0
}

// spelledKind is 1 for the types that say what another type, or none, would.
func spelledKind(kind byte) uint64 {
	if kind == 'n' || kind == 't' || kind == 'd' {
		return 1
	}
	return 0
}

func (c *cellReader) content(kind byte, value []byte, row int) grid.Content {
	if kind == 't' || kind == 'i' {
		return c.out.cells.Text(unescape(value), nil)
	}
	value = bytes.TrimSpace(value)
	if len(value) == 0 {
		c.spelling++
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
		if on, ok := ooxml.ParseBool(string(bytes.ToLower(value))); ok {
			c.spelling += uint64(len(value) - 1)
			return grid.Bool(on)
		}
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
	c.spelling++
	return c.out.cells.Text(value, nil)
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
	on, _ := ooxml.ParseBool(string(bytes.ToLower(value)))
	return on
}
