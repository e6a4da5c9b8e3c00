package textview

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"docket/parsers/shape/text"
)

func (m *model) Search(query string, backward bool) bool {
	m.ready()
	if query != m.query {
		m.query = query
		clear(m.drawings)
	}
	if query == "" || m.rowIndex.rows == 0 {
		return false
	}
	var target spot
	found := false
	for target = range m.matches(strings.ToLower(query), backward) {
		found = true
		if !m.underCursor(target) {
			break
		}
	}
	if !found {
		return false
	}
	m.unfoldPlace(place{target.side, text.Range{Start: target.line, End: target.line + 1}})
	if d := m.drawing(m.locate(target)); d.fold != "" {
		openIn(&m.folds.lines, d.row.line[newSide])
		m.rebuild()
	}
	m.jump(target)
	return true
}

// underCursor reports whether a spot is in plain view on the cursor's row, so
// that going there would seem to do nothing.
func (m *model) underCursor(at spot) bool {
	d := m.drawing(m.cursor)
	if d.fold != "" || !d.row.draws(at.side) || d.row.line[at.side] != at.line {
		return false
	}
	if d.wraps {
		return m.locateIn(m.cursor.row, at) == m.cursor
	}
	column := m.columnAt(d, m.drawnSide(d.row, at.side), at.offset)
	return column >= m.scroll && column < m.scroll+m.geometry.text-1
}

// matches yields every match of a lower-case query, in the order of the rows,
// from the cursor round to the cursor.
func (m *model) matches(query string, backward bool) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		all := newRowIndex(m.diff.Blocks(), m.geometry.split, folds{all: true})
		start, direction := all.find(m.spot.side, m.spot.line), 1
		if backward {
			direction = -1
		}
		inRow := func(index int) []spot {
			found := m.matchesIn(all.row(index), query)
			if backward {
				slices.Reverse(found)
			}
			return found
		}
		// A match on the line that the cursor's fold starts with is still ahead.
		from := m.spot
		if m.drawing(m.cursor).fold != "" && !backward {
			from.offset--
		}
		own := inRow(start)
		passed := 0
		for passed < len(own) && compareInRow(own[passed], from, all.row(start)) != direction {
			passed++
		}
		for i := 0; i <= all.rows; i++ {
			var found []spot
			switch i {
			case 0:
				found = own[passed:]
			case all.rows:
				found = own[:passed]
			default:
				found = inRow((start + direction*i + all.rows) % all.rows)
			}
			for _, at := range found {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// compareInRow orders the spots of one row by offset, since its lines are drawn level.
func compareInRow(a, b spot, r row) int {
	if r.kind == text.Same {
		a.side = b.side
	}
	return slices.Compare([]int{a.offset, int(a.side)}, []int{b.offset, int(b.side)})
}

func (m *model) matchesIn(r row, query string) []spot {
	var found []spot
	for _, s := range []side{oldSide, newSide} {
		if r.draws(s) && (r.kind != text.Same || s == newSide) {
			for offset := range occurrences(m.docs[s].At(r.line[s]), query) {
				found = append(found, spot{s, r.line[s], offset})
			}
		}
	}
	slices.SortFunc(found, func(a, b spot) int { return compareInRow(a, b, r) })
	return found
}

// occurrences yields the offsets in line of a lower-case query.
func occurrences(line, query string) iter.Seq[int] {
	return func(yield func(int) bool) {
		lower := strings.ToLower(line)
		// Lowering can change a character's size, so two offsets are kept in step.
		offset, lowerOffset := 0, 0
		for from := 0; ; from += len(query) {
			i := strings.Index(lower[from:], query)
			if i < 0 {
				return
			}
			for from += i; lowerOffset < from; {
				r, size := utf8.DecodeRuneInString(line[offset:])
				offset, lowerOffset = offset+size, lowerOffset+utf8.RuneLen(unicode.ToLower(r))
			}
			if !yield(offset) {
				return
			}
		}
	}
}
