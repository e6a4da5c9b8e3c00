package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"strings"
)

// A Table is a bucket of values of one type, in the order of their keys. Values
// are stored as JSON, except that []byte is stored as it is. A table exists from
// its first write, so a new one needs no migration.
type Table[T any] struct {
	Name string
	// Unlogged is for a table whose writes are not acts: a cache, an index.
	Unlogged bool
}

// AnyTable is a Table or a Log, whatever the type of its values.
type AnyTable interface {
	// Schema returns the name of its bucket, and the type of the values in it.
	Schema() (name string, value reflect.Type)
}

// Schema implements AnyTable.
func (t Table[T]) Schema() (string, reflect.Type) { return t.Name, reflect.TypeFor[T]() }

// Key joins the parts of a composite key. With "" last, it is a prefix for Scan.
func Key(parts ...string) string { return strings.Join(parts, "\x00") }

// Ordinal spells a number so that keys sort in its order.
func Ordinal(n int) string { return fmt.Sprintf("%012d", n) }

// Get returns the value at a key, which the caller owns, and whether there is one.
func (t Table[T]) Get(tx *Tx, key string) (T, bool) {
	data := tx.get(t.Name, key)
	if data == nil {
		var zero T
		return zero, false
	}
	return t.decode([]byte(key), data), true
}

// Has reports whether there is a value at a key.
func (t Table[T]) Has(tx *Tx, key string) bool { return tx.get(t.Name, key) != nil }

// Put sets the value at a key.
func (t Table[T]) Put(tx *Tx, key string, value T) {
	data, raw := any(value).([]byte)
	if !raw {
		var err error
		data, err = json.Marshal(value)
		abortOn(err)
	}
	tx.put(t.Name, key, data)
	tx.needsEvent = tx.needsEvent || !t.Unlogged
}

// Delete removes the value at a key, if there is one.
func (t Table[T]) Delete(tx *Tx, key string) {
	tx.remove(t.Name, key)
	tx.needsEvent = tx.needsEvent || !t.Unlogged
}

// Scan yields the entries whose keys start with prefix. The table must not be
// written during the loop.
func (t Table[T]) Scan(tx *Tx, prefix string) iter.Seq2[string, T] {
	return t.ScanFrom(tx, prefix, "")
}

// ScanFrom is Scan, starting at the key prefix+from.
func (t Table[T]) ScanFrom(tx *Tx, prefix, from string) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		bucket := tx.bolt.Bucket([]byte(t.Name))
		if bucket == nil {
			return
		}
		cursor := bucket.Cursor()
		for k, v := cursor.Seek([]byte(prefix + from)); k != nil && bytes.HasPrefix(k, []byte(prefix)); k, v = cursor.Next() {
			if !yield(string(k), t.decode(k, v)) {
				return
			}
		}
	}
}

func (t Table[T]) decode(key, data []byte) T {
	var value T
	if raw, ok := any(&value).(*[]byte); ok {
		*raw = bytes.Clone(data)
	} else if err := json.Unmarshal(data, &value); err != nil {
		abortOn(fmt.Errorf("%w: %s %q: %w", ErrDamaged, t.Name, key, err))
	}
	return value
}
