package upkeep_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/item"
	"docket/core/stored"
	"docket/core/upkeep"
	"docket/store"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withHistory has e1 approved, which took a.txt from "first" to "second", and e2 waiting with "third".
func withHistory(t *testing.T) *coretest.Workspace {
	t.Helper()
	w := coretest.New(t, "a.txt", "first")
	_, err := w.Reviewer.Approve(item.Approval{ID: w.Stage("ann", w.Put("a.txt", "second")).ID})
	noError(t, err)
	w.Stage("ann", w.Put("a.txt", "third"))
	return w
}

func blobOf(content string) string {
	hash := string(store.Sum([]byte(content)))
	return filepath.Join(store.Dir, "blobs", hash[:2], hash[2:])
}

var database = filepath.Join(store.Dir, store.DBFile)

func verify(t *testing.T, w *coretest.Workspace, repair bool) *upkeep.StoreCheck {
	t.Helper()
	check, err := w.Reviewer.Upkeep.Verify(repair)
	noError(t, err)
	return check
}

// alter changes the first record under a key, behind the workspace's back.
func alter(t *testing.T, w *coretest.Workspace, name, key, old, next string) {
	t.Helper()
	table := store.Table[[]byte]{Name: name, Unlogged: true}
	noError(t, store.At(w.Root).Exclusive(func(s *store.Session) error {
		return s.Update(func(tx *store.Tx) error {
			for key, value := range table.Scan(tx, key) {
				table.Put(tx, key, bytes.Replace(value, []byte(old), []byte(next), 1))
				return nil
			}
			return errors.New("there is no such record")
		})
	}))
}

func TestASoundStoreHasNoFindingAndSaysWhatWasChecked(t *testing.T) {
	if check := verify(t, withHistory(t), false); !check.OK || check.Events != 4 || check.Blobs != 3 || check.Records == 0 || !check.Head.Valid() {
		t.Errorf("got %+v", check)
	}
}

func TestEachKindOfDamageIsNamedAndRepairMendsOnlyWhatNeedsNoGuess(t *testing.T) {
	for name, c := range map[string]struct {
		damage      func(*coretest.Workspace)
		kind, words string
		mended      bool
	}{
		"a rewritten event":   {func(w *coretest.Workspace) { alter(t, w, "log", store.Ordinal(2), "ann", "bob") }, "log", "chain breaks", false},
		"a rewritten verdict": {func(w *coretest.Workspace) { alter(t, w, "items", "e1", `"by":"rita"`, `"by":"rosa"`) }, "record", "the verdict on e1", false},
		"a short database":    {func(w *coretest.Workspace) { w.Write(database, w.Read(database)[:3*os.Getpagesize()]) }, "database", "cut short", false},
		"a lost header":       {func(w *coretest.Workspace) { w.Write(database, strings.Repeat("\x00", 99)+w.Read(database)[99:]) }, "header", "header", true},
		"an earlier database": {func(w *coretest.Workspace) {
			was := w.Read(database)
			w.Stage("bob", w.Put("b.txt", "lost"))
			w.Write(database, was)
		}, "put-back", "ends at event 4, and once reached 5", true},
		"an altered version that a file still has": {func(w *coretest.Workspace) { w.Write(blobOf("second"), "rot") }, "blob", "has been altered", true},
		"a missing version that no file has":       {func(w *coretest.Workspace) { noError(t, os.Remove(filepath.Join(w.Root, blobOf("first")))) }, "blob", "which e1 needs, is missing", false},
	} {
		w := withHistory(t)
		c.damage(w)
		check := verify(t, w, false)
		if check.OK || !slices.ContainsFunc(check.Findings, func(f stored.Finding) bool {
			return f.Kind == c.kind && strings.Contains(f.Message, c.words) && f.Recover != ""
		}) {
			t.Errorf("%s: found %+v", name, check.Findings)
		}
		if check = verify(t, w, true); check.OK != c.mended || (len(check.Repaired) > 0) != c.mended || w.Read("a.txt") != "second" {
			t.Errorf("%s: the repair gave %+v", name, check)
		}
	}
}

func TestAnAgentMayCheckButNotRepairAndIsNotToldADeniedName(t *testing.T) {
	w := withHistory(t)
	w.Write("docket.toml", "[read]\ndeny = ['a.txt']\n")
	w.Write(blobOf("first"), "rot")
	check, err := w.Agent("ann").Upkeep.Verify(false)
	if noError(t, err); len(check.Findings) != 1 || strings.Contains(check.Findings[0].Message, "a.txt") {
		t.Errorf("found %+v", check.Findings)
	}
	_, err = w.Agent("ann").Upkeep.Verify(true)
	coretest.Stopped(t, err)
}
