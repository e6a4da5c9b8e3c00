package core

import (
	"cmp"
	"math"
	"slices"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// An ItemList is items in order of arrival.
type ItemList struct {
	Items []*item.Item `json:"items"`
}

// List returns items in brief.
func (d *Desk) List(filter item.Filter) (ItemList, error) {
	if !slices.Contains([]stored.Kind{"", stored.KindEdit, stored.KindDraft, stored.KindCall}, filter.Kind) {
		return ItemList{}, stop.Errorf(stop.CodeUsage, "%q is not a kind of item: the kinds are edit, draft and call", filter.Kind)
	}
	list, err := d.list(filter.All, math.MaxInt, func(it stored.Item) bool {
		// A reviewer has a combined edit in place of its parts.
		waits := it.Status.Waiting() && (it.CombinedInto == "" || filter.Agent != "" || !d.ws.Actor.Reviewer)
		return (filter.All || waits) && cmp.Or(filter.Kind, it.Kind) == it.Kind && cmp.Or(filter.Agent, it.Agent) == it.Agent
	})
	list = slices.DeleteFunc(list, func(it *item.Item) bool { return !filter.Matches(it) })
	for _, it := range list {
		if it.Edit = nil; it.Call != nil {
			it.Shorten()
		}
	}
	return ItemList{list}, err
}

// Queue returns every open item as it stands, without its diffs: what waits for
// a reviewer, and what was sent back. A combined edit stands for its parts.
func (d *Desk) Queue() ([]*item.Item, error) { return d.QueueStart(math.MaxInt) }

// QueueStart is Queue for only the items that have waited longest, at a cost that does not
// grow with the rest. It is for a first frame: what the rest means for these is left out.
func (d *Desk) QueueStart(most int) ([]*item.Item, error) {
	list, err := d.list(false, most, func(it stored.Item) bool { return it.CombinedInto == "" })
	if err != nil {
		return nil, err
	}
	return list, d.ws.View(func(tx *store.Tx) error {
		for _, it := range list {
			it.Unsent, _ = stored.Unsent.Get(tx, d.ws.UnsentKey(it.ID))
			it.Ticks, _ = stored.Ticks.Get(tx, d.ws.UnsentKey(it.ID))
		}
		return nil
	})
}

func (d *Desk) list(history bool, most int, keep func(stored.Item) bool) ([]*item.Item, error) {
	var all []loaded
	var open []stored.Edit
	snap, err := snapshot.Take(d.ws, func(tx *store.Tx) error {
		var records []stored.Item
		if history {
			for _, it := range stored.Items.Scan(tx, "") {
				records = append(records, it)
			}
			slices.SortFunc(records, func(a, b stored.Item) int { return a.Order - b.Order })
		} else {
			records = stored.LoadFirstItems(tx, most)
		}
		for _, it := range records {
			kept, isOpenEdit := keep(it), it.Kind == stored.KindEdit && it.Status.Open()
			if !kept && !isOpenEdit {
				continue
			}
			found, err := loadItem(tx, it, 0, false)
			if err != nil {
				return err
			}
			if kept {
				all = append(all, found)
			}
			if isOpenEdit {
				open = append(open, found.edit)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	snap.SetOpenEdits(open)
	list := make([]*item.Item, len(all))
	for i, found := range all {
		if list[i] = found.item; found.item != nil {
			continue
		}
		if found.edit.Status.Open() {
			list[i], err = snap.Show(found.edit)
		} else {
			list[i] = item.FromEdit(found.edit, item.EditStatus{})
		}
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}
