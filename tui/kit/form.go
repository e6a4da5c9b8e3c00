package kit

import (
	"errors"
	"strings"

	"docket/core/stop"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// A Form is a dialog of text, with an input below it if it asks for something.
type Form struct {
	Env   *Env
	Title string
	// Body may be nil. It is called after every message, so it can follow slow work.
	Body  func(width int) []styled.Line
	Input *Input
	// Verb says what Enter does. With no Submit, Enter only closes the form.
	Verb string
	// Submit closes the form when it is done with it.
	Submit func(text string) tea.Cmd
	// Harmless is for a Submit that stores nothing, as a search. Any other takes only
	// an Enter that was typed on its own.
	Harmless bool
	// Cancel, if set, is told what had been typed when the form was left.
	Cancel func(text string) tea.Cmd
	// Refused, if set, may deal with a refusal by a rule, and keep the form open.
	Refused func(*stop.Stop) (dealtWith bool)
	// Typed, if set, is told the text after each key.
	Typed func(text string)
	// MustScrollToEnd makes Enter turn the pages of a long Body, and submit only on the last.
	MustScrollToEnd bool
	// AtBottom puts the form at the foot of the screen, clear of what it is about.
	AtBottom bool
	// Problem says why the last Enter did nothing.
	Problem string
	// Busy says what is being done. Until that ends, no key is taken.
	Busy string
	// Stop, if set, asks that work to end early. Esc and quitting call it.
	Stop func()

	tooShort      bool
	pager         Pager
	foot          []styled.Line
	width, height int
	// rowsBelow is how far the form is from the footer.
	rowsBelow int
}

// Layout implements Dialog.
func (f *Form) Layout(width, height int) {
	const widest, inputRows = 96, 4
	if f.width = min(widest, width); f.AtBottom {
		f.width = width
	}
	inner := max(1, f.width-4)
	footBefore, wasAtEnd := len(f.foot), f.height > 0 && f.pager.AtEnd()
	f.foot = nil
	if f.Input != nil {
		f.foot = f.Input.Render(inner, min(inputRows, max(1, height/4)))
	}
	if f.Busy != "" {
		f.foot = append(f.foot, Muted(f.Env.Spinner()+" "+f.Busy))
	} else if f.Problem != "" {
		f.foot = append(f.foot, WrapBeside(styled.New("! ", themes.Warning.Bold()), styled.New(f.Problem, themes.Warning.Style()), inner)...)
	}
	var body []styled.Line
	if f.Body != nil {
		body = f.Body(inner)
	}
	room := height - 2 - len(f.foot)
	if len(body) > 0 && (len(f.foot) > 0 || len(body) > room) {
		room-- // For the rule below it.
	}
	// What is agreed to must be in view. A prompt at the foot has its subject above it.
	f.tooShort = !f.AtBottom && len(body) > 0 && room < 1
	f.pager.Set(body, room)
	if wasAtEnd && len(f.foot) > footBefore && f.Busy == "" {
		f.pager.Scroll(keymap.Bottom) // What was read to its end stays so.
	}
	f.height = min(height, len(f.rows())+2)
	f.rowsBelow = (height - f.height) / 2
}

func (f *Form) rows() []Row {
	rows := PaddedRows(f.pager.Visible()...)
	if more := f.pager.More(); len(rows) > 0 && (more != "" || len(f.foot) > 0) {
		rows = append(rows, Rule(styled.Line{}, styled.New(more, themes.Accent.Bold()), f.width-2))
	}
	return append(rows, PaddedRows(f.foot...)...)
}

// Render implements Dialog.
func (f *Form) Render() (string, lipgloss.Position) {
	if f.AtBottom {
		return f.Env.Box(f.Title, styled.Line{}, f.width, f.height, f.rows()), lipgloss.Bottom
	}
	// On a tall screen the footer is far from where the eye is.
	const near = 6
	var keys styled.Line
	if f.rowsBelow > near {
		keys = hintLabel(f.Hints())
	}
	return f.Env.Box(f.Title, keys, f.width, f.height, f.rows()), lipgloss.Center
}

// Key implements Dialog.
func (f *Form) Key(key tea.KeyMsg) tea.Cmd {
	action := ActionOf(key, f.Input != nil)
	switch {
	case f.Busy != "" && f.Stop != nil && key.Type == tea.KeyEsc:
		f.Stop()
	case f.Busy != "":
	case key.Type == tea.KeyEnter && f.Submit != nil && f.Harmless:
		return f.enter()
	case key.Type == tea.KeyEnter && f.Submit != nil:
		return f.Env.IfTyped("Press Enter to "+f.Verb+".", f.enter, func() {
			if f.Input != nil {
				f.Input.Key(key) // It is a line break in what was pasted.
			}
		})
	case key.Type == tea.KeyEnter, key.Type == tea.KeyEsc, action == keymap.Quit,
		f.Submit == nil && (action == keymap.Help || action == keymap.Details):
		return f.Leave()
	default:
		// With nothing to scroll, up and down move in the text.
		if isMove, _ := f.pager.Scroll(action); f.Input != nil && (!isMove || f.pager.More() == "") {
			if f.Input.Key(key); f.Typed != nil {
				f.Typed(f.text())
			}
		} else if !isMove {
			return f.Env.Say(f.keysAdvice())
		}
	}
	return nil
}

func (f *Form) enter() tea.Cmd {
	f.Problem = ""
	switch {
	case f.tooShort:
		return f.Env.Warn("The window is too short")
	case f.hasUnreadLines():
		f.pager.Turn()
		return nil
	}
	return f.Submit(f.text())
}

func (f *Form) hasUnreadLines() bool { return f.MustScrollToEnd && !f.pager.AtEnd() }

// Leave closes the form with nothing done.
func (f *Form) Leave() tea.Cmd {
	if f.Busy != "" && f.Stop != nil {
		f.Stop()
	}
	if f.Env.Close(f); f.Cancel != nil && f.Busy == "" {
		return f.Cancel(f.text())
	}
	return nil
}

func (f *Form) keysAdvice() string {
	if f.Submit == nil {
		return "Esc closes this"
	}
	return "Press Enter to " + f.Verb + ", or Esc to cancel"
}

func (f *Form) text() string {
	if f.Input == nil {
		return ""
	}
	return strings.TrimSpace(f.Input.Value())
}

// ActionOf returns a key's action. While text is being typed, only the keys that
// cannot be part of editing it have one.
func ActionOf(key tea.KeyMsg, typing bool) keymap.Action {
	if key.Paste || typing {
		return map[tea.KeyType]keymap.Action{
			tea.KeyUp: keymap.Up, tea.KeyDown: keymap.Down, tea.KeyPgUp: keymap.HalfPageUp, tea.KeyPgDown: keymap.HalfPageDown,
		}[key.Type]
	}
	return keymap.Lookup(key.String())
}

// Mouse implements Dialog.
func (f *Form) Mouse(m Mouse) tea.Cmd {
	f.pager.Scroll(m.Wheel)
	return nil
}

// Hints implements Dialog.
func (f *Form) Hints() []Hint {
	if f.Busy != "" && f.Stop != nil {
		return []Hint{{"Esc", "stop"}}
	}
	hints := []Hint{{"Esc", "close"}}
	if f.hasUnreadLines() {
		hints = []Hint{{"Enter", "read on"}, {"Esc", "cancel"}}
	} else if f.Submit != nil {
		hints = []Hint{{"Enter", f.Verb}, {"Esc", "cancel"}}
	}
	if f.Input != nil && f.Input.multiline {
		hints = append(hints, Hint{"Ctrl+j", "new line"})
	}
	if f.pager.More() != "" {
		hints = append(hints, Hint{Arrows(), "scroll"})
	}
	return hints
}

// Show opens a form that only has something to say.
func (e *Env) Show(title string, body func(width int) []styled.Line) tea.Cmd {
	return e.Open(&Form{Env: e, Title: title, Body: CacheByWidth(body)})
}

// Ask opens a prompt at the foot of the screen, for an answer that is not stored.
// It has closed by the time that then is called.
func (e *Env) Ask(title, label, text, verb string, then func(text string) tea.Cmd) tea.Cmd {
	form := &Form{Env: e, Title: title, Input: NewInput(label, text), Verb: verb, AtBottom: true, Harmless: true}
	form.Submit = func(text string) tea.Cmd {
		e.Close(form)
		return then(text)
	}
	return e.Open(form)
}

// CacheByWidth works lines out again only when the width has changed.
func CacheByWidth(body func(width int) []styled.Line) func(width int) []styled.Line {
	var lines []styled.Line
	known := -1
	return func(width int) []styled.Line {
		if width != known {
			lines, known = body(width), width
		}
		return lines
	}
}

// Commit does the writing that a form asked for. A failure leaves the form open
// with its text; a refusal by a rule closes it, so that what moved can be seen.
func Commit[T any](f *Form, busy string, work func() (T, error), done func(T) tea.Cmd) tea.Cmd {
	f.Busy = busy
	return Save(f.Env, work, func(value T, err error) tea.Cmd {
		f.Busy = ""
		switch stopped, refused := errors.AsType[*stop.Stop](err); {
		case err == nil:
			f.Env.Close(f)
			return done(value)
		case refused && f.Refused != nil && f.Refused(stopped):
			return nil
		case refused:
			return tea.Batch(f.Leave(), f.Env.Fail(err))
		}
		f.Problem = ErrorText(err)
		return nil
	})
}
