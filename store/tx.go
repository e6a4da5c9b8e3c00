package store

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

const (
	metaBucket    = "meta"
	counterBucket = "counters"
	formatKey     = "format"
	headKey       = "head"
)

// A Tx is one transaction. An operation on it that fails does not return: it
// ends the transaction, and View or Update returns its error.
type Tx struct {
	bolt *bolt.Tx
	// changed is set by any write, needsEvent by a write to a logged table, and logged by an event.
	changed, needsEvent, logged bool
	counted                     bool
}

// abort carries an error from an operation up to View or Update.
type abort struct{ err error }

func abortOn(err error) {
	if err != nil {
		panic(abort{err})
	}
}

// View runs fn in a transaction that only reads.
func (s *Session) View(fn func(*Tx) error) error { return s.transact(false, fn) }

// Update runs fn in a transaction, and commits it if fn returns nil. A
// transaction that writes to a Table must also append an event to the log.
func (s *Session) Update(fn func(*Tx) error) error { return s.transact(true, fn) }

func (s *Session) transact(write bool, fn func(*Tx) error) (err error) {
	// bbolt meets a damaged page with a panic, or a fault in its memory map.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.err
		default:
			err = fmt.Errorf("%w, or this is a fault in Docket: %v", ErrDamaged, r)
		}
	}()
	inner, err := s.db.Begin(write)
	if err != nil {
		return err
	}
	defer func() { _ = inner.Rollback() }()
	tx := &Tx{bolt: inner}
	if err := fn(tx); err != nil || !tx.changed {
		return err
	}
	if tx.needsEvent && !tx.logged {
		return errors.New("a transaction changed state without logging an event")
	}
	if err := inner.Commit(); err != nil {
		return fmt.Errorf("write the store: %w", err)
	}
	s.counted = s.counted || tx.counted
	return nil
}

// get returns bytes that die with the transaction, or nil.
func (tx *Tx) get(bucket, key string) []byte {
	if b := tx.bolt.Bucket([]byte(bucket)); b != nil {
		return b.Get([]byte(key))
	}
	return nil
}

func (tx *Tx) put(bucket, key string, value []byte) {
	b, err := tx.bolt.CreateBucketIfNotExists([]byte(bucket))
	abortOn(err)
	abortOn(b.Put([]byte(key), value))
	tx.changed, tx.counted = true, tx.counted || bucket == counterBucket
}

func (tx *Tx) remove(bucket, key string) {
	if tx.get(bucket, key) != nil {
		abortOn(tx.bolt.Bucket([]byte(bucket)).Delete([]byte(key)))
		tx.changed = true
	}
}

// Count returns a named counter's value: 0 until Next is first called.
func (tx *Tx) Count(counter string) int {
	value := tx.get(counterBucket, counter)
	if value == nil {
		return 0
	}
	n, err := strconv.Atoi(string(value))
	if err != nil {
		abortOn(fmt.Errorf("%w: counter %s: %w", ErrDamaged, counter, err))
	}
	return n
}

// Next raises a named counter by one and returns it.
func (tx *Tx) Next(counter string) int {
	n := tx.Count(counter) + 1
	tx.put(counterBucket, counter, []byte(strconv.Itoa(n)))
	return n
}
