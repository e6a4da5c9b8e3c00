package ops

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/doc"
)

// A Diff is two versions, with what Editor.Compare made of them.
type Diff struct {
	Before, After Version
	doc.Comparison
}

// An Edit is what a format derives from a Diff: the changes that it can express, as steps.
//
// A step is the least that a reviewer can leave out: a cell, an inserted row or slide, a reworded paragraph.
// What only follows from other changes is no step, since applying those brings it about: a formula's
// result, a reference that shifted. Nor is a trace of saving, or the loss of what a library drops as it saves.
type Edit interface {
	Steps() []Step
	// Find returns the indexes of the steps at a place, and none if it has none. A place that only touches a
	// step, as a cell does a new row, need not count. Its error is a doc.BadLocator, or says why the place is ambiguous.
	Find(locator string, side Side) ([]int, error)
	// Carry returns the operations that make the steps for which keep is true in other.After, where other.Before
	// is this edit's base. They run in order, as any others do, with Tracked false, and may use Op.Copy.
	// Places, and the references in formulas, go through both alignments. A step that the other version has made too gives nothing.
	// One that collides with a change of the other, or needs a step that is not kept, gives a clash, whose Base
	// is read from the base itself. With any clash the operations are void.
	//
	// To apply steps to the base, the engine passes the comparison of the base with itself. Only then is any of keep false.
	Carry(keep []bool, other Diff) ([]Op, []doc.Clash)
}

// A Step is one change that an Edit can express.
type Step struct {
	// Locator is as in doc.Change.
	Locator string
	// Incidental names a step that a library may take unasked, as in "the change of line endings".
	// Reapply leaves it out, and says so.
	Incidental string
}

// A Side says which version a locator is in.
type Side int

// The sides.
const (
	// Either is as in doc.Change: the new version or, for something removed, the old.
	Either Side = iota
	Old
	New
	// Both is Either for a place that was named twice: if that could mean a new thing or a removed one, it means both.
	Both
)

// A Leftover is a change that was not expressed as operations.
type Leftover struct {
	Locator string `json:"locator"`
	Why     string `json:"why"`
	// lost is set if the edited version lacks something that a library drops as it saves.
	lost bool
	// before and after are what the change itself says.
	before, after, detail string
}

// flagLost is the flag of a change that takes a chart, a macro or the like out of a file.
const flagLost = "content-lost"

// A derivation is an Edit with its proof.
type derivation struct {
	Diff
	Edit
	// same is the base's comparison with itself, and applied the base with every step.
	same    Diff
	applied Version
	left    []Leftover
}

func (e Editor) diff(before, after Version) Diff {
	return Diff{before, after, e.Compare(before.Doc, after.Doc)}
}

// derive finds the steps from a base to a later version, and proves them. same is the base's comparison with itself.
func (e Editor) derive(same Diff, after Version) (*derivation, error) {
	d := &derivation{Diff: e.diff(same.Before, after), same: same}
	d.Edit = e.Derive(d.Diff)
	var err error
	if d.applied, err = e.onBase(d, d.all()); err != nil {
		return nil, err
	}
	if !slices.Equal(d.applied.Data, after.Data) {
		d.left = leftovers(e.Compare(d.applied.Doc, after.Doc))
	}
	return d, nil
}

func (d *derivation) all() []bool { return slices.Repeat([]bool{true}, len(d.Steps())) }

// onBase applies some steps to their own base.
func (e Editor) onBase(d *derivation, keep []bool) (Version, error) {
	result, clashes, err := e.carry(d, keep, d.same)
	if len(clashes) > 0 {
		return Version{}, fmt.Errorf("at %s, %s", cmp.Or(clashes[0].Locator, "the file as a whole"), clashes[0].Why)
	}
	return result, err
}

func (e Editor) carry(edit Edit, keep []bool, other Diff) (Version, []doc.Clash, error) {
	list, clashes := edit.Carry(keep, other)
	if len(clashes) > 0 {
		return Version{}, clashes, nil
	} else if len(list) == 0 {
		return other.After, nil, nil
	}
	data, err := e.Apply(other.After, list, Job{})
	if err != nil {
		return Version{}, nil, err
	}
	result, err := e.version(data)
	return result, nil, err
}

// leftovers lists all that a comparison finds, but for what cannot matter.
func leftovers(c doc.Comparison) (left []Leftover) {
	for _, change := range slices.AppendSeq(slices.Clone(c.Notes()), c.Changes()) {
		if change.What == doc.WhatSaving || change.Derived() {
			continue
		}
		l := Leftover{Locator: change.Locator, lost: slices.Contains(change.Flags, flagLost), before: change.Before, after: cmp.Or(change.After, change.Detail), detail: change.Detail}
		if l.Why = describe(change) + " cannot be carried over"; l.lost {
			l.Why = "the loss of the " + change.What + " is not carried over"
		}
		left = append(left, l)
	}
	for _, u := range c.Unseen() {
		left = append(left, Leftover{Why: "what was not compared cannot be carried over: " + u.Why, after: u.Why})
	}
	return left
}

func describe(c doc.Change) string {
	return map[doc.Op]string{doc.OpAdd: "an added ", doc.OpRemove: "a removed ", doc.OpMove: "a moved ", doc.OpChange: "a change to the "}[c.Op] + c.What
}

// clash words a leftover with the text that the base has, which the proof's own comparison does not know.
func (d *derivation) clash(l Leftover) doc.Clash {
	clash := doc.Clash{Locator: l.Locator, Why: l.Why, Base: l.before, Ours: l.after}
	if change, ok := d.changeAt(l.Locator); ok {
		clash.Base = change.Before
	}
	return clash
}

func (d *derivation) changeAt(locator string) (doc.Change, bool) {
	for change := range d.Changes() {
		if locator != "" && change.Locator == locator {
			return change, true
		}
	}
	return doc.Change{}, false
}

// open parses a base and later versions of it, and returns the base's comparison with itself.
func (e Editor) open(base []byte, later ...[]byte) (same Diff, versions []Version, err error) {
	if e.Derive == nil {
		return Diff{}, nil, unsupported(e.Noun + " cannot be changed piece by piece")
	}
	for _, data := range append([][]byte{base}, later...) {
		v, err := e.version(data)
		if err != nil {
			return Diff{}, nil, err
		}
		versions = append(versions, v)
	}
	return e.diff(versions[0], versions[0]), versions[1:], nil
}
