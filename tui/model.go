package tui

import (
	"context"
	"time"

	"docket/core"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// The smallest size that is laid out. A smaller terminal shows a corner of it.
const minWidth, minHeight = 20, 8

type model struct {
	ctx     context.Context
	env     *kit.Env
	display *display
	options Options
	// tabs has the queue first. It is kept up to date whichever is on screen.
	tabs []kit.Tab
	at   int

	state   core.Hash
	scanner kit.Loader[core.Overview]
	scanned time.Time
}

func newModel(ctx context.Context, env *kit.Env, display *display, options Options, tabs ...kit.Tab) *model {
	m := &model{ctx: ctx, env: env, display: display, options: options, tabs: tabs}
	m.scanner.Request = func() func() (core.Overview, error) { return env.Desk.Status }
	m.scanner.Take = func(overview core.Overview, _ error) tea.Cmd {
		m.state = overview.State // The queue says what is wrong, if anything is.
		return nil
	}
	return m
}

func (m *model) Init() tea.Cmd { return tea.Batch(m.display.init(), m.explainDelays(), m.reload(true)) }

// reload looks at the workspace again, and waits for the next reason to.
func (m *model) reload(notified bool) tea.Cmd {
	cmds := []tea.Cmd{m.tabs[0].Reload(), func() tea.Msg {
		notified := m.env.Watcher.Next(m.ctx)
		return kit.Done(func() tea.Cmd { return m.reload(notified) })
	}}
	if m.at > 0 {
		cmds = append(cmds, m.tabs[m.at].Reload())
	}
	// A scan of every file is too dear for each poll.
	if notified || time.Since(m.scanned) > time.Minute {
		m.scanned = time.Now()
		cmds = append(cmds, m.scanner.Reload())
	}
	return tea.Batch(cmds...)
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	for _, key := range m.display.take(msg) {
		cmds = append(cmds, m.layout(), m.key(key))
	}
	switch msg := msg.(type) {
	case kit.Done:
		cmds = append(cmds, msg())
	case tea.MouseMsg:
		cmds = append(cmds, m.mouse(msg))
	}
	return m, tea.Batch(append(cmds, m.layout())...)
}

func (m *model) size() (width, height int) {
	return max(minWidth, m.display.width), max(minHeight, m.display.height)
}

func (m *model) layout() tea.Cmd {
	width, height := m.size()
	m.env.Wide = width >= kit.WideFrom
	cmd := m.tabs[m.at].Layout(width, height-2)
	for _, dialog := range m.env.Dialogs {
		dialog.Layout(width, height-2)
	}
	return cmd
}

func (m *model) key(key tea.KeyMsg) tea.Cmd {
	m.env.Message = styled.Line{}
	dialog := m.env.Dialog()
	if key.Type == tea.KeyCtrlC {
		if form, ok := dialog.(*kit.Form); ok {
			form.Leave() // It keeps what was typed.
		}
		return tea.Quit
	}
	if dialog != nil {
		return dialog.Key(key)
	}
	switch action := kit.ActionOf(key, false); {
	case key.Paste:
		return m.env.Say("Pasted text goes into a note, a comment or a search, and none is open")
	case action == keymap.None:
		return m.env.Say("No command is on that key. " + keymap.Help.Key() + " lists them")
	case action == keymap.Quit:
		return tea.Quit
	case action == keymap.Tabs && keymap.TabOf(key.String()) < len(m.tabs):
		return m.turnTo(keymap.TabOf(key.String()))
	case action == keymap.Help:
		return m.env.Show("Keys", helpLines)
	case action == keymap.Theme:
		m.display.setDark(!m.display.dark)
		return m.env.Say(map[bool]string{true: "Colours for a dark background", false: "Colours for a light background"}[m.display.dark])
	case m.env.Toggle(action):
		return nil
	default:
		return m.tabs[m.at].Act(action)
	}
}

func (m *model) mouse(event tea.MouseMsg) tea.Cmd {
	wheel, known := map[tea.MouseButton]keymap.Action{
		tea.MouseButtonLeft: keymap.None, tea.MouseButtonWheelUp: keymap.Up, tea.MouseButtonWheelDown: keymap.Down,
	}[event.Button]
	if !known || event.Action != tea.MouseActionPress {
		return nil
	}
	m.env.Message = styled.Line{}
	mouse := kit.Mouse{X: event.X, Y: event.Y - 1, Wheel: wheel}
	if dialog := m.env.Dialog(); dialog != nil {
		return dialog.Mouse(mouse)
	}
	if mouse.Y >= 0 {
		return m.tabs[m.at].Mouse(mouse)
	}
	if i := m.tabAt(mouse.X); i >= 0 && wheel == keymap.None {
		return m.turnTo(i)
	}
	return nil
}

func (m *model) turnTo(tab int) tea.Cmd {
	m.at = tab
	return m.tabs[tab].Reload()
}

func (m *model) View() string {
	if m.display.width == 0 {
		return ""
	}
	width, _ := m.size()
	body := m.tabs[m.at].Render()
	hints := m.tabs[m.at].Hints()
	for _, dialog := range m.env.Dialogs {
		box, x, y := dialog.Render()
		kit.Overlay(body, box, x, y)
		hints = dialog.Hints()
	}
	message := messageLines(m.env.Message, width)
	kit.Overlay(body, message, 0, len(body)-len(message))
	top, _ := m.topBar(width)
	return m.display.render(append(append([]styled.Line{top}, body...), footer(hints, m.env.Dialog() == nil, width)))
}
