// Package blockdiff compares two documents of blocks: it matches the blocks, and puts the changes in words.
package blockdiff

import (
	"iter"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// A Diff is the comparison of two documents. It is immutable.
type Diff struct {
	before, after *blocks.Document
	pairs         []*Pair
	byOld         map[*blocks.Block]*Pair
	changes       []doc.Change
	notes         []doc.Change
	unseen        []doc.Unseen
}

// Before returns the old version, or nil.
func (d *Diff) Before() *blocks.Document { return d.before }

// After returns the new version, or nil.
func (d *Diff) After() *blocks.Document { return d.after }

// Pairs covers every block of both versions, in reading order. The caller must not change it.
func (d *Diff) Pairs() []*Pair { return d.pairs }

// Changes yields the changes in reading order. A block that was added or removed
// is one change, with all that is part of it.
func (d *Diff) Changes() iter.Seq[doc.Change] { return slices.Values(d.changes) }

// Stat counts Changes.
func (d *Diff) Stat() doc.Stat {
	var stat doc.Stat
	for _, c := range d.changes {
		stat.Count(c.Op)
	}
	return stat
}

// Notes are the changes to the file as a whole, and the sums of formatting and upkeep.
func (d *Diff) Notes() []doc.Change { return d.notes }

// Unseen lists what changed and was not compared.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }
