package editpage

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"docket/core"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// A file is one of the edit's. Its view is nil until its diff has been worked out.
type file struct {
	change core.FileChange
	diff   core.FileDiff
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

// cuts reports whether the file's view may cut short what is under the cursor.
func (f *file) cuts() bool {
	_, cuts := f.view.(view.Detailer)
	return cuts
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
		if loaded.diff, err = desk.Compare(loaded.change); err == nil {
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
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
		defer cancel()
		refined.diff = refined.diff.Refined(ctx)
		refined.draw()
		return refined, nil
	}, func(refined file, err error) tea.Cmd {
		if err != nil {
			return nil // The results stay marked as needing recalculation.
		}
		p.reader.DropRange(f.view)
		refined.view.Layout(max(1, p.width), max(1, p.viewHeight), p.env.ViewOptions())
		refined.view.GoTo(f.view.Cursor())
		refined.view.Select(false)
		*f = refined
		return nil
	})
}

func (p *Page) unloadedLines(f *file) []styled.Line {
	if f.err != nil {
		return kit.Hang(styled.New(" ! ", themes.Danger.Bold()), styled.Plain("This file's changes cannot be shown: "+f.err.Error()), p.width)
	}
	text := fmt.Sprintf(" %s Comparing %s…", p.env.Spinner(), f.change.Path)
	if elapsed := time.Since(f.since); !f.since.IsZero() && elapsed >= time.Second {
		text += fmt.Sprintf(" %d s. You can move on meanwhile.", elapsed/time.Second)
	}
	return []styled.Line{{}, kit.Muted(text)}
}

// turnTo shows another file.
func (p *Page) turnTo(i int) {
	p.reader.DropRange(p.file().view)
	p.at = i
	// A move within it may follow before the next layout.
	if f := p.file(); f.view != nil {
		f.view.Layout(max(1, p.width), max(1, p.viewHeight), p.env.ViewOptions())
	}
}

func (p *Page) stepFile(step int) bool {
	next := p.at + step
	if next >= 0 && next < len(p.files) {
		p.turnTo(next)
	}
	return p.at == next
}

// fileRows are the rows between the header and the diff.
func (p *Page) fileRows(height int) []kit.Row {
	var rows []kit.Row
	if len(p.files) > 1 {
		strip, _ := p.strip()
		rows = kit.Rows(strip)
	}
	rows = append(rows, p.fileRule(false))
	if f := p.file(); f.view != nil {
		lines := diffview.Notes(f.diff.Diff)
		if f.diff.Warning == "" {
			lines = append(diffview.Unseen(f.diff.Diff), lines...)
		}
		more := fmt.Sprintf("%s: all %d", keymap.Details.Key(), len(lines))
		for _, line := range kit.Cap(lines, max(1, height/10), p.width-1, more) {
			rows = append(rows, kit.Row{Line: kit.Pad(line)})
		}
	}
	return rows
}

func (p *Page) fileRule(focused bool) kit.Row {
	f := p.file()
	title, position := kit.PaneTitle(kit.ChangeName(f.change), focused), styled.Line{}
	if word := string(f.change.Status()); word != "modified" {
		_, ink := diffview.StatusMark(f.change.Status())
		title = title.Add(" "+word, ink.Bold())
	}
	if p.ticked(f) {
		title = title.Add(" ✓ seen", themes.Good.Style())
	}
	stat := styled.Line{}
	if f.view != nil {
		stat = kit.Pad(kit.Pad(diffview.Stat(f.diff.Diff)))
		if at, total := f.view.Position(); at > 0 {
			position = kit.Muted(fmt.Sprintf("change %d of %d", at, total))
		} else if total > 0 {
			position = kit.Muted(core.Plural(total, "change"))
		}
		if a := p.seen[f.change]; a.looked && p.unshown(f) {
			position = styled.Join(position, kit.Muted(" · ")).Add("more to see", themes.Changed.Style())
		}
	}
	const trim = 7
	if full := styled.Join(title, kit.Muted("  "+f.change.Hashes()), stat); full.Width()+position.Width()+trim <= p.width {
		return kit.Rule(full, position, p.width)
	}
	return kit.Rule(styled.Join(title, stat), position, p.width)
}

// strip returns the row of files, scrolled to the one on screen, and the column where each ends.
func (p *Page) strip() (styled.Line, []int) {
	label := kit.Muted(fmt.Sprintf(" File %d of %d ", p.at+1, len(p.files)))
	var b styled.Builder
	ends, from := make([]int, len(p.files)), 0
	for i, f := range p.files {
		mark, ink := diffview.StatusMark(f.change.Status())
		if p.ticked(f) {
			mark, ink = "✓", themes.Good
		}
		tab := styled.New(mark+" ", ink.Bold()).Add(path.Base(f.change.Path), themes.Style{Bold: i == p.at})
		if i == p.at {
			from = b.Width()
			b.Append(styled.Join(styled.Plain("["), tab, styled.Plain("]")).On(themes.Bar))
		} else {
			b.Append(styled.Join(kit.Pad(tab), styled.Plain(" ")))
		}
		b.Add(" ", themes.Style{})
		ends[i] = b.Width()
	}
	room := p.width - label.Width()
	left := kit.Reveal(0, from, ends[p.at]+room/4, b.Width(), room)
	for i := range ends {
		ends[i] += label.Width() - left
	}
	return styled.Join(label, b.Line().Cut(left, b.Width())), ends
}

// fileAt returns the file whose name in the strip was clicked.
func (p *Page) fileAt(m kit.Mouse) (int, bool) {
	if rule := slices.IndexFunc(p.top, func(row kit.Row) bool { return row.Rule }); len(p.files) < 2 || m.Y != rule-1 {
		return 0, false
	}
	_, ends := p.strip()
	i := slices.IndexFunc(ends, func(end int) bool { return m.X < end })
	return i, i >= 0
}

// version returns the path and the hash that a place in the file's view is in.
func (f *file) version(anchor view.Anchor) (string, core.Hash) {
	if anchor.Old && f.change.Before != "" || f.change.After == "" {
		return cmp.Or(f.change.From, f.change.Path), f.change.Before
	}
	return f.change.Path, f.change.After
}
