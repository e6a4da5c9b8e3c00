package blockview

func (c *content) changedItems(yield func(int) bool) {
	for i := range c.items {
		if c.items[i].state != same && !yield(i) {
			return
		}
	}
}

// noteDrawn tallies a screen row.
func (m *model) noteDrawn(p position) {
	if e := m.entries[p.entry]; !e.folded && m.items[e.first].state != same {
		m.shown.Draw(e.first, p.sub == 0, p.sub == m.heightOf(p.entry)-1)
	}
}

func (m *model) Unshown() (int, string) { return m.shown.Left(), "change" }

func (m *model) ToUnshown() bool {
	index, begun, found := m.shown.Next()
	if !found || !m.ready() {
		return false
	}
	to := position{entry: m.reveal(index)}
	if begun && m.cursor.entry == to.entry && m.top.entry <= to.entry {
		below, _ := m.walk(m.top, m.bodyHeight())
		if below.entry == to.entry {
			to = below
		}
	}
	m.cursor, m.jumped = to, false
	m.frame(0)
	return true
}
