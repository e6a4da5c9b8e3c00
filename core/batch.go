package core

import (
	"errors"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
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

// A BatchResult is the result of one verdict on many items.
type BatchResult struct {
	// Decided has the ids that got the verdict, and Left those that had been revised or decided meanwhile.
	Decided, Left []string
}

// DecideAll rejects items, or sends them back, with one note. Each is taken at the
// revision that it has here: one that has moved on is left as it is. An edit's Unsent
// comments go with it.
func (d *Desk) DecideAll(seen []*item.Item, verdict stored.Status, note string) (BatchResult, error) {
	var result BatchResult
	switch err := stop.CheckText("the note", note); {
	case err != nil:
		return result, err
	case verdict != stored.Rejected && verdict != stored.SentBack:
		return result, stop.Errorf(stop.CodeUsage, "only a rejection or a sending back can be given to many items at once")
	case verdict == stored.SentBack && strings.TrimSpace(note) == "":
		return result, stop.Errorf(stop.CodeUsage, "say what should change, in a note")
	}
	var others []*item.Item
	for _, shown := range seen {
		if shown.Edit == nil {
			others = append(others, shown)
			continue
		}
		_, err := d.giveVerdict([]string{shown.ID}, shown.Rev, verdict, stored.Feedback{Note: note, Comments: shown.Unsent.Comments})
		if _, moved := errors.AsType[*stop.Stop](err); moved && d.ws.Actor.Reviewer {
			result.Left = append(result.Left, shown.ID)
		} else if err != nil {
			return result, err
		} else {
			result.Decided = append(result.Decided, shown.ID)
		}
	}
	err := d.ws.Update(func(tx *store.Tx) error {
		for _, shown := range others {
			it, err := d.ws.Decidable(tx, shown.ID, shown.Rev, verdict)
			if _, moved := errors.AsType[*stop.Stop](err); moved && d.ws.Actor.Reviewer {
				result.Left = append(result.Left, shown.ID)
				continue
			} else if err != nil {
				return err
			}
			d.ws.Decide(tx, &it, verdict, stored.Event{Text: note})
			result.Decided = append(result.Decided, it.ID)
		}
		return nil
	})
	return result, err
}
