package rooms

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"docket/core/item"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	// headRows stand above the messages.
	headRows = 2
	// pageSize is how many more messages are loaded when the cursor reaches the top.
	pageSize = 200
)

// A conversation is a room's messages, or one thread's. With the cursor on the last
// message it follows new ones.
type conversation struct {
	env        *kit.Env
	query      room.Query
	loader     kit.Loader[room.Transcript]
	transcript room.Transcript
	problem    error
	list       kit.List
	// width is the pane's, and filled the width that the list was filled for.
	width, filled int
	// marked is the version up to which the room is recorded as read.
	marked int
}

func newConversation(env *kit.Env, r string, thread int) *conversation {
	t := &conversation{env: env, query: room.Query{Room: r, Thread: thread, Limit: pageSize}}
	if thread != 0 {
		t.query.Limit = reply.NoLimit
	}
	t.loader.Request = func() func() (room.Transcript, error) {
		query := t.query
		return func() (room.Transcript, error) { return env.Desk.Rooms.Transcript(query) }
	}
	t.loader.Take = func(transcript room.Transcript, err error) tea.Cmd {
		if t.problem = err; err == nil {
			t.transcript, t.filled = transcript, 0
		}
		return nil
	}
	return t
}

func (t *conversation) layout(width, height int) tea.Cmd {
	if t.width = width; t.filled != width {
		t.fill()
	}
	t.list.Layout(height - headRows)
	version, desk, r := t.transcript.Version, t.env.Desk, t.query.Room
	if t.query.Thread != 0 || version <= max(t.marked, t.transcript.Seen) {
		return nil
	}
	t.marked = version
	// A marker that cannot be stored costs only a count of new messages.
	return kit.Save(t.env, func() (int, error) { return version, desk.Rooms.MarkRead(r, version) }, func(int, error) tea.Cmd { return nil })
}

func (t *conversation) fill() {
	const mostRows, mostBytes = 12, 4000
	following := t.list.Index() >= t.list.Len()-1
	now, width := t.env.Desk.Now(), t.width-kit.ListGutter-1
	replies := map[int]int{}
	for _, m := range t.transcript.Messages {
		replies[m.Thread]++
	}
	entries := make([]kit.Entry, len(t.transcript.Messages))
	for i, m := range t.transcript.Messages {
		m.Text = strings.ToValidUTF8(m.Text[:min(len(m.Text), mostBytes)], "")
		if t.query.Thread != 0 {
			m.Thread = 0 // The pane's title says it.
		}
		lines := kit.LimitRows(kit.MessageLines(m, now, width), mostRows, width, keymap.Details.Key()+": more")
		if n := replies[m.Seq]; n > 0 && t.query.Thread == 0 {
			lines = append(lines, kit.Muted(fmt.Sprintf("    ↳ %d in its thread", n)))
		}
		for _, draft := range t.transcript.Drafts[m.Seq] {
			lines = append(lines, draftLine(draft, width))
		}
		entries[i] = kit.Entry{Key: strconv.Itoa(m.Seq), Height: len(lines), Draw: func(int) []styled.Line { return lines }}
	}
	if t.list.Set(entries); following {
		t.list.Move(keymap.Bottom)
	}
	t.filled = t.width
}

// draftLine shows, after a message, a draft that was held there.
func draftLine(draft *item.Item, width int) styled.Line {
	ink, fate := themes.Muted, "held, then "+draft.Status.Words()
	if draft.Status == stored.Held {
		ink, fate = themes.Warning, "held"
	}
	end := styled.New("” "+fate, ink.Style())
	return styled.Join(styled.New(fmt.Sprintf("    ◦ %s %s “%s", draft.ID, draft.Agent, draft.Summary), ink.Style()).Truncate(width-end.Width()), end)
}

func (t *conversation) render(r room.Room, focused bool) []kit.Row {
	title, about := "#"+r.Name, strings.Join(r.Members, ", ")
	if t.query.Thread != 0 {
		title += fmt.Sprintf(" · thread %d", t.query.Thread)
	}
	if r.Review {
		about = "agents' messages wait for review · " + about
	}
	head := kit.Pad(kit.PaneTitle(title, focused)).Add(fmt.Sprintf("  version %d  %s", t.transcript.Version, about), themes.Muted.Style())
	rows := []kit.Row{{Line: head}, kit.Rule(styled.Line{}, styled.Line{}, t.width)}
	switch {
	case t.problem != nil:
		return append(rows, kit.Banner(kit.ErrorText(t.problem), t.width)...)
	case t.transcript.Room != "" && t.list.Len() == 0:
		return append(rows, kit.Row{Line: kit.Muted("  Nothing has been said here yet.")})
	case focused:
		return append(rows, t.list.Render(t.width, kit.FocusedCursor)...)
	}
	return append(rows, t.list.Render(t.width, kit.NoCursor)...)
}

// message is the one under the cursor.
func (t *conversation) message() stored.Message {
	if t.list.Index() < len(t.transcript.Messages) {
		return t.transcript.Messages[t.list.Index()]
	}
	return stored.Message{}
}

// thread is the one that an answer to the cursor's message would go in, or 0.
func (t *conversation) thread() int { return cmp.Or(t.message().Thread, t.message().Seq) }

func (t *conversation) act(action keymap.Action) tea.Cmd {
	switch isMove, moved := t.list.Move(action); {
	case isMove && t.list.Index() == 0 && t.transcript.Earlier > 0:
		t.query.Limit += pageSize
		return t.loader.Restart()
	case isMove && !moved:
		return t.env.Say(kit.EdgeMessage(action))
	case isMove:
		return nil
	}
	switch m := t.message(); {
	case m.Seq != 0 && action == keymap.Details:
		return t.env.Show(m.At.Local().Format(time.DateTime), kit.CacheByWidth(func(width int) []styled.Line { return kit.MessageLines(m, t.env.Desk.Now(), width) }))
	case m.Seq != 0 && action == keymap.Copy:
		return t.env.Copy(m.Text)
	}
	return t.env.Say(action.Key() + " does nothing here")
}
