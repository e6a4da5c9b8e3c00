package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/prose"
)

const twipsPerCentimetre = 567

// columns returns the table's own list of them, if they can be changed.
func (f *file) columns(g *grid) ([]*wml.Elem, error) {
	columns := slices.DeleteFunc(g.table.Child("tblGrid").List(), func(e *wml.Elem) bool { return !e.Is("gridCol") })
	ragged := func(row *wml.Elem) bool {
		cells := cellsOf(row)
		return cells == nil || cells[0].start > 0 || cells[len(cells)-1].end != len(columns)
	}
	switch {
	case f.tracker != nil:
		return nil, errors.New(`a change to a table's columns cannot be tracked in Word: give "tracked":false on this operation`)
	case g.table.Child("tblGrid", "tblGridChange") != nil:
		return nil, errors.New("the table's columns have a tracked change: accept or reject that first")
	case slices.ContainsFunc(g.rows, ragged):
		return nil, errors.New("the table's rows do not all have the same columns: change its columns in Word")
	}
	f.reordered()
	return columns, unlocked(g.table)
}

func (f *file) insertColumns(op ops.Op, g *grid) error {
	columns, err := f.columns(g)
	values, count, given := op.Rows(), g.right-g.left, 0
	for _, row := range values {
		given = max(given, len(row))
	}
	switch {
	case err != nil:
		return err
	case g.left > len(columns):
		return g.missing()
	case len(values) > len(g.rows) || count > 1 && given > count || given > 1 && len(values) == 1 && len(g.rows) > 1 && count == 1:
		return fmt.Errorf(`the values do not fit %s, which has %s: give a list for each row, as in [["Q4"],[12],[15]]`, op.At, prose.Count(len(g.rows), "row"))
	case len(columns)+max(count, given) > widest:
		return fmt.Errorf("a table in Word has at most %d columns", widest)
	}
	model := max(g.left-1, 0)
	if op.Like != "" {
		like, err := f.likeGrid(op, g)
		if err != nil {
			return err
		}
		model = like.left
	}
	count = max(count, given)
	for i := range g.rows {
		if err := f.widenRow(g, i, model, count, rowOf(values, i)); err != nil {
			return err
		}
	}
	total := widthOf(columns)
	for range count {
		columns[0].Parent.Insert(g.left, columns[model].Clone())
	}
	g.fit(total)
	return nil
}

// widenRow adds cells to a row, at the left of the area. A merged cell that lies across that line grows instead.
func (f *file) widenRow(g *grid, row, model, count int, values []ops.Value) error {
	next, like := g.at(row, g.left), g.at(row, model)
	across := next.Elem != nil && next.start < g.left
	added := make([]*wml.Elem, count)
	for i := range added {
		var v ops.Value
		if i < len(values) {
			v = values[i]
		}
		if err := noFormula(v); err != nil {
			return err
		} else if across && v.Text != "" {
			return fmt.Errorf("%s would be covered by a merged cell: give null there", cellName(row, g.left+i))
		}
		added[i] = f.cellLike(like.Elem, v.Text)
		added[i].Child("tcPr").Drop("gridSpan", "hMerge", "vMerge")
	}
	switch {
	case across:
		next.Properties().PutVal("gridSpan", strconv.Itoa(next.end-next.start+count))
	case next.Elem != nil:
		next.Unwrapped().PutBefore(added...)
	default:
		g.at(row, g.left-1).Unwrapped().PutAfter(added...)
	}
	return nil
}

func widthOf(columns []*wml.Elem) (total int) {
	for _, c := range columns {
		total += c.Int("w")
	}
	return total
}

// fit scales the columns to a width, in twips, and has each cell agree with them.
func (g *grid) fit(total int) {
	columns := g.table.Child("tblGrid").Find("gridCol")
	now := widthOf(columns)
	if now == 0 {
		return
	}
	for _, c := range columns {
		c.Set("w:w", strconv.Itoa(c.Int("w")*total/now))
	}
	const wholeInFiftieths = 5000
	for _, row := range g.rows {
		for _, c := range cellsOf(row) {
			own, width := c.Child("tcPr", "tcW"), widthOf(columns[c.start:c.end])
			if own.Attr("type") == "pct" {
				own.Set("w:w", strconv.Itoa(width*wholeInFiftieths/total))
			} else if own.Attr("type") == "dxa" {
				own.Set("w:w", strconv.Itoa(width))
			}
		}
	}
}

func (f *file) deleteColumns(g *grid) error {
	if g.left == 0 && g.right == g.width() {
		return f.remove([]*wml.Elem{g.table})
	}
	columns, err := f.columns(g)
	if err = cmp.Or(err, cannot(g.locator, "deleted", separable(g.cells()))); err != nil {
		return err
	}
	total := widthOf(columns)
	for _, row := range g.rows {
		for _, c := range cellsOf(row) {
			if left := c.end - c.start - max(0, min(c.end, g.right)-max(c.start, g.left)); left == 0 {
				c.Discard()
			} else if left < c.end-c.start {
				c.Properties().PutVal("gridSpan", strconv.Itoa(left))
			}
		}
	}
	for _, c := range columns[g.left:g.right] {
		c.Remove()
	}
	g.fit(total)
	return nil
}

func (f *file) moveColumns(g *grid, to int) error {
	columns, err := f.columns(g)
	index := landing(g.left, g.right, to)
	switch {
	case err != nil || to == g.left:
		return err
	case index > len(columns):
		return doc.NoPlace(g.locator, fmt.Sprintf("what is moved can start at column %d at the latest", len(columns)-g.right+g.left+1))
	}
	if err := g.partsColumns(g.left, g.right, index); err != nil {
		return err
	}
	for i, row := range g.rows {
		var moved []*wml.Elem
		for _, c := range cellsOf(row) {
			if g.left <= c.start && c.start < g.right {
				moved = append(moved, c.Unwrapped())
			}
		}
		if next := g.at(i, index); next.Elem != nil {
			next.Unwrapped().PutBefore(slices.Compact(moved)...)
		} else {
			row.Append(slices.Compact(moved)...)
		}
	}
	columns[0].Parent.Insert(index, columns[g.left:g.right]...)
	return nil
}

// setWidth gives each column of the area a width in centimetres.
func (f *file) setWidth(g *grid, width float64) error {
	const widestPage = 55.87
	columns, err := f.columns(g)
	if err != nil {
		return err
	} else if width > widestPage {
		return fmt.Errorf(`"width" is in centimetres, and no page is wider than %v`, widestPage)
	}
	for _, c := range columns[g.left:g.right] {
		c.Set("w:w", strconv.Itoa(int(width*twipsPerCentimetre)))
	}
	for _, row := range g.rows {
		for _, c := range cellsOf(row) {
			c.Properties().Put(wml.New(`<w:tcW w:w="0" w:type="dxa"/>`))
		}
	}
	g.table.Properties().Put(wml.New(`<w:tblW w:w="%s" w:type="dxa"/>`, strconv.Itoa(widthOf(columns))))
	g.fit(widthOf(columns))
	return nil
}
