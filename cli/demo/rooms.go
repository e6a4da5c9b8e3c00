package demo

import (
	"context"
	"errors"
	"slices"
	"time"

	"docket/core"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
)

const (
	financeRoom  = "finance"
	countingRoom = "counting"
)

// seedRooms has the agents talk, until a correction arrives while one of them writes.
func seedRooms(desk *core.Desk) error {
	for _, line := range []struct {
		actor stored.Actor
		send  room.Send
	}{
		{stored.Actor{Name: "host"}, room.Send{Room: countingRoom, Text: "Count to 20 together. Anyone may say the next number, and none may be said twice. Start when the reviewer opens this room, and again whenever a person writes here."}},
		{stored.Actor{Name: "writer"}, room.Send{Room: financeRoom, Text: "I am refreshing the board deck today."}},
		{stored.Actor{Name: "writer"}, room.Send{Room: financeRoom, Text: "@analyst what is Q3 revenue? I need it for slide 3."}},
		{stored.Actor{Name: "billing"}, room.Send{Room: financeRoom, Text: "A renewal of 19k was booked late, on 30 September.", Seen: new(2)}},
		{stored.Actor{Name: "billing"}, room.Send{Room: financeRoom, Text: "That takes Q3 revenue from 412k to 431k.", Thread: 3}},
		{stored.Actor{Name: "analyst", Task: "q3-close"}, room.Send{Room: financeRoom, Text: "@writer Q3 revenue is 412k.", Seen: new(2)}},
	} {
		speaker, err := desk.As(line.actor)
		if err == nil {
			_, err = speaker.Rooms.Send(line.send)
		}
		if _, held := errors.AsType[*stop.Stop](err); err != nil && !held {
			return err
		}
	}
	return nil
}

// redraft is the analyst's answer when its draft is sent back.
func (d *Demo) redraft(ctx context.Context, it *item.Item) error {
	analyst, err := d.Desk.As(stored.Actor{Name: it.Agent, Task: it.Task})
	if err == nil {
		_, err = analyst.Rooms.Read(ctx, room.Query{Room: it.Room})
	}
	if err == nil {
		_, err = analyst.Rooms.ReviseDraft(it.ID, "@writer Q3 revenue is 431k, with the late renewal.")
	}
	return err
}

// hostCounting plays the counting game once the viewer has opened its room, and
// again after each message of a person's.
func (d *Demo) hostCounting(ctx context.Context) error {
	watcher := d.Desk.Watch()
	defer watcher.Close()
	for played := 0; ctx.Err() == nil; {
		page, err := d.Desk.Rooms.Peek(room.Query{Room: countingRoom, Since: &played, Limit: reply.NoLimit})
		if err != nil {
			return err
		}
		if page.Seen == 0 || played > 0 && !slices.ContainsFunc(page.Messages, func(m stored.Message) bool { return m.Person }) {
			watcher.Next(ctx)
			continue
		}
		played = page.Version
		if _, err := (Game{Room: countingRoom, Agents: 3, To: 20, Think: 1200 * time.Millisecond}).Play(ctx, d.Desk); err != nil {
			return err
		}
	}
	return nil
}
