package docx

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// A measure has the sizes, in points, that go with the look of a run, a paragraph, a cell, a row or a table.
type measure struct {
	// size, rise and inks are of text. It is wide if it is East Asian, and onPage if nothing but the page is behind it.
	size, rise   float64
	inks         []color.NRGBA
	wide, onPage bool

	left, right, first, before, after float64
	// lines is the spacing of lines as a multiple of the usual, unless height gives it.
	lines, width, height float64
	// exact is set if the height of a line or a row, or the width of a table's columns, does not give way to the text.
	exact bool
	align string
	frame *frame

	turned, merges, newPage, decorated, hyphenates bool
	styleName                                      string
}

// A frame takes a paragraph or a table out of the flow of the text.
type frame struct {
	x, y, width, height float64
	fromPage            bool
}

func paragraphMeasure(n *ooxml.Node) *measure {
	const single = 240
	points := func(child, attr string) float64 { return drawingml.Number(n.Child(child), attr) / perPoint }
	m := &measure{
		left: points("ind", "left"), right: points("ind", "right"), first: points("ind", "firstLine"),
		before: points("spacing", "before"), after: points("spacing", "after"), lines: 1, align: val(n.Child("jc")),
		newPage: on(n.Child("pageBreakBefore")), hyphenates: n.Child("hyphenates") != nil,
		decorated: n.Child("shd").Attr("fill") != "",
	}
	for _, edge := range cmp.Or(n.Child("pBdr"), n).Children {
		m.decorated = m.decorated || edge.Attr("sz") != ""
	}
	if rule, line := n.Child("spacing").Attr("lineRule"), points("spacing", "line"); rule == "exact" || rule == "atLeast" {
		m.height, m.exact = math.Abs(line), rule == "exact" && line != 0
	} else if line > 0 {
		m.lines = line * perPoint / single
	}
	if own := n.Child("framePr"); own != nil && own.Attr("dropCap") == "" {
		m.frame = &frame{x: points("framePr", "x"), y: points("framePr", "y"), width: points("framePr", "w"), fromPage: own.Attr("hAnchor") == "page"}
		if own.Attr("hRule") == "exact" {
			m.frame.height = points("framePr", "h")
		}
	}
	return m
}

type rect struct{ x, y, w, h float64 }

// shareIn is how much of the rectangle is within another, from 0 to 1.
func (r rect) shareIn(other rect) float64 {
	along := func(at, size, from, room float64) float64 {
		size = max(size, 0.01)
		return max(0, min(at+size, from+room)-max(at, from)) / size
	}
	return along(r.x, r.w, other.x, other.w) * along(r.y, r.h, other.y, other.h)
}

func (r rect) grown(x, y float64) rect { return rect{r.x - x, r.y - y, r.w + 2*x, r.h + 2*y} }

// A page is the paper of a section, and text the part of it within the margins.
type page struct {
	width, height float64
	text          rect
	columns       float64
}

func pageOf(section *ooxml.Node) page {
	points := func(child, attr string, usual float64) float64 {
		if section.Child(child).Attr(attr) == "" {
			return usual
		}
		return math.Abs(drawingml.Number(section.Child(child), attr)) / perPoint
	}
	const letterWidth, letterHeight, inch = 612, 792, 72
	p := page{width: points("pgSz", "w", letterWidth), height: points("pgSz", "h", letterHeight), columns: max(1, drawingml.Number(section.Child("cols"), "num"))}
	p.text = rect{x: points("pgMar", "left", inch), y: points("pgMar", "top", inch)}
	p.text.w, p.text.h = max(1, p.width-p.text.x-points("pgMar", "right", inch)), max(inch, p.height-p.text.y-points("pgMar", "bottom", inch))
	return p
}

// A layout estimates where the paragraphs fall on the pages, from the sizes of their text and with no fonts.
// Its errors add up down the page, so what it says of a place goes with the distance from a place that is known.
type layout struct {
	*reader
	page page
	// y is the distance down all the pages' text, and top where the last page that is known to start does.
	y, top float64
	// sheet counts the pages that are known to start.
	sheet int
	// placed is kept only if something floats.
	placed []placed
}

// A placed paragraph has the box of its text, whose x is from the edge of the page.
type placed struct {
	block *blocks.Block
	box   rect
	// column is the x and the width of its column or its cell.
	column rect
	page   page
	sheet  int
	top    float64
}

// layOut marks the text that is off the page, cut off or covered, and that which a drawing behind it makes legible or not.
func (r *reader) layOut(body, margins []*blocks.Block) {
	l, sections := &layout{reader: r}, r.sections
	l.page = sections[0].page
	for _, b := range body {
		l.flow([]*blocks.Block{b}, rect{x: l.page.text.x, w: l.page.text.w / l.page.columns})
		if len(sections) > 1 && b == sections[0].last {
			if sections = sections[1:]; val(sections[0].node.Child("type")) != "continuous" {
				l.newPage()
			}
			l.page = sections[0].page
		}
	}
	var behindAll []*float
	for _, margin := range margins {
		own := l.aside(margin, rect{x: l.page.text.x, w: l.page.text.w})
		behindAll = append(behindAll, own.judgeFloats(nil)...)
	}
	l.judgeFloats(behindAll)
}

// aside lays out a header, a note or a text box by itself.
func (l *layout) aside(b *blocks.Block, column rect) *layout {
	own := &layout{reader: l.reader, page: l.page}
	own.flow(b.Children, column)
	return own
}

func (l *layout) newPage() { l.top, l.sheet = l.y, l.sheet+1 }

func (r *reader) measureOf(look *blocks.Look) *measure {
	if m := r.looks.measures[look]; m != nil {
		return m
	}
	return &measure{size: 11, lines: 1}
}

// textSize is that of the first text in a block.
func (r *reader) textSize(b *blocks.Block) (size float64) {
	b.Walk(func(c *blocks.Block) bool {
		if size == 0 && len(c.Runs) > 0 {
			size = r.measureOf(c.Runs[0].Look).size
		}
		return size == 0
	})
	return size
}

func (l *layout) flow(list []*blocks.Block, column rect) {
	for _, b := range list {
		switch b.Kind {
		case blocks.Paragraph:
			l.paragraph(b, column)
		case blocks.Table:
			l.table(b, column)
		}
	}
}

// framed moves a column to a frame, and hides a block if that is off the page or has no room.
func (l *layout) framed(b *blocks.Block, f *frame, column rect) rect {
	if f.fromPage {
		column.x = 0
	}
	column.x, column.w = column.x+f.x, cmp.Or(f.width, column.w)
	if math.Abs(f.y) > l.page.height {
		conceal(b, hidden.OffPage)
	}
	conceal(b, hidden.InRoom(l.textSize(b), column.w, cmp.Or(f.height, math.Inf(1))))
	return column
}

func (l *layout) paragraph(b *blocks.Block, column rect) {
	const lineHeight, glyphHeight = 1.2, 0.8
	m := l.measureOf(b.Look)
	if m.newPage {
		l.newPage()
	}
	if m.frame != nil {
		column = l.framed(b, m.frame, column)
	}
	var run, size float64
	start := 0
	for _, r := range b.Runs {
		if own := l.measureOf(r.Look); r.Mark.Hidden != string(hidden.Marked) {
			advance := own.size / 2
			if own.wide {
				advance = own.size
			}
			run, size = run+length(b.Text[start:r.End])*advance, max(size, own.size)
		}
		start = r.End
	}
	size = cmp.Or(size, l.measureOf(b.Marker).size)
	room := max(size, column.w-m.left-m.right)
	lines, line := max(1, math.Ceil(run/room))+float64(strings.Count(b.Text, "\n")), max(size*lineHeight*m.lines, m.height)
	if m.exact {
		line = m.height
	}
	box := rect{column.x + m.left, l.y + m.before, min(run, room), lines * line}
	switch {
	case strings.Contains(b.Text, "\t"):
		box.w = room
	case m.align == "center":
		box.x += (room - box.w) / 2
	case m.align == "right":
		box.x += room - box.w
	case lines == 1:
		box.x += m.first
	}
	// Word keeps text on the page whose indents leave it no room at all, unless they start it beyond the edge.
	if box.x < 0 || box.x >= l.page.width {
		conceal(b, hidden.OnPage(rect{box.x, 0, box.w, 1}.shareIn(rect{0, 0, l.page.width, 1})))
	}
	if line < size {
		conceal(b, hidden.InRoom(size, math.Inf(1), line))
	}
	for _, f := range l.floats[b] {
		if !f.floating {
			box.h = max(box.h, f.height)
		}
	}
	if len(l.floats) > 0 {
		text := box
		text.y, text.h = text.y+(line-size*glyphHeight)/2, text.h-(line-size*glyphHeight)
		column.y = l.y
		l.placed = append(l.placed, placed{b, text, column, l.page, l.sheet, l.top})
	}
	if m.frame == nil {
		l.y = box.y + box.h + m.after
	}
	for _, child := range b.Children {
		if child.Kind == blocks.Group && child.What != unitComment {
			l.aside(child, rect{x: l.page.text.x, w: l.page.text.w})
		}
	}
	for _, pin := range b.Pins {
		if pin.Label == "page break" {
			l.newPage()
		}
	}
}

func (l *layout) table(b *blocks.Block, column rect) {
	const margin = 5.4 // A cell's usual one.
	m := l.measureOf(b.Look)
	if m.frame != nil {
		column = l.framed(b, m.frame, column)
	}
	for _, row := range b.Children {
		own, top, bottom, width, scale := l.measureOf(row.Look), l.y, l.y, 0.0, 1.0
		widthOf := func(cell *blocks.Block) float64 {
			return scale * cmp.Or(l.measureOf(cell.Look).width, column.w/float64(len(row.Children)))
		}
		for _, cell := range row.Children {
			width += widthOf(cell)
		}
		if m.width == 0 && width > column.w { // It is fitted to the page.
			scale, width = column.w/width, column.w
		}
		x := column.x + m.left + (column.w-width)*map[string]float64{"center": 0.5, "right": 1}[m.align]
		for _, cell := range row.Children {
			l.y = top
			l.flow(cell.Children, rect{x: x + margin, w: max(1, widthOf(cell)-2*margin)})
			x, bottom = x+widthOf(cell), max(bottom, l.y)
			room := rect{w: math.Inf(1), h: math.Inf(1)}
			if m.exact && !l.measureOf(cell.Look).turned {
				room.w = widthOf(cell)
			}
			if own.exact && own.height > 0 && !l.measureOf(cell.Look).merges {
				room.h = own.height
			}
			if room.w < math.Inf(1) || room.h < math.Inf(1) {
				conceal(cell, hidden.InRoom(l.textSize(cell), room.w, room.h))
			}
		}
		if l.y = max(bottom, top+own.height); own.exact {
			l.y = top + own.height
		}
	}
}
