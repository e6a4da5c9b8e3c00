package core

import (
	"docket/core/edit"
	"docket/core/item"
	"docket/store"
)

// Stage stores an edit, or a new revision of one, and returns it with its diff.
// It writes none of the workspace's files. An edit with blockers is stored all
// the same, and comes back in a Stop.
//
// Inside a working copy, a spec that names no change takes all of the copy's.
func (d *Desk) Stage(spec edit.Spec) (*item.Item, error) {
	if d.ws.Copy != nil && spec.Empty() {
		return d.Copies.Stage(spec)
	}
	return d.Edits.Stage(spec, func(*store.Tx, string) error { return nil })
}
