package splice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/sheet/formula"
)

// mostLines is the number of rows, and of columns, that a table can be given.
const mostLines = 1000

// A grid is the elements of a table on a slide.
type grid struct {
	*part
	model         *deck.Table
	frame         *ooxml.Node
	rows, columns []*ooxml.Node
	cells         [][]*ooxml.Node
}

func (p *part) grid(shape *deck.Shape) (grid, error) {
	g := grid{part: p, model: shape.Table, frame: p.element(shape)}
	table := g.frame.Child("graphic", "graphicData", "tbl")
	g.rows, g.columns = slices.Collect(table.All("tr")), slices.Collect(table.Child("tblGrid").All("gridCol"))
	for _, row := range g.rows {
		if g.cells = append(g.cells, slices.Collect(row.All("tc"))); len(g.cells[len(g.cells)-1]) != len(g.columns) {
			return g, errors.New("the table's rows differ in their number of cells; saving the deck in PowerPoint mends that")
		}
	}
	if len(g.rows) == 0 || len(g.columns) == 0 {
		return g, errors.New("the table has no cells")
	} else if p.repeats(shape) {
		return g, errors.New(secondCopy)
	}
	return g, nil
}

// lines are some whole rows or columns of a table.
type lines struct {
	grid
	across      bool
	start, size int
}

func (d *draft) lines(op ops.Op, at place) (lines, error) {
	if at.cells == nil || !at.cells.rows && !at.cells.columns {
		return lines{}, op.NotFor(fmt.Sprintf("whole rows or columns, like %[1]s!4:4 or %[1]s!C:C. To empty cells, fill them with null", at.Locator()))
	}
	g, err := d.edit(at).grid(at.Shape)
	if at.cells.rows {
		return lines{g, false, at.cells.Top, at.cells.Bottom - at.cells.Top + 1}, err
	}
	return lines{g, true, at.cells.Left, at.cells.Right - at.cells.Left + 1}, err
}

// lists are the lists of elements that have one for each line.
func (l lines) lists() [][]*ooxml.Node {
	if l.across {
		return append([][]*ooxml.Node{l.columns}, l.cells...)
	}
	return [][]*ooxml.Node{l.rows}
}

func (l lines) count() int { return len(l.lists()[0]) }

// uncut refuses edges, each given as the line after it, that go through a merged cell.
func (l lines) uncut(edges ...int) error {
	for y, row := range l.model.Rows {
		for x, cell := range row.Cells {
			first, more := y, cell.Down
			if l.across {
				first, more = x, cell.Across
			}
			if !cell.Hidden && slices.ContainsFunc(edges, func(edge int) bool { return first < edge && edge <= first+more }) {
				return fmt.Errorf("that would cut through the merged cells %s", formula.Area{Top: y, Left: x, Bottom: y + cell.Down, Right: x + cell.Across})
			}
		}
	}
	return nil
}

// grow changes the size of the table's frame.
func (g grid) grow(width, height int) {
	if size := transformOf(g.frame).Child("ext"); size != nil {
		g.setAttrs(size, "cx", strconv.Itoa(max(0, whole(size, "cx")+width)), "cy", strconv.Itoa(max(0, whole(size, "cy")+height)))
	}
}

// lookOf is a cell's look, in a cell with no text that is merged with none.
func (g grid) lookOf(y, x int) string {
	for g.model.Rows[y].Cells[x].Hidden && x+y > 0 {
		if x > 0 && (y == 0 || g.cells[y][x].Bool("hMerge")) {
			x--
		} else {
			y--
		}
	}
	n := g.cells[y][x]
	a, paragraph := g.Prefix(n), n.Child("txBody", "p")
	format := paragraph.Child("endParaRPr")
	if run := paragraph.Child("r"); run != nil {
		format = run.Child("rPr")
	}
	return fmt.Sprintf("<%[1]stc><%[1]stxBody>%[2]s%[3]s<%[1]sp>%[4]s%[5]s</%[1]sp></%[1]stxBody>%[6]s</%[1]stc>", a,
		cmp.Or(g.Raw(n.Child("txBody", "bodyPr")), "<"+a+"bodyPr/>"), g.Raw(n.Child("txBody", "lstStyle")),
		g.Raw(paragraph.Child("pPr")), g.unlinked(format, "endParaRPr"), g.Raw(n.Child("tcPr")))
}

// neighbour is the line that new ones look like: the one before, unless that holds the headings or the totals.
func (l lines) neighbour() int {
	before := max(l.start-1, 0)
	switch {
	case l.start == 1 && l.count() > 1:
		return 1
	case !l.across && l.model.Total && before == l.count()-1 && before > 1:
		return before - 1
	}
	return before
}

func (d *draft) insertLines(op ops.Op) error {
	at, err := d.locate(op.At, true)
	if err != nil {
		return err
	} else if err := d.check(op.At, at); err != nil {
		return err
	}
	l, err := d.lines(op, at)
	if err != nil {
		return err
	}
	values := op.Rows()
	if l.size == 1 && l.across {
		for _, row := range values {
			l.size = max(l.size, len(row))
		}
	} else if l.size == 1 {
		l.size = max(1, len(values))
	}
	if l.start > l.count() {
		return doc.NoPlace(op.At, at.extent()+", and one past its end appends")
	} else if l.count()+l.size > mostLines {
		return fmt.Errorf("%w: a table on a slide can be given at most %d rows and %[2]d columns", doc.ErrLimit, mostLines)
	} else if err := l.uncut(l.start); err != nil {
		return err
	}
	like := l.neighbour()
	if op.Like != "" {
		if like, err = l.index(op.Like, at, l.count()-1); err != nil {
			return err
		}
	}
	area := formula.Area{Top: l.start, Bottom: l.start + l.size - 1, Right: len(l.columns) - 1}
	if l.across {
		area = formula.Area{Left: l.start, Right: l.start + l.size - 1, Bottom: len(l.rows) - 1}
		l.insertColumns(like, at.Shape.Frame, d.base.Size)
	} else {
		l.insertRows(like)
	}
	if values == nil {
		return nil
	}
	for i, row := range values {
		if !area.Has(area.Top+i, area.Left+max(len(row), 1)-1) {
			return fmt.Errorf("the values do not fit the new cells, %s: give a list for each row, from the left", area)
		}
	}
	if at, err = d.find(at.Locator() + "!" + area.String()); err != nil {
		return err
	}
	return d.writeCells(op, at, values)
}

// index reads the first line of another place of the same kind in the same table, up to a last one.
func (l lines) index(locator string, at place, last int) (int, error) {
	head, name := deckedit.CutCells(locator)
	if name == "" {
		head, name = at.Locator(), locator
	}
	area, ok := formula.ParseArea(strings.ToUpper(name))
	index, isWhole, example := area.Top, area.Right == formula.MaxCols-1, "!2:2"
	if l.across {
		index, isWhole, example = area.Left, area.Bottom == formula.MaxRows-1, "!B:B"
	}
	if !ok || !isWhole || !strings.EqualFold(strings.TrimSpace(head), at.Locator()) {
		return 0, doc.BadLocator(locator, at.Locator()+example)
	} else if index > last {
		return 0, doc.NoPlace(locator, at.extent())
	}
	return index, nil
}

// insertAt puts markup before the element at an index, or after the last.
func (p *part) insertAt(list []*ooxml.Node, i int, markup string) {
	if i < len(list) {
		p.Insert(list[i].Start, markup)
	} else {
		p.Insert(list[i-1].End, markup)
	}
}

func (l lines) insertRows(like int) {
	row := l.startTag(l.rows[like]) + ">"
	for x := range l.columns {
		row += l.lookOf(like, x)
	}
	l.insertAt(l.rows, l.start, strings.Repeat(row+"</"+l.Name(l.rows[like])+">", l.size))
	l.grow(0, l.size*whole(l.rows[like], "h"))
}

// insertColumns narrows all columns alike if the table would reach into the slide's margin.
func (l lines) insertColumns(like int, frame deck.Frame, slide deck.Point) {
	old := 0
	for _, column := range l.columns {
		old += whole(column, "w")
	}
	width := whole(l.columns[like], "w")
	total, scale := old+l.size*width, 1.0
	if total > emu(slide.X-frame.X-min(frame.X, slide.X*margin)) && total > 0 {
		scale, total = float64(old)/float64(total), old
		for _, column := range l.columns {
			l.setAttrs(column, "w", strconv.Itoa(int(float64(whole(column, "w"))*scale)))
		}
	}
	l.insertAt(l.columns, l.start, strings.Repeat(fmt.Sprintf(`<%s w="%d"/>`, l.Name(l.columns[like]), int(float64(width)*scale)), l.size))
	for y, cells := range l.cells {
		l.insertAt(cells, l.start, strings.Repeat(l.lookOf(y, like), l.size))
	}
	l.grow(total-old, 0)
}

func (d *draft) deleteLines(op ops.Op, at place) error {
	l, err := d.lines(op, at)
	if err != nil {
		return err
	} else if l.size == l.count() {
		return fmt.Errorf("that is the whole table: delete %s", at.Locator())
	} else if err := l.uncut(l.start, l.start+l.size); err != nil {
		return err
	}
	gone, width, height := &ooxml.Node{}, 0, 0
	for _, list := range l.lists() {
		for _, n := range list[l.start:][:l.size] {
			width, height = width+whole(n, "w"), height+whole(n, "h")
			l.remove(n)
			gone.With(n)
		}
	}
	d.release(at.slide.part, gone)
	l.grow(-width, -height)
	return nil
}

func (d *draft) moveLines(op ops.Op, at place) error {
	l, err := d.lines(op, at)
	if err != nil {
		return err
	}
	to, err := l.index(op.To, at, l.count()-l.size)
	if err != nil || to == l.start {
		return err
	} else if to > l.start {
		to += l.size
	}
	if err := l.uncut(l.start, l.start+l.size, to); err != nil {
		return err
	}
	for _, list := range l.lists() {
		for _, n := range list[l.start:][:l.size] {
			l.insertAt(list, to, l.Raw(n))
			l.remove(n)
		}
	}
	return nil
}
