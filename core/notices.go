package core

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/store"
)

// notify puts a notice in an inbox. With a topic, it is added to the one on that
// topic that still stands.
func (ws *Workspace) notify(tx *store.Tx, owner, topic string, n stored.Notice) {
	n.At, n.First, n.Count = ws.Now(), n.Seq, 1
	number, _ := stored.Topics.Get(tx, store.Key(owner, topic))
	if old, ok := stored.Notices.Get(tx, stored.NoticeKey(owner, number)); ok && !old.Acked {
		n.Number, n.First, n.Count, n.Shown = old.Number, old.First, old.Count+1, old.Shown
	} else {
		n.Number = tx.Next("notice")
		stored.Unacked.Put(tx, stored.NoticeKey(owner, n.Number), n.Number)
	}
	stored.Notices.Put(tx, stored.NoticeKey(owner, n.Number), n)
	if topic != "" {
		stored.Topics.Put(tx, store.Key(owner, topic), n.Number)
	}
}

// tellVerdict tells an item's agent of its latest verdict, with the comments that came with it.
func (ws *Workspace) tellVerdict(tx *store.Tx, it stored.Item, comments int) {
	v := it.Verdicts[len(it.Verdicts)-1]
	text := fmt.Sprintf("%s was %s", it.ID, v.Status.Words())
	if comments > 0 {
		text += ", with " + phrase.Plural(comments, "comment")
	}
	if v.Note != "" {
		text += ": " + v.Note
	}
	lines := []string{text}
	for _, c := range it.Comments[len(it.Comments)-comments:] {
		lines = append(lines, c.Cite+": "+c.Text)
	}
	dr, _ := stored.Drafts.Get(tx, it.ID)
	settings, _ := ws.config() // The verdict was given under these.
	s := withhold.Policy{Read: settings.Read}
	ws.notify(tx, it.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: v.By, Item: it.ID, Room: dr.Room, Text: s.Redact(strings.Join(lines, "\n"))})
}

// NotifyStale tells the actor of sources and bases that have moved under its open
// edits, once for each move. Files change with no act of Docket's, so this is worked
// out when the inbox is read. It returns those edits.
func (s *EditService) NotifyStale() ([]*item.Item, error) {
	told := map[string]stored.Hash{}
	var edits []stored.Edit
	snap, err := Take(s.ws, func(tx *store.Tx) (err error) {
		edits, err = stored.LoadEdits(tx, slices.DeleteFunc(stored.LoadOpenItems(tx), func(it stored.Item) bool { return it.Agent != s.ws.Actor.Name }))
		for _, e := range edits {
			told[e.ID], _ = stored.ToldStale.Get(tx, e.ID)
		}
		return err
	})
	if err == nil {
		err = snap.loadClaims(targets(edits...)...)
	}
	if err != nil {
		return nil, err
	}
	var own, changed []*item.Item
	for _, e := range edits {
		st, err := snap.status(e)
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
	return own, s.ws.update(func(tx *store.Tx) error {
		for _, it := range changed {
			trouble := movedDigest(it)
			if last, _ := stored.ToldStale.Get(tx, it.ID); last != trouble && trouble != "" {
				s.ws.notify(tx, it.Agent, it.ID, stored.Notice{Kind: stored.NoticeStale, From: "docket", Item: it.ID, Text: it.ID + " is blocked: " + item.BlockerSentence(movedBlockers(it))})
			}
			stored.ToldStale.Put(tx, it.ID, trouble)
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
