package gridmatch

import (
	"docket/parsers/align/pairing"
	"docket/parsers/sheet/formula"
)

// An Axis is a matching of rows or of columns, ready to carry ranges across.
type Axis struct {
	*pairing.Axis
	// Positions gives each version's indexes their place among the pairs.
	Positions [2][]int32
	// Added and Removed count those that only one version has.
	Added, Removed int
	// FirstRemoved is the old index of the first that was, if any.
	FirstRemoved int

	// sums are running sums of a hash of each pair, so two ranges hold the same
	// pairs if their sums agree. changed counts what was added, removed or moved.
	sums    [2][]uint64
	changed [2][]int32
}

func newAxis(matching *pairing.Axis, pairs []pairing.Pair) *Axis {
	x := &Axis{Axis: matching}
	for side := range x.Positions {
		n := x.Len(side)
		x.Positions[side], x.sums[side], x.changed[side] = make([]int32, n), make([]uint64, n+1), make([]int32, n+1)
	}
	for at, p := range pairs {
		var hash uint64
		changed := int32(1)
		switch {
		case p[Old] == None:
			x.Added++
		case p[New] == None:
			if x.Removed++; x.Removed == 1 {
				x.FirstRemoved = p[Old]
			}
		default:
			hash = pairing.Mix(uint64(at))
			if !x.Moved(p[New]) {
				changed = 0
			}
		}
		for side, i := range p {
			if i != None {
				x.Positions[side][i], x.sums[side][i+1], x.changed[side][i+1] = int32(at), hash, changed
			}
		}
	}
	for side := range x.sums {
		for i := range x.Len(side) {
			x.sums[side][i+1] += x.sums[side][i]
			x.changed[side][i+1] += x.changed[side][i]
		}
	}
	return x
}

// Position is an index's place among the pairs, or that of the nearest if it is past the last.
func (x *Axis) Position(side, i int) int32 {
	if x.Len(side) == 0 {
		return 0
	}
	return x.Positions[side][max(0, min(i, x.Len(side)-1))]
}

// ChangeCount is how many were added, removed or moved.
func (x *Axis) ChangeCount() int { return int(x.changed[New][x.Len(New)]) + x.Removed }

// A run is indexes from one to another, both included.
type run struct{ first, last int }

func (x *Axis) clip(side int, r run) (from, to int) {
	return min(r.first, x.Len(side)), min(r.last+1, x.Len(side))
}

func (x *Axis) sum(side int, r run) uint64 {
	from, to := x.clip(side, r)
	return x.sums[side][to] - x.sums[side][from]
}

// changedIn reports whether anything in a version's run was added, removed or moved.
func (x *Axis) changedIn(side int, r run) bool {
	from, to := x.clip(side, r)
	return x.changed[side][to] != x.changed[side][from]
}

// leadsTo reports whether an old index became a new one. Past the last cell
// there is no content to go by, so any shift that the edits allow is taken.
func (x *Axis) leadsTo(i, j int) bool {
	if i < x.Len(Old) {
		if x.Other(Old, i) == None { // The last rows may only have been cleared.
			return j >= x.Len(New) && j <= i+x.Added && j >= i-x.Removed
		}
		return x.Other(Old, i) == j
	}
	return x.Other(New, j) == None && j <= i+x.Added && j >= i-x.Removed
}

// same reports whether a new run is what became of an old one: it holds the same
// rows, and perhaps new ones, or its ends went with theirs.
func (x *Axis) same(before, after run) bool {
	if x.leadsTo(before.first, after.first) && x.leadsTo(before.last, after.last) {
		return true
	}
	if before.last >= x.Len(Old) && !x.leadsTo(before.last, after.last) ||
		before.last < x.Len(Old) && after.last >= x.Len(New) && after.last > before.last+x.Added {
		return false
	}
	sum := x.sum(Old, before)
	return sum != 0 && sum == x.sum(New, after)
}

// carry returns the smallest new run that holds what is left of an old one.
func (x *Axis) carry(r run) (after run, ok bool) {
	after = run{None, None}
	take := func(j int) {
		if j != None && !ok {
			after, ok = run{j, j}, true
		} else if j != None {
			after = run{min(after.first, j), max(after.last, j)}
		}
	}
	from, to := x.clip(Old, r)
	if !x.changedIn(Old, r) && from < to {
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

// NewIndex returns what became of an old index, or None. One past the last keeps its distance from what is left.
func (x *Axis) NewIndex(i int) int {
	if i < x.Len(Old) {
		return x.Other(Old, i)
	}
	end := x.Len(New)
	for end > 0 && x.Other(New, end-1) == None {
		end--
	}
	return end + i - x.Len(Old)
}

// newRun is onward for a range's rows or columns, which must have stayed together.
func (x *Axis) newRun(r run, limit int) (run, bool) {
	if r == (run{0, limit - 1}) {
		return r, true
	}
	inside := run{r.first, min(r.last, x.Len(Old)-1)}
	if inside.first > inside.last {
		return run{x.NewIndex(r.first), min(x.NewIndex(r.last), limit-1)}, x.NewIndex(r.first) < limit
	}
	after, ok := x.carry(inside)
	together := ok && x.sum(Old, inside) == x.sum(New, after)
	if r.last > inside.last {
		after.last = min(x.NewIndex(r.last), limit-1)
	}
	return after, together
}

// kept reports whether a new run holds the rows of an old one, in their order, and no others.
func (x *Axis) kept(before, after run) bool {
	from, to := x.clip(Old, before)
	for i := from; i < to; i++ {
		if x.Other(Old, i) != after.first+i-from {
			return false
		}
	}
	start, end := x.clip(New, after)
	return end-start == to-from
}

func runs(a formula.Area) [2]run { return [2]run{{a.Top, a.Bottom}, {a.Left, a.Right}} }
