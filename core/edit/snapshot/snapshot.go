// Package snapshot works out how edits stand against the workspace at one moment:
// their blockers, the freshness of their evidence, and what they overlap.
package snapshot

import (
	"docket/core/access"
	"docket/core/config"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// A Snapshot judges edits against the workspace at one moment. It looks at each
// file once, however many edits name it.
type Snapshot struct {
	Workspace *workspace.Workspace
	Config    config.Config
	// Filter is the actor's, and agents the one that agents have.
	Filter, agents access.Filter
	// claims has what open edits would do to the paths that were loaded, or with hasAllClaims to every path.
	claims       map[string][]claim
	hasAllClaims bool
	// hash reads a file's hash; Hashes has the answers so far, and ReadErrors why some are missing.
	hash       func(path string) (stored.Hash, error)
	Hashes     map[string]stored.Hash
	ReadErrors map[string]error
	// givenOut are the versions whose hashes go out in answers.
	givenOut []stored.Version
}

// Take starts one, and runs load, if there is one, in a transaction.
func Take(ws *workspace.Workspace, load func(*store.Tx) error) (*Snapshot, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	snap := &Snapshot{Workspace: ws, Config: settings, hash: ws.Folder.QuickHash, Hashes: map[string]stored.Hash{}, ReadErrors: map[string]error{}, claims: map[string][]claim{}}
	snap.Filter, snap.agents = access.Under(ws, settings), access.AgentsUnder(ws, settings)
	if load == nil {
		return snap, nil
	}
	return snap, ws.View(load)
}

// HashAfresh makes the snapshot read every file's bytes, and trust no size or time.
func (s *Snapshot) HashAfresh() { s.hash = s.Workspace.Folder.Hash }

// CurrentHash returns a file's hash, or "" if it is not there or cannot be read.
func (s *Snapshot) CurrentHash(path string) stored.Hash {
	hash, known := s.Hashes[path]
	if !known {
		hash, s.ReadErrors[path] = s.hash(path)
		s.Hashes[path] = hash
	}
	return hash
}

// noteGivenOut lets the hashes in an answer be cited later, even if the files move on again.
func (s *Snapshot) noteGivenOut() error {
	quoted := s.givenOut
	s.givenOut = nil
	return s.Workspace.NoteIfNew(quoted)
}
