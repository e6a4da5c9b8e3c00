package xlsx

import (
	"errors"
	"fmt"
	"maps"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
)

// Editor changes workbooks, and keeps all else in the file.
func Editor() ops.Editor {
	return ops.Editor{
		Noun: "a workbook", Cells: true,
		Parse: func(data []byte) (doc.Document, error) { return Parse(data) },
		Compare: func(before, after doc.Document) doc.Comparison {
			return griddiff.Compare(before.(*grid.Book), after.(*grid.Book))
		},
		Create: create,
		Splicer: ops.Splice(openDraft, map[ops.Kind]ops.Handler[*draft]{
			ops.Write:        {Fields: "values", Do: (*draft).write},
			ops.Fill:         {Do: (*draft).fill},
			ops.Replace:      {Fields: "at all", Do: (*draft).replace},
			ops.Insert:       {Fields: "values like extend what from name box type categories series title", Do: (*draft).insert},
			ops.Delete:       {Do: (*draft).delete},
			ops.Move:         {Do: (*draft).move},
			ops.Rename:       {Do: (*draft).rename},
			ops.Format:       {Fields: "like number_format bold italic colour fill width style hidden box", Do: (*draft).format},
			ops.Chart:        {Fields: "title", Do: (*draft).chart},
			ops.Comment:      {Do: (*draft).comment},
			gridedit.Define:  {Derived: true, Do: (*draft).define},
			gridedit.Stretch: {Derived: true, Do: (*draft).stretch},
		}, (*draft).save),
		Derive: gridedit.Derive,
		Scrub:  scrubbed,
	}
}

// A draft is a workbook as operations change it. Those on cells, rows and columns are only noted, and are
// carried out together. One that must see their outcome, such as deleting a sheet, calls settle first.
type draft struct {
	job      ops.Job
	original ops.Version
	// changed has every part that differs from the original's, and book is the workbook with them.
	changed map[string][]byte
	book    *grid.Book
	pending
}

// pending is what is noted and not yet in the parts.
type pending struct {
	moves  *gridshift.Map
	sheets map[*grid.Sheet]*sheetDraft
	styles *styleList
	names  []newName
	// deleted is set if rows, columns or sheets are, and growing if a table may gain rows from what is written under it.
	deleted, growing bool
	// last is the latest operation that moved anything.
	last ops.Op
}

func openDraft(v ops.Version, job ops.Job) (*draft, error) {
	d := &draft{job: job, original: v, changed: map[string][]byte{}, book: v.Doc.(*grid.Book)}
	d.reset()
	return d, nil
}

func (d *draft) reset() {
	d.pending = pending{moves: gridshift.New(d.book), sheets: map[*grid.Sheet]*sheetDraft{}}
}

// given reports whether an operation was asked for. One that was derived repeats what a program has done, whatever the workbook forbids.
func given(op ops.Op) bool { return op.Number > 0 || op.Short }

// commit makes a writer's changes the draft's, and reads the workbook again.
func (d *draft) commit(w *writer) error {
	if w.Err != nil || len(w.Changed) == 0 {
		return w.Err
	}
	book, err := w.reread()
	if err == nil {
		maps.Copy(d.changed, w.Changed)
		d.book = book
	}
	return err
}

// writer starts from the parts that the draft holds, which saves unpacking them.
func (d *draft) writer() *writer {
	w := newWriter(d.book)
	w.held = d.changed
	return w
}

// change settles the draft, and then changes its parts at once.
func (d *draft) change(edit func(w *writer) error) error {
	if err := d.settle(); err != nil {
		return err
	}
	w := d.writer()
	err := edit(w)
	if err == nil {
		err = d.commit(w)
	}
	d.reset()
	return err
}

// settle carries out what is pending. The sheets are other values afterwards.
func (d *draft) settle() error {
	w, err := d.carryOut()
	if err == nil {
		err = d.commit(w)
	}
	d.reset()
	return err
}

// carryOut rearranges and formats, reads the result, and returns a writer that has written the cells into that.
func (d *draft) carryOut() (*writer, error) {
	earlier, w := d.book, d.writer()
	if err := d.rearrange(w); err != nil {
		return nil, d.last.Fail(err)
	}
	for _, s := range earlier.Sheets {
		if sheet := d.sheets[s]; sheet != nil {
			w.addComments(s, sheet.placedComments())
		}
	}
	d.writeNames(w)
	d.styles.save(w)
	if err := d.commit(w); err != nil {
		return nil, err
	}
	entries, by := d.entries(earlier)
	w = d.writer()
	if d.moves.Changed() {
		w.refillCharts(func(p grid.Place) bool {
			return len(d.moves.Stretched) > 0 || d.moves.Shifted(earlier.Sheets[p.Sheet.Index])
		}, d.intact(earlier))
	}
	plan, err := gridedit.PlanWrites(d.book, entries)
	if err == nil {
		w.growCharts(plan.Resized)
		err = w.apply(plan, earlier, d.moves.Changed() || len(d.names) > 0 || d.hides(), d.deleted)
	}
	if cell, ok := errors.AsType[*gridedit.CellError](err); ok && by(cell) != nil {
		return nil, by(cell).Fail(err)
	}
	return w, err
}

func (d *draft) save() ([]byte, error) {
	w, err := d.carryOut()
	if err != nil {
		return nil, err
	} else if maps.Copy(d.changed, w.Changed); w.Err != nil || len(d.changed) == 0 {
		return d.original.Data, w.Err
	}
	return d.original.Doc.(*grid.Book).File.Package.Rewrite(d.changed)
}

func (d *draft) insert(op ops.Op) error {
	if op.What != "" {
		return d.insertObject(op)
	} else if at, err := d.place(op.At); err == nil && at.lines {
		return d.insertLines(op, at)
	} else if err == nil && !at.Whole {
		return op.NotFor(fmt.Sprintf("whole rows or columns, like %s or %s, or a new sheet's name",
			gridshift.Locator(at.Sheet, grid.Rows, at.Area.Top, at.Area.Bottom), gridshift.Locator(at.Sheet, grid.Columns, at.Area.Left, at.Area.Right)))
	} else if err != nil && namesCells(op.At) {
		return err
	}
	return d.insertSheet(op)
}

func (d *draft) delete(op ops.Op) error {
	if namesObject(op.At) {
		return d.deleteObject(op)
	}
	switch at, err := d.place(op.At); {
	case err != nil:
		return err
	case at.Whole:
		return d.deleteSheet(op)
	case at.lines:
		return d.deleteLines(op, at)
	default:
		return op.NotFor("whole rows or columns, like " + gridshift.Locator(at.Sheet, grid.Rows, at.Area.Top, at.Area.Bottom) + `, a sheet or a chart. To empty cells, fill them with null`)
	}
}

func (d *draft) move(op ops.Op) error {
	switch at, err := d.place(op.At); {
	case err != nil:
		return err
	case at.Whole:
		return d.moveSheet(op)
	case at.lines:
		return d.moveLines(op, at)
	default:
		return op.NotFor("whole rows or columns, like " + gridshift.Locator(at.Sheet, grid.Rows, at.Area.Top, at.Area.Bottom) + ", or a sheet")
	}
}

func (d *draft) rename(op ops.Op) error {
	at, err := d.place(op.At)
	if err != nil {
		return err
	} else if at.Whole {
		return d.renameSheet(op)
	}
	return d.nameRange(op, at)
}
