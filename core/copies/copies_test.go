package copies_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core"
	"docket/core/copies"
	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
	"docket/store/fault"
)

// A place is a copy of ann's, with her desk inside it.
type place struct {
	copies.Copy
	t    *testing.T
	desk *core.Desk
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCopy(t *testing.T, w *coretest.Workspace, r copies.Request) place {
	t.Helper()
	made, err := w.Agent("ann").Copies.New(t.Context(), r)
	check(t, err)
	desk, err := core.Open(core.Options{Dir: made.Dir, Actor: stored.Actor{Name: "ann"}})
	check(t, err)
	return place{made, t, desk}
}

func (p place) write(path, content string) {
	p.t.Helper()
	path = filepath.Join(p.Dir, path)
	check(p.t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)))
}

// files lists what the copy holds, as "path=content".
func (p place) files() string {
	var all []string
	_ = fs.WalkDir(os.DirFS(p.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(filepath.Join(p.Dir, path)); err == nil && !entry.IsDir() && path[0] != '.' && path != "docket.toml" {
			all = append(all, path+"="+string(data))
		}
		return nil
	})
	return strings.Join(all, " ")
}

func (p place) stage(cite ...string) *item.Item {
	p.t.Helper()
	it, err := p.desk.Stage(edit.Spec{Summary: "Work", Cite: cite})
	check(p.t, err)
	return it
}

// changesOf lists an edit's files, with a move as "from>to".
func changesOf(it *item.Item) string {
	var all []string
	for _, f := range it.Changes {
		all = append(all, strings.TrimPrefix(f.From+">"+f.Path, ">"))
	}
	return strings.Join(all, " ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// storeHolds reports whether any file in the store has some content.
func storeHolds(w *coretest.Workspace, content string) (found bool) {
	_ = filepath.WalkDir(filepath.Join(w.Root, store.Dir), func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		found = found || string(data) == content
		return nil
	})
	return found
}

func TestACopyLacksWhatIsKeptFromAgents(t *testing.T) {
	w := coretest.New(t, "a.txt", "a", "hr/pay.txt", "pay", "site.key", "key", "out.log", "log", "who.txt", "ann@example.com",
		".gitignore", "*.log\n", "docket.toml", "[read]\ndeny = [\"hr\"]\nredact = [\"email\"]\n")
	c := newCopy(t, w, copies.Request{})
	equal(t, "its files", c.files(), "a.txt=a")
	equal(t, "those that are named as left out", strings.Join(c.Withheld, " "), "who.txt")
	c.write("a.txt", "A")
	equal(t, "the edit", changesOf(c.stage()), "a.txt")
}

func TestACopyHasTheEmptyFoldersThatAreNotDenied(t *testing.T) {
	w := coretest.New(t, "docket.toml", "[read]\ndeny = [\"hr/**\"]\n")
	check(t, errors.Join(os.MkdirAll(filepath.Join(w.Root, "out", "2026"), 0o777), os.MkdirAll(filepath.Join(w.Root, "hr", "leavers"), 0o777)))
	found, _ := fs.Glob(os.DirFS(newCopy(t, w, copies.Request{}).Dir), "*/*")
	equal(t, "its folders", strings.Join(found, " "), "out/2026")
}

func TestOnlyWhatIsChangedOrCitedOutlastsACopy(t *testing.T) {
	for name, settings := range map[string]string{"plain": "", "screened": "[read]\nredact = [\"email\"]\n"} {
		t.Run(name, func(t *testing.T) {
			w := coretest.New(t, "a.txt", "first a", "rates.txt", "first rate", "film.txt", "untouched", "docket.toml", settings)
			c := newCopy(t, w, copies.Request{})
			c.write("a.txt", "the agent's")
			w.Write("a.txt", "a person's")
			w.Write("rates.txt", "second rate")
			_, err := c.desk.Stage(edit.Spec{Summary: "Work", Cite: []string{"rates.txt#L1"}})
			it, _ := coretest.Stopped(t, err).Answer.(*item.Item)
			equal(t, "the quotation", it.Evidence[0].Text, "first rate")
			_, err = c.desk.Copies.Remove("", false)
			check(t, err)
			equal(t, "the base is kept", storeHolds(w, "first a"), true)
			equal(t, "the rest is kept", storeHolds(w, "untouched"), false)
		})
	}
}

func TestAFinishedRunKeepsOnlyItsOwnWork(t *testing.T) {
	w := coretest.New(t, "a.txt", "a", "gone.txt", "gone", "film.txt", "untouched", ".gitignore", "*.log\n")
	c := newCopy(t, w, copies.Request{})
	c.write("a.txt", "A")
	c.write("out.log", "log")
	check(t, errors.Join(os.Remove(filepath.Join(c.Dir, "gone.txt")), os.Remove(filepath.Join(c.Dir, ".docket-copy"))))
	left, kept, err := w.Agent("ann").Copies.Finish(c.ID)
	check(t, err)
	equal(t, "it is kept", kept, true)
	equal(t, "for", strings.Join(left.Unstaged, " "), "a.txt out.log")
	equal(t, "the rest is kept", storeHolds(w, "untouched"), false)
	equal(t, "what it would stage", changesOf(c.stage()), "a.txt gone.txt")
	_, err = c.desk.Copies.Refresh("")
	check(t, err)
	equal(t, "after a refresh", c.files(), "a.txt=A film.txt=untouched out.log=log")

	_, kept, err = w.Agent("ann").Copies.Finish(newCopy(t, w, copies.Request{}).ID)
	check(t, err)
	equal(t, "one with no work is kept", kept, false)
}

func TestACopyFromAnEditGoesOnFromAllOfIt(t *testing.T) {
	w := coretest.New(t, "a.txt", "a", "old.txt", "moved", "gone.txt", "gone", "rates.txt", "rate")
	first := newCopy(t, w, copies.Request{})
	first.write("a.txt", "A")
	first.write("new.txt", "new")
	check(t, errors.Join(os.Remove(filepath.Join(first.Dir, "gone.txt")), os.Rename(filepath.Join(first.Dir, "old.txt"), filepath.Join(first.Dir, "to.txt"))))
	first.stage("rates.txt#L1")

	c := newCopy(t, w, copies.Request{From: "e1", Dir: filepath.Join(t.TempDir(), "work")})
	equal(t, "its files", c.files(), "a.txt=A new.txt=new rates.txt=rate to.txt=moved")
	c.write("to.txt", "moved and changed")
	it := c.stage()
	equal(t, "the revision", it.Rev, 2)
	equal(t, "its files", changesOf(it), "a.txt gone.txt new.txt old.txt>to.txt")
	equal(t, "its citations", len(it.Evidence), 1)
}

func TestACopyFromAnEditDoesNotHideAPersonsSave(t *testing.T) {
	w := coretest.New(t, "a.txt", "a")
	w.Stage("ann", w.Put("a.txt", "A"))
	w.Write("a.txt", "a person's")
	c := newCopy(t, w, copies.Request{From: "e1"})
	equal(t, "behind", strings.Join(c.Behind, " "), "a.txt")
	c.write("a.txt", "AA")
	_, err := c.desk.Stage(edit.Spec{Summary: "Again"})
	it, _ := coretest.Stopped(t, err).Answer.(*item.Item)
	equal(t, "the blocker", string(it.Blockers[0].Kind), "conflict")
}

func TestAnothersEditCanBeCopiedAndNotRevised(t *testing.T) {
	w := coretest.New(t, "a.txt", "a")
	w.Stage("bob", w.Put("a.txt", "B"))
	_, err := w.Agent("ann").Copies.New(t.Context(), copies.Request{From: "e1", Revises: true})
	coretest.Stopped(t, err)
	c := newCopy(t, w, copies.Request{From: "e1"})
	equal(t, "its files", c.files(), "a.txt=B")
	equal(t, "what is staged from it", c.stage().ID, "e2")
}

func TestNoCopyHoldsPartOfAnEdit(t *testing.T) {
	for name, settings := range map[string]string{"withheld": `redact = ["email"]`, "ignored": `allow = ["who.txt"]`} {
		t.Run(name, func(t *testing.T) {
			w := coretest.New(t, "who.txt", "ann@example.com")
			w.Stage("ann", w.Put("who.txt", "bob@example.com"))
			if w.Write("docket.toml", "[read]\n"+settings); name == "ignored" {
				w.Write(".gitignore", "who.txt\n")
			}
			_, err := w.Agent("ann").Copies.New(t.Context(), copies.Request{From: "e1"})
			if reason := coretest.Stopped(t, err).Reason; !strings.Contains(reason, "no copy can hold all of e1") {
				t.Fatal(reason)
			}
			nothingIsLeft(t, w)
		})
	}
}

func nothingIsLeft(t *testing.T, w *coretest.Workspace) {
	t.Helper()
	list, err := w.Reviewer.Copies.List()
	check(t, err)
	folders, _ := filepath.Glob(filepath.Join(w.Root, store.Dir, "copies", "c*"))
	if len(list.Copies)+len(folders) > 0 {
		t.Fatalf("left: %v, in %q", list.Copies, folders)
	}
}

func TestACopyThatIsInterruptedLeavesNothing(t *testing.T) {
	w := coretest.New(t, "a.txt", "a")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Agent("ann").Copies.New(ctx, copies.Request{}); !errors.Is(err, copies.ErrInterrupted) {
		t.Fatal(err)
	}
	nothingIsLeft(t, w)
}

func TestACopyThatIsKilledCanBeListedAndRemoved(t *testing.T) {
	w := coretest.New(t, "a.txt", "a")
	ann := w.Agent("ann")
	func() {
		defer func(hook func(string)) { fault.Hook, _ = hook, recover() }(fault.Hook)
		fault.Hook = func(point string) {
			if point == "copy-filled" {
				panic(point)
			}
		}
		_, _ = ann.Copies.New(t.Context(), copies.Request{})
	}()
	list, err := ann.Copies.List()
	check(t, err)
	equal(t, "it is listed as no whole copy", list.Copies[0].Missing, true)
	report, err := w.Reviewer.Upkeep.Verify(false)
	check(t, err)
	equal(t, "findings", len(report.Findings), 0)
	_, err = ann.Copies.Remove("c1", false)
	check(t, err)
	nothingIsLeft(t, w)
}

func TestUnstagedWorkIsRemovedOnlyByForceAndOnlyByItsOwner(t *testing.T) {
	w := coretest.New(t, "a.txt", "a")
	c := newCopy(t, w, copies.Request{})
	c.write("a.txt", "A")
	_, err := w.Agent("ann").Copies.Remove(c.ID, false)
	coretest.Stopped(t, err)
	_, err = w.Agent("bob").Copies.Remove(c.ID, true)
	coretest.Stopped(t, err)
	equal(t, "its files", c.files(), "a.txt=A")
	_, err = w.Agent("ann").Copies.Remove(c.ID, true)
	check(t, err)
	nothingIsLeft(t, w)
}

func TestASurveyFindsEveryChangeAndNamesNoSecret(t *testing.T) {
	w := coretest.New(t, "a.txt", "a", "gone.txt", "gone", "same.txt", "same", ".env", "A=1", ".gitignore", ".env\n")
	ann := w.Agent("ann")
	before, err := ann.Copies.Survey()
	check(t, err)
	w.Write("a.txt", "b")
	w.Write("deep/new.txt", "new")
	w.Write(".env", "A=22")
	check(t, os.Remove(filepath.Join(w.Root, "gone.txt")))
	names, unnamed, err := ann.Copies.ChangedSince(before)
	if err != nil || unnamed != 1 || !slices.Equal(names, []string{"a.txt", "deep/new.txt", "gone.txt"}) {
		t.Fatal(names, unnamed, err)
	}
}
