package audit

import (
	"maps"
	"slices"
	"strings"

	"docket/core/place"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// mostEvents bounds how much of the log is read to find the changes made outside Docket.
const mostEvents = 1000

// Outside is what has happened to the files, other than by an approval, an undo
// or an output, since the reviewer last marked that as seen.
type Outside struct {
	// State is the workspace now.
	State *tree.State
	// Changes are in the order of their paths. A move is a removal and an addition.
	Changes []stored.FileChange

	seq int
}

// Outside scans the workspace, and returns the changes made outside Docket. For a
// reviewer who has never asked, they start at the earliest recent read or stage.
func (s *Service) Outside() (Outside, error) {
	for {
		var approvals int
		if err := s.ws.View(func(tx *store.Tx) error {
			approvals = tx.Count(workspace.ApprovalCounter)
			return nil
		}); err != nil {
			return Outside{}, err
		}
		state, err := s.ws.Scan()
		if err != nil {
			return Outside{}, err
		}
		found, settled, worthSaving := Outside{State: state}, false, false
		err = s.ws.View(func(tx *store.Tx) (err error) {
			// What an approval wrote after the scan would pass for having been taken back.
			if settled = tx.Count(workspace.ApprovalCounter) == approvals; !settled {
				return nil
			}
			found.seq = stored.Events.Len(tx)
			from, known := stored.Baselines.Get(tx, s.ws.Actor.Name)
			if !known {
				from = firstBaseline(tx, found)
			}
			worthSaving = !known || found.seq-from.Seq > mostEvents
			found.Changes, err = changesSince(tx, from, state)
			return err
		})
		if worthSaving && err == nil {
			_ = s.saveBaseline(found, found.Changes) // Without it the next look costs more, and finds the same.
		}
		if settled || err != nil {
			return found, err
		}
	}
}

// MarkOutsideSeen takes the reviewer's word for the changes that they were shown,
// and for none that were made since.
func (s *Service) MarkOutsideSeen(shown Outside) error { return s.saveBaseline(shown, nil) }

func (s *Service) saveBaseline(at Outside, unseen []stored.FileChange) error {
	return s.ws.Update(func(tx *store.Tx) error {
		at.State.Save(tx)
		stored.Baselines.Put(tx, s.ws.Actor.Name, stored.Baseline{State: at.State.ID(), Seq: at.seq, Unseen: unseen})
		return nil
	})
}

func firstBaseline(tx *store.Tx, now Outside) stored.Baseline {
	for entry := range stored.Events.After(tx, max(0, now.seq-mostEvents)) {
		if e := entry.Event; (e.Kind == "read" || e.Kind == "stage") && tree.Saved(tx, e.State) {
			return stored.Baseline{State: e.State, Seq: entry.Seq}
		}
	}
	return stored.Baseline{State: now.State.ID(), Seq: now.seq}
}

// changesSince plays Docket's own writes over a baseline, and returns what they do not explain.
func changesSince(tx *store.Tx, from stored.Baseline, now *tree.State) ([]stored.FileChange, error) {
	var events []stored.Event
	for entry := range stored.Events.After(tx, from.Seq) {
		if kind := entry.Event.Kind; kind == stored.Approved.Verb() || kind == "undo" || kind == "output" {
			events = append(events, entry.Event)
		}
	}
	if len(events) == 0 && from.State == now.ID() {
		return from.Unseen, nil
	}
	then := now
	if from.State != now.ID() {
		var err error
		if then, err = tree.Load(tx, string(from.State)); err != nil || then == nil {
			return nil, err
		}
	}
	expected, changes := hashesOf(then), map[string]stored.FileChange{}
	for _, change := range from.Unseen {
		changes[change.Path] = change
	}
	found := func(path string, hash stored.Hash) {
		if hash == expected[path] {
			return
		}
		change, again := changes[path]
		if !again {
			change = stored.FileChange{Path: path, Before: expected[path]}
		}
		if change.After = hash; change.After == change.Before {
			delete(changes, path)
		} else {
			changes[path] = change
		}
	}
	for _, event := range events {
		for _, write := range stored.WritesOf(event.Files) {
			found(write.Path, write.Before)
			expected[write.Path] = write.After
		}
		if event.Kind == "output" {
			output := place.ParseCite(event.Cites[0])
			expected[output.Path] = stored.Hash(output.Hash)
		}
	}
	current := hashesOf(now)
	for path, hash := range current {
		found(path, hash)
	}
	var absent []tree.File
	for path := range expected {
		if current[path] == "" {
			found(path, "")
			absent = append(absent, tree.File{Path: path, Hash: from.State}) // Any hash will do.
		}
	}
	// A file that is ignored or cannot be read is missing from a state, and is not gone.
	scanned := hashesOf(now.With(absent))
	for _, file := range absent {
		unreadable := func(s tree.Skipped) bool {
			return strings.HasPrefix(file.Path+"/", strings.TrimSuffix(s.Path, "/")+"/")
		}
		if scanned[file.Path] == "" || slices.ContainsFunc(now.Skipped, unreadable) {
			delete(changes, file.Path)
		}
	}
	return slices.SortedFunc(maps.Values(changes), func(a, b stored.FileChange) int { return strings.Compare(a.Path, b.Path) }), nil
}

func hashesOf(state *tree.State) map[string]stored.Hash {
	hashes := make(map[string]stored.Hash, state.Len())
	for file := range state.Files() {
		hashes[file.Path] = file.Hash
	}
	return hashes
}
