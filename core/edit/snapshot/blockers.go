package snapshot

import (
	"errors"
	"fmt"
	"slices"

	"docket/core/folder"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
)

// Status works out an edit's evidence and, for the latest revision of an open one, its blockers.
func (s *Snapshot) Status(e stored.Edit) (item.EditStatus, error) {
	current := e.Status.Open() && e.Revision.Rev == e.Rev
	if current {
		// Before the files are hashed, so that an edit approved meanwhile is found as one or the other.
		if err := s.LoadClaims(Targets(e)...); err != nil {
			return item.EditStatus{}, err
		}
	}
	evidence, err := s.Evidence(e)
	st := item.EditStatus{Evidence: evidence, Blockers: []stored.Blocker{}, Warnings: []stored.Blocker{}}
	if err != nil || !current {
		return st, err
	}
	for _, w := range stored.WritesOf(e.Revision.Files) {
		if blocker, blocked := s.targetBlocker(e.ID, w); blocked {
			st.Blockers = append(st.Blockers, blocker)
		}
	}
	st.Warnings = append(st.Warnings, Warnings(s.Workspace.Folder, e.Revision.Files, "undo this edit")...)
	for _, blocker := range EvidenceBlockers(evidence) {
		if !slices.Contains(st.Blockers, blocker) {
			st.Blockers = append(st.Blockers, blocker)
		}
	}
	st.Blockers = append(st.Blockers, stored.CheckBlockers(e.Revision.Checks)...)
	return st, nil
}

// Conflicts returns a test of whether one of an edit's writes has lost its base for good.
func (s *Snapshot) Conflicts(id string) func(folder.Write) bool {
	return func(w folder.Write) bool {
		blocker, _ := s.targetBlocker(id, w)
		return blocker.Kind == stored.Conflict
	}
}

func (s *Snapshot) targetBlocker(id string, w folder.Write) (stored.Blocker, bool) {
	now, problem := s.CurrentHash(w.Path), s.ReadErrors[w.Path]
	if now == w.Before && problem == nil {
		return stored.Blocker{}, false
	}
	if other := s.EditMaking(stored.Version{Path: w.Path, Hash: w.Before}, id); other != "" && problem == nil {
		return stored.Blocker{Kind: stored.WaitsFor, Path: w.Path, Edit: other, Message: fmt.Sprintf("the change to %s builds on %s, which is not approved yet", w.Path, other)}, true
	}
	blocker := stored.Blocker{Kind: stored.Conflict, Path: w.Path}
	switch {
	case errors.Is(problem, folder.ErrNotFile):
		blocker.Message = problem.Error()
	case problem != nil:
		blocker.Message = fmt.Sprintf("%s cannot be read: %v", w.Path, problem)
	case now == "":
		blocker.Message = w.Path + " is no longer there"
	case w.Before == "":
		blocker.Message = w.Path + " was to be new, but a file of that name has since been made"
	case now == w.After:
		blocker.Message = w.Path + " already has this change"
	default:
		blocker.Message = fmt.Sprintf("%s has changed: the edit was made on version %s, and it is now %s", w.Path, w.Before.Short(), now.Short())
	}
	if now != "" {
		blocker.Now = place.Cite(w.Path, now, "")
	}
	return blocker, true
}

// EvidenceBlockers returns a blocker for each citation that blocks.
func EvidenceBlockers(evidence []item.Evidence) []stored.Blocker {
	var blockers []stored.Blocker
	for _, ev := range evidence {
		if !ev.Blocks {
			continue
		}
		blocker := stored.Blocker{Kind: stored.StaleEvidence, Message: ev.Why, Path: ev.Path, Edit: ev.Edit}
		switch {
		case ev.Freshness == stored.Staged:
			blocker.Kind = stored.WaitsFor
		case ev.Now != nil:
			blocker.Now = ev.Now.Cite
		case ev.CurrentHash != "":
			blocker.Now = place.Cite(ev.Path, ev.CurrentHash, "")
		}
		blockers = append(blockers, blocker)
	}
	return blockers
}
