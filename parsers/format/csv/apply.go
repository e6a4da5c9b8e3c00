package csv

import (
	"fmt"
	"iter"
	"strings"
	"sync"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A file is a table as operations change it.
type file struct {
	*table
	job        ops.Job
	separators string
	typed      func() func(string) (string, error)
	rows       *order.List[*row]
	// columns are ids, in their order now. inserted has those that every full row gets a field in.
	columns  []int
	nextID   int
	inserted map[int]bool
	// grown counts the cells that operations have made.
	grown int
	// sources are the other versions that cells are copied from.
	sources map[*grid.Book]*table
}

func open(v ops.Version, job ops.Job, separators string) *file {
	book := v.Doc.(*grid.Book)
	f := &file{
		table: tableOf(book, separators), job: job, separators: separators, typed: sync.OnceValue(book.Dialect.Reading.Typed),
		inserted: map[int]bool{}, sources: map[*grid.Book]*table{},
	}
	f.rows = order.NewList[*row](f.height())
	f.widen(f.widest)
	return f
}

func (f *file) widen(width int) {
	for ; len(f.columns) < width; f.nextID++ {
		f.columns = append(f.columns, f.nextID)
	}
}

// grow refuses an operation that would make the file too large to read.
func (f *file) grow(rows, columns int) error {
	if f.grown += rows * max(columns, 1); f.grown > doc.MaxCells {
		return fmt.Errorf("%w: it would have more than %d million cells", doc.ErrLimit, doc.MaxCells/1_000_000)
	}
	return nil
}

func blankRows(n int) []*row {
	rows := make([]*row, n)
	for i := range rows {
		rows[i] = &row{}
	}
	return rows
}

// each yields rows that are only to be read.
func (f *file) each(start, end int) iter.Seq2[int, *row] {
	return func(yield func(int, *row) bool) {
		for at, run := range f.rows.Each(start, min(end, f.rows.Len())) {
			if run.From != order.None {
				run.Item = f.row(run.From)
			}
			if !yield(at, run.Item) {
				return
			}
		}
	}
}

// changing returns a row that may be changed. Any that are missing before it are added, blank.
func (f *file) changing(i int) *row {
	if n := f.rows.Len(); i >= n {
		f.rows.Replace(n, n, blankRows(i+1-n)...)
	}
	run := f.rows.At(i)
	if run.From != order.None {
		run.Item = f.row(run.From)
		f.rows.Replace(i, i+1, run.Item)
	}
	if r := run.Item; r.fields == 0 && f.trait(traitPadding) != paddingLeftOff {
		r.fields, r.padded = f.usualWidth(), true
	}
	return run.Item
}

// usualWidth is how many fields a new row has.
func (f *file) usualWidth() int {
	if f.height() == 0 {
		return f.nextID
	}
	return max(f.sheet().Width(), f.firstWidth)
}

// records yields the cells of an area that hold something.
func (f *file) records(area formula.Area, holding string) iter.Seq2[grid.Point, doc.Record] {
	// A quotation mark and a line break are written otherwise than they read.
	if strings.ContainsAny(holding, "\"\n") {
		holding = ""
	}
	return func(yield func(grid.Point, doc.Record) bool) {
		for at, run := range f.rows.Each(area.Top, min(area.Bottom+1, f.rows.Len())) {
			if run.From != order.None && !strings.Contains(f.text[f.starts[run.From]:f.starts[run.From+1]], holding) {
				continue
			} else if run.From != order.None {
				run.Item = f.row(run.From)
			}
			for col := area.Left; col <= min(area.Right, len(f.columns)-1); col++ {
				text := run.Item.at(f.columns[col]).text
				if text != "" && !yield(grid.Point{Row: int32(at), Col: int32(col)}, doc.Record{Locator: formula.CellAt(at, col).String(), Text: text}) {
					return
				}
			}
		}
	}
}

func (f *file) check(place string, area formula.Area) error {
	return f.job.Check(place, func(yield func(doc.Record) bool) {
		for _, r := range f.records(area, "") {
			if !yield(r) {
				return
			}
		}
	})
}

// endless stands for the last row or column of a whole column or row, since a file may be larger than a sheet.
const endless = 1 << 30

// parseArea reads B4, B4:D9, 4:9 or B:D. For whole rows or columns it returns their direction, and else -1.
func parseArea(locator string) (area formula.Area, direction int, err error) {
	area, ok := formula.ParseArea(locator)
	switch first, _, _ := strings.Cut(locator, ":"); {
	case !ok:
		return area, -1, doc.BadLocator(locator, "B4 or B4:D9, 5:6 for rows, or D:D for a column")
	case !strings.ContainsAny(first, "0123456789"):
		area.Bottom = endless
		return area, grid.Columns, nil
	case strings.Trim(first, "$0123456789") == "":
		area.Right = endless
		return area, grid.Rows, nil
	}
	return area, -1, nil
}
