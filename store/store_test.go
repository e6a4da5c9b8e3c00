package store

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
)

var testLog Log[string]

func newStore(t *testing.T) *Store {
	t.Helper()
	s := At(t.TempDir())
	if _, err := s.Create(func(*Tx) error { return nil }); err != nil {
		t.Fatal(err)
	}
	return s
}

func change(s *Store, fn func(*Tx)) error {
	return s.Exclusive(func(session *Session) error {
		return session.Update(func(tx *Tx) error {
			fn(tx)
			return nil
		})
	})
}

func readLog(s *Store) (events []string, err error) {
	err = change(s, func(tx *Tx) {
		for entry := range testLog.After(tx, 0) {
			events = append(events, entry.Event)
		}
	})
	return events, err
}

func TestAnAlteredLogIsNoticed(t *testing.T) {
	for _, word := range []string{"first", "last"} {
		s := newStore(t)
		if err := change(s, func(tx *Tx) { testLog.Append(tx, "first"); testLog.Append(tx, "last") }); err != nil {
			t.Fatal(err)
		}
		if events, err := readLog(s); err != nil || len(events) != 2 {
			t.Fatal(events, err)
		}
		data, _ := os.ReadFile(s.path(DBFile))
		if err := os.WriteFile(s.path(DBFile), bytes.ReplaceAll(data, []byte(word), []byte(strings.ToUpper(word))), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := readLog(s); !errors.Is(err, ErrDamaged) {
			t.Errorf("altering the %s event gave %v", word, err)
		}
	}
}

func TestAChangeOfStateNeedsItsEvent(t *testing.T) {
	s, table := newStore(t), Table[int]{Name: "numbers"}
	if err := change(s, func(tx *Tx) { table.Put(tx, "a", 1) }); err == nil {
		t.Fatal("it was committed")
	}
	if err := change(s, func(tx *Tx) {
		if table.Has(tx, "a") {
			t.Error("it was stored")
		}
	}); err != nil {
		t.Fatal(err)
	}
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	s := newStore(t)
	if err := change(s, func(tx *Tx) { tx.put(metaBucket, formatKey, []byte("99")) }); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(s.path(DBFile))
	err := change(s, func(tx *Tx) { testLog.Append(tx, "event") })
	if after, _ := os.ReadFile(s.path(DBFile)); !errors.Is(err, ErrNewer) || !bytes.Equal(before, after) {
		t.Fatalf("%v; untouched: %v", err, bytes.Equal(before, after))
	}
}

func TestADamagedDatabaseGivesAnError(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"text":      func([]byte) []byte { return []byte("not a database") },
		"cut short": func(data []byte) []byte { return data[:2*os.Getpagesize()] },
		"scribbled": func(data []byte) []byte {
			kept := 2 * os.Getpagesize()
			return append(data[:kept:kept], bytes.Repeat([]byte{0xA5}, len(data)-kept)...)
		},
	} {
		s := newStore(t)
		data, _ := os.ReadFile(s.path(DBFile))
		if err := os.WriteFile(s.path(DBFile), damage(data), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := readLog(s); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABlobIsCheckedAsItIsRead(t *testing.T) {
	s := newStore(t)
	hash, _, err := s.PutBlob(strings.NewReader("content"))
	if data, readErr := s.ReadBlob(hash); err != nil || readErr != nil || string(data) != "content" {
		t.Fatal(string(data), err, readErr)
	}
	if err := errors.Join(os.Remove(s.blobPath(hash)), os.WriteFile(s.blobPath(hash), []byte("CONTENT"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if _, err := s.ReadBlob(hash); !errors.Is(err, ErrDamaged) {
		t.Errorf("an altered blob gave %v", err)
	}
	if _, err := s.ReadBlob(Sum([]byte("other"))); !errors.Is(err, ErrNoBlob) {
		t.Errorf("a missing blob gave %v", err)
	}
}
