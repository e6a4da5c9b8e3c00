// Package kit holds what the screen's panes share: their surroundings, the way
// they do slow work, and the parts that they are drawn from.
package kit

import (
	"errors"
	"slices"
	"strings"

	"docket/core"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
)

// WideFrom is the width from which the queue stands beside the item, and diffs are side by side.
const WideFrom = 110

// Env is a pane's surroundings. Desk and Watcher may be used from anywhere; the
// rest only while a message is being handled.
type Env struct {
	Desk    *core.Desk
	Watcher *core.Watcher
	// Wide is set from WideFrom columns up.
	Wide bool
	// Flipped is set while the reviewer wants the layout that the width would not pick.
	Flipped, Wrap, Formulas bool
	// Dialogs are those that are open. The last takes every key. One opens at once,
	// not through a message, so that text typed ahead is never taken for commands.
	Dialogs []Dialog
	// Message stands above the footer until the next key.
	Message styled.Line
	// Write sends an escape sequence to the terminal.
	Write func(sequence string) tea.Cmd

	tasks
}

// ViewOptions are the reviewer's choices of presentation.
func (e *Env) ViewOptions() view.Options {
	return view.Options{Split: e.Wide != e.Flipped, Wrap: e.Wrap, Formulas: e.Formulas}
}

// Toggle changes a choice of presentation, and reports false if the action is not one.
func (e *Env) Toggle(action keymap.Action) bool {
	var on bool
	var words [2]string
	switch action {
	case keymap.Split:
		e.Flipped = !e.Flipped
		on, words = e.ViewOptions().Split, [2]string{"Versions are one above the other", "Versions are side by side"}
	case keymap.Wrap:
		e.Wrap = !e.Wrap
		on, words = e.Wrap, [2]string{"Long lines scroll sideways", "Long lines wrap"}
	case keymap.Formulas:
		e.Formulas = !e.Formulas
		on, words = e.Formulas, [2]string{"Workbooks show values", "Workbooks show formulas"}
	default:
		return false
	}
	if e.Say(words[0]); on {
		e.Say(words[1])
	}
	return true
}

// Say shows a remark. Like Warn and Fail it returns nil, to end a handler.
func (e *Env) Say(text string) tea.Cmd {
	e.Message = styled.Plain(diffview.Sentence(text))
	return nil
}

// Confirm says that something was done.
func (e *Env) Confirm(text string) tea.Cmd {
	e.Message = styled.New("✓ "+text, themes.Good.Bold())
	return nil
}

// Warn says that something was not done.
func (e *Env) Warn(text string) tea.Cmd {
	e.Message = styled.New("! "+text, themes.Warning.Bold())
	return nil
}

// Fail shows an error.
func (e *Env) Fail(err error) tea.Cmd { return e.Warn(Explain(err)) }

// Explain words an error for the reviewer.
func Explain(err error) string {
	if stop, ok := errors.AsType[*core.Stop](err); ok {
		return Sentence(stop.Reason)
	}
	return Sentence(err.Error())
}

// Sentence gives a text a capital letter, unless it opens with an id or a file's name.
func Sentence(text string) string {
	if len(text) > 1 && (text[1] >= 'a' && text[1] <= 'z' || text[1] == ' ') && !startsWithName(text) {
		return diffview.Sentence(text)
	}
	return text
}

// startsWithName reports whether a text opens with a file's name, whose letter case is not ours to change.
func startsWithName(text string) bool {
	for _, r := range text {
		switch r {
		case ' ':
			return false
		case '.', '/', '_', '-':
			return true
		}
	}
	return false
}

// Open shows a dialog.
func (e *Env) Open(dialog Dialog) tea.Cmd {
	e.Dialogs = append(e.Dialogs, dialog)
	return nil
}

// Close removes a dialog.
func (e *Env) Close(dialog Dialog) {
	e.Dialogs = slices.DeleteFunc(e.Dialogs, func(open Dialog) bool { return open == dialog })
}

// Dialog returns the dialog that takes the keys, or nil.
func (e *Env) Dialog() Dialog {
	if len(e.Dialogs) == 0 {
		return nil
	}
	return e.Dialogs[len(e.Dialogs)-1]
}

// A Hint is a key in the footer, with its word.
type Hint struct{ Keys, Word string }

// HintOf gives the keys of actions the word of the first.
func HintOf(actions ...keymap.Action) Hint { return HintAs(actions[0].Binding().Short, actions...) }

// HintAs gives the keys of actions a word. A hint with no key is not shown.
func HintAs(word string, actions ...keymap.Action) Hint {
	var keys []string
	for _, action := range actions {
		if len(action.Binding().Keys) > 0 {
			keys = append(keys, action.Key())
		}
	}
	return Hint{strings.Join(keys, " "), word}
}

// Arrows names the keys that move in any dialog, whatever the rebinding.
func Arrows() string { return keymap.Label("up") + " " + keymap.Label("down") }

// A Mouse is a click, or a turn of the wheel, at a cell of a pane.
type Mouse struct {
	X, Y int
	// Wheel is keymap.Up or keymap.Down, or keymap.None for a click.
	Wheel keymap.Action
}

// From returns the event as a pane at x, y sees it.
func (m Mouse) From(x, y int) Mouse { return Mouse{m.X - x, m.Y - y, m.Wheel} }

// A Tab fills the screen between the top bar and the footer.
type Tab interface {
	// Title is its name in the top bar, with a count if it has one.
	Title() string
	// Reload is called when the workspace may have changed, and when the tab is turned to.
	Reload() tea.Cmd
	// Layout is called after every message, before Render.
	Layout(width, height int) tea.Cmd
	Render() []styled.Line
	Act(keymap.Action) tea.Cmd
	Mouse(Mouse) tea.Cmd
	// Hints are the keys that work now, the most useful first.
	Hints() []Hint
}

// A Page shows one version of one item.
type Page interface {
	// Refresh takes the same version of the item, as it stands now.
	Refresh(*core.Item)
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
	Approve(done func(*core.Item) tea.Cmd) tea.Cmd
}

// A Dialog stands over the screen. It never closes by itself.
type Dialog interface {
	// Layout gives it the size of the tab below it.
	Layout(width, height int)
	// Render returns its box, and the box's place.
	Render() (box []styled.Line, x, y int)
	Key(tea.KeyMsg) tea.Cmd
	Mouse(Mouse) tea.Cmd
	Hints() []Hint
}

// MotionOf returns the move of a view's cursor that an action asks for.
func MotionOf(action keymap.Action) (view.Motion, bool) {
	motion, ok := map[keymap.Action]view.Motion{
		keymap.Up: view.Up, keymap.Down: view.Down, keymap.Left: view.Left, keymap.Right: view.Right,
		keymap.HalfPageUp: view.HalfPageUp, keymap.HalfPageDown: view.HalfPageDown, keymap.Top: view.Top, keymap.Bottom: view.Bottom,
		keymap.PrevChange: view.PrevChange, keymap.NextChange: view.NextChange,
		keymap.PrevSection: view.PrevSection, keymap.NextSection: view.NextSection,
	}[action]
	return motion, ok
}

// Edge says why a move went nowhere.
func Edge(action keymap.Action) string {
	switch action {
	case keymap.Up, keymap.HalfPageUp, keymap.Top:
		return "This is the top"
	case keymap.Left, keymap.Right:
		return "There is nothing further that way"
	case keymap.PrevChange:
		return "This is the first change"
	case keymap.NextChange:
		return "This is the last change"
	case keymap.PrevSection, keymap.PrevFile:
		return "There is no earlier sheet, slide or file"
	case keymap.NextSection, keymap.NextFile:
		return "There is no later sheet, slide or file"
	}
	return "This is the end"
}

// IsStop reports whether a rule refused an act, as against its having failed.
func IsStop(err error) bool {
	_, stopped := errors.AsType[*core.Stop](err)
	return stopped
}
