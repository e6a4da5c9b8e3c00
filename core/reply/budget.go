// Package reply sizes and encodes answers: how much one page holds, and its JSON.
package reply

import "math"

// PageBytes is about how much content one answer carries.
const PageBytes = 36_000

// A Limit is how many entries a paged answer may have. The zero value is the
// default: about 40 KB for an agent, and everything for a reviewer.
type Limit int

// NoLimit asks for everything.
const NoLimit Limit = -1

// A Budget is the room left in one answer.
type Budget struct {
	entries, Bytes int
	// Capped is set when Bytes is a real bound.
	Capped, used bool
}

// Take reports whether an entry of a size fits. The first always does, so that
// paging moves on.
func (b *Budget) Take(size int) bool {
	if b.used && (b.entries == 0 || size > b.Bytes) {
		return false
	}
	b.entries, b.Bytes, b.used = b.entries-1, b.Bytes-size, true
	return true
}

// Spent has room for nothing.
func Spent() *Budget { return &Budget{Capped: true, used: true} }

// Unlimited has room for everything.
func Unlimited() *Budget { return &Budget{entries: math.MaxInt, Bytes: math.MaxInt} }

// NewBudget bounds the bytes of an answer with no Limit, if paged is set.
func NewBudget(limit Limit, paged bool) *Budget {
	b := Unlimited()
	if limit > 0 {
		b.entries = int(limit)
	} else if limit == 0 && paged {
		b.Bytes, b.Capped = PageBytes, true
	}
	return b
}
