package access_test

import (
	"strings"
	"testing"

	"docket/core"
	"docket/core/audit"
	"docket/core/coretest"
	"docket/core/item"
	"docket/core/room"
	"docket/core/stored"
)

// allThatIsSeen joins what a desk is given of some items, by every way that shows one.
func allThatIsSeen(t *testing.T, desk *core.Desk, ids ...string) string {
	t.Helper()
	var all strings.Builder
	add := func(answer any, err error) {
		if err = desk.Release(&answer, err); err != nil {
			answer = []any{err, err.Error()}
		}
		all.WriteString(text(t, answer))
	}
	for _, id := range ids {
		add(desk.Show(id, 0))
		add(desk.Show(id, 1))
		add(desk.Wait(t.Context(), id, 0))
		add(desk.Approve(item.Approval{ID: id, Rev: 99}))
		add(desk.Undo(id, 99, ""))
	}
	add(desk.List(item.Filter{All: true}))
	add(desk.Audit.Log(audit.LogQuery{}))
	add(desk.Audit.Tasks(audit.Query{Task: "close"}))
	return all.String()
}

func TestCallsUnsentDraftsAndNotesAreSeenOnlyByTheirAgentAndTheReviewer(t *testing.T) {
	w := coretest.New(t, "a.txt", "one\n", "policy.toml", "[write.pay]\nargs = { to = 'text' }\n[[rule]]\nname = 'no'\ntools = ['pay']\nrequire = 'false'\nmessage = 'No.'\n")
	ana := w.AgentOn("ana", "close")
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(w.Reviewer.Rooms.Send(room.Send{Room: "talk", Text: "first"}))
	for _, text := range []string{"own-dropped", "own-reworded"} {
		_, err := ana.Rooms.Send(room.Send{Room: "talk", Text: text})
		coretest.Stopped(t, err)
	}
	must(ana.Rooms.DropDraft("d1"))
	must(ana.Rooms.ReviseDraft("d2", "common-posted"))
	_, err := ana.Gate.Check("pay", []byte(`{"to":"own-payee"}`))
	coretest.Stopped(t, err)
	must(ana.Stage(w.Put("a.txt", "common-content\n")))
	comment := stored.Comment{Path: "a.txt", Hash: stored.Hash(w.Hash("a.txt")), Text: "own-comment"}
	must(w.Reviewer.SendBack("e1", 0, stored.Feedback{Note: "own-note", Comments: []stored.Comment{comment}}))

	ids := []string{"d1", "d2", "g1", "e1"}
	for _, desk := range []*core.Desk{ana, w.Reviewer} {
		seen := allThatIsSeen(t, desk, ids...)
		for _, own := range []string{"own-dropped", "own-reworded", "own-payee", "own-comment", "own-note"} {
			if !strings.Contains(seen, own) {
				t.Errorf("%s does not see %s", desk.Actor().Name, own)
			}
		}
	}
	seen := allThatIsSeen(t, w.AgentOn("bob", "close"), ids...)
	if at := strings.Index(seen, "own-"); at >= 0 {
		t.Errorf("bob, who named ana's task, sees %s", seen[max(0, at-200):at+20])
	}
	if !strings.Contains(seen, "common-posted") || !strings.Contains(seen, "common-content") {
		t.Error("bob must see what was posted, and the files of an edit")
	}
}
