package pairing

import (
	"cmp"
	"maps"
	"slices"
)

// columnScores is the evidence that an old and a new column are the same.
type columnScores map[Pair]float64

// mostAlike bounds the work on a value that stands in very many columns.
const mostAlike = 64

// An occurrence is a value seen in a column.
type occurrence struct {
	key       Key
	side, col int32
}

// addEvidence lets each value vote for the pairs of columns that hold it. A value in
// many columns has less to say about each.
func (v columnScores) addEvidence(seen []occurrence) {
	slices.SortFunc(seen, func(a, b occurrence) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return int(cmp.Or(a.side-b.side, a.col-b.col))
	})
	seen = slices.Compact(seen)
	for len(seen) > 0 {
		split, end := 0, 0
		for ; end < len(seen) && seen[end].key == seen[0].key; end++ {
			if seen[end].side == Old {
				split++
			}
		}
		if n := max(split, end-split); n <= mostAlike {
			for _, a := range seen[:split] {
				for _, b := range seen[split:end] {
					v[Pair{int(a.col), int(b.col)}] += 1 / float64(n)
				}
			}
		}
		seen = seen[end:]
	}
}

// columnsByValues pairs columns that hold the same values, in whatever rows. It also counts their cells.
func columnsByValues(tables [2]*Table) *Axis {
	const sample, top = 4000, 3
	// The same values are drawn from both sides, and each column's heading.
	limit := Key(float64(^Key(0)) * min(1, sample/float64(len(tables[Old].Entries))))
	var seen []occurrence
	for side, t := range tables {
		counts, weak, last := make([]int, t.Width), make([]int, t.Width), make([]Key, t.Width)
		t.counts, t.weak = counts, weak
		for _, e := range t.Entries {
			weak[e.Col] += int(e.Key & 1)
			counts[e.Col]++
			if (e.Key <= limit || counts[e.Col] <= top) && e.Key != last[e.Col] {
				seen, last[e.Col] = append(seen, occurrence{e.Key, int32(side), e.Col}), e.Key
			}
		}
		t.mostCells = slices.Max(counts)
	}
	v := columnScores{}
	v.addEvidence(seen)
	return v.bestPairs(tables)
}

// columnsByRows pairs columns that hold the same values in rows that are paired.
func (m *matcher) columnsByRows() *Axis {
	const sample = 8000
	step, v := 1+len(m.tables[Old].Entries)/sample, columnScores{}
	var seen []occurrence
	for i, n := 0, 0; i < m.rows.Len(Old); i++ {
		if m.rows.free(Old, i) || m.sums[Old][i] == 0 {
			continue
		}
		n++
		if n > 3 && n%step != 0 {
			continue
		}
		seen = seen[:0]
		for side, row := range (Pair{i, m.rows.Other(Old, i)}) {
			for _, e := range m.tables[side].row(row) {
				seen = append(seen, occurrence{e.Key, int32(side), e.Col})
			}
		}
		v.addEvidence(seen)
	}
	return v.bestPairs(m.tables)
}

// bestPairs takes the best supported pairs first, and fills the gaps between them.
func (v columnScores) bestPairs(tables [2]*Table) *Axis {
	x := newAxis(tables[Old].Width, tables[New].Width)
	distance := func(p Pair) int { return max(p[Old]-p[New], p[New]-p[Old]) }
	ranked := slices.SortedFunc(maps.Keys(v), func(p, q Pair) int {
		return cmp.Or(cmp.Compare(v[q], v[p]), distance(p)-distance(q), p[Old]-q[Old], p[New]-q[New])
	})
	for _, p := range ranked {
		if x.free(Old, p[Old]) && x.free(New, p[New]) {
			x.join(p[Old], p[New])
		}
	}
	var counts, weak [2][]int
	for side, t := range tables {
		counts[side], weak[side] = t.counts, t.weak
	}
	// A move needs more behind it than one value met by chance.
	x.findMoves()
	for j := range x.Len(New) {
		if i := x.Other(New, j); x.Moved(j) && v[Pair{i, j}] < min(1.5, float64(counts[New][j])/2) {
			x.other[Old][i], x.other[New][j] = None, None
		}
	}
	x.findMoves()
	x.gaps(func(before, after []int) {
		const few = 2
		for len(before) > 0 && len(after) > 0 {
			a, b := counts[Old][before[0]], counts[New][after[0]]
			switch {
			case a > 0 && b == 0 && len(before) > len(after):
				before = before[1:]
			case b > 0 && a == 0 && len(after) > len(before):
				after = after[1:]
			default:
				// A column of formulas has nothing in common with one that was filled or pasted over it.
				filled := len(before) == len(after) && (2*weak[Old][before[0]] > a || 2*weak[New][after[0]] > b)
				if min(a, b) == 0 || max(a, b) <= few || len(v) == 0 || filled {
					x.join(before[0], after[0])
				}
				before, after = before[1:], after[1:]
			}
		}
	})
	return x
}
