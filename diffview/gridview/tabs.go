package gridview

import (
	"fmt"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/themes"
)

// summary is a sheet's name with the counts of its changes, as in "Q3 ~2 +1 ≈1".
func (p *page) summary(name themes.Style, widest int) styled.Line {
	line := styled.New(p.Sheet().Name, name).Truncate(widest)
	if p.Sheet().Visibility != grid.Visible {
		line = line.Add(" (hidden)", themes.Muted.Style())
	}
	for _, count := range []struct {
		sign string
		ink  themes.Ink
		n    int
	}{{"~", themes.Changed, p.counts.Changed}, {"+", themes.Added, p.counts.Added}, {"-", themes.Removed, p.counts.Removed},
		{"→", themes.Derived, p.counts.Moved}, {"≈", themes.Derived, p.derived}} {
		if count.n > 0 && p.Both() {
			line = line.Add(fmt.Sprint(" ", count.sign, count.n), count.ink.Style())
		}
	}
	if p.Sheets[before] == nil {
		line = line.Add(" new", themes.Added.Style())
	} else if p.Sheets[after] == nil {
		line = line.Add(" removed", themes.Removed.Style())
	}
	if p.needsAttention {
		line = line.Add(" !", themes.Warning.Bold())
	}
	return line
}

func (m *model) tab(i int) styled.Line {
	const widest = 24
	p, ends, name := m.pages[i], [2]string{" ", " "}, themes.Muted.Style()
	if p == m.page {
		ends, name = [2]string{"[", "]"}, themes.Text.Bold()
	} else if len(p.stops) > 0 {
		name = themes.Text.Style()
	}
	line := styled.Join(styled.New(ends[0], themes.Accent.Bold()), p.summary(name, widest))
	if slices.ContainsFunc(m.comments, func(c place) bool { return c.page == p }) {
		line = line.Add(" ●", themes.Accent.Style())
	}
	return line.Add(ends[1]+" ", themes.Accent.Bold())
}

// tabs draws as many sheets as fit around the one in view. An arrow stands out if it hides changes.
func (m *model) tabs() styled.Line {
	from, to := m.page.index, m.page.index+1
	room := m.width - 2 - m.tab(from).Width()
	for grew := true; grew; {
		grew = false
		if to < len(m.pages) && m.tab(to).Width() <= room {
			room, to, grew = room-m.tab(to).Width(), to+1, true
		}
		if from > 0 && m.tab(from-1).Width() <= room {
			room, from, grew = room-m.tab(from-1).Width(), from-1, true
		}
	}
	var b styled.Builder
	more := func(glyph string, hidden []*page, next int) {
		style := themes.Muted.Style()
		if slices.ContainsFunc(hidden, func(p *page) bool { return len(p.stops) > 0 }) {
			style = themes.Changed.Bold()
		}
		b.Add(arrow(glyph, len(hidden) > 0), style)
		m.hits.tabs = append(m.hits.tabs, hit{b.Width(), next})
	}
	more("‹", m.pages[:from], from-1)
	for i := from; i < to; i++ {
		b.Append(m.tab(i))
		m.hits.tabs = append(m.hits.tabs, hit{b.Width(), i})
	}
	more("›", m.pages[to:], to)
	return b.Line()
}

// banner says what happened to the sheet itself, and how an ambiguous file was read.
func (m *model) banner() (lines []styled.Line) {
	if doubt := m.diff.Doubt(); doubt != "" {
		lines = wrapHanging(styled.New(" ? ", themes.Warning.Bold()), styled.Plain(doubt), m.width)
	}
	edits := m.page.editsAt(griddiff.Whole())
	for i := range edits {
		lines = append(lines, editSentence(&edits[i], m.page.Change(&edits[i]).Detail, m.width)...)
	}
	if m.page.Sheet().Name == "" && len(m.page.stops) == 0 && !m.source && m.page.Both() {
		lines = append(lines, styled.New(" Every cell is the same.", themes.Muted.Style()))
	}
	return lines
}

func editSign(e *griddiff.Edit) (string, themes.Ink) {
	switch {
	case e.Flags.NeedAttention():
		return "!", themes.Warning
	case e.Flags != 0:
		return "≈", themes.Derived
	}
	return view.Sign(e.Op)
}

// editSentence is a sentence on an edit, after its sign.
func editSentence(e *griddiff.Edit, sentence string, width int) []styled.Line {
	sign, ink := editSign(e)
	style := themes.Style{}
	if e.Flags.NeedAttention() {
		style = ink.Style()
	}
	return wrapHanging(styled.New(" "+sign+" ", ink.Bold()), styled.New(sentence, style), width)
}

// wrapHanging wraps a body beside a lead. A width of 0 is no limit.
func wrapHanging(lead, body styled.Line, width int) []styled.Line {
	const leastRoom = 8
	if width == 0 || lead.Width()+body.Width() <= width {
		return []styled.Line{styled.Join(lead, body)}
	}
	if width-lead.Width() < leastRoom {
		return styled.Join(lead, body).Wrap(width)
	}
	lines := body.Wrap(width - lead.Width())
	for i := range lines {
		lines[i], lead = styled.Join(lead, lines[i]), styled.Space(lead.Width(), themes.Plain)
	}
	return lines
}
