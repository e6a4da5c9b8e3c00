package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// Evidence is a citation, with its text and its freshness.
type Evidence struct {
	Cite      string           `json:"cite"`
	Path      string           `json:"path"`
	Hash      stored.Hash      `json:"hash"`
	Locator   string           `json:"locator"`
	Text      string           `json:"text"`
	Truncated bool             `json:"truncated,omitempty"`
	Parser    string           `json:"parser"`
	Read      *stored.Reading  `json:"read,omitempty"`
	Freshness stored.Freshness `json:"freshness"`
	// Blocks is set when it would stand in the way of an approval.
	Blocks bool `json:"blocks"`
	// Why says in a sentence what has happened, unless it is fresh.
	Why string `json:"why,omitempty"`
	// Now is where the cited place is today, if it is Intact or Stale.
	Now *stored.Excerpt `json:"now,omitempty"`
	// Difference shows a Stale place from where it first differs, when that is not at its start.
	Difference *Difference `json:"difference,omitempty"`
	// Withheld are the kinds of thing that the read policy takes out of its file.
	Withheld []string `json:"withheld,omitempty"`
	// Edit is the waiting edit whose result was cited, if it is Staged.
	Edit string `json:"edit,omitempty"`

	// current is the hash that the file had when this was worked out.
	current stored.Hash
}

// A Difference is the same stretch of a place, then and now.
type Difference struct {
	Then string `json:"then"`
	Now  string `json:"now"`
}

// ThenAndNow returns the texts to set side by side, if the place is Stale.
func (ev Evidence) ThenAndNow() (then, now string, stale bool) {
	switch {
	case ev.Freshness != stored.Stale || ev.Now == nil || ev.Text == "" && ev.Now.Text == "":
		return "", "", false
	case ev.Difference != nil:
		return ev.Difference.Then, ev.Difference.Now, true
	}
	return ev.Text, ev.Now.Text, true
}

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

func evidenceOf(c stored.Citation) Evidence {
	return Evidence{
		Cite: place.Cite(c.Path, c.Hash, c.Locator), Path: c.Path, Hash: c.Hash, Locator: c.Locator,
		Text: c.Text, Truncated: c.Truncated, Parser: c.Parser, Read: c.Read, Freshness: stored.Fresh,
	}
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
	Evidence []Evidence `json:"evidence"`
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
		return nil, &stop.Stop{Outcome: stop.OutcomeRefused, Reason: sentences(blockers), Options: waysOn(blockers), Answer: list}
	}
	return list, nil
}

// evidence works out the freshness of each of an edit's citations.
func (s *survey) evidence(e stored.Edit) ([]Evidence, error) {
	list := make([]Evidence, len(e.Revision.Citations))
	for i, c := range e.Revision.Citations {
		list[i] = evidenceOf(c)
		if err := s.judge(&list[i], e); err != nil {
			return nil, err
		}
		list[i].explain(s.config.Evidence.Strict)
	}
	return list, s.noteQuoted()
}

// judge sets a citation's freshness. What an edit itself changes never makes its
// own citations stale, so the step that an approved edit took is left out.
func (s *survey) judge(ev *Evidence, e stored.Edit) error {
	cited := stored.Version{Path: ev.Path, Hash: ev.Hash}
	own := slices.IndexFunc(e.Revision.Files, func(f stored.FileChange) bool { return cmp.Or(f.From, f.Path) == ev.Path })
	if own >= 0 && e.Status == stored.Approved {
		return s.judgeAfterApproval(ev, e.Revision.Files[own])
	}
	ev.current = s.current(ev.Path)
	if ev.current == ev.Hash || slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Result() == cited }) {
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

func (s *survey) judgeAfterApproval(ev *Evidence, change stored.FileChange) error {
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
	if ev.current = s.current(at.Path); ev.current == at.Hash {
		return nil
	}
	return s.followToNow(ev, at, locator)
}

func (s *survey) followToNow(ev *Evidence, from stored.Version, locator string) error {
	now := stored.Version{Path: from.Path, Hash: ev.current}
	if now.Hash != "" {
		var err error
		if now.Hash, err = s.desk.keep(now.Path); stop.CodeOf(err) == stop.CodeNotFound {
			now.Hash = "" // It went a moment ago.
		} else if err != nil {
			diff, now, err := s.desk.compareUnkept(from, now.Path, err)
			if err == nil {
				ev.current = now.Hash
				stepThrough(diff, locator, now).setOn(ev)
			}
			return err
		}
		ev.current = now.Hash
		s.quoted = append(s.quoted, now)
	}
	step, err := s.desk.follow(from, locator, now)
	step.setOn(ev)
	return err
}

// A step is what became of a place from one version to another.
type step struct {
	Fate       doc.Fate        `json:"fate"`
	Now        *stored.Excerpt `json:"now"`
	Difference *Difference     `json:"difference"`
}

func (s step) setOn(ev *Evidence) {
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
			s.Difference = &Difference{a, b}
		}
	}
	return s
}

// explain sets Blocks and Why from the freshness.
func (ev *Evidence) explain(strict bool) {
	name := place.Name(ev.Path, ev.Locator)
	ev.Blocks = true
	switch {
	case ev.Freshness == stored.Fresh:
		ev.Blocks = false
	case ev.Freshness == stored.Intact && strict:
		ev.Why = fmt.Sprintf("%s changed after it was read; the cited content did not, but evidence is strict here", ev.Path)
	case ev.Freshness == stored.Intact:
		ev.Blocks, ev.Why = false, fmt.Sprintf("%s changed after it was read, but the cited content did not", ev.Path)
	case ev.Freshness == stored.Stale:
		ev.Why = name + " changed after it was read"
	case ev.Freshness == stored.Staged:
		ev.Why = fmt.Sprintf("the cited version of %s is the result of %s, which is not approved yet", ev.Path, ev.Edit)
	case ev.current == "":
		ev.Why = ev.Path + " is no longer there"
	default:
		ev.Why = name + " is no longer there"
	}
}
