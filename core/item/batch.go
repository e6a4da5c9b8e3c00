package item

import (
	"fmt"

	"docket/core/stored"
)

// A Skipped is an item that a verdict on many passed over, and why.
type Skipped struct {
	Item *Item
	Why  string
}

// Partition parts items into the edits that may be approved together, and the rest.
// Those are clean: nothing blocks them, no flag calls for a second look, and no
// two of them change one file.
func Partition(items []*Item) (clean []*Item, rest []Skipped) {
	writers := map[string]string{}
	for _, item := range items {
		why := item.WhyNotClean()
		if why == "" {
			for _, w := range stored.WritesOf(item.Changes) {
				if other := writers[w.Path]; other != "" {
					why = fmt.Sprintf("%s changes %s too, so this one will need a merge", other, w.Path)
				}
			}
		}
		if why != "" {
			rest = append(rest, Skipped{item, why})
			continue
		}
		for _, w := range stored.WritesOf(item.Changes) {
			writers[w.Path] = item.ID
		}
		clean = append(clean, item)
	}
	return clean, rest
}

// WhyNotClean says why an item must be approved on its own, or is "" for a clean edit.
func (i *Item) WhyNotClean() string {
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
	case i.HasDoubtfulFigure():
		return "a figure is doubtful"
	}
	return ""
}
