package blockview

import (
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/text"
)

// A target is a place in one version.
type target struct {
	side  side
	place blocks.Place
}

// resolve returns an anchor's place and the item at which it starts.
func (m *model) resolve(a view.Anchor) (target, int) {
	t, document := target{side: newSide}, m.diff.After()
	if a.Old && !m.source || document == nil {
		t.side, document = oldSide, m.diff.Before()
	}
	if document == nil {
		return t, none
	}
	place, _, err := document.Find(a.Locator)
	if err != nil {
		return t, none
	}
	t.place = place
	start, best, narrowest := blocks.Place{Unit: place.Unit, N: place.N, Part: place.Part}, none, 0
	for i := range m.items {
		if it := &m.items[i]; it.kind != noteItem && it.kind != lineItem {
			// A paragraph in a nested table is within a row of each table.
			if p := it.place(t.side); start.Overlaps(p) && (best == none || p.End()-p.N < narrowest) {
				best, narrowest = i, p.End()-p.N
			}
		}
	}
	return t, best
}

// within reports whether an item is part of a target.
func (m *model) within(index int, t target) bool {
	for ; index != none && t.place.Unit != ""; index = m.items[index].parent {
		it := &m.items[index]
		if t.place.Overlaps(it.place(t.side)) {
			return true
		}
		if it.pair.Block().Aside {
			break
		}
	}
	return false
}

// selection returns the first and last items of the range, or of the cursor's entry.
func (m *model) selection() (from, to int) {
	e := m.entries[m.cursor.entry]
	if m.selected == none {
		return e.first, e.last
	}
	return min(m.selected, e.first), max(m.selected, e.last)
}

func (m *model) Select(on bool) {
	m.selected, m.highlighted = none, target{}
	if on && m.ready() {
		m.selected = m.entries[m.cursor.entry].first
	}
}

func (m *model) Cursor() view.Anchor {
	if !m.ready() {
		return view.Anchor{}
	}
	from, to := m.selection()
	for _, s := range [2]side{newSide, oldSide} {
		var place blocks.Place
		for i := from; i <= to; i++ {
			p := m.items[i].place(s)
			if from < to && p.Unit == "table" {
				continue // A range names a table by its paragraphs.
			}
			place = place.Through(p)
		}
		if place.Unit != "" {
			return view.Anchor{Locator: place.String(), Old: s == oldSide}
		}
	}
	return view.Anchor{}
}

func (m *model) GoTo(a view.Anchor) bool {
	if !m.ready() {
		return a.Locator == ""
	}
	if a.Locator == "" {
		m.selected, m.highlighted = none, target{}
		m.put(position{})
		return true
	}
	t, start := m.resolve(a)
	if start == none {
		return false
	}
	m.selected, m.highlighted = none, t
	for _, e := range m.entries {
		for i := max(start, e.first); e.folded && i <= e.last; i++ {
			if m.within(i, t) {
				m.opened[e.first] = true
				break
			}
		}
	}
	m.entries = m.outline()
	m.jump(start)
	return true
}

func (m *model) Mark(anchors []view.Anchor) {
	m.comments = map[int][2]bool{}
	for _, a := range anchors {
		if t, i := m.resolve(a); i != none {
			sides := m.comments[i]
			sides[t.side] = true
			m.comments[i] = sides
		}
	}
}

func (m *model) Search(query string, backward bool) bool {
	if !m.ready() {
		return false
	}
	if query != m.query {
		m.query = query
		clear(m.drawings)
	}
	if query == "" {
		return false
	}
	by, at, n := 1, m.entries[m.cursor.entry], len(m.items)
	if backward {
		by = -1
	}
	f := finder{query: strings.ToLower(query), lines: map[*blocks.Block]*text.Document{}}
	// The item under the cursor is looked at first, for what lies past the cursor, and last.
	for k := range n + 1 {
		i := ((at.first+k*by)%n + n) % n
		if !f.matches(&m.items[i]) || k == 0 && at.folded && backward {
			continue
		}
		subs := m.matchingRows(i, f.query)
		if k == 0 && !at.folded {
			subs = slices.DeleteFunc(subs, func(sub int) bool { return (sub-m.cursor.sub)*by <= 0 })
		}
		if len(subs) == 0 {
			continue
		}
		if backward {
			slices.Reverse(subs)
		}
		m.cursor, m.jumped = position{m.reveal(i), subs[0]}, false
		m.frame(m.bodyHeight() / 3)
		return true
	}
	return false
}

// matchingRows returns the rows of an item that have a match in them or, if every
// match is broken across two, its first.
func (m *model) matchingRows(index int, query string) []int {
	has := func(line styled.Line) bool { return strings.Contains(strings.ToLower(line.String()), query) }
	var subs []int
	for sub, row := range m.drawing(index).rows {
		if has(row.pieces[0].text) || has(row.pieces[1].text) {
			subs = append(subs, sub)
		}
	}
	if subs == nil {
		return []int{0}
	}
	return subs
}

type finder struct {
	query string
	lines map[*blocks.Block]*text.Document
}

func (f finder) has(s string) bool { return strings.Contains(strings.ToLower(s), f.query) }

func (f finder) matches(it *item) bool {
	if it.kind == noteItem || it.kind == pictureItem {
		return f.has(it.note.text)
	}
	for _, s := range [2]side{newSide, oldSide} {
		if it.on(s) && f.matchesOn(it, s) {
			return true
		}
	}
	return false
}

func (f finder) matchesOn(it *item, s side) bool {
	b := blockOn(it.pair, s)
	switch it.kind {
	case captionItem:
		return f.has(caption(b).String())
	case lineItem:
		if f.lines[b] == nil {
			f.lines[b] = text.Of(b.Text)
		}
		return f.has(f.lines[b].At(it.line[s]))
	case rowItem:
		return slices.ContainsFunc(b.Children, func(cell *blocks.Block) bool {
			return slices.ContainsFunc(cell.Children, func(p *blocks.Block) bool { return f.has(p.Text) })
		})
	}
	return f.has(b.Text) || f.has(b.Number)
}
