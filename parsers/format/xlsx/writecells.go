package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/sheet/formula"
)

// A cellWriter splices one sheet's cells.
type cellWriter struct {
	*partEditor
	sheet  *grid.Sheet
	prefix string
	// waiting has, by row and column, the XML of the cells that are not yet in place.
	waiting map[int]map[int]string
	// sharedUsers are the formulas that borrow their text from another cell, and orphaned the groups whose first cell is replaced.
	sharedUsers []sharedFormulaUser
	orphaned    map[string]bool
}

// An indexedElement element is a row or a cell, with its index and its row.
type indexedElement struct {
	*element
	index, row int
}

// rows yields those of the open list of cells. One with no number follows the last.
func (t *partEditor) rows() iter.Seq[indexedElement] {
	return func(yield func(indexedElement) bool) {
		row := -1
		for e := range t.children() {
			if !e.is("row") {
				continue
			}
			row++
			if r := t.attr(e, "r"); r != "" {
				row = parseInt([]byte(r)) - 1
			}
			if !yield(indexedElement{e, row, row}) {
				return
			}
		}
	}
}

// cells yields those of the open row. One with no address follows the last.
func (t *partEditor) cells(row int) iter.Seq[indexedElement] {
	return func(yield func(indexedElement) bool) {
		col := -1
		for e := range t.children() {
			if !e.is("c") {
				continue
			}
			at, ok := formula.ParseArea(t.attr(e, "r"))
			if !ok {
				at = formula.CellAt(row, col+1)
			}
			col = at.Left
			if !yield(indexedElement{e, col, at.Top}) {
				return
			}
		}
	}
}

type sharedFormulaUser struct {
	*element
	group    string
	row, col int
}

func (w *writer) writeSheet(sheet *grid.Sheet, writes []gridedit.Write) {
	w.edit(sheet.Part, func(t *partEditor, _ *element) {
		found := false
		for e := range t.children() {
			if ref := t.attr(e, "ref"); e.is("dimension") && extendedDimension(ref, writes) != ref {
				t.set(e, "ref", extendedDimension(ref, writes))
			} else if e.is("sheetData") && !found {
				c := &cellWriter{partEditor: t, sheet: sheet, prefix: e.prefix(), waiting: map[int]map[int]string{}, orphaned: map[string]bool{}}
				for _, write := range writes {
					c.plan(w, write)
				}
				c.writeRows(e)
				found = true
			} else if e.is("hyperlinks") {
				w.scrubLinks(t, e, sheet)
			}
		}
		if !found {
			t.fail("it has no list of cells")
		}
	})
}

func (c *cellWriter) plan(w *writer, write gridedit.Write) {
	style := cmp.Or(write.Style, c.sheet.StyleAt(write.Row, write.Col))
	if write.Format != "" {
		style = w.styleWith(style, write.Format)
	}
	if table, col := write.TableHeading(); table != nil && table.Table.Columns[col] != write.Value.Str {
		w.labelColumn(table, col, "name", write.Value.Str)
	} else if table, col := write.TableTotal(); table != nil {
		w.labelColumn(table, col, "totalsRowLabel", write.Value.Str)
	}
	at := cellAddress{c.sheet.Index, write.Row, write.Col}
	w.written[at], w.emptied[at] = write.Value, write.Formula == "" && write.Value.String() == ""
	attrs, content := fmt.Sprintf(` r="%s"`, formula.CellAt(write.Row, write.Col)), ""
	if style != 0 {
		attrs += fmt.Sprintf(` s="%d"`, style)
	}
	switch v := write.Value; {
	case write.Array != nil:
		content = c.tag("f", fmt.Sprintf(` t="array" ref="%s"`, write.Array), ooxml.Escape(write.Formula))
		if write.Dynamic {
			attrs += fmt.Sprintf(` cm="%d"`, w.dynamicMark())
		}
	case write.Formula != "":
		content = c.tag("f", "", ooxml.Escape(write.Formula))
	case v.Kind == formula.Text:
		attrs, content = attrs+` t="inlineStr"`, c.tag("is", "", c.inlineText(write, c.sheet.Book.Style(style).Font))
	case v.Kind != formula.Empty:
		kind, stored := storedForm(v)
		content = c.tag("v", "", stored)
		if kind != "" {
			attrs += ` t="` + kind + `"`
		}
	}
	if c.waiting[write.Row] == nil {
		c.waiting[write.Row] = map[int]string{}
	}
	c.waiting[write.Row][write.Col] = c.tag("c", attrs, content)
}

func (c *cellWriter) tag(name, attrs, content string) string {
	if content == "" {
		return "<" + c.prefix + name + attrs + "/>"
	}
	return "<" + c.prefix + name + attrs + ">" + content + "</" + c.prefix + name + ">"
}

func (c *cellWriter) writeRows(data *element) {
	var rows []indexedElement
	cells, depth := map[int][]indexedElement{}, len(c.starts)-1
	// Other rows matter only if they may share a formula that is replaced.
	var signsOfSharing []string
	for row, waiting := range c.waiting {
		for col := range waiting {
			if c.sheet.At(row, col).Formula != 0 {
				signsOfSharing = []string{"shared", "&#"}
			}
		}
	}
	for r := range c.rows() {
		rows = append(rows, r)
		if c.waiting[r.index] != nil || !c.skipRow(r.element, signsOfSharing...) {
			cells[r.index] = append(cells[r.index], c.readCells(r.index)...)
		}
	}
	c.finish(data, depth)
	newRows := map[int]string{}
	for row, waiting := range c.waiting {
		for _, cell := range cells[row] {
			if xml, ok := waiting[cell.index]; ok {
				c.Replace(cell.start, cell.end, xml)
			}
		}
		for _, cell := range cells[row] {
			delete(waiting, cell.index)
		}
		if len(waiting) > 0 {
			newRows[row] = ""
		}
	}
	for _, r := range rows {
		if _, wanted := newRows[r.index]; wanted {
			c.insert(r.element, slices.DeleteFunc(cells[r.index], func(cell indexedElement) bool { return cell.start < r.start || cell.end > r.end }), c.waiting[r.index])
			delete(newRows, r.index)
		}
	}
	for row := range newRows {
		for _, col := range slices.Sorted(maps.Keys(c.waiting[row])) {
			newRows[row] += c.waiting[row][col]
		}
		newRows[row] = c.tag("row", fmt.Sprintf(` r="%d"`, row+1), newRows[row])
	}
	c.insert(data, rows, newRows)
	for _, s := range c.sharedUsers {
		if f := c.sheet.Formulas[c.sheet.At(s.row, s.col).Formula]; c.orphaned[s.group] && f != nil {
			c.Replace(s.start, s.end, c.tag("f", "", ooxml.Escape(string(f.Append(nil, s.row, s.col)))))
		}
	}
}

// skipRow moves to the end tag of the open row, if a search finds it for certain and the row has none of some texts.
func (t *partEditor) skipRow(row *element, unless ...string) bool {
	if row.empty() {
		return true
	}
	name := row.prefix() + "row"
	length := bytes.Index(t.window[t.at:], []byte(name))
	content := t.window[t.at:][:max(0, length)]
	holds := func(text string) bool { return bytes.Contains(content, []byte(text)) }
	if !bytes.HasSuffix(content, []byte("</")) || !has(t.window, t.at+length+len(name), ">") || holds("<!") || holds("<?") || slices.ContainsFunc(unless, holds) {
		return false
	}
	t.at += length - len("</")
	return true
}

// readCells takes note of shared formulas, and returns a row's cells if any of it is to be written.
func (c *cellWriter) readCells(row int) (cells []indexedElement) {
	for cell := range c.cells(row) {
		_, replaced := c.waiting[row][cell.index]
		for f := range c.children() {
			if !f.is("f") || c.attr(f, "t") != "shared" {
				continue
			}
			if group := c.attr(f, "si"); !replaced {
				c.sharedUsers = append(c.sharedUsers, sharedFormulaUser{f, group, row, cell.index})
			} else if c.attr(f, "ref") != "" || !f.empty() {
				c.orphaned[group] = true
			}
		}
		if c.waiting[row] != nil {
			cells = append(cells, cell)
		}
	}
	return cells
}

// insert puts new children, by index, among those that an element has.
func (c *cellWriter) insert(parent *element, children []indexedElement, added map[int]string) {
	last, next := "", 0
	for _, index := range slices.Sorted(maps.Keys(added)) {
		for next < len(children) && children[next].index < index {
			next++
		}
		if next < len(children) {
			c.Insert(children[next].start, added[index])
		} else {
			last += added[index]
		}
	}
	if last != "" && len(children) > 0 {
		c.Insert(children[len(children)-1].end, last)
	} else if last != "" {
		c.appendTo(parent, last)
	}
}
