// Package pairing matches the rows and the columns of two tables by their labels and their content.
package pairing

import (
	"slices"
	"sort"
)

// None stands for the row or column of a version that has none there.
const None = -1

// The two versions, as indexes.
const (
	Old = 0
	New = 1
)

// A Pair is a row or column: its index in the Old and the New version, or None.
type Pair [2]int

// An Axis is the matching of two tables' rows, or of their columns.
type Axis struct {
	// other gives, for each index of a side, its index on the other side.
	other [2][]int32
	// moved is by new index, and nil if nothing is.
	moved []bool
}

func newAxis(before, after int) *Axis {
	return &Axis{other: [2][]int32{slices.Repeat([]int32{None}, before), slices.Repeat([]int32{None}, after)}}
}

// Straight pairs each index with itself, as far as both sides go.
func Straight(before, after int) *Axis {
	x := newAxis(before, after)
	for i := range min(before, after) {
		x.join(i, i)
	}
	return x
}

// Of returns the axis in which each old index has the given new one, or None.
func Of(targets []int, after int) *Axis {
	x := newAxis(len(targets), after)
	for i, j := range targets {
		if j != None {
			x.join(i, j)
		}
	}
	x.findMoves()
	return x
}

func (x *Axis) join(i, j int) { x.other[Old][i], x.other[New][j] = int32(j), int32(i) }

func (x *Axis) part(p Pair) { x.other[Old][p[Old]], x.other[New][p[New]] = None, None }

func (x *Axis) free(side, i int) bool { return x.other[side][i] == None }

// Len is how many rows or columns a side has.
func (x *Axis) Len(side int) int { return len(x.other[side]) }

// Other returns the counterpart of an index of one side, or None.
func (x *Axis) Other(side, i int) int {
	if i < 0 || i >= len(x.other[side]) {
		return None
	}
	return int(x.other[side][i])
}

// Moved reports whether a new index left its place in the order.
func (x *Axis) Moved(j int) bool { return j >= 0 && j < len(x.moved) && x.moved[j] }

// Reordered reports whether anything moved.
func (x *Axis) Reordered() bool { return x.moved != nil }

// Pairs lists every row or column once, in the new order. One that was removed
// comes before those added in its place.
func (x *Axis) Pairs() []Pair {
	pairs := make([]Pair, 0, max(x.Len(Old), x.Len(New)))
	i := 0
	removed := func() {
		for ; i < x.Len(Old) && (x.free(Old, i) || x.Moved(x.Other(Old, i))); i++ {
			if x.free(Old, i) {
				pairs = append(pairs, Pair{i, None})
			}
		}
	}
	removed()
	for j, from := range x.other[New] {
		pairs = append(pairs, Pair{int(from), j})
		if from != None && !x.Moved(j) {
			i = int(from) + 1
			removed()
		}
	}
	return pairs
}

// findMoves marks the fewest pairs that leave the rest in order.
func (x *Axis) findMoves() {
	from := x.other[New]
	last := int32(None)
	x.moved = nil
	if !slices.ContainsFunc(from, func(i int32) bool {
		last = max(last, i)
		return i != None && i < last
	}) {
		return
	}
	var tails []int32
	previous := make([]int32, len(from))
	for j, i := range from {
		if i == None {
			continue
		}
		n := len(tails)
		if n > 0 && from[tails[n-1]] > i {
			n = sort.Search(n, func(k int) bool { return from[tails[k]] > i })
		}
		previous[j] = None
		if n > 0 {
			previous[j] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, 0)
		}
		tails[n] = int32(j)
	}
	x.moved = make([]bool, len(from))
	for j, i := range from {
		x.moved[j] = i != None
	}
	for j := tails[len(tails)-1]; j != None; j = previous[j] {
		x.moved[j] = false
	}
}

// gaps calls visit with the unpaired indexes between each two pairs that are in
// order, where both sides have some. visit may join them.
func (x *Axis) gaps(visit func(before, after []int)) {
	var gap [2][]int
	i := 0
	flush := func(end int) {
		for ; i < end; i++ {
			if x.free(Old, i) {
				gap[Old] = append(gap[Old], i)
			}
		}
		if len(gap[Old]) > 0 && len(gap[New]) > 0 {
			visit(gap[Old], gap[New])
		}
		gap[Old], gap[New] = gap[Old][:0], gap[New][:0]
	}
	for j := range x.other[New] {
		if x.free(New, j) {
			gap[New] = append(gap[New], j)
		} else if !x.Moved(j) {
			flush(x.Other(New, j))
		}
	}
	flush(x.Len(Old))
}

// edits counts what was added, removed or moved.
func (x *Axis) edits() (n int) {
	for side := range x.other {
		for i := range x.other[side] {
			if x.free(side, i) || side == New && x.Moved(i) {
				n++
			}
		}
	}
	return n
}

func (x *Axis) equal(y *Axis) bool { return slices.Equal(x.other[Old], y.other[Old]) }
