package edit_test

import (
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
)

const lines = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n"

func with(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(lines) }

func approve(t *testing.T, w *coretest.Workspace, it *item.Item, err error) {
	t.Helper()
	if err == nil {
		_, err = w.Reviewer.Approve(item.Approval{ID: it.ID, Rev: it.Rev, Saw: it.Saw})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestASpecThatCannotBeAnEditStoresNothing(t *testing.T) {
	w := coretest.New(t, "a.txt", lines, "b.txt", "b\n")
	a, x := edit.Target{Path: "a.txt", Base: w.Hash("a.txt")}, new("x\n")
	put := func(targets ...edit.Target) (spec edit.Spec) {
		for _, target := range targets {
			spec.Put = append(spec.Put, edit.Put{Target: target, Content: x})
		}
		return spec
	}
	for name, c := range map[string]struct {
		spec edit.Spec
		want stop.Code
	}{
		"no change":           {edit.Spec{}, stop.CodeNoChange},
		"the same content":    {w.Put("a.txt", lines), stop.CodeNoChange},
		"no base":             {put(edit.Target{Path: "a.txt"}), stop.CodeBaseRequired},
		"a base never seen":   {put(edit.Target{Path: "a.txt", Base: w.Hash("b.txt")}), stop.CodeUnknownHash},
		"a path outside":      {put(edit.Target{Path: "../c.txt"}), stop.CodeBadPath},
		"the store":           {put(edit.Target{Path: ".docket/x"}), stop.CodeBadPath},
		"one file twice":      {put(a, a), stop.CodeInvalid},
		"two spellings":       {put(edit.Target{Path: "c.txt"}, edit.Target{Path: "C.txt"}), stop.CodeInvalid},
		"a move onto a file":  {edit.Spec{Move: []edit.Move{{Target: a, To: "b.txt"}}}, stop.CodeInvalid},
		"a line past the end": {edit.Spec{Set: []edit.Set{{Target: a, Locator: "L99", Value: []byte(`"x"`)}}}, stop.CodeBadPlace},
		"a bare citation":     {w.Put("a.txt", "x\n", "b.txt#L1"), stop.CodeBadPlace},
	} {
		c.spec.Summary = name
		if _, err := w.Agent("bot").Stage(c.spec); err == nil || stop.CodeOf(err) != c.want {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if list, err := w.Reviewer.List(item.Filter{All: true}); err != nil || len(list.Items) > 0 {
		t.Errorf("the queue has %v, %v", list.Items, err)
	}
}

func TestStagingWritesNothingAndARetryMakesNoSecondEdit(t *testing.T) {
	w := coretest.New(t, "a.txt", lines)
	w.Stage("bot", w.Put("a.txt", "x\n"))
	if again := w.Stage("bot", w.Put("a.txt", "x\n")); again.ID != "e1" || !again.Repeated || w.Read("a.txt") != lines {
		t.Errorf("it gave %+v", again)
	}
}

func TestAnApprovalIsRefusedOnceWhatItSawHasMoved(t *testing.T) {
	w := coretest.New(t, "a.txt", lines, "rates.txt", "4\n")
	spec := w.Put("a.txt", "x\n", "rates.txt@"+w.Hash("rates.txt")+"#L1")
	seen := w.Stage("bot", spec)
	refused := func(a item.Approval) {
		t.Helper()
		_, err := w.Reviewer.Approve(a)
		if coretest.Stopped(t, err); w.Read("a.txt") != lines {
			t.Fatal("the file was written")
		}
	}
	w.Write("rates.txt", "5\n")
	refused(item.Approval{ID: "e1", Rev: 1})
	refused(item.Approval{ID: "e1", Rev: 1, Saw: seen.Saw, Override: "It was fine when I looked"})
	w.Write("rates.txt", "4\n")
	spec.Revises, spec.Put[0].Content = "e1", new("y\n")
	revised := w.Stage("bot", spec)
	refused(item.Approval{ID: "e1", Rev: 1})
	refused(item.Approval{ID: "e1"})
	if approve(t, w, revised, nil); w.Read("a.txt") != "y\n" {
		t.Errorf("the file has %q", w.Read("a.txt"))
	}
}

func TestAConflictIsNeverOverriddenAndARebaseKeepsBothChanges(t *testing.T) {
	w := coretest.New(t, "a.txt", lines)
	w.Stage("bot", w.Put("a.txt", with("one", "ONE")))
	w.Write("a.txt", with("one", "uno"))
	_, err := w.Reviewer.Approve(item.Approval{ID: "e1", Override: "Anyway"})
	coretest.Stopped(t, err)
	_, err = w.Reviewer.Edits.Rebase("e1", 1)
	if clashes, _ := coretest.Stopped(t, err).Answer.(*edit.Clashes); clashes == nil || len(clashes.Clashes) != 1 {
		t.Fatalf("both changed one line, and it gave %v", err)
	}
	w.Write("a.txt", with("seven", "SEVEN"))
	rebased, err := w.Reviewer.Edits.Rebase("e1", 1)
	if approve(t, w, rebased, err); w.Read("a.txt") != with("one", "ONE", "seven", "SEVEN") {
		t.Errorf("the file has %q", w.Read("a.txt"))
	}
}

func TestOnlyAReviewerTrimsOrAmendsAndEachMakesARevision(t *testing.T) {
	w := coretest.New(t, "a.txt", lines)
	w.Stage("bot", w.Put("a.txt", with("one", "ONE", "seven", "SEVEN")))
	_, err := w.Agent("bot").Edits.Trim("e1", 1, []string{"a.txt#L1"})
	coretest.Stopped(t, err)
	trimmed, err := w.Reviewer.Edits.Trim("e1", 1, []string{"a.txt#L1"})
	if err != nil || trimmed.Rev != 2 || len(trimmed.Files[0].Changes) != 1 || trimmed.Files[0].Changes[0].Locator != "L7" {
		t.Fatalf("it gave %+v, %v", trimmed, err)
	}
	amended, err := w.Reviewer.Edits.Amend("e1", 2, "a.txt", []byte(with("seven", "7")))
	if approve(t, w, amended, err); w.Read("a.txt") != with("seven", "7") {
		t.Errorf("the file has %q", w.Read("a.txt"))
	}
}

func TestAnUndoNeverErasesALaterSave(t *testing.T) {
	w := coretest.New(t, "a.txt", lines)
	approve(t, w, w.Stage("bot", w.Put("a.txt", "x\n")), nil)
	w.Write("a.txt", "later\n")
	_, err := w.Reviewer.Undo("e1", 0, "")
	if coretest.Stopped(t, err); w.Read("a.txt") != "later\n" {
		t.Fatal("the save was erased")
	}
	w.Write("a.txt", "x\n")
	if it, err := w.Reviewer.Undo("e1", 0, ""); err != nil || it.Status != stored.Pending || w.Read("a.txt") != lines {
		t.Errorf("it gave %+v, %v", it, err)
	}
}
