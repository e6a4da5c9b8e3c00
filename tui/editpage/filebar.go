package editpage

import (
	"fmt"
	"path"
	"slices"

	"docket/core/phrase"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"
)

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
			lines = diffview.Asides(f.diff.Diff)
		}
		more := fmt.Sprintf("%s: all %d", keymap.Details.Key(), len(lines))
		for _, line := range kit.LimitRows(lines, max(1, height/10), p.width-1, more) {
			rows = append(rows, kit.Row{Line: kit.Pad(line)})
		}
	}
	return rows
}

// fileRule names the file on screen. Its hashes give way first, then its counts, then
// the start of its name; what happens to it, and the place in it, never do.
func (p *Page) fileRule(focused bool) kit.Row {
	f := p.file()
	var fate, stat, position styled.Line
	if word := string(f.change.Status()); word != "modified" {
		_, ink := diffview.StatusMark(f.change.Status())
		fate = styled.New(" "+word, ink.Bold())
	}
	if p.marked(f) {
		fate = fate.Add(" ✓ seen", themes.Good.Style())
	}
	if f.view != nil {
		stat, position = kit.Pad(kit.Pad(diffview.Stat(f.diff.Diff))), p.position(f)
	}
	const trim, leastName = 7, 12
	name, room := kit.PaneTitle(kit.ChangeName(f.change), focused), p.width-position.Width()-fate.Width()-trim
	for _, extra := range []styled.Line{styled.Join(kit.Muted("  "+f.change.Hashes()), stat), stat} {
		if name.Width()+extra.Width() <= room {
			return kit.Rule(styled.Join(name, fate, extra), position, p.width)
		}
	}
	if room = max(room, leastName); name.Width() > room {
		name = styled.Join(kit.Muted("…"), name.Cut(name.Width()-room+1, name.Width()))
	}
	return kit.Rule(styled.Join(name, fate), position, p.width)
}

func (p *Page) position(f *file) (line styled.Line) {
	if at, total := f.view.Position(); at > 0 {
		line = kit.Muted(fmt.Sprintf("change %d of %d", at, total))
	} else if total > 0 {
		line = kit.Muted(phrase.Plural(total, "change"))
	}
	if p.seen[f.change].looked && p.unshown(f) {
		line = styled.Join(line, kit.Muted(" · ")).Add("more to see", themes.Changed.Style())
	}
	return line
}

// strip returns the row of files, scrolled to the one on screen, and the column where each ends.
func (p *Page) strip() (styled.Line, []int) {
	label := kit.Muted(fmt.Sprintf(" File %d of %d ", p.at+1, len(p.files)))
	var b styled.Builder
	ends, from := make([]int, len(p.files)), 0
	for i, f := range p.files {
		mark, ink := diffview.StatusMark(f.change.Status())
		if p.marked(f) {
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
	left := kit.ScrollTo(0, from, ends[p.at]+room/4, b.Width(), room)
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
