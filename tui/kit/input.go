package kit

import (
	"docket/diffview/styled"
	"docket/themes"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// An Input is text being typed. It is edited by Bubbles, and drawn as styled
// lines like all else, so that what is pasted into it stays text.
type Input struct {
	label string
	text  textinput.Model
}

// NewInput returns an input that holds a text, with the cursor at its end.
func NewInput(label, text string) *Input {
	in := &Input{label: label, text: textinput.New()}
	in.text.KeyMap.Paste.SetEnabled(false) // It would start a clipboard program; the terminal's own paste works.
	in.text.Cursor.SetMode(cursor.CursorStatic)
	in.text.Focus()
	in.text.SetValue(text)
	return in
}

// Value is the text so far.
func (in *Input) Value() string { return in.text.Value() }

// Key edits the text.
func (in *Input) Key(key tea.KeyMsg) { in.text, _ = in.text.Update(key) }

// Render returns at most height rows, with the cursor's among them.
func (in *Input) Render(width, height int) []styled.Line {
	runes, at := []rune(in.Value()+" "), in.text.Position()
	// Only the text near the cursor can be in view.
	near := max(1, width*height)
	from, to := max(0, at-near)/near*near, min(len(runes), at+near)
	before := styled.Plain(string(runes[from:at]))
	line := before.Add(string(runes[at]), themes.Style{Paper: themes.Match, Underline: true}).Add(string(runes[at+1:to]), themes.Style{})
	label := styled.New(in.label+" ", themes.Accent.Bold()).Truncate(width / 2)
	rows := line.Wrap(width - label.Width())
	row := 0
	for cells := before.Width(); row < len(rows)-1 && cells >= rows[row].Width(); row++ {
		cells -= rows[row].Width()
	}
	top := Reveal(0, row, row+1, len(rows), height)
	return Indent(label, rows[top:min(len(rows), top+height)])
}
