package editpage

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Seen says how far the reviewer has got with each change to a file. It is keyed
// by hashes, so a mark outlives a revision that leaves that file alone.
type Seen map[stored.FileChange]progress

type progress struct {
	// looked is set once the diff has been on screen, and ticked while it is marked as seen.
	looked, marked bool
	// left counts what of it has not been on screen, and noun names one of those.
	left int
	noun string
}

// Whole reports whether all of a change has been on screen, or it is marked as seen.
func (s Seen) Whole(change stored.FileChange) bool {
	a := s[change]
	return a.marked || a.looked && a.left == 0
}

// Missed names what of a change has not been on screen: its file, or a part of that.
func (s Seen) Missed(change stored.FileChange) string {
	if a := s[change]; a.looked {
		return phrase.Plural(a.left, a.noun) + " in " + change.Path
	}
	return change.Path
}

// tracker is nil for a file that one frame shows whole, as a picture or a removal.
func (f *file) tracker() view.Tracker {
	if t, tracks := f.view.(view.Tracker); tracks && f.change.After != "" {
		return t
	}
	return nil
}

// noteDrawn records what a frame has just shown of a file.
func (s Seen) noteDrawn(f *file) {
	a := s[f.change]
	if t := f.tracker(); t != nil {
		if left, noun := t.Unshown(); !a.looked || left < a.left {
			a.left, a.noun = left, noun
		}
	}
	a.looked = true
	s[f.change] = a
}

// subject is the change of the edit that a file on screen stands for.
func (p *Page) subject(f *file) stored.FileChange {
	for _, whole := range p.whole {
		if whole.change.Path == f.change.Path {
			return whole.change
		}
	}
	return f.change
}

func (p *Page) marked(f *file) bool { return p.seen[p.subject(f)].marked }

// unshown reports whether a file has changes that the reviewer has yet to be shown.
func (p *Page) unshown(f *file) bool {
	return p.notes != nil && f.err == nil && !p.marked(f) && !p.seen.Whole(f.change)
}

// toUnshown goes on through this file's changes, and then the other files'.
func (p *Page) toUnshown() tea.Cmd {
	for step := range p.files {
		i := (p.at + step) % len(p.files)
		if !p.unshown(p.files[i]) {
			continue
		}
		if i != p.at {
			p.switchTo(i)
		}
		if f := p.file(); f.tracker() != nil && p.seen[f.change].looked {
			f.tracker().ToUnshown()
		}
		return nil
	}
	if p.notes == nil {
		return p.env.Say("This has had its verdict. " + keymap.NextChange.Key() + " goes through its changes")
	}
	return p.env.Say("No change is left to show")
}

// missedLines say, before an approval, what has not been on screen. A round stands
// for the whole edit only if the revision before it had a verdict.
func (p *Page) missedLines(width int) []styled.Line {
	var missed, byRound []string
	for _, f := range p.whole {
		i := slices.IndexFunc(p.round, func(r *file) bool { return r.change.Path == f.change.Path })
		switch {
		case p.seen.Whole(f.change):
		case p.round != nil && p.judgedBefore() && (i < 0 || p.seen.Whole(p.round[i].change)):
			byRound = append(byRound, f.change.Path)
		default:
			missed = append(missed, p.seen.Missed(f.change))
		}
	}
	var lines, round []styled.Line
	if len(missed) > 0 {
		way := keymap.Back.Key() + ", then " + keymap.NextUnshown.Key() + ", takes you there."
		if p.inRound() && !p.judgedBefore() {
			way = keymap.Back.Key() + ", then " + keymap.Since.Key() + ", shows the whole edit."
		}
		lines = append(kit.WrapTextBeside(styled.New("! ", themes.Warning.Bold()), strings.Join(missed, ", "), width), kit.Muted("  "+way))
	}
	if len(byRound) > 0 {
		round = kit.WrapTextBeside(styled.New("◐ ", themes.Accent.Bold()), strings.Join(byRound, ", "), width)
	}
	return slices.Concat(kit.Section("You have not looked at", lines), kit.Section(fmt.Sprint("You saw only what changed since revision ", p.item.Reviewed), round))
}

// toggleMark marks the file as seen and turns to the next that is not, or takes the mark off.
func (p *Page) toggleMark() tea.Cmd {
	change := p.subject(p.file())
	a := p.seen[change]
	a.marked = !a.marked
	if p.seen[change] = a; !a.marked {
		return p.env.Say("No longer marked as seen: " + change.Path)
	}
	for step := range p.files {
		if i := (p.at + step) % len(p.files); !p.marked(p.files[i]) {
			p.switchTo(i)
			return nil
		}
	}
	return p.env.Say("Every file is marked as seen. Nothing is written until you approve with " + keymap.Approve.Key() + ".")
}

// saveMarks stores the marks, so that they outlast the screen.
func (p *Page) saveMarks() tea.Cmd {
	var marked []stored.FileChange
	for _, f := range p.whole {
		if p.seen[f.change].marked {
			marked = append(marked, f.change)
		}
	}
	desk, id := p.env.Desk, p.item.ID
	return kit.Save(p.env, func() (bool, error) { return true, desk.Edits.KeepTicks(id, marked) }, func(_ bool, err error) tea.Cmd {
		if err != nil {
			return p.env.Fail(err)
		}
		return nil
	})
}
