package core

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// resolveCitation checks a typed citation, and takes its text from the store, so
// that an agent cannot misquote.
func (s screen) resolveCitation(typed string) (stored.Citation, error) {
	p, err := s.parsePlace(typed)
	if err != nil {
		return stored.Citation{}, err
	}
	if p.Hash == "" {
		return stored.Citation{}, stop.Errorf(stop.CodeBadPlace, "%q is not a citation, because it names no version. Use the `cite` that `docket read` gave: PATH@HASH#LOCATOR", typed)
	}
	v, file, selection, err := s.selectPlace(p)
	if err != nil {
		return stored.Citation{}, err
	}
	c := stored.Citation{Path: v.Path, Hash: v.Hash, Locator: selection.Locator, Parser: file.Parser}
	c.Text, c.Truncated = file.Excerpt(selection, stored.ExcerptBytes)
	return c, nil
}

func (s screen) resolveCitations(typed []string) ([]stored.Citation, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	d, citations := s.desk, make([]stored.Citation, len(typed))
	for i, t := range typed {
		var err error
		if citations[i], err = s.resolveCitation(t); err != nil {
			return nil, err
		}
	}
	return citations, d.view(func(tx *store.Tx) error {
		for i, c := range citations {
			if reading, ok := stored.Readings.Get(tx, stored.ReadingKey(d.actor.Name, stored.Version{Path: c.Path, Hash: c.Hash})); ok {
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
func (d *Desk) Fresh(typed []string) (*EvidenceList, error) {
	s, err := d.survey(nil)
	if err != nil {
		return nil, err
	}
	citations, err := s.screen.resolveCitations(typed)
	if err != nil {
		return nil, err
	}
	evidence, err := s.evidence(stored.Edit{Revision: stored.Revision{Citations: citations}})
	if err != nil {
		return nil, err
	}
	if err := s.screen.evidence(evidence); err != nil {
		return nil, err
	}
	list := &EvidenceList{evidence}
	if blockers := evidenceBlockers(evidence); len(blockers) > 0 {
		return nil, &stop.Stop{Outcome: stop.OutcomeRefused, Reason: item.BlockerSentence(blockers), Options: waysOn(blockers), Answer: list}
	}
	return list, nil
}

// evidence works out the freshness of each of an edit's citations.
func (s *survey) evidence(e stored.Edit) ([]item.Evidence, error) {
	list := make([]item.Evidence, len(e.Revision.Citations))
	for i, c := range e.Revision.Citations {
		list[i] = item.EvidenceOf(c)
		if err := s.judge(&list[i], e); err != nil {
			return nil, err
		}
		list[i].Explain(s.config.Evidence.Strict)
	}
	return list, s.noteQuoted()
}

// judge sets a citation's freshness. What an edit itself changes never makes its
// own citations stale, so the step that an approved edit took is left out.
func (s *survey) judge(ev *item.Evidence, e stored.Edit) error {
	cited := stored.Version{Path: ev.Path, Hash: ev.Hash}
	own := slices.IndexFunc(e.Revision.Files, func(f stored.FileChange) bool { return cmp.Or(f.From, f.Path) == ev.Path })
	if own >= 0 && e.Status == stored.Approved {
		return s.judgeAfterApproval(ev, e.Revision.Files[own])
	}
	ev.CurrentHash = s.current(ev.Path)
	if ev.CurrentHash == ev.Hash || slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Result() == cited }) {
		return nil
	}
	if err := s.learn(ev.Path); err != nil {
		return err
	}
	if ev.Edit = s.producer(cited, e.ID); ev.Edit != "" {
		ev.Freshness = stored.Staged
		return nil
	}
	return s.followToNow(ev, cited, ev.Locator)
}

func (s *survey) judgeAfterApproval(ev *item.Evidence, change stored.FileChange) error {
	at, locator := stored.Version{Path: ev.Path, Hash: ev.Hash}, ev.Locator
	if at != change.Result() {
		if at != change.Base() {
			step, err := s.desk.follow(at, locator, change.Base())
			if step.setOn(ev); err != nil || step.Fate != doc.Kept {
				return err
			}
			locator = step.Now.Locator
		}
		step, err := s.desk.follow(change.Base(), locator, change.Result())
		if err != nil || step.Fate == doc.Lost {
			return err
		}
		at, locator = change.Result(), step.Now.Locator
	}
	if ev.CurrentHash = s.current(at.Path); ev.CurrentHash == at.Hash {
		return nil
	}
	return s.followToNow(ev, at, locator)
}

func (s *survey) followToNow(ev *item.Evidence, from stored.Version, locator string) error {
	now := stored.Version{Path: from.Path, Hash: ev.CurrentHash}
	if now.Hash != "" {
		var err error
		if now.Hash, err = s.desk.keep(now.Path); stop.CodeOf(err) == stop.CodeNotFound {
			now.Hash = "" // It went a moment ago.
		} else if err != nil {
			diff, now, err := s.desk.compareUnkept(from, now.Path, err)
			if err == nil {
				ev.CurrentHash = now.Hash
				stepThrough(diff, locator, now).setOn(ev)
			}
			return err
		}
		ev.CurrentHash = now.Hash
		s.quoted = append(s.quoted, now)
	}
	step, err := s.desk.follow(from, locator, now)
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
func (d *Desk) follow(from stored.Version, locator string, to stored.Version) (step, error) {
	if to.Hash == "" {
		return step{Fate: doc.Lost}, nil
	}
	key := store.Key("follow", parsers.ParserOf(from.Path), place.WholeCite(from.Path, from.Hash, locator), place.WholeCite(to.Path, to.Hash, ""))
	return store.Cached(d.store, key, func() (step, error) {
		diff, err := d.compare(from, to)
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
