package core

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A model is the rules for edits and drafts, written as plainly as they can be.
type model struct {
	files  map[string]string
	edits  []*modelEdit
	drafts []*modelDraft
	// room has each message's author, and markers what each agent has read.
	room    []string
	markers map[string]int
}

type modelEdit struct {
	agent, path, base, after string
	// source is a file cited whole, with the content it had.
	source, cited string
	rev           int
	status        stored.Status
}

type modelDraft struct {
	agent       string
	seen, holds int
	status      stored.Status
}

func (m *model) moved(agent string, seen int) bool {
	return slices.ContainsFunc(m.room[seen:], func(author string) bool { return author != agent })
}

// A world is the model beside the real thing.
type world struct {
	*testing.T
	model
	random *rand.Rand
	desks  map[string]*Desk
	texts  int
	// taken counts the acts that went ahead, and those that were stopped.
	taken map[string]int
}

func pick[T any](w *world, list ...T) T { return list[w.random.IntN(len(list))] }

func (w *world) text() string {
	w.texts++
	return fmt.Sprintln("text", w.texts)
}

func (w *world) save(path string) {
	w.files[path] = w.text()
	if err := os.WriteFile(filepath.Join(w.desks["rita"].ws.Root(), path), []byte(w.files[path]), 0o666); err != nil {
		w.Fatal(err)
	}
}

// expect holds an act's result against the model's, and reports whether it went ahead.
func (w *world) expect(act string, ahead bool, err error) bool {
	w.Helper()
	if _, stopped := errors.AsType[*stop.Stop](err); ahead && err != nil || !ahead && !stopped {
		w.Fatalf("%s: the model says that it goes ahead: %v. It gave: %v", act, ahead, err)
	}
	w.taken[fmt.Sprint(act, " ", ahead)]++
	return ahead
}

func hashOf(text string) string { return string(store.Sum([]byte(text))) }

// stage makes an edit, or revises the one with an id.
func (w *world) stage(agent, id string, old *modelEdit) {
	next := modelEdit{agent: agent, path: pick(w, "a", "b"), source: pick(w, "c", "d"), after: w.text(), rev: 1, status: stored.Pending}
	next.base, next.cited = w.files[next.path], w.files[next.source]
	_, err := w.desks[agent].Stage(edit.Spec{
		Summary: "Edit", Revises: id, Cite: []string{next.source + "@" + hashOf(next.cited)},
		Put: []edit.Put{{Target: edit.Target{Path: next.path, Base: hashOf(next.base)}, Content: &next.after}},
	})
	if old == nil && w.expect("stage", true, err) {
		w.edits = append(w.edits, &next)
	} else if w.expect("revise", old.agent == agent && old.status.Open(), err) {
		next.rev = old.rev + 1
		*old = next
	}
}

func (w *world) actOnEdit(agent string) {
	i := max(0, len(w.edits)-1-w.random.IntN(3))
	e, id, rita := w.edits[i], fmt.Sprint("e", i+1), w.desks["rita"]
	switch rev := max(1, e.rev-w.random.IntN(4)/3); w.random.IntN(8) {
	case 0, 1, 2:
		reason := pick(w, "", "", "Agreed")
		_, err := rita.Approve(item.Approval{ID: id, Rev: rev, Override: reason})
		if w.expect("approve", e.status == stored.Pending && rev == e.rev && w.files[e.path] == e.base && (w.files[e.source] == e.cited || reason != ""), err) {
			e.status, w.files[e.path] = stored.Approved, e.after
		}
	case 3:
		if _, err := rita.Reject([]string{id}, rev, stored.Feedback{}); w.expect("reject", e.status.Open() && rev == e.rev, err) {
			e.status = stored.Rejected
		}
	case 4:
		if _, err := rita.SendBack(id, rev, stored.Feedback{Note: "Again"}); w.expect("send back", e.status == stored.Pending && rev == e.rev, err) {
			e.status = stored.SentBack
		}
	case 5:
		if _, err := w.desks[agent].Withdraw(id); w.expect("withdraw", e.agent == agent && (e.status.Open() || e.status == stored.Withdrawn), err) {
			e.status = stored.Withdrawn
		}
	case 6:
		_, err := rita.Undo(id, 0, "")
		if w.expect("undo", e.status == stored.Rejected || e.status == stored.SentBack || e.status == stored.Approved && w.files[e.path] == e.after, err) {
			if e.status == stored.Approved {
				w.files[e.path] = e.base
			}
			e.status = stored.Pending
		}
	default:
		w.stage(agent, id, e)
	}
}

func (w *world) actOnDraft() {
	i := len(w.drafts) - 1
	d, id := w.drafts[i], fmt.Sprint("d", i+1)
	if d.status != stored.Held {
		return
	}
	switch desk := w.desks[d.agent]; w.random.IntN(4) {
	case 0:
		if _, err := desk.Rooms.DropDraft(id); w.expect("drop", true, err) {
			d.status = stored.Dropped
		}
	case 1:
		if _, err := desk.Rooms.ForceDraft(id); w.expect("force", d.holds >= 2, err) {
			d.status, w.room = stored.Sent, append(w.room, d.agent)
		}
	default:
		if _, err := desk.Rooms.SendDraft(id); w.expect("send as it is", !w.moved(d.agent, max(d.seen, w.markers[d.agent])), err) {
			d.status, w.room = stored.Sent, append(w.room, d.agent)
			w.markers[d.agent] = len(w.room)
		} else {
			d.seen, d.holds = len(w.room), d.holds+1
		}
	}
}

func (w *world) step() {
	agent := pick(w, "ann", "bob")
	switch n := w.random.IntN(20); {
	case n < 2:
		w.save(pick(w, "a", "b", "c", "d"))
	case n < 4 || len(w.edits) == 0:
		w.stage(agent, "", nil)
	case n < 11:
		w.actOnEdit(agent)
	case n < 12:
		_, err := w.desks[agent].Rooms.Read(context.Background(), room.Query{Room: "r"})
		w.expect("read", true, err)
		w.markers[agent] = len(w.room)
	case n < 14:
		_, err := w.desks["rita"].Rooms.Send(room.Send{Room: "r", Text: w.text()})
		w.expect("a person's send", true, err)
		w.room = append(w.room, "rita")
	case n < 16 || len(w.drafts) == 0:
		if _, err := w.desks[agent].Rooms.Send(room.Send{Room: "r", Text: w.text()}); w.expect("send", !w.moved(agent, w.markers[agent]), err) {
			w.room = append(w.room, agent)
			w.markers[agent] = len(w.room)
		} else {
			w.drafts = append(w.drafts, &modelDraft{agent, len(w.room), 1, stored.Held})
		}
	default:
		w.actOnDraft()
	}
}

func (w *world) compare() {
	rita := w.desks["rita"]
	want := map[string]string{}
	for i, e := range w.edits {
		want[fmt.Sprint("e", i+1)] = fmt.Sprint(e.status, e.rev)
	}
	for i, d := range w.drafts {
		want[fmt.Sprint("d", i+1)] = fmt.Sprint(d.status, 1)
	}
	list, err := rita.List(item.Filter{All: true})
	page, roomErr := rita.Rooms.Peek(room.Query{Room: "r", Limit: reply.NoLimit})
	if err != nil || roomErr != nil || len(list.Items) != len(want) || !slices.EqualFunc(page.Messages, w.room, func(m stored.Message, from string) bool { return m.From == from }) {
		w.Fatalf("%v %v: %d items for %d, and the room %v for %v", err, roomErr, len(list.Items), len(want), page.Messages, w.room)
	}
	for _, it := range list.Items {
		if got := fmt.Sprint(it.Status, it.Rev); got != want[it.ID] {
			w.Fatalf("%s is %s, want %s", it.ID, got, want[it.ID])
		}
	}
	for path, text := range w.files {
		if got, _ := os.ReadFile(filepath.Join(rita.ws.Root(), path)); string(got) != text {
			w.Fatalf("%s holds %q, want %q", path, got, text)
		}
	}
}

func TestRandomHistoriesAgreeWithAModel(t *testing.T) {
	t.Parallel()
	taken := map[string]int{}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &world{T: t, model: model{files: map[string]string{}, markers: map[string]int{}}, random: rand.New(rand.NewPCG(seed, 2)), desks: map[string]*Desk{}, taken: taken}
			dir := t.TempDir()
			for _, name := range []string{"rita", "ann", "bob"} {
				var err error
				if w.desks[name], _, err = Init(Options{Dir: dir, Actor: stored.Actor{Name: name, Reviewer: name == "rita"}}); err != nil {
					t.Fatal(err)
				}
			}
			for _, path := range []string{"a", "b", "c", "d"} {
				w.save(path)
			}
			for range 150 {
				w.step()
				w.compare()
			}
		})
	}
	for _, act := range []string{"revise", "approve", "reject", "send back", "withdraw", "undo", "send", "send as it is", "force"} {
		if taken[act+" true"] == 0 || taken[act+" false"] == 0 {
			t.Errorf("the histories did not have %s both going ahead and stopped", act)
		}
	}
}
