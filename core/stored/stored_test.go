package stored_test

import (
	"slices"
	"testing"

	"docket/core/folder"
	"docket/core/stored"
)

func TestACallThatIsSentBackLeavesTheQueueAndAnEditStays(t *testing.T) {
	for _, c := range []struct {
		kind   stored.Kind
		status stored.Status
		want   bool
	}{
		{stored.KindEdit, stored.Pending, true}, {stored.KindEdit, stored.SentBack, true}, {stored.KindEdit, stored.Approved, false},
		{stored.KindDraft, stored.Held, true}, {stored.KindDraft, stored.SentBack, true}, {stored.KindDraft, stored.Expired, false},
		{stored.KindCall, stored.Blocked, true}, {stored.KindCall, stored.SentBack, false}, {stored.KindCall, stored.Used, false},
	} {
		if c.kind.Queued(c.status) != c.want {
			t.Errorf("a %s that is %s: queued should be %v", c.kind, c.status, c.want)
		}
	}
}

func TestAMoveIsWrittenAsANewFileAndARemoval(t *testing.T) {
	got := stored.WritesOf([]stored.FileChange{{Path: "new", From: "old", Before: "1", After: "2"}})
	if len(got) != 2 || got[0].Path != "new" || got[0].Before != "" || got[0].After != "2" || got[0].Like != "old" ||
		!slices.ContainsFunc(got, func(w folder.Write) bool { return w.Path == "old" && w.Before == "1" && w.After == "" }) {
		t.Errorf("got %+v", got)
	}
}

func TestReversingTwiceGivesTheSameChanges(t *testing.T) {
	changes := []stored.FileChange{{Path: "a", After: "1"}, {Path: "b", Before: "2"}, {Path: "new", From: "old", Before: "3", After: "4"}}
	back := stored.Reversed(changes)
	if back[2] != (stored.FileChange{Path: "old", From: "new", Before: "4", After: "3"}) || !slices.Equal(stored.Reversed(back), changes) {
		t.Errorf("got %+v", back)
	}
}

func TestTheRevisionLastReviewedIsTheLastWithAVerdictOrARework(t *testing.T) {
	for want, it := range map[int]stored.Item{
		4: {},
		2: {Verdicts: []stored.Verdict{{Rev: 1}, {Rev: 2}, {Rev: 5}}},
		3: {Verdicts: []stored.Verdict{{Rev: 1}}, Reworks: []stored.Rework{{Rev: 4}}},
	} {
		if got := it.LastReviewed(5); got != want {
			t.Errorf("%+v: got %d, want %d", it, got, want)
		}
	}
}
