package history

import (
	"fmt"
	"slices"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

func undoable(it *item.Item) bool {
	return it.Status == stored.Approved || it.Status == stored.Rejected || it.Status == stored.SentBack
}

// UndoLast offers to take back the reviewer's latest verdict.
func UndoLast(env *kit.Env, done func() tea.Cmd) tea.Cmd {
	return kit.Do(env, env.Desk.LastDecided, func(it *item.Item, err error) tea.Cmd {
		switch {
		case err != nil:
			return env.Fail(err)
		case it == nil:
			return env.Say("You have no verdict to undo")
		}
		return Undo(env, it, done)
	})
}

// Undo opens the dialog that shows what taking back a verdict would do.
func Undo(env *kit.Env, it *item.Item, done func() tea.Cmd) tea.Cmd {
	if !undoable(it) {
		return env.Warn(fmt.Sprintf("%s is %s, which cannot be undone.", it.ID, it.Status.Words()))
	}
	form := &kit.Form{Env: env, Title: "Undo the verdict on " + it.ID, Verb: "undo"}
	form.Body = func(width int) []styled.Line {
		lines := kit.LimitRows(styled.Paragraphs(kit.OneLine(it.Summary), themes.Text.Bold(), width), 2, width, "…")
		lines = append(lines, styled.Paragraphs(it.Verdict.Words()+". It will wait in the queue again, and "+it.Agent+" is told.", themes.Style{}, width)...)
		if it.Edit == nil || it.Status != stored.Approved {
			return lines
		}
		var files []styled.Line
		for _, f := range it.Changes {
			mark, ink := diffview.StatusMark(stored.FileChange{Path: f.Path, From: f.From, Before: f.After, After: f.Before}.Status())
			outcome := "goes back to what it was before, version " + f.Before.Short()
			switch {
			case f.Before == "":
				outcome = "is removed"
			case f.After == "":
				outcome = "is put back"
			case f.From != "":
				outcome = "goes back to " + f.From
			}
			files = append(files, kit.WrapTextBeside(styled.New(mark+" ", ink.Bold()), f.Path+" "+outcome, width)...)
		}
		return append(lines, kit.Section("If none has changed since", files)...)
	}
	form.Refused = func(stopped *stop.Stop) bool {
		if !slices.ContainsFunc(stopped.Options, func(o stop.Option) bool { return o.Name == "override" }) {
			return false
		}
		if form.Input == nil {
			form.Input = kit.NewInput("Reason:", "")
		}
		form.Problem = kit.ErrorText(stopped) + ". Press Enter to try again, or give a reason to undo anyway. The reason is kept."
		return true
	}
	form.Submit = func(reason string) tea.Cmd {
		return kit.Commit(form, "Undoing…", func() (*item.Item, error) { return env.Desk.Undo(it.ID, it.Rev, reason) }, func(*item.Item) tea.Cmd {
			env.Confirm("Undone. " + it.ID + " waits in the queue again.")
			return done()
		})
	}
	return env.Open(form)
}
