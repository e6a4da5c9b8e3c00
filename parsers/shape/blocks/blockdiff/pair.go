package blockdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/text"
)

// A Pair is a block in both versions. Old is nil if it was added, New if it was removed.
type Pair struct {
	Old, New *blocks.Block
	// Moved is set where a block arrived, MovedAway on a second pair where it was.
	// That pair has nothing but its two blocks.
	Moved, MovedAway bool
	// Edited is set if the block is in both versions, and its own wording differs.
	Edited bool
	// PictureChanged is set if its picture differs, by more than its text explains.
	PictureChanged bool
	// PictureNotCompared is set if its pictures could not be compared.
	PictureNotCompared bool
	// Lines is the comparison of edited Lines.
	Lines *text.Diff
	// PropChanges are the Reported props that differ.
	PropChanges []PropChange
	// Remarks say which marks came and went, and Flags sum them up.
	Remarks, Flags []string
	Children       []*Pair
	// Columns is the alignment of a table's columns.
	Columns []Column
	// Differs is set if there is any change in the block or under it.
	Differs bool
}

// Block is the new block, or else the old.
func (p *Pair) Block() *blocks.Block { return cmp.Or(p.New, p.Old) }

// Both reports whether the block is in both versions.
func (p *Pair) Both() bool { return p.Old != nil && p.New != nil }

// ChangedItself reports whether the block itself changed, whatever its children did.
func (p *Pair) ChangedItself() bool {
	return !p.Both() || p.Moved || p.MovedAway || p.Edited || p.PictureChanged || len(p.PropChanges) > 0
}

// reworded reports whether a page's text differs, or that of its form or comments.
func (p *Pair) reworded() bool {
	return p.Edited || slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Differs })
}

// A Column is a column of a table in both versions, counted from 0. It is -1 in
// a version that lacks it.
type Column struct {
	Old, New int
	Moved    bool
}

func opOf(inOld, inNew bool) doc.Op {
	switch {
	case !inOld:
		return doc.OpAdd
	case !inNew:
		return doc.OpRemove
	}
	return doc.OpChange
}

func at(list []*blocks.Block, i int) *blocks.Block {
	if i == none {
		return nil
	}
	return list[i]
}

func childrenOf(b *blocks.Block) []*blocks.Block {
	if b == nil {
		return nil
	}
	return b.Children
}
