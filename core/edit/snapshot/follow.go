package snapshot

import (
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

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

// alignmentVersion is in the key of what is cached of a comparison. It rises whenever the same two files could be aligned in another way.
const alignmentVersion = "2"

// follow carries a place through the alignment of two versions.
func follow(ws *workspace.Workspace, from stored.Version, locator string, to stored.Version) (step, error) {
	if to.Hash == "" {
		return step{Fate: doc.Lost}, nil
	}
	settings, err := ws.Config()
	if err != nil {
		return step{}, err
	}
	parser := func(v stored.Version) string { return ws.ParsingOf(settings.Encodings, v.Path).Parser(v.Path) }
	key := store.Key("follow", alignmentVersion, parser(from), parser(to), place.WholeCite(from.Path, from.Hash, locator), place.WholeCite(to.Path, to.Hash, ""))
	return store.Cached(ws.Store, key, func() (step, error) {
		diff, err := ws.CompareIn(settings.Encodings, from, to)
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

// followComments carries the comments on earlier revisions to the one shown.
func followComments(ws *workspace.Workspace, it *item.Item) error {
	for i := range it.Comments {
		c := &it.Comments[i]
		at := slices.IndexFunc(it.Changes, func(f stored.FileChange) bool { return f.Path == c.Path || f.From == c.Path })
		if c.Rev == it.Rev || at < 0 {
			continue
		}
		result := it.Changes[at].Result()
		if c.Now = (&stored.CommentPlace{Cite: c.Cite, Hash: c.Hash, Locator: c.Locator}); result.Hash == c.Hash {
			continue
		}
		step, err := follow(ws, stored.Version{Path: c.Path, Hash: c.Hash}, c.Locator, result)
		if err != nil {
			return err
		}
		if c.Now = (&stored.CommentPlace{Touched: step.Fate != doc.Kept}); step.Now != nil {
			c.Now.Cite, c.Now.Hash, c.Now.Locator = step.Now.Cite, step.Now.Hash, step.Now.Locator
		}
	}
	return nil
}
