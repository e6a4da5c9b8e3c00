package core

import (
	"docket/core/stored"
	"docket/store"
)

// batch is how many entries one transaction of a long pass reads, before it lets writers in.
const batch = 2000

// eachEntry visits a whole table, a batch at a time. An entry is seen together with
// what it refers to, but not with entries of other batches.
func eachEntry[T any](d *Desk, table store.Table[T], visit func(tx *store.Tx, key string, value T)) error {
	for from, more := "", true; more; {
		more = false
		if err := d.view(func(tx *store.Tx) error {
			seen := 0
			for key, value := range table.ScanFrom(tx, "", from) {
				if seen++; seen > batch {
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

// eachEvent is eachEntry for the log, whose chain it checks.
func (d *Desk) eachEvent(visit func(tx *store.Tx, entry store.Entry[stored.Event])) error {
	for after, more := 0, true; more; {
		more = false
		if err := d.view(func(tx *store.Tx) error {
			for entry := range stored.Events.After(tx, after) {
				if visit(tx, entry); entry.Seq == after+batch {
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
