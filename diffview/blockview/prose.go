package blockview

import (
	"fmt"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/textview"
	"docket/parsers/align"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/text"
	"docket/themes"
)

// differing returns the words of an edited paragraph to pick out in a version.
func differing(p *blockdiff.Pair, s side) []align.Span {
	if !p.Edited {
		return nil
	}
	inOld, inNew := align.Words(p.Old.Current(), p.New.Current())
	spans := [2][]align.Span{inOld, inNew}[s]
	// The spans are of the text as it reads now, and what is drawn has the tracked deletions too.
	for passage := range blockOn(p, s).Passages() {
		for i := 0; passage.Mark.Track.Gone() && i < len(spans); i++ {
			if spans[i].Start >= passage.Start {
				spans[i].Start += passage.End - passage.Start
			}
			if spans[i].End > passage.Start {
				spans[i].End += passage.End - passage.Start
			}
		}
	}
	return spans
}

// paragraph returns the rows of a paragraph, hanging from its list number.
func (m *model) paragraph(b *blocks.Block, words []align.Span, width int) []styled.Line {
	const deepest = 4
	var lead styled.Line
	if b.Number != "" {
		lead = styled.New(strings.Repeat("  ", min(b.Indent, deepest))+b.Number+" ", headingStyle(b))
	}
	lines := paint(b, words)
	if width > 0 && lead.Width() > width/2 {
		lines[0], lead = styled.Join(lead, lines[0]), styled.Line{}
	}
	var rows []styled.Line
	for _, line := range lines {
		for _, row := range m.wrap(line, max(0, width-lead.Width())) {
			rows = append(rows, styled.Join(lead, row))
			lead = styled.Space(lead.Width(), themes.Plain)
		}
	}
	return rows
}

// wrap highlights what is searched for, and folds a line unless the width is 0.
func (m *model) wrap(line styled.Line, width int) []styled.Line {
	line = line.Highlight(m.query)
	if width == 0 {
		return []styled.Line{line}
	}
	return line.Wrap(width)
}

func headingStyle(b *blocks.Block) themes.Style {
	if b.Heading > 0 {
		return themes.Accent.Bold()
	}
	return themes.Style{}
}

func markInk(mark blocks.Mark) themes.Ink {
	switch {
	case mark.Hidden != "":
		return themes.Warning
	case mark.Track.Gone():
		return themes.Removed
	case mark.Track != blocks.Untracked:
		return themes.Added
	}
	return themes.Muted
}

// A paragraphWriter writes a paragraph, starting a line at each of its breaks.
type paragraphWriter struct {
	done []styled.Line
	line styled.Builder
	open blocks.Mark
}

// paint returns a paragraph's lines. Marked text stands in brackets that say its
// mark, which needs no colour to be seen. The line's paper is the side's to add.
func paint(b *blocks.Block, words []align.Span) []styled.Line {
	var p paragraphWriter
	runs, pins := b.Runs, b.Pins
	for at := 0; ; {
		for ; len(pins) > 0 && pins[0].At <= at; pins = pins[1:] {
			p.line.Add("["+pins[0].Label+"]", themes.Muted.Style())
		}
		if at >= len(b.Text) {
			break
		}
		for len(runs) > 0 && runs[0].End <= at {
			runs = runs[1:]
		}
		for len(words) > 0 && words[0].End <= at {
			words = words[1:]
		}
		run := blocks.Run{End: len(b.Text)}
		if len(runs) > 0 {
			run = runs[0]
		}
		end, style := run.End, headingStyle(b)
		style.Bold, style.Underline = style.Bold || run.Bold, run.Underline
		p.mark(run.Mark)
		if run.Mark != (blocks.Mark{}) {
			style.Ink = markInk(run.Mark)
		}
		if len(pins) > 0 {
			end = min(end, pins[0].At)
		}
		blanks := false
		switch {
		case len(words) == 0 || run.Mark.Track.Gone():
		case words[0].Start <= at:
			end, style.Paper, style.Ink = min(end, words[0].End), picked, themes.Text
			blanks = strings.TrimSpace(b.Text[words[0].Start:words[0].End]) == ""
		default:
			end = min(end, words[0].Start)
		}
		for end < len(b.Text) && !align.BetweenGraphemes(b.Text, end) {
			end++
		}
		p.write(b.Text[at:end], style, blanks)
		at = end
	}
	p.mark(blocks.Mark{})
	return append(p.done, p.line.Line())
}

// picked is the paper of words that differ, until tint gives them their side's.
const picked = themes.AddedWord

func (p *paragraphWriter) mark(mark blocks.Mark) {
	mark.Struck = false // The text has its own marks for that.
	if mark == p.open {
		return
	}
	if p.open != (blocks.Mark{}) {
		p.line.Add("]", markInk(p.open).Style())
	}
	p.open = mark
	if mark != (blocks.Mark{}) {
		p.line.Add("["+mark.String()+": ", markInk(mark).Style())
	}
}

// write adds text. Blanks are given marks only where they are what differs.
func (p *paragraphWriter) write(s string, style themes.Style, onlyBlanks bool) {
	differs := style.Paper == picked
	for {
		i := strings.IndexFunc(s, func(r rune) bool {
			return r == '\n' || r == '\t' || r == '\u00ad' && !differs || r == ' ' && onlyBlanks || styled.LooksOrdinary(r) && (onlyBlanks || differs)
		})
		if i < 0 {
			p.line.Add(s, style)
			return
		}
		p.line.Add(s[:i], style)
		r := []rune(s[i:min(len(s), i+4)])[0]
		s = s[i+len(string(r)):]
		switch {
		case r == '\n':
			if differs {
				p.line.Add("↵", style)
			}
			p.done, p.line = append(p.done, p.line.Line()), styled.Builder{}
		case r == '\t' && differs:
			p.line.Add("→ ", style)
		case r == '\t':
			p.line.Add("  ", style)
		case r == ' ':
			p.line.Add("·", style)
		case r != '\u00ad':
			p.line.Add(fmt.Sprintf("‹U+%04X›", r), style)
		}
	}
}

// line returns one line of a page, a cell or an output.
func (m *model) line(it *item, s side) styled.Line {
	b := blockOn(it.pair, s)
	painter := m.painters[b]
	if painter == nil {
		if len(m.painters) >= cacheSize {
			clear(m.painters)
		}
		painter = textview.NewPainter(text.Of(b.Text), b.Language)
		m.painters[b] = painter
	}
	if it.state == same {
		return painter.Line(it.line[s])
	}
	return painter.Changed(it.line[s], s == oldSide, it.words(s))
}

// words returns what differs in a line. Where lines break at the margin, one new
// word shifts all that follow, so the whole stretch is compared at once.
func (it *item) words(s side) []align.Span {
	d, h := it.pair.Lines, it.stretch
	switch {
	case h == nil || h.ALen == 0 || h.BLen == 0:
		return nil
	case it.pair.New.Flowing:
		if h.words == nil {
			a, b := blockdiff.Join(d.Before(), h.A, h.ALen), blockdiff.Join(d.After(), h.B, h.BLen)
			inOld, inNew := align.Words(strings.ReplaceAll(a, "\n", " "), strings.ReplaceAll(b, "\n", " "))
			h.words = &[2][][]align.Span{byLine(a, inOld), byLine(b, inNew)}
		}
		return h.words[s][it.line[s]-[2]int{h.A, h.B}[s]]
	case it.state == edited:
		inOld, inNew := align.Words(d.Before().At(it.line[oldSide]), d.After().At(it.line[newSide]))
		return [2][]align.Span{inOld, inNew}[s]
	}
	return nil
}

// byLine shares out spans of a text among its lines.
func byLine(lines string, spans []align.Span) [][]align.Span {
	var all [][]align.Span
	start := 0
	for line := range strings.SplitSeq(lines, "\n") {
		var own []align.Span
		for len(spans) > 0 && spans[0].End <= start {
			spans = spans[1:]
		}
		for _, span := range spans {
			if span.Start >= start+len(line) {
				break
			}
			if line != "" {
				own = append(own, align.Span{Start: max(0, span.Start-start), End: min(len(line), span.End-start)})
			}
		}
		all, start = append(all, own), start+len(line)+1
	}
	return all
}
