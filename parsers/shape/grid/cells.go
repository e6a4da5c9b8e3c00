package grid

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"
	"unsafe"

	"docket/parsers/ooxml/account"
	"docket/parsers/sheet/formula"
	"docket/parsers/slab"
)

// A Cell is 16 bytes with no pointer, so that millions cost the collector nothing.
type Cell struct {
	Content Content
	// Formula is an index of Cells.Formulas, or 0.
	Formula uint32
	Col     uint16
	Style   uint16
}

// Content is a cell's stored value: a number, or a tag and an index in the bits of a NaN.
type Content uint64

const (
	tagShift = 32
	tagged   = Content(0x7ffc) << 48
	// Nothing is the content of a formula that has no stored result.
	Nothing   = tagged
	boolTag   = tagged | 1<<tagShift
	sharedTag = tagged | 2<<tagShift
	ownTag    = tagged | 3<<tagShift
	errorTag  = tagged | 4<<tagShift
	indexMask = 1<<tagShift - 1
)

// MaxColumns is the most that a row can have.
const MaxColumns = math.MaxUint16

// Number is the content of a number, which must not be NaN.
func Number(x float64) Content { return Content(math.Float64bits(x)) }

// Bool is the content of TRUE or FALSE.
func Bool(b bool) Content {
	if b {
		return boolTag | 1
	}
	return boolTag
}

// Shared is the content of a text in Book.Texts.
func Shared(index uint32) Content { return sharedTag | Content(index) }

// IsNumber reports whether the content is a number.
func (c Content) IsNumber() bool { return c>>48 != tagged>>48 }

// IsError reports whether the content is an error's code.
func (c Content) IsError() bool { return c.tag() == errorTag }

func (c Content) tag() Content  { return c &^ indexMask }
func (c Content) index() uint32 { return uint32(c & indexMask) }

// Texts is a list of texts that share one allocation.
type Texts struct {
	data []byte
	ends []uint32
	rich map[uint32]*Rich
}

// Add appends a text, and returns its index. Rich is nil for a plain one.
func (t *Texts) Add(text []byte, rich *Rich) uint32 {
	index := uint32(len(t.ends))
	t.data = append(t.data, text...)
	t.ends = append(t.ends, uint32(len(t.data)))
	if rich != nil {
		if t.rich == nil {
			t.rich = map[uint32]*Rich{}
		}
		t.rich[index] = rich
	}
	return index
}

// RichAt returns what was added with a text.
func (t *Texts) RichAt(i uint32) *Rich { return t.rich[i] }

// Len is the number of texts.
func (t *Texts) Len() int { return len(t.ends) }

// At returns a text.
func (t *Texts) At(i uint32) string {
	start := uint32(0)
	if i > 0 {
		start = t.ends[i-1]
	}
	text := t.data[start:t.ends[i]]
	return unsafe.String(unsafe.SliceData(text), len(text)) // Bytes once added never change.
}

// A Blank is a run of empty cells in one row that the file lists, with their style.
type Blank struct {
	Row             int32
	From, To, Style uint16
}

// Cells is the content of a sheet. It is filled through Put and Finish, and is
// immutable from then on, so versions whose sheet is the same can share it.
type Cells struct {
	// Formulas starts with nil.
	Formulas []*formula.Formula
	// Rests has what was not understood in a cell, for those that have any.
	Rests map[Point]*account.Rest
	cells []Cell
	// Row i is cells[starts[i]:starts[i+1]].
	starts []int32
	width  int
	texts  Texts
	blanks []Blank
	// Misplaced is set if the file has a cell within another row than its address says.
	Misplaced bool
	// late are cells that came out of order.
	late []placed
}

type placed struct {
	Cell
	row int32
}

// NewCells returns an empty sheet with room for some cells and bytes of text.
func NewCells(cells, textBytes int) *Cells {
	c := &Cells{Formulas: []*formula.Formula{nil}, cells: slab.Make[Cell](cells)}
	if textBytes > 0 {
		c.texts = Texts{data: slab.Make[byte](textBytes), ends: slab.Make[uint32](cells)}
	}
	return c
}

// Text stores a text for one cell.
func (c *Cells) Text(text []byte, rich *Rich) Content {
	return ownTag | Content(c.texts.Add(text, rich))
}

// Error stores an error's code for one cell.
func (c *Cells) Error(code []byte) Content { return errorTag | Content(c.texts.Add(code, nil)) }

// Put adds a cell. Of two at one address, the later stands.
func (c *Cells) Put(row int, cell Cell) {
	if cell.Content == Nothing && cell.Formula == 0 {
		c.putBlank(int32(row), cell)
		return
	}
	c.width = max(c.width, int(cell.Col)+1)
	if last := len(c.starts) - 1; row < last || row == last && cell.Col <= c.cells[len(c.cells)-1].Col {
		c.late = append(c.late, placed{cell, int32(row)})
		return
	}
	for len(c.starts) <= row {
		c.starts = append(c.starts, int32(len(c.cells)))
	}
	c.cells = append(c.cells, cell)
}

func (c *Cells) putBlank(row int32, cell Cell) {
	if n := len(c.blanks) - 1; n >= 0 && c.blanks[n].Row == row && c.blanks[n].To+1 == cell.Col && c.blanks[n].Style == cell.Style {
		c.blanks[n].To++
	} else {
		c.blanks = append(c.blanks, Blank{row, cell.Col, cell.Col, cell.Style})
	}
}

// Finish ends the filling.
func (c *Cells) Finish() {
	c.starts = append(c.starts, int32(len(c.cells)))
	slices.SortStableFunc(c.blanks, func(a, b Blank) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.From, b.From)) })
	if c.late != nil {
		all := make([]placed, 0, len(c.cells)+len(c.late))
		for row := range c.Height() {
			for _, cell := range c.Row(row) {
				all = append(all, placed{cell, int32(row)})
			}
		}
		all = append(all, c.late...)
		order := func(a, b placed) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.Col, b.Col)) }
		slices.SortStableFunc(all, order)
		c.cells, c.starts, c.late = c.cells[:0], nil, nil
		for i, p := range all {
			if i+1 == len(all) || order(p, all[i+1]) != 0 {
				c.Put(int(p.row), p.Cell)
			}
		}
		c.starts = append(c.starts, int32(len(c.cells)))
	}
	if cap(c.cells) > 2*len(c.cells) {
		c.cells = slices.Clone(c.cells)
	}
	c.spreadArrays()
}

// spreadArrays gives an array formula to all its cells: in a file, only the first has it.
func (c *Cells) spreadArrays() {
	budget := 2 * len(c.cells) // Arrays do not overlap in a sound file.
	for i, f := range c.Formulas {
		if f == nil || f.Array == nil {
			continue
		}
		for row := f.Array.Top; row <= min(f.Array.Bottom, c.Height()-1) && budget > 0; row++ {
			cells := c.Between(row, f.Array.Left, f.Array.Right)
			budget -= max(1, len(cells))
			for k := range cells {
				cells[k].Formula = cmp.Or(cells[k].Formula, uint32(i))
			}
		}
	}
}

// Height is the number of rows, up to the last that holds something.
func (c *Cells) Height() int { return len(c.starts) - 1 }

// Width is the number of columns, up to the last that holds something.
func (c *Cells) Width() int { return c.width }

// Count is the number of cells that hold something.
func (c *Cells) Count() int { return len(c.cells) }

// Row returns the cells of any row that hold something. The caller must not change them.
func (c *Cells) Row(row int) []Cell {
	if row < 0 || row >= c.Height() {
		return nil
	}
	return c.cells[c.starts[row]:c.starts[row+1]]
}

// Between is Row from one column to another, both included.
func (c *Cells) Between(row, left, right int) []Cell {
	cells := c.Row(row)
	return cells[Seek(cells, left):Seek(cells, right+1)]
}

// Seek is the index of the first cell at or after a column.
func Seek(cells []Cell, col int) int {
	low, high := 0, max(0, min(len(cells), col))
	if high == 0 || int(cells[high-1].Col) < col {
		return high
	}
	for low < high {
		if mid := (low + high) / 2; int(cells[mid].Col) < col {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// IndexOf is a cell's place among all cells, or -1 if it is empty.
func (c *Cells) IndexOf(row, col int) int {
	cells := c.Row(row)
	if i := Seek(cells, col); i < len(cells) && int(cells[i].Col) == col {
		return int(c.starts[row]) + i
	}
	return -1
}

// ByIndex returns the cell that IndexOf numbers.
func (c *Cells) ByIndex(i int) Cell { return c.cells[i] }

// At returns the cell at any address. An empty one has Nothing, and no style.
func (c *Cells) At(row, col int) Cell {
	if i := c.IndexOf(row, col); i >= 0 {
		return c.cells[i]
	}
	return Cell{Content: Nothing}
}

// Empty reports whether a cell has neither a value nor a formula.
func (c Cell) Empty() bool { return c.Content == Nothing && c.Formula == 0 }

// Blanks lists the empty cells that the file does, in reading order. The caller must not change them.
func (c *Cells) Blanks() []Blank { return c.blanks }

// BlanksOf is the Blanks of one row.
func (c *Cells) BlanksOf(row int) []Blank {
	at := func(row int) int {
		i, _ := slices.BinarySearchFunc(c.blanks, row, func(b Blank, row int) int { return int(b.Row) - row })
		return i
	}
	return c.blanks[at(row):at(row+1)]
}

// FormulaCells yields each cell that has a formula, with its row.
func (c *Cells) FormulaCells() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for row := 0; row < c.Height() && len(c.Formulas) > 1; row++ {
			for _, cell := range c.Row(row) {
				if cell.Formula != 0 && !yield(row, cell) {
					return
				}
			}
		}
	}
}

// SameFields reports whether two rows of CSV files are the same. A row's texts lie end to end, and so are compared at once.
func (c *Cells) SameFields(olds []Cell, other *Cells, news []Cell) bool {
	if len(olds) != len(news) || len(olds) == 0 {
		return len(olds) == len(news)
	}
	i, j, last := olds[0].Content.index(), news[0].Content.index(), uint32(len(olds)-1)
	a, b := c.texts.ends[i:i+last+1], other.texts.ends[j:j+last+1]
	for k := range olds {
		if olds[k].Col != news[k].Col || a[k]-a[0] != b[k]-b[0] {
			return false
		}
	}
	return c.texts.At(i) == other.texts.At(j) && bytes.Equal(c.texts.data[a[0]:a[last]], other.texts.data[b[0]:b[last]])
}
