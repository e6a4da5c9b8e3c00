package snapshot

import (
	"cmp"
	"slices"

	"docket/core/item"
	"docket/core/read"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers/doc"
)

// Evidence works out the freshness of each of an edit's citations.
func (s *Snapshot) Evidence(e stored.Edit) ([]item.Evidence, error) {
	list := make([]item.Evidence, len(e.Revision.Citations))
	for i, c := range e.Revision.Citations {
		list[i] = item.EvidenceOf(c)
		if err := s.judge(&list[i], e); err != nil {
			return nil, err
		}
		list[i].Explain(s.Config.Evidence.Strict)
	}
	return list, s.noteGivenOut()
}

// judge sets a citation's freshness. What an edit itself changes never makes its
// own citations stale, so the step that an approved edit took is left out.
func (s *Snapshot) judge(ev *item.Evidence, e stored.Edit) error {
	cited := stored.Version{Path: ev.Path, Hash: ev.Hash}
	own := slices.IndexFunc(e.Revision.Files, func(f stored.FileChange) bool { return cmp.Or(f.From, f.Path) == ev.Path })
	if own >= 0 && e.Status == stored.Approved {
		return s.judgeAfterApproval(ev, e.Revision.Files[own])
	}
	ev.CurrentHash = s.CurrentHash(ev.Path)
	if ev.CurrentHash == ev.Hash || slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Result() == cited }) {
		return nil
	}
	if err := s.LoadClaims(ev.Path); err != nil {
		return err
	}
	if ev.Edit = s.EditMaking(cited, e.ID); ev.Edit != "" {
		ev.Freshness = stored.Staged
		return nil
	}
	return s.followToNow(ev, cited, ev.Locator)
}

func (s *Snapshot) judgeAfterApproval(ev *item.Evidence, change stored.FileChange) error {
	at, locator := stored.Version{Path: ev.Path, Hash: ev.Hash}, ev.Locator
	if at != change.Result() {
		if at != change.Base() {
			step, err := follow(s.Workspace, at, locator, change.Base())
			if step.setOn(ev); err != nil || step.Fate != doc.Kept {
				return err
			}
			locator = step.Now.Locator
		}
		step, err := follow(s.Workspace, change.Base(), locator, change.Result())
		if err != nil || step.Fate == doc.Lost {
			return err
		}
		at, locator = change.Result(), step.Now.Locator
	}
	if ev.CurrentHash = s.CurrentHash(at.Path); ev.CurrentHash == at.Hash {
		return nil
	}
	return s.followToNow(ev, at, locator)
}

func (s *Snapshot) followToNow(ev *item.Evidence, from stored.Version, locator string) error {
	now := stored.Version{Path: from.Path, Hash: ev.CurrentHash}
	if now.Hash != "" {
		var err error
		if now.Hash, err = s.Workspace.Keep(now.Path); stop.CodeOf(err) == stop.CodeNotFound {
			now.Hash = "" // It went a moment ago.
		} else if err != nil {
			diff, now, err := read.CompareUnstored(s.Workspace, from, now.Path, err)
			if err == nil {
				ev.CurrentHash = now.Hash
				stepThrough(diff, locator, now).setOn(ev)
			}
			return err
		}
		ev.CurrentHash = now.Hash
		s.givenOut = append(s.givenOut, now)
	}
	step, err := follow(s.Workspace, from, locator, now)
	step.setOn(ev)
	return err
}
