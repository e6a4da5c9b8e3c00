package core

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"docket/core/edit"
	"docket/core/room"
	"docket/core/stored"
	"docket/store"
)

// benchDesk makes a workspace for ann. It is in $BENCH_KEEP, if that is set, for the
// scripts in .ci/benches to run commands in.
func benchDesk(b *testing.B, name string) *Desk {
	b.Helper()
	dir := filepath.Join(cmp.Or(os.Getenv("BENCH_KEEP"), b.TempDir()), name)
	err := os.Mkdir(dir, 0o777)
	desk, _, initErr := Init(Options{Dir: dir, Actor: stored.Actor{Name: "ann"}})
	if err = cmp.Or(err, initErr); err != nil {
		b.Fatal(err)
	}
	return desk
}

// filledRoom has so many messages from ann, each of which mentions bob.
func filledRoom(b *testing.B, size int) (ann, bob *Desk) {
	b.Helper()
	ann = benchDesk(b, fmt.Sprint("room", size))
	var err error
	for done := 0; done < size && err == nil; done += 1000 {
		err = ann.ws.Update(func(tx *store.Tx) error {
			r := ann.Rooms.UseRoom(tx, "talk")
			for range min(1000, size-done) {
				text := fmt.Sprint("@bob this is message ", r.Version+1, ", of an ordinary length for a room")
				ann.ws.Record(tx, stored.Event{Kind: "send", Room: r.Name, Text: text, Message: ann.Rooms.Post(tx, &r, stored.Message{From: "ann", Text: text}, true)})
			}
			return nil
		})
	}
	if err == nil {
		bob, err = ann.As(stored.Actor{Name: "bob"})
	}
	if err != nil {
		b.Fatal(err)
	}
	return ann, bob
}

// BenchmarkRoom opens the store for each act, as a command does. Reads and listings
// give ten entries at both sizes.
func BenchmarkRoom(b *testing.B) {
	for _, size := range []int{10, 100_000} {
		ann, bob := filledRoom(b, size)
		run := func(name string, act func() error) {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					if err := act(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("read", func() error {
			_, err := bob.Rooms.Read(context.Background(), room.Query{Room: "talk", Limit: 10})
			return err
		})
		run("inbox", func() error {
			_, err := bob.Inbox(context.Background(), InboxQuery{Limit: 10})
			return err
		})
		run("send", func() error {
			_, err := ann.Rooms.Send(room.Send{Room: "talk", Text: "One more", Seen: new(0)})
			return err
		})
	}
}

// filledQueue has so many edits waiting, each to a file of its own, after so many past ones.
func filledQueue(b *testing.B, waiting, past int) *Desk {
	b.Helper()
	desk := benchDesk(b, fmt.Sprint("queue", waiting))
	const before = "one\ntwo\n"
	var err error
	for i := range waiting {
		err = cmp.Or(err, os.WriteFile(desk.ws.Folder.Abs(fmt.Sprint(i, ".txt")), []byte(before), 0o666))
	}
	base := string(store.Sum([]byte(before)))
	_, stageErr := desk.Stage(edit.Spec{Summary: "An edit", Cite: []string{"0.txt@" + base + "#L1"}, Put: []edit.Put{{Target: edit.Target{Path: "0.txt", Base: base}, Content: new("one\nchanged\n")}}})
	err = cmp.Or(err, stageErr)
	for done := 1; done < waiting+past && err == nil; done += 1000 {
		err = desk.ws.Update(func(tx *store.Tx) error {
			model, err := stored.GetEdit(tx, "e1", 1)
			for i := done; i < min(done+1000, waiting+past) && err == nil; i++ {
				item := desk.ws.NewItem(tx, stored.KindEdit, "e")
				model.Revision.Files[0].Path = fmt.Sprint(i%waiting, ".txt")
				item.Rev, item.Status, item.Summary = 1, stored.Pending, model.Summary
				stored.Revisions.Put(tx, stored.RevisionKey(item.ID, 1), model.Revision)
				desk.ws.PutItem(tx, &item)
				if desk.ws.Record(tx, stored.Event{Kind: "stage", Item: item.ID}); i <= past {
					desk.ws.Decide(tx, &item, stored.Rejected, stored.Event{})
				}
			}
			return err
		})
	}
	if err != nil {
		b.Fatal(err)
	}
	return desk
}

func BenchmarkQueue(b *testing.B) {
	for _, size := range [][2]int{{10, 0}, {1000, 100_000}} {
		desk := filledQueue(b, size[0], size[1])
		b.Run(fmt.Sprint("whole", size[0]), func(b *testing.B) {
			for b.Loop() {
				if items, err := desk.Queue(); err != nil || len(items) != size[0] {
					b.Fatal(len(items), err)
				}
			}
		})
	}
}
