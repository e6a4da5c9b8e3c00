package tui

import (
	"strings"

	"docket/diffview/styled"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

// A display is the terminal's size and colours.
//
// It asks for the background colour and does not wait. The answer, if one comes,
// arrives as keys, and is picked out from those that the reviewer types.
type display struct {
	terminal      Terminal
	width, height int
	scheme        themes.Scheme
	depth         themes.Depth
	dark          bool
	theme         *themes.Theme
	// asked stays set after an answer, since that may have been to the question of the screen before.
	// answer is what has arrived of one, while answering.
	asked, answering bool
	answer           string
}

func newDisplay(terminal Terminal) *display {
	background := themes.BackgroundOf(terminal.Settings.Background, terminal.Environ)
	d := &display{terminal: terminal, scheme: terminal.Settings.Scheme, depth: themes.DepthOf(terminal.Environ)}
	d.asked = !background.Chosen && d.depth != themes.Mono
	d.setDark(background.Dark)
	return d
}

func (d *display) setDark(dark bool) { d.dark, d.theme = dark, d.scheme.Theme(dark, d.depth) }

func (d *display) init() tea.Cmd {
	if !d.asked {
		return nil
	}
	return d.terminal.write(themes.AskBackground)
}

// update keeps what a message says of the terminal, and returns the keys in it, one by one.
func (d *display) update(msg tea.Msg) []tea.KeyMsg {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		d.width, d.height = size.Width, size.Height
	}
	key, ok := msg.(tea.KeyMsg)
	switch {
	case !ok || d.readAnswer(key):
		return nil
	case key.Alt && key.Type != tea.KeyBackspace && key.Type != tea.KeyLeft && key.Type != tea.KeyRight:
		// Esc and the key after it, typed quickly, read as one.
		key.Alt = false
		return append([]tea.KeyMsg{{Type: tea.KeyEsc}}, d.update(key)...)
	case key.Type != tea.KeyRunes || key.Paste:
		return []tea.KeyMsg{key}
	}
	keys := make([]tea.KeyMsg, len(key.Runes))
	for i := range key.Runes {
		keys[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: key.Runes[i : i+1]}
	}
	return keys
}

// readAnswer reports whether a key is part of the terminal's answer: ESC ] 11;rgb:… and ESC \ or BEL.
func (d *display) readAnswer(key tea.KeyMsg) bool {
	const lead, longest = "11;", 40
	switch name := key.String(); {
	case !d.answering:
		d.answering, d.answer = d.asked && name == "alt+]", ""
		return d.answering
	case name == `alt+\` || name == "ctrl+g" || name == `\`:
		if dark, ok := themes.DarkAnswer(d.answer); ok {
			d.setDark(dark)
		}
		d.answering = false
		return true
	case key.Type == tea.KeyEsc && d.answer != "":
		return true // The first half of the end, read on its own.
	}
	d.answer += key.String()
	d.answering = key.Type == tea.KeyRunes && len(d.answer) < longest && (strings.HasPrefix(d.answer, lead) || strings.HasPrefix(lead, d.answer))
	return d.answering
}

// finish cuts a frame to the terminal's size, and keeps its rows in line whatever
// width the terminal gives their glyphs.
func (d *display) finish(frame string) string {
	if d.width < minWidth || lipgloss.Height(frame) > d.height {
		frame = d.theme.NewStyle().MaxWidth(d.width).MaxHeight(d.height).Render(frame)
	}
	rows := strings.Split(frame, "\n")
	for i, row := range rows {
		rows[i] = ansi.ResetModeAutoWrap + styled.Pin(row) + ansi.SetModeAutoWrap
	}
	return strings.Join(rows, "\n")
}
