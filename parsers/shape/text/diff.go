package text

import (
	"iter"
	"sort"
	"strings"
	"unicode"

	"docket/parsers/align"
	"docket/parsers/doc"
)

// Kind is what happened to the lines of a Block.
type Kind uint8

// The kinds of block. Edited and Replaced lines are paired one to one.
const (
	Same Kind = iota
	// Edited lines were found to resemble the ones they are paired with.
	Edited
	// Replaced lines are paired only because they stand in the same place.
	Replaced
	Removed
	Added
)

// InOld reports whether lines of this kind are in the old version.
func (k Kind) InOld() bool { return k != Added }

// InNew reports whether lines of this kind are in the new version.
func (k Kind) InNew() bool { return k != Removed }

// A Block is N lines of one kind, from line A of the old version and line B of
// the new, counted from 0. In a version that lacks them, that is where they would stand.
type Block struct {
	Kind    Kind
	A, B, N int
}

// A Diff is the line by line comparison of two versions of a text.
type Diff struct {
	before, after *Document
	blocks        []Block
}

var _ doc.Comparison = (*Diff)(nil)

// Compare aligns two versions. Either may be nil, for a file that is added or
// removed. Lines that differ only in their ending are the same; Notes has those.
func Compare(before, after *Document) *Diff {
	var hunks []align.Hunk
	switch {
	case before.Len() == 0 || after.Len() == 0:
		hunks = []align.Hunk{{ALen: before.Len(), BLen: after.Len()}}
	case before.reading.Text != after.reading.Text:
		hunks = align.Strings(before, after)
	}
	p := pairer{before: before, after: after, budget: pairingBudget}
	for _, h := range hunks {
		p.add(Same, h.A-p.a)
		p.addHunk(h)
	}
	p.add(Same, before.Len()-p.a)
	return &Diff{before, after, p.blocks}
}

// Before returns the old version, or nil.
func (d *Diff) Before() *Document { return d.before }

// After returns the new version, or nil.
func (d *Diff) After() *Document { return d.after }

// Blocks covers every line of both versions, in order. The caller must not change it.
func (d *Diff) Blocks() []Block { return d.blocks }

// Stat counts the lines added, removed and changed.
func (d *Diff) Stat() doc.Stat {
	var stat doc.Stat
	for _, b := range d.blocks {
		switch b.Kind {
		case Added:
			stat.Added += b.N
		case Removed:
			stat.Removed += b.N
		case Edited, Replaced:
			stat.Changed += b.N
		}
	}
	return stat
}

// Changes yields one change for each line that differs.
func (d *Diff) Changes() iter.Seq[doc.Change] {
	return func(yield func(doc.Change) bool) {
		for _, b := range d.blocks {
			for i := 0; i < b.N && b.Kind != Same; i++ {
				if !yield(d.change(b.Kind, b.A+i, b.B+i)) {
					return
				}
			}
		}
	}
}

func (d *Diff) change(kind Kind, a, b int) doc.Change {
	c := doc.Change{What: "line", Flags: []string{}}
	switch kind {
	case Added:
		c.Op, c.Locator, c.After = doc.OpAdd, lineLocator(b), d.after.At(b)
	case Removed:
		c.Op, c.Locator, c.Before = doc.OpRemove, lineLocator(a), d.before.At(a)
	default:
		c.Op, c.Locator, c.Before, c.After = doc.OpChange, lineLocator(b), d.before.At(a), d.after.At(b)
		c.Detail = explainSubtle(c.Before, c.After)
	}
	return c
}

// explainSubtle explains a change that is hard to see.
func explainSubtle(before, after string) string {
	blank := func(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) }
	switch {
	case strings.TrimRightFunc(before, blank) == strings.TrimRightFunc(after, blank):
		return "Only the spaces at the end of the line changed."
	case strings.TrimLeftFunc(before, blank) == strings.TrimLeftFunc(after, blank):
		return "Only the indentation changed."
	}
	return ""
}

// Follow carries lines of the old version through the alignment. Their new place
// runs from the first of them that is left to the last.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if d.before == nil || d.after == nil {
		return "", doc.Lost
	}
	if locator == "" {
		if d.Stat().Total() > 0 {
			return "", doc.Altered
		}
		return "", doc.Kept
	}
	old, err := d.before.Find(locator)
	if err != nil {
		return "", doc.Lost
	}
	var now Range
	fate := doc.Kept
	first := sort.Search(len(d.blocks), func(i int) bool { return d.blocks[i].A > old.Start }) - 1
	for _, b := range d.blocks[first:] {
		if b.A >= old.End {
			break
		}
		if b.Kind != Same {
			fate = doc.Altered
		}
		if b.Kind.InOld() && b.Kind.InNew() {
			if now.End == 0 {
				now.Start = b.B + max(0, old.Start-b.A)
			}
			now.End = b.B + min(b.N, old.End-b.A)
		}
	}
	if now.End == 0 {
		return "", doc.Lost
	}
	return now.String(), fate
}
