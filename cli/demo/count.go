package demo

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"docket/core"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
)

// A Game is agents counting in a room. Each reads, thinks and says the next number,
// all at once and with nobody in charge.
type Game struct {
	Room       string
	Agents, To int
	// Unchecked has them write as people do, whose messages are never held.
	Unchecked bool
	// Think is the longest that one takes between its read and its send.
	Think time.Duration
}

// A Score is what a game came to, counted from the room.
type Score struct {
	Messages int `json:"messages"`
	// Duplicates are numbers said again.
	Duplicates int `json:"duplicates"`
	Holds      int `json:"holds"`
}

// Play runs the game to its end, counting from the room's latest message on.
func (g Game) Play(ctx context.Context, desk *core.Desk) (Score, error) {
	start, err := desk.Rooms.Peek(room.Query{Room: g.Room, Limit: 1})
	if err != nil {
		return Score{}, err
	}
	var players sync.WaitGroup
	var holds atomic.Int64
	failures := make([]error, g.Agents)
	for i := range g.Agents {
		players.Go(func() {
			player, err := desk.As(stored.Actor{Name: fmt.Sprint("counter-", i+1), Reviewer: g.Unchecked})
			failures[i] = err
			if err == nil {
				failures[i] = g.count(ctx, player, start.Version, &holds)
			}
		})
	}
	players.Wait()
	said, err := desk.Rooms.Peek(room.Query{Room: g.Room, Since: &start.Version, Limit: reply.NoLimit})
	distinct := map[string]bool{}
	for _, m := range said.Messages {
		distinct[m.Text] = true
	}
	return Score{len(said.Messages), len(said.Messages) - len(distinct), int(holds.Load())}, errors.Join(append(failures, err)...)
}

func (g Game) count(ctx context.Context, player *core.Desk, version int, holds *atomic.Int64) error {
	for highest := 0; ; {
		page, err := player.Rooms.Read(ctx, room.Query{Room: g.Room, Since: &version, Limit: reply.NoLimit})
		if err != nil {
			return err
		}
		for _, m := range page.Messages {
			n, _ := strconv.Atoi(m.Text)
			highest = max(highest, n)
		}
		version = page.Version
		if highest >= g.To || !pause(ctx, g.Think/2+rand.N(g.Think/2)) {
			return nil
		}
		_, err = player.Rooms.Send(room.Send{Room: g.Room, Text: strconv.Itoa(highest + 1), Seen: &version})
		if refusal, ok := errors.AsType[*stop.Stop](err); ok {
			holds.Add(1)
			pause(ctx, rand.N(g.Think/2))
			if hold, ok := refusal.Answer.(*room.Hold); ok {
				_, err = player.Rooms.DropDraft(hold.Draft)
			}
		}
		// The viewer may have given the draft a verdict first.
		if _, stopped := errors.AsType[*stop.Stop](err); err != nil && !stopped {
			return err
		}
	}
}
