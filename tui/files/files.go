// Package files is the tab that browses the workspace: each file as Docket reads
// it, its versions and who made them, and the edits that its changes bear on.
package files

import (
	"fmt"
	"slices"

	"docket/core/read"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Tab is the workspace's files, beside the one under the cursor.
type Tab struct {
	env     *kit.Env
	loader  kit.Loader[read.Listing]
	listing read.Listing
	problem error
	filter  string
	// outside are the changes made outside Docket that are listed.
	outside []stored.FileChange
	list    kit.List

	page          *page
	inPage        bool
	width, height int
}

// New returns the tab, empty until it is reloaded.
func New(env *kit.Env) *Tab {
	t := &Tab{env: env}
	t.loader.Request = func() func() (read.Listing, error) { return env.Desk.Files.Browse }
	t.loader.Take = func(listing read.Listing, err error) tea.Cmd {
		if t.problem = err; err == nil && listing.State != t.listing.State {
			t.listing = listing
			t.fill()
		}
		return nil
	}
	return t
}

func (t *Tab) fill() {
	entries, section, listed := t.outsideEntries(), "", map[string]bool{}
	for _, entry := range entries {
		section, listed[entry.Key] = "OTHER FILES", true
	}
	for _, file := range t.listing.Files {
		if !listed[file.Path] && (t.filter == "" || kit.Matches(file.Path, t.filter)) {
			entries = append(entries, kit.Entry{Key: file.Path, Section: section, Height: 1, Draw: func(int) []styled.Line { return []styled.Line{styled.Plain(file.Path)} }})
		}
	}
	t.list.Set(entries)
}

func (t *Tab) showsPage() bool { return t.list.Len() > 0 && (t.env.Wide || t.inPage) }

func (t *Tab) panes() kit.Panes { return t.env.SplitPanes(t.width, t.showsPage()) }

// Title implements kit.Tab.
func (t *Tab) Title() string {
	if n := len(t.env.Outside.Changes); n > 0 {
		return fmt.Sprintf("Files !%d", n)
	}
	return "Files"
}

// Reload implements kit.Tab.
func (t *Tab) Reload() tea.Cmd {
	if t.page == nil {
		return t.loader.Reload()
	}
	return tea.Batch(t.loader.Reload(), t.page.loader.Reload())
}

// Layout implements kit.Tab.
func (t *Tab) Layout(width, height int) tea.Cmd {
	if !slices.Equal(t.outside, t.env.Outside.Changes) {
		if len(t.outside) == 0 && t.list.Index() == 0 && !t.inPage {
			t.list = kit.List{} // The cursor goes to the first of them.
		}
		t.outside = t.env.Outside.Changes
		t.fill()
	}
	t.width, t.height, t.inPage = width, height, t.inPage && t.list.Len() > 0
	t.list.Layout(height - 2 - len(t.listHead()))
	if !t.showsPage() {
		return nil
	}
	var load tea.Cmd
	var outside stored.FileChange
	if i := slices.IndexFunc(t.outside, func(c stored.FileChange) bool { return c.Path == t.list.Key() }); i >= 0 {
		outside = t.outside[i]
	}
	if t.page == nil || t.page.path != t.list.Key() || t.page.outside != outside {
		t.page = newPage(t.env, t.list.Key(), outside)
		load = t.page.loader.Reload()
	}
	return tea.Batch(load, t.page.layout(t.panes().Page, height-2))
}

func (t *Tab) listHead() (rows []kit.Row) {
	if t.problem != nil {
		rows = kit.Banner(kit.ErrorText(t.problem), t.panes().List)
	}
	if t.filter != "" {
		rows = append(rows, kit.Row{Line: styled.New(" / "+t.filter, themes.Accent.Bold())})
	}
	return rows
}

// Render implements kit.Tab.
func (t *Tab) Render() string {
	panes := t.panes()
	list := t.list.Render(panes.List, kit.CursorIf(!t.inPage))
	if t.list.Len() == 0 && t.listing.State != "" {
		list = kit.Empty("There are no files here.", "This lists the workspace's folder, less what .gitignore and .docketignore name, and what a filter leaves out.", panes.List)
	}
	var page []kit.Row
	if t.showsPage() {
		page = t.page.render(t.inPage)
	}
	return panes.Frame(t.height, append(t.listHead(), list...), page)
}

func (t *Tab) setFilter(text string) tea.Cmd {
	t.filter = text
	t.fill()
	return nil
}

// Act implements kit.Tab.
func (t *Tab) Act(action keymap.Action) tea.Cmd {
	if action == keymap.Seen {
		return t.markSeen()
	}
	if t.inPage {
		cmd, taken := t.page.act(action)
		if t.inPage = taken || !slices.Contains([]keymap.Action{keymap.Back, keymap.NextPane, keymap.PrevPane}, action); t.inPage && !taken {
			return t.env.Say(action.Key() + " does nothing here: files are only read")
		}
		return cmd
	}
	switch isMove, moved := t.list.Move(action); {
	case moved:
	case isMove:
		return t.env.Say(kit.EdgeMessage(action))
	case action == keymap.Search:
		return t.env.Ask("Filter the files by name", "Filter:", t.filter, "filter", t.setFilter)
	case action == keymap.Back && t.filter != "":
		return t.setFilter("")
	case kit.FocusesPage(action):
		t.inPage = true
	default:
		return t.env.Say(keymap.Enter.Key() + " goes into the file, where its keys work")
	}
	return nil
}

// Mouse implements kit.Tab.
func (t *Tab) Mouse(m kit.Mouse) tea.Cmd {
	if t.showsPage() && m.X >= t.panes().PageX() {
		t.inPage = t.inPage || m.Wheel == keymap.None
		t.page.mouse(m.From(t.panes().PageX(), 1))
	} else if t.list.Mouse(m.From(1, 1+len(t.listHead()))) {
		t.inPage = !t.env.Wide
	}
	return nil
}

// Hints implements kit.Tab.
func (t *Tab) Hints() (hints []kit.Hint) {
	if len(t.outside) > 0 {
		hints = []kit.Hint{kit.HintAs("mark as seen", keymap.Seen)}
	}
	if t.inPage {
		return append(hints, t.page.hints()...)
	}
	return append(hints, kit.HintOf(keymap.Enter), kit.HintOf(keymap.Down, keymap.Up), kit.HintAs("filter", keymap.Search), kit.HintOf(keymap.Quit))
}
