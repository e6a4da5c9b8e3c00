package textview

import (
	"slices"
	"strconv"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/text"
	"docket/themes"
)

// minText is the narrowest column of text for which a gutter gives way.
const minText = 10

// A geometry divides the width of the pane. Each of its one or two columns has
// a gutter (cursor, comment, mark, line numbers) and then text.
type geometry struct {
	split bool
	// flags is set if the gutter has room for the cursor and a comment.
	flags, marks bool
	// numbers is how many line numbers a gutter shows, each digits wide.
	numbers, digits int
	// text is the width of a column's text; 0 is no limit.
	text int
}

func (g geometry) gutter() int {
	width := g.numbers * (g.digits + 1)
	if g.flags {
		width += 2
	}
	if g.marks {
		width += 2
	}
	return width
}

// measure returns the fullest geometry that leaves room to read.
func (m *model) measure(width int, split, onScreen bool) geometry {
	g := geometry{flags: onScreen, marks: !m.source, numbers: 1}
	g.digits = len(strconv.Itoa(max(m.docs[oldSide].Len(), m.docs[newSide].Len())))
	if width == 0 {
		return g
	}
	twoVersions := !m.source && m.docs[oldSide] != nil && m.docs[newSide] != nil
	if half := (width - 1) / 2; twoVersions && split && half-g.gutter() >= minText {
		g.split, width = true, half
	} else if twoVersions && width-g.gutter()-g.digits > 3*minText {
		g.numbers = 2
	}
	if width-g.gutter() < minText {
		g.numbers = 0
	}
	if width-g.gutter() < minText {
		g.flags = false
	}
	if width-g.gutter() < 2 {
		g.marks = false
	}
	g.text = width - g.gutter()
	return g
}

// A rowEmphasis is how one screen row stands out.
type rowEmphasis struct {
	// cursor is the cursor's background, or Plain on other rows.
	cursor   themes.Paper
	selected bool
}

func (m *model) Render(focused bool) []styled.Line {
	m.ready()
	frame := make([]styled.Line, 0, m.height)
	if banner := m.banner(); banner != "" {
		frame = append(frame, styled.New(" "+banner, themes.Muted.Style()))
	}
	for p, more := m.top, m.rowIndex.rows > 0; more && len(frame) < m.height; {
		l := rowEmphasis{selected: m.selecting && p.row >= min(m.selectedRow, m.cursor.row) && p.row <= max(m.selectedRow, m.cursor.row)}
		if p == m.cursor {
			l.cursor = themes.IdleCursor
			if focused {
				l.cursor = themes.Cursor
			}
		}
		d := m.drawing(p)
		m.noteDrawn(d, p)
		frame = append(frame, m.screenRow(d, p, l))
		if len(frame) < m.height {
			p, more = m.next(p)
		}
	}
	return styled.Block(frame, m.width, m.height)
}

func (m *model) screenRow(d *drawing, p position, l rowEmphasis) styled.Line {
	l.selected = l.selected || d.row.within(m.highlighted)
	switch {
	case d.row.shows == showFold:
		return m.foldRow(d, l)
	case m.geometry.split:
		return styled.Join(m.column(d, p, oldSide, l), styled.New("│", themes.Border.Style()),
			m.column(d, p, newSide, l), styled.Space((m.width-1)%2, m.tint(d.row, newSide, l)))
	}
	return m.column(d, p, d.row.side(), l)
}

func (m *model) foldRow(d *drawing, l rowEmphasis) styled.Line {
	paper := themes.Bar
	if l.cursor != themes.Plain {
		paper = l.cursor
	} else if l.selected {
		paper = themes.Selection
	}
	var b styled.Builder
	m.addFlags(&b, l.cursor != themes.Plain, m.commented(d.row, oldSide) || m.commented(d.row, newSide))
	b.Add(strings.Repeat(" ", m.geometry.gutter()-b.Width())+d.fold, themes.Muted.Style())
	return b.Line().Fit(m.width).On(paper)
}

func (m *model) commented(r row, s side) bool {
	return slices.ContainsFunc(m.comments, func(p place) bool { return p.side == s && r.within(p) })
}

func (m *model) addFlags(b *styled.Builder, cursor, comment bool) {
	if !m.geometry.flags {
		return
	}
	flags := [2]string{" ", " "}
	if cursor {
		flags[0] = "▸"
	}
	if comment {
		flags[1] = "●"
	}
	b.Add(flags[0]+flags[1], themes.Accent.Bold())
}

// tint is the background of one side's text.
func (m *model) tint(r row, s side, l rowEmphasis) themes.Paper {
	switch {
	case l.selected:
		return themes.Selection
	case r.kind != text.Same && r.draws(s):
		return view.LinePapers[s]
	case r.kind == text.Same:
		return l.cursor
	}
	return themes.Plain
}

// column draws one side of a screen row: its gutter, then its text.
func (m *model) column(d *drawing, p position, s side, l rowEmphasis) styled.Line {
	var body styled.Line
	switch {
	case d.fold != "":
		body = styled.New(d.fold, themes.Muted.Style())
	case p.sub < len(d.rows[s]) && d.wraps:
		body = d.rows[s][p.sub]
	case p.sub < len(d.rows[s]):
		body = m.scrolled(d, s)
	}
	tint := m.tint(d.row, s, l)
	paper := tint
	if l.cursor != themes.Plain {
		paper = l.cursor
	}
	gutter := m.gutter(d.row, s, p.part == 0 && p.sub == 0, l.cursor != themes.Plain)
	return styled.Join(gutter.On(paper), body.Fit(m.geometry.text).On(tint))
}

func (m *model) gutter(r row, s side, startsLine, cursor bool) styled.Line {
	g := m.geometry
	var b styled.Builder
	comment := m.commented(r, s) || !g.split && m.commented(r, oldSide)
	m.addFlags(&b, cursor && (!g.split || s == oldSide), comment && startsLine)
	mark, ink := m.mark(r, s)
	if g.marks {
		b.Add(mark+" ", ink.Bold())
	}
	for i := range g.numbers {
		numbered, number := s, ""
		if g.numbers == 2 {
			numbered = side(i)
		}
		if startsLine && r.draws(numbered) {
			number = strconv.Itoa(r.line[numbered] + 1)
		}
		b.Add(strings.Repeat(" ", g.digits-len(number))+number+" ", ink.Style())
	}
	return b.Line()
}

func (m *model) mark(r row, s side) (string, themes.Ink) {
	switch {
	case r.kind == text.Same || !r.draws(s):
		return " ", themes.Muted
	case r.draws(oldSide) && r.draws(newSide):
		return "~", [...]themes.Ink{themes.Removed, themes.Added}[s]
	case s == oldSide:
		return "-", themes.Removed
	}
	return "+", themes.Added
}

// scrolled returns what is in view of a line that does not wrap. An edge that
// hides text has a "…", picked out if some of that text differs.
func (m *model) scrolled(d *drawing, s side) styled.Line {
	line, changed := d.rows[s][0], d.whole[s].changed
	from, to := m.scroll, m.scroll+m.geometry.text
	edge := func(hidesChange bool) styled.Line {
		if hidesChange {
			return styled.New("…", themes.Warning.Bold().On(view.WordPapers[s]))
		}
		return styled.New("…", themes.Muted.Style())
	}
	var left, right styled.Line
	if from > 0 && line.Width() > 0 {
		from++
		left = edge(changed.End > 0 && changed.Start < from)
	}
	if line.Width() > to {
		to--
		right = edge(changed.End > to)
	}
	return styled.Join(left, line.Cut(from, to), right)
}
