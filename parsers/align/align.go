// Package align finds what two sequences have in common: lines, rows, slides or
// the words of a line.
package align

// A Hunk replaces ALen elements of the old sequence, from index A, with BLen
// elements of the new one, from index B. One of the lengths may be 0.
type Hunk struct{ A, ALen, B, BLen int }

// Of returns the hunks that turn a into b, as IDs does.
func Of[T comparable](a, b []T) []Hunk {
	ids := make(map[T]int32, len(a))
	var next int32
	intern := func(values []T) []int32 {
		out := make([]int32, len(values))
		for i, v := range values {
			id, known := ids[v]
			if !known {
				id = next
				ids[v] = id
				next++
			}
			out[i] = id
		}
		return out
	}
	return alignDense(intern(a), intern(b), int(next), thoroughSearch)
}

// IDs returns the hunks that turn a into b, in order, with at least one common
// element between any two. They are the fewest changes for sequences of up to a
// few thousand elements; on longer ones the search is capped, and they are
// close to the fewest. Ids may have any value; small ones are fastest.
func IDs(a, b []int32) []Hunk {
	var lowest, highest int32
	for _, ids := range [][]int32{a, b} {
		for _, id := range ids {
			lowest, highest = min(lowest, id), max(highest, id)
		}
	}
	if lowest < 0 || int(highest) > 16*(len(a)+len(b))+1024 {
		return Of(a, b)
	}
	return alignDense(a, b, int(highest)+1, thoroughSearch)
}

// alignDense aligns sequences whose ids are all below count.
func alignDense(a, b []int32, count, effort int) []Hunk {
	const inA, inB = 1, 2
	whole := box{0, len(a), 0, len(b)}.trim(a, b)
	seen := make([]uint8, count)
	for _, id := range a[whole.a0:whole.a1] {
		seen[id] |= inA
	}
	for _, id := range b[whole.b0:whole.b1] {
		seen[id] |= inB
	}
	// An element that only one side has cannot match, so the search never sees it.
	shared := func(ids []int32, from, to int) (kept, index []int32) {
		kept, index = make([]int32, 0, to-from), make([]int32, 0, to-from)
		for i := from; i < to; i++ {
			if seen[ids[i]] == inA|inB {
				kept, index = append(kept, ids[i]), append(index, int32(i))
			}
		}
		return kept, index
	}
	keptA, indexA := shared(a, whole.a0, whole.a1)
	keptB, indexB := shared(b, whole.b0, whole.b1)

	var hunks []Hunk
	nextA, nextB := whole.a0, whole.b0
	reach := func(i, j int) {
		if i > nextA || j > nextB {
			hunks = append(hunks, Hunk{nextA, i - nextA, nextB, j - nextB})
		}
		nextA, nextB = i+1, j+1
	}
	match(keptA, keptB, effort, func(i, j, n int) {
		for k := range n {
			reach(int(indexA[i+k]), int(indexB[j+k]))
		}
	})
	reach(whole.a1, whole.b1)
	return slide(hunks, a, b)
}

// slide moves each pure insertion or removal along equal elements: up if that
// joins it to the hunk before, else as far down as it goes. The result is as
// short, in fewer pieces, and does not depend on the path the search took.
func slide(hunks []Hunk, a, b []int32) []Hunk {
	out := hunks[:0]
	for i, h := range hunks {
		for len(out) > 0 {
			last := out[len(out)-1]
			gap := h.A - last.A - last.ALen
			if h.slideRoom(a, b, -1, gap) < gap {
				break
			}
			h = Hunk{last.A, last.ALen + h.ALen, last.B, last.BLen + h.BLen}
			out = out[:len(out)-1]
		}
		end := len(a)
		if i+1 < len(hunks) {
			end = hunks[i+1].A
		}
		down := h.slideRoom(a, b, 1, end-h.A-h.ALen)
		h.A, h.B = h.A+down, h.B+down
		out = append(out, h)
	}
	return out
}

// slideRoom is how many places, up to limit, the hunk can move down (1) or up (-1).
func (h Hunk) slideRoom(a, b []int32, direction, limit int) int {
	if h.ALen > 0 && h.BLen > 0 {
		return 0
	}
	ids, at, length := a, h.A, h.ALen
	if h.ALen == 0 {
		ids, at, length = b, h.B, h.BLen
	}
	if direction < 0 {
		at--
	}
	n := 0
	for n < limit && ids[at] == ids[at+length] {
		n, at = n+1, at+direction
	}
	return n
}
