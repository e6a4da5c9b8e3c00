// Package kit holds what the screen's panes share: their surroundings, the way
// they do slow work, and the parts that they are drawn from.
package kit

import (
	"slices"

	"docket/core"
	"docket/core/audit"
	"docket/core/watch"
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
	Watcher *watch.Watcher
	Theme   *themes.Theme
	// Outside has the workspace as it was last scanned, and the changes made outside Docket.
	Outside audit.Outside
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
	burst burstGuard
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
func (e *Env) Fail(err error) tea.Cmd { return e.Warn(ErrorText(err)) }

// Open shows a dialog.
func (e *Env) Open(dialog Dialog) tea.Cmd {
	e.Dialogs = append(e.Dialogs, dialog)
	return nil
}

// Close removes a dialog.
func (e *Env) Close(dialog Dialog) {
	e.Dialogs = slices.DeleteFunc(e.Dialogs, func(open Dialog) bool { return open == dialog })
}

// InBatchWrite reports whether a dialog is making many writes, one after another.
func (e *Env) InBatchWrite() bool {
	form, ok := e.Dialog().(*Form)
	return ok && form.Busy != "" && form.Stop != nil
}

// Dialog returns the dialog that takes the keys, or nil.
func (e *Env) Dialog() Dialog {
	if len(e.Dialogs) == 0 {
		return nil
	}
	return e.Dialogs[len(e.Dialogs)-1]
}
