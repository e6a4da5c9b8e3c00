package deckedit

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// linesOf writes merged paragraphs as the Text of a derived operation: each with the index of the one
// that it is a version of, its level and its text.
func linesOf(merged []NewParagraph) (lines []string) {
	for _, p := range merged {
		lines = append(lines, strconv.Itoa(p.From)+" "+strconv.Itoa(p.Level)+" "+p.Text)
	}
	return lines
}

// To completes a rewrite from the Text of a derived operation. A paragraph that source has takes its notation from there.
func (r Rewrite) To(lines []string, source []deck.Paragraph) []Rewrite {
	for _, line := range lines {
		fields := strings.SplitN(line, " ", 3)
		p := NewParagraph{Text: fields[2]}
		p.From, _ = strconv.Atoi(fields[0]) // linesOf wrote both numbers.
		p.Level, _ = strconv.Atoi(fields[1])
		if p.From >= len(r.Old) {
			p.From = deckdiff.None
		}
		if i := slices.IndexFunc(source, func(other deck.Paragraph) bool { return other.Text == p.Text }); i >= 0 {
			p.Spans = source[i].Spans()
		}
		r.New = append(r.New, p)
	}
	if len(r.New) == 0 {
		r.New = []NewParagraph{{From: min(0, len(r.Old)-1)}}
	}
	return r.ifAny()
}

// A paragraphSlots is what became of some paragraphs. Slot 2i+1 holds the version of
// paragraph i, if it has one, and slot 2i what was put before it.
type paragraphSlots [][]NewParagraph

// slotsOf numbers each paragraph by its index in the new version.
func slotsOf(base, version []deck.Paragraph) paragraphSlots {
	if !deck.AnyText(version) {
		version = nil
	}
	r, gap := make(paragraphSlots, 2*len(base)+1), 0
	for _, p := range deckdiff.AlignParagraphs(base, version) {
		slot := gap
		if p.Before != deckdiff.None {
			slot, gap = 2*p.Before+1, 2*p.Before+2
		}
		if p.After != deckdiff.None {
			r[slot] = append(r[slot], NewParagraph{version[p.After].Text, version[p.After].Level, p.After, version[p.After].Spans()})
		}
	}
	return r
}

func sameParagraphs(a, b []NewParagraph) bool {
	return slices.EqualFunc(a, b, func(x, y NewParagraph) bool { return x.Text == y.Text && (x.Level == y.Level || x.Text == "") })
}

// puts reports whether a revision has some text anywhere.
func (r paragraphSlots) puts(text string) bool {
	return slices.ContainsFunc(r, func(slot []NewParagraph) bool {
		return slices.ContainsFunc(slot, func(d NewParagraph) bool { return d.Text == text })
	})
}

// mergeParagraphs returns paragraphs that refer to theirs.
func mergeParagraphs(base, ours, theirs []deck.Paragraph) (merged []NewParagraph, ok bool) {
	if !deck.AnyText(base) {
		base = nil
	}
	was, a, b := slotsOf(base, base), slotsOf(base, ours), slotsOf(base, theirs)
	if slices.EqualFunc(a, b, sameParagraphs) {
		return slices.Concat(b...), true
	}
	for slot, old := range was {
		switch {
		case sameParagraphs(a[slot], old):
			merged = append(merged, b[slot]...)
		case sameParagraphs(a[slot], b[slot]):
			// A paragraph that both took from here may have been moved by either.
			if len(a[slot]) == 0 && old[0].Text != "" && (a.puts(old[0].Text) || b.puts(old[0].Text)) {
				return nil, false
			}
			merged = append(merged, b[slot]...)
		case sameParagraphs(b[slot], old):
			for _, d := range a[slot] {
				d.From = deckdiff.None
				if len(old) > 0 {
					d.From = b[slot][0].From
				}
				merged = append(merged, d)
			}
		default:
			return nil, false
		}
	}
	// Text for a blank shape takes the look of its empty paragraph.
	if len(merged) > 0 && len(theirs) > 0 && !deck.AnyText(theirs) {
		merged[0].From = 0
	}
	return merged, true
}
