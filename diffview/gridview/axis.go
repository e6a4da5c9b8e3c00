package gridview

import (
	"slices"
	"sort"
)

// An item is one row or column that is shown, or a fold of several.
type item struct{ at, n int32 }

func (it item) folded() bool { return it.n > 1 }

// An axis is a sheet's rows, or its columns, as they are shown.
type axis struct {
	n int
	// folded is how it starts, and items how it is now. Either is nil if it has no folds.
	folded, items []item
}

func newAxis(n int, keep []bool) *axis {
	const fewest = 3
	x := &axis{n: n}
	for i := 0; i < len(keep); i++ {
		end := i
		for end < len(keep) && !keep[end] {
			end++
		}
		if end-i >= fewest {
			x.folded, i = append(x.folded, item{int32(i), int32(end - i)}), end-1
		} else {
			x.folded = append(x.folded, item{int32(i), 1})
		}
	}
	if len(x.folded) == n {
		x.folded = nil
	}
	x.items = x.folded
	return x
}

func (x *axis) len() int {
	if x.items == nil {
		return x.n
	}
	return len(x.items)
}

func (x *axis) item(i int) item {
	if x.items == nil {
		return item{int32(i), 1}
	}
	return x.items[i]
}

// find returns the index of the item that holds a row or column.
func (x *axis) find(at int) int {
	if x.items == nil {
		return max(0, min(at, x.n-1))
	}
	return max(0, sort.Search(len(x.items), func(i int) bool { return int(x.items[i].at) > at })-1)
}

// reveal takes a row or column, and a neighbour on each side, out of its fold.
func (x *axis) reveal(at int) { x.open(at, at-1, at+1) }

// open shows a part of the fold that holds a row or column, and reports whether there was one.
func (x *axis) open(at, from, to int) bool {
	if x.items == nil || !x.items[x.find(at)].folded() {
		return false
	}
	i := x.find(at)
	first, last := x.items[i].at, x.items[i].at+x.items[i].n-1
	start, end := max(first, int32(from)), min(last, int32(to))
	var parts []item
	if start > first {
		parts = append(parts, item{first, start - first})
	}
	for k := start; k <= end; k++ {
		parts = append(parts, item{k, 1})
	}
	if end < last {
		parts = append(parts, item{end + 1, last - end})
	}
	x.items = slices.Concat(x.items[:i], parts, x.items[i+1:])
	if len(x.items) == x.n {
		x.items = nil
	}
	return true
}
