// Package rooms is the tab that shows conversations as they happen, and lets the
// reviewer write in them.
package rooms

import (
	"fmt"
	"slices"

	"docket/core/phrase"
	"docket/core/room"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Tab is the rooms, beside the one under the cursor.
type Tab struct {
	env     *kit.Env
	loader  kit.Loader[room.List]
	rooms   []room.Room
	loaded  bool
	problem error
	list    kit.List

	// conversation is the room under the cursor, or nil. thread, if set, is shown in its place.
	conversation, thread *conversation
	inConversation       bool
	// unsent keeps what was typed for a room or thread and not sent.
	unsent        map[room.Send]string
	width, height int
}

// New returns the tab, empty until it is reloaded.
func New(env *kit.Env) *Tab {
	t := &Tab{env: env, unsent: map[room.Send]string{}}
	t.loader.Request = func() func() (room.List, error) { return env.Desk.Rooms.List }
	t.loader.Take = func(list room.List, err error) tea.Cmd {
		if t.problem = err; err != nil {
			return nil
		}
		t.rooms, t.loaded = list.Rooms, true
		entries := make([]kit.Entry, len(t.rooms))
		for i, r := range t.rooms {
			entries[i] = kit.Entry{Key: r.Name, Height: 2, Draw: func(int) []styled.Line { return drawRoom(r) }}
		}
		t.list.Set(entries)
		return t.follow()
	}
	return t
}

func drawRoom(r room.Room) []styled.Line {
	name := styled.New("#"+r.Name, themes.Accent.Bold())
	if r.Unread > 0 {
		name = name.Add(fmt.Sprintf("  %d new", r.Unread), themes.Changed.Style())
	}
	facts := phrase.Plural(r.Version, "message")
	if r.Review {
		facts += " · review"
	}
	return []styled.Line{name, kit.Muted(" " + facts)}
}

// follow opens the room that the cursor is on.
func (t *Tab) follow() tea.Cmd {
	if name := t.list.Key(); name != "" && (t.conversation == nil || t.conversation.query.Room != name) {
		t.conversation, t.thread = newConversation(t.env, name, 0), nil
		return t.conversation.loader.Reload()
	}
	return nil
}

// shown is the conversation that has the right-hand pane, or nil.
func (t *Tab) shown() *conversation {
	switch {
	case !t.env.Wide && !t.inConversation:
		return nil
	case t.thread != nil:
		return t.thread
	}
	return t.conversation
}

// Title implements kit.Tab.
func (t *Tab) Title() string { return "Rooms" }

// Reload implements kit.Tab.
func (t *Tab) Reload() tea.Cmd {
	cmds := []tea.Cmd{t.loader.Reload()}
	for _, open := range []*conversation{t.conversation, t.thread} {
		if open != nil {
			cmds = append(cmds, open.loader.Reload())
		}
	}
	return tea.Batch(cmds...)
}

func (t *Tab) panes() kit.Panes { return t.env.SplitPanes(t.width, t.shown() != nil) }

// Layout implements kit.Tab.
func (t *Tab) Layout(width, height int) tea.Cmd {
	t.width, t.height = width, height
	t.list.Layout(height - 2)
	if open := t.shown(); open != nil {
		return open.layout(t.panes().Page, height-2)
	}
	return nil
}

// Render implements kit.Tab.
func (t *Tab) Render() string {
	panes := t.panes()
	list := t.list.Render(panes.List, kit.CursorIf(!t.inConversation))
	switch {
	case t.problem != nil:
		list = kit.Banner(kit.ErrorText(t.problem), panes.List)
	case t.loaded && len(t.rooms) == 0:
		list = kit.Empty("There are no rooms yet.", "A room exists from its first message. Press "+keymap.Comment.Key()+" to start one, or have an agent run: docket room send NAME TEXT", panes.List)
	}
	var page []kit.Row
	if open := t.shown(); open != nil {
		page = open.render(t.rooms[t.list.Index()], t.inConversation)
	}
	return panes.Frame(t.height, list, page)
}

// Act implements kit.Tab.
func (t *Tab) Act(action keymap.Action) tea.Cmd {
	switch open := t.shown(); {
	case action == keymap.GoTo, action == keymap.Comment && t.conversation == nil:
		return t.env.Ask("Write in a room; a new name starts one", "Room:", "", "go on", func(name string) tea.Cmd { return t.write(room.Send{Room: name}) })
	case t.conversation == nil:
		return t.env.Say("There is no room to use that key on")
	case action == keymap.Comment && t.thread != nil:
		return t.write(room.Send{Room: t.list.Key(), Thread: t.thread.query.Thread})
	case action == keymap.Comment:
		return t.write(room.Send{Room: t.list.Key()})
	case action == keymap.Back && t.thread != nil:
		t.thread = nil
	case !t.inConversation:
		return t.actOnList(action)
	case slices.Contains([]keymap.Action{keymap.Back, keymap.Left, keymap.NextPane, keymap.PrevPane}, action):
		t.inConversation = false
	case action == keymap.Enter && t.thread == nil && open.thread() != 0:
		t.thread = newConversation(t.env, t.list.Key(), open.thread())
		return t.thread.loader.Reload()
	default:
		return open.act(action)
	}
	return nil
}

func (t *Tab) actOnList(action keymap.Action) tea.Cmd {
	switch isMove, moved := t.list.Move(action); {
	case moved:
		return t.follow()
	case isMove:
		return t.env.Say(kit.EdgeMessage(action))
	case kit.FocusesPage(action):
		t.inConversation = true
		return nil
	}
	return t.env.Say(action.Key() + " does nothing in the list of rooms")
}

// write opens the dialog for a message of the reviewer's own.
func (t *Tab) write(to room.Send) tea.Cmd {
	desk := t.env.Desk
	form := &kit.Form{Env: t.env, Title: "Write in #" + to.Room, Verb: "send", Input: kit.NewTextArea(desk.Actor().Name+":", t.unsent[to]), AtBottom: true}
	if to.Thread != 0 {
		form.Title += fmt.Sprintf(", thread %d", to.Thread)
	}
	form.Cancel = func(text string) tea.Cmd {
		t.unsent[to] = text
		return nil
	}
	form.Submit = func(text string) tea.Cmd {
		send := to
		send.Text = text
		return kit.Commit(form, "Sending…", func() (room.Delivery, error) { return desk.Rooms.Send(send) }, func(sent room.Delivery) tea.Cmd {
			delete(t.unsent, to)
			if open := t.shown(); open != nil {
				open.list.Move(keymap.Bottom)
			}
			t.env.Confirm(fmt.Sprintf("Sent to #%s.", sent.Room))
			return t.Reload()
		})
	}
	return t.env.Open(form)
}

// Mouse implements kit.Tab.
func (t *Tab) Mouse(m kit.Mouse) tea.Cmd {
	click := m.Wheel == keymap.None
	if open := t.shown(); open != nil && m.X >= t.panes().PageX() {
		t.inConversation = t.inConversation || click
		open.list.Mouse(m.From(t.panes().PageX(), 1+headRows))
		return nil
	}
	if t.list.Mouse(m.From(1, 1)) {
		t.inConversation = !t.env.Wide
	}
	return t.follow()
}

// Hints implements kit.Tab.
func (t *Tab) Hints() []kit.Hint {
	write, move := kit.HintAs("write", keymap.Comment), kit.HintOf(keymap.Down, keymap.Up)
	switch {
	case t.conversation == nil:
		return []kit.Hint{kit.HintAs("start a room", keymap.Comment), kit.HintOf(keymap.Quit)}
	case !t.inConversation:
		return []kit.Hint{kit.HintOf(keymap.Enter), write, move, kit.HintAs("new room", keymap.GoTo), kit.HintOf(keymap.Quit)}
	case t.thread != nil:
		return []kit.Hint{kit.HintAs("reply", keymap.Comment), kit.HintAs("room", keymap.Back), move, kit.HintAs("in full", keymap.Details)}
	}
	return []kit.Hint{write, kit.HintAs("thread", keymap.Enter), kit.HintAs("rooms", keymap.Back), move, kit.HintAs("latest", keymap.Bottom), kit.HintAs("in full", keymap.Details)}
}
