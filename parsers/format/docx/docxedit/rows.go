package docxedit

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/prose"
)

// gapAt is the room for what is to become the row of an index.
func (g *grid) gapAt(index int) gap {
	if index == len(g.rows) {
		return gap{g.rows[index-1].Unwrapped(), true}
	} else if row := g.rows[index]; index == 0 || !g.rows[index-1].Within(row.Unwrapped()) {
		return gap{beside: row.Unwrapped()}
	}
	return gap{beside: g.rows[index]}
}

// likeGrid reads the rows or columns that an operation is to be like.
func (f *file) likeGrid(op ops.Op, g *grid) (*grid, error) {
	p, err := f.find(op.Like)
	if err != nil {
		return nil, err
	} else if p.grid == nil || p.grid.table != g.table || p.grid.wholeRows != g.wholeRows || p.grid.wholeColumns != g.wholeColumns {
		return nil, fmt.Errorf(`"like" must be of the same kind as %s, in the same table`, op.At)
	}
	cells, err := p.things()
	return p.grid, cmp.Or(err, f.check(op.Like, false, cells...))
}

func (f *file) insertRows(op ops.Op, g *grid) error {
	values, count := op.Rows(), g.bottom-g.top
	switch {
	case g.top > len(g.rows):
		return g.missing()
	case max(count, len(values)) > mostNew:
		return fmt.Errorf("one operation adds at most %d rows", mostNew)
	case count > 1 && len(values) > count:
		return fmt.Errorf("%s is %s, and the values are %d: name only the first", op.At, prose.Count(count, "row"), len(values))
	}
	// Under the headings, a new row is like the one below it.
	model := max(g.top-1, 0)
	if g.top > 0 && g.top < len(g.rows) && (g.top == 1 || g.rows[model].Child("trPr", "tblHeader").On()) {
		model = g.top
	}
	if op.Like != "" {
		like, err := f.likeGrid(op, g)
		if err != nil {
			return err
		}
		model = like.top
	}
	rows := make([]*wml.Elem, max(count, len(values)))
	for i := range rows {
		var err error
		if rows[i], err = f.rowLike(g, model, rowOf(values, i)); err != nil {
			return err
		}
	}
	err := f.put(g.gapAt(g.top), rows...)
	f.inserted(rows...)
	return err
}

func rowOf(values [][]ops.Value, i int) []ops.Value {
	if i < len(values) {
		return values[i]
	}
	return nil
}

// rowLike returns a row for the top of the area, with the cells of a model and a value for each column.
func (f *file) rowLike(g *grid, model int, values []ops.Value) (*wml.Elem, error) {
	row, from := wml.New("<w:tr/>"), g.rows[model]
	if own := from.Child("tblPrEx"); own != nil {
		row.Append(wml.New("<w:tblPrEx/>").Append(own.Formatting()...))
	}
	own := slices.DeleteFunc(from.Child("trPr").Formatting(), func(e *wml.Elem) bool { return e.Is("hidden", "cnfStyle") || e.Is("tblHeader") && g.top > model })
	if len(own) > 0 {
		row.Properties().Append(own...)
	}
	placed := make([]bool, len(values))
	for _, c := range cellsOf(from) {
		below, text := g.at(g.top, c.start), ""
		merged := g.top > 0 && below.continues()
		if merged && (below.start != c.start || below.end != c.end) {
			return nil, g.partsRows(g.top)
		} else if !merged && c.start < len(values) {
			text, placed[c.start] = values[c.start].Text, true
		}
		added := f.cellLike(c.Elem, text)
		if added.Child("tcPr").Drop("vMerge"); merged {
			added.Properties().Put(wml.New("<w:vMerge/>"))
		}
		row.Append(added)
	}
	for column, v := range values {
		if err := noFormula(v); err != nil {
			return nil, err
		} else if column >= g.width() {
			return nil, fmt.Errorf("a row has %d values, and the table has %s", len(values), prose.Count(g.width(), "column"))
		} else if v.Text != "" && !placed[column] {
			return nil, fmt.Errorf(`%s would be covered by a merged cell: give null there, or name another row in "like"`, cellName(g.top, column))
		}
	}
	return row, nil
}

// cellLike returns a cell that looks like a model, which may be nil.
func (f *file) cellLike(model *wml.Elem, text string) *wml.Elem {
	c := wml.New("<w:tc/>")
	if own := slices.DeleteFunc(model.Child("tcPr").Formatting(), func(e *wml.Elem) bool { return e.Is("cnfStyle") }); len(own) > 0 {
		c.Properties().Append(own...)
	}
	var first *wml.Elem
	for _, e := range slices.Backward(model.Blocks()) {
		if e.Is("p") && (first == nil || e.Wording() != "") {
			first = e
		}
	}
	return c.Append(f.paragraphsLike(first, []string{text})...)
}
