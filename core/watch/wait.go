package watch

import (
	"context"
	"time"

	"docket/core/item"
	"docket/core/workspace"
	"docket/store"
)

// Until waits for a state of the store, and reports false if the time ran out first.
func Until(ctx context.Context, ws *workspace.Workspace, timeout time.Duration, reached func(*store.Tx) (bool, error)) (bool, error) {
	return Await(ctx, ws, timeout, func() (done bool, _ []*item.Item, err error) {
		err = ws.View(func(tx *store.Tx) (err error) {
			done, err = reached(tx)
			return err
		})
		return done, nil, err
	})
}

// Await looks whenever the store may have changed, or the files behind the items that look returns.
func Await(ctx context.Context, ws *workspace.Workspace, timeout time.Duration, look func() (bool, []*item.Item, error)) (bool, error) {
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
			watcher = New(ws)
			defer watcher.Close()
			continue
		}
		if len(follow) == 0 || !watcher.Follow(follow) {
			watcher.Next(ctx)
		}
	}
}
