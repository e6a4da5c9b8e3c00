package xlsx

import (
	"bytes"
	"cmp"
	"html"
	"maps"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// A rowRewriter writes a sheet's list of cells anew: each row and cell in its new place, with its
// style, and with its formula's references moved. It copies all else as it is spelled.
type rowRewriter struct {
	*sheetDraft
	moves  *gridshift.Map
	prefix string
	// formulas is set if any of them may have to change.
	formulas bool
	out      []byte
	// columns has the position of each original column, and added the ids of the new ones.
	columns, added []int
	// groups are the shared formulas whose first cell has been written.
	groups map[string]sharedGroup
	// letters, cells and code only save allocations.
	letters []string
	cells   []rawElement
	code    []byte
	// extent is the area of the cells that were written, if any were.
	extent *formula.Area
}

type sharedGroup struct {
	*formula.Formula
	area formula.Area
}

// A rawElement is a row or a cell: its start tag, and what follows up to its end. It has no tag if it is new.
type rawElement struct {
	id, at    int
	tag, rest []byte
}

// splitSheet cuts a sheet's part into what is before the content of its list of cells, that content, and what is after.
// The content is rid of comments and CDATA, so that each "<" in it starts a tag.
func splitSheet(data []byte) (head, cells, tail []byte, prefix string, err error) {
	t := &partEditor{scanner: &scanner{window: data, eof: true}}
	t.root()
	for start, ok := t.child(); ok; start, ok = t.child() {
		e := &element{token: start, inner: t.at}
		if !e.is("sheetData") {
			t.finish(e, 1)
			continue
		}
		prefix, head = e.prefix(), data[:e.inner:e.inner]
		closing := []byte("</" + prefix + "sheetData")
		if e.empty() {
			return slices.Concat(head[:e.inner-len("/>")], []byte(">")), nil, slices.Concat(closing, []byte(">"), data[e.inner:]), prefix, nil
		}
		end := bytes.LastIndex(data, closing)
		if cells = data[e.inner:max(end, e.inner)]; !hasMarkup(cells, '!') && !hasMarkup(cells, '?') {
			return head, cells, data[max(end, e.inner):], prefix, nil
		}
		cells = nil
		for depth := len(t.starts); t.err == nil; {
			switch token := t.next(); {
			case len(t.starts) < depth:
				return head, cells, data[t.at-len(token.raw):], prefix, nil
			case token.kind == tokenCDATA:
				cells = append(cells, escapeText(string(token.raw[len("<![CDATA["):len(token.raw)-len("]]>")]))...)
			default:
				cells = append(cells, token.raw...)
			}
		}
	}
	return data, nil, nil, "", t.err
}

// hasMarkup reports whether a "<" is followed by a character that is rare, and so is the quicker one to look for.
func hasMarkup(xml []byte, c byte) bool {
	for {
		i := bytes.IndexByte(xml, c)
		if i < 0 || i > 0 && xml[i-1] == '<' {
			return i >= 0
		}
		xml = xml[i+1:]
	}
}

// nextElement takes the first element from some XML that has no comments, and no element within one of its own name.
func nextElement(xml []byte) (e rawElement, name, remainder []byte) {
	start := bytes.IndexByte(xml, '<')
	if start < 0 || xml[start+1] == '/' {
		return e, nil, xml
	}
	xml = xml[start:]
	n, length := 1, tagLength(xml)
	for n < length-1 && xml[n] > ' ' && xml[n] != '/' {
		n++
	}
	name, end := xml[1:n], length
	for open := xml[length-2] != '/'; open; {
		i := bytes.IndexByte(xml[end:], '/')
		if i < 0 {
			return rawElement{tag: xml[:length], rest: xml[length:]}, name, nil
		}
		end += i + 1
		if stop := end + len(name); xml[end-2] == '<' && stop < len(xml) && (xml[stop] == '>' || xml[stop] <= ' ') && bytes.Equal(xml[end:stop], name) {
			end, open = stop+tagLength(xml[stop:]), false
		}
	}
	return rawElement{tag: xml[:length], rest: xml[length:end]}, name, xml[end:]
}

func (r *rowRewriter) rewrite(xml []byte) {
	r.groups = map[string]sharedGroup{}
	for id := range r.lines[grid.Columns].Inserted() {
		r.added = append(r.added, id)
	}
	var rows []rawElement
	for id := -1; ; {
		row, name, remainder := nextElement(xml)
		if name == nil {
			break
		}
		if id++; len(attrOf(row.tag, "r")) > 0 {
			id = parseInt(attrOf(row.tag, "r")) - 1
		}
		row.id, row.at, xml = id, r.lines[grid.Rows].Position(id), remainder
		rows = append(rows, row)
	}
	for _, id := range slices.Concat(slices.Collect(maps.Keys(r.styles)), slices.Collect(maps.Keys(r.settings[grid.Rows]))) {
		rows = append(rows, rawElement{id: id, at: r.lines[grid.Rows].Position(id)})
	}
	for _, row := range inOrder(rows, formula.MaxRows) {
		r.row(row)
	}
}

// inOrder sorts elements by their new places. It drops those that have none, and new ones where there is another.
func inOrder(elements []rawElement, limit int) []rawElement {
	order := func(a, b rawElement) int { return a.at - b.at }
	if !slices.IsSortedFunc(elements, order) {
		slices.SortStableFunc(elements, order)
	}
	kept := elements[:0]
	for _, e := range elements {
		if e.at != gridshift.None && e.at < limit && (e.tag != nil || len(kept) == 0 || kept[len(kept)-1].at != e.at) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (r *rowRewriter) column(id int) int {
	if id < 0 {
		return r.lines[grid.Columns].Position(id)
	}
	for len(r.columns) <= id {
		r.columns = append(r.columns, r.lines[grid.Columns].Position(len(r.columns)))
	}
	return r.columns[id]
}

func (r *rowRewriter) row(row rawElement) {
	cells, xml := r.cells[:0], row.rest
	for id := -1; ; {
		cell, name, remainder := nextElement(xml)
		if string(local(name)) != "c" {
			break
		}
		if id++; len(attrOf(cell.tag, "r")) > 0 {
			id = 0
			for _, c := range attrOf(cell.tag, "r") {
				if c |= 0x20; c >= 'a' && c <= 'z' {
					id = min(id*26+int(c-'a')+1, grid.MaxColumns)
				}
			}
			id = max(0, id-1)
		}
		cell.id, cell.at, xml = id, r.column(id), remainder
		cells = append(cells, cell)
	}
	own := len(cells)
	cells = r.styledBlanks(cells, row.id)
	isNew := row.tag == nil
	if isNew {
		row.tag = []byte("<" + r.prefix + "row/>")
	}
	if line, changed := r.settings[grid.Rows][row.id]; changed {
		row.tag = withAttrs(row.tag, lineAttrs(grid.Rows, r.Lines[grid.Rows][row.id], line)...)
	}
	if isNew && len(cells) == 0 && bytes.IndexByte(row.tag, ' ') < 0 {
		return
	} else if (len(cells) > own || r.lines[grid.Columns].Changed()) && len(attrOf(row.tag, "spans")) > 0 {
		row.tag = withAttrs(row.tag, "spans", "")
	}
	r.cells, cells = cells, inOrder(cells, formula.MaxCols)
	var digits [8]byte
	address := strconv.AppendInt(digits[:0], int64(row.at+1), 10)
	r.addressed(row.tag, "", address)
	if len(xml) == 0 && len(cells) > 0 {
		r.out, xml = append(r.out[:len(r.out)-len("/>")], '>'), []byte("</"+r.prefix+"row>")
	}
	for _, cell := range cells {
		r.cell(row, cell, address)
	}
	if len(cells) > 0 {
		area := formula.Area{Top: row.at, Bottom: row.at, Left: cells[0].at, Right: cells[len(cells)-1].at}
		r.extent = cmp.Or(r.extent, new(area))
		*r.extent = r.extent.Union(area)
	}
	r.out = append(r.out, xml...)
}

// styledBlanks adds the cells of a row that may not be in the file, and need to be for their style.
func (r *rowRewriter) styledBlanks(cells []rawElement, row int) []rawElement {
	add := func(col int) {
		if id := (cellID{row, col}); r.style(id) != r.lineStyle(id) {
			cells = append(cells, rawElement{id: col, at: r.column(col)})
		}
	}
	if model := r.model(grid.Rows, row); row < 0 && model >= 0 {
		for _, c := range r.Row(model) {
			add(int(c.Col))
		}
		for _, b := range r.BlanksOf(model) {
			for col := int(b.From); col <= int(b.To); col++ {
				add(col)
			}
		}
	}
	for _, col := range r.added {
		add(col)
	}
	for col := range r.styles[row] {
		add(col)
	}
	return cells
}

// lineAttrs are those of a row or a column that differ between two settings.
func lineAttrs(direction int, old, line grid.Line) (attrs []string) {
	positive := func(x float64) string { return map[bool]string{true: strconv.FormatFloat(x, 'f', -1, 64)}[x > 0] }
	names := [2][3]string{{"ht", "customHeight", "s"}, {"width", "customWidth", "style"}}[direction]
	if line.Size != old.Size || line.Sized != old.Sized {
		size, _ := strconv.ParseFloat(strconv.FormatFloat(float64(line.Size), 'f', -1, 32), 64)
		attrs = append(attrs, names[0], positive(size), names[1], flag(line.Sized))
	}
	if line.Style != old.Style {
		if attrs = append(attrs, names[2], positive(float64(line.Style))); direction == grid.Rows {
			attrs = append(attrs, "customFormat", flag(line.Style != 0))
		}
	}
	if line.Hidden != old.Hidden {
		attrs = append(attrs, "hidden", flag(line.Hidden))
	}
	if line.Level != old.Level {
		attrs = append(attrs, "outlineLevel", positive(float64(line.Level)))
	}
	return attrs
}

// addressed writes a start tag with its address.
func (r *rowRewriter) addressed(tag []byte, column string, row []byte) {
	start, value, end := attrIn(tag, "r")
	if start == end {
		tag = withAttrs(tag, "r", "0")
		_, value, end = attrIn(tag, "r")
	}
	r.out = append(append(append(append(r.out, tag[:value]...), column...), row...), tag[end:]...)
}

func (r *rowRewriter) cell(row, cell rawElement, address []byte) {
	id := cellID{row.id, cell.id}
	if _, restyled := r.styles[row.id][cell.id]; restyled || cell.tag == nil {
		if cell.tag == nil {
			cell.tag = []byte("<" + r.prefix + `c r="A1"/>`)
		}
		cell.tag = withAttrs(cell.tag, "s", strconv.Itoa(int(r.style(id))))
	}
	for len(r.letters) <= cell.at {
		r.letters = append(r.letters, formula.Column(len(r.letters)))
	}
	r.addressed(cell.tag, r.letters[cell.at], address)
	if r.formulas && bytes.IndexByte(cell.rest, 'f') >= 0 {
		for xml := cell.rest; ; {
			f, name, remainder := nextElement(xml)
			if name == nil {
				break
			} else if xml = remainder; string(local(name)) == "f" {
				r.out = append(r.out, cell.rest[:len(cell.rest)-len(remainder)-len(f.rest)-len(f.tag)]...)
				r.formula(f, name, id, row.at, cell.at)
				cell.rest = remainder
				break
			}
		}
	}
	r.out = append(r.out, cell.rest...)
}

func (r *rowRewriter) formula(e rawElement, name []byte, id cellID, row, col int) {
	f, kind := r.Formulas[r.At(id[grid.Rows], id[grid.Columns]).Formula], string(attrOf(e.tag, "t"))
	if f == nil || len(e.rest) == 0 && kind != "shared" && kind != "dataTable" {
		r.out = append(append(r.out, e.tag...), e.rest...)
		return
	}
	r.code = f.Append(r.code[:0], id[grid.Rows], id[grid.Columns])
	old := string(r.code)
	code, _ := r.moves.Formula(old, gridshift.Site{Sheet: r.Sheet, Cell: &grid.Point{Row: int32(id[grid.Rows]), Col: int32(id[grid.Columns])}})
	rewritten, first := code != old, len(e.rest) > len("</>")+len(name)
	area, ranged := r.movedAttr(&e, "ref")
	switch group := string(attrOf(e.tag, "si")); {
	case kind == "dataTable":
		for _, input := range []string{"1", "2"} {
			if _, ok := r.movedAttr(&e, "r"+input); !ok && len(attrOf(e.tag, "r"+input)) > 0 {
				e.tag = withAttrs(e.tag, "del"+input, "1")
			}
		}
		rewritten = false
	case kind != "shared":
	case first && ranged && area.Top == row && area.Left == col:
		r.groups[group] = sharedGroup{formula.Parse(code, row, col), area}
	case !first && r.groups[group].Formula != nil && r.groups[group].area.Has(row, col) && string(r.groups[group].Append(r.code[:0], row, col)) == code:
		rewritten = false
	default:
		e.tag, rewritten = withAttrs(e.tag, "t", "", "si", "", "ref", ""), true
	}
	if !rewritten {
		r.out = append(append(r.out, e.tag...), e.rest...)
		return
	}
	r.out = append(r.out, bytes.TrimSuffix(e.tag[:len(e.tag)-1], []byte("/"))...)
	r.out = append(append(append(append(append(r.out, '>'), ooxml.Escape(code)...), "</"...), name...), '>')
}

// movedAttr moves the area in an attribute, and returns it if there is one and anything is left of it.
func (r *rowRewriter) movedAttr(e *rawElement, name string) (formula.Area, bool) {
	text := attrOf(e.tag, name)
	if len(text) == 0 {
		return formula.Area{}, false
	}
	old, ok := formula.ParseArea(html.UnescapeString(string(text)))
	area, left := r.moves.Area("", r.Sheet, old, gridshift.Never)
	if ok && left && area != old {
		e.tag = withAttrs(e.tag, name, area.String())
	}
	return area, ok && left
}
