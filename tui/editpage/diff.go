package editpage

import (
	"cmp"
	"fmt"
	"slices"

	"docket/core/phrase"
	"docket/core/place"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// actOnDiff takes the keys that move through the edit's files and their changes.
func (p *Page) actOnDiff(action keymap.Action) (tea.Cmd, bool) {
	f := p.file()
	step := map[keymap.Action]int{
		keymap.PrevFile: -1, keymap.PrevSection: -1, keymap.PrevChange: -1, keymap.PrevComment: -1,
		keymap.NextFile: 1, keymap.NextSection: 1, keymap.NextChange: 1, keymap.NextComment: 1,
	}[action]
	switch {
	case action == keymap.PrevComment, action == keymap.NextComment:
		return p.stepComment(step), true
	case f.waiting() && (action == keymap.PrevChange || action == keymap.NextChange):
		return p.env.Say("This file's changes are not on screen yet"), true
	case step != 0:
		return p.stepOn(action, step), true
	case action == keymap.Back:
		return nil, p.viewKeys.Cancel(f.view)
	case action == keymap.NextUnshown:
		return p.toUnshown(), true
	case f.view == nil:
		return p.env.Say("This file's changes are not on screen yet"), true
	case action == keymap.Seen:
		return p.ifTyped(action, func() tea.Cmd { return tea.Batch(p.toggleMark(), p.saveMarks()) }), true
	case action == keymap.LeaveOut, action == keymap.Amend, action == keymap.AmendFile:
		return p.rework(action), true
	case action == keymap.Comment:
		return p.comment(), true
	case action == keymap.ChangeList:
		return p.listChanges(), true
	case action == keymap.Enter && !f.hasDetail():
		return p.env.Say(fmt.Sprintf("%s comments on this place, and %s goes to the evidence", keymap.Comment.Key(), keymap.NextPane.Key())), true
	case action == keymap.Copy:
		anchor := f.view.Cursor()
		path, hash := f.version(anchor)
		return p.env.Copy(place.Cite(path, hash, anchor.Locator)), true
	}
	p.viewKeys.SearchElsewhere = p.searchOtherFiles
	return p.viewKeys.Act(f.view, action)
}

// stepOn moves by change, section or file, and on into the next file at the end of this one.
func (p *Page) stepOn(action keymap.Action, step int) tea.Cmd {
	motion, isMotion := kit.MotionOf(action)
	if v := p.file().view; isMotion && v != nil && v.Move(motion) {
		return nil
	}
	if !p.stepFile(step) {
		return p.env.Say(kit.EdgeMessage(action))
	}
	if v := p.file().view; v != nil && (action == keymap.NextChange || action == keymap.PrevChange) {
		// To the first change going forward, and the last going back.
		back := map[int]view.Motion{1: view.PrevChange, -1: view.NextChange}[step]
		for v.Move(back) { //nolint:revive // The move is the work.
		}
	}
	return nil
}

func (p *Page) searchOtherFiles(query string, backward bool) bool {
	from := p.at
	for step := 1; step < len(p.files); step++ {
		i := (from + step) % len(p.files)
		if backward {
			i = (from - step + len(p.files)) % len(p.files)
		}
		if p.switchTo(i); p.file().view != nil && p.file().view.Search(query, backward) {
			return true
		}
	}
	p.switchTo(from)
	return false
}

// listChanges offers every change of every file, with the flagged ones first.
func (p *Page) listChanges() tea.Cmd {
	const most = 5000
	type stop struct {
		file int
		view.Link
		rank int
	}
	var stops []stop
	total := 0
	for i, f := range p.files {
		if f.view == nil {
			continue
		}
		total += f.diff.Stat.Total()
		for link, flagged := range diffview.Links(f.diff.Diff, most-len(stops)) {
			if len(p.files) > 1 {
				link.Label = styled.Join(kit.Muted(f.change.Path+"  "), link.Label)
			}
			stops = append(stops, stop{i, link, map[bool]int{false: 1}[flagged]})
		}
	}
	if len(stops) == 0 {
		return p.env.Say("No change here has a place to go to")
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.rank, b.rank) })
	title, labels := phrase.Plural(total, "change"), make([]styled.Line, len(stops))
	if len(stops) < total {
		title = fmt.Sprintf("%d of %s", len(stops), title)
	}
	for i, s := range stops {
		labels[i] = s.Label
	}
	return p.env.Pick(title, "go", labels, func(choice int) tea.Cmd {
		if p.switchTo(stops[choice].file); !p.file().view.GoTo(stops[choice].Anchor) {
			return p.env.Say("That change is to the file as a whole")
		}
		return nil
	})
}
