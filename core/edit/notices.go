package edit

import (
	"slices"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// NotifyStale tells the actor of sources and bases that have moved under its open
// edits, once for each move. Files change with no act of Docket's, so this is worked
// out when the inbox is read. It returns those edits.
func (s *Service) NotifyStale() ([]*item.Item, error) {
	told := map[string]stored.Hash{}
	var edits []stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		edits, err = stored.LoadEdits(tx, slices.DeleteFunc(stored.LoadOpenItems(tx), func(it stored.Item) bool { return it.Agent != s.ws.Actor.Name }))
		for _, e := range edits {
			told[e.ID], _ = stored.ToldStale.Get(tx, e.ID)
		}
		return err
	})
	if err == nil {
		err = snap.LoadClaims(snapshot.Targets(edits...)...)
	}
	if err != nil {
		return nil, err
	}
	var own, changed []*item.Item
	for _, e := range edits {
		st, err := snap.Status(e)
		if err != nil {
			return nil, err
		}
		it := item.FromEdit(e, st)
		if own = append(own, it); movedDigest(it) != told[e.ID] {
			changed = append(changed, it)
		}
	}
	if len(changed) == 0 {
		return own, nil
	}
	return own, s.ws.Update(func(tx *store.Tx) error {
		for _, it := range changed {
			digest := movedDigest(it)
			if last, _ := stored.ToldStale.Get(tx, it.ID); last != digest && digest != "" {
				s.ws.Notify(tx, it.Agent, it.ID, stored.Notice{Kind: stored.NoticeStale, From: "docket", Item: it.ID, Text: it.ID + " is blocked: " + item.BlockerSentence(movedBlockers(it))})
			}
			stored.ToldStale.Put(tx, it.ID, digest)
		}
		return nil
	})
}

func movedBlockers(it *item.Item) []stored.Blocker {
	return slices.DeleteFunc(slices.Clone(it.Blockers), func(b stored.Blocker) bool { return b.Kind != stored.StaleEvidence && b.Kind != stored.Conflict })
}

// movedDigest names what has moved under an edit, or is "".
func movedDigest(it *item.Item) stored.Hash {
	parts := []string{store.Ordinal(it.Rev)}
	for _, b := range movedBlockers(it) {
		parts = append(parts, b.Message, b.Now)
	}
	if len(parts) == 1 {
		return ""
	}
	return store.Sum([]byte(store.Key(parts...)))
}
