package files

import (
	"fmt"

	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// outsideEntries lists the files that were changed outside Docket, and pass the filter.
func (t *Tab) outsideEntries() (entries []kit.Entry) {
	section := fmt.Sprint("CHANGED OUTSIDE DOCKET ", len(t.outside))
	for _, change := range t.outside {
		if kit.Matches(change.Path, t.filter) {
			mark, ink := diffview.StatusMark(change.Status())
			line := styled.New(mark+" ", ink.Bold()).Add(change.Path, themes.Style{})
			entries = append(entries, kit.Entry{Key: change.Path, Section: section, Height: 1, Draw: func(int) []styled.Line { return []styled.Line{line} }})
		}
	}
	return entries
}

// outsideLine says what was done to a file outside Docket.
func outsideLine(change stored.FileChange) styled.Line {
	what := "changed"
	if change.Before == "" || change.After == "" {
		what = string(change.Status())
	}
	return kit.Marked(" !", themes.Warning, "This was "+what+" outside Docket, with no review.")
}

// markSeen asks whether to take the changes that are listed off the list.
func (t *Tab) markSeen() tea.Cmd {
	shown, desk := t.env.Outside, t.env.Desk
	if len(shown.Changes) == 0 {
		return t.env.Say("Nothing was changed outside Docket since you last pressed " + keymap.Seen.Key() + " here")
	}
	count := phrase.Plural(len(shown.Changes), "change")
	form := &kit.Form{Env: t.env, Title: "Mark " + count + " as seen", Verb: "mark as seen"}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		lines := append(styled.Paragraphs("These were made outside Docket. The files stay as they are, and are listed again if they change again.", themes.Style{}, width), styled.Line{})
		for _, change := range shown.Changes {
			lines = append(lines, kit.ChangeLines(change, styled.Line{}, width)...)
		}
		return lines
	})
	form.Submit = func(string) tea.Cmd {
		return kit.Commit(form, "Saving…", func() (struct{}, error) { return struct{}{}, desk.Audit.MarkOutsideSeen(shown) }, func(struct{}) tea.Cmd {
			return t.env.Confirm("Marked " + count + " as seen.")
		})
	}
	return t.env.Open(form)
}
