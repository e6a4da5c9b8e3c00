package core

import (
	"slices"
	"strings"

	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// FlagReverted is an approved edit, some of which a later save has taken back.
const FlagReverted = "reverted"

// An Impact is the edits that a file's changes bear on, in order of arrival.
type Impact struct {
	Path string `json:"path"`
	// Edits have only the evidence from that file that has changed, and no diffs.
	Edits []*Item `json:"edits"`
}

// Impact returns the waiting and approved edits that cited what has since changed in a
// file, and the approved ones whose change to it has been reverted.
func (d *Desk) Impact(typed string) (Impact, error) {
	sees, err := d.screen()
	if err != nil {
		return Impact{}, err
	}
	p, err := sees.parsePlace(typed)
	if err != nil {
		return Impact{}, err
	}
	if p.Hash != "" || p.Locator != "" {
		return Impact{}, stop.Errorf(stop.CodeUsage, "name a whole file as it is now, with no hash or locator")
	}
	return d.impactOf(p.Path, sees.exists(p.Path, true))
}

// impactOf takes a workspace path, and whether there is a file there.
func (d *Desk) impactOf(path string, known bool) (Impact, error) {
	var edits []stored.Edit
	s, err := d.survey(func(tx *store.Tx) error {
		for _, id := range stored.EditsByPath.Scan(tx, store.Key(path, "")) {
			e, err := stored.GetEdit(tx, id, 0)
			if err != nil {
				return err
			}
			if known = true; e.Status.Open() || e.Status == stored.Approved {
				edits = append(edits, e)
			}
		}
		if !known {
			return stop.Errorf(stop.CodeNotFound, "there is no file %s, and no edit has cited one", path)
		}
		return nil
	})
	impact := Impact{Path: path, Edits: []*Item{}}
	for i := 0; i < len(edits) && err == nil; i++ {
		var item *Item
		if item, err = s.show(edits[i]); err != nil {
			break
		}
		item.Figures = nil // They name evidence by its place in the whole list.
		item.Evidence = slices.DeleteFunc(item.Evidence, func(ev Evidence) bool { return ev.Path != path || !ev.Changed() })
		item.Reverted = slices.DeleteFunc(item.Reverted, func(r Reversion) bool { return r.Path != path })
		if len(item.Evidence)+len(item.Reverted) > 0 {
			impact.Edits = append(impact.Edits, item)
		}
	}
	return impact, err
}

// Changed reports whether what was cited is no longer so.
func (ev Evidence) Changed() bool { return ev.Freshness == stored.Stale || ev.Freshness == stored.Gone }

// A Reversion is an approved change to a file that the file no longer has.
type Reversion struct {
	Path string `json:"path"`
	// Locators are the first few places that are back as they were; none is the whole file.
	Locators []string `json:"locators"`
}

// reversions finds the changes of an approved edit that have since been made in reverse,
// as when someone saves a workbook that they had open from before.
func (s *survey) reversions(e stored.Edit) ([]Reversion, error) {
	var found []Reversion
	for _, f := range e.Revision.Files {
		now := s.current(f.Path)
		switch {
		case now == f.After || f.From != "" && now == "":
		case now == f.Before:
			found = append(found, Reversion{f.Path, []string{}})
		case now != "" && f.Before != "" && f.After != "":
			key := store.Key("reverted", parsers.ParserOf(f.Path), string(f.Before), string(f.After), string(now))
			locators, err := store.Cached(s.desk.store, key, func() ([]string, error) { return s.desk.revertedIn(f) })
			if err != nil {
				return nil, err
			}
			if len(locators) > 0 {
				found = append(found, Reversion{f.Path, locators})
			}
		}
	}
	return found, nil
}

func (d *Desk) revertedIn(f stored.FileChange) (locators []string, err error) {
	const most = 5
	made, err := d.compare(f.Base(), f.Result())
	if err != nil {
		return nil, err
	}
	var since *parsers.Diff
	now, err := d.keep(f.Path)
	if err == nil {
		since, err = d.compare(f.Result(), stored.Version{Path: f.Path, Hash: now})
	} else {
		since, _, err = d.compareUnkept(f.Result(), f.Path, err)
	}
	if err != nil {
		return nil, err
	}
	type swap struct{ what, from, to string }
	undone := map[swap]bool{}
	for c := range since.Changes() {
		undone[swap{c.What, c.After, c.Before}] = true
	}
	for c := range made.Changes() {
		if c.Before == c.After || c.Locator == "" || slices.Contains(c.Flags, "derived") || !undone[swap{c.What, c.Before, c.After}] {
			continue
		}
		// The same swap may have been made somewhere else.
		if _, fate := since.Follow(c.Locator); (c.Op == doc.OpRemove || fate != doc.Kept) && len(locators) < most {
			locators = append(locators, c.Locator)
		}
	}
	return locators, nil
}

// Aftermath says, a sentence each, what has happened under an approved edit since.
func (i *Item) Aftermath() []string {
	if i.Edit == nil || i.Status != stored.Approved {
		return nil
	}
	return i.Consequences()
}

// Consequences says, a sentence each, which of an edit's changes are reverted, and then which of its sources have changed.
func (i *Item) Consequences() (sentences []string) {
	for _, r := range i.Reverted {
		where := r.Path
		if len(r.Locators) > 0 {
			where = place.Name(r.Path, strings.Join(r.Locators, ", "))
		}
		sentences = append(sentences, where+" is back as it was before this edit")
	}
	for _, ev := range i.Evidence {
		if then, now, stale := ev.ThenAndNow(); stale {
			sentences = append(sentences, place.Name(ev.Path, ev.Locator)+" was “"+phrase.Preview(then)+"” when cited, and is now “"+phrase.Preview(now)+"”")
		} else if ev.Changed() {
			sentences = append(sentences, ev.Why)
		}
	}
	return sentences
}
