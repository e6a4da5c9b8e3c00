package docx

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/hidden"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// A span is text of one script from one element.
type span struct {
	notation.Span
	look     *runLook
	script   script
	track    blocks.Track
	author   string
	tracking *account.Rest
	field    *blocks.Field
	inLink   bool
}

// writeFrom adds the text of an element, which is editable if changing the element changes just that.
// Text that no element holds, such as the brackets of an equation, has none.
func (p paragraph) writeFrom(text string, n *ooxml.Node, editable bool) {
	if text == "" {
		return
	}
	s := span{look: p.look, track: p.track, author: p.author, tracking: p.tracking}
	if s.Style = p.look.style; s.Level == notation.Baseline {
		s.Level = p.shifted(text)
	}
	s.field = p.bound
	for _, f := range p.open {
		s.field, s.inLink = cmp.Or(s.field, f.result), s.inLink || f.keyword == "HYPERLINK"
		if f.ended && !p.track.Gone() && len(f.text) < longestResult {
			f.text += text
		}
	}
	if p.origin != nil {
		p.origin.add(piece{
			node: n, text: text, style: s.Style, symbols: p.look.symbols, editable: editable && !p.inMath,
			special: s.inLink || p.draw(p.look, latin, false).hidden != "" || len(p.open) > 0,
		})
	}
	start := 0
	for i, r := range text {
		if script := p.look.scriptOf(r); i == 0 {
			s.script = script
		} else if script != s.script {
			s.Text = text[start:i]
			p.spans, s.script, start = append(p.spans, s), script, i
		}
	}
	s.Text = text[start:]
	p.spans = append(p.spans, s)
}

// shifted gives the level of a few digits that are moved up or down from the text before them, as a note's mark may be.
func (p paragraph) shifted(text string) notation.Level {
	const mostDigits, leastShift = 3, 0.15
	own := p.look.measure
	if own.rise == 0 || len(p.spans) == 0 || len(text) > mostDigits || strings.Trim(text, "0123456789") != "" {
		return notation.Baseline
	}
	switch before := p.spans[len(p.spans)-1]; {
	case own.rise == before.look.measure.rise:
		return before.Level
	case own.rise-before.look.measure.rise >= own.size*leastShift:
		return notation.Raised
	case before.look.measure.rise-own.rise >= own.size*leastShift:
		return notation.Lowered
	}
	return notation.Baseline
}

// notate writes raised, lowered and struck text in the spans. What a tracked change deletes has no say in how the rest is written.
func notate(spans []span) {
	for _, gone := range []bool{false, true} {
		var plain []notation.Span
		for _, s := range spans {
			if s.track.Gone() == gone {
				plain = append(plain, s.Span)
			}
		}
		pieces := notation.Pieces(plain)
		for i := range spans {
			if spans[i].track.Gone() == gone {
				spans[i].Text, pieces = pieces[0], pieces[1:]
			}
		}
	}
}

// finish puts the text together, and reports whether any of it is East Asian.
func (p paragraph) finish() (hasEastAsian bool) {
	b, spans := p.block, p.spans
	styled := slices.ContainsFunc(spans, func(s span) bool { return s.Style != notation.Style{} })
	if styled {
		notate(spans)
	}
	starts, texts := make([]int, 1, 16), make([]string, 0, 16)
	for _, s := range spans {
		starts, texts = append(starts, starts[len(starts)-1]+len(s.Text)), append(texts, s.Text)
	}
	b.Text, b.Runs = strings.Join(texts, ""), slices.Grow(b.Runs, min(len(spans), 4))
	var parts []notation.Part
	if styled {
		parts = notation.Parts(b.Text)
	}
	for i, s := range spans {
		for len(parts) > 0 && (parts[0].End <= starts[i] || parts[0].Level == notation.Baseline) {
			parts = parts[1:]
		}
		d := p.draw(s.look, s.script, s.Level != notation.Baseline && len(parts) > 0 && parts[0].Start < starts[i+1])
		addRun(b, blocks.Run{
			End: starts[i+1], Bold: s.look.bold, Underline: s.look.underline || s.inLink, Look: d.look, Field: s.field, Tracking: s.tracking,
			Mark: blocks.Mark{Track: s.track, Author: s.author, Hidden: string(cmp.Or(d.hidden, p.concealed)), Struck: s.Struck},
		})
		hasEastAsian = hasEastAsian || s.script == eastAsian
	}
	showBlanks(b)
	for _, a := range p.anchors {
		a.At = starts[a.At]
		b.Anchors = append(b.Anchors, a)
	}
	for i, pin := range b.Pins {
		b.Pins[i].At = starts[pin.At]
	}
	return hasEastAsian
}

func addRun(b *blocks.Block, run blocks.Run) {
	if last := len(b.Runs) - 1; last >= 0 {
		before := b.Runs[last]
		if before.End = run.End; before == run {
			b.Runs[last] = run
			return
		}
	}
	b.Runs = append(b.Runs, run)
}

// showBlanks takes the mark off hidden text that is only blanks, which look the same in any colour or size.
func showBlanks(b *blocks.Block) {
	start, first := 0, 0
	for i, r := range b.Runs {
		if i+1 < len(b.Runs) && b.Runs[i+1].Mark.Hidden == r.Mark.Hidden {
			continue
		}
		if why := hidden.Reason(r.Mark.Hidden); why != "" && why != hidden.Marked && strings.TrimSpace(b.Text[start:r.End]) == "" {
			for k := first; k <= i; k++ {
				b.Runs[k].Mark.Hidden = ""
			}
		}
		start, first = r.End, i+1
	}
}

// conceal marks all that is seen of the text in a block as hidden for a reason.
func conceal(b *blocks.Block, why hidden.Reason) {
	if why == "" {
		return
	}
	b.Walk(func(c *blocks.Block) bool {
		if c.Aside && c != b {
			return false
		}
		for i := range c.Runs {
			c.Runs[i].Mark.Hidden = cmp.Or(c.Runs[i].Mark.Hidden, string(why))
		}
		showBlanks(c)
		return true
	})
}

func length(text string) float64 { return float64(utf8.RuneCountInString(text)) }
