package gate

import (
	"slices"
	"strings"

	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

// A ledger is one owner's, for the life of a transaction. It implements policy.Facts.
type ledger struct {
	tx   *store.Tx
	id   string
	head stored.LedgerHead
}

func openLedger(tx *store.Tx, of owner) *ledger {
	l := &ledger{tx: tx, id: ledgerID(tx, of)}
	l.head, _ = stored.Ledgers.Get(tx, l.id)
	l.head.Agent, l.head.Task = of.agent, of.task
	return l
}

func (s *Service) saveLedger(l *ledger) {
	l.head.Updated = s.ws.Now()
	stored.Ledgers.Put(l.tx, l.id, l.head)
}

func (l *ledger) owner() owner { return owner{l.head.Agent, l.head.Task} }

// Get implements policy.Facts.
func (l *ledger) Get(collection, key string) (policy.Fact, bool, error) {
	fact, ok := stored.Facts.Get(l.tx, store.Key(l.id, collection, key))
	if ok {
		fact = l.current(fact)
	}
	return fact, ok, nil
}

// Scan implements policy.Facts.
func (l *ledger) Scan(collection string) (facts []policy.Fact, _ error) {
	for _, fact := range stored.Facts.Scan(l.tx, store.Key(l.id, collection, "")) {
		facts = append(facts, l.current(fact))
	}
	return facts, nil
}

// Calls implements policy.Facts. A write that passed a Check, and is not reported yet, may have run.
func (l *ledger) Calls(tool string) (calls []policy.Call, _ error) {
	for _, call := range stored.ObservedCalls.Scan(l.tx, store.Key(l.id, tool, "")) {
		calls = append(calls, call)
	}
	for _, w := range l.reportedWrites() {
		if w.Call.Unanswered = true; w.Call.Tool == tool {
			calls = append(calls, w.Call)
		}
	}
	return calls, nil
}

// SharedCalls implements policy.Facts. It has this ledger's own too, if they were dropped from it.
func (l *ledger) SharedCalls(tool, key string) (calls []policy.Call, _ error) {
	own := store.Key(tool, key, l.id, "")
	for at, call := range stored.SharedCalls.Scan(l.tx, store.Key(tool, key, "")) {
		if !strings.HasPrefix(at, own) || !stored.ObservedCalls.Has(l.tx, l.callKey(tool, call.Number)) {
			calls = append(calls, call)
		}
	}
	return calls, nil
}

func (l *ledger) callKey(tool string, number int) string {
	return store.Key(l.id, tool, store.Ordinal(number))
}

// sharedKey is a call's key in SharedCalls, if its tool is shared.
func (l *ledger) sharedKey(p *policy.Policy, call policy.Call) (string, bool) {
	key, shared := p.SharedKey(call.Tool, call.Args)
	return store.Key(call.Tool, key, l.id, store.Ordinal(call.Number)), shared
}

// put stores a call and its facts. What a write touched becomes out of date in every other ledger.
func (l *ledger) put(p *policy.Policy, seen *policy.Observation) {
	call, write := seen.Call, p.IsWrite(seen.Call.Tool)
	stored.ObservedCalls.Put(l.tx, l.callKey(call.Tool, call.Number), call)
	if key, shared := l.sharedKey(p, call); shared {
		stored.SharedCalls.Put(l.tx, key, call)
	}
	l.noteReport(call)
	// In order of key, a long list goes into the table many times faster.
	facts := slices.Clone(seen.Facts)
	slices.SortFunc(facts, func(a, b policy.Fact) int {
		return slices.Compare([]string{a.Collection, a.Key}, []string{b.Collection, b.Key})
	})
	overtaken := !write && call.Since < l.tx.Count(writeCounter)
	for _, fact := range facts {
		key := store.Key(l.id, fact.Collection, fact.Key)
		if !stored.Facts.Has(l.tx, key) {
			l.head.Known++
		}
		if overtaken {
			fact = l.afterOwnWrites(fact)
		}
		stored.Facts.Put(l.tx, key, fact)
	}
	if write {
		l.touch(call.Tool, seen.Touched)
	}
	if len(seen.Changed) > 0 || write {
		l.head.Version++
	}
}

// deleteCall takes out a write that turned out not to have run.
func (l *ledger) deleteCall(p *policy.Policy, call policy.Call) {
	stored.ObservedCalls.Delete(l.tx, l.callKey(call.Tool, call.Number))
	if key, shared := l.sharedKey(p, call); shared {
		stored.SharedCalls.Delete(l.tx, key)
	}
}

func (l *ledger) noteReport(call policy.Call) {
	if first := l.head.FirstReported; call.Reported && !l.head.Protected && (first == 0 || call.Number < first) {
		l.head.FirstReported = call.Number
	}
}

// dropFrom removes the calls from a number on, with their facts.
func (l *ledger) dropFrom(first int) {
	l.head.Known -= dropRows(l, stored.Facts, func(fact policy.Fact) bool { return fact.Call >= first })
	l.head.Backlog -= dropRows(l, stored.Backlog, func(r stored.ToolReturn) bool { return r.Call.Number >= first })
	dropRows(l, stored.ObservedCalls, func(call policy.Call) bool { return call.Number >= first })
	l.head.Version++
}

func dropRows[T any](l *ledger, table store.Table[T], drop func(T) bool) (count int) {
	var keys []string
	for key, row := range table.Scan(l.tx, store.Key(l.id, "")) {
		if drop(row) {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		table.Delete(l.tx, key)
	}
	return len(keys)
}
