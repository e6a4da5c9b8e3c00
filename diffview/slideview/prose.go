package slideview

import (
	"strings"

	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/themes"
)

// A side is how one version of a part is drawn.
type side struct {
	mark        string
	ink         themes.Ink
	paper, word themes.Paper
}

func sideOf(op doc.Op, old bool) side {
	switch {
	case op == "":
		return side{mark: " "}
	case op == doc.OpMove:
		return side{mark: "→", ink: themes.Derived}
	case old:
		return side{"-", themes.Removed, themes.RemovedLine, themes.RemovedWord}
	}
	return side{"+", themes.Added, themes.AddedLine, themes.AddedWord}
}

// texts returns one version's pieces, each as its lines, with the words that
// differ picked out.
func (p *painter) texts(part part, old, bold bool) [][]styled.Line {
	pieces := part.after
	if old {
		pieces = part.before
	}
	texts := make([][]styled.Line, len(pieces))
	for i, piece := range pieces {
		var changed []align.Span
		if part.op == doc.OpChange {
			inOld, inNew := align.Words(part.before[i].text, part.after[i].text)
			changed = inNew
			if old {
				changed = inOld
			}
		}
		style := themes.Style{Bold: bold}
		if piece.quiet {
			style = themes.Muted.Style()
		}
		if piece.needsAttention {
			style = themes.Warning.Bold()
		}
		texts[i] = p.lines(piece.text, changed, style, style.On(sideOf(part.op, old).word))
	}
	return texts
}

// lines breaks text at its line breaks. A break, a tab or a lone space shows as a
// mark only where it is a change.
func (p *painter) lines(text string, changed []align.Span, style, picked themes.Style) []styled.Line {
	var lines []styled.Line
	var b styled.Builder
	add := func(text string, style themes.Style, marks bool) {
		if !marks {
			text = strings.ReplaceAll(text, "\t", "  ")
		}
		for line := range strings.SplitAfterSeq(text, "\n") {
			content, broken := strings.CutSuffix(line, "\n")
			if marks {
				content = line
			}
			if marks {
				b.AddChanged(content, style)
			} else {
				b.Add(content, style)
			}
			if broken {
				lines, b = append(lines, b.Line().Highlight(p.query)), styled.Builder{}
			}
		}
	}
	at := 0
	for _, span := range changed {
		add(text[at:span.Start], style, false)
		words := text[span.Start:span.End]
		if strings.Trim(words, " ") == "" {
			words = strings.Repeat("·", len(words))
		}
		add(words, picked, true)
		at = span.End
	}
	add(text[at:], style, false)
	return append(lines, b.Line().Highlight(p.query))
}

// wrap folds lines to a width; 0 is no limit. It drops the plain spaces that
// would take a row of their own.
func wrap(lines []styled.Line, width int) []styled.Line {
	if width <= 0 {
		return lines
	}
	var rows []styled.Line
	for _, line := range lines {
		for i, row := range line.Wrap(width) {
			row = row.TrimRight()
			if i == 0 || row.Width() > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// wrapHanging wraps a paragraph beside its bullet.
func wrapHanging(lead string, lines []styled.Line, width int) []styled.Line {
	first := styled.New(lead, themes.Muted.Style())
	if width > 0 {
		first = first.Cut(max(0, first.Width()-width/2), first.Width())
		width -= first.Width()
	}
	rows := wrap(lines, width)
	for i, row := range rows {
		if i == 0 {
			rows[i] = styled.Join(first, row)
		} else {
			rows[i] = styled.Join(styled.Space(first.Width(), themes.Plain), row)
		}
	}
	return rows
}
