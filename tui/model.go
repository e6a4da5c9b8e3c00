package tui

import (
	"context"
	"time"

	"docket/core/audit"
	"docket/core/watch"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/tui/kit"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// The smallest size that is laid out. A smaller terminal shows a corner of it.
const minWidth, minHeight = 20, 5

type model struct {
	ctx     context.Context
	env     *kit.Env
	display *display
	options Options
	// tabs has the queue first. It is kept up to date whichever is on screen.
	tabs []kit.Tab
	at   int
	// frame is the latest view, or "" if that is out of date.
	frame string

	scanner kit.Loader[audit.Outside]
	// scanned is when the latest scan began.
	scanned  time.Time
	scanTook time.Duration
	// reloadPending is set while a reload is put off.
	reloadPending bool
	poller        *watch.Poller
}

func newModel(ctx context.Context, env *kit.Env, display *display, options Options, poller *watch.Poller, tabs ...kit.Tab) *model {
	m := &model{ctx: ctx, env: env, display: display, options: options, poller: poller, tabs: tabs}
	m.scanner.Request = func() func() (audit.Outside, error) {
		m.scanned = time.Now()
		return func() (audit.Outside, error) {
			outside, err := env.Desk.Audit.Outside()
			if err == nil && env.Watcher.FollowFiles(outside.State) {
				return env.Desk.Audit.Outside() // A file may have changed just before its watch began.
			}
			return outside, err
		}
	}
	m.scanner.Take = func(outside audit.Outside, err error) tea.Cmd {
		if m.scanTook = time.Since(m.scanned); err == nil { // The queue says what is wrong, if anything is.
			env.Outside = outside
		}
		return nil
	}
	return m
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(m.layout(), m.display.init(), m.explainDelays(), m.reload(), m.awaitChange)
}

// reload looks at the workspace again.
func (m *model) reload() tea.Cmd {
	if m.reloadPending = m.env.InBatchWrite(); m.reloadPending {
		return nil // A look after each of many writes would only slow them.
	}
	cmds := []tea.Cmd{m.tabs[0].Reload(), m.scanner.Reload()}
	if m.at > 0 {
		cmds = append(cmds, m.tabs[m.at].Reload())
	}
	return tea.Batch(cmds...)
}

// awaitChange is the command that waits for a reason to reload. With none, it ends
// in time for the ages on screen to be drawn again.
func (m *model) awaitChange() tea.Msg {
	const ageRefresh = 30 * time.Second
	for start := time.Now(); time.Since(start) < ageRefresh; {
		notified := m.env.Watcher.Next(m.ctx)
		if m.ctx.Err() != nil {
			return nil
		}
		if notified || m.poller.Changed() {
			return kit.Done(func() tea.Cmd { return tea.Batch(m.reload(), m.awaitChange) })
		}
	}
	return kit.Done(func() tea.Cmd {
		// Folders that are not watched are scanned as often as an idle screen can afford.
		const restPerScan = 5000
		if time.Since(m.scanned) > restPerScan*m.scanTook {
			return tea.Batch(m.scanner.Reload(), m.awaitChange)
		}
		return m.awaitChange
	})
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	if silence, ok := msg.(kit.Silence); ok {
		next, changed := silence()
		if !changed {
			return m, next
		}
		cmds = append(cmds, next)
	}
	m.frame = ""
	for _, key := range m.display.update(msg) {
		cmds = append(cmds, m.env.NoteKey(key.String(), m.display.terminal.bunched()), m.layout(), m.key(key))
		// In a large workspace most folders are not watched, so they are scanned while someone is there.
		if age := time.Since(m.scanned); age > time.Minute || m.at > 0 && age > 5*time.Second {
			cmds = append(cmds, m.reload())
		}
	}
	switch msg := msg.(type) {
	case endMsg:
		return m, m.quit()
	case kit.Done:
		cmds = append(cmds, msg())
	case spinner.TickMsg:
		cmds = append(cmds, m.env.TurnSpinner(msg))
	case tea.MouseMsg:
		if msg.Button == tea.MouseButtonLeft && msg.Action == tea.MouseActionPress {
			cmds = append(cmds, m.env.NoteKey("click", false))
		}
		cmds = append(cmds, m.mouse(msg))
	}
	if m.reloadPending {
		cmds = append(cmds, m.reload())
	}
	return m, tea.Batch(append(cmds, m.layout())...)
}

func (m *model) size() (width, height int) {
	return max(minWidth, m.display.width), max(minHeight, m.display.height)
}

func (m *model) layout() tea.Cmd {
	width, height := m.size()
	m.env.Wide, m.env.Theme = width >= kit.WideFrom, m.display.theme
	cmd := m.tabs[m.at].Layout(width, height-2)
	for _, dialog := range m.env.Dialogs {
		dialog.Layout(width, height-2)
	}
	return cmd
}

// quit keeps what was being typed.
func (m *model) quit() tea.Cmd {
	if form, ok := m.env.Dialog().(*kit.Form); ok {
		form.Leave()
	}
	return tea.Quit
}

func (m *model) key(key tea.KeyMsg) tea.Cmd {
	dialog, action := m.env.Dialog(), kit.ActionOf(key, false)
	// These two work in a dialog too, and leave the message as it is.
	if key.Type == tea.KeyCtrlL && action == keymap.Redraw || key.Type == tea.KeyCtrlZ && action == keymap.Suspend {
		return m.act(action)
	}
	m.env.Message = styled.Line{}
	switch {
	case key.Type == tea.KeyCtrlC:
		return m.quit()
	case dialog != nil:
		return dialog.Key(key)
	case key.Paste:
		return m.env.Say("Pasted text goes into a note, a comment or a search, and none is open")
	case action == keymap.Quit && m.display.terminal.bunched():
		return m.env.Warn(kit.TooFast + " Press " + action.Key() + " again to quit.") // The rest of a paste would go to the shell.
	case action == keymap.Tabs && keymap.TabOf(key.String()) < len(m.tabs):
		return m.switchTo(keymap.TabOf(key.String()))
	case action == keymap.None, action == keymap.Tabs:
		return m.env.Say("No command is on that key. " + keymap.Help.Key() + " lists them")
	}
	return m.act(action)
}

// act does what a key or the palette asks.
func (m *model) act(action keymap.Action) tea.Cmd {
	switch {
	case action == keymap.Quit:
		return m.quit()
	case action == keymap.Help:
		return m.env.Show("Keys", m.display.terminal.helpLines)
	case action == keymap.Palette:
		return m.palette()
	case action == keymap.Redraw:
		return tea.ClearScreen
	case action == keymap.Suspend && canSuspend():
		return tea.Suspend
	case action == keymap.Suspend:
		return m.env.Say("No shell is here to step out to. " + keymap.Quit.Key() + " quits")
	case action == keymap.Theme:
		m.display.setDark(!m.display.dark)
		return m.env.Say(map[bool]string{true: "Colours for a dark background", false: "Colours for a light background"}[m.display.dark])
	case m.env.Toggle(action):
		return nil
	}
	return m.tabs[m.at].Act(action)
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
		width, height := m.size()
		box, down := dialog.Render()
		return dialog.Mouse(mouse.From(kit.Corner(box, width, height-2, down)))
	}
	if mouse.Y >= 0 {
		return m.tabs[m.at].Mouse(mouse)
	}
	if i := m.tabAt(mouse.X); i >= 0 && wheel == keymap.None {
		return m.switchTo(i)
	}
	return nil
}

func (m *model) switchTo(tab int) tea.Cmd {
	m.at = tab
	return m.tabs[tab].Reload()
}

func (m *model) View() string {
	if m.frame == "" {
		m.frame = m.render()
	}
	return m.frame
}

func (m *model) render() string {
	width, _ := m.size()
	theme, body, hints := m.display.theme, m.tabs[m.at].Render(), m.tabs[m.at].Hints()
	for _, dialog := range m.env.Dialogs {
		box, down := dialog.Render()
		body, hints = kit.Overlay(body, box, down), dialog.Hints()
	}
	if message := messageLines(m.env.Message, width); len(message) > 0 {
		body = kit.Overlay(body, kit.Text(theme, width, message...), lipgloss.Bottom)
	}
	top, _ := m.topBar(width)
	return m.display.finish(kit.Text(theme, width, top) + "\n" + body + "\n" + footer(theme, hints, m.env.Dialog() == nil, width))
}
