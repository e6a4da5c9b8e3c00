package core

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"docket/store"
)

// filledRoom has so many messages from ann, each of which mentions bob. Its workspace
// is made in $BENCH_KEEP, if that is set, for .ci/benches/rooms.sh to run commands in.
func filledRoom(b *testing.B, size int) (ann, bob *Desk) {
	b.Helper()
	dir := filepath.Join(cmp.Or(os.Getenv("BENCH_KEEP"), b.TempDir()), fmt.Sprint("room", size))
	if err := os.Mkdir(dir, 0o777); err != nil {
		b.Fatal(err)
	}
	ann, _, err := Init(Options{Dir: dir, Actor: Actor{Name: "ann"}})
	for done := 0; done < size && err == nil; done += 1000 {
		err = ann.update(func(tx *store.Tx) error {
			room := ann.useRoom(tx, "talk")
			for range min(1000, size-done) {
				text := fmt.Sprint("@bob this is message ", room.Version+1, ", of an ordinary length for a room")
				ann.record(tx, Event{Kind: "send", Room: room.Name, Text: text, Message: ann.post(tx, &room, Message{From: "ann", Text: text}, true)})
			}
			return nil
		})
	}
	if err == nil {
		bob, err = ann.As(Actor{Name: "bob"})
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
			_, err := bob.ReadRoom(context.Background(), RoomQuery{Room: "talk", Limit: 10})
			return err
		})
		run("inbox", func() error {
			_, err := bob.Inbox(context.Background(), InboxQuery{Limit: 10})
			return err
		})
		run("send", func() error {
			_, err := ann.Send(Send{Room: "talk", Text: "One more", Seen: new(0)})
			return err
		})
	}
}
