package editpage

import (
	"fmt"

	"docket/core"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// inRound reports whether the page shows only what changed since the revision last reviewed.
func (p *Page) inRound() bool { return p.files[0] != p.whole[0] }

func filesOf(changes []core.FileChange) []*file {
	files := make([]*file, len(changes))
	for i, change := range changes {
		files[i] = &file{change: change}
	}
	return files
}

func (p *Page) showFiles(files []*file) {
	p.reader.DropRange(p.file().view)
	p.files, p.at, p.inEvidence = files, 0, false
}

// toggleRound turns between the whole edit and its latest round.
func (p *Page) toggleRound() tea.Cmd {
	item, desk := p.item, p.env.Desk
	switch {
	case item.Reviewed == 0:
		return p.env.Say("This is the first revision, so all of it is new")
	case p.inRound():
		p.showFiles(p.whole)
		return nil
	}
	return kit.Do(p.env, func() ([]core.FileChange, error) { return desk.Since(item.ID, item.Rev, item.Reviewed) }, func(changes []core.FileChange, err error) tea.Cmd {
		switch {
		case err != nil:
			return p.env.Fail(err)
		case len(changes) == 0:
			return p.env.Say(fmt.Sprintf("The edit's changes are just what they were in revision %d", item.Reviewed))
		}
		p.showFiles(filesOf(changes))
		return nil
	})
}

func (p *Page) roundNotice() string {
	return fmt.Sprintf("Only what changed since revision %d is shown. Press %s for the whole edit", p.item.Reviewed, keymap.Since.Key())
}

// subject is the change of the edit that a file on screen stands for. To see how a
// file differs from a revision already reviewed is to have looked at it.
func (p *Page) subject(f *file) core.FileChange {
	for _, whole := range p.whole {
		if whole.change.Path == f.change.Path {
			return whole.change
		}
	}
	return f.change
}

// keepTicks stores the marks, so that they outlast the screen.
func (p *Page) keepTicks() tea.Cmd {
	var marked []core.FileChange
	for _, f := range p.whole {
		if p.seen[f.change] == ticked {
			marked = append(marked, f.change)
		}
	}
	desk, id := p.env.Desk, p.item.ID
	return kit.Save(p.env, func() (bool, error) { return true, desk.KeepTicks(id, marked) }, func(_ bool, err error) tea.Cmd {
		if err != nil {
			return p.env.Fail(err)
		}
		return nil
	})
}
