package core

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/item"
	"docket/core/place"
	"docket/core/read"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// resolveCitation checks a typed citation, and takes its text from the store, so
// that an agent cannot misquote.
func resolveCitation(filter access.Filter, typed string) (stored.Citation, error) {
	p, err := filter.ParsePlace(typed)
	if err != nil {
		return stored.Citation{}, err
	}
	if p.Hash == "" {
		return stored.Citation{}, stop.Errorf(stop.CodeBadPlace, "%q is not a citation, because it names no version. Use the `cite` that `docket read` gave: PATH@HASH#LOCATOR", typed)
	}
	v, file, selection, err := filter.SelectPlace(p)
	if err != nil {
		return stored.Citation{}, err
	}
	c := stored.Citation{Path: v.Path, Hash: v.Hash, Locator: selection.Locator, Parser: file.Parser}
	c.Text, c.Truncated = file.Excerpt(selection, stored.ExcerptBytes)
	return c, nil
}

func resolveCitations(filter access.Filter, typed []string) ([]stored.Citation, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	ws, citations := filter.Workspace, make([]stored.Citation, len(typed))
	for i, t := range typed {
		var err error
		if citations[i], err = resolveCitation(filter, t); err != nil {
			return nil, err
		}
	}
	return citations, ws.View(func(tx *store.Tx) error {
		for i, c := range citations {
			if reading, ok := stored.Readings.Get(tx, stored.ReadingKey(ws.Actor.Name, stored.Version{Path: c.Path, Hash: c.Hash})); ok {
				citations[i].Read = &reading
			}
		}
		return nil
	})
}

// An EvidenceList is the answer of Fresh.
type EvidenceList struct {
	Evidence []item.Evidence `json:"evidence"`
}

// Fresh says how citations stand. It returns a Stop if any would block an approval.
func (s *EditService) Fresh(typed []string) (*EvidenceList, error) {
	snap, err := Take(s.ws, nil)
	if err != nil {
		return nil, err
	}
	citations, err := resolveCitations(snap.filter, typed)
	if err != nil {
		return nil, err
	}
	evidence, err := snap.evidence(stored.Edit{Revision: stored.Revision{Citations: citations}})
	if err != nil {
		return nil, err
	}
	if err := snap.filter.Evidence(evidence); err != nil {
		return nil, err
	}
	list := &EvidenceList{evidence}
	if blockers := evidenceBlockers(evidence); len(blockers) > 0 {
		return nil, &stop.Stop{Outcome: stop.OutcomeRefused, Reason: item.BlockerSentence(blockers), Options: optionsToCatchUp(blockers), Answer: list}
	}
	return list, nil
}

// evidence works out the freshness of each of an edit's citations.
func (s *Snapshot) evidence(e stored.Edit) ([]item.Evidence, error) {
	list := make([]item.Evidence, len(e.Revision.Citations))
	for i, c := range e.Revision.Citations {
		list[i] = item.EvidenceOf(c)
		if err := s.judge(&list[i], e); err != nil {
			return nil, err
		}
		list[i].Explain(s.config.Evidence.Strict)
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
	ev.CurrentHash = s.currentHash(ev.Path)
	if ev.CurrentHash == ev.Hash || slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Result() == cited }) {
		return nil
	}
	if err := s.loadClaims(ev.Path); err != nil {
		return err
	}
	if ev.Edit = s.producer(cited, e.ID); ev.Edit != "" {
		ev.Freshness = stored.Staged
		return nil
	}
	return s.followToNow(ev, cited, ev.Locator)
}

func (s *Snapshot) judgeAfterApproval(ev *item.Evidence, change stored.FileChange) error {
	at, locator := stored.Version{Path: ev.Path, Hash: ev.Hash}, ev.Locator
	if at != change.Result() {
		if at != change.Base() {
			step, err := follow(s.ws, at, locator, change.Base())
			if step.setOn(ev); err != nil || step.Fate != doc.Kept {
				return err
			}
			locator = step.Now.Locator
		}
		step, err := follow(s.ws, change.Base(), locator, change.Result())
		if err != nil || step.Fate == doc.Lost {
			return err
		}
		at, locator = change.Result(), step.Now.Locator
	}
	if ev.CurrentHash = s.currentHash(at.Path); ev.CurrentHash == at.Hash {
		return nil
	}
	return s.followToNow(ev, at, locator)
}

func (s *Snapshot) followToNow(ev *item.Evidence, from stored.Version, locator string) error {
	now := stored.Version{Path: from.Path, Hash: ev.CurrentHash}
	if now.Hash != "" {
		var err error
		if now.Hash, err = s.ws.Keep(now.Path); stop.CodeOf(err) == stop.CodeNotFound {
			now.Hash = "" // It went a moment ago.
		} else if err != nil {
			diff, now, err := read.CompareUnstored(s.ws, from, now.Path, err)
			if err == nil {
				ev.CurrentHash = now.Hash
				stepThrough(diff, locator, now).setOn(ev)
			}
			return err
		}
		ev.CurrentHash = now.Hash
		s.givenOut = append(s.givenOut, now)
	}
	step, err := follow(s.ws, from, locator, now)
	step.setOn(ev)
	return err
}

// A step is what became of a place from one version to another.
type step struct {
	Fate       doc.Fate         `json:"fate"`
	Now        *stored.Excerpt  `json:"now"`
	Difference *item.Difference `json:"difference"`
}

func (s step) setOn(ev *item.Evidence) {
	ev.Freshness = map[doc.Fate]stored.Freshness{doc.Kept: stored.Intact, doc.Altered: stored.Stale, doc.Lost: stored.Gone}[s.Fate]
	ev.Now, ev.Difference = s.Now, s.Difference
}

// follow carries a place through the alignment of two versions.
func follow(ws *workspace.Workspace, from stored.Version, locator string, to stored.Version) (step, error) {
	if to.Hash == "" {
		return step{Fate: doc.Lost}, nil
	}
	key := store.Key("follow", parsers.ParserOf(from.Path), place.WholeCite(from.Path, from.Hash, locator), place.WholeCite(to.Path, to.Hash, ""))
	return store.Cached(ws.Store, key, func() (step, error) {
		diff, err := ws.Compare(from, to)
		if err != nil {
			return step{}, err
		}
		return stepThrough(diff, locator, to), nil
	})
}

func stepThrough(diff *parsers.Diff, locator string, to stored.Version) step {
	moved, fate := diff.Follow(locator)
	then, thenErr := diff.Before.Select(locator)
	now, nowErr := diff.After.Select(moved)
	if fate == doc.Lost || thenErr != nil || nowErr != nil {
		return step{Fate: doc.Lost} // A place that cannot be selected is not there.
	}
	s := step{Fate: fate, Now: &stored.Excerpt{Cite: place.Cite(to.Path, to.Hash, now.Locator), Path: to.Path, Hash: to.Hash, Locator: now.Locator}}
	s.Now.Text, _ = diff.After.Excerpt(now, stored.ExcerptBytes)
	if fate == doc.Altered {
		const window = 400
		a, b := parsers.Contrast(diff.Before, then, diff.After, now, window)
		if a != b && !strings.HasPrefix(s.Now.Text, strings.TrimSuffix(b, "…")) {
			s.Difference = &item.Difference{Then: a, Now: b}
		}
	}
	return s
}
