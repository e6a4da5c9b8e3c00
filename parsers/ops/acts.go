package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// Merge carries the changes from base to ours onto theirs. It carries all of them
// or none: with any clash there is no result.
func (e Editor) Merge(base, ours, theirs []byte) (data []byte, clashes []doc.Clash, err error) {
	defer recovered(&err)
	same, versions, err := e.open(base, ours, theirs)
	if err != nil {
		return nil, nil, err
	}
	mine, err := e.derive(same, versions[0])
	if err != nil {
		return nil, nil, err
	}
	merged, clashes, err := e.carry(mine, mine.all(), e.diff(same.Before, versions[1]))
	if err != nil || len(mine.left) == 0 {
		return merged.Data, clashes, err
	}
	if len(clashes) == 0 {
		if data, ok := e.mergeOtherWay(mine, versions[1], merged); ok {
			return data, nil, nil
		}
	}
	const most = 200
	for _, l := range mine.left[:min(len(mine.left), most)] {
		if !slices.ContainsFunc(clashes, func(c doc.Clash) bool { return l.Locator != "" && c.Locator == l.Locator }) {
			clashes = append(clashes, mine.clash(l))
		}
	}
	return nil, clashes, nil
}

// mergeOtherWay is for an edit that did more than its steps say. It carries their steps onto ours, which keeps that.
func (e Editor) mergeOtherWay(mine *derivation, theirs, merged Version) ([]byte, bool) {
	others, err := e.derive(mine.same, theirs)
	if err != nil {
		return nil, false
	}
	back, clashes, err := e.carry(others, others.all(), mine.Diff)
	switch {
	case err != nil || len(clashes) > 0:
		return nil, false
	case len(others.left) > 0:
		// Both ways agree if both versions have the same leftovers, as when one library saved both.
		return merged.Data, len(leftovers(e.Compare(merged.Doc, back.Doc))) == 0
	}
	// What ours lost in saving must not be taken from their version as well.
	return back.Data, !slices.ContainsFunc(mine.left, func(l Leftover) bool { return l.lost })
}

// Trim returns ours without its changes at some places, which are named as in doc.Change, or
// after "old:" or "new:" as in that version. Its error says why that cannot be done, or that nothing changed there.
func (e Editor) Trim(base, ours []byte, locators []string) (data []byte, err error) {
	defer recovered(&err)
	same, versions, err := e.open(base, ours)
	if err != nil {
		return nil, err
	}
	mine, err := e.derive(same, versions[0])
	if err != nil {
		return nil, err
	}
	keep := mine.all()
	times := map[string]int{}
	for _, locator := range locators {
		times[locator]++
	}
	for _, locator := range locators {
		if err := mine.drop(keep, locator, times[locator] > 1); err != nil {
			return nil, err
		}
	}
	trimmed, err := e.onBase(mine, keep)
	if err != nil || len(mine.left) == 0 {
		return trimmed.Data, err
	}
	// The edit did more than its steps say, so the dropped ones are undone in the edit's own file.
	undo, err := e.derive(e.diff(mine.applied, mine.applied), trimmed)
	if err != nil {
		return nil, err
	}
	result, clashes, err := e.carry(undo, undo.all(), e.diff(mine.applied, mine.After))
	if len(clashes)+len(undo.left) > 0 {
		return nil, errors.New("it is bound up with another change there, which cannot be made by itself")
	}
	return result.Data, err
}

// drop takes the steps at a place out of keep.
func (d *derivation) drop(keep []bool, locator string, twice bool) error {
	side := Either
	if rest, ok := strings.CutPrefix(locator, "old:"); ok {
		locator, side = rest, Old
	} else if rest, ok := strings.CutPrefix(locator, "new:"); ok {
		locator, side = rest, New
	} else if twice {
		side = Both
	}
	found, err := d.Find(locator, side)
	for _, i := range found {
		keep[i] = false
	}
	if len(found) > 0 {
		return err
	}
	switch change, changed := d.changeAt(locator); {
	case changed && change.Derived():
		return fmt.Errorf("%s only follows from other changes: leave those out", locator)
	case changed && err == nil:
		return errors.New(strings.TrimSpace(describe(change) + " cannot be left out by itself. " + change.Detail))
	case err == nil:
		return doc.NoPlace(locator, "the edit changes nothing there")
	}
	return err
}

// Reapply finds what a program meant to change when it saved base as saved, and makes only those changes
// to base. So whatever else the program dropped or rewrote is kept. It lists every difference that it did not carry.
func (e Editor) Reapply(base, saved []byte) ([]byte, []Leftover, error) {
	return e.replay(base, saved, false)
}

// Replay is Reapply with the incidental steps too: it is the proof that every derivation undergoes.
func (e Editor) Replay(base, edited []byte) ([]byte, []Leftover, error) {
	return e.replay(base, edited, true)
}

func (e Editor) replay(base, edited []byte, incidental bool) (data []byte, left []Leftover, err error) {
	defer recovered(&err)
	same, versions, err := e.open(base, edited)
	if err != nil {
		return nil, nil, err
	}
	mine, err := e.derive(same, versions[0])
	if err != nil {
		return nil, nil, err
	}
	keep, left := mine.all(), mine.left
	for i, l := range left {
		if l.detail != "" {
			left[i].Why = strings.TrimSuffix(l.detail, ".") + ". That is not carried over"
		}
	}
	for i, step := range mine.Steps() {
		if keep[i] = incidental || step.Incidental == ""; !keep[i] {
			left = append(left, Leftover{Locator: step.Locator, Why: step.Incidental + " is not carried over"})
		}
	}
	if !slices.Contains(keep, false) {
		return mine.applied.Data, left, nil
	}
	result, err := e.onBase(mine, keep)
	return result.Data, left, err
}
