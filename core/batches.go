package core

import (
	"docket/core/stored"
	"docket/store"
)

// entriesPerTx is how many entries one transaction of a long pass reads, before it lets writers in.
const entriesPerTx = 2000

// ScanTable visits a whole table, a batch at a time. An entry is seen together with
// what it refers to, but not with entries of other batches.
func ScanTable[T any](ws *Workspace, table store.Table[T], visit func(tx *store.Tx, key string, value T)) error {
	for from, more := "", true; more; {
		more = false
		if err := ws.view(func(tx *store.Tx) error {
			seen := 0
			for key, value := range table.ScanFrom(tx, "", from) {
				if seen++; seen > entriesPerTx {
					from, more = key, true
					break
				}
				visit(tx, key, value)
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// eachEvent is ScanTable for the log, whose chain it checks.
func (ws *Workspace) eachEvent(visit func(tx *store.Tx, entry store.Entry[stored.Event])) error {
	for after, more := 0, true; more; {
		more = false
		if err := ws.view(func(tx *store.Tx) error {
			for entry := range stored.Events.After(tx, after) {
				if visit(tx, entry); entry.Seq == after+entriesPerTx {
					after, more = entry.Seq, true
					break
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}
