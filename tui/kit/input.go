package kit

import (
	"strings"

	"docket/diffview/styled"
	"docket/themes"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"
)

// An Input is text being typed. Bubbles' text area edits it. Its own view is not
// used, since that would pass bidi overrides and other invisible characters to the terminal.
type Input struct {
	label     string
	area      textarea.Model
	multiline bool
}

// NewInput returns an input of one line that holds a text, with the cursor at its end.
func NewInput(label, text string) *Input { return newInput(label, text, false) }

// NewTextArea is NewInput for prose: Ctrl+j starts a line, and a paste keeps its lines.
func NewTextArea(label, text string) *Input { return newInput(label, text, true) }

func newInput(label, text string, multiline bool) *Input {
	in := &Input{label: label, area: textarea.New(), multiline: multiline}
	in.area.Prompt, in.area.ShowLineNumbers, in.area.CharLimit, in.area.MaxHeight = "", false, 0, 0
	in.area.KeyMap.Paste.SetEnabled(false) // It would start a clipboard program; the terminal's own paste works.
	in.area.KeyMap.InsertNewline.SetKeys("enter", "ctrl+j")
	in.area.Cursor.SetMode(cursor.CursorStatic)
	in.area.Focus()
	in.area.SetValue(in.withLineBreaks(text))
	return in
}

// withLineBreaks returns a text with each kind of line break as one that the input can hold.
func (in *Input) withLineBreaks(text string) string {
	lineBreak := " "
	if in.multiline {
		lineBreak = "\n"
	}
	return strings.NewReplacer("\r\n", lineBreak, "\r", lineBreak, "\n", lineBreak).Replace(text)
}

// Value is the text so far.
func (in *Input) Value() string { return in.area.Value() }

// Key edits the text.
func (in *Input) Key(key tea.KeyMsg) {
	switch {
	case key.Paste:
		key.Runes = []rune(in.withLineBreaks(string(key.Runes)))
	case !in.multiline && (key.Type == tea.KeyEnter || key.Type == tea.KeyCtrlJ):
		return
	}
	in.area, _ = in.area.Update(key)
}

// Render returns at most height rows, with the cursor's among them.
func (in *Input) Render(width, height int) []styled.Line {
	label := styled.New(in.label+" ", themes.Accent.Bold()).Truncate(width / 2)
	width -= label.Width()
	in.area.SetWidth(width)
	lines, line, info := strings.Split(in.Value(), "\n"), in.area.Line(), in.area.LineInfo()
	runes, at := []rune(lines[line]+" "), info.StartColumn+info.ColumnOffset
	// Only the text near the cursor can be in view.
	near := max(1, width*height)
	from, to := max(0, at-near)/near*near, min(len(runes), at+near)
	var rows []styled.Line
	if line > 0 {
		rows = styled.Paragraphs(strings.Join(lines[max(0, line-height):line], "\n"), themes.Style{}, width)
	}
	before, row := styled.Plain(string(runes[from:at])), len(rows)
	rows = append(rows, before.Add(string(runes[at]), themes.Style{Paper: themes.Match, Underline: true}).Add(string(runes[at+1:to]), themes.Style{}).Wrap(width)...)
	for cells := before.Width(); row < len(rows)-1 && cells >= rows[row].Width(); row++ {
		cells -= rows[row].Width()
	}
	for _, text := range lines[line+1 : min(len(lines), line+1+height)] {
		rows = append(rows, styled.Plain(text).Wrap(width)...)
	}
	top := ScrollTo(0, row, row+1, len(rows), height)
	return Indent(label, rows[top:min(len(rows), top+height)])
}
