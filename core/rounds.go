package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docket/core/stop"
	"docket/parsers/doc"
	"docket/store"
)

// lastReviewed is the latest revision before one that had a verdict, or else the one
// just before it. A reviewer who reworks a revision has reviewed that too.
func (item itemRecord) lastReviewed(rev int) int {
	last := 0
	if v := item.lastVerdict(rev - 1); v != nil {
		last = v.Rev
	}
	for _, r := range item.Reworks {
		if r.Rev <= rev {
			last = max(last, r.Rev-1)
		}
	}
	return cmp.Or(last, rev-1)
}

// Since returns what changed from one revision of an edit to a later one, as changes
// from what the first would write to what the second would. 0 is the latest revision,
// and for since the one last reviewed.
func (d *Desk) Since(id string, rev, since int) ([]FileChange, error) {
	var old, next edit
	if err := d.view(func(tx *store.Tx) (err error) {
		if next, err = getEdit(tx, id, rev); err != nil {
			return err
		}
		if since = cmp.Or(since, next.lastReviewed(next.revision.Rev)); since == 0 {
			return stop.Errorf(stop.CodeInvalid, "this is the first revision of %s, so there is no earlier one to compare it with", next.ID)
		}
		old, err = getEdit(tx, id, since)
		return err
	}); err != nil {
		return nil, err
	}
	changes := map[string]FileChange{}
	for _, w := range writesOf(old.revision.Files) {
		changes[w.Path] = FileChange{Path: w.Path, Before: w.After, After: w.Before}
	}
	for _, w := range writesOf(next.revision.Files) {
		was, both := changes[w.Path]
		if !both {
			was.Before = w.Before
		} else if base := was.After; base != w.Before && base != "" && w.Before != "" && was.Before != "" {
			// What others did to the file in between is not the edit's doing.
			carried, clashes, err := d.merged(FileChange{Path: w.Path, Before: base, After: was.Before}, w.Before)
			if err != nil {
				return nil, err
			} else if len(clashes) == 0 {
				was.Before = carried.After
			}
		}
		changes[w.Path] = FileChange{Path: w.Path, Before: was.Before, After: w.After}
	}
	list := slices.SortedFunc(maps.Values(changes), func(a, b FileChange) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(list, func(f FileChange) bool { return f.Before == f.After }), nil
}

// DiffSince returns the diffs of Since.
func (d *Desk) DiffSince(id string, rev, since int) (DiffList, error) {
	changes, err := d.Since(id, rev, since)
	if err != nil {
		return DiffList{}, err
	}
	files, err := d.screenedDiffs(changes)
	return DiffList{files}, err
}

// A Whereabouts is where a comment on an earlier revision stands in a later one.
type Whereabouts struct {
	// Cite and Locator are empty if its place is gone.
	Cite    string `json:"cite"`
	Hash    Hash   `json:"hash"`
	Locator string `json:"locator"`
	// Touched is set if what was commented on has changed, or gone.
	Touched bool `json:"touched"`
}

// followComments carries the comments on earlier revisions to the one shown.
func (d *Desk) followComments(item *Item) error {
	for i := range item.Comments {
		c := &item.Comments[i]
		at := slices.IndexFunc(item.Changes, func(f FileChange) bool { return f.Path == c.Path || f.From == c.Path })
		if c.Rev == item.Rev || at < 0 {
			continue
		}
		result := item.Changes[at].result()
		if c.Now = (&Whereabouts{Cite: c.Cite, Hash: c.Hash, Locator: c.Locator}); result.hash == c.Hash {
			continue
		}
		step, err := d.follow(version{c.Path, c.Hash}, c.Locator, result)
		if err != nil {
			return err
		}
		if c.Now = (&Whereabouts{Touched: step.Fate != doc.Kept}); step.Now != nil {
			c.Now.Cite, c.Now.Hash, c.Now.Locator = step.Now.Cite, step.Now.Hash, step.Now.Locator
		}
	}
	return nil
}

// Fate says in a word or two what became of a comment's place, or is "".
func (c Comment) Fate() string {
	switch {
	case c.Now == nil:
		return ""
	case c.Now.Cite == "":
		return "now gone"
	case c.Now.Touched:
		return "changed since"
	}
	return "not touched"
}

// ticks keeps, for each item and reviewer, the changes that were marked as seen.
// They are named by hashes, so a mark lasts just as long as the content does.
var ticks = store.Table[[]FileChange]{Name: "ticks", Unlogged: true}

// KeepTicks stores which of an edit's files the reviewer has marked as seen.
func (d *Desk) KeepTicks(id string, changes []FileChange) error {
	return d.update(func(tx *store.Tx) error {
		ticks.Put(tx, d.unsentKey(id), changes)
		return nil
	})
}
