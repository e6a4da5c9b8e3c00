// Package queue is the screen's first tab: what waits for the reviewer, beside
// the item under the cursor.
package queue

import (
	"fmt"
	"slices"
	"time"

	"docket/core/item"
	"docket/core/stored"
	"docket/keymap"
	"docket/tui/editpage"
	"docket/tui/history"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// firstFrame is how many items are shown before the rest have been looked at.
const firstFrame = 25

// Tab is the queue.
type Tab struct {
	env    *kit.Env
	loader kit.Loader[[]*item.Item]
	// items are the open ones, as last loaded. problem is why the last load failed.
	items    []*item.Item
	loaded   bool
	problem  error
	retrying bool
	// partial is set while items may be only the start of the queue.
	partial bool
	// Loaded, if set, is given the items each time that they are loaded.
	Loaded func([]*item.Item) tea.Cmd

	// rows are the items in the list. picked has each picked one as it was then.
	filter filter
	order  order
	rows   []row
	list   kit.List
	picked map[string]*item.Item

	// open is the item under the cursor, or nil. recent are those opened before it, the latest last.
	open   *opened
	recent []*opened
	notes  map[string]*kit.Notes
	seen   editpage.Seen
	// inItem is set while the item has the focus.
	inItem        bool
	width, height int
}

// New returns the tab, empty until it is reloaded.
func New(env *kit.Env) *Tab {
	t := &Tab{env: env, notes: map[string]*kit.Notes{}, seen: editpage.Seen{}}
	t.loader.Take = t.setItems
	t.loader.Request = func() func() ([]*item.Item, error) {
		if !t.loaded {
			// The first frame does not wait for a long queue's tail.
			return func() ([]*item.Item, error) { return env.Desk.QueueStart(firstFrame) }
		}
		return func() ([]*item.Item, error) {
			items, err := env.Desk.Queue()
			if err == nil && env.Watcher.Follow(items) {
				return env.Desk.Queue() // A file may have changed just before its watch began.
			}
			return items, err
		}
	}
	return t
}

// Title implements kit.Tab.
func (t *Tab) Title() string {
	waiting := 0
	for _, it := range t.items {
		if it.Status.Waiting() {
			waiting++
		}
	}
	if !t.loaded || t.partial {
		return "Queue"
	}
	return fmt.Sprintf("Queue %d", waiting)
}

// Reload implements kit.Tab.
func (t *Tab) Reload() tea.Cmd { return t.loader.Reload() }

func (t *Tab) setItems(items []*item.Item, err error) tea.Cmd {
	if t.problem = err; err != nil {
		return t.retry()
	}
	var cmd tea.Cmd
	if t.partial = !t.loaded && len(items) == firstFrame; !t.loaded {
		cmd = t.loader.Reload()
	}
	t.items, t.loaded = items, true
	if t.open != nil {
		cmd = tea.Batch(cmd, t.follow(t.open))
	}
	if t.fill(); t.Loaded != nil {
		return tea.Batch(cmd, t.Loaded(items))
	}
	return cmd
}

// retry loads again in a while: what failed may mend with no change to tell of it.
func (t *Tab) retry() tea.Cmd {
	const pause = 3 * time.Second
	if t.retrying {
		return nil
	}
	t.retrying = true
	return kit.After(pause, func() tea.Cmd {
		t.retrying = false
		return t.Reload()
	})
}

func (t *Tab) find(id string) *item.Item {
	if i := slices.IndexFunc(t.items, func(it *item.Item) bool { return it.ID == id }); i >= 0 {
		return t.items[i]
	}
	return nil
}

func (t *Tab) panes() kit.Panes { return t.env.SplitPanes(t.width, t.showsPage()) }

func (t *Tab) listWidth() int { return t.panes().List }

func (t *Tab) pageX() int { return t.panes().PageX() }

func (t *Tab) pageWidth() int { return t.panes().Page }

func (t *Tab) showsPage() bool { return t.open != nil && (t.env.Wide || t.inItem) }

// Layout implements kit.Tab.
func (t *Tab) Layout(width, height int) tea.Cmd {
	t.width, t.height = width, height
	t.list.Layout(height - 2 - len(t.listHead()))
	if !t.showsPage() {
		return nil
	}
	t.open.shown = true
	return t.open.page.Layout(t.pageWidth(), max(1, height-2-len(t.banner())))
}

// Render implements kit.Tab.
func (t *Tab) Render() string {
	var list, page []kit.Row
	if width := t.listWidth(); t.open == nil {
		list = append(t.listHead(), kit.Rows(t.emptyLines(width)...)...)
	} else if width > 0 {
		list = append(t.listHead(), t.list.Render(width, kit.CursorIf(!t.inItem))...)
	}
	if t.showsPage() {
		page = append(t.banner(), t.open.page.Render(t.inItem)...)
	}
	return t.panes().Frame(t.height, list, page)
}

// Act implements kit.Tab.
func (t *Tab) Act(action keymap.Action) tea.Cmd {
	if t.open != nil {
		t.open.remark = ""
	}
	if !t.inItem {
		if cmd, taken := t.actOnPicks(action); taken {
			return cmd
		}
		if cmd, taken := t.actOnList(action); taken {
			return cmd
		}
	}
	switch {
	case action == keymap.Undo:
		return history.UndoLast(t.env, t.loader.Restart)
	case action == keymap.Sort:
		return t.env.Choose("Sort the queue", t.sortCommands(""))
	case t.open == nil:
		return t.env.Say("There is nothing in the queue to use that key on")
	case action == keymap.Approve, action == keymap.Reject, action == keymap.SendBack:
		return t.verdict(action)
	case action == keymap.Combine:
		return t.combine()
	case action == keymap.Enter && t.open.newer != nil:
		t.showNewer()
		return nil
	case !t.inItem && kit.FocusesPage(action):
		t.enter(action == keymap.PrevPane)
		return nil
	}
	// A key for the item takes the focus there, and only if the item has a use for it.
	cmd, taken := t.open.page.Act(action)
	switch {
	case taken:
		t.inItem = true
	case action == keymap.Back, action == keymap.NextPane, action == keymap.PrevPane:
		t.inItem = false
		t.open.page.Focus(false)
	default:
		return t.env.Say(fmt.Sprintf("%s does nothing on this %s", action.Key(), t.open.item.Kind))
	}
	return cmd
}

func (t *Tab) enter(last bool) {
	t.inItem = true
	t.open.page.Focus(last)
}

func (t *Tab) actOnList(action keymap.Action) (tea.Cmd, bool) {
	switch isMove, moved := t.list.Move(action); {
	case moved:
		t.fill()
	case isMove && t.open != nil, action == keymap.Left:
		t.env.Say(kit.EdgeMessage(action))
	case action == keymap.Search:
		return t.askFilter(), true
	case action == keymap.GroupCalls:
		t.regroup()
	case action == keymap.Back && t.filter.text != "":
		t.setFilter("")
	case action == keymap.Back:
		t.env.Say("This is the queue. " + keymap.Quit.Key() + " quits")
	default:
		return nil, false
	}
	return nil, true
}

// Mouse implements kit.Tab.
func (t *Tab) Mouse(m kit.Mouse) tea.Cmd {
	if t.open == nil {
		return nil
	}
	if m.X >= t.pageX() && t.showsPage() {
		t.inItem = t.inItem || m.Wheel == keymap.None
		return t.open.page.Mouse(m.From(t.pageX(), 1+len(t.banner())))
	}
	before := t.list.Key()
	clicked := t.list.Mouse(m.From(1, 1+len(t.listHead())))
	t.fill()
	if m.Wheel == keymap.None {
		// Where the item is out of sight, a second click on it goes in.
		t.inItem = clicked && !t.env.Wide && before == t.list.Key()
		if t.open != nil {
			t.open.page.Focus(false)
		}
	}
	return nil
}

// Hints implements kit.Tab.
func (t *Tab) Hints() []kit.Hint {
	var hints []kit.Hint
	if t.filter.text != "" && !t.inItem {
		hints = append(hints, kit.HintAs("clear the filter", keymap.Back))
	}
	if t.open == nil {
		return append(hints, kit.HintOf(keymap.Quit))
	}
	switch {
	case len(t.picked) > 0 && !t.inItem:
		return t.pickHints()
	case t.open.newer != nil:
		hints = append(hints, kit.HintAs("show the new version", keymap.Enter))
	case !t.inItem:
		hints = append(hints, kit.HintOf(keymap.Enter))
	}
	switch {
	case t.open.newer != nil || t.open.left || !t.open.shown:
	case t.open.item.Status.Waiting():
		if !slices.ContainsFunc(t.open.item.Obstacles(), func(b stored.Blocker) bool { return !b.Kind.Overridable() }) {
			hints = append(hints, kit.HintOf(keymap.Approve))
		}
		hints = append(hints, kit.HintOf(keymap.Reject), kit.HintOf(keymap.SendBack))
	case t.open.item.Status == stored.SentBack:
		hints = append(hints, kit.HintOf(keymap.Reject))
	}
	if hints = append(hints, t.combineHints()...); !t.inItem {
		hints = append(hints, t.pickHints()...)
		return append(hints, kit.HintOf(keymap.Down, keymap.Up), kit.HintAs("filter", keymap.Search), kit.HintOf(keymap.Sort), kit.HintOf(keymap.Quit))
	}
	// The way out comes early enough to fit 80 columns.
	own := t.open.page.Hints()
	return append(hints, slices.Insert(own, min(1, len(own)), kit.HintAs("queue", keymap.Back))...)
}
