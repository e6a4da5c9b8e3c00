package tui

import (
	"context"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// A Choice is what a person wants done in a folder that is not a workspace.
type Choice int

// The choices.
const (
	ChooseNothing Choice = iota
	ChooseDemo
	ChooseInit
)

// Welcome offers the demo, or to make a folder a workspace.
func Welcome(ctx context.Context, terminal Terminal, dir string) (Choice, error) {
	w := &welcome{display: newDisplay(terminal), dir: dir, cursor: ChooseDemo}
	err := terminal.run(ctx, w)
	return w.chosen, err
}

type welcome struct {
	display        *display
	dir            string
	cursor, chosen Choice
}

func (w *welcome) Init() tea.Cmd { return w.display.init() }

func (w *welcome) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, end := msg.(endMsg); end {
		return w, tea.Quit
	}
	for _, key := range w.display.update(msg) {
		switch kit.ActionOf(key, false) {
		case keymap.Up:
			w.cursor = ChooseDemo
		case keymap.Down:
			w.cursor = ChooseInit
		case keymap.Enter:
			w.chosen = w.cursor
			return w, tea.Quit
		case keymap.Quit, keymap.Back:
			return w, tea.Quit
		}
	}
	return w, nil
}

func (w *welcome) View() string {
	width, margin := max(1, min(76, w.display.width-2)), styled.Plain("  ")
	lines := []styled.Line{{}, styled.New("  docket", themes.Accent.Bold())}
	lines = append(lines, kit.WrapTextBeside(margin, "Review what AI agents want to change, before it is written.\n\n"+w.dir+" is not a workspace yet.\n", width)...)
	for i, offer := range [][2]string{
		{"Try the demo", "An example workspace with edits waiting. Nothing is left here."},
		{"Make this folder a workspace", "Adds a .docket folder, and changes nothing else."},
	} {
		title := kit.Heading("    " + offer[0])
		if w.cursor == ChooseDemo+Choice(i) {
			title = kit.Highlighted(kit.Heading("  ▸ "+offer[0]), width, true)
		}
		lines = append(append(lines, title), kit.WrapBeside(styled.Plain("    "), kit.Muted(offer[1]), width)...)
	}
	hints := []kit.Hint{kit.HintAs("choose", keymap.Enter), {Keys: kit.Arrows(), Word: "move"}, kit.HintOf(keymap.Quit)}
	theme := w.display.theme
	page := lipgloss.JoinVertical(lipgloss.Left, kit.Text(theme, width, lines...), "", " "+kit.Help(theme, width-1, hints...))
	return w.display.finish(lipgloss.Place(w.display.width, w.display.height, lipgloss.Center, lipgloss.Center, page))
}
