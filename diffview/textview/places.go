package textview

import (
	"docket/diffview/view"
	"docket/parsers/shape/text"
)

func (m *model) Select(on bool) {
	m.ready()
	m.selecting, m.highlighted = on && m.rowIndex.rows > 0, place{}
	m.selected, m.selectedRow = m.spot, m.cursor.row
}

func (m *model) Cursor() view.Anchor {
	m.ready()
	if m.rowIndex.rows == 0 {
		return view.Anchor{}
	}
	from, to := m.cursor.row, m.cursor.row
	if m.selecting {
		from, to = min(from, m.selectedRow), max(to, m.selectedRow)
	}
	if lines := m.rowIndex.span(newSide, from, to); lines.End > 0 {
		return view.Anchor{Locator: lines.String()}
	}
	return view.Anchor{Locator: m.rowIndex.span(oldSide, from, to).String(), Old: true}
}

func (m *model) find(anchor view.Anchor) (place, bool) {
	s := newSide
	if anchor.Old && !m.source || m.docs[newSide] == nil {
		s = oldSide
	}
	lines, err := m.docs[s].Find(anchor.Locator)
	return place{s, lines}, err == nil
}

func (m *model) GoTo(anchor view.Anchor) bool {
	m.ready()
	if anchor.Locator == "" {
		m.Select(false)
		m.Move(view.Top)
		return true
	}
	p, ok := m.find(anchor)
	if !ok {
		return false
	}
	m.selecting, m.highlighted = false, p
	m.unfoldPlace(p)
	m.jump(spot{p.side, p.Start, 0})
	return true
}

func (m *model) Mark(anchors []view.Anchor) {
	m.comments = m.comments[:0]
	for _, anchor := range anchors {
		if p, ok := m.find(anchor); ok {
			m.comments = append(m.comments, p)
		}
	}
}

// unfoldPlace opens the folds of whole lines that hide any of a place.
func (m *model) unfoldPlace(p place) {
	opened := false
	for _, r := range m.rowIndex.runs {
		if r.shows == showFold && r.row(0).within(p) {
			openIn(&m.folds.runs, r.B)
			opened = true
		}
	}
	if opened {
		m.rebuild()
	}
}

func (m *model) Unfold() error {
	m.ready()
	if m.source || m.rowIndex.rows == 0 {
		return view.ErrNothingFolded
	}
	y := m.cursorY()
	switch d := m.drawing(m.cursor); {
	case d.row.shows == showFold:
		openIn(&m.folds.runs, d.row.line[newSide])
	case d.fold != "":
		openIn(&m.folds.lines, d.row.line[newSide])
	case m.anyFolded():
		m.folds.all = true
	case m.folds.all || len(m.folds.runs)+len(m.folds.lines) > 0:
		m.folds = folds{}
	default:
		return view.ErrNothingFolded
	}
	m.rebuild()
	m.restore(y)
	return nil
}

func (m *model) anyFolded() bool {
	if m.folds.all {
		return false
	}
	for _, r := range m.rowIndex.runs {
		if r.shows == showFold {
			return true
		}
		for i := 0; i < r.rows() && r.Kind != text.Added && r.Kind != text.Removed; i++ {
			if m.foldsInside(r.row(i)) {
				return true
			}
		}
	}
	return false
}

func (m *model) foldsInside(pair row) bool {
	if max(len(m.docs[oldSide].At(pair.line[oldSide])), len(m.docs[newSide].At(pair.line[newSide]))) <= longLine {
		return false
	}
	for _, p := range m.compared(pair).parts {
		if p.folded > 0 {
			return true
		}
	}
	return false
}
