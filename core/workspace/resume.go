package workspace

import (
	"maps"
	"slices"

	"docket/core/phrase"
	"docket/core/stored"
	"docket/store"
)

// RevocationCounter counts the times that tokens were revoked, so that a store which is put back knows if it has lost one.
const RevocationCounter = "revocation"

// Resume goes on from a store that was put back, and says what that took. No id is given out
// again, and nothing stands that a lost act may have ended.
func (ws *Workspace) Resume() (done []string, err error) {
	err = ws.Store.Resume(func(tx *store.Tx, moved []string) error {
		done = []string{"went on from the earlier state, past every id that was given out"}
		ws.Record(tx, stored.Event{Kind: "put-back", Text: "the store was found in an earlier state, and what followed that is lost"})
		if n := ws.endGrants(tx); n > 0 {
			done = append(done, "ended the approval of "+phrase.Plural(n, "call")+" that may have been made since")
		}
		if n := forgetFacts(tx); n > 0 {
			done = append(done, "forgot "+phrase.Plural(n, "fact")+" that may have changed since; agents will read them again")
		}
		if !slices.Contains(moved, RevocationCounter) {
			return nil
		}
		if n := deleteAll(tx, stored.Tokens); n > 0 {
			done = append(done, "revoked "+phrase.Plural(n, "token")+", since a revocation was lost; make new ones with `docket token add`")
		}
		return nil
	})
	return done, err
}

func (ws *Workspace) endGrants(tx *store.Tx) (ended int) {
	deadlines := maps.Collect(stored.Deadlines.Scan(tx, ""))
	for _, key := range slices.Sorted(maps.Keys(deadlines)) {
		if item, _ := stored.Items.Get(tx, deadlines[key]); item.Kind == stored.KindCall && item.Status == stored.Approved {
			item.Status = stored.Expired
			ws.PutItem(tx, &item)
			ws.Record(tx, stored.Event{Kind: "expire", Item: item.ID, Rev: item.Rev, Text: "the store was put back"})
			ended++
		}
	}
	return ended
}

func forgetFacts(tx *store.Tx) int {
	for task, head := range maps.Collect(stored.Ledgers.Scan(tx, "")) {
		head.Known, head.Version = 0, head.Version+1
		stored.Ledgers.Put(tx, task, head)
	}
	return deleteAll(tx, stored.Facts)
}

func deleteAll[T any](tx *store.Tx, table store.Table[T]) int {
	all := maps.Collect(table.Scan(tx, ""))
	for key := range all {
		table.Delete(tx, key)
	}
	return len(all)
}
