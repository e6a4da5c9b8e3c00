package editpage

import (
	"strings"
	"unicode"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/place"
	"docket/diffview"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// correct lets the reviewer type over the cell, paragraph or shape under the cursor. A text file goes to their editor.
func (p *Page) correct() tea.Cmd {
	f, it, desk := p.file(), p.item, p.env.Desk.AtRoot()
	anchor := f.view.Cursor()
	if f.diff.Format == "text" {
		return p.amend()
	} else if anchor.Old && f.change.After != "" {
		return p.env.Say("The edit removes this. To keep it, leave that change out with " + keymap.LeaveOut.Key())
	}
	return kit.Do(p.env, func() (edit.Correction, error) { return desk.Edits.CorrectionAt(f.change, anchor.Locator) }, func(c edit.Correction, err error) tea.Cmd {
		if err != nil {
			return p.env.Say(diffview.Sentence(kit.ErrorText(err)))
		}
		form := &kit.Form{Env: p.env, Title: "Amend " + place.Name(f.change.Path, c.Locator), Verb: "amend", AtBottom: true, Input: kit.NewTextArea("Text:", c.Text)}
		if c.Cell {
			form.Input = kit.NewTextArea("Value:", c.Text)
		}
		// What the input cannot hold would be changed without a word.
		if form.Input.Value() != c.Text {
			return p.env.Warn("This has a tab or another character that cannot be typed here. Use docket amend --set, or send it back")
		}
		form.Submit = func(string) tea.Cmd {
			typed := form.Input.Value()
			if c.Cell && !strings.ContainsFunc(typed, func(r rune) bool { return !unicode.IsSpace(r) }) {
				typed = ""
			}
			if typed == c.Text {
				return tea.Batch(form.Leave(), p.env.Say("Nothing was changed, so there is no new revision"))
			}
			return kit.Commit(form, "Amending…", func() (*item.Item, error) { return desk.Edits.Correct(it.ID, it.Rev, c, typed) }, func(next *item.Item) tea.Cmd {
				return p.reworked(next, nil)
			})
		}
		return p.env.Open(form)
	})
}

// Resume puts the cursor where it was on the page of the revision before, once that file is on screen.
func (p *Page) Resume(before *Page) {
	was := before.file()
	for i, f := range p.files {
		if f.change.Path == was.change.Path && was.view != nil {
			p.at, p.resumed = i, new(was.view.Cursor())
		}
	}
}
