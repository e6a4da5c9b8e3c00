package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

func sentences(blockers []stored.Blocker) string {
	const most = 5
	var messages []string
	for _, b := range blockers[:min(most, len(blockers))] {
		messages = append(messages, b.Message)
	}
	if len(blockers) > most {
		messages = append(messages, fmt.Sprintf("and %d more", len(blockers)-most))
	}
	return strings.Join(messages, "; ")
}

// A survey judges edits against the workspace at one moment. It looks at each
// file once, however many edits name it.
type survey struct {
	desk   *Desk
	config config.Config
	screen screen
	// claims has what open edits would do to the paths that were learnt, or with knowsAll to every path.
	claims   map[string][]claim
	knowsAll bool
	// hash reads a file's hash; hashes has the answers so far, and problems why some are missing.
	hash     func(path string) (stored.Hash, error)
	hashes   map[string]stored.Hash
	problems map[string]error
	// quoted are the versions whose hashes go out in answers.
	quoted []stored.Version
}

// survey starts one, and runs load, if there is one, in a transaction.
func (d *Desk) survey(load func(*store.Tx) error) (*survey, error) {
	settings, err := d.config()
	if err != nil {
		return nil, err
	}
	s := &survey{desk: d, config: settings, hash: d.folder.QuickHash, hashes: map[string]stored.Hash{}, problems: map[string]error{}, claims: map[string][]claim{}}
	if s.screen = d.screenUnder(settings); load == nil {
		return s, nil
	}
	return s, d.view(load)
}

// current returns a file's hash, or "" if it is not there or cannot be read.
func (s *survey) current(path string) stored.Hash {
	hash, known := s.hashes[path]
	if !known {
		hash, s.problems[path] = s.hash(path)
		s.hashes[path] = hash
	}
	return hash
}

// conflicts returns a test of whether one of an edit's writes has lost its base for good.
func (s *survey) conflicts(id string) func(folder.Write) bool {
	return func(w folder.Write) bool {
		blocker, _ := s.targetBlocker(id, w)
		return blocker.Kind == stored.Conflict
	}
}

// noteQuoted lets the hashes in an answer be cited later, even if the files move on again.
func (s *survey) noteQuoted() error {
	quoted := s.quoted
	s.quoted = nil
	return s.desk.noteIfNew(quoted)
}

// noteIfNew is noteGivenOut, and writes only if some of the versions are not known yet.
func (d *Desk) noteIfNew(quoted []stored.Version) error {
	if len(quoted) == 0 {
		return nil
	}
	err := d.view(func(tx *store.Tx) error {
		quoted = slices.DeleteFunc(quoted, func(v stored.Version) bool { return stored.Versions.Has(tx, store.Key(v.Path, string(v.Hash))) })
		return nil
	})
	if err != nil || len(quoted) == 0 {
		return err
	}
	return d.noteGivenOut(quoted)
}

// A standing is how an edit stands against the workspace.
type standing struct {
	evidence []Evidence
	blockers []stored.Blocker
	// warnings stop an approval as blockers do, but are not the agent's concern.
	warnings []stored.Blocker
}

func (s *survey) standing(e stored.Edit) (standing, error) {
	current := e.Status.Open() && e.Revision.Rev == e.Rev
	if current {
		// Before the files are hashed, so that an edit approved meanwhile is found as one or the other.
		if err := s.learn(targets(e)...); err != nil {
			return standing{}, err
		}
	}
	evidence, err := s.evidence(e)
	st := standing{evidence: evidence, blockers: []stored.Blocker{}, warnings: []stored.Blocker{}}
	if err != nil || !current {
		return st, err
	}
	for _, w := range stored.WritesOf(e.Revision.Files) {
		if blocker, blocked := s.targetBlocker(e.ID, w); blocked {
			st.blockers = append(st.blockers, blocker)
		}
		if lock, open := s.desk.folder.OfficeLock(w.Path); open {
			st.warnings = append(st.warnings, fileOpenBlocker(w.Path, lock, "undo this edit"))
		}
	}
	for _, blocker := range evidenceBlockers(evidence) {
		if !slices.Contains(st.blockers, blocker) {
			st.blockers = append(st.blockers, blocker)
		}
	}
	for _, check := range e.Revision.Checks {
		if check.Status == stored.CheckFail {
			st.blockers = append(st.blockers, check.Blocker())
		}
	}
	return st, nil
}

func (s *survey) targetBlocker(id string, w folder.Write) (stored.Blocker, bool) {
	now, problem := s.current(w.Path), s.problems[w.Path]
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

func evidenceBlockers(evidence []Evidence) []stored.Blocker {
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
		case ev.current != "":
			blocker.Now = place.Cite(ev.Path, ev.current, "")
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

// waysOn are the steps that show an agent what has moved under it.
func waysOn(blockers []stored.Blocker) []stop.Option {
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

// token names all that a reviewer weighs beside the diff, so that an approval can
// say what it saw.
func (st standing) token(e stored.Edit) string {
	parts := []string{e.ID, store.Ordinal(e.Revision.Rev)}
	for _, ev := range st.evidence {
		parts = append(parts, string(ev.Freshness))
		if ev.Now != nil {
			parts = append(parts, ev.Now.Cite)
		}
	}
	for _, b := range slices.Concat(st.blockers, st.warnings) {
		// What a check prints, such as how long it took, may differ from run to run.
		parts = append(parts, cmp.Or(b.Check, b.Message))
	}
	return store.Sum([]byte(store.Key(parts...))).Short()
}

// hashAfresh makes the snapshot read every file's bytes, and trust no size or time.
func (s *survey) hashAfresh() { s.hash = s.desk.folder.Hash }
