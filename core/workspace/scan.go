package workspace

import (
	"time"

	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// Scan returns the workspace's state now.
func (ws *Workspace) Scan() (*tree.State, error) {
	var old tree.Cache
	var approvals int
	if err := ws.View(func(tx *store.Tx) error {
		old, approvals = tree.LoadCache(tx), tx.Count(ApprovalCounter)
		return nil
	}); err != nil {
		return nil, err
	}
	// Stamps come from the file system's clock, whatever the workspace's says.
	state, cache := tree.Scan(ws.Folder, old, time.Now())
	if err := ws.View(func(tx *store.Tx) error {
		// A scan that an approval ran through may hold half of it. The second keeps
		// approvals out, and reads only what the first could not vouch for.
		if tx.Count(ApprovalCounter) != approvals {
			state, cache = tree.Scan(ws.Folder, cache, time.Now())
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if cache.WorthSaving(old) {
		// A cache that cannot be written, as on a full disk, costs only time.
		_ = ws.Update(func(tx *store.Tx) error {
			cache.Save(tx, old)
			return nil
		})
	}
	return state, nil
}

// StateAfter returns a state with changes made to it.
func (ws *Workspace) StateAfter(state *tree.State, changes []stored.FileChange) (*tree.State, error) {
	var files []tree.File
	for _, w := range stored.WritesOf(changes) {
		file := tree.File{Path: ws.Folder.Spelling(w.Path), Hash: w.After}
		if w.After != "" {
			var err error
			if file.Size, file.MIME, err = ws.Describe(stored.Version{Path: w.Path, Hash: w.After}); err != nil {
				return nil, err
			}
		}
		files = append(files, file)
	}
	return state.With(files), nil
}
