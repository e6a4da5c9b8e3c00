package align

import (
	"math"
	"slices"
	"sort"
)

const maxWindows = 1 << 15

// anchors returns places where a and b very likely line up, in order, or nil.
// They carry the alignment over a moved or removed block that is longer than a
// capped search can see across.
func anchors(a, b []int32) []point {
	// On long input one window in so many is enough, if both sides pick the same ones.
	oneIn := max(len(a), len(b))/maxWindows + 1
	shorter := min(len(a), len(b)) / oneIn
	if pairs := uniqueWindows(a, b, 1, oneIn); len(pairs) > shorter/2 {
		return longestChain(pairs)
	}
	// Where single elements repeat, as lines of code do, runs of them seldom do.
	if chain := longestChain(uniqueWindows(a, b, longRun, oneIn)); len(chain) > shorter/64 {
		return chain
	}
	return nil
}

// uniqueWindows returns the starts of the runs of size elements that occur
// exactly once on each side, in the order of b.
func uniqueWindows(a, b []int32, size, oneIn int) []point {
	const absent, repeated = -1, -2
	type places struct{ x, y int32 }
	seen := make(map[uint64]int32, len(a)/oneIn)
	found := make([]places, 0, len(a)/oneIn)
	eachWindow(a, size, oneIn, func(x int, hash uint64) {
		if i, ok := seen[hash]; ok {
			found[i].y = repeated
			return
		}
		seen[hash] = int32(len(found))
		found = append(found, places{int32(x), absent})
	})
	var order []int32
	eachWindow(b, size, oneIn, func(y int, hash uint64) {
		if i, ok := seen[hash]; ok && found[i].y == absent {
			found[i].y = int32(y)
			order = append(order, i)
		} else if ok {
			found[i].y = repeated
		}
	})
	var pairs []point
	for _, i := range order {
		if p := found[i]; p.y >= 0 {
			pairs = append(pairs, point{int(p.x), int(p.y)})
		}
	}
	return pairs
}

// eachWindow visits a rolling hash of a share of the runs of size elements. A
// collision costs only a poor anchor: what matches is decided by comparing elements.
func eachWindow(ids []int32, size, oneIn int, visit func(start int, hash uint64)) {
	const base = 0x9e3779b97f4a7c15
	picked := math.MaxUint64 / uint64(oneIn)
	var hash, leaving uint64 = 0, 1
	for i, id := range ids {
		hash = hash*base + uint64(id)
		if i < size {
			leaving *= base
		} else {
			hash -= leaving * uint64(ids[i-size])
		}
		if i+1 >= size && hash*base <= picked {
			visit(i+1-size, hash)
		}
	}
}

// longestChain returns the most pairs, of some ordered by y, whose x rises too.
func longestChain(pairs []point) []point {
	if len(pairs) == 0 {
		return nil
	}
	var tails []int
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		length := sort.Search(len(tails), func(t int) bool { return pairs[tails[t]].x > p.x })
		previous[i] = -1
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	chain := make([]point, 0, len(tails))
	for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
		chain = append(chain, pairs[i])
	}
	slices.Reverse(chain)
	return chain
}
