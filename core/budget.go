package core

import "math"

// A Limit is how many entries a paged answer may have. The zero value is the
// default: about 40 KB for an agent, and everything for a reviewer.
type Limit int

// NoLimit asks for everything.
const NoLimit Limit = -1

// A budget is the room left in one answer.
type budget struct {
	entries, bytes int
	// capped is set when bytes is a real bound.
	capped, used bool
}

// spentBudget has room for nothing.
func spentBudget() *budget { return &budget{capped: true, used: true} }

// unlimited has room for everything.
func unlimited() *budget { return &budget{entries: math.MaxInt, bytes: math.MaxInt} }

func (d *Desk) budget(limit Limit) *budget { return newBudget(limit, !d.actor.Reviewer) }

// newBudget bounds the bytes of an answer with no Limit, if paged is set.
func newBudget(limit Limit, paged bool) *budget {
	b := unlimited()
	if limit > 0 {
		b.entries = int(limit)
	} else if limit == 0 && paged {
		b.bytes, b.capped = PageBytes, true
	}
	return b
}

// take reports whether an entry of a size fits. The first always does, so that
// paging moves on.
func (b *budget) take(size int) bool {
	if b.used && (b.entries == 0 || size > b.bytes) {
		return false
	}
	b.entries, b.bytes, b.used = b.entries-1, b.bytes-size, true
	return true
}
