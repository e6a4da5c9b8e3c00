package csv

import (
	"errors"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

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
