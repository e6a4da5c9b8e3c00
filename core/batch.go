package core

import (
	"errors"
	"fmt"

	"docket/core/stop"
	"docket/core/stored"
)

// A Setback is an item that a verdict on many passed over, and why.
type Setback struct {
	Item *Item
	Why  string
}

// SortOut parts items into the edits that may be approved together, and the rest.
// Those are clean: nothing blocks them, no flag calls for a second look, and no
// two of them change one file.
func SortOut(items []*Item) (clean []*Item, rest []Setback) {
	writers := map[string]string{}
	for _, item := range items {
		why := item.Unclean()
		if why == "" {
			for _, w := range stored.WritesOf(item.Changes) {
				if other := writers[w.Path]; other != "" {
					why = fmt.Sprintf("%s changes %s too, so this one will need a merge", other, w.Path)
				}
			}
		}
		if why != "" {
			rest = append(rest, Setback{item, why})
			continue
		}
		for _, w := range stored.WritesOf(item.Changes) {
			writers[w.Path] = item.ID
		}
		clean = append(clean, item)
	}
	return clean, rest
}

// Unclean says why an item must be approved on its own, or is "" for a clean edit.
func (i *Item) Unclean() string {
	switch {
	case i.Call != nil:
		return "calls are approved one at a time, each with its reason"
	case i.Edit == nil:
		return "drafts are approved one at a time, each beside its room"
	case i.Status != stored.Pending:
		return "it is " + i.Status.Words()
	case len(i.Obstacles()) > 0:
		return "it is blocked: " + i.Obstacles()[0].Message
	case len(i.Cautions()) > 0:
		return "it needs a look of its own: " + i.Cautions()[0]
	}
	return ""
}

// ApproveAll approves clean edits in turn, each at the revision and with the Saw
// that it has here, and with its Unsent comments. Each is whole in itself: one that
// is refused leaves the others as they are, and a failure ends the run. goOn is
// asked before each, with how many have been tried, and may end it too.
func (d *Desk) ApproveAll(seen []*Item, goOn func(tried int) bool) (approved []*Item, failed []Setback) {
	clean, failed := SortOut(seen)
	for i, item := range clean {
		if !goOn(i) {
			return approved, append(failed, untried(clean[i:], "not tried, since you stopped the run")...)
		}
		done, err := d.Approve(Approval{ID: item.ID, Rev: item.Rev, Saw: item.Saw, Comments: item.Unsent.Comments})
		if stopped, refused := errors.AsType[*stop.Stop](err); refused {
			failed = append(failed, Setback{item, stopped.Reason})
		} else if err != nil {
			failed = append(failed, Setback{item, err.Error()})
			return approved, append(failed, untried(clean[i+1:], "not tried, since "+item.ID+" failed")...)
		} else {
			approved = append(approved, done)
		}
	}
	return approved, failed
}

func untried(items []*Item, why string) []Setback {
	setbacks := make([]Setback, len(items))
	for i, item := range items {
		setbacks[i] = Setback{item, why}
	}
	return setbacks
}
