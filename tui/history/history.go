// Package history is the tab of all that has left the queue, each item as it was then.
package history

import (
	"context"
	"slices"

	"docket/core/item"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/callpage"
	"docket/tui/draftpage"
	"docket/tui/editpage"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// pageSize is how many more items are loaded when the cursor reaches the end.
const pageSize = 200

// Tab is the history, beside the item under the cursor.
type Tab struct {
	env     *kit.Env
	loader  kit.Loader[[]*item.Item]
	items   []*item.Item
	query   string
	limit   int
	loaded  bool
	problem error
	list    kit.List

	// today has the items in view as they stand now, for what has happened since.
	today    map[string]*item.Item
	followUp kit.Loader[map[string]*item.Item]

	// page shows the item that has the id open.
	page          kit.Page
	open          string
	inPage        bool
	width, height int
}

// New returns the tab, empty until it is reloaded.
func New(ctx context.Context, env *kit.Env) *Tab {
	t := &Tab{env: env, limit: pageSize}
	t.loader.Request = func() func() ([]*item.Item, error) {
		query, limit := t.query, t.limit
		return func() ([]*item.Item, error) { return env.Desk.History(ctx, query, limit) }
	}
	t.loader.Take = func(items []*item.Item, err error) tea.Cmd {
		if t.problem = err; err == nil {
			t.items, t.loaded = items, true
			t.fill()
		}
		return t.followUp.Reload()
	}
	t.followUp.Request = func() func() (map[string]*item.Item, error) {
		at, rows := t.list.Index(), max(1, t.height/2)
		near := slices.Clone(t.items[min(len(t.items), max(0, at-rows)):min(len(t.items), at+rows)])
		return func() (map[string]*item.Item, error) { return env.Desk.Today(near) }
	}
	t.followUp.Take = func(today map[string]*item.Item, err error) tea.Cmd {
		if t.problem = err; err == nil {
			t.today = today
		}
		return nil
	}
	return t
}

func (t *Tab) fill() {
	entries := make([]kit.Entry, len(t.items))
	for i, it := range t.items {
		entries[i] = kit.Entry{Key: it.ID, Section: it.Updated.Local().Format("Mon 2 Jan 2006"), Height: 2, Draw: func(width int) []styled.Line { return t.draw(it, width) }}
	}
	t.list.Set(entries)
}

func (t *Tab) draw(it *item.Item, width int) []styled.Line {
	id := styled.New(it.ID+" ", themes.Accent.Bold())
	outcome := kit.Muted(it.Status.Words())
	if slices.Contains([]stored.Status{stored.Approved, stored.Sent, stored.Used}, it.Status) {
		outcome = styled.New(it.Status.Words(), themes.Good.Style())
	}
	switch now := t.today[it.ID]; {
	case now == nil || len(now.SinceApproval()) == 0:
	case len(now.Reverted) > 0:
		outcome = kit.Marked("!", themes.Warning, "reverted")
	default:
		outcome = kit.Marked("!", themes.Warning, "outdated")
	}
	after := styled.Join(kit.Muted(" · "+it.Updated.Local().Format("15:04")+" · "), outcome)
	agent := kit.Muted(it.Agent).Truncate(max(4, width-id.Width()-after.Width()))
	return []styled.Line{id.Add(kit.OneLine(it.Summary), themes.Style{}), styled.Join(styled.Space(id.Width(), themes.Plain), agent, after)}
}

// item is the one under the cursor, or nil.
func (t *Tab) item() *item.Item {
	if len(t.items) == 0 {
		return nil
	}
	return t.items[t.list.Index()]
}

func (t *Tab) showsPage() bool { return t.item() != nil && (t.env.Wide || t.inPage) }

func (t *Tab) panes() kit.Panes { return t.env.SplitPanes(t.width, t.showsPage()) }

// Title implements kit.Tab.
func (t *Tab) Title() string { return "History" }

// Reload implements kit.Tab.
func (t *Tab) Reload() tea.Cmd { return t.loader.Reload() }

// Layout implements kit.Tab.
func (t *Tab) Layout(width, height int) tea.Cmd {
	t.width, t.height, t.inPage = width, height, t.inPage && t.item() != nil
	t.list.Layout(height - 2 - len(t.listHead()))
	if !t.showsPage() {
		return nil
	}
	switch it := t.item(); {
	case t.open == it.ID+it.Updated.String():
	case it.Draft != nil:
		t.page = draftpage.New(t.env, it)
	case it.Call != nil:
		t.page = callpage.New(t.env, it, nil)
	default:
		t.page = editpage.New(t.env, it, nil, editpage.Seen{})
	}
	t.open = t.item().ID + t.item().Updated.String()
	return t.page.Layout(t.panes().Page, max(1, height-2-len(t.banner())))
}

func (t *Tab) listHead() (rows []kit.Row) {
	if t.problem != nil {
		rows = kit.Banner(kit.ErrorText(t.problem), t.panes().List)
	}
	if t.query != "" {
		rows = append(rows, kit.Row{Line: styled.New(" / "+t.query, themes.Accent.Bold())})
	}
	return rows
}

// banner says what has happened under the open item since its approval.
func (t *Tab) banner() (rows []kit.Row) {
	if now := t.today[t.item().ID]; now != nil {
		for _, sentence := range now.SinceApproval() {
			rows = append(rows, kit.Banner("Since then: "+sentence, t.panes().Page)...)
		}
	}
	return rows[:min(len(rows), max(1, t.height/4))]
}

// Render implements kit.Tab.
func (t *Tab) Render() string {
	panes := t.panes()
	list := t.list.Render(panes.List, kit.CursorIf(!t.inPage))
	switch {
	case !t.loaded:
		list = kit.Rows(kit.Muted("  Looking…"))
	case len(t.items) == 0 && t.query != "":
		list = kit.Empty("Nothing matches.", keymap.Back.Key()+" shows everything again.", panes.List)
	case len(t.items) == 0:
		list = kit.Empty("Nothing has been decided yet.", "What you approve or reject is kept here, with its changes and its evidence as they were.", panes.List)
	}
	var page []kit.Row
	if t.showsPage() {
		page = append(t.banner(), t.page.Render(t.inPage)...)
	}
	return panes.Frame(t.height, append(t.listHead(), list...), page)
}

func (t *Tab) search(query string) tea.Cmd {
	t.query, t.limit, t.items, t.loaded = query, pageSize, nil, false
	t.fill()
	return t.loader.Restart()
}

// Act implements kit.Tab.
func (t *Tab) Act(action keymap.Action) tea.Cmd {
	switch {
	case action == keymap.Search && !t.inPage:
		return t.env.Ask("Search the history by id, summary, name, verdict, note or file", "Search:", t.query, "search", t.search)
	case action == keymap.Back && !t.inPage && t.query != "":
		return t.search("")
	case t.item() == nil:
		return t.env.Say("There is nothing here to use that key on")
	case action == keymap.Undo:
		return Undo(t.env, t.item(), t.loader.Restart)
	case action == keymap.Approve, action == keymap.Reject, action == keymap.SendBack:
		return t.env.Say("This has left the queue. " + keymap.Undo.Key() + " takes its verdict back")
	case !t.inPage:
		return t.actOnList(action)
	}
	cmd, taken := t.page.Act(action)
	switch {
	case taken:
	case action == keymap.Back, action == keymap.NextPane, action == keymap.PrevPane:
		t.inPage = false
		t.page.Focus(false)
	default:
		return t.env.Say(action.Key() + " does nothing here")
	}
	return cmd
}

func (t *Tab) actOnList(action keymap.Action) tea.Cmd {
	switch isMove, moved := t.list.Move(action); {
	case isMove && t.list.Index() == t.limit-1:
		t.limit += pageSize
		return t.loader.Restart()
	case moved:
		return t.followUp.Reload()
	case isMove:
		return t.env.Say(kit.EdgeMessage(action))
	case kit.FocusesPage(action):
		t.inPage = true
		return nil
	}
	return t.env.Say(keymap.Enter.Key() + " goes into the item, where its keys work")
}

// Mouse implements kit.Tab.
func (t *Tab) Mouse(m kit.Mouse) tea.Cmd {
	click := m.Wheel == keymap.None
	if t.showsPage() && m.X >= t.panes().PageX() {
		t.inPage = t.inPage || click
		return t.page.Mouse(m.From(t.panes().PageX(), 1+len(t.banner())))
	}
	if t.list.Mouse(m.From(1, 1+len(t.listHead()))) {
		t.inPage = !t.env.Wide
	}
	return t.followUp.Reload()
}

// Hints implements kit.Tab.
func (t *Tab) Hints() (hints []kit.Hint) {
	if it := t.item(); it != nil && undoable(it) {
		hints = append(hints, kit.HintOf(keymap.Undo))
	}
	switch {
	case t.item() == nil:
		return []kit.Hint{kit.HintOf(keymap.Search), kit.HintOf(keymap.Quit)}
	case t.inPage:
		return slices.Concat(hints, []kit.Hint{kit.HintAs("history", keymap.Back)}, t.page.Hints())
	}
	return append(hints, kit.HintOf(keymap.Enter), kit.HintOf(keymap.Down, keymap.Up), kit.HintOf(keymap.Search), kit.HintOf(keymap.Quit))
}
