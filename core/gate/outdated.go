package gate

import (
	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

// writeCounter counts the writes of all tasks. A fact keeps the count from when its
// call began, and is out of date once a write with a higher one has touched it.
const writeCounter = "write"

// touch records that a write of this ledger may have changed some subjects.
func (l *ledger) touch(tool string, subjects []policy.Subject) {
	if len(subjects) == 0 {
		return
	}
	count := l.tx.Next(writeCounter)
	for _, subject := range subjects {
		key := store.Key(subject.Collection, subject.Key)
		last, _ := stored.LastWrites.Get(l.tx, key)
		if last.Ledger != l.id {
			last.OtherCount, last.OtherTool = last.Count, last.Tool
		}
		last.Count, last.Ledger, last.Tool = count, l.id, tool
		stored.LastWrites.Put(l.tx, key, last)
	}
}

// lastWrites returns the latest write to a fact, and the latest to all of its collection.
func (l *ledger) lastWrites(fact policy.Fact) (writes [2]stored.LastWrite) {
	for i, key := range []string{fact.Key, policy.AnyKey} {
		writes[i], _ = stored.LastWrites.Get(l.tx, store.Key(fact.Collection, key))
	}
	return writes
}

// current marks a fact that another ledger's write has touched since it was read.
func (l *ledger) current(fact policy.Fact) policy.Fact {
	for _, last := range l.lastWrites(fact) {
		if last.Ledger == l.id {
			last.Count, last.Tool = last.OtherCount, last.OtherTool
		}
		if last.Count > fact.Since {
			fact.Outdated = "may have been changed by another task's " + last.Tool
		}
	}
	return fact
}

// afterOwnWrites marks a fact from a read that one of this ledger's own writes overtook.
func (l *ledger) afterOwnWrites(fact policy.Fact) policy.Fact {
	for _, last := range l.lastWrites(fact) {
		if last.Ledger == l.id && last.Count > fact.Since {
			fact.Outdated = "was read while " + last.Tool + " was changing it"
		}
	}
	return fact
}

// noteStart keeps when a read began. Of equal reads that share an id, the first counts.
func (l *ledger) noteStart(id string) {
	if key := store.Key(l.id, id); !stored.StartedReads.Has(l.tx, key) {
		stored.StartedReads.Put(l.tx, key, l.tx.Count(writeCounter))
	}
}

// takeStart returns the count of writes when a call began. One that the gate was not asked about began just now.
func (l *ledger) takeStart(id string) int {
	key := store.Key(l.id, id)
	since, noted := stored.StartedReads.Get(l.tx, key)
	if !noted {
		return l.tx.Count(writeCounter)
	}
	stored.StartedReads.Delete(l.tx, key)
	return since
}
