package grid

import "docket/parsers/align/pairing"

// An axis is a matching of rows or of columns, ready to carry ranges across.
type axis struct {
	*pairing.Axis
	// positions gives each version's indexes their place among the pairs.
	positions [2][]int32
	// sums are running sums of a hash of each pair, so two ranges hold the same
	// pairs if their sums agree. odd counts what was added, removed or moved.
	sums           [2][]uint64
	odd            [2][]int32
	added, removed int
}

func newAxis(matching *pairing.Axis, pairs []pairing.Pair) *axis {
	x := &axis{Axis: matching}
	for side := range x.positions {
		n := x.Len(side)
		x.positions[side], x.sums[side], x.odd[side] = make([]int32, n), make([]uint64, n+1), make([]int32, n+1)
	}
	for at, p := range pairs {
		var hash uint64
		odd := int32(1)
		switch {
		case p[Old] == None:
			x.added++
		case p[New] == None:
			x.removed++
		default:
			if hash = pairing.Mix(uint64(at)); !x.Moved(p[New]) {
				odd = 0
			}
		}
		for side, i := range p {
			if i != None {
				x.positions[side][i], x.sums[side][i+1], x.odd[side][i+1] = int32(at), hash, odd
			}
		}
	}
	for side := range x.sums {
		for i := range x.Len(side) {
			x.sums[side][i+1] += x.sums[side][i]
			x.odd[side][i+1] += x.odd[side][i]
		}
	}
	return x
}

func (x *axis) position(side, i int) int32 {
	if x.Len(side) == 0 {
		return 0
	}
	return x.positions[side][max(0, min(i, x.Len(side)-1))]
}

func (x *axis) disturbances() int { return int(x.odd[New][x.Len(New)]) + x.removed }

// A run is indexes from one to another, both included.
type run struct{ first, last int }

func (x *axis) clip(side int, r run) (from, to int) {
	return min(r.first, x.Len(side)), min(r.last+1, x.Len(side))
}

func (x *axis) sum(side int, r run) uint64 {
	from, to := x.clip(side, r)
	return x.sums[side][to] - x.sums[side][from]
}

// disturbed reports whether anything in a version's run was added, removed or moved.
func (x *axis) disturbed(side int, r run) bool {
	from, to := x.clip(side, r)
	return x.odd[side][to] != x.odd[side][from]
}

// leadsTo reports whether an old index became a new one. Past the last cell
// there is no content to go by, so any shift that the edits allow is taken.
func (x *axis) leadsTo(i, j int) bool {
	if i < x.Len(Old) {
		if x.Other(Old, i) == None { // The last rows may only have been cleared.
			return j >= x.Len(New) && j <= i+x.added && j >= i-x.removed
		}
		return x.Other(Old, i) == j
	}
	return x.Other(New, j) == None && j <= i+x.added && j >= i-x.removed
}

// same reports whether a new run is what became of an old one: it holds the same
// rows, and perhaps new ones, or its ends went with theirs.
func (x *axis) same(before, after run) bool {
	if x.leadsTo(before.first, after.first) && x.leadsTo(before.last, after.last) {
		return true
	}
	if before.last >= x.Len(Old) && !x.leadsTo(before.last, after.last) ||
		before.last < x.Len(Old) && after.last >= x.Len(New) && after.last > before.last+x.added {
		return false
	}
	sum := x.sum(Old, before)
	return sum != 0 && sum == x.sum(New, after)
}

// carry returns the smallest new run that holds what is left of an old one.
func (x *axis) carry(r run) (after run, ok bool) {
	after = run{None, None}
	take := func(j int) {
		if j != None && !ok {
			after, ok = run{j, j}, true
		} else if j != None {
			after = run{min(after.first, j), max(after.last, j)}
		}
	}
	from, to := x.clip(Old, r)
	if !x.disturbed(Old, r) && from < to {
		take(x.Other(Old, from))
		from = to - 1
	}
	for i := from; i < to; i++ {
		take(x.Other(Old, i))
	}
	if shift := x.Len(New) - x.Len(Old); r.last >= x.Len(Old) {
		take(max(r.first, x.Len(Old)) + shift)
		take(r.last + shift)
	}
	return after, ok
}
