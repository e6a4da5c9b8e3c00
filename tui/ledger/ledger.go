// Package ledger is the screen's tab for what the gate knows: each task's facts,
// and how each rule has fared.
package ledger

import (
	"fmt"
	"slices"
	"time"

	"docket/core"
	"docket/core/gate"
	"docket/core/phrase"
	"docket/core/reply"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// rulesKey is the key of the list's first entry. No task can have this name.
const rulesKey = "\x00"

// keyOf is the key of a ledger's entry. Two agents may each have one for a task.
func keyOf(head stored.LedgerHead) string { return head.Task + "\x00" + head.Agent }

type snapshot struct {
	stats gate.Stats
	tasks []stored.LedgerHead
	// writes is the count of all tasks' writes, any of which may outdate a fact.
	writes int
	// ledger is that of the task under the cursor, or nil. read is when it was loaded.
	ledger *gate.Ledger
	read   time.Time
}

// Tab implements kit.Tab.
type Tab struct {
	env    *kit.Env
	loader kit.Loader[snapshot]
	snapshot
	loaded  bool
	problem error

	list, rows    kit.List
	filter        string
	inPage        bool
	width, height int
}

// New returns the tab, empty until it is reloaded.
func New(env *kit.Env) *Tab {
	t := &Tab{env: env}
	t.loader.Request = func() func() (snapshot, error) {
		old, key := t.snapshot, t.list.Key()
		return func() (snapshot, error) { return load(env.Desk, key, old) }
	}
	t.loader.Take = func(s snapshot, err error) tea.Cmd {
		if t.problem = err; err == nil {
			t.snapshot, t.loaded = s, true
			t.fill()
		}
		return nil
	}
	return t
}

// load reads a task's facts again only if it has had a call, or they may have gone out of date.
func load(desk *core.Desk, key string, old snapshot) (s snapshot, err error) {
	if s.stats, err = desk.Gate.Stats(); err != nil {
		return s, err
	}
	list, err := desk.Gate.Ledgers()
	s.tasks, s.writes = list.Ledgers, list.Writes
	switch i := slices.IndexFunc(s.tasks, func(head stored.LedgerHead) bool { return keyOf(head) == key }); {
	case err != nil || i < 0:
	case old.ledger != nil && old.ledger.LedgerHead == s.tasks[i] && old.writes == s.writes && desk.Now().Sub(old.read) < time.Minute/2:
		s.ledger, s.read = old.ledger, old.read
	default:
		s.read = desk.Now()
		s.ledger, err = desk.Gate.Ledger(gate.LedgerQuery{Task: s.tasks[i].Task, Agent: s.tasks[i].Agent, Limit: reply.NoLimit})
	}
	return s, err
}

// Title implements kit.Tab.
func (t *Tab) Title() string { return "Ledger" }

// Reload implements kit.Tab.
func (t *Tab) Reload() tea.Cmd { return t.loader.Reload() }

func (t *Tab) fill() {
	entry := func(key, section, title string, about styled.Line) kit.Entry {
		return kit.Entry{Key: key, Section: section, Height: 2, Draw: func(int) []styled.Line { return []styled.Line{styled.Plain(title), about} }}
	}
	entries := []kit.Entry{entry(rulesKey, "POLICY", "Rules", t.rulesSummary())}
	for _, head := range t.tasks {
		about := fmt.Sprintf("%s · %s · %s", phrase.Plural(head.Known, "fact"), kit.Age(t.env.Desk.Now(), head.Updated), head.Agent)
		entries = append(entries, entry(keyOf(head), fmt.Sprint("TASKS ", len(t.tasks)), head.Task, kit.Muted(about)))
	}
	if t.list.Set(entries); t.onRules() {
		t.rows.Set(t.ruleEntries())
	} else {
		t.rows.Set(t.factEntries())
	}
}

func (t *Tab) onRules() bool { return t.list.Key() == rulesKey }

func (t *Tab) unused() bool { return len(t.tasks)+len(t.stats.Rules) == 0 }

func (t *Tab) panes() kit.Panes {
	return t.env.SplitPanes(t.width, !t.unused() && (t.env.Wide || t.inPage))
}

// head is the rows above the page's list.
func (t *Tab) head() []kit.Row {
	width := t.panes().Page
	if width == 0 {
		return nil
	}
	var rows []kit.Row
	if t.problem != nil {
		rows = kit.Banner(kit.ErrorText(t.problem), width)
	}
	if t.filter != "" {
		rows = append(rows, kit.Row{Line: styled.New(fmt.Sprintf(" / %s  (%d)", t.filter, t.rows.Len()), themes.Accent.Bold())})
	}
	if t.onRules() {
		return append(rows, t.rulesHead(width)...)
	}
	return append(rows, t.factsHead(width)...)
}

// Layout implements kit.Tab.
func (t *Tab) Layout(width, height int) tea.Cmd {
	t.width, t.height = width, height
	t.list.Layout(height - 2)
	t.rows.Layout(max(1, height-2-len(t.head())))
	return nil
}

// Render implements kit.Tab.
func (t *Tab) Render() string {
	panes, cursor := t.panes(), kit.NoCursor
	switch {
	case t.unused() && t.problem != nil:
		return panes.Frame(t.height, kit.Banner(kit.ErrorText(t.problem), panes.List), nil)
	case !t.loaded:
		return panes.Frame(t.height, nil, nil)
	case t.unused():
		advice := "With a policy, Docket keeps what an agent's tools return, and checks each call that changes something before it runs.\n\n" + t.stats.Problem
		return panes.Frame(t.height, kit.Empty("The gate has seen no calls.", advice, panes.List), nil)
	case t.inPage:
		cursor = kit.FocusedCursor
	}
	var list, page []kit.Row
	if panes.List > 0 {
		list = t.list.Render(panes.List, kit.CursorIf(!t.inPage))
	}
	if panes.Page > 0 {
		page = append(t.head(), t.rows.Render(panes.Page, cursor)...)
	}
	return panes.Frame(t.height, list, page)
}

// Act implements kit.Tab.
func (t *Tab) Act(action keymap.Action) tea.Cmd {
	list := &t.list
	if t.inPage {
		list = &t.rows
	}
	switch isMove, moved := list.Move(action); {
	case t.unused():
		return t.env.Say("There is nothing here to use that key on")
	case moved && !t.inPage:
		return t.turned()
	case moved:
	case isMove:
		return t.env.Say(kit.EdgeMessage(action))
	case action == keymap.Search:
		return t.env.Ask("Show only what has these words", "Filter:", t.filter, "filter", t.setFilter)
	case action == keymap.Back && t.filter != "":
		return t.setFilter("")
	case action == keymap.NextPane, action == keymap.PrevPane,
		t.inPage && (action == keymap.Back || action == keymap.Left), !t.inPage && (action == keymap.Enter || action == keymap.Right):
		t.inPage = !t.inPage
	case action == keymap.Enter && !t.onRules():
		return t.showFact()
	default:
		return t.env.Say(action.Key() + " does nothing here")
	}
	return nil
}

func (t *Tab) setFilter(text string) tea.Cmd {
	t.filter, t.inPage = text, true
	t.fill()
	return nil
}

// turned follows the cursor to another task.
func (t *Tab) turned() tea.Cmd {
	t.ledger, t.filter, t.rows = nil, "", kit.List{}
	t.fill()
	return t.loader.Restart()
}

// Mouse implements kit.Tab.
func (t *Tab) Mouse(m kit.Mouse) tea.Cmd {
	if panes := t.panes(); panes.Page > 0 && m.X >= panes.PageX() {
		t.inPage = true
		t.rows.Mouse(m.From(panes.PageX(), 1+len(t.head())))
		return nil
	}
	before := t.list.Key()
	clicked := t.list.Mouse(m.From(1, 1))
	if t.inPage = clicked && !t.env.Wide && before == t.list.Key(); before != t.list.Key() {
		return t.turned()
	}
	return nil
}

// Hints implements kit.Tab.
func (t *Tab) Hints() []kit.Hint {
	hints := []kit.Hint{kit.HintOf(keymap.Down, keymap.Up), kit.HintAs("filter", keymap.Search)}
	switch {
	case t.unused():
		hints = nil
	case !t.inPage:
		hints = slices.Insert(hints, 0, kit.HintOf(keymap.Enter))
	case t.onRules():
		hints = append(hints, kit.HintOf(keymap.Back))
	default:
		hints = append(hints, kit.HintAs("whole fact", keymap.Enter), kit.HintOf(keymap.Back))
	}
	return append(hints, kit.HintOf(keymap.Quit))
}
