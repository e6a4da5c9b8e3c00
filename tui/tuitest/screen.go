package tuitest

import (
	"strings"
	"testing"
	"time"

	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// A Screen is one tab with its dialogs, and no bars.
type Screen struct {
	Env *kit.Env

	t             *testing.T
	tab           kit.Tab
	width, height int
	messages      chan tea.Msg
	frame         string
}

// Open shows a tab at a size.
func Open[T kit.Tab](w *Workspace, width, height int, newTab func(*kit.Env) T) *Screen {
	env := &kit.Env{Desk: w.Reviewer, Watcher: w.watcher, Theme: themes.New(true, themes.TrueColor), Wrap: true, Write: func(string) tea.Cmd { return nil }}
	s := &Screen{Env: env, t: w.t, tab: newTab(env), messages: make(chan tea.Msg)}
	w.t.Cleanup(func() { s.Wait(time.Second) })
	return s.Resize(width, height).Reload()
}

// Resize gives the tab another size.
func (s *Screen) Resize(width, height int) *Screen {
	s.t.Helper()
	s.width, s.height, s.Env.Wide = width, height, width >= kit.WideFrom
	s.update(nil)
	return s
}

// Reload tells the tab that the workspace may have changed.
func (s *Screen) Reload() *Screen {
	s.update(s.tab.Reload())
	return s.Wait(time.Second)
}

func (s *Screen) start(cmd tea.Cmd) {
	if cmd != nil {
		go func() { s.messages <- cmd() }()
	}
}

// update starts a command, and draws a frame, which must fill the size exactly.
func (s *Screen) update(cmd tea.Cmd) {
	s.t.Helper()
	s.start(tea.Batch(cmd, s.tab.Layout(s.width, s.height)))
	s.frame = s.tab.Render()
	for _, dialog := range s.Env.Dialogs {
		dialog.Layout(s.width, s.height)
		box, down := dialog.Render()
		s.frame = kit.Overlay(s.frame, box, down)
	}
	rows := strings.Split(s.frame, "\n")
	for y, row := range rows {
		if ansi.StringWidth(row) != s.width || len(rows) != s.height {
			s.t.Errorf("row %d of %d has %d cells, at %d×%d:\n%s", y, len(rows), ansi.StringWidth(row), s.width, s.height, s.Frame())
			return
		}
	}
}

// Wait lets time pass on the fake clock. Work takes none of it.
func (s *Screen) Wait(d time.Duration) *Screen {
	for end := time.After(d); ; {
		select {
		case <-end:
			return s
		case msg := <-s.messages:
			switch msg := msg.(type) {
			case tea.BatchMsg:
				for _, cmd := range msg {
					s.start(cmd)
				}
			case kit.Done:
				s.update(msg())
			case kit.Silence:
				if next, changed := msg(); changed {
					s.update(next)
				} else {
					s.start(next)
				}
			case spinner.TickMsg:
				s.start(s.Env.TurnSpinner(msg))
			}
		}
	}
}

// Press types a key for each character, at a person's pace. "\r" is Enter, and "\x1b" is Esc.
func (s *Screen) Press(keys string) *Screen { return s.Type(keys, 300*time.Millisecond) }

// Type is Press with a chosen time after each key.
func (s *Screen) Type(keys string, gap time.Duration) *Screen {
	for _, r := range keys {
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
		if r == ' ' {
			key.Type = tea.KeySpace
		} else if r < ' ' || r == 0x7f {
			key = tea.KeyMsg{Type: tea.KeyType(r)}
		}
		s.Key(key).Wait(gap)
	}
	return s
}

// Key gives a key to the dialog that is open, or else to the tab.
func (s *Screen) Key(key tea.KeyMsg) *Screen {
	s.Env.Message = styled.Line{}
	s.start(s.Env.NoteKey(key.String(), false))
	if dialog := s.Env.Dialog(); dialog != nil {
		s.update(dialog.Key(key))
	} else {
		s.update(s.tab.Act(kit.ActionOf(key, false)))
	}
	return s
}

// Frame is the text on screen.
func (s *Screen) Frame() string { return ansi.Strip(s.frame) }

func (s *Screen) text() string { return s.Frame() + "\n" + s.Env.Message.String() }

// Shows requires texts in the frame or in the message.
func (s *Screen) Shows(texts ...string) *Screen {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(s.text(), text) {
			s.t.Fatalf("%q is not on screen:\n%s", text, s.text())
		}
	}
	return s
}

// Lacks requires that a text is in neither.
func (s *Screen) Lacks(text string) *Screen {
	s.t.Helper()
	if strings.Contains(s.text(), text) {
		s.t.Fatalf("%q is on screen:\n%s", text, s.text())
	}
	return s
}

// Equals requires a whole frame, which is given from the line after its opening quote.
func (s *Screen) Equals(golden string) *Screen {
	s.t.Helper()
	if s.Frame() != strings.TrimPrefix(golden, "\n") {
		s.t.Errorf("the frame is\n%s\nwant%s", s.Frame(), golden)
	}
	return s
}
