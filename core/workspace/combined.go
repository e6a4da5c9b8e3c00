package workspace

import (
	"slices"

	"docket/core/stored"
	"docket/store"
)

// This file keeps a combined edit and its parts in step. The parts stay open, out of the
// reviewer's queue, and have every verdict that it has. If one changes by itself, the combined edit is withdrawn.

// Parts returns the edits that a combined one still stands for.
func Parts(tx *store.Tx, combined stored.Item) (parts []stored.Item) {
	for _, id := range combined.Combines {
		if part, ok := stored.Items.Get(tx, id); ok && part.CombinedInto == combined.ID {
			parts = append(parts, part)
		}
	}
	return parts
}

// decideParts gives each part the combined edit's verdict, with the new comments on the files that it changes.
func (ws *Workspace) decideParts(tx *store.Tx, combined stored.Item, note string, comments int) {
	for _, part := range Parts(tx, combined) {
		r, _ := stored.Revisions.Get(tx, stored.RevisionKey(part.ID, part.Rev))
		own := slices.DeleteFunc(slices.Clone(combined.Comments[len(combined.Comments)-comments:]), func(c stored.Comment) bool {
			return !slices.ContainsFunc(r.Files, func(f stored.FileChange) bool { return f.Path == c.Path || f.From == c.Path })
		})
		ws.decide(tx, &part, combined.Status, stored.Event{Text: note, Cites: ws.AttachComments(tx, &part, own)})
	}
}

// Separate withdraws a combined edit that is open, and puts its parts back in the queue.
func (ws *Workspace) Separate(tx *store.Tx, combined *stored.Item, why string) {
	for _, part := range Parts(tx, *combined) {
		part.CombinedInto = ""
		ws.PutItem(tx, &part)
	}
	ws.decide(tx, combined, stored.Withdrawn, stored.Event{Text: why})
}

// Leave takes an edit out of the combined one that it is part of, if it is, since something has happened to it alone.
func (ws *Workspace) Leave(tx *store.Tx, part *stored.Item, happened string) {
	if combined, ok := stored.Items.Get(tx, part.CombinedInto); ok {
		ws.Separate(tx, &combined, "it was taken apart, since "+part.ID+" was "+happened)
		part.CombinedInto = ""
	}
}
