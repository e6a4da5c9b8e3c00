package core

import (
	"time"

	"docket/core/tree"
	"docket/store"
)

// scan returns the workspace's state now.
func (ws *Workspace) scan() (*tree.State, error) {
	var old tree.Cache
	var approvals int
	if err := ws.view(func(tx *store.Tx) error {
		old, approvals = tree.LoadCache(tx), tx.Count(approvalCounter)
		return nil
	}); err != nil {
		return nil, err
	}
	// Stamps come from the file system's clock, whatever the desk's says.
	state, cache := tree.Scan(ws.Folder, old, time.Now())
	if err := ws.view(func(tx *store.Tx) error {
		// A scan that an approval ran through may hold half of it. The second keeps
		// approvals out, and reads only what the first could not vouch for.
		if tx.Count(approvalCounter) != approvals {
			state, cache = tree.Scan(ws.Folder, cache, time.Now())
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if cache.WorthSaving(old) {
		// A cache that cannot be written, as on a full disk, costs only time.
		_ = ws.update(func(tx *store.Tx) error {
			cache.Save(tx, old)
			return nil
		})
	}
	return state, nil
}
