package core

import (
	"context"
	"fmt"
	"slices"
	"time"

	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Wait returns an item once it is approved. Any other verdict comes as a Stop
// with that outcome, and so does the end of the time, as OutcomeWaiting.
func (d *Desk) Wait(ctx context.Context, id string, timeout time.Duration) (*Item, error) {
	_, err := d.until(ctx, timeout, func(tx *store.Tx) (bool, error) {
		item, err := stored.GetItem(tx, id)
		return !item.Status.Waiting(), err
	})
	if err != nil {
		return nil, err
	}
	item, err := d.Show(id, 0)
	switch {
	case err != nil:
		return nil, err
	case item.Status == stored.Approved || item.Status == stored.Sent:
		return item, nil
	case !item.Status.Waiting():
		return nil, d.verdictStop(item)
	}
	stopped := &stop.Stop{Outcome: stop.OutcomeWaiting, Reason: item.ID + " has no verdict yet", Answer: item, Options: []stop.Option{stop.NewOption("wait", "go on waiting", "wait", item.ID)}}
	if len(item.Blockers) > 0 {
		stopped.Reason += ", and is blocked: " + sentences(item.Blockers)
		stopped.Options = slices.Concat(stopped.Options, waysToRevise(item), []stop.Option{withdrawOption(item.ID)})
	}
	return nil, stopped
}

// until waits for a state of the store, and reports false if the time ran out first.
func (d *Desk) until(ctx context.Context, timeout time.Duration, reached func(*store.Tx) (bool, error)) (bool, error) {
	return d.await(ctx, timeout, func() (done bool, _ []*Item, err error) {
		err = d.view(func(tx *store.Tx) (err error) {
			done, err = reached(tx)
			return err
		})
		return done, nil, err
	})
}

// await looks whenever the store may have changed, or the files behind the items that look returns.
func (d *Desk) await(ctx context.Context, timeout time.Duration, look func() (bool, []*Item, error)) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var watcher *Watcher
	for {
		done, follow, err := look()
		if err != nil || done || ctx.Err() != nil {
			return done, err
		}
		if watcher == nil {
			// Look once more before sleeping: the change may have come before the watch.
			watcher = d.Watch()
			defer watcher.Close()
			continue
		}
		if len(follow) == 0 || !watcher.Follow(follow) {
			watcher.Next(ctx)
		}
	}
}

// verdictStop tells an agent of a verdict other than approval.
func (d *Desk) verdictStop(item *Item) *stop.Stop {
	stopped := &stop.Stop{Outcome: string(item.Status), Answer: item, Reason: verdictSentence(item)}
	switch {
	case item.Draft != nil:
		stopped.Options = d.draftOptions(item)
	case item.Call != nil:
		stopped.Options = callOptions(item)
	default:
		stopped.Options = editOptions(item)
	}
	return stopped
}

func verdictSentence(item *Item) string {
	v := item.Verdict
	if v == nil || v.Status != item.Status {
		return item.Status.EndedSentence(item.ID, item.Agent)
	}
	sentence := fmt.Sprintf("%s was %s by %s", item.ID, item.Status.Words(), v.By)
	if item.Edit != nil {
		if comments := len(slices.DeleteFunc(slices.Clone(item.Comments), func(c stored.Comment) bool { return c.Rev != v.Rev })); comments > 0 {
			sentence += ", with " + phrase.Plural(comments, "comment")
		}
	}
	if v.Note != "" {
		sentence += ": " + v.Note
	}
	return sentence
}
