package snapshot_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
)

func shown(t *testing.T, w *coretest.Workspace, id string) *item.Item {
	t.Helper()
	it, err := w.Reviewer.Item(id, 0)
	if err != nil {
		t.Fatal(err)
	}
	return it
}

func approve(t *testing.T, w *coretest.Workspace, id string) {
	t.Helper()
	if _, err := w.Reviewer.Approve(item.Approval{ID: id}); err != nil {
		t.Fatal(err)
	}
}

func TestACitationFollowsItsPlaceThroughEachSave(t *testing.T) {
	const source = "head\nrate 4\ntail\n"
	w := coretest.New(t, "rates.txt", source)
	w.Stage("bot", w.Put("memo.txt", "x\n", "rates.txt@"+w.Hash("rates.txt")+"#L2"))
	for _, c := range []struct {
		saved, now string
		want       stored.Freshness
	}{
		{"new\nhead\nrate 4\ntail\n", "L3", stored.Intact},
		{"head\nrate 5\ntail\n", "L2", stored.Stale},
		{"head\ntail\n", "", stored.Gone},
		{source, "", stored.Fresh},
	} {
		w.Write("rates.txt", c.saved)
		it := shown(t, w, "e1")
		ev := it.Evidence[0]
		if ev.Freshness != c.want || ev.Text != "rate 4" || (ev.Now != nil) != (c.now != "") || ev.Now != nil && ev.Now.Locator != c.now || (len(it.Blockers) > 0) == c.want.Holds() {
			t.Errorf("after %q: %+v, %v", c.saved, ev, it.Blockers)
		}
	}
}

func TestAnEditNeverMakesItsOwnCitationStale(t *testing.T) {
	w := coretest.New(t, "a.txt", "rate 4\n")
	w.Stage("bot", w.Put("a.txt", "rate 5\n", "a.txt@"+w.Hash("a.txt")+"#L1"))
	approve(t, w, "e1")
	if ev := shown(t, w, "e1").Evidence[0]; !ev.Freshness.Holds() {
		t.Errorf("it is %s", ev.Freshness)
	}
}

func TestAnEditOnAnothersResultWaitsForItAndConflictsOnceThatIsRejected(t *testing.T) {
	w := coretest.New(t, "a.txt", "one\n")
	first := w.Stage("ann", w.Put("a.txt", "two\n"))
	w.Stage("cy", w.Put("a.txt", "rival\n"))
	second := w.Put("a.txt", "three\n")
	second.Put[0].Target = edit.Target{Path: "a.txt", Base: string(first.Changes[0].After)}
	_, err := w.Agent("bob").Stage(second)
	coretest.Stopped(t, err)
	if b := shown(t, w, "e3").Blockers[0]; b.Kind != stored.WaitsFor || b.Edit != "e1" || !slices.Equal(shown(t, w, "e1").Overlaps, []string{"e2"}) {
		t.Errorf("it has %+v", b)
	}
	if _, err := w.Reviewer.Reject([]string{"e1"}, 0, stored.Feedback{}); err != nil {
		t.Fatal(err)
	}
	if b := shown(t, w, "e3").Blockers[0]; b.Kind != stored.Conflict {
		t.Errorf("it has %+v", b)
	}
}

func TestAFileThatHasGoneIsAConflict(t *testing.T) {
	w := coretest.New(t, "a.txt", "one\n")
	w.Stage("bot", w.Put("a.txt", "two\n"))
	if err := os.Remove(filepath.Join(w.Root, "a.txt")); err != nil {
		t.Fatal(err)
	}
	if blockers := shown(t, w, "e1").Blockers; len(blockers) != 1 || blockers[0].Kind != stored.Conflict {
		t.Errorf("it has %+v", blockers)
	}
}

func TestOnlyASaveThatTakesAnApprovedChangeBackRevertsIt(t *testing.T) {
	w := coretest.New(t, "a.txt", "rate 4\n\n\n\nend\n")
	w.Stage("bot", w.Put("a.txt", "rate 5\n\n\n\nend\n"))
	approve(t, w, "e1")
	for saved, want := range map[string]bool{"rate 5\n\n\n\nThe end\n": false, "rate 6\n\n\n\nend\n": false, "rate 4\n\n\n\nThe end\n": true} {
		if w.Write("a.txt", saved); slices.Contains(shown(t, w, "e1").Flags, item.FlagReverted) != want {
			t.Errorf("after %q, reverted should be %v", saved, want)
		}
	}
}
