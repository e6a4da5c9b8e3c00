package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"docket/core"
	"docket/core/item"
	"docket/core/stored"
)

func TestAPollerFindsWhatNoNotificationTells(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	desk, _, err := core.Init(core.Options{Dir: dir, Actor: stored.Actor{Name: "rita", Reviewer: true}, Now: func() time.Time { return now }})
	if err != nil {
		t.Fatal(err)
	}
	// touch gives a file a time that is well past, and that it has not had before.
	past := now.Add(-time.Hour)
	touch := func(name string) {
		if past = past.Add(time.Second); os.Chtimes(filepath.Join(dir, name), past, past) != nil {
			t.Fatalf("there is no %s", name)
		}
	}
	it := &item.Item{Expires: now.Add(time.Minute), Edit: &item.Edit{}}
	for i := range 120 {
		name := fmt.Sprintf("f%03d", i)
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		touch(name)
		it.Changes = append(it.Changes, stored.FileChange{Path: name})
	}
	touch(".")
	touch(".docket/docket.db")
	poller := desk.Poller()
	poller.Follow([]*item.Item{it})
	round := func(after string, want int) {
		t.Helper()
		got := 0
		for range 3 {
			if poller.Changed() {
				got++
			}
		}
		if got != want {
			t.Errorf("after %s, it moved %d times, want %d", after, got, want)
		}
	}
	round("the start", 1)
	round("nothing", 0)
	for _, name := range []string{"f000", "f119", ".", ".docket/docket.db"} {
		touch(name)
		round("a change to "+name, 1)
	}
	now = it.Expires.Add(time.Second)
	round("the item's time", 3)
}
