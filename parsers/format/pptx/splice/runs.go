package splice

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/align"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// A runText is what a run is to hold. Text before and after it is kept out of its link.
type runText struct{ before, text, after string }

// runs gives a paragraph new text. It returns why it cannot, or "".
func (p *part) runs(old deck.Paragraph, d deckedit.NewParagraph) string {
	if old.Text == d.Text {
		return ""
	}
	n := p.nodes[old.At.Start]
	a, spans := p.Prefix(n), spansOf(d, old)
	if old.Text == "" {
		p.AddChild(n, writeSpans(a, p.unlinked(n.Child("endParaRPr"), "rPr"), deck.Face{}, spans), "endParaRPr")
		return ""
	}
	for i, s := range distribute(old.Runs, plainText(old.Spans()), plainText(spans)) {
		run, was, face := p.nodes[old.Runs[i].At.Start], old.Runs[i].Plain, old.Runs[i].Look()
		before, within, after := cutSpans(&spans, len(s.before)), cutSpans(&spans, len(s.text)), cutSpans(&spans, len(s.after))
		same := s.text == was && !slices.ContainsFunc(within, func(span notation.Span) bool { return span.Style != face.Style })
		if same && s.before+s.after == "" {
			continue
		}
		own := p.Raw(run)
		if !same && run.Name == "m" {
			return "it holds an equation, which only PowerPoint can rewrite"
		} else if !same {
			own = writeSpans(a, p.Raw(run.Child("rPr")), face, within)
		}
		plain := p.unlinked(run.Child("rPr"), "rPr")
		p.ReplaceNode(run, writeSpans(a, plain, face, before)+own+writeSpans(a, plain, face, after))
	}
	return ""
}

// distribute divides a new text among a paragraph's runs. Words that stay, stay in their
// run; new ones go to the run of what they replace, or of what they follow.
func distribute(runs []deck.Run, old, text string) []runText {
	shares, ends := make([]runText, len(runs)), make([]int, len(runs))
	total := 0
	for i, r := range runs {
		total += len(r.Plain)
		ends[i] = total
	}
	runAt := func(offset int) int {
		i, _ := slices.BinarySearch(ends, offset+1)
		return i
	}
	// A link or a field does not grow by what is typed next to it.
	closed := func(i int) bool {
		return runs[i].Link != "" || strings.HasSuffix(old[:ends[i]], "›")
	}
	at := 0
	keep := func(to int) {
		for at < to {
			i := runAt(at)
			end := min(to, ends[i])
			shares[i].text, at = shares[i].text+old[at:end], end
		}
	}
	for _, whole := range align.WordHunks(old, text) {
		hunks := []align.Hunk{whole}
		if whole.ALen > 0 && runAt(whole.A) != runAt(whole.A+whole.ALen-1) {
			hunks = splitAcrossRuns(whole, old, text)
		}
		for _, h := range hunks {
			keep(h.A)
			words, left, right := text[h.B:][:h.BLen], runAt(max(0, h.A-1)), runAt(min(h.A, total-1))
			at += h.ALen
			switch {
			case h.ALen > 0:
				shares[right].text += words
			case h.A == 0 && closed(right):
				shares[right].before += words
			case !closed(left) || h.A < total && (left == right || runs[left].Link != "" && runs[left].Link == runs[right].Link):
				shares[left].text += words
			case !closed(right):
				shares[right].text += words
			default:
				shares[left].after += words
			}
		}
	}
	keep(total)
	return shares
}

// splitAcrossRuns splits a change that spans runs: word for word if the counts agree, and
// without the letters that both sides start or end with.
func splitAcrossRuns(h align.Hunk, a, b string) []align.Hunk {
	olds, news := strings.Split(a[h.A:][:h.ALen], " "), strings.Split(b[h.B:][:h.BLen], " ")
	if len(olds) != len(news) {
		olds, news = []string{a[h.A:][:h.ALen]}, []string{b[h.B:][:h.BLen]}
	}
	var hunks []align.Hunk
	for i, old := range olds {
		head, tail := align.CommonEnds(old, news[i])
		for head > 0 && head < len(old) && !utf8.RuneStart(old[head]) {
			head--
		}
		for tail > 0 && !utf8.RuneStart(old[len(old)-tail]) {
			tail--
		}
		hunks = append(hunks, align.Hunk{A: h.A + head, ALen: len(old) - head - tail, B: h.B + head, BLen: len(news[i]) - head - tail})
		h.A, h.B = h.A+len(old)+1, h.B+len(news[i])+1
	}
	return hunks
}

// writeRuns writes text in one format, with a break for each "\n".
func writeRuns(prefix, format, text string) string {
	var b strings.Builder
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			fmt.Fprintf(&b, "<%[1]sbr>%[2]s</%[1]sbr>", prefix, format)
		}
		if line != "" {
			fmt.Fprintf(&b, "<%[1]sr>%[2]s<%[1]st>%[3]s</%[1]st></%[1]sr>", prefix, format, ooxml.Escape(line))
		}
	}
	return b.String()
}
