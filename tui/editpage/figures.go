package editpage

import (
	"slices"
	"strings"

	"docket/core/figures"
	"docket/core/item"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/themes"
	"docket/tui/kit"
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
		if e.evidence != nil && f.Match != nil && f.Match.Evidence == e.index {
			matches = append(matches, f.Match.Text)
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
	if f.Status == figures.Near {
		return kit.Marked("!", themes.Warning, p.item.FigureWords(f))
	}
	return kit.Marked("?", themes.Changed, p.item.FigureWords(f))
}

// figureCount is the header's account of them, or nothing.
func (p *Page) figureCount() styled.Line {
	switch r := p.item.Figures; {
	case r == nil || r.Summary() == "":
		return styled.Line{}
	case r.Near > 0:
		return kit.Marked("!", themes.Warning, r.Summary())
	case r.Unsourced > 0 || len(r.LeftOut) > 0:
		return kit.Marked("?", themes.Changed, r.Summary())
	default:
		return kit.Marked("✓", themes.Good, r.Summary())
	}
}

func (p *Page) figureDetails(width int) (lines []styled.Line) {
	if p.item.Figures == nil {
		return nil
	}
	for _, f := range p.item.Figures.Figures {
		if f.Status == figures.Traced {
			lines = append(lines, kit.WrapTextBeside(styled.New("✓ ", themes.Good.Bold()), p.item.FigureWords(f), width)...)
		} else {
			lines = append(lines, p.figureLine(f).Wrap(width)...)
		}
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

// untracedFigures is the figures that were not traced, with one that a place repeats given once.
func untracedFigures(it *item.Item) []figures.Figure {
	return slices.CompactFunc(it.DoubtfulFigures(), func(a, b figures.Figure) bool { return a.Path == b.Path && a.Locator == b.Locator && a.Text == b.Text })
}

// untracedLines are the first few figures that were not traced.
func (p *Page) untracedLines(it *item.Item, width int) (lines []styled.Line) {
	const listed = 2
	all := untracedFigures(it)
	for _, f := range all[:min(listed, len(all))] {
		lines = append(lines, p.figureLine(f).Wrap(width)...)
	}
	if len(all) > listed {
		lines = append(lines, kit.Muted("  and more: "+it.Figures.Summary()))
	}
	return lines
}
