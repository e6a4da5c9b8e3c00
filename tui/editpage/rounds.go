package editpage

import (
	"fmt"
	"slices"

	"docket/core/stored"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// inRound reports whether the page shows only what changed since the revision last reviewed.
func (p *Page) inRound() bool { return p.files[0] != p.whole[0] }

func filesOf(changes []stored.FileChange) []*file {
	files := make([]*file, len(changes))
	for i, change := range changes {
		files[i] = &file{change: change}
	}
	return files
}

func (p *Page) showFiles(files []*file) {
	p.viewKeys.DropRange(p.file().view)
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
	case p.round != nil:
		p.showFiles(p.round)
		return nil
	}
	return kit.Do(p.env, func() ([]stored.FileChange, error) { return desk.Edits.Since(item.ID, item.Rev, item.Reviewed) }, func(changes []stored.FileChange, err error) tea.Cmd {
		switch {
		case err != nil:
			return p.env.Fail(err)
		case len(changes) == 0:
			return p.env.Say(fmt.Sprintf("The edit's changes are just what they were in revision %d", item.Reviewed))
		}
		p.round = filesOf(changes)
		p.showFiles(p.round)
		return nil
	})
}

// judgedBefore reports whether the revision that a round starts from had a verdict, or was reworked by a reviewer.
func (p *Page) judgedBefore() bool {
	item := p.item
	return item.Verdict != nil && item.Verdict.Rev == item.Reviewed || slices.ContainsFunc(item.Reworks, func(r stored.Rework) bool { return r.Rev == item.Reviewed+1 })
}

func (p *Page) roundNotice() string {
	if !p.judgedBefore() {
		return fmt.Sprintf("Only what changed since revision %d is shown, and nobody reviewed that one. Press %s for the whole edit", p.item.Reviewed, keymap.Since.Key())
	}
	return fmt.Sprintf("Only what changed since revision %d is shown. Press %s for the whole edit", p.item.Reviewed, keymap.Since.Key())
}
