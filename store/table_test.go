package store

import (
	"errors"
	"maps"
	"slices"
	"testing"
)

var scores = Table[int]{Name: "scores", Unlogged: true}

func TestAScanGivesTheKeysUnderAPrefixInOrder(t *testing.T) {
	if err := change(newStore(t), func(tx *Tx) {
		for _, n := range []int{10, 2, 1} {
			scores.Put(tx, Key("ann", Ordinal(n)), n)
			scores.Put(tx, Key("anna", Ordinal(n)), -n)
		}
		var got []int
		for _, n := range scores.ScanFrom(tx, Key("ann", ""), Ordinal(2)) {
			got = append(got, n)
		}
		if !slices.Equal(got, []int{2, 10}) {
			t.Errorf("got %v", got)
		}
		if unwritten := (Table[int]{Name: "unwritten"}); len(maps.Collect(unwritten.Scan(tx, ""))) > 0 || unwritten.Has(tx, "ann") {
			t.Error("a table that was never written is not empty")
		}
	}); err != nil {
		t.Fatal(err)
	}
}

func TestATransactionThatFailsChangesNothing(t *testing.T) {
	s := newStore(t)
	err := change(s, func(tx *Tx) {
		tx.Next("item")
		Table[string]{Name: scores.Name, Unlogged: true}.Put(tx, "ann", "no number")
		scores.Get(tx, "ann")
		t.Error("the transaction went on past a record that cannot be read")
	})
	if !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
	if err := change(s, func(tx *Tx) {
		if scores.Has(tx, "ann") || tx.Next("item") != 1 {
			t.Error("its writes were kept")
		}
	}); err != nil {
		t.Fatal(err)
	}
}

func TestAValueIsComputedOnceUnlessThatFailsOrTheCacheIsCleared(t *testing.T) {
	s, calls := newStore(t), 0
	get := func(failure error) int {
		value, _ := Cached(s, "key", func() (int, error) {
			calls++
			return calls, failure
		})
		return value
	}
	got := []int{get(errors.New("failed")), get(nil), get(nil)}
	err := s.ClearCache()
	if got = append(got, get(nil)); err != nil || !slices.Equal(got, []int{1, 2, 2, 3}) {
		t.Errorf("got %v: %v", got, err)
	}
}
