package csv

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/prose"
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

// admit refuses an area that cannot be written.
func (f *file) admit(op ops.Op, area formula.Area) error {
	if area.Bottom > f.rows.Len()+formula.MaxRows || area.Right >= grid.MaxColumns {
		return doc.NoPlace(op.At, "it is past the edge of a sheet")
	}
	if err := cmp.Or(f.grow(area.Bottom-min(area.Top, f.rows.Len())+1, 1), f.grow(area.Bottom-area.Top+1, area.Right-area.Left+1)); err != nil {
		return err
	}
	f.widen(area.Right + 1)
	return f.check(op.At, area)
}

func (f *file) write(op ops.Op) error {
	area, _, err := parseArea(op.At)
	switch {
	case err != nil:
		return err
	case op.Copy != nil:
		return f.copyCells(area, op.Copy)
	case op.Short && !area.Single():
		return doc.BadLocator(op.At, "B4: one cell is set at a time")
	}
	return f.writeBlock(op, area, op.Rows())
}

func (f *file) writeBlock(op ops.Op, area formula.Area, rows [][]ops.Value) error {
	block := formula.CellAt(area.Top, area.Left)
	for i, values := range rows {
		block = block.Union(formula.CellAt(area.Top+i, area.Left+max(len(values)-1, 0)))
	}
	if !area.Single() && area.Union(block) != area {
		return fmt.Errorf("the values fill %v, which reaches past %s", block, op.At)
	} else if !area.Single() && area.Bottom < endless && area.Right < endless && block != area {
		return fmt.Errorf("the values fill only %v of %s: name the top left cell, or use fill for one value throughout", block, op.At)
	} else if err := f.admit(op, block); err != nil {
		return err
	}
	for i, values := range rows {
		for k, v := range values {
			if err := f.setValue(area.Top+i, area.Left+k, v.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) setValue(row, col int, v doc.Value) error {
	text, err := f.typed()(strings.ReplaceAll(strings.ReplaceAll(v.Text, "\r\n", "\n"), "\r", "\n"))
	if v.Kind == doc.NumberValue && f.book.Dialect.DecimalComma {
		text = grid.SwapDecimalMarks(text)
	}
	if err == nil {
		f.setText(row, col, text, strings.Contains(v.Text, "\r\n"))
	}
	return err
}

// setText leaves a cell that has the text as it is written. A line break in it is written as
// those that the cell had, or else as it was given, if that was as CRLF, or else as the file's are.
func (f *file) setText(at, col int, text string, crlf bool) {
	if at >= f.rows.Len() && text == "" {
		return
	}
	id := f.columns[col]
	for _, r := range f.each(at, at+1) {
		if r.at(id).text == text && (text != "" || r.fields > 0) {
			return
		}
	}
	r := f.changing(at)
	old, lineBreak := r.at(id), f.lineBreak
	if strings.Contains(old.text, "\n") {
		lineBreak = map[bool]string{true: "\r\n", false: "\n"}[strings.Contains(old.raw, "\r\n")]
	} else if crlf && f.trait(traitLineBreaks) == "" {
		lineBreak = "\r\n"
	}
	r.put(id, cell{text, strings.ReplaceAll(f.spell(text, old), "\n", lineBreak)})
}

// spell writes a text as the file would, in place of an old cell.
func (f *file) spell(text string, old cell) string {
	if text == "" {
		return f.empty
	}
	// The other separators are quoted too, so that the file reads as it did.
	special := "\"\r\n;\t|" + string(f.separator)
	byHabit := old.text != "" && old.raw != old.text && !strings.ContainsAny(old.text, special)
	if f.trait(traitQuoting) == everyFieldQuoted || byHabit || strings.ContainsAny(text, special) || f.book.Sheets[0].Width() <= 1 && strings.Contains(text, ",") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func (f *file) fill(op ops.Op) error {
	area, direction, err := parseArea(op.At)
	if err != nil {
		return err
	} else if direction >= 0 {
		return op.NotFor("a range, like B2:B9")
	} else if err := f.admit(op, area); err != nil {
		return err
	}
	v := op.Value.Value
	var first *formula.Formula
	if v.Kind == doc.FormulaValue {
		first = formula.Parse(v.Text[1:], area.Top, area.Left)
	}
	for row := area.Top; row <= area.Bottom; row++ {
		for col := area.Left; col <= area.Right; col++ {
			if first != nil {
				v.Text = string(first.Append([]byte("="), row, col))
			}
			if err := f.setValue(row, col, v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) replace(op ops.Op) (err error) {
	area := formula.Area{Bottom: endless, Right: endless}
	if op.At != "" {
		if area, _, err = parseArea(op.At); err != nil {
			return err
		}
	}
	with, err := f.typed()(strings.ReplaceAll(*op.With, "\r\n", "\n"))
	if err != nil {
		return err
	}
	op.Find, op.With = strings.ReplaceAll(op.Find, "\r\n", "\n"), &with
	matches, err := ops.Matches(f.job, op, f.records(area, op.Find))
	for _, m := range matches {
		f.setText(int(m.In.Row), int(m.In.Col), m.Text, false)
	}
	return err
}

// lines reads a locator of whole rows or columns, from start up to end. It also returns how many the file has.
func (f *file) lines(op ops.Op, locator string) (direction, start, end, count int, err error) {
	area, direction, err := parseArea(locator)
	switch op.At = locator; {
	case err != nil:
		return 0, 0, 0, 0, err
	case direction == grid.Rows:
		return direction, area.Top, area.Bottom + 1, f.rows.Len(), nil
	case direction == grid.Columns:
		return direction, area.Left, area.Right + 1, len(f.columns), nil
	}
	return 0, 0, 0, 0, op.NotFor(fmt.Sprintf("whole rows or columns, like %s or %s%s",
		linesLocator(grid.Rows, area.Top, area.Bottom+1), linesLocator(grid.Columns, area.Left, area.Right+1), map[ops.Kind]string{ops.Delete: ". To clear cells, fill them with null"}[op.Kind]))
}

func linesLocator(direction, start, end int) string {
	if direction == grid.Rows {
		return fmt.Sprintf("%d:%d", start+1, end)
	}
	return formula.Column(start) + ":" + formula.Column(end-1)
}

func extent(direction, count int) string {
	return "the file has " + prose.Count(count, lineNames[direction])
}

// existing is lines for those that are there, and that may be changed.
func (f *file) existing(op ops.Op) (direction, start, end, count int, err error) {
	if direction, start, end, count, err = f.lines(op, op.At); err == nil && end > count {
		err = doc.NoPlace(op.At, extent(direction, count))
	} else if err == nil {
		area, _, _ := parseArea(op.At)
		err = f.check(op.At, area)
	}
	return direction, start, end, count, err
}

// insert makes room for all its values if its place is one row or column.
func (f *file) insert(op ops.Op) error {
	direction, start, end, count, err := f.lines(op, op.At)
	if err != nil {
		return err
	} else if start > count {
		return doc.NoPlace(op.At, extent(direction, count)+"; to add more after that, insert at "+linesLocator(direction, count, count+1))
	}
	rows := op.Rows()
	if end == start+1 && direction == grid.Rows {
		end = start + max(1, len(rows))
	} else if end == start+1 {
		for _, values := range rows {
			end = max(end, start+len(values))
		}
	}
	area, _, _ := parseArea(linesLocator(direction, start, end))
	if direction == grid.Rows {
		if err := f.grow(end-start, len(f.columns)); err != nil {
			return err
		}
		f.rows.Replace(start, start, blankRows(end-start)...)
	} else if err := f.insertColumns(start, end); err != nil {
		return err
	}
	switch {
	case op.Copy != nil:
		return f.copyRows(start, op.Copy)
	case rows != nil:
		return f.writeBlock(op, area, rows)
	}
	for at := start; at < end && direction == grid.Rows; at++ {
		f.changing(at)
	}
	return nil
}

func (f *file) insertColumns(start, end int) error {
	if len(f.columns)+end-start > grid.MaxColumns {
		return fmt.Errorf("%w: it would have more than %d columns", doc.ErrLimit, grid.MaxColumns)
	} else if err := f.grow(f.rows.Len(), end-start); err != nil {
		return err
	}
	ids := make([]int, end-start)
	for i := range ids {
		ids[i], f.inserted[f.nextID] = f.nextID, true
		f.nextID++
	}
	f.columns = slices.Insert(f.columns, start, ids...)
	return nil
}

func (f *file) delete(op ops.Op) error {
	direction, start, end, _, err := f.existing(op)
	switch {
	case err != nil:
	case direction == grid.Rows:
		f.rows.Replace(start, end)
	default:
		f.columns = slices.Delete(f.columns, start, end)
	}
	return err
}

func (f *file) move(op ops.Op) error {
	direction, start, end, count, err := f.existing(op)
	if err != nil {
		return err
	}
	way, to, _, _, err := f.lines(op, op.To)
	switch last := count - (end - start); {
	case err != nil:
		return err
	case way != direction:
		return errors.New(`"at" and "to" must both be rows, or both columns`)
	case to > last:
		return doc.NoPlace(op.To, `"to" is where they start once they are moved, which for the end of the file is `+linesLocator(direction, last, last+1))
	case direction == grid.Rows:
		f.rows.Move(start, end, to)
	default:
		moved := slices.Clone(f.columns[start:end])
		f.columns = slices.Insert(slices.Delete(f.columns, start, end), to, moved...)
	}
	return nil
}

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
