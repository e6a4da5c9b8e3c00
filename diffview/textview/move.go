package textview

import (
	"sort"

	"docket/diffview/view"
	"docket/parsers/align"
)

// scrollMargin is how many rows are kept in view beyond the cursor.
const scrollMargin = 2

func (m *model) Move(motion view.Motion) bool {
	m.ready()
	if m.rowIndex.rows == 0 {
		return false
	}
	half := max(1, m.bodyHeight()/2)
	switch motion {
	case view.Up:
		return m.step(-1)
	case view.Down:
		return m.step(1)
	case view.HalfPageUp:
		return m.page(-half)
	case view.HalfPageDown:
		return m.page(half)
	case view.Top:
		return m.moveTo(position{})
	case view.Bottom:
		end, _ := m.previous(position{row: m.rowIndex.rows})
		return m.moveTo(end)
	case view.Left:
		return m.pan(-1)
	case view.Right:
		return m.pan(1)
	case view.PrevChange:
		return m.toChange(-1)
	case view.NextChange:
		return m.toChange(1)
	}
	return false
}

func (m *model) next(p position) (position, bool) {
	switch {
	case p.sub+1 < m.drawing(p).height():
		return position{p.row, p.part, p.sub + 1}, true
	case p.part+1 < len(m.compared(m.rowIndex.row(p.row)).parts):
		return position{p.row, p.part + 1, 0}, true
	case p.row+1 < m.rowIndex.rows:
		return position{row: p.row + 1}, true
	}
	return p, false
}

func (m *model) previous(p position) (position, bool) {
	switch {
	case p.sub > 0:
		return position{p.row, p.part, p.sub - 1}, true
	case p.part > 0:
		p.part--
	case p.row > 0:
		p = position{row: p.row - 1, part: len(m.compared(m.rowIndex.row(p.row-1)).parts) - 1}
	default:
		return p, false
	}
	p.sub = m.drawing(p).height() - 1
	return p, true
}

// walk goes up to n screen rows down, or up if n is negative, and says how many it went.
func (m *model) walk(p position, n int) (_ position, went int) {
	step := m.next
	if n < 0 {
		step, n = m.previous, -n
	}
	for ; went < n; went++ {
		var moved bool
		p, moved = step(p)
		if !moved {
			break
		}
	}
	return p, went
}

func (m *model) cursorY() (y int) {
	for p := m.top; p != m.cursor && y < m.height; y++ {
		p, _ = m.next(p)
	}
	return y
}

func (m *model) step(n int) bool {
	to, _ := m.walk(m.cursor, n)
	return m.moveTo(to)
}

func (m *model) page(n int) bool {
	m.top, _ = m.walk(m.top, n)
	moved := m.step(n)
	m.fillPane()
	return moved
}

// moveTo puts the cursor at a position, and scrolls as little as shows it.
func (m *model) moveTo(p position) bool {
	if p == m.cursor {
		return false
	}
	m.put(p)
	margin := min(scrollMargin, m.bodyHeight()/4)
	below, _ := m.walk(p, margin)
	if lowest, _ := m.walk(p, -margin); m.top.compare(lowest) > 0 {
		m.top = lowest
	} else if highest, _ := m.walk(below, 1-m.bodyHeight()); m.top.compare(highest) < 0 {
		m.top = highest
	}
	return true
}

// fillPane scrolls back if the pane would end in empty rows.
func (m *model) fillPane() {
	_, went := m.walk(m.top, m.bodyHeight()-1)
	m.top, _ = m.walk(m.top, went+1-m.bodyHeight())
}

// put sets the cursor, and remembers the text under it.
func (m *model) put(p position) {
	d := m.drawing(p)
	s := d.row.side()
	if p.sub >= len(d.rows[s]) && p.sub > 0 {
		s = oldSide
	}
	span := d.part.span[s]
	m.cursor, m.jumped, m.spot = p, false, spot{s, d.row.line[s], span.Start}
	if p.sub > 0 {
		m.spot.offset += sort.Search(span.End-span.Start-1, func(i int) bool { return m.subAt(d, s, span.Start+i) >= p.sub })
	}
}

// columnAt returns the cell, counted along the unwrapped part, of an offset in it.
func (m *model) columnAt(d *drawing, s side, offset int) int {
	c := m.compared(d.row)
	span := align.Span{Start: d.part.span[s].Start, End: min(offset, d.part.span[s].End)}
	for span.End > max(span.Start, offset-cutReach) && !align.BetweenGraphemes(c.text[s], span.End) {
		span.End--
	}
	return m.paint(d.row, c, s, span).line.Width()
}

// subAt returns which of a part's screen rows holds an offset.
func (m *model) subAt(d *drawing, s side, offset int) (sub int) {
	if len(d.rows[s]) < 2 {
		return 0
	}
	for column := m.columnAt(d, s, offset); sub < len(d.rows[s])-1; sub++ {
		column -= d.rows[s][sub].Width()
		if column < 0 {
			break
		}
	}
	return sub
}

// locate returns the screen row that shows a spot, or folds it.
func (m *model) locate(at spot) position {
	return m.locateIn(m.rowIndex.find(at.side, at.line), at)
}

func (m *model) locateIn(index int, at spot) position {
	r := m.rowIndex.row(index)
	s, parts := m.drawnSide(r, at.side), m.compared(r).parts
	p := position{row: index, part: sort.Search(len(parts)-1, func(i int) bool {
		end := parts[i].span[s].End
		return end > at.offset || end == parts[len(parts)-1].span[s].End
	})}
	p.sub = m.subAt(m.drawing(p), s, at.offset)
	return p
}

// drawnSide returns the side whose text stands for s: a unified view draws an unchanged line once.
func (m *model) drawnSide(r row, s side) side {
	if m.geometry.split {
		return s
	}
	return r.side()
}

// jump puts the cursor at a spot, near the top of the pane and scrolled sideways into view.
func (m *model) jump(at spot) {
	m.spot, m.jumped = at, true
	m.restore(min(contextLines+1, m.bodyHeight()/3))
	m.scroll = 0
	if d := m.drawing(m.cursor); !d.wraps && d.fold == "" {
		s, width := m.drawnSide(d.row, at.side), m.geometry.text
		longest := max(d.whole[oldSide].line.Width(), d.whole[newSide].line.Width())
		if column := m.columnAt(d, s, at.offset); longest > width && column > width*3/4 {
			m.scroll = column - width/3
		}
	}
}

// changeSpot returns the first thing that differs in a change or, if that is in
// view from there, the start of its line.
func (m *model) changeSpot(change int) spot {
	r := m.rowIndex.row(m.rowIndex.changes[change])
	at := spot{r.side(), r.line[r.side()], m.compared(r).firstDifference}
	if p := m.locateIn(m.rowIndex.changes[change], at); p.part == 0 && p.sub > 0 && p.sub <= m.bodyHeight()/4 {
		at.offset = 0
	}
	return at
}

func (m *model) Position() (change, total int) {
	m.ready()
	return sort.SearchInts(m.rowIndex.changes, m.cursor.row+1), len(m.rowIndex.changes)
}

func (m *model) toChange(direction int) bool {
	current, total := m.Position()
	for change := current - 1; change < total && (change >= 0 || direction > 0); change += direction {
		if change < 0 {
			continue
		}
		if at := m.changeSpot(change); m.locateIn(m.rowIndex.changes[change], at).compare(m.cursor) == direction {
			m.jump(at)
			return true
		}
	}
	return false
}

// pan scrolls sideways, as far as a line in view reaches.
func (m *model) pan(direction int) bool {
	longest := 0
	for p, y := m.top, 0; y < m.bodyHeight(); y++ {
		if d := m.drawing(p); !d.wraps {
			longest = max(longest, d.whole[oldSide].line.Width(), d.whole[newSide].line.Width())
		}
		p, _ = m.next(p)
	}
	to := m.scroll + direction*max(1, m.geometry.text/4)
	to = max(0, min(to, max(m.scroll, longest-m.geometry.text)))
	moved := to != m.scroll
	m.scroll, m.jumped = to, false
	return moved
}

func (m *model) Click(x, y int) {
	m.ready()
	y -= m.height - m.bodyHeight()
	if m.rowIndex.rows == 0 || x < 0 || x >= m.width || y < 0 || y >= m.bodyHeight() {
		return
	}
	if p, went := m.walk(m.top, y); went == y {
		m.put(p)
	}
}
