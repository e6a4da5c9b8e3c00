package editpage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

func (p *Page) reworkable() bool { return p.Reworked != nil && p.item.Status.Open() }

func (p *Page) conflicted() bool {
	return slices.ContainsFunc(p.item.Blockers, func(b stored.Blocker) bool { return b.Kind == stored.Conflict })
}

// rework takes the keys that make a new revision.
func (p *Page) rework(action keymap.Action) tea.Cmd {
	switch {
	case !p.reworkable():
		return p.env.Say("This edit has had its verdict, and cannot be changed")
	case action == keymap.Rebase:
		return p.ifTyped(action, p.rebase)
	case action == keymap.Reapply:
		return p.ifTyped(action, p.reapply)
	case p.inRound():
		return p.env.Say("That works on the whole edit. Press " + keymap.Since.Key() + " to show it again")
	case action == keymap.Amend:
		return p.ifTyped(action, p.correct)
	case action == keymap.AmendFile:
		return p.ifTyped(action, p.amend)
	}
	return p.leaveOut()
}

// ifTyped does what a key asks, unless the key came in a paste or a burst.
func (p *Page) ifTyped(action keymap.Action, act func() tea.Cmd) tea.Cmd {
	return p.env.IfTyped("Press "+action.Key()+" again if you meant it.", act, nil)
}

func (p *Page) rebase() tea.Cmd {
	it, desk := p.item, p.env.Desk
	if !p.conflicted() {
		return p.env.Say("There is nothing to merge: the files that this edit changes are as it found them")
	}
	p.env.Say("Merging…")
	return kit.Save(p.env, func() (*item.Item, error) { return desk.Edits.Rebase(it.ID, it.Rev) }, func(next *item.Item, err error) tea.Cmd {
		if stopped, ok := errors.AsType[*stop.Stop](err); ok {
			if found, ok := stopped.Answer.(*edit.Clashes); ok {
				p.env.Message = styled.Line{}
				advice := fmt.Sprintf("Nothing was changed. Send it back with %s, or leave these places out with %s and merge the rest.", keymap.SendBack.Key(), keymap.LeaveOut.Key())
				return p.env.Show(it.ID+" cannot be merged", func(width int) []styled.Line { return ClashLines(advice, found, width) })
			}
		}
		return p.reworked(next, err)
	})
}

func (p *Page) offersReapply() bool {
	return p.reworkable() && edit.OffersReapply(p.item.Blockers, p.item.Changes)
}

func (p *Page) reapply() tea.Cmd {
	it, desk := p.item, p.env.Desk
	p.env.Say("Reapplying…")
	return kit.Save(p.env, func() (*item.Item, error) { return desk.Edits.Reapply(it.ID, it.Rev) }, p.reworked)
}

func (p *Page) reworked(next *item.Item, err error) tea.Cmd {
	if err != nil {
		return p.env.Fail(err)
	}
	cmd := p.Reworked(next)
	p.env.Confirm(fmt.Sprintf("Revision %d: you %s. Nothing is written until you approve it.", next.Rev, next.Reworks[len(next.Reworks)-1].What))
	return cmd
}

// ClashLines shows each clash with its three versions, below some advice.
func ClashLines(advice string, found *edit.Clashes, width int) []styled.Line {
	const rows = 6
	lines := styled.Paragraphs(advice, themes.Style{}, width)
	for _, clash := range found.Clashes {
		body := styled.Paragraphs(diffview.Sentence(clash.Why), themes.Warning.Style(), width)
		for _, side := range [][2]string{{"was", clash.Base}, {cmp.Or(clash.Edit, "the edit") + " has", clash.Ours}, {map[bool]string{true: "the file has", false: "the rest have"}[clash.Edit == ""], clash.Theirs}} {
			if clash.Base+clash.Ours+clash.Theirs != "" {
				body = append(body, kit.LimitRows(kit.WrapTextBeside(kit.Muted(fmt.Sprintf("%-14s", side[0])), cmp.Or(side[1], "(nothing)"), width), rows, width, "…")...)
			}
		}
		lines = append(lines, kit.Section(place.Name(clash.Path, clash.Locator), body)...)
	}
	if found.Omitted > 0 {
		lines = append(lines, kit.Muted(fmt.Sprintf("… and %d more", found.Omitted)))
	}
	return lines
}

// leaveOut asks whether to drop the change under the cursor, or its whole file.
func (p *Page) leaveOut() tea.Cmd {
	f, it, desk := p.file(), p.item, p.env.Desk.AtRoot()
	anchor := f.view.Cursor()
	name, hash := f.version(anchor)
	places, choices := []string{place.Cite(name, hash, "")}, []styled.Line{styled.Plain("All of its changes to " + f.change.Path)}
	if anchor.Locator != "" && f.change.Before != "" && f.change.After != "" {
		places = slices.Insert(places, 0, place.Cite(name, hash, anchor.Locator))
		choices = slices.Insert(choices, 0, styled.Plain("The change at "+place.Name(f.change.Path, anchor.Locator)))
	}
	return p.env.PickToStore("Leave out of "+it.ID+", as a new revision", "leave it out", choices, func(choice int) tea.Cmd {
		return kit.Save(p.env, func() (*item.Item, error) { return desk.Edits.Trim(it.ID, it.Rev, places[choice:choice+1]) }, p.reworked)
	})
}
