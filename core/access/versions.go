package access

import (
	"iter"
	"slices"

	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// CheckVersion refuses a version that the actor may not have, although its path is not denied.
func (f Filter) CheckVersion(v stored.Version) error {
	if denied, err := f.deniesVersion(v); err != nil || !denied {
		return err
	}
	return stop.Refuse("that version of "+v.Path+" is kept from agents, since it holds a secret",
		stop.NewOption("files", "see the files that you may read", stop.Action{Do: stop.Files}))
}

// deniesVersion is Denies for a version that the file may not have now. A key stays one once its
// file has gone, and so does what an edit makes of a secret. What an agent itself added is not kept from it.
func (f Filter) deniesVersion(v stored.Version) (bool, error) {
	if listed := f.ListsAsDenied(v.Path); listed || v.Hash == "" || !f.guards(v.Path) {
		return listed, nil
	}
	denied := f.Denies(v.Path) || f.holdsKey(v)
	if f.Workspace.Actor.Reviewer {
		return denied, nil // A reviewer asks only what an agent could not see.
	}
	if !denied {
		if now, _ := f.Workspace.Folder.QuickHash(v.Path); now == v.Hash {
			return false, nil
		}
	}
	var bases []stored.Version
	var own bool
	err := f.Workspace.View(func(tx *store.Tx) error {
		for author, change := range changesMaking(tx, v) {
			if change.Before != "" {
				bases = append(bases, change.Base())
			} else if author == f.Workspace.Actor.Name {
				own = true
			}
		}
		return nil
	})
	return !own && (denied || slices.ContainsFunc(bases, func(base stored.Version) bool { return f.Denies(base.Path) || f.guards(base.Path) && f.holdsKey(base) })), err
}

func (f Filter) holdsKey(v stored.Version) bool {
	_, mime, _ := f.Workspace.Describe(v) // One that is not in the store cannot be given out.
	return mime == parsers.PrivateKeyMIME
}

// changesMaking yields each change that would write a version, with who made its revision.
// The reworks of reviewers have no author here, since one may share a name with an agent.
func changesMaking(tx *store.Tx, v stored.Version) iter.Seq2[string, stored.FileChange] {
	return func(yield func(string, stored.FileChange) bool) {
		for _, id := range stored.EditsByPath.Scan(tx, store.Key(v.Path, "")) {
			for _, revision := range stored.Revisions.Scan(tx, store.Key(id, "")) {
				at := slices.IndexFunc(revision.Files, func(change stored.FileChange) bool { return change.Result() == v })
				if at < 0 {
					continue
				}
				if it, _ := stored.Items.Get(tx, id); slices.ContainsFunc(it.Reworks, func(r stored.Rework) bool { return r.Rev == revision.Rev }) {
					revision.By = ""
				}
				if !yield(revision.By, revision.Files[at]) {
					return
				}
			}
		}
	}
}

func madeByEdit(tx *store.Tx, v stored.Version) bool {
	for range changesMaking(tx, v) {
		return true
	}
	return false
}
