package queue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/editpage"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

func combinable(it *item.Item) bool {
	return it.Edit != nil && it.Status == stored.Pending && it.Combines == nil
}

func shareAFile(a, b *item.Item) bool {
	return slices.ContainsFunc(a.Changes, func(f stored.FileChange) bool {
		return slices.ContainsFunc(b.Changes, func(g stored.FileChange) bool { return f.Path == g.Path || f.Base().Path == g.Base().Path })
	})
}

// toCombine are the picked edits or, with no picks, the open one and all that change one of its files.
func (t *Tab) toCombine() []*item.Item {
	if picks := t.picks(); len(picks) > 0 && !t.inItem {
		return slices.DeleteFunc(picks, func(it *item.Item) bool { return !combinable(it) })
	} else if !combinable(t.open.item) {
		return nil
	}
	edits := []*item.Item{t.open.item}
	for _, it := range t.items {
		if it.ID != t.open.item.ID && combinable(it) && shareAFile(it, t.open.item) {
			edits = append(edits, it)
		}
	}
	return edits
}

func (t *Tab) combineHints() []kit.Hint {
	if n := len(t.toCombine()); n > 1 {
		return []kit.Hint{kit.HintAs(fmt.Sprint("combine ", n), keymap.Combine)}
	}
	return nil
}

func (t *Tab) combine() tea.Cmd {
	edits := t.toCombine()
	switch {
	case len(edits) < 2 && t.open.item.Combines != nil && t.open.item.Status == stored.Pending:
		return t.separate(t.open.item)
	case len(edits) < 2:
		return t.env.Say("No other waiting edit changes these files. To combine others, pick them with " + keymap.Seen.Key())
	}
	form := &kit.Form{Env: t.env, Title: "Combine " + counted(edits), Verb: "combine"}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		lines := append(styled.Paragraphs("They become one edit, which you then review. Its verdict is theirs. Nothing is written yet.", themes.Style{}, width), styled.Line{})
		for _, it := range edits {
			lines = append(lines, styled.Spread(named(it), kit.Muted(it.Agent).Truncate(width/3), width))
		}
		return lines
	})
	seen, desk := make([]edit.Seen, len(edits)), t.env.Desk
	for i, it := range edits {
		seen[i] = edit.Seen{ID: it.ID, Rev: it.Rev}
	}
	form.Submit = func(string) tea.Cmd {
		form.Busy = "Merging…"
		return kit.Save(t.env, func() (*item.Item, error) { return desk.Edits.Combine(seen, "") }, func(whole *item.Item, err error) tea.Cmd {
			t.env.Close(form)
			if stopped, ok := errors.AsType[*stop.Stop](err); ok {
				if found, ok := stopped.Answer.(*edit.Clashes); ok {
					advice := fmt.Sprintf("Nothing was combined. Pick the others with %s to combine those, or leave these places out with %s.", keymap.Seen.Key(), keymap.LeaveOut.Key())
					return t.env.Show("These edits cannot be merged", func(width int) []styled.Line { return editpage.ClashLines(advice, found, width) })
				}
			}
			if err != nil {
				return t.env.Fail(err)
			}
			return t.combined(whole)
		})
	}
	return t.env.Open(form)
}

// combined turns to a new combined edit, which takes over what the reviewer had written on its parts.
func (t *Tab) combined(whole *item.Item) tea.Cmd {
	isPart := func(it *item.Item) bool { return slices.Contains(whole.Combines, it.ID) }
	notes := t.notesOn(whole)
	for _, part := range slices.DeleteFunc(slices.Clone(t.items), func(it *item.Item) bool { return !isPart(it) }) {
		notes.Comments = append(notes.Comments, t.notesOn(part).Comments...)
	}
	t.items = append(slices.DeleteFunc(slices.Clone(t.items), isPart), whole)
	clear(t.picked)
	t.open = nil
	t.fill()
	if t.list.Select(whole.ID) {
		t.fill()
		t.enter(false)
	}
	t.env.Confirm(fmt.Sprintf("Combined as %s. Nothing is written until you approve it.", whole.ID))
	if len(notes.Comments) == 0 {
		return t.loader.Restart()
	}
	return tea.Batch(notes.Keep(t.env), t.loader.Restart())
}

func (t *Tab) separate(whole *item.Item) tea.Cmd {
	form, desk := &kit.Form{Env: t.env, Title: "Take " + whole.ID + " apart", Verb: "take it apart"}, t.env.Desk
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		text := strings.Join(whole.Combines, ", ") + " will wait in the queue again, each as its agent staged it."
		if whole.Rev > 1 {
			text += " What you have changed in " + whole.ID + " does not go with them."
		}
		return styled.Paragraphs(text, themes.Style{}, width)
	})
	form.Submit = func(string) tea.Cmd {
		return kit.Commit(form, "Taking it apart…", func() (*item.Item, error) { return desk.Edits.Separate(whole.ID, whole.Rev) }, func(*item.Item) tea.Cmd {
			t.env.Confirm(strings.Join(whole.Combines, ", ") + " wait in the queue again.")
			t.inItem = false
			return t.decidedAll([]*item.Item{whole})
		})
	}
	return t.env.Open(form)
}
