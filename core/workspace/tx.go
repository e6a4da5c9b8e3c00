package workspace

import (
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// View runs a transaction that only reads, after any approval that a crash cut
// short has been settled, and any item past its time has expired.
func (ws *Workspace) View(fn func(*store.Tx) error) error {
	var due, unsettled bool
	err := ws.Store.Shared(func(session *store.Session) error {
		return session.View(func(tx *store.Tx) error {
			_, due = ws.overdue(tx)
			if unsettled = stored.Intents.Has(tx, IntentKey); due || unsettled {
				return nil
			}
			return fn(tx)
		})
	})
	if err != nil || !due && !unsettled {
		return err
	}
	ran := false
	err = ws.Exclusive(func(session *store.Session) error {
		ran = true
		return session.View(fn)
	})
	// A store that is full or read-only cannot record an expiry. It can still be looked at, since no act can be stored either.
	if !ran && !unsettled && stop.CodeOf(err) == stop.CodeFailed {
		return ws.Store.Shared(func(session *store.Session) error { return session.View(fn) })
	}
	return err
}

// Update runs a transaction that writes.
func (ws *Workspace) Update(fn func(*store.Tx) error) error {
	return ws.Exclusive(func(session *store.Session) error { return session.Update(fn) })
}

// Exclusive holds the store's lock for several transactions, after any recovery and expiry that is due.
func (ws *Workspace) Exclusive(fn func(*store.Session) error) error {
	return ws.Store.Exclusive(func(session *store.Session) error {
		var due, unsettled bool
		err := session.View(func(tx *store.Tx) error {
			_, due = ws.overdue(tx)
			unsettled = stored.Intents.Has(tx, IntentKey)
			return nil
		})
		if err == nil && unsettled {
			err = ws.recoverApproval(session)
		}
		if err == nil && due {
			err = session.Update(ws.expire)
		}
		if err != nil {
			return err
		}
		return fn(session)
	})
}

// entriesPerTx is how many entries one transaction of a long pass reads, before it lets writers in.
const entriesPerTx = 2000

// ScanTable visits a whole table, a batch at a time. An entry is seen together with
// what it refers to, but not with entries of other batches.
func ScanTable[T any](ws *Workspace, table store.Table[T], visit func(tx *store.Tx, key string, value T)) error {
	for from, more := "", true; more; {
		more = false
		if err := ws.View(func(tx *store.Tx) error {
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

// EachEvent is ScanTable for the log, whose chain it checks.
func (ws *Workspace) EachEvent(visit func(tx *store.Tx, entry store.Entry[stored.Event])) error {
	for after, more := 0, true; more; {
		more = false
		if err := ws.View(func(tx *store.Tx) error {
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
