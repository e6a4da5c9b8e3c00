package kit

import (
	"docket/core/item"
	"docket/keymap"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// A Tab fills the screen between the top bar and the footer.
type Tab interface {
	// Title is its name in the top bar, with a count if it has one.
	Title() string
	// Reload is called when the workspace may have changed, and when the tab is turned to.
	Reload() tea.Cmd
	// Layout is called after every message, before Render.
	Layout(width, height int) tea.Cmd
	Render() string
	Act(keymap.Action) tea.Cmd
	Mouse(Mouse) tea.Cmd
	// Hints are the keys that work now, the most useful first.
	Hints() []Hint
}

// A Page shows one version of one item.
type Page interface {
	// Refresh takes the same version of the item, as it stands now.
	Refresh(*item.Item)
	// Layout is called after every message, while the page is on screen.
	Layout(width, height int) tea.Cmd
	Render(focused bool) []Row
	// Focus enters the page at its first pane, or its last.
	Focus(last bool)
	// Act reports false for an action that it leaves to its owner, such as a move
	// past its last pane.
	Act(keymap.Action) (tea.Cmd, bool)
	Mouse(Mouse) tea.Cmd
	Hints() []Hint
	// Approve opens the dialog that shows what an approval would do.
	Approve(done func(*item.Item) tea.Cmd) tea.Cmd
}

// A Dialog stands over the screen. It never closes by itself.
type Dialog interface {
	// Layout gives it the size of the tab below it.
	Layout(width, height int)
	// Render returns its box, and how far down the screen that stands.
	Render() (box string, down lipgloss.Position)
	Key(tea.KeyMsg) tea.Cmd
	// Mouse counts from the corner of the box.
	Mouse(Mouse) tea.Cmd
	Hints() []Hint
}

// A Mouse is a click, or a turn of the wheel, at a cell of a pane.
type Mouse struct {
	X, Y int
	// Wheel is keymap.Up or keymap.Down, or keymap.None for a click.
	Wheel keymap.Action
}

// From returns the event as a pane at x, y sees it.
func (m Mouse) From(x, y int) Mouse { return Mouse{m.X - x, m.Y - y, m.Wheel} }
