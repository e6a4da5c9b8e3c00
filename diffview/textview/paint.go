package textview

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/align"
	"docket/parsers/shape/text"
	"docket/themes"
)

const tabWidth = 4

// A styledStretch is a stretch of one line, styled.
type styledStretch struct {
	line styled.Line
	// changed is the cells from the first difference to the end of the last.
	changed align.Span
}

// paint styles a span of one of a row's lines. The line's own tint is added later.
func (m *model) paint(r row, c *comparedLine, s side, span align.Span) styledStretch {
	return paintSpan(c, s, span, m.syntax[s].tokens(r.line[s]))
}

func paintSpan(c *comparedLine, s side, span align.Span, tokens []token) styledStretch {
	line, words := c.text[s], c.words[s]
	words = words[sort.Search(len(words), func(i int) bool { return words[i].End > span.Start }):]
	trailing := c.trailing[s]
	var b styled.Builder
	var p styledStretch
	for at := span.Start; at < span.End; {
		for len(tokens) > 0 && (tokens[0].end <= at || tokens[0].end < len(line) && !align.BetweenGraphemes(line, tokens[0].end)) {
			tokens = tokens[1:]
		}
		for len(words) > 0 && words[0].End <= at {
			words = words[1:]
		}
		end, style, reveal := span.End, themes.Style{}, revealNothing
		if len(tokens) > 0 {
			end, style.Ink = min(end, tokens[0].end), tokens[0].ink
		}
		differs := len(words) > 0 && words[0].Start <= at
		if differs {
			end, reveal = min(end, words[0].End), revealOdd
			if strings.TrimLeftFunc(line[max(span.Start, words[0].Start):min(span.End, words[0].End)], isBlank) == "" {
				reveal = revealAll
			}
			if !c.rewritten {
				// The terminal's own ink is the most legible on the stronger tint.
				style = themes.Style{Paper: view.WordPapers[s]}
			}
		} else if len(words) > 0 {
			end = min(end, words[0].Start)
		}
		if at >= trailing {
			reveal = revealAll
		} else {
			end = min(end, trailing)
		}
		if differs && p.changed.End == 0 {
			p.changed.Start = b.Width()
		}
		addText(&b, line[at:end], style, reveal)
		if differs {
			p.changed.End = b.Width()
		}
		at = end
	}
	p.line = b.Line()
	return p
}

// reveal says which blank characters are drawn as marks.
type reveal int

const (
	revealNothing reveal = iota
	// revealOdd marks tabs, and spaces that are not the ordinary one.
	revealOdd
	revealAll
)

func isBlank(r rune) bool {
	return r == ' ' || r == '\t' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r)
}

// addText adds text with its tabs expanded.
func addText(b *styled.Builder, s string, style themes.Style, how reveal) {
	markStyle := style
	if style.Paper == themes.Plain {
		markStyle.Ink = themes.Muted
	}
	special := func(r rune) bool {
		return r == '\t' || how == revealAll && r == ' ' || how != revealNothing && styled.LooksOrdinary(r)
	}
	for {
		i := strings.IndexFunc(s, special)
		if i < 0 {
			b.Add(s, style)
			return
		}
		b.Add(s[:i], style)
		r, size := utf8.DecodeRuneInString(s[i:])
		pad := strings.Repeat(" ", tabWidth-1-b.Width()%tabWidth)
		switch {
		case r == '\t' && how == revealNothing:
			b.Add(" "+pad, style)
		case r == '\t':
			b.Add("→"+pad, markStyle)
		case r == ' ':
			size = len(s[i:]) - len(strings.TrimLeft(s[i:], " "))
			b.Add(strings.Repeat("·", size), markStyle)
		default:
			b.Add(fmt.Sprintf("‹U+%04X›", r), themes.Warning.Style().On(style.Paper))
		}
		s = s[i+size:]
	}
}

// A drawing is a part laid out for the pane.
type drawing struct {
	row  row
	part part
	// fold is the label of a row or a part that is folded.
	fold  string
	wraps bool
	whole [2]styledStretch
	// rows is whole, wrapped if it wraps. It is empty for a side that is not drawn.
	rows [2][]styled.Line
}

func (d *drawing) height() int { return max(1, len(d.rows[oldSide]), len(d.rows[newSide])) }

// drawing lays out the part that a position lies in.
func (m *model) drawing(p position) *drawing {
	p.sub = 0
	if d, ok := m.drawings[p]; ok {
		return d
	}
	if len(m.drawings) >= cacheSize {
		clear(m.drawings)
	}
	d := m.draw(m.rowIndex.row(p.row), p.part)
	m.drawings[p] = d
	return d
}

func (m *model) draw(r row, index int) *drawing {
	c := m.compared(r)
	d := &drawing{row: r, part: c.parts[index], wraps: m.options.Wrap || c.long}
	switch {
	case r.shows == showFold:
		d.fold = foldLabel(r.n, "lines")
		return d
	case d.part.folded > 0:
		d.fold = foldLabel(d.part.folded, "characters")
		return d
	}
	for _, s := range []side{newSide, oldSide} {
		if !r.draws(s) || !m.geometry.split && s != r.side() {
			continue
		}
		if s == oldSide && r.kind == text.Same {
			d.whole[s], d.rows[s] = d.whole[newSide], d.rows[newSide]
			continue
		}
		d.whole[s] = m.paint(r, c, s, d.part.span[s])
		line := d.whole[s].line.Highlight(m.query)
		d.rows[s] = []styled.Line{line}
		if d.wraps && m.geometry.text > 0 {
			d.rows[s] = line.Wrap(m.geometry.text)
		}
	}
	return d
}

func foldLabel(n int, unit string) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return "⋯ " + digits + " unchanged " + unit
}
