package align

import (
	"hash/maphash"
	"math/bits"
)

// Pieces is a text cut into lines or words, without a string for each.
type Pieces interface {
	Len() int
	At(i int) string
}

// Strings is Of for pieces of text, and several times faster on long input.
func Strings[P Pieces](a, b P) []Hunk { return alignPieces(a, b, thoroughSearch) }

func alignPieces[P Pieces](a, b P, effort int) []Hunk {
	n, m := a.Len(), b.Len()
	idsA, idsB := make([]int32, n), make([]int32, m)
	// An id is the index of the first equal piece of a. Pieces that only b has
	// match nothing, so they can all share one id.
	onlyInB := int32(n)
	table := newTable(a)
	for i := range idsA {
		idsA[i] = table.intern(i)
	}
	next := 0
	for j := range idsB {
		// Most pieces follow the one before, and need no look-up.
		piece := b.At(j)
		if next < n && a.At(next) == piece {
			idsB[j] = idsA[next]
		} else if found, _ := table.find(piece); found.index == 0 {
			idsB[j] = onlyInB
		} else {
			next = int(found.index - 1)
			idsB[j] = int32(next)
		}
		next++
	}
	return alignDense(idsA, idsB, n+1, effort)
}

// A table is a hash set of the pieces of one text, with open addressing.
type table[P Pieces] struct {
	pieces P
	seed   maphash.Seed
	slots  []slot
}

// A slot holds part of a piece's hash, and its index plus 1; 0 is empty.
type slot struct{ hash, index uint32 }

func newTable[P Pieces](pieces P) table[P] {
	n := uint(pieces.Len())
	return table[P]{pieces, maphash.MakeSeed(), make([]slot, 1<<bits.Len(n+n/4))}
}

// find returns the slot that holds a piece, or the empty one where it belongs.
func (t *table[P]) find(piece string) (*slot, uint32) {
	hash := maphash.String(t.seed, piece)
	check, mask := uint32(hash>>32), uint64(len(t.slots)-1)
	for ; ; hash++ {
		s := &t.slots[hash&mask]
		if s.index == 0 || s.hash == check && t.pieces.At(int(s.index-1)) == piece {
			return s, check
		}
	}
}

func (t *table[P]) intern(i int) int32 {
	s, check := t.find(t.pieces.At(i))
	if s.index == 0 {
		*s = slot{check, uint32(i + 1)}
	}
	return int32(s.index - 1)
}
