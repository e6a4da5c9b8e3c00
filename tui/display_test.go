package tui

import (
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func runes(text string, alt bool) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Alt: alt}
}

func TestKeysComeOneByOneWithoutTheTerminalsAnswer(t *testing.T) {
	d := newDisplay(Terminal{Environ: []string{"TERM=xterm-256color"}})
	var got []string
	for _, msg := range []tea.KeyMsg{runes("jk", false), runes("]", true), runes("11;rgb:ffff/ffff/ffff", false), runes(`\`, true), runes("a", true)} {
		for _, key := range d.update(msg) {
			got = append(got, key.String())
		}
	}
	if want := []string{"j", "k", "esc", "a"}; !slices.Equal(got, want) || d.dark {
		t.Errorf("got %q, want %q; dark is %v", got, want, d.dark)
	}
}
