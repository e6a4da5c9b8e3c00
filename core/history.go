package core

import (
	"context"
	"slices"
	"strings"

	"docket/core/stored"
	"docket/store"
)

// History returns, in brief, up to limit of the items that have left the queue, the latest
// first. With a query it keeps those that have all its words in their id, summary, people,
// status, notes, comments or files. Drafts that their authors settled are many, and only a query finds them.
func (d *Desk) History(ctx context.Context, query string, limit int) ([]*Item, error) {
	const batch = 1000 // The lock is let go between batches.
	words := strings.Fields(strings.ToLower(query))
	var found []*Item
	for from, more := "", true; more && len(found) < limit && ctx.Err() == nil; {
		more = false
		if err := d.view(func(tx *store.Tx) error {
			seen := 0
			for key, id := range stored.ClosedItems.ScanFrom(tx, "", from) {
				if seen++; seen > batch || len(found) == limit {
					from, more = key, true
					break
				}
				item, err := d.past(tx, id)
				if err != nil {
					return err
				}
				if len(words) == 0 && item.Draft != nil && item.Verdict == nil {
					continue
				}
				if text := item.searchText(words); !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
					found = append(found, item)
				}
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return found, ctx.Err()
}

// past is for the review screen, and hides nothing.
func (d *Desk) past(tx *store.Tx, id string) (*Item, error) {
	record, err := stored.GetItem(tx, id)
	if err != nil {
		return nil, err
	}
	found, err := screen{desk: d}.load(tx, record, 0, true)
	if err != nil || found.item != nil {
		return found.item, err
	}
	return AsDecided(found.edit), nil
}

// AsDecided returns an edit with its evidence as it stood at the verdict, without a look at any file.
func AsDecided(e stored.Edit) *Item {
	then := e.LastVerdict(e.Rev)
	var st standing
	for _, c := range e.Revision.Citations {
		ev := evidenceOf(c)
		var recorded []stored.CitedAs
		if e.Submission != nil {
			recorded = e.Submission.Evidence
		} else if then != nil {
			recorded = then.Evidence
		}
		ev.Freshness = "cited"
		if i := slices.IndexFunc(recorded, func(r stored.CitedAs) bool { return r.Cite == ev.Cite }); i >= 0 {
			ev.Freshness, ev.Now = recorded[i].Freshness, recorded[i].Now
			ev.explain(false)
		}
		st.evidence = append(st.evidence, ev)
	}
	return FromEdit(e, st)
}

func (i *Item) searchText(words []string) string {
	if len(words) == 0 {
		return ""
	}
	parts := []string{i.ID, string(i.Kind), i.Summary, i.Agent, i.Task, i.Status.Words(), i.Note}
	if i.Verdict != nil {
		parts = append(parts, i.Verdict.By)
	}
	if i.Draft != nil {
		parts = append(parts, "#"+i.Room, i.Text)
	}
	if i.Edit != nil {
		for _, f := range i.Changes {
			parts = append(parts, f.Path, f.From)
		}
		for _, ev := range i.Evidence {
			parts = append(parts, ev.Path)
		}
		for _, c := range i.Comments {
			parts = append(parts, c.Text)
		}
	}
	return strings.ToLower(strings.Join(parts, " "))
}

// LastDecided returns the item that the reviewer last gave a verdict that still stands, or nil.
func (d *Desk) LastDecided() (last *Item, err error) {
	const lookBack = 200
	err = d.view(func(tx *store.Tx) error {
		records := stored.LoadOpenItems(tx)
		open := len(records)
		for _, id := range stored.ClosedItems.Scan(tx, "") {
			item, _ := stored.Items.Get(tx, id)
			if records = append(records, item); len(records) == open+lookBack {
				break
			}
		}
		for _, item := range records {
			v := item.LastVerdict(item.Rev)
			if v != nil && v.By == d.actor.Name && v.Rev == item.Rev && (v.Status == item.Status || v.Status == stored.Approved) && (last == nil || v.At.After(last.Verdict.At)) {
				if last, err = d.past(tx, item.ID); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return last, err
}

// Today returns the approved edits among some items as they stand now, by id.
func (d *Desk) Today(past []*Item) (map[string]*Item, error) {
	var edits []stored.Edit
	s, err := d.survey(func(tx *store.Tx) error {
		for _, item := range past {
			if e, err := stored.GetEdit(tx, item.ID, 0); err == nil && e.Status == stored.Approved {
				edits = append(edits, e)
			}
		}
		return nil
	})
	today := map[string]*Item{}
	for i := 0; i < len(edits) && err == nil; i++ {
		today[edits[i].ID], err = s.show(edits[i])
	}
	return today, err
}
