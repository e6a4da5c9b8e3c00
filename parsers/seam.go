package parsers

import (
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// This file lets a format's own set, merge and trim stand in for the operations that it lacks:
// Set while it has no Splicer, and Merge and Trim while it has no Derive.

func withOld(e ops.Editor, f *format) Editor {
	if e.Scrub == nil {
		e.Scrub = f.old.Scrub
	}
	if len(e.Does()) == 0 && f.old.Set != nil {
		e.Cells, e.Tracks = strings.HasPrefix(f.name, "xls"), f.name == "docx"
		handlers := map[ops.Kind]ops.Handler[*assigner]{ops.Write: {Fields: "values", Do: (*assigner).write}}
		if e.Cells {
			handlers[ops.Fill] = ops.Handler[*assigner]{Do: (*assigner).fill}
		}
		e.Splicer = ops.Splice(func(v ops.Version, job ops.Job) (*assigner, error) {
			return &assigner{Version: v, job: job, set: f.old.Set, index: map[string]int{}}, nil
		}, handlers, (*assigner).save)
	}
	return Editor{e, f.old}
}

// Merge is ops.Editor's.
func (e Editor) Merge(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
	if e.Derive == nil && e.old.Merge != nil {
		return e.old.Merge(base, ours, theirs)
	}
	return e.Editor.Merge(base, ours, theirs)
}

// Trim is ops.Editor's.
func (e Editor) Trim(base, ours []byte, locators []string) ([]byte, error) {
	if e.Derive == nil && e.old.Trim != nil {
		return e.old.Trim(base, ours, locators)
	}
	return e.Editor.Trim(base, ours, locators)
}

// An assigner turns writes into assignments, of which the last for each place counts.
type assigner struct {
	ops.Version
	job         ops.Job
	set         func([]byte, []doc.Assignment) ([]byte, error)
	assignments []doc.Assignment
	// by has the operation behind each assignment, and index each one's position by its place.
	by    []ops.Op
	index map[string]int
}

func (a *assigner) assign(op ops.Op, locator string, value doc.Value) error {
	if selection, err := a.Doc.Select(locator); err == nil {
		if err := a.job.Check(locator, selection.Records); err != nil {
			return err
		}
	}
	if i, again := a.index[locator]; again && !op.Short {
		a.assignments[i].Value, a.by[i] = value, op
		return nil
	}
	a.index[locator] = len(a.assignments)
	a.assignments, a.by = append(a.assignments, doc.Assignment{Locator: locator, Value: value}), append(a.by, op)
	return nil
}

func (a *assigner) write(op ops.Op) error {
	book, isGrid := a.Doc.(*grid.Book)
	if op.Value != nil && (op.Short || !isGrid) {
		return a.assign(op, op.At, op.Value.Value)
	} else if !isGrid {
		texts, err := op.Texts()
		if err != nil {
			return err
		}
		return a.assign(op, op.At, doc.Value{Text: strings.Join(texts, "\n")})
	}
	place, _, err := book.ParsePlace(op.At)
	if err != nil {
		return err
	} else if place.Whole {
		return op.NotFor("the top left cell, like " + place.Sheet.Locator(formula.CellAt(1, 1)))
	}
	if rows, area := op.Rows(), place.Area; !area.Single() && area.Size() < formula.MaxCols && (len(rows) <= area.Bottom-area.Top || len(rows[0]) <= area.Right-area.Left) {
		return fmt.Errorf("the values fill only part of %s: name the top left cell, or use fill for one value throughout", op.At)
	}
	for i, row := range op.Rows() {
		for k, v := range row {
			at := formula.CellAt(place.Area.Top+i, place.Area.Left+k)
			if !place.Area.Single() && !place.Area.Meets(at) {
				return fmt.Errorf("the values reach past %s: name only the top left cell", op.At)
			}
			if err := a.assign(op, place.Sheet.Locator(at), v.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *assigner) fill(op ops.Op) error {
	const most = 1 << 20
	place, _, err := a.Doc.(*grid.Book).ParsePlace(op.At)
	area := place.Area
	switch {
	case err != nil:
		return err
	case place.Whole || area.Size() >= most || area.Right == formula.MaxCols-1 && area.Left == 0:
		return op.NotFor("a range of fewer than a million cells, like " + place.Sheet.Locator(formula.Area{Top: 1, Left: 1, Bottom: 8, Right: 1}))
	}
	value := op.Value.Value
	first := formula.Parse(strings.TrimPrefix(value.Text, "="), area.Top, area.Left)
	for row := area.Top; row <= area.Bottom; row++ {
		for col := area.Left; col <= area.Right; col++ {
			if value.Kind == doc.FormulaValue {
				value.Text = string(first.Append([]byte("="), row, col))
			}
			if err := a.assign(op, place.Sheet.Locator(formula.CellAt(row, col)), value); err != nil {
				return err
			}
		}
	}
	return nil
}

// save finds the operation that a failure belongs to by halving, since Set does not say.
func (a *assigner) save() ([]byte, error) {
	data, err := a.set(a.Data, a.assignments)
	if err == nil {
		return data, nil
	}
	good, bad := 0, len(a.assignments)
	for a.by[good].Number != a.by[bad-1].Number {
		middle := (good + bad) / 2
		if _, failure := a.set(a.Data, a.assignments[:middle]); failure != nil {
			bad, err = middle, failure
		} else {
			good = middle
		}
	}
	return nil, a.by[good].Fail(err)
}
