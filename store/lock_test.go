package store

import (
	"slices"
	"sync"
	"testing"
	"time"
)

func emptyStore(t *testing.T, wait time.Duration) *Store {
	usual := slotTimeout
	slotTimeout = wait
	t.Cleanup(func() { slotTimeout = usual })
	s := At(t.TempDir())
	if _, err := s.Create(func(*Tx) error { return nil }); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheLockIsGivenInOrderOfAsking(t *testing.T) {
	s := emptyStore(t, time.Hour)
	// A reader holds it, so the kernel would let each later reader pass the writers.
	unlock, err := s.lock(false)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	var mu sync.Mutex
	var asked, served []int
	for n := 1; n <= 20; n++ {
		asked = append(asked, n)
		group.Go(func() {
			unlock, err := s.lock(n%2 == 1)
			if err != nil {
				t.Error(err)
				return
			}
			defer unlock()
			mu.Lock()
			defer mu.Unlock()
			served = append(served, n)
		})
		deadline := time.After(time.Minute)
		for last := 0; last != n; last, _ = (lockQueue{s}).last() {
			select {
			case <-deadline:
				t.Fatalf("caller %d never joined the queue", n)
			case <-time.After(time.Millisecond):
			}
		}
	}
	unlock()
	if group.Wait(); !slices.Equal(served, asked) {
		t.Errorf("they were served in the order %v", served)
	}
}

func TestASuspendedCallerIsPassedInTheQueue(t *testing.T) {
	s := emptyStore(t, time.Millisecond)
	defer lockQueue{s}.join(0)()
	if err := s.Exclusive(func(*Session) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if last, _ := (lockQueue{s}).last(); last != 2 {
		t.Errorf("the caller took slot %d, not the one behind", last)
	}
}
