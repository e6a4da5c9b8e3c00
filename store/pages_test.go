package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
)

// churn makes random writes and deletions, of every size, so that pages split, merge and overflow.
func churn(t *testing.T, s *Store, random *rand.Rand) {
	t.Helper()
	if err := change(s, func(tx *Tx) {
		table := Table[[]byte]{Name: fmt.Sprint("table", random.IntN(4))}
		deleting, pad := random.IntN(3) == 0, strings.Repeat("k", 100)
		for range 1 + random.IntN(1<<random.IntN(10)) {
			if key := fmt.Sprint(random.IntN(400), pad); deleting {
				table.Delete(tx, key)
			} else {
				table.Put(tx, key, bytes.Repeat([]byte{'v'}, random.IntN(1<<random.IntN(14))))
			}
		}
		testLog.Append(tx, "churn")
	}); err != nil {
		t.Fatal(err)
	}
}

func TestEveryDatabaseThatBboltWritesIsSound(t *testing.T) {
	t.Parallel()
	s, random := newStore(t), rand.New(rand.NewPCG(1, 2))
	for i := range 150 {
		churn(t, s, random)
		if err := s.CheckPages(); err != nil {
			t.Fatalf("after %d transactions: %v", i+1, err)
		}
	}
}

// touchAll writes to every table.
func touchAll(s *Store) error {
	return change(s, func(tx *Tx) {
		for _, name := range tx.Tables() {
			tx.put(name, "one more", []byte("1"))
		}
	})
}

func TestDamageToAnyPageIsAnErrorOrLosesNothing(t *testing.T) {
	t.Parallel()
	s, random, size := newStore(t), rand.New(rand.NewPCG(3, 4)), os.Getpagesize()
	for range 14 {
		churn(t, s, random)
	}
	sound, _ := os.ReadFile(s.path(DBFile))
	h, err := latestHeader(bytes.NewReader(sound))
	if err != nil {
		t.Fatal(err)
	}
	count := func() (n int, err error) {
		err = s.Shared(func(session *Session) error {
			return session.View(func(tx *Tx) error {
				for _, name := range tx.Tables() {
					for range (Table[[]byte]{Name: name}).Scan(tx, "") {
						n++
					}
				}
				return nil
			})
		})
		return n, err
	}
	want, _ := count()
	noticed := 0
	for round := range 400 {
		data := bytes.Clone(sound[:int(h.pages)*size])
		at := random.IntN(int(h.pages)) * size
		switch page := data[at : at+size]; round % 5 {
		case 0:
			data = data[:at+random.IntN(size)]
		case 1:
			clear(page)
		case 2:
			for i := range page {
				page[i] = byte(random.Uint32())
			}
		case 3: // Another page's content may be well formed. Only the records' references can show that.
			copy(page[8:], data[random.IntN(int(h.pages))*size+8:])
		case 4:
			page[random.IntN(64)] ^= 1 << random.IntN(8)
		}
		if err := errors.Join(os.WriteFile(s.path(DBFile), data, 0o666), os.Chtimes(s.path(DBFile), time.Time{}, time.Unix(int64(round), 0))); err != nil {
			t.Fatal(err)
		}
		got, err := count()
		if err == nil {
			err = touchAll(s)
		}
		if errors.Is(err, ErrDamaged) {
			noticed++
		} else if err != nil || got != want && round%5 != 3 {
			t.Fatalf("round %d, page %d: %d of %d entries, and %v", round, at/size, got, want, err)
		}
	}
	if noticed < 100 {
		t.Fatalf("only %d were noticed", noticed)
	}
}

func TestALoopOfPagesIsAnError(t *testing.T) {
	t.Parallel()
	s, size := newStore(t), os.Getpagesize()
	if err := change(s, func(tx *Tx) {
		for range 500 {
			testLog.Append(tx, "event")
		}
	}); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(s.path(DBFile))
	for at := 2 * size; at < len(data); at += size {
		if native.Uint16(data[at+8:]) == branchPage {
			copy(data[at+pageHeadBytes+8:], data[at:at+8])
		}
	}
	if err := errors.Join(os.WriteFile(s.path(DBFile), data, 0o666), os.Chtimes(s.path(DBFile), time.Time{}, time.Unix(1, 0))); err != nil {
		t.Fatal(err)
	}
	if _, err := readLog(s); !errors.Is(err, ErrDamaged) {
		t.Fatal(err)
	}
}

func TestALostHeaderIsNeverPassedOver(t *testing.T) {
	t.Parallel()
	var kept []int
	for page := range 2 {
		s := newStore(t)
		for range 2 {
			if err := change(s, func(tx *Tx) { testLog.Append(tx, "event") }); err != nil {
				t.Fatal(err)
			}
		}
		data, _ := os.ReadFile(s.path(DBFile))
		clear(data[page*os.Getpagesize():][:headerBytes])
		if err := os.WriteFile(s.path(DBFile), data, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := readLog(s); !errors.Is(err, ErrHeader) {
			t.Fatal(err)
		}
		mendErr := errors.Join(s.RepairHeader(), s.Resume(func(*Tx, []string) error { return nil }))
		events, err := readLog(s)
		if err = errors.Join(mendErr, err, touchAll(s), s.CheckPages()); err != nil {
			t.Fatal(err)
		}
		kept = append(kept, len(events))
	}
	if kept[0]+kept[1] != 3 {
		t.Fatalf("one header is a transaction behind the other, but they kept %v events", kept)
	}
}
