package core

import (
	"context"
	"fmt"
	"slices"
	"time"

	"docket/store"
)

// Wait returns an item once it is approved. Any other verdict comes as a Stop
// with that outcome, and so does the end of the time, as OutcomeWaiting.
func (d *Desk) Wait(ctx context.Context, id string, timeout time.Duration) (*Item, error) {
	_, err := d.until(ctx, timeout, func(tx *store.Tx) (bool, error) {
		item, err := getItem(tx, id)
		return !item.Status.Waiting(), err
	})
	if err != nil {
		return nil, err
	}
	item, err := d.Show(id, 0)
	switch {
	case err != nil:
		return nil, err
	case item.Status == Approved:
		return item, nil
	case !item.Status.Waiting():
		return nil, verdictStop(item)
	}
	stop := &Stop{Outcome: OutcomeWaiting, Reason: item.ID + " has no verdict yet", Answer: item, Options: []Option{option("wait", "go on waiting", "wait", item.ID)}}
	if len(item.Blockers) > 0 {
		stop.Reason += ", and is blocked: " + sentences(item.Blockers)
		stop.Options = slices.Concat(stop.Options, waysToRevise(item), []Option{withdrawOption(item.ID)})
	}
	return nil, stop
}

// until waits for a state of the store, and reports false if the time ran out first.
func (d *Desk) until(ctx context.Context, timeout time.Duration, reached func(*store.Tx) (bool, error)) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var watcher *Watcher
	for {
		var done bool
		err := d.view(func(tx *store.Tx) (err error) {
			done, err = reached(tx)
			return err
		})
		if err != nil || done || ctx.Err() != nil {
			return done, err
		}
		if watcher == nil {
			// Look once more before sleeping: the change may have come before the watch.
			watcher = d.Watch()
			defer watcher.Close()
			continue
		}
		watcher.Next(ctx)
	}
}

// verdictStop tells an agent of a verdict other than approval.
func verdictStop(item *Item) *Stop {
	v := item.Verdict
	stop := &Stop{Outcome: string(item.Status), Answer: item, Reason: fmt.Sprintf("%s was %s by %s", item.ID, item.Status.Words(), v.By)}
	if comments := len(slices.DeleteFunc(slices.Clone(item.Comments), func(c Comment) bool { return c.Rev != v.Rev })); comments > 0 {
		stop.Reason += ", with " + Plural(comments, "comment")
	}
	if v.Note != "" {
		stop.Reason += ": " + v.Note
	}
	stop.Options = []Option{option("show", "see the edit; nothing of it was written", "show", item.ID)}
	if item.Status == SentBack {
		stop.Options = append(waysToRevise(item), withdrawOption(item.ID))
	}
	return stop
}
