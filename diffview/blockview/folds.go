package blockview

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"docket/diffview/view"
	"docket/parsers/shape/blocks"
)

// An entry is an item that is shown or, if folded is set, the items from first to last.
type entry struct {
	first, last int
	folded      bool
}

// kept returns which items stay in view: the changes, a little around each, and
// what they stand under.
func (c *content) kept() []bool {
	keep := make([]bool, len(c.items))
	show := func(i int) {
		for ; i != none && !keep[i]; i = c.items[i].parent {
			keep[i] = true
			if header := i + 1; c.items[i].pair.Block().Kind == blocks.Table && header < len(keep) && c.items[header].kind == rowItem {
				keep[header] = true
			}
		}
	}
	heading := none
	for i := range c.items {
		it := &c.items[i]
		if it.heading() && it.parent == none {
			heading = i
		} else if it.kind == captionItem && it.parent == none && it.pair.Block().Kind != blocks.Table {
			heading = none
		}
		if it.state == same && !it.anchor {
			continue
		}
		show(i)
		show(heading)
		for _, step := range [2]int{-1, 1} {
			reach := 1
			if it.kind == lineItem {
				reach = 2
			}
			for j := i + step; reach > 0 && j >= 0 && j < len(keep) && it.beside(&c.items[j]); j += step {
				show(j)
				if b := c.items[j].pair.Block(); b.Kind != blocks.Paragraph || b.Text != "" || (j-i)*step > 2 {
					reach--
				}
			}
		}
	}
	return keep
}

// beside reports whether one item gives context to another.
func (it *item) beside(other *item) bool {
	return it.kind == other.kind && it.parent == other.parent && it.kind != captionItem && it.kind != pictureItem
}

func (m *model) outline() []entry {
	keep := m.kept()
	var entries []entry
	for i := 0; i < len(keep); {
		end := i + 1
		for !keep[i] && end < len(keep) && !keep[end] {
			end++
		}
		short := end-i == 1 && m.items[i].kind != pictureItem
		if !keep[i] && !short && !m.allOpen && !m.opened[i] {
			entries, i = append(entries, entry{i, end - 1, true}), end
		}
		for ; i < end; i++ {
			entries = append(entries, entry{first: i, last: i})
		}
	}
	return entries
}

// entryOf returns the entry that shows or hides an item.
func (m *model) entryOf(item int) int {
	return sort.Search(len(m.entries), func(e int) bool { return m.entries[e].last >= item })
}

// reveal unfolds an item and returns its entry.
func (m *model) reveal(item int) int {
	if e := m.entries[m.entryOf(item)]; e.folded {
		m.opened[e.first] = true
		m.entries = m.outline()
	}
	return m.entryOf(item)
}

func (m *model) Unfold() error {
	if !m.ready() || m.source {
		return view.ErrNothingFolded
	}
	y, at := m.cursorY(), m.entries[m.cursor.entry]
	switch {
	case at.folded:
		m.opened[at.first] = true
	case slices.ContainsFunc(m.entries, func(e entry) bool { return e.folded }):
		m.allOpen = true
	case m.allOpen || len(m.opened) > 0:
		m.allOpen, m.opened = false, map[int]bool{}
	default:
		return view.ErrNothingFolded
	}
	m.entries, m.jumped = m.outline(), false
	m.cursor.entry = m.entryOf(at.first)
	m.cursor.sub = min(m.cursor.sub, m.heightOf(m.cursor.entry)-1)
	m.frame(y)
	return nil
}

// foldLabel counts what a fold hides, leaving out what is inside something counted.
func (m *model) foldLabel(e entry) string {
	var nouns []string
	counts := map[string]int{}
	for i := e.first; i <= e.last; i++ {
		it := &m.items[i]
		if it.parent >= e.first {
			continue
		}
		noun := it.pair.Block().What
		switch it.kind {
		case lineItem:
			noun = "line"
		case pictureItem:
			noun = "picture"
		}
		counts[noun]++
		if counts[noun] == 1 {
			nouns = append(nouns, noun)
		}
	}
	for i, noun := range nouns {
		nouns[i] = blocks.Counted(counts[noun], noun)
	}
	if len(nouns) != 1 {
		return "⋯ unchanged: " + strings.Join(nouns, ", ")
	}
	count, rest, _ := strings.Cut(nouns[0], " ")
	return fmt.Sprintf("⋯ %s unchanged %s", count, rest)
}
