package blockview

import (
	"iter"
	"strconv"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/themes"
)

// minText is the narrowest column of text for which a gutter gives way.
const minText = 10

// A geometry divides the width of the pane. Each of its one or two columns has a
// gutter (cursor, comment, mark, number) and then text.
type geometry struct {
	split, flags, marks bool
	digits              int
	// text is the width of a column's text, and across that of what spans both. 0 is no limit.
	text, across int
}

func (g geometry) gutter() int {
	width := 0
	if g.flags {
		width += 2
	}
	if g.marks {
		width += 2
	}
	if g.digits > 0 {
		width += g.digits + 1
	}
	return width
}

// measure returns the fullest geometry that leaves room to read.
func (m *model) measure(width int, split, onScreen bool) geometry {
	g := geometry{flags: onScreen, marks: !m.source, digits: m.digits}
	if width == 0 {
		return g
	}
	column := width
	if half := (width - 1) / 2; split && !m.source && m.diff.Before() != nil && m.diff.After() != nil && half-g.gutter() >= 2*minText {
		g.split, column = true, half
	}
	if column-g.gutter() < minText {
		g.digits = 0
	}
	if column-g.gutter() < minText {
		g.flags = false
	}
	if column-g.gutter() < 2 {
		g.marks = false
	}
	g.text, g.across = column-g.gutter(), width-g.gutter()
	return g
}

// A rowEmphasis is how one screen row stands out.
type rowEmphasis struct {
	// cursor is the cursor's background, or Plain on other rows.
	cursor   themes.Paper
	selected bool
}

func (m *model) Render(focused bool) []styled.Line {
	more := m.ready()
	frame := make([]styled.Line, 0, m.height)
	if banner := m.banner(); banner != "" {
		frame = append(frame, styled.New(" "+banner, themes.Muted.Style()))
	}
	for p := m.top; more && len(frame) < m.height; {
		from, to := m.selection()
		e := m.entries[p.entry]
		l := rowEmphasis{selected: m.selected != none && e.last >= from && e.first <= to || !e.folded && m.within(e.first, m.highlighted)}
		if p == m.cursor {
			l.cursor = themes.IdleCursor
			if focused {
				l.cursor = themes.Cursor
			}
		}
		m.noteDrawn(p)
		frame = append(frame, m.screenRow(p, l))
		if len(frame) < m.height {
			p, more = m.step(p, 1)
		}
	}
	return styled.Block(frame, m.width, m.height)
}

func (m *model) screenRow(p position, l rowEmphasis) styled.Line {
	e, g := m.entries[p.entry], m.geometry
	if e.folded {
		return m.foldRow(e, l)
	}
	row := m.drawing(e.first).rows[p.sub]
	if !row.split {
		return m.column(e.first, row.pieces[0], g.across, l, true)
	}
	return styled.Join(m.column(e.first, row.pieces[oldSide], g.text, l, true), styled.New("│", themes.Border.Style()),
		m.column(e.first, row.pieces[newSide], g.text+(m.width-1)%2, l, false))
}

func (m *model) foldRow(e entry, l rowEmphasis) styled.Line {
	if m.width == 0 {
		return styled.New(m.foldLabel(e), themes.Muted.Style())
	}
	paper := themes.Bar
	if l.cursor != themes.Plain {
		paper = l.cursor
	} else if l.selected {
		paper = themes.Selection
	}
	comment := false
	for i := range m.comments {
		comment = comment || i >= e.first && i <= e.last
	}
	flags := m.flags(l.cursor != themes.Plain, comment).Fit(m.geometry.gutter())
	return flags.Add(m.foldLabel(e), themes.Muted.Style()).Fit(m.width).On(paper)
}

func (m *model) flags(cursor, comment bool) styled.Line {
	if !m.geometry.flags {
		return styled.Line{}
	}
	flags := [2]string{" ", " "}
	if cursor {
		flags[0] = "▸"
	}
	if comment {
		flags[1] = "●"
	}
	return styled.New(flags[0]+flags[1], themes.Accent.Bold())
}

// column draws one piece of a screen row: its gutter, then its text.
func (m *model) column(index int, p piece, width int, l rowEmphasis, leftmost bool) styled.Line {
	it, g := &m.items[index], m.geometry
	mark, ink, tint := m.mark(it, p)
	switch {
	case l.selected:
		tint = themes.Selection
	case tint == themes.Plain:
		tint = l.cursor
	}
	commented := m.comments[index]
	gutter := m.flags(leftmost && l.cursor != themes.Plain, p.first && (commented[p.side] || width == g.across && it.state != edited && commented != [2]bool{}))
	if g.marks {
		gutter = gutter.Add(mark+" ", ink.Bold())
	}
	if g.digits > 0 {
		number := ""
		if n := it.number(p.side); n > 0 && p.first {
			number = m.sign + strconv.Itoa(n)
		}
		gutter = gutter.Add(strings.Repeat(" ", g.digits-styled.Width(number))+number+" ", ink.Style())
	}
	if width == 0 {
		return styled.Join(gutter, p.text)
	}
	if l.cursor != themes.Plain {
		gutter = gutter.On(l.cursor)
	}
	return styled.Join(gutter, p.text.Fit(width)).On(tint)
}

func (m *model) mark(it *item, p piece) (string, themes.Ink, themes.Paper) {
	ink := [2]themes.Ink{themes.Removed, themes.Added}[p.side]
	switch {
	case it.kind == noteItem && p.first:
		return it.note.mark, it.note.ink, themes.Plain
	case it.state == same || !p.shown || it.kind == noteItem || it.kind == pictureItem:
		return " ", themes.Muted, themes.Plain
	case it.state == moved:
		return "→", themes.Derived, themes.Plain
	case it.state == edited && m.geometry.split:
		return "~", ink, view.LinePapers[p.side]
	}
	return [2]string{"-", "+"}[p.side], ink, view.LinePapers[p.side]
}

func (m *model) Print(width int, options view.Options) iter.Seq[styled.Line] {
	return func(yield func(styled.Line) bool) {
		const pictureRoom = 24
		// A view of its own keeps the cursor, the marks and opened folds out of print.
		p := newModel(m.content)
		p.width, p.height, p.drawings, p.columns = max(0, width), pictureRoom, map[int]*drawing{}, map[tableKey][]int{}
		p.geometry = p.measure(p.width, options.Split, false)
		if banner := p.banner(); banner != "" {
			for _, row := range p.wrap(styled.New(banner, themes.Muted.Style()), p.width) {
				if !yield(row) {
					return
				}
			}
			return
		}
		for at, more := (position{}), true; more; at, more = p.step(at, 1) {
			if e := p.entries[at.entry]; p.width == 0 && !e.folded && p.items[e.first].kind == pictureItem {
				continue
			}
			if !yield(p.screenRow(at, rowEmphasis{}).TrimRight()) {
				return
			}
		}
	}
}
