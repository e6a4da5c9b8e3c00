package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hasCode(t *testing.T, err error, code stop.Code) {
	t.Helper()
	if err == nil || stop.CodeOf(err) != code {
		t.Fatalf("got %v, want the code %s", err, code)
	}
}

func at(dir string) workspace.Options {
	return workspace.Options{Dir: dir, Actor: stored.Actor{Name: "rita", Reviewer: true}}
}

func open(t *testing.T, dir string) *workspace.Workspace {
	t.Helper()
	ws, err := workspace.Open(at(dir))
	noError(t, err)
	return ws
}

// logged returns the kind of each event, with its actor.
func logged(t *testing.T, ws *workspace.Workspace) (events []string) {
	t.Helper()
	noError(t, ws.EachEvent(func(_ *store.Tx, entry store.Entry[stored.Event]) {
		events = append(events, entry.Event.Kind+" by "+entry.Event.Actor)
	}))
	return events
}

func itemOf(t *testing.T, ws *workspace.Workspace, id string) (it stored.Item) {
	t.Helper()
	noError(t, ws.View(func(tx *store.Tx) (err error) {
		it, err = stored.GetItem(tx, id)
		return err
	}))
	return it
}

// addItem stores a bare item.
func addItem(t *testing.T, ws *workspace.Workspace, kind stored.Kind, status stored.Status, expires time.Time) (id string) {
	t.Helper()
	noError(t, ws.Update(func(tx *store.Tx) error {
		it := ws.NewItem(tx, kind, string(kind))
		id, it.Rev, it.Status, it.Expires = it.ID, 1, status, expires
		ws.PutItem(tx, &it)
		ws.Record(tx, stored.Event{Kind: "add", Item: id})
		return nil
	}))
	return id
}

func TestAWorkspaceIsFoundFromAnyFolderInIt(t *testing.T) {
	w := coretest.New(t, "a/b/c.txt", "")
	if ws := open(t, filepath.Join(w.Root, "a", "b")); ws.Root() != w.Root || ws.Here() != "a/b" || ws.FromRoot("../x") != "a/x" {
		t.Errorf("it is at %s, in %s", ws.Root(), ws.Here())
	}
	_, err := workspace.Open(at(t.TempDir()))
	hasCode(t, err, stop.CodeNoWorkspace)
	_, err = workspace.Open(at(filepath.Join(w.Root, "a/b/c.txt")))
	hasCode(t, err, stop.CodeNotFound)
}

func TestASecondInitChangesNothing(t *testing.T) {
	ws, created, err := workspace.Init(at(coretest.New(t).Root))
	if noError(t, err); created || !slices.Equal(logged(t, ws), []string{"init by rita"}) {
		t.Errorf("created: %v, with the log %q", created, logged(t, ws))
	}
}

func TestAStoreWithContentAndNoDatabaseIsNeverStartedAnew(t *testing.T) {
	w := coretest.New(t)
	w.Stage("ann", w.Put("a", "text"))
	noError(t, os.Remove(filepath.Join(w.Root, store.Dir, store.DBFile)))
	_, err := workspace.Open(at(w.Root))
	hasCode(t, err, stop.CodeDamaged)
	_, _, err = workspace.Init(at(w.Root))
	hasCode(t, err, stop.CodeDamaged)
}

func TestAnItemIsNeverSeenPastItsTime(t *testing.T) {
	options, now := at(coretest.New(t).Root), time.Now()
	options.Now = func() time.Time { return now }
	ws, err := workspace.Open(options)
	noError(t, err)
	id := addItem(t, ws, stored.KindDraft, stored.Held, ws.Now().Add(time.Hour))
	for _, want := range []stored.Status{stored.Held, stored.Expired} {
		if got := itemOf(t, ws, id).Status; got != want {
			t.Errorf("it is %s, want %s", got, want)
		}
		now = now.Add(time.Hour)
	}
}

func TestOnlyAReviewerDecidesAndOnlyWhatWaitsAtTheRevisionSeen(t *testing.T) {
	w := coretest.New(t)
	revision := w.Put("a", "second")
	revision.Revises = w.Stage("ann", w.Put("a", "first")).ID
	w.Stage("ann", revision)
	rita := open(t, w.Root)
	ann, err := rita.As(stored.Actor{Name: "ann"})
	noError(t, err)
	rejected, sentBack := addItem(t, rita, stored.KindEdit, stored.Rejected, time.Time{}), addItem(t, rita, stored.KindEdit, stored.SentBack, time.Time{})
	for name, c := range map[string]struct {
		who     *workspace.Workspace
		id      string
		rev     int
		verdict stored.Status
		may     bool
	}{
		"the latest revision":         {rita, "e1", 2, stored.Approved, true},
		"an earlier revision":         {rita, "e1", 1, stored.Approved, false},
		"an agent":                    {ann, "e1", 2, stored.Approved, false},
		"a second verdict":            {rita, rejected, 0, stored.Approved, false},
		"approving what is sent back": {rita, sentBack, 0, stored.Approved, false},
		"rejecting what is sent back": {rita, sentBack, 0, stored.Rejected, true},
	} {
		err := c.who.View(func(tx *store.Tx) error {
			_, err := c.who.Decidable(tx, c.id, c.rev, c.verdict)
			return err
		})
		if _, stopped := errors.AsType[*stop.Stop](err); c.may && err != nil || !c.may && !stopped {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAVersionThatWasKeptOutlastsItsFile(t *testing.T) {
	w := coretest.New(t, "a", "first")
	ws := open(t, w.Root)
	first, err := ws.Keep("a")
	noError(t, errors.Join(err, ws.NoteGivenOut([]stored.Version{{Path: "a", Hash: first}})))
	w.Write("a", "only listed")
	listed := w.Hash("a")
	noError(t, ws.NoteGivenOut([]stored.Version{{Path: "a", Hash: stored.Hash(listed)}}))
	w.Write("a", "third")

	if v, err := ws.ResolveVersion(place.Place{Path: "a", Hash: first.Short()}); v.Hash != first || err != nil {
		t.Errorf("got %v, %v", v, err)
	}
	if _, err := ws.ResolveVersion(place.Place{Path: "a", Hash: listed}); !errors.Is(err, workspace.ErrNotStored) {
		t.Errorf("a version that was only listed gave %v", err)
	}
	_, err = ws.ResolveHash("b", first.Short())
	hasCode(t, err, stop.CodeUnknownHash)
}

func TestFilesThatSteerDocketAreKnownInAnySpelling(t *testing.T) {
	w := coretest.New(t, "docket.toml", "[gate]\npolicy = 'r\u00e8gles.toml'\n")
	ws := open(t, w.Root)
	settings, err := ws.Config()
	noError(t, err)
	for name, want := range map[string]bool{"Docket.TOML": true, "sub/.gitignore": true, "RE\u0300GLES.toml": true, "sub/docket.toml": false, "regles.toml": false} {
		if ws.Configures(settings, name) != want {
			t.Errorf("%+q: want %v", name, want)
		}
	}
}

func TestALongPassVisitsEachEntryOnceAcrossItsBatches(t *testing.T) {
	const entries = 4001
	ws, table := open(t, coretest.New(t).Root), store.Table[int]{Name: "numbers"}
	noError(t, ws.Update(func(tx *store.Tx) error {
		for n := range entries {
			table.Put(tx, store.Ordinal(n), n)
			ws.Record(tx, stored.Event{Kind: "count"})
		}
		return nil
	}))
	next := 0
	noError(t, workspace.ScanTable(ws, table, func(_ *store.Tx, _ string, n int) {
		if next++; n != next-1 {
			t.Fatalf("entry %d is %d", next, n)
		}
	}))
	if counted := strings.Count(strings.Join(logged(t, ws), " "), "count"); next != entries || counted != entries {
		t.Errorf("it saw %d entries and %d events", next, counted)
	}
}
