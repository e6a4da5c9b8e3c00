package core

import (
	"errors"
	"fmt"
	"slices"

	"docket/core/access"
	"docket/core/config"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// A Snapshot judges edits against the workspace at one moment. It looks at each
// file once, however many edits name it.
type Snapshot struct {
	ws     *workspace.Workspace
	config config.Config
	filter access.Filter
	// claims has what open edits would do to the paths that were learnt, or with hasAllClaims to every path.
	claims       map[string][]claim
	hasAllClaims bool
	// hash reads a file's hash; hashes has the answers so far, and problems why some are missing.
	hash       func(path string) (stored.Hash, error)
	hashes     map[string]stored.Hash
	readErrors map[string]error
	// givenOut are the versions whose hashes go out in answers.
	givenOut []stored.Version
}

// Take starts one, and runs load, if there is one, in a transaction.
func Take(ws *workspace.Workspace, load func(*store.Tx) error) (*Snapshot, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	snap := &Snapshot{ws: ws, config: settings, hash: ws.Folder.QuickHash, hashes: map[string]stored.Hash{}, readErrors: map[string]error{}, claims: map[string][]claim{}}
	if snap.filter = access.Under(ws, settings); load == nil {
		return snap, nil
	}
	return snap, ws.View(load)
}

// currentHash returns a file's hash, or "" if it is not there or cannot be read.
func (s *Snapshot) currentHash(path string) stored.Hash {
	hash, known := s.hashes[path]
	if !known {
		hash, s.readErrors[path] = s.hash(path)
		s.hashes[path] = hash
	}
	return hash
}

// conflicts returns a test of whether one of an edit's writes has lost its base for good.
func (s *Snapshot) conflicts(id string) func(folder.Write) bool {
	return func(w folder.Write) bool {
		blocker, _ := s.targetBlocker(id, w)
		return blocker.Kind == stored.Conflict
	}
}

// NoteGivenOut lets the hashes in an answer be cited later, even if the files move on again.
func (s *Snapshot) noteGivenOut() error {
	quoted := s.givenOut
	s.givenOut = nil
	return s.ws.NoteIfNew(quoted)
}

func (s *Snapshot) status(e stored.Edit) (item.EditStatus, error) {
	current := e.Status.Open() && e.Revision.Rev == e.Rev
	if current {
		// Before the files are hashed, so that an edit approved meanwhile is found as one or the other.
		if err := s.loadClaims(targets(e)...); err != nil {
			return item.EditStatus{}, err
		}
	}
	evidence, err := s.evidence(e)
	st := item.EditStatus{Evidence: evidence, Blockers: []stored.Blocker{}, Warnings: []stored.Blocker{}}
	if err != nil || !current {
		return st, err
	}
	for _, w := range stored.WritesOf(e.Revision.Files) {
		if blocker, blocked := s.targetBlocker(e.ID, w); blocked {
			st.Blockers = append(st.Blockers, blocker)
		}
		if lock, open := s.ws.Folder.OfficeLock(w.Path); open {
			st.Warnings = append(st.Warnings, fileOpenBlocker(w.Path, lock, "undo this edit"))
		}
	}
	for _, blocker := range evidenceBlockers(evidence) {
		if !slices.Contains(st.Blockers, blocker) {
			st.Blockers = append(st.Blockers, blocker)
		}
	}
	for _, check := range e.Revision.Checks {
		if check.Status == stored.CheckFail {
			st.Blockers = append(st.Blockers, check.Blocker())
		}
	}
	return st, nil
}

func (s *Snapshot) targetBlocker(id string, w folder.Write) (stored.Blocker, bool) {
	now, problem := s.currentHash(w.Path), s.readErrors[w.Path]
	if now == w.Before && problem == nil {
		return stored.Blocker{}, false
	}
	if other := s.producer(stored.Version{Path: w.Path, Hash: w.Before}, id); other != "" && problem == nil {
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

func evidenceBlockers(evidence []item.Evidence) []stored.Blocker {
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

// fileOpenBlocker is given what the program's next save would do.
func fileOpenBlocker(path string, lock folder.OfficeLock, effect string) stored.Blocker {
	by := ""
	if lock.User != "" {
		by = " (" + lock.User + ")"
	}
	return stored.Blocker{Kind: stored.FileOpen, Path: path, Message: fmt.Sprintf("%s is open in %s%s, whose next save would %s. Close it there first", path, lock.Program, by, effect)}
}

// optionsToCatchUp are the steps that show an agent what has moved under it.
func optionsToCatchUp(blockers []stored.Blocker) []stop.Option {
	const most = 4
	var options []stop.Option
	for _, b := range blockers {
		next := stop.NewOption("files", "see which files there are now", "files")
		switch {
		case b.Kind == stored.WaitsFor:
			next = stop.NewOption("wait-for", "wait for the verdict on "+b.Edit, "wait", b.Edit)
		case b.Kind == stored.CheckFailed:
			continue
		case b.Now != "":
			p := place.ParseCite(b.Now)
			next = stop.NewOption("read", "read "+place.Name(p.Path, p.Locator)+" as it is now", "read", b.Now)
		}
		if len(options) < most && !slices.ContainsFunc(options, func(o stop.Option) bool { return slices.Equal(o.Args, next.Args) }) {
			options = append(options, next)
		}
	}
	return options
}

// hashAfresh makes the snapshot read every file's bytes, and trust no size or time.
func (s *Snapshot) hashAfresh() { s.hash = s.ws.Folder.Hash }
