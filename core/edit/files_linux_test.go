package edit_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pkg/xattr"
	"golang.org/x/text/unicode/norm"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
	"docket/store/fault"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func approveWith(w *coretest.Workspace, id, reason string) error {
	_, err := w.Reviewer.Approve(item.Approval{ID: id, Override: reason})
	return err
}

func undoWith(w *coretest.Workspace, id, reason string) error {
	_, err := w.Reviewer.Undo(id, 0, reason)
	return err
}

func refusedFor(t *testing.T, err error, words string) {
	t.Helper()
	if reason := coretest.Stopped(t, err).Reason; !strings.Contains(reason, words) {
		t.Fatalf("the reason is %q, want %q", reason, words)
	}
}

func obstacleKinds(t *testing.T, w *coretest.Workspace, id string) (kinds []stored.BlockerKind) {
	t.Helper()
	it, err := w.Reviewer.Item(id, 0)
	noError(t, err)
	for _, b := range it.Obstacles() {
		kinds = append(kinds, b.Kind)
	}
	return kinds
}

func removal(w *coretest.Workspace, path string) edit.Spec {
	return edit.Spec{Summary: "Remove", Delete: []edit.Target{{Path: path, Base: w.Hash(path)}}}
}

func move(w *coretest.Workspace, path, to string) edit.Spec {
	return edit.Spec{Summary: "Move", Move: []edit.Move{{Target: edit.Target{Path: path, Base: w.Hash(path)}, To: to}}}
}

func TestTheReviewerIsToldOfAReadOnlyFileOrAHardLink(t *testing.T) {
	w := coretest.New(t, "locked", "1", "linked", "2")
	noError(t, errors.Join(os.Chmod(filepath.Join(w.Root, "locked"), 0o444), os.Link(filepath.Join(w.Root, "linked"), filepath.Join(w.Root, "other"))))
	readOnly, hardLink := []stored.BlockerKind{stored.ReadOnly}, []stored.BlockerKind{stored.HardLink}
	for i, c := range []struct {
		spec edit.Spec
		want []stored.BlockerKind
	}{
		{w.Put("locked", "new"), readOnly}, {removal(w, "locked"), readOnly}, {move(w, "locked", "to"), readOnly},
		{w.Put("linked", "new"), hardLink}, {removal(w, "linked"), nil}, {move(w, "linked", "to"), hardLink},
	} {
		if got := obstacleKinds(t, w, w.Stage("ann", c.spec).ID); !slices.Equal(got, c.want) {
			t.Errorf("case %d has %v, want %v", i, got, c.want)
		}
	}

	refusedFor(t, approveWith(w, "e1", ""), "locked is read-only")
	noError(t, approveWith(w, "e1", "It is meant to"))
	if info, err := os.Stat(filepath.Join(w.Root, "locked")); err != nil || info.Mode() != 0o444 || w.Read("locked") != "new" {
		t.Errorf("it has %q, and is %v (%v)", w.Read("locked"), info, err)
	}
	noError(t, undoWith(w, "e1", ""))

	refusedFor(t, approveWith(w, "e4", ""), "hard link")
	if noError(t, approveWith(w, "e4", "The other is a backup")); w.Read("linked") != "new" || w.Read("other") != "2" {
		t.Errorf("only the name that was shown should change, and they hold %q and %q", w.Read("linked"), w.Read("other"))
	}
}

func TestAnUndoIsToldOfAFileThatHasSinceBeenMadeReadOnly(t *testing.T) {
	w := coretest.New(t, "a", "old")
	noError(t, approveWith(w, w.Stage("ann", w.Put("a", "new")).ID, ""))
	noError(t, os.Chmod(filepath.Join(w.Root, "a"), 0o444))
	refusedFor(t, undoWith(w, "e1", ""), "a is read-only")
	noError(t, undoWith(w, "e1", "It was a mistake"))
}

func TestAnUndoBringsAFileBackWithItsAttributes(t *testing.T) {
	w := coretest.New(t, "removed", "1", "moved", "2")
	for _, name := range []string{"removed", "moved"} {
		path := filepath.Join(w.Root, name)
		if err := xattr.Set(path, "user.tag", []byte(name)); errors.Is(err, errors.ErrUnsupported) {
			t.Skip("this disk has no extended attributes")
		}
		noError(t, os.Chmod(path, 0o640))
	}
	for name, spec := range map[string]edit.Spec{"removed": removal(w, "removed"), "moved": move(w, "moved", "sub/to")} {
		id, path := w.Stage("ann", spec).ID, filepath.Join(w.Root, name)
		noError(t, errors.Join(approveWith(w, id, ""), undoWith(w, id, "")))
		tag, _ := xattr.Get(path, "user.tag")
		if info, err := os.Stat(path); err != nil || info.Mode() != 0o640 || string(tag) != name {
			t.Errorf("%s has the tag %q, and is %v (%v)", name, tag, info, err)
		}
	}
}

func TestASaveInTheLastInstantStopsAnApprovalAndAnUndo(t *testing.T) {
	w := coretest.New(t, "a", "old", "b", "old")
	saveAtTheExchange := func(path string) {
		t.Cleanup(func() { fault.Hook = nil })
		fault.Hook = func(point string) {
			if point == "exchange-ready" {
				fault.Hook = nil
				w.Write(path, "saved")
			}
		}
	}
	w.Stage("ann", w.Put("a", "new"))
	saveAtTheExchange("a")
	refusedFor(t, approveWith(w, "e1", ""), "a has changed")
	noError(t, approveWith(w, w.Stage("ann", w.Put("b", "new")).ID, ""))
	saveAtTheExchange("b")
	refusedFor(t, undoWith(w, "e2", ""), "b has changed")
	if w.Read("a") != "saved" || w.Read("b") != "saved" {
		t.Errorf("the files hold %q and %q", w.Read("a"), w.Read("b"))
	}
}

func TestAnAccentedNameIsOneFile(t *testing.T) {
	for _, forms := range [][2]norm.Form{{norm.NFC, norm.NFD}, {norm.NFD, norm.NFC}} {
		disk, typed := forms[0].String, forms[1].String
		w := coretest.New(t, disk("Año/señal.txt"), "old", disk("Año/crédito.txt"), "120")
		ann := w.Agent("ann")

		source := "Año/crédito.txt@" + w.Hash(disk("Año/crédito.txt")) + "#L1"
		if listed, err := ann.Files.List(typed("Año/señ*"), ""); err != nil || len(listed.Files) != 1 {
			t.Errorf("the glob found %v (%v)", listed.Files, err)
		}
		spec := w.Put(typed("Año/señal.txt"), "new", typed(source))
		if _, err := ann.Stage(spec); err == nil || !strings.Contains(err.Error(), "must name its base") {
			t.Fatalf("with no base: %v", err)
		}
		spec.Put[0].Base = w.Hash(disk("Año/señal.txt"))
		if noError(t, approveWith(w, w.Stage("ann", spec).ID, "")); w.Read(disk("Año/señal.txt")) != "new" {
			t.Error("the file was not changed")
		}

		// A file that only a waiting edit has so far.
		first := w.Stage("ann", w.Put(disk("él.txt"), "first"))
		second := w.Put(typed("él.txt"), "second")
		second.Put[0].Base = string(first.Changes[0].After)
		_, err := ann.Stage(second)
		refusedFor(t, err, "builds on "+first.ID)

		w.Write(typed("él.txt"), "made meanwhile")
		refusedFor(t, approveWith(w, first.ID, ""), "has since been made")

		both := w.Put(disk("ü.txt"), "1")
		both.Put = append(both.Put, w.Put(typed("ü.txt"), "2").Put...)
		if _, err := ann.Stage(both); err == nil || !strings.Contains(err.Error(), "twice") {
			t.Errorf("with both spellings: %v", err)
		}

		// A sync client respells a folder while an edit waits.
		id := w.Stage("ann", w.Put(disk("Año/señal.txt"), "newer", disk(source))).ID
		noError(t, os.Rename(filepath.Join(w.Root, disk("Año")), filepath.Join(w.Root, typed("Año"))))
		if noError(t, approveWith(w, id, "")); w.Read(typed("Año/")+disk("señal.txt")) != "newer" {
			t.Error("the respelled file was not changed")
		}

		w.Write("docket.toml", "[read]\ndeny = ['"+disk("Año/**")+"']\n")
		for _, form := range forms {
			if _, err := ann.Stage(w.Put(form.String("Año/x.txt"), "x")); err == nil {
				t.Error("a denied folder took a file")
			}
		}
	}
}
