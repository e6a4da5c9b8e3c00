package pairing

import (
	"cmp"
	"slices"
	"sync"

	"docket/parsers/align"
)

// matchRows pairs equal rows and rows that share a rare value, wherever they are,
// and then rows that look alike and stand between the same neighbours.
func (m *matcher) matchRows() {
	m.rows = newAxis(m.tables[Old].height(), m.tables[New].height())
	ids, lone := m.classify()
	hints := m.joinByRareValues(ids, lone)
	m.joinEqual(ids[Old], ids[New], func(i, j int) { m.rows.join(i, j) })
	// A row that has equals is taken to have moved only if others did, or nothing near it is alike.
	m.joinMoved(ids, false)
	m.rows.findMoves()
	if m.rows.Reordered() {
		m.joinMoved(ids, true)
		m.rows.findMoves()
	}
	m.rows.gaps(func(before, after []int) {
		const scoredInFull = 1 << 16
		if len(before)*len(after) <= scoredInFull {
			return
		}
		a, b := make([]int32, len(before)), make([]int32, len(after))
		for k, i := range before {
			a[k] = hints[i]
		}
		for k, j := range after {
			b[k] = int32(j) + 1
		}
		m.joinEqual(a, b, func(i, j int) { m.rows.join(before[i], after[j]) })
	})
	m.rows.gaps(m.joinAlike)
	m.joinMoved(ids, true)
	m.rows.findMoves()
	m.rows.gaps(m.joinInPlace)
}

func (m *matcher) sumBoth() {
	var summing sync.WaitGroup
	summing.Go(func() { m.sumRows(Old) })
	m.sumRows(New)
	summing.Wait()
}

func (m *matcher) sumRows(side int) {
	t, other := m.tables[side], m.cols.other[side]
	sums := make([]uint64, t.height())
	for i := range sums {
		var sum uint64
		for _, e := range t.row(i) {
			if col := other[e.Col]; col != None {
				if side == New {
					col = e.Col
				}
				sum += Mix(uint64(col)<<32 | uint64(e.Key))
			}
		}
		sums[i] = sum
	}
	m.sums[side] = sums
}

// classify numbers rows so that equal ones have one id, which is 0 for blank
// ones, and lists the rows that have no equal on the other side.
func (m *matcher) classify() (ids [2][]int32, lone [2][]int) {
	m.sumBoth()
	known := make(map[uint64]int32, min(m.tables[Old].height(), len(m.tables[Old].Entries)))
	// seen has a bit for each side that has an id. firsts is the first row with it.
	seen, firsts, next := []uint8{3}, []int32{0}, 0
	for side, sums := range m.sums {
		ids[side] = make([]int32, len(sums))
		for i, sum := range sums {
			if sum == 0 {
				continue
			}
			var id int32
			if side == New && next < len(ids[Old]) && m.sums[Old][next] == sum { // Most rows follow the one they did.
				id, next = ids[Old][next], next+1
			} else if id = known[sum]; id == 0 {
				id, seen, firsts = int32(len(seen)), append(seen, 0), append(firsts, int32(i))
				known[sum] = id
			} else if side == New {
				next = int(firsts[id]) + 1
			}
			ids[side][i] = id
			seen[id] |= 1 << side
		}
	}
	for side := range ids {
		for i, id := range ids[side] {
			if seen[id] != 3 {
				lone[side] = append(lone[side], i)
			}
		}
	}
	return ids, lone
}

// joinByRareValues gives one id to two rows that are much alike and share a value
// that no other row has in that column. For the old rows that share no more than
// such a value, it returns the new row plus one.
func (m *matcher) joinByRareValues(ids [2][]int32, lone [2][]int) (hints []int32) {
	const mostColumns, sure, likely = 32, 0.75, 0.5
	type candidate struct {
		Pair
		share float64
	}
	var candidates []candidate
	taken := [2][]bool{make([]bool, len(ids[Old])), make([]bool, len(ids[New]))}
	next := int32(len(ids[Old]) + len(ids[New]))
	take := func(p Pair) {
		next++
		for side, i := range p {
			ids[side][i], taken[side][i] = next, true
		}
	}
	tried := 0
	for col := 0; col < m.cols.Len(Old) && tried < mostColumns && len(lone[Old]) > 0 && len(lone[New]) > 0; col++ {
		if m.cols.free(Old, col) {
			continue
		}
		tried++
		for _, p := range m.uniqueIn(Pair{col, m.cols.Other(Old, col)}, lone) {
			if share := m.compare(p[Old], p[New]).share; share >= sure {
				take(p)
			} else {
				candidates = append(candidates, candidate{p, share})
			}
		}
		for side := range lone {
			lone[side] = slices.DeleteFunc(lone[side], func(i int) bool { return taken[side][i] })
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.share, a.share) })
	hints = make([]int32, len(ids[Old]))
	for _, c := range candidates {
		switch i, j := c.Pair[Old], c.Pair[New]; {
		case taken[Old][i] || taken[New][j]:
		case c.share >= likely:
			take(c.Pair)
		case hints[i] == 0:
			hints[i] = int32(j) + 1
		}
	}
	return hints
}

// uniqueIn pairs the lone rows whose value in a column is in no other row.
func (m *matcher) uniqueIn(col Pair, lone [2][]int) (pairs []Pair) {
	key := func(side, i int) Key { return keyAt(m.tables[side].row(i), int32(col[side])) }
	place := make(map[Key]int32, len(lone[Old]))
	for _, i := range lone[Old] {
		if k := key(Old, i); k != 0 && k.weight() == 1 {
			place[k] = int32(i)
		}
	}
	counts := map[Key]int32{}
	for _, j := range lone[New] {
		if i, ok := place[key(New, j)]; ok {
			pairs, counts[key(New, j)] = append(pairs, Pair{int(i), j}), 0
		}
	}
	for side, t := range m.tables {
		for i := 0; i < t.height() && len(counts) > 0; i++ {
			k := key(side, i)
			if n, ok := counts[k]; ok && n == 2 {
				delete(counts, k)
			} else if ok {
				counts[k]++
			}
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return counts[key(New, p[New])] != 2 })
}

// joinEqual joins the longest run, in order, that two lists of ids have in common.
func (*matcher) joinEqual(a, b []int32, join func(i, j int)) {
	i, j := 0, 0
	for _, h := range append(align.IDs(a, b), align.Hunk{A: len(a)}) {
		for ; i < h.A; i, j = i+1, j+1 {
			join(i, j)
		}
		i, j = i+h.ALen, j+h.BLen
	}
}

// joinMoved pairs the rows that are left with the same id. Rows that are blank,
// or only repeat their neighbours' formulas, are not said to move.
func (m *matcher) joinMoved(ids [2][]int32, repeatedToo bool) {
	waiting := map[int32][]int{}
	for i, id := range ids[Old] {
		if id != 0 && m.rows.free(Old, i) && slices.ContainsFunc(m.tables[Old].row(i), func(e Entry) bool { return e.Key.weight() == 1 }) {
			waiting[id] = append(waiting[id], i)
		}
	}
	for i, id := range ids[Old] {
		if !repeatedToo && len(waiting[id]) > 0 && waiting[id][0] != i {
			delete(waiting, id)
		}
	}
	for j, id := range ids[New] {
		if m.rows.free(New, j) && len(waiting[id]) > 0 {
			m.rows.join(waiting[id][0], j)
			waiting[id] = waiting[id][1:]
		}
	}
}

func (m *matcher) joinAlike(before, after []int) {
	const enough = 0.3
	for _, p := range align.Pair(len(before), len(after), func(i, j int) float64 {
		switch l := m.compare(before[i], after[j]); {
		case l.label:
			return l.share + enough
		case l.share >= enough:
			return l.share
		}
		return 0
	}) {
		m.rows.join(before[p[0]], after[p[1]])
	}
}

// joinInPlace pairs rows with nothing in common, where typing over one explains
// the other better than removing it does: it was blank, or had a cell or two.
func (m *matcher) joinInPlace(before, after []int) {
	for _, p := range align.Pair(len(before), len(after), func(i, j int) float64 {
		a, b := before[i], after[j]
		nearness := 1 / float64(2+max(i-j, j-i))
		switch blankBefore, blankAfter := m.sums[Old][a] == 0, m.sums[New][b] == 0; {
		case blankBefore && blankAfter:
			return 2 + nearness
		case blankBefore || blankAfter:
			return 1 + nearness
		}
		if n := m.compare(a, b).differing; n == 1 || n == 2 && len(before) == len(after) {
			return 1 + nearness
		}
		return 0
	}) {
		m.rows.join(before[p[0]], after[p[1]])
	}
}
