package tuitest

import (
	"docket/core/room"
	"docket/core/stored"
)

// Say posts a message as an agent that has read the room.
func (w *Workspace) Say(agent, name, text string) {
	w.t.Helper()
	desk, err := w.Agent.As(stored.Actor{Name: agent})
	w.Check(err)
	_, err = desk.Rooms.Read(w.t.Context(), room.Query{Room: name})
	w.Check(err)
	_, err = desk.Rooms.Send(room.Send{Room: name, Text: text})
	w.Check(err)
}

// HoldDraft has the agent write in a room that it has not read, and in which something has been said.
func (w *Workspace) HoldDraft(name, text string) {
	w.t.Helper()
	if _, err := w.Agent.Rooms.Send(room.Send{Room: name, Text: text, Seen: new(0)}); err == nil {
		w.t.Fatalf("%q was posted", text)
	}
}
