package item_test

import (
	"strings"
	"testing"

	"docket/core/item"
	"docket/core/stored"
)

func pending(id string, paths ...string) *item.Item {
	it := &item.Item{ID: id, Status: stored.Pending, Edit: &item.Edit{}}
	for _, path := range paths {
		it.Changes = append(it.Changes, stored.FileChange{Path: path})
	}
	return it
}

func TestOnlyCleanEditsToDifferentFilesAreApprovedTogether(t *testing.T) {
	blocked, warned, flagged, sentBack := pending("e4", "d"), pending("e5", "e"), pending("e6", "f"), pending("e7", "g")
	blocked.Blockers, warned.Warnings = []stored.Blocker{{Message: "moved"}}, []stored.Blocker{{Message: "open"}}
	flagged.Flags, sentBack.Status = []string{item.FlagRunsCode}, stored.SentBack
	clean, rest := item.Partition([]*item.Item{
		pending("e1", "a"), pending("e2", "b", "a"), pending("e3", "b"), blocked, warned, flagged, sentBack, {ID: "d1", Draft: &item.Draft{}}, {ID: "g1", Call: &item.Call{}},
	})
	if len(clean) != 2 || clean[0].ID != "e1" || clean[1].ID != "e3" || len(rest) != 7 {
		t.Fatalf("clean: %v, the rest: %v", clean, rest)
	}
	for i, why := range []string{"e1 changes a too", "blocked: moved", "blocked: open", "run commands", "sent back", "drafts", "calls"} {
		if !strings.Contains(rest[i].Why, why) {
			t.Errorf("%s is passed over because %s", rest[i].Item.ID, rest[i].Why)
		}
	}
}

func TestWhatWasSeenMovesWithTheRevisionEvidenceAndBlockersButNotWithWhatACheckPrints(t *testing.T) {
	saw := func(rev int, freshness stored.Freshness, blockers ...stored.Blocker) string {
		return item.EditStatus{Evidence: []item.Evidence{{Freshness: freshness}}, Blockers: blockers}.Saw(stored.Edit{Revision: stored.Revision{Rev: rev}})
	}
	failed := stored.Blocker{Check: "totals", Message: "took 3 s"}
	seen := saw(1, stored.Fresh, failed)
	for what, other := range map[string]string{"a revision": saw(2, stored.Fresh, failed), "evidence": saw(1, stored.Intact, failed), "a blocker": saw(1, stored.Fresh)} {
		if other == seen {
			t.Errorf("%s moved unnoticed", what)
		}
	}
	if saw(1, stored.Fresh, stored.Blocker{Check: "totals", Message: "took 4 s"}) != seen {
		t.Error("a check that fails again would refuse every override")
	}
}

func TestOnlyFreshOrIntactEvidenceLetsAnEditThrough(t *testing.T) {
	for freshness, blocks := range map[stored.Freshness][2]bool{
		stored.Fresh: {false, false}, stored.Intact: {false, true}, stored.Stale: {true, true}, stored.Gone: {true, true}, stored.Staged: {true, true}, "unheard of": {true, true},
	} {
		for i, strict := range []bool{false, true} {
			ev := item.Evidence{Path: "a.txt", Freshness: freshness}
			if ev.Explain(strict); ev.Blocks != blocks[i] || ev.Blocks && ev.Why == "" {
				t.Errorf("%s, strict %v: %+v", freshness, strict, ev)
			}
		}
	}
}
