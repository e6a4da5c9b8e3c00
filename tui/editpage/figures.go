package editpage

import (
	"slices"
	"strings"

	"docket/core/figures"
	"docket/core/item"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// figuresHere are those at the diff's cursor.
func (p *Page) figuresHere() (here []figures.Figure) {
	f := p.file()
	if p.item.Figures == nil || f.view == nil || p.inEvidence {
		return nil
	}
	at := f.view.Cursor()
	for _, figure := range p.item.Figures.Figures {
		if figure.Path == f.change.Path && figure.Locator == at.Locator && !at.Old {
			here = append(here, figure)
		}
	}
	return here
}

// figureMatches returns what an entry has to do with some figures: the texts that match
// them in a citation, and whether it bears on any.
func (e entry) figureMatches(here []figures.Figure) (matches []string, highlighted bool) {
	for _, f := range here {
		for _, m := range f.Sources() {
			if e.evidence != nil && m.Evidence == e.index {
				matches = append(matches, m.Text)
			}
		}
		highlighted = highlighted || e.figure != nil && e.figure.Path == f.Path && e.figure.Locator == f.Locator
	}
	return matches, highlighted || len(matches) > 0
}

// matchLine is a citation with its text from just before the first match, and every match picked out.
func matchLine(ev *item.Evidence, matches []string) styled.Line {
	const lead = 3 // Words.
	line, text := source(ev), strings.Join(strings.Fields(ev.Text), " ")
	first := strings.Index(text, matches[0])
	if first < 0 {
		return line.Add("has ", themes.Muted.Style()).Add(strings.Join(matches, ", "), themes.Accent.Bold())
	}
	if words := strings.Split(text[:first], " "); len(words) > lead+2 {
		text = "…" + strings.Join(words[len(words)-lead-1:], " ") + text[first:]
	}
	for text = kit.OneLine(text); text != ""; {
		at, match := len(text), ""
		for _, m := range matches {
			if i := strings.Index(text, m); i >= 0 && i < at {
				at, match = i, m
			}
		}
		line, text = line.Add(text[:at], themes.Style{}).Add(match, themes.Text.Bold().On(themes.Alert)), text[at+len(match):]
	}
	return line
}

func (p *Page) figureLine(f figures.Figure) styled.Line {
	if len(p.whole) == 1 {
		// With one file, its name goes without saying.
		f.Path, f.Locator = f.Locator, ""
	}
	switch f.Status {
	case figures.Traced:
		return styled.New("✓ ", themes.Good.Bold()).Add(p.item.FigureWords(f), themes.Style{})
	case figures.Computed:
		return styled.New("= ", themes.Accent.Bold()).Add(p.item.FigureWords(f), themes.Style{})
	case figures.Unsourced:
		return kit.Marked("?", themes.Changed, p.item.FigureWords(f))
	}
	return kit.Marked("!", themes.Warning, p.item.FigureWords(f))
}

// openSources shows where some figures stand in the evidence, one place after another, those to check first.
func (p *Page) openSources(all []figures.Figure) tea.Cmd {
	var sources []kit.Source
	for _, f := range (&figures.Report{Figures: all}).Ranked() {
		for _, m := range f.Sources() {
			ev := p.item.Evidence[m.Evidence]
			source := kit.Source{Label: m.Text, Path: ev.Path, Hash: ev.Hash, Locator: m.Locator, Note: p.figureLine(f)}
			if !slices.ContainsFunc(sources, func(s kit.Source) bool {
				return s.Label == m.Text && s.Path == ev.Path && s.Locator == m.Locator
			}) {
				sources = append(sources, source)
			}
		}
	}
	switch {
	case len(sources) > 0:
		return p.env.OpenSource(sources...)
	case len(all) > 0:
		return p.env.Say(all[0].Text + " has no cited source")
	}
	return p.env.Say("There is no new figure here")
}

// figuresInHand are those that the cursor is on, in the diff or in the pane below it.
func (p *Page) figuresInHand() []figures.Figure {
	if !p.inEvidence {
		return p.figuresHere()
	} else if f := p.entry().figure; f != nil {
		return []figures.Figure{*f}
	}
	return nil
}

// sourceHints offers the key to a figure's sources, where it leads somewhere.
func (p *Page) sourceHints() []kit.Hint {
	if slices.ContainsFunc(p.figuresInHand(), func(f figures.Figure) bool { return len(f.Sources()) > 0 }) {
		return []kit.Hint{kit.HintOf(keymap.FigureSources)}
	}
	return nil
}

// figureCount is the header's account of them, or nothing. The short form is for one with counts after its first.
func (p *Page) figureCount(short bool) styled.Line {
	r := p.item.Figures
	if r == nil || r.Total() == 0 {
		return styled.Line{}
	}
	summary := r.Summary()
	if short && r.Computed+r.Doubtful > 0 {
		summary = strings.Replace(summary, " figures", "", 1)
	}
	switch {
	case r.Near+r.Doubtful > 0:
		return kit.Marked("!", themes.Warning, summary)
	case r.Unsourced > 0 || len(r.LeftOut) > 0:
		return kit.Marked("?", themes.Changed, summary)
	}
	return kit.Marked("✓", themes.Good, summary)
}

func (p *Page) figureDetails(width int) (lines []styled.Line) {
	if p.item.Figures == nil {
		return nil
	}
	for _, f := range p.item.Figures.Figures {
		lines = append(lines, p.figureLine(f).Wrap(width)...)
	}
	for _, sentence := range p.item.Figures.LeftOut {
		lines = append(lines, kit.Muted(sentence).Wrap(width)...)
	}
	return lines
}

func (p *Page) goToFigure(f *figures.Figure) bool {
	i := slices.IndexFunc(p.files, func(file *file) bool { return file.change.Path == f.Path && file.view != nil })
	if i < 0 {
		return false
	}
	p.switchTo(i)
	return p.file().view.GoTo(view.Anchor{Locator: f.Locator})
}

// distinct gives a figure that a place repeats once.
func distinct(all []figures.Figure) []figures.Figure {
	return slices.CompactFunc(all, func(a, b figures.Figure) bool {
		return a.Path == b.Path && a.Locator == b.Locator && a.Text == b.Text && a.Status == b.Status
	})
}

// listedFigures are those that have a row below the diff: all that are not traced.
func (p *Page) listedFigures() []figures.Figure {
	if p.item.Figures == nil {
		return nil
	}
	return distinct(slices.DeleteFunc(p.item.Figures.Ranked(), func(f figures.Figure) bool { return f.Status == figures.Traced }))
}

// untracedLines are the first few figures that were not traced.
func (p *Page) untracedLines(it *item.Item, width int) (lines []styled.Line) {
	const listed = 2
	all := distinct(it.UnsupportedFigures())
	for _, f := range all[:min(listed, len(all))] {
		lines = append(lines, p.figureLine(f).Wrap(width)...)
	}
	if len(all) > listed {
		lines = append(lines, kit.Muted("  and more: "+it.Figures.Summary()))
	}
	return lines
}

// computedRows counts the sums that give way in a pane of some height.
func (p *Page) computedRows(height int) int {
	const roomy = 30
	if height >= roomy {
		return 0
	}
	return len(slices.DeleteFunc(p.listedFigures(), func(f figures.Figure) bool { return f.Status != figures.Computed }))
}
