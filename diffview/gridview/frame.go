package gridview

import (
	"slices"
	"strconv"

	"docket/diffview/styled"
	"docket/parsers/shape/grid/griddiff"
	"docket/themes"
)

// A frame is one drawing of a page's grid.
type frame struct {
	*model
	sides []int
	// cursor is its background, or Plain in print.
	cursor themes.Paper
	// digits is the width of a row's number, and room that of one grid's columns.
	digits, room int
	columns      []column
	// hidesLeft and hidesRight are the first and last column out of view on either side, or an empty run.
	hidesLeft, hidesRight [2]int
}

// A column is an item with its width on the screen, which counts a space before its text and a sign after.
type column struct {
	item
	width int
}

const padding = 2

func (m *model) newFrame(cursor themes.Paper) *frame {
	f := &frame{model: m, sides: m.sides(), cursor: cursor, digits: max(len("was"), len(strconv.Itoa(len(m.page.Pairs[rows]))))}
	f.room = max(1, (m.width-len(f.sides)+1)/len(f.sides)-f.gutter()-1)
	return f
}

// gutter is the width of the cursor, a comment's dot, the row's sign, its number and whether it is hidden.
func (f *frame) gutter() int { return f.digits + 4 }

func (m *model) Render(focused bool) []styled.Line {
	const leastBody = 4
	m.hits = hits{}
	var head []styled.Line
	if m.height > leastBody && m.page.Sheet().Name != "" {
		head = append(head, m.tabs())
	}
	banner := m.banner()
	head = append(head, banner[:min(len(banner), max(0, m.height-leastBody-len(head))/2)]...)
	if m.page.empty() {
		if len(m.page.stops) > 0 {
			m.shown.Draw(cell{page: m.page.index}, true, true)
		}
		what := map[bool]string{true: " This sheet holds a chart, and no cells.", false: " There are no cells."}[m.page.Sheet().Chart]
		return styled.Block(append(head, styled.New(what, themes.Muted.Style())), m.width, m.height)
	}
	foot := m.footer(max(0, m.height-len(head)-leastBody))
	f := m.newFrame(map[bool]themes.Paper{true: themes.Cursor, false: themes.IdleCursor}[focused])
	m.hits.rows = slices.Repeat([]int{none}, len(head))
	height := m.height - len(head) - len(foot)
	return styled.Block(slices.Concat(head, styled.Block(f.body(height), m.width, height), foot), m.width, m.height)
}

func (f *frame) body(height int) (lines []styled.Line) {
	p := f.page
	if height > 1 {
		height--
		f.hits.rows = append(f.hits.rows, none)
		lines = append(lines, styled.Line{})
	}
	shown := f.scrollDown(height)
	for f.scrollAcross(); f.widen(shown); {
		f.scrollAcross()
	}
	f.centre = false
	if len(lines) > 0 {
		lines[0] = f.lettersLine()
	}
	f.noteDrawn(shown)
	for _, it := range shown {
		for _, line := range f.rowLines(it) {
			lines, f.hits.rows = append(lines, line), append(f.hits.rows, int(it.at))
		}
	}
	x := 0
	for range f.sides {
		start := x
		x += f.gutter()
		f.hits.cols = append(f.hits.cols, hit{x, p.cursor[cols]})
		for _, c := range f.columns {
			x += c.width
			f.hits.cols = append(f.hits.cols, hit{x, int(c.at)})
		}
		x = start + f.gutter() + f.room + 2
		f.hits.cols = append(f.hits.cols, hit{x, p.cursor[cols]})
	}
	return lines
}

func (f *frame) widen(shown []item) (grew bool) {
	for _, it := range shown {
		for _, c := range f.columns {
			grew = !it.folded() && !c.folded() && f.page.widen(int(it.at), int(c.at), f.options.Formulas) || grew
		}
	}
	return grew
}

// rowHeight is 2 where a single grid shows what a row's cells were.
func (f *frame) rowHeight(it item) int {
	if len(f.sides) == 1 && !it.folded() && slices.ContainsFunc(f.page.MarksOf(it.at), f.showsOld) {
		return 2
	}
	return 1
}

func (f *frame) showsOld(m griddiff.Mark) bool {
	if c, _ := f.page.Cell(before, m.Spot); m.Kind == griddiff.Noted || c.Empty() || m.Kind == griddiff.Derived && f.options.Formulas {
		return false
	}
	then, _ := f.page.text(before, m.Spot, f.options.Formulas)
	now, _ := f.page.text(after, m.Spot, f.options.Formulas)
	return then != now
}

// scrollDown returns the rows in view, which have the cursor among them. The heading stays at the top.
func (f *frame) scrollDown(height int) (shown []item) {
	p, x := f.page, f.page.axis(rows)
	heading := p.heading()
	if height < 4 {
		heading = none
	}
	// topFor is the first item of a view that ends with one, and leaves some lines free.
	topFor := func(last, spare int) int {
		used, top := spare+f.rowHeight(x.item(last)), last
		for ; top > 0; top-- {
			pinned := 0
			if heading != none && int(x.item(top-1).at) > heading {
				pinned = f.rowHeight(item{int32(heading), 1})
			}
			used += f.rowHeight(x.item(top - 1))
			if used+pinned > height {
				break
			}
		}
		return top
	}
	cursor, top := x.find(p.cursor[rows]), x.find(p.first[rows])
	if f.centre && (cursor <= top || topFor(cursor, min(2, height/3)) > top) {
		top = topFor(cursor, height/2)
	}
	top = min(max(top, topFor(cursor, 0)), cursor, topFor(x.len()-1, 0))
	p.first[rows] = int(x.item(top).at)
	if heading != none && p.first[rows] > heading {
		shown = append(shown, item{int32(heading), 1})
		height -= f.rowHeight(shown[0])
	}
	for i := top; i < x.len() && height > 0; i++ {
		shown, height = append(shown, x.item(i)), height-f.rowHeight(x.item(i))
	}
	return shown
}

func (f *frame) column(it item) column {
	if it.folded() {
		return column{it, len(strconv.Itoa(int(it.n))) + 1 + padding}
	}
	return column{it, min(f.page.width(int(it.at), f.options.Formulas)+padding, max(f.room*2/3, min(f.room, 14)))}
}

// scrollAcross picks the columns in view, which have the cursor among them. The rows' labels stay at the left.
func (f *frame) scrollAcross() {
	p, x := f.page, f.page.axis(cols)
	cursor := x.find(p.cursor[cols])
	label := f.column(item{int32(p.labelColumn()), 1})
	label.width = min(label.width, f.room/3, f.room-f.column(x.item(cursor)).width)
	pinned := func(first int) int {
		if label.width > narrowest+padding && x.item(first).at > label.at {
			return label.width
		}
		return 0
	}
	firstFor := func(last, spare int) int {
		used, first := spare+f.column(x.item(last)).width, last
		for ; first > 0; first-- {
			used += f.column(x.item(first - 1)).width
			if used+pinned(first-1) > f.room {
				break
			}
		}
		return first
	}
	first := x.find(p.first[cols])
	if f.centre {
		first = firstFor(cursor, 0)
		if first > 0 {
			first = firstFor(cursor, f.room/4)
		}
	}
	first = min(max(first, firstFor(cursor, 0)), cursor, firstFor(x.len()-1, 0))
	p.first[cols], f.columns, f.hidesLeft, f.hidesRight = int(x.item(first).at), nil, [2]int{0, int(x.item(first).at) - 1}, [2]int{x.n, x.n - 1}
	room := f.room - pinned(first)
	if room < f.room {
		f.columns, f.hidesLeft[0] = append(f.columns, label), int(label.at)+1
	}
	for i := first; i < x.len(); i++ {
		c := f.column(x.item(i))
		room -= c.width
		if room < 0 {
			f.hidesRight[0] = int(c.at)
			break
		}
		f.columns = append(f.columns, c)
	}
}
