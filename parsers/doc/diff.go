package doc

import "iter"

// Op is what a change does.
type Op string

// The operations of a change.
const (
	OpAdd    Op = "add"
	OpRemove Op = "remove"
	OpChange Op = "change"
	OpMove   Op = "move"
)

// A Change is one difference between two versions of a file.
type Change struct {
	Op Op `json:"op"`
	// What names the kind of thing: line, cell, row, sheet, slide, encoding...
	What string `json:"what"`
	// Locator is the place in the new version, or in the old one for a removal.
	// It is empty for a change to the file as a whole.
	Locator string `json:"locator"`
	// From is the place in the old version, for something that moved or was renamed.
	From   string   `json:"from,omitempty"`
	Before string   `json:"before"`
	After  string   `json:"after"`
	Flags  []string `json:"flags"`
	// Detail says the change in a sentence, where Before and After do not speak for themselves.
	Detail string `json:"detail,omitempty"`
	// Traces names every kind of trace, in the note that sums up the traces of saving.
	Traces []string `json:"traces,omitempty"`
}

// WhatSaving is the What of the note that sums up the traces of saving.
const WhatSaving = "saving"

// WhatCopy is the What of a note that says where the file still holds what a change took out.
const WhatCopy = "copy"

// CopyNote says that text which a place has lost remains somewhere else in the file.
func CopyNote(locator, where string) Change {
	return Change{Op: OpChange, What: WhatCopy, Locator: locator, Flags: []string{FlagDerived}, Detail: "Text that is gone from " + locator + " remains in " + where + "."}
}

// Unseen is a part of a file that changed and whose content was not compared.
type Unseen struct {
	Part string `json:"part"`
	Why  string `json:"why"`
	// Count is the number of differences that the entry stands for, in an Office file.
	Count int `json:"count,omitempty"`
	// Places are the locators of the first of them.
	Places []string `json:"places,omitempty"`
}

// Stat counts changes by operation.
type Stat struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
	Moved   int `json:"moved"`
}

// Count adds one change to the counts.
func (s *Stat) Count(op Op) {
	switch op {
	case OpAdd:
		s.Added++
	case OpRemove:
		s.Removed++
	case OpChange:
		s.Changed++
	case OpMove:
		s.Moved++
	}
}

// Total is the number of changes.
func (s Stat) Total() int { return s.Added + s.Removed + s.Changed + s.Moved }

// Fate is what became of a place's content from one version to another.
type Fate int

// The fates of a place.
const (
	// Kept content is the same, though it may have moved.
	Kept Fate = iota
	// Altered content was changed, in part removed, or had something put inside it.
	Altered
	// Lost content has no counterpart in the new version.
	Lost
)

// FateOf is the fate of content that has a counterpart.
func FateOf(altered bool) Fate {
	if altered {
		return Altered
	}
	return Kept
}

// A Comparison is the aligned difference of two documents of one shape. Either
// document may be absent, for a file that is added or removed. It is immutable,
// and safe for concurrent use.
type Comparison interface {
	// Changes yields, in reading order, the changes that the shape's view draws.
	Changes() iter.Seq[Change]
	// Stat counts Changes, without building them.
	Stat() Stat
	// Notes are the other changes: those to the file as a whole, such as its
	// encoding. Each has a Detail, and is shown as a sentence above the view.
	Notes() []Change
	// Unseen lists what changed and was not compared.
	Unseen() []Unseen
	// Follow carries a canonical locator of the old version through the
	// alignment. It returns the place in the new version, unless that is Lost.
	// For "", the whole file, the fate is Kept only if no content differs.
	Follow(locator string) (string, Fate)
}
