package textview

import "docket/parsers/shape/text"

// countedSide is the side by which a changed line is tallied, so that a pair counts once.
func countedSide(kind text.Kind) side {
	if kind.InNew() {
		return newSide
	}
	return oldSide
}

func (m *model) changedLines(yield func(spot) bool) {
	for _, b := range m.diff.Blocks() {
		s := countedSide(b.Kind)
		for i := 0; i < b.N && b.Kind != text.Same; i++ {
			if !yield(spot{side: s, line: [2]int{b.A, b.B}[s] + i}) {
				return
			}
		}
	}
}

// noteDrawn tallies a screen row.
func (m *model) noteDrawn(d *drawing, p position) {
	if s := countedSide(d.row.kind); d.row.kind != text.Same && d.row.draws(s) {
		last := p.sub == d.height()-1 && p.part == len(m.compared(d.row).parts)-1
		m.shown.Draw(spot{side: s, line: d.row.line[s]}, p.part == 0 && p.sub == 0, last)
	}
}

func (m *model) Unshown() (int, string) { return m.shown.Left(), "changed line" }

func (m *model) ToUnshown() bool {
	m.ready()
	at, begun, found := m.shown.Next()
	if !found {
		return false
	}
	if !begun || m.cursor.row != m.rowIndex.find(at.side, at.line) || !m.page(max(1, m.bodyHeight()-1)) {
		m.jump(at)
	}
	return true
}
