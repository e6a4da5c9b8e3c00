package editpage

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"docket/core/item"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// A file is one of the edit's. Its view is nil until its diff has been worked out.
type file struct {
	change stored.FileChange
	diff   item.FileDiff
	view   view.View
	// since is when the work began, and err why it failed.
	since time.Time
	err   error
}

func (f *file) waiting() bool { return f.view == nil && f.err == nil }

func (f *file) summary(width int) []styled.Line {
	if f.view == nil {
		return kit.ChangeLines(f.change, styled.Line{}, width)
	}
	return kit.ChangeLines(f.change, diffview.Stat(f.diff.Diff), width)
}

// hasDetail reports whether the file's view may cut short what is under the cursor.
func (f *file) hasDetail() bool {
	_, hasDetail := f.view.(view.Detailer)
	return hasDetail
}

// draw gives the file its view. It is slow work, and so is the view's first count of its changes.
func (f *file) draw() {
	if f.view = diffview.New(f.diff.Diff, string(f.change.Before), string(f.change.After)); f.tracker() != nil {
		f.tracker().Unshown()
	}
}

// loadNext works out one more diff, that of the file on screen first. It is
// called only while the page is on screen, so a page that is left stops working.
func (p *Page) loadNext() tea.Cmd {
	f := p.file()
	all := slices.Concat(p.files, p.whole)
	if i := slices.IndexFunc(all, (*file).waiting); p.loading || i < 0 {
		return nil
	} else if !f.waiting() {
		f = all[i]
	}
	p.loading, f.since = true, time.Now()
	desk, loaded := p.env.Desk, file{change: f.change}
	return kit.Do(p.env, func() (_ file, err error) {
		if loaded.diff, err = desk.Files.Compare(loaded.change); err == nil {
			loaded.draw()
		}
		return loaded, err
	}, func(loaded file, err error) tea.Cmd {
		if *f, f.err, p.loading = loaded, err, false; err != nil || !f.diff.Diff.Unfinished() {
			return nil
		}
		return p.refine(f)
	})
}

// refine recalculates in the background, and then swaps the view with the cursor kept.
func (p *Page) refine(f *file) tea.Cmd {
	refined := *f
	return kit.Do(p.env, func() (file, error) {
		refined.diff = refined.diff.Refined()
		refined.draw()
		return refined, nil
	}, func(refined file, err error) tea.Cmd {
		if err != nil {
			return nil // The results stay marked as needing recalculation.
		}
		p.viewKeys.DropRange(f.view)
		refined.view.Layout(max(1, p.width), max(1, p.viewHeight), p.env.ViewOptions())
		refined.view.GoTo(f.view.Cursor())
		refined.view.Select(false)
		*f = refined
		return nil
	})
}

func (p *Page) unloadedLines(f *file) []styled.Line {
	if f.err != nil {
		return kit.WrapBeside(styled.New(" ! ", themes.Danger.Bold()), styled.Plain("This file's changes cannot be shown: "+f.err.Error()), p.width)
	}
	text := fmt.Sprintf(" %s Comparing %s…", p.env.Spinner(), f.change.Path)
	if elapsed := time.Since(f.since); !f.since.IsZero() && elapsed >= time.Second {
		text += fmt.Sprintf(" %d s. You can move on meanwhile.", elapsed/time.Second)
	}
	return []styled.Line{{}, kit.Muted(text)}
}

// switchTo shows another file.
func (p *Page) switchTo(i int) {
	p.viewKeys.DropRange(p.file().view)
	p.at, p.resumed = i, nil
	// A move within it may follow before the next layout.
	if f := p.file(); f.view != nil {
		f.view.Layout(max(1, p.width), max(1, p.viewHeight), p.env.ViewOptions())
	}
}

func (p *Page) stepFile(step int) bool {
	next := p.at + step
	if next >= 0 && next < len(p.files) {
		p.switchTo(next)
	}
	return p.at == next
}

// version returns the path and the hash that a place in the file's view is in.
func (f *file) version(anchor view.Anchor) (string, stored.Hash) {
	if anchor.Old && f.change.Before != "" || f.change.After == "" {
		return cmp.Or(f.change.From, f.change.Path), f.change.Before
	}
	return f.change.Path, f.change.After
}
