package print

import (
	"docket/core/item"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/themes"
)

// DefaultOptions lays a diff out side by side where there is room.
func (p *Printer) DefaultOptions() view.Options {
	const splitFrom = 110
	return view.Options{Split: p.Width >= splitFrom, Wrap: true}
}

func fileTitle(f item.FileDiff) styled.Line {
	mark, ink := diffview.StatusMark(f.Status)
	name := f.Path
	if f.From != "" {
		name = f.From + " → " + f.Path
	}
	return styled.New(mark+" ", ink.Bold()).Add(name, themes.Text.Bold())
}

// Diffs prints each file's changes, and reports false if full cut them short.
func (p *Printer) Diffs(files []item.FileDiff, options view.Options, full func() bool) bool {
	for i, f := range files {
		if i > 0 {
			p.Blank()
		}
		p.line(styled.Join(fileTitle(f), muted("  "+string(f.Status)+"  "+f.Hashes()+"  "), diffview.Stat(f.Diff)))
		for _, note := range diffview.Notes(f.Diff) {
			p.line(note)
		}
		if !f.Diff.Identical && (f.Diff.Content == nil || f.Diff.Content.Stat().Total() > 0) {
			for line := range diffview.New(f.Diff, string(f.Before), string(f.After)).Print(p.Width, options) {
				if full() {
					return false
				}
				p.line(line)
			}
		}
		if f.Diff.Content != nil {
			for _, part := range diffview.Unseen(f.Diff) {
				p.line(part)
			}
		}
	}
	return true
}

// Stat prints a line for each file.
func (p *Printer) Stat(files []item.FileDiff) {
	rows := make([][]styled.Line, len(files))
	for i, f := range files {
		rows[i] = []styled.Line{fileTitle(f), muted(string(f.Status)), diffview.Stat(f.Diff)}
	}
	p.table(rows)
}
