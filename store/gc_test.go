package store

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func age(t *testing.T, path string) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-2*GracePeriod)); err != nil {
		t.Fatal(err)
	}
}

func TestABlobIsRemovedOnlyIfNobodyHasWantedItForADay(t *testing.T) {
	s := newStore(t)
	put := func(text string) Hash {
		hash, _, err := s.PutBlob(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		return hash
	}
	put("new")
	idle, claimed := put("idle"), put("claimed")
	for _, hash := range []Hash{idle, claimed, put("stored again")} {
		age(t, s.blobPath(hash))
	}
	listed, err := s.Blobs()
	if err != nil || len(listed) != 4 {
		t.Fatal(listed, err)
	}
	// These two are wanted after the list was made.
	s.ClaimBlob(claimed)
	put("stored again")
	if removed, err := s.RemoveBlobs(listed); err != nil || len(removed) != 1 || removed[0].Hash != idle || s.ClaimBlob(idle) {
		t.Errorf("it removed %v: %v", removed, err)
	}
}

func TestATemporaryFolderIsStaleOnlyIfAllInItIs(t *testing.T) {
	s := newStore(t)
	dir, err := s.TempDir("check")
	if err != nil || os.WriteFile(dir+"/file", []byte("12345"), 0o666) != nil {
		t.Fatal(err)
	}
	age(t, dir)
	if stale := s.StaleTemps(); len(stale) > 0 {
		t.Errorf("with a new file in it: %v", stale)
	}
	age(t, dir+"/file")
	if stale := s.StaleTemps(); !slices.Equal(stale, []Leftover{{dir, 5}}) {
		t.Errorf("with an old one: %v", stale)
	}
}

func TestAHashIsFoundWhereverItStandsInARecord(t *testing.T) {
	hash := Sum(nil)
	for text, want := range map[string]bool{`"a.txt@` + string(hash) + `#L1"`: true, "abc" + string(hash) + "def": true, string(hash[1:]): false} {
		found := false
		FindHashes([]byte(text), func(h Hash) { found = found || h == hash })
		if found != want {
			t.Errorf("in %s: %v", text, found)
		}
	}
}
