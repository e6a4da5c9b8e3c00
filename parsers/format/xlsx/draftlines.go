package xlsx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

var lineNames = [2]string{grid.Rows: "row", grid.Columns: "column"}

func lineName(direction, i int) string {
	name, _, _ := strings.Cut(gridshift.Address(direction, i, i), ":")
	return lineNames[direction] + " " + name
}

// settleTables lets tables take in what was written under them, before an operation that depends on their size or their look.
func (d *draft) settleTables(at *place) error {
	if !d.growing {
		return nil
	}
	err := d.settle()
	at.Sheet = d.book.Sheets[at.Sheet.Index]
	return err
}

// shift notes a change to rows or columns, unless the sheet forbids it.
func (d *draft) shift(op ops.Op, at place, c gridshift.Change, actions ...string) error {
	for _, action := range actions {
		if err := permit(op, at.Sheet, action+" "+lineNames[at.direction]+"s"); err != nil {
			return err
		}
	}
	s := d.sheet(at.Sheet)
	if c.Kind != ops.Insert && given(op) && c.At >= s.used[at.direction] {
		why := "the sheet is empty"
		if s.used[at.direction] > 0 {
			why = "the sheet ends at " + lineName(at.direction, s.used[at.direction]-1)
		}
		return doc.NoPlace(op.At, why)
	} else if c.Kind != ops.Insert {
		if err := d.check(op.At, at.Place); err != nil {
			return err
		}
	}
	if err := s.blocks.Do(at.direction, c, !given(op)); err != nil {
		return err
	}
	for _, n := range []*int{&s.filled[at.direction], &s.used[at.direction]} {
		switch {
		case c.Kind == ops.Insert && c.At < *n:
			*n += c.N
		case c.Kind == ops.Delete:
			*n -= max(0, min(*n, c.At+c.N)-c.At)
		case c.Kind == ops.Move && c.At < *n:
			*n = max(*n, c.To+min(c.N, *n-c.At))
		case c.Kind == ops.Move && c.To < *n:
			*n += c.N
		}
	}
	if limit := gridshift.Limits[at.direction]; s.filled[at.direction] > limit {
		return fmt.Errorf("it would push cells past %s, the last that Excel has", lineName(at.direction, limit-1))
	}
	d.moves.Do(at.Sheet, at.direction, c)
	d.last = op
	return nil
}

func actionAt(kind ops.Kind, at place) order.Action {
	first, last := gridshift.Span(at.Area, at.direction)
	return order.Action{Kind: kind, At: first, N: last - first + 1}
}

func (d *draft) insertLines(op ops.Op, at place) error {
	if err := d.settleTables(&at); err != nil {
		return err
	}
	c, rows := gridshift.Change{Action: actionAt(ops.Insert, at), Extend: op.Extend}, op.Rows()
	if at.direction == grid.Columns && c.N == 1 && len(rows) == 1 {
		rows = nil // One list for one column runs down it.
		for _, v := range op.Rows()[0] {
			rows = append(rows, []ops.Value{v})
		}
	}
	if n := [2]int{len(rows), widest(rows)}[at.direction]; n > c.N {
		return fmt.Errorf("the values need %s, and %s is %d: insert at %s", prose.Count(n, lineNames[at.direction]), op.At, c.N, gridshift.Locator(at.Sheet, at.direction, c.At, c.At+n-1))
	}
	s, neighbour := d.sheet(at.Sheet), max(0, c.At-1)
	if at.direction == grid.Rows && c.At > 0 && s.blocks.HeadsTable(neighbour) {
		neighbour++
	}
	models := []int{s.lines[at.direction].ID(neighbour)}
	if op.Like != "" {
		like, err := d.place(op.Like)
		if err != nil {
			return err
		} else if like.Sheet != at.Sheet || like.Whole || like.lines && like.direction != at.direction {
			return fmt.Errorf(`"like" must be a %s of the same sheet, such as %s. For another sheet's look, use format with "like" afterwards`,
				lineNames[at.direction], gridshift.Locator(at.Sheet, at.direction, neighbour, neighbour))
		}
		first, last := gridshift.Span(like.Area, at.direction)
		for models = nil; first <= last && len(models) < c.N; first++ {
			models = append(models, s.lines[at.direction].ID(first))
		}
	}
	if err := d.shift(op, at, c, "insert"); err != nil || !given(op) {
		return err
	}
	for i := range c.N {
		id := s.lines[at.direction].ID(c.At + i)
		if s.lookLike(at.direction, id, models[i%len(models)]); at.direction == grid.Rows {
			s.asked[id] = true
		}
	}
	s.used[at.direction] = max(s.used[at.direction], c.At+c.N)
	return d.putRows(&op, at.Sheet, at.Area.Top, at.Area.Left, rows)
}

func (d *draft) deleteLines(op ops.Op, at place) error {
	if err := d.settleTables(&at); err != nil {
		return err
	}
	d.deleted = true
	return d.shift(op, at, gridshift.Change{Action: actionAt(ops.Delete, at)}, "delete")
}

func (d *draft) moveLines(op ops.Op, at place) error {
	if err := d.settleTables(&at); err != nil {
		return err
	}
	to, err := d.place(op.To)
	c := gridshift.Change{Action: actionAt(ops.Move, at)}
	switch c.To, _ = gridshift.Span(to.Area, at.direction); {
	case err != nil:
		return err
	case to.Sheet != at.Sheet || !to.lines || to.direction != at.direction:
		return doc.BadLocator(op.To, gridshift.Locator(at.Sheet, at.direction, 1, 1)+": "+lineNames[at.direction]+"s move within their sheet")
	case c.To+c.N > gridshift.Limits[at.direction]:
		return fmt.Errorf("it would push cells past %s, the last that Excel has", lineName(at.direction, gridshift.Limits[at.direction]-1))
	case c.To == c.At:
		return nil
	}
	return d.shift(op, at, c, "delete", "insert")
}

func (d *draft) stretch(op ops.Op) error {
	at, err := d.place(op.At)
	to, other := d.place(op.To)
	d.moves.Stretched[gridshift.Stretch{What: op.What, Place: at.Place}] = to.Area
	return cmp.Or(err, other)
}

// hides reports whether rows go out of sight or come back, which some totals heed.
func (d *draft) hides() bool {
	for _, s := range d.sheets {
		for id, line := range s.settings[grid.Rows] {
			if line.Hidden != s.Lines[grid.Rows][id].Hidden {
				return true
			}
		}
	}
	return false
}

// intact returns a test of whether an area of the rearranged book has cells that were side by side in the same order.
func (d *draft) intact(earlier *grid.Book) func(grid.Place) bool {
	return func(p grid.Place) bool {
		old := earlier.Sheet(p.Sheet.Name)
		for direction := range gridshift.Limits {
			first, last := gridshift.Span(p.Area, direction)
			if old == nil || last-first >= formula.MaxRows-1 {
				continue
			}
			start, count := d.moves.Lines(old, direction).ID(first), 0
			for from, to := range d.moves.Lines(old, direction).Originals(first, last) {
				if from == start+count {
					count += to - from + 1
				}
			}
			if count != last-first+1 {
				return false
			}
		}
		return true
	}
}
