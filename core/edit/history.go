package edit

import (
	"cmp"
	"slices"
	"time"

	"docket/core/access"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/store"
)

// A FileHistory is all that Docket knows of one file.
type FileHistory struct {
	Versions []FileVersion
	Impact   Impact
	// Withheld says what the read policy keeps from agents, if anything.
	Withheld string
}

// FileHistory returns the history of the file at a workspace path, for a reviewer.
func (s *Service) FileHistory(path string) (history FileHistory, err error) {
	if history.Versions, err = s.fileVersions(path); err != nil {
		return history, err
	}
	if history.Impact, err = s.impactOf(path, true); err != nil {
		return history, err
	}
	filter, err := access.ForAgents(s.ws)
	if err != nil {
		return history, err
	}
	kinds, err := filter.Withheld(stored.Version{Path: path, Hash: history.Versions[0].Hash})
	history.Withheld = withhold.Words(kinds)
	return history, err
}

// A FileVersion is one that a file has had.
type FileVersion struct {
	Hash stored.Hash `json:"hash"`
	// At is when it was written or, for one made outside Docket, first seen.
	At time.Time `json:"at"`
	// Edit made it, if any did: its Agent staged it, and its Reviewer approved it.
	Edit     string `json:"edit,omitempty"`
	Summary  string `json:"summary,omitempty"`
	Agent    string `json:"agent,omitempty"`
	Reviewer string `json:"reviewer,omitempty"`
	Current  bool   `json:"current"`
	// Kept is false for one that was only listed, and cannot be shown.
	Kept bool `json:"kept"`
}

// fileVersions returns the versions of a file that Docket knows of, the latest first.
// It keeps the current one, so that it can be shown.
func (s *Service) fileVersions(path string) (list []FileVersion, err error) {
	now, err := s.ws.Keep(path)
	if err != nil {
		return nil, err
	}
	if err := s.ws.NoteIfNew([]stored.Version{{Path: path, Hash: now}}); err != nil {
		return nil, err
	}
	err = s.ws.View(func(tx *store.Tx) error {
		// made has the versions that Docket first met as what an edit would write.
		made, approved := map[stored.Hash]bool{}, map[stored.Hash]FileVersion{}
		for _, id := range stored.EditsByPath.Scan(tx, store.Key(path, "")) {
			item, _ := stored.Items.Get(tx, id)
			submissions := item.Undone
			if item.Submission != nil {
				submissions = append(submissions, *item.Submission)
			}
			for _, r := range stored.Revisions.Scan(tx, store.Key(id, "")) {
				for _, f := range r.Files {
					if f.Path != path || f.After == "" {
						continue
					}
					if seen, _ := stored.Versions.Get(tx, store.Key(path, string(f.After))); !seen.Before(r.At) {
						made[f.After] = true
					}
					for _, approval := range submissions {
						if approval.Rev == r.Rev && approval.At.After(approved[f.After].At) {
							approved[f.After] = FileVersion{At: approval.At, Edit: id, Summary: r.Summary, Agent: item.Agent, Reviewer: approval.Reviewer}
						}
					}
				}
			}
		}
		for key, seen := range stored.Versions.Scan(tx, store.Key(path, "")) {
			hash := stored.Hash(key[len(path)+1:])
			v, byEdit := approved[hash]
			if !byEdit && made[hash] && hash != now {
				continue // It was only ever staged.
			} else if !byEdit {
				v.At = seen
			}
			_, v.Kept = s.ws.Store.BlobSize(hash)
			v.Hash, v.Current = hash, hash == now
			list = append(list, v)
		}
		return nil
	})
	rank := map[bool]int{true: 1}
	slices.SortFunc(list, func(a, b FileVersion) int { return cmp.Or(rank[b.Current]-rank[a.Current], b.At.Compare(a.At)) })
	return list, err
}
