package store

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
)

const logCounter = "log"

var logTable = Table[[]byte]{Name: "log", Unlogged: true}

// An Entry is one link of the log. Its hash is that of its stored bytes, which
// hold the hash of the entry before.
type Entry[E any] struct {
	Seq   int  `json:"seq"`
	Prev  Hash `json:"prev"`
	Event E    `json:"event"`
	Hash  Hash `json:"-"`
}

// Log is the hash-chained log, with events of type E.
type Log[E any] struct{}

// Schema implements AnyTable.
func (Log[E]) Schema() (string, reflect.Type) { return logTable.Name, reflect.TypeFor[Entry[E]]() }

// Len is the number of entries. It rises with every change of state.
func (Log[E]) Len(tx *Tx) int { return tx.Count(logCounter) }

// Append adds an event to the end of the chain.
func (Log[E]) Append(tx *Tx, event E) {
	entry := Entry[E]{Seq: tx.Next(logCounter), Prev: Hash(tx.get(metaBucket, headKey)), Event: event}
	data, err := json.Marshal(entry)
	abortOn(err)
	logTable.Put(tx, Ordinal(entry.Seq), data)
	tx.put(metaBucket, headKey, []byte(Sum(data)))
	tx.logged = true
}

// After yields the entries that follow seq, oldest first, and checks the chain
// as it goes. A broken link ends the transaction with ErrDamaged.
func (l Log[E]) After(tx *Tx, seq int) iter.Seq[Entry[E]] {
	return func(yield func(Entry[E]) bool) {
		var last Hash
		if data, ok := logTable.Get(tx, Ordinal(seq)); ok {
			last = Sum(data)
		} else if seq > l.Len(tx) {
			return
		}
		for _, data := range logTable.ScanFrom(tx, "", Ordinal(seq+1)) {
			seq++
			var entry Entry[E]
			if err := json.Unmarshal(data, &entry); err != nil || entry.Seq != seq || entry.Prev != last {
				abortOn(fmt.Errorf("%w: the log's chain breaks at event %d", ErrDamaged, seq))
			}
			last = Sum(data)
			entry.Hash = last
			if !yield(entry) {
				return
			}
		}
		if last != Hash(tx.get(metaBucket, headKey)) {
			abortOn(fmt.Errorf("%w: the log's last event, %d, is not the one recorded", ErrDamaged, seq))
		}
	}
}

// FindHashes calls found with the hashes in the entries that follow seq, and returns Len.
func (l Log[E]) FindHashes(tx *Tx, seq int, found func(Hash)) int {
	for _, data := range logTable.ScanFrom(tx, "", Ordinal(seq+1)) {
		FindHashes(data, found)
	}
	return l.Len(tx)
}
