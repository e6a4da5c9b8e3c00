package pairing

import "slices"

// The two directions of a table, as indexes.
const (
	down   = 0
	across = 1
)

// A labelling is a matching by content, put right where labels contradict it.
type labelling struct {
	*matcher
	// headings are each version's row of labels, or None, and labels its columns of them.
	headings [2]int
	labels   [2][]int
	// byContent has, for each direction, the old row or column that had the content of a new one which labels took from it.
	byContent [2]map[int]int
	// changed has the changes of each row, and of each column, of the new version.
	changed [2]map[int][]change
	// lines holds, for each direction, those that have been asked for.
	lines map[[2]int]*line
}

// followLabels pairs again the rows and columns whose labels say that they are others than their content does.
func (m *matcher) followLabels(byValues *Axis) *labelling {
	l := &labelling{matcher: m, headings: [2]int{m.tables[Old].heading(), m.tables[New].heading()}}
	if l.joinShuffledColumns(byValues) || m.sums[Old] == nil {
		m.sumBoth()
	}
	if l.findLabels() {
		l.byContent[down] = m.rows.relabel(func(side, i int) uint64 { return labelOf(m.tables[side].row(i), l.labels[side]) }, m.sums)
	}
	if l.headed() && m.tables[Old].headsMost(l.headings[Old]) {
		l.byContent[across] = m.cols.relabel(func(side, col int) uint64 {
			return labelOf(m.tables[side].row(l.headings[side]), []int{col})
		}, [2][]uint64{})
	}
	if l.byContent[across] != nil {
		m.sumBoth()
		if m.rows.free(Old, l.headings[Old]) && m.rows.free(New, l.headings[New]) {
			m.rows.join(l.headings[Old], l.headings[New])
			m.rows.findMoves()
		}
	}
	if l.byContent[down] != nil {
		l.rejoinUnlabelled()
	}
	return l
}

// headed reports whether both versions have the same row of headings. The first row of a list is not one if it has moved.
func (l *labelling) headed() bool {
	old, now := l.headings[Old], l.headings[New]
	return old != None && now != None && (l.rows.Other(Old, old) == now || l.rows.free(Old, old) && l.rows.free(New, now))
}

// findLabels reports whether the rows of both versions have labels.
func (l *labelling) findLabels() bool {
	cols, counter := l.tables[Old].labelColumns(l.headings[Old])
	var counterparts []int
	for _, col := range cols {
		counterparts = append(counterparts, l.cols.Other(Old, col))
	}
	// A count that got longer or shorter was made anew, for rows that came or went.
	if cols == nil || slices.Contains(counterparts, None) || counter && l.tables[Old].counts[cols[0]] != l.tables[New].counts[counterparts[0]] {
		return false
	}
	l.labels = [2][]int{cols, counterparts}
	return true
}

// joinShuffledColumns pairs columns that stand in one place, and hold the same values in other rows.
func (m *matcher) joinShuffledColumns(byValues *Axis) (joined bool) {
	m.cols.gaps(func(before, after []int) {
		for _, i := range before {
			if j := byValues.Other(Old, i); slices.Contains(after, j) && m.sameValues(Pair{i, j}) {
				m.cols.join(i, j)
				joined = true
			}
		}
	})
	if joined {
		m.cols.findMoves()
	}
	return joined
}

// sameValues reports whether two columns have several values, and most of them in common.
func (m *matcher) sameValues(col Pair) bool {
	sides, shared := map[Key]int{}, 0
	for side, t := range m.tables {
		for i := range t.height() {
			if key := keyAt(t.row(i), int32(col[side])); key != 0 {
				sides[key] |= 1 << side
			}
		}
	}
	for _, in := range sides {
		if in == 1<<Old|1<<New {
			shared++
		}
	}
	return shared > 2 && shared*5 >= len(sides)*3
}

// relabel pairs by label, which is 0 for none, where two that both versions have were taken for each
// other, or one was left over on both sides. A label that is new or gone is a renaming, and contradicts
// nothing. It returns the pairs that it undid, from the new index to the old, or nil if it changed nothing.
// Pairs whose sums agree, if any are given, have one label.
func (x *Axis) relabel(label func(side, i int) uint64, sums [2][]uint64) (undone map[int]int) {
	// astray has the indexes that are not paired with one of their own label.
	astray, order := map[uint64]*[2][]int{}, []uint64{}
	for side := range x.other {
		for i := range x.other[side] {
			other := x.Other(side, i)
			if other != None && sums[side] != nil && sums[side][i] == sums[1-side][other] {
				continue
			}
			own := label(side, i)
			if own == 0 || other != None && label(1-side, other) == own {
				continue
			}
			if astray[own] == nil {
				astray[own], order = &[2][]int{}, append(order, own)
			}
			astray[own][side] = append(astray[own][side], i)
		}
	}
	inBoth := func(l uint64) bool { return astray[l] != nil && len(astray[l][Old]) == len(astray[l][New]) }
	var waiting []uint64
	for _, l := range order {
		if !inBoth(l) {
			continue
		}
		olds, news := astray[l][Old], astray[l][New]
		if len(olds) == 1 && x.free(Old, olds[0]) && x.free(New, news[0]) ||
			slices.ContainsFunc(olds, func(i int) bool { return !x.free(Old, i) && inBoth(label(New, x.Other(Old, i))) }) {
			waiting = append(waiting, l)
		}
	}
	if waiting == nil {
		return nil
	}
	undone = map[int]int{}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if !inBoth(waiting[0]) {
			continue
		}
		indexes := astray[waiting[0]]
		delete(astray, waiting[0])
		for k, i := range indexes[Old] {
			j := indexes[New][k]
			for _, p := range [2]Pair{{i, x.Other(Old, i)}, {x.Other(New, j), j}} {
				if p[Old] != None && p[New] != None {
					x.part(p)
					undone[p[New]], waiting = p[Old], append(waiting, label(Old, p[Old]), label(New, p[New]))
				}
			}
			x.join(i, j)
		}
	}
	x.findMoves()
	return undone
}

// rejoinUnlabelled pairs the rows that labels left over with those between the same neighbours.
func (l *labelling) rejoinUnlabelled() {
	for j := range l.rows.Len(New) {
		if l.rows.Moved(j) && l.sums[New][j] == 0 {
			l.rows.part(Pair{l.rows.Other(New, j), j})
		}
	}
	l.rows.findMoves()
	l.rows.gaps(func(before, after []int) {
		if slices.EqualFunc(before, after, func(i, j int) bool {
			return labelOf(l.tables[Old].row(i), l.labels[Old]) == labelOf(l.tables[New].row(j), l.labels[New])
		}) {
			for k, i := range before {
				l.rows.join(i, after[k])
			}
		}
	})
	l.rows.gaps(l.joinAlike)
	l.rows.gaps(l.joinInPlace)
}
