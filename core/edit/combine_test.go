package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
)

func combine(t *testing.T, w *coretest.Workspace, edits ...*item.Item) *item.Item {
	t.Helper()
	var seen []edit.Seen
	for _, it := range edits {
		seen = append(seen, edit.Seen{ID: it.ID, Rev: it.Rev})
	}
	whole, err := w.Reviewer.Edits.Combine(seen, "")
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

// wantQueue also checks that the store is sound.
func wantQueue(t *testing.T, w *coretest.Workspace, want string) {
	t.Helper()
	queue, err := w.Reviewer.Queue()
	var got []string
	for _, it := range queue {
		got = append(got, it.ID+" "+string(it.Status))
	}
	check, failure := w.Reviewer.Upkeep.Verify(false)
	if strings.Join(got, ", ") != want || err != nil || failure != nil || !check.OK {
		t.Fatalf("the queue is %v, not %s: %v %v %+v", got, want, err, failure, check)
	}
}

func TestTwentyEditsTakeOneVerdict(t *testing.T) {
	var lines []string
	for i := range 21 {
		lines = append(lines, fmt.Sprintf("line %d\n", i))
	}
	w := coretest.New(t, "a.txt", strings.Join(lines, ""))
	var edits []*item.Item
	for i := range 20 {
		own := slices.Clone(lines)
		own[i] = strings.ToUpper(own[i])
		edits = append(edits, w.Stage(fmt.Sprint("agent", i), w.Put("a.txt", strings.Join(own, ""))))
	}
	w.Write("a.txt", strings.ReplaceAll(strings.Join(lines, ""), "line 20", "mine"))
	whole := combine(t, w, edits...)
	wantQueue(t, w, "e21 pending")
	if _, err := w.Reviewer.Approve(item.Approval{ID: whole.ID}); err != nil {
		t.Fatal(err)
	}
	if want := strings.ToUpper(strings.Join(lines[:20], "")) + "mine\n"; w.Read("a.txt") != want {
		t.Errorf("the file is %q", w.Read("a.txt"))
	}
	for i, it := range edits {
		if got, err := w.Agent(fmt.Sprint("agent", i)).Wait(t.Context(), it.ID, 0); err != nil || got.CombinedInto != whole.ID {
			t.Errorf("%s: %+v, %v", it.ID, got, err)
		}
	}
	if last, err := w.Reviewer.LastDecided(); err != nil || last.ID != whole.ID {
		t.Errorf("the verdict to undo is on %+v, %v", last, err)
	}
	wantQueue(t, w, "")
}

func TestACombinedEditEndsWhenAPartChangesByItself(t *testing.T) {
	w := coretest.New(t, "a.txt", "a\n", "b.txt", "b\n")
	a, b := w.Stage("ann", w.Put("a.txt", "A\n")), w.Stage("bob", w.Put("b.txt", "B\n"))
	whole := combine(t, w, a, b)
	_, err := w.Agent(whole.Agent).Withdraw(whole.ID)
	coretest.Stopped(t, err)
	comment := stored.Comment{Path: "b.txt", Hash: whole.Changes[1].After, Locator: "L1", Text: "Lower"}
	if _, err := w.Reviewer.SendBack(whole.ID, 1, stored.Feedback{Note: "Again", Comments: []stored.Comment{comment}}); err != nil {
		t.Fatal(err)
	}
	wantQueue(t, w, "e3 sent-back")
	for id, comments := range map[string]int{a.ID: 0, b.ID: 1} {
		if it, err := w.Reviewer.Show(id, 0); err != nil || it.Status != stored.SentBack || len(it.Comments) != comments {
			t.Errorf("%s: %+v, %v", id, it, err)
		}
	}
	if _, err := w.Reviewer.Edits.Trim(whole.ID, 1, []string{"a.txt"}); err != nil {
		t.Fatal(err)
	}
	wantQueue(t, w, "e3 pending")
	spec := w.Put("b.txt", "bb\n")
	spec.Revises = b.ID
	b = w.Stage("bob", spec)
	wantQueue(t, w, "e1 pending, e2 pending")

	combine(t, w, a, b)
	if _, err := w.Agent("ann").Withdraw(a.ID); err != nil {
		t.Fatal(err)
	}
	wantQueue(t, w, "e2 pending")
	_, err = w.Reviewer.Approve(item.Approval{ID: "e4"})
	coretest.Stopped(t, err)
}

func TestCombiningFollowsChainsAndMoves(t *testing.T) {
	w := coretest.New(t, "a.txt", "1\n2\n3\n4\n5\n")
	first := w.Stage("ann", w.Put("a.txt", "one\n2\n3\n4\n5\n"))
	chained := w.Put("a.txt", "ONE\n2\n3\n4\n5\n", "a.txt@"+string(first.Changes[0].After)+"#L1")
	chained.Put[0].Base = string(first.Changes[0].After)
	_, err := w.Agent("ann").Stage(chained)
	second := coretest.Stopped(t, err).Answer.(*item.Item)
	moved := w.Stage("bob", edit.Spec{Summary: "Move", Move: []edit.Move{{Target: edit.Target{Path: "a.txt", Base: w.Hash("a.txt")}, To: "b.txt"}}})
	last := w.Stage("cy", w.Put("a.txt", "1\n2\n3\n4\nfive\n"))
	removal := w.Stage("di", edit.Spec{Summary: "Remove", Delete: []edit.Target{{Path: "a.txt", Base: w.Hash("a.txt")}}})

	_, err = w.Reviewer.Edits.Combine([]edit.Seen{{ID: last.ID}, {ID: removal.ID}}, "")
	if found := coretest.Stopped(t, err).Answer.(*edit.Clashes); found.Clashes[0].Why != "One edit removes this file, and another changes it." {
		t.Errorf("%+v", found)
	}
	if _, err := w.Reviewer.Approve(item.Approval{ID: combine(t, w, last, moved, second, first).ID}); err != nil {
		t.Fatal(err)
	}
	if w.Read("b.txt") != "ONE\n2\n3\n4\nfive\n" || w.Hash("a.txt") != "" {
		t.Errorf("b.txt is %q, and a.txt %q", w.Read("b.txt"), w.Read("a.txt"))
	}
}
