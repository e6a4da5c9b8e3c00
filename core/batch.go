package core

import (
	"errors"

	"docket/core/item"
	"docket/core/stop"
)

// ApproveAll approves clean edits in turn, each at the revision and with the Saw
// that it has here, and with its Unsent comments. Each is whole in itself: one that
// is refused leaves the others as they are, and a failure ends the run. goOn is
// asked before each, with how many have been tried, and may end it too.
func (d *Desk) ApproveAll(seen []*item.Item, goOn func(tried int) bool) (approved []*item.Item, failed []item.Skipped) {
	clean, failed := item.Partition(seen)
	for i, it := range clean {
		if !goOn(i) {
			return approved, append(failed, untried(clean[i:], "not tried, since you stopped the run")...)
		}
		done, err := d.Approve(item.Approval{ID: it.ID, Rev: it.Rev, Saw: it.Saw, Comments: it.Unsent.Comments})
		if stopped, refused := errors.AsType[*stop.Stop](err); refused {
			failed = append(failed, item.Skipped{Item: it, Why: stopped.Reason})
		} else if err != nil {
			failed = append(failed, item.Skipped{Item: it, Why: err.Error()})
			return approved, append(failed, untried(clean[i+1:], "not tried, since "+it.ID+" failed")...)
		} else {
			approved = append(approved, done)
		}
	}
	return approved, failed
}

func untried(items []*item.Item, why string) []item.Skipped {
	setbacks := make([]item.Skipped, len(items))
	for i, it := range items {
		setbacks[i] = item.Skipped{Item: it, Why: why}
	}
	return setbacks
}
