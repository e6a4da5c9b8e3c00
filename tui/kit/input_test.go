package kit

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func paste(text string) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}
}

func rowsOf(in *Input, width, height int) (rows []string) {
	for _, line := range in.Render(width, height) {
		rows = append(rows, strings.TrimRight(line.String(), " "))
	}
	return rows
}

func TestOnlyATextAreaKeepsLineBreaks(t *testing.T) {
	for in, want := range map[*Input]string{NewInput("", "a"): "ab c d e", NewTextArea("", "a"): "ab\nc\nd\ne\n"} {
		in.Key(paste("b\r\nc\rd\ne"))
		if in.Key(tea.KeyMsg{Type: tea.KeyCtrlJ}); in.Value() != want {
			t.Errorf("got %q, want %q", in.Value(), want)
		}
	}
}

func TestALongPasteIsKeptWholeAndItsEndIsInView(t *testing.T) {
	in, text := NewTextArea("Note:", ""), strings.Repeat("a line of the note\n", 500)+"the end"
	if in.Key(paste(text)); in.Value() != text {
		t.Errorf("%d bytes of %d were kept", len(in.Value()), len(text))
	}
	if got, want := rowsOf(in, 40, 2), []string{"Note: a line of the note", "      the end"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInvisibleCharactersInAnInputShowAsMarks(t *testing.T) {
	if got := rowsOf(NewInput(">", "pay \u202eevil"), 40, 1)[0]; got != "> pay ‹U+202E›evil" {
		t.Errorf("got %q", got)
	}
}
