package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// loseActs does some, and then puts the database back as it was.
func loseActs(t *testing.T, root string, acts func()) {
	t.Helper()
	path := filepath.Join(root, store.Dir, store.DBFile)
	was, err := os.ReadFile(path)
	noError(t, err)
	acts()
	noError(t, os.WriteFile(path, was, 0o666))
}

func TestResumingLeavesNothingStandingThatALostActMayHaveEnded(t *testing.T) {
	w := coretest.New(t)
	ws, later := open(t, w.Root), time.Now().Add(time.Hour)
	grant, draft := addItem(t, ws, stored.KindCall, stored.Approved, later), addItem(t, ws, stored.KindDraft, stored.Held, later)
	fact := store.Key("task", "orders", "7")
	noError(t, ws.Update(func(tx *store.Tx) error {
		stored.Facts.Put(tx, fact, policy.Fact{})
		ws.Record(tx, stored.Event{Kind: "observe"})
		return nil
	}))
	loseActs(t, w.Root, func() { w.Stage("ann", w.Put("a", "lost")) })
	hasCode(t, ws.Ready(), stop.CodeDamaged)

	_, err := ws.Resume()
	noError(t, err)
	if got := itemOf(t, ws, grant).Status; got != stored.Expired || itemOf(t, ws, draft).Status != stored.Held {
		t.Errorf("the approved call is %s, and the draft %s", got, itemOf(t, ws, draft).Status)
	}
	noError(t, ws.View(func(tx *store.Tx) error {
		if stored.Facts.Has(tx, fact) {
			return errors.New("the fact is still known")
		}
		return nil
	}))
	if id := w.Stage("bob", w.Put("b", "next")).ID; id != "e2" {
		t.Errorf("the next edit is %s", id)
	}
}

func TestTokensEndOnlyIfARevocationWasLost(t *testing.T) {
	for _, revoke := range []bool{false, true} {
		w := coretest.New(t)
		_, err := w.Reviewer.AddToken("ann")
		noError(t, err)
		loseActs(t, w.Root, func() {
			if w.Stage("ann", w.Put("a", "lost")); revoke {
				_, err = w.Reviewer.RevokeTokens("ann")
			}
		})
		_, resumeErr := open(t, w.Root).Resume()
		list, listErr := w.Reviewer.Tokens()
		if noError(t, errors.Join(err, resumeErr, listErr)); (len(list.Tokens) == 0) != revoke {
			t.Errorf("with a revocation lost: %v, the tokens are %v", revoke, list.Tokens)
		}
	}
}

func TestTheSecondMarkIsKeptOnlyOutsideTheWorkspace(t *testing.T) {
	root := coretest.New(t).Root
	for dir, want := range map[string]int{t.TempDir(): 1, filepath.Join(root, ".cache"): 0} {
		options := at(root)
		options.MarksDir = dir
		ws, err := workspace.Open(options)
		noError(t, err)
		addItem(t, ws, stored.KindDraft, stored.Held, time.Time{})
		if marks, _ := os.ReadDir(dir); len(marks) != want {
			t.Errorf("%s has %d marks", dir, len(marks))
		}
	}
}
