package core

import (
	"context"
	"slices"
	"time"

	"docket/core/access"
	"docket/core/edit"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/watch"
	"docket/store"
)

// Wait returns an item once it is approved. Any other verdict comes as a Stop
// with that outcome, and so does the end of the time, as OutcomeWaiting.
func (d *Desk) Wait(ctx context.Context, id string, timeout time.Duration) (*item.Item, error) {
	filter, _ := access.For(d.ws) // Only whose the item is matters here.
	_, err := watch.Until(ctx, d.ws, timeout, func(tx *store.Tx) (bool, error) {
		it, err := stored.GetItem(tx, id)
		if err == nil && it.Status.Waiting() {
			err = filter.CheckOwner(item.FromRecord(it))
		}
		return !it.Status.Waiting(), err
	})
	if err != nil {
		return nil, err
	}
	it, err := d.Show(id, 0)
	switch {
	case err != nil:
		return nil, err
	case it.Status == stored.Approved || it.Status == stored.Sent:
		return it, nil
	case !it.Status.Waiting():
		return nil, d.verdictStop(it)
	}
	stopped := &stop.Stop{Outcome: stop.OutcomeWaiting, Reason: it.ID + " has no verdict yet", Answer: it, Options: []stop.Option{stop.NewOption("wait", "go on waiting", stop.Action{Do: stop.Wait, ID: it.ID})}}
	if len(it.Blockers) > 0 {
		stopped.Reason += ", and is blocked: " + item.BlockerSentence(it.Blockers)
		stopped.Options = slices.Concat(stopped.Options, edit.ReviseOptions(it), []stop.Option{item.WithdrawOption(it.ID)})
	}
	return nil, stopped
}

// verdictStop tells an agent of a verdict other than approval.
func (d *Desk) verdictStop(it *item.Item) *stop.Stop {
	stopped := &stop.Stop{Outcome: string(it.Status), Answer: it, Reason: item.VerdictSentence(it)}
	switch {
	case it.Draft != nil:
		stopped.Options = d.Rooms.DraftOptions(it)
	case it.Call != nil:
		stopped.Options = gate.CallOptions(it)
	default:
		stopped.Options = edit.OptionsAfterVerdict(it)
	}
	return stopped
}
