package styled

import (
	"iter"
	"strings"

	"docket/themes"
)

// Cut returns the cells from one column up to another, counted from 0. A wide
// glyph that an edge would split becomes spaces.
func (l Line) Cut(from, to int) Line {
	if from <= 0 && to >= l.width {
		return l
	}
	var b Builder
	at := 0
	for _, s := range l.spans {
		if at >= to {
			break
		}
		if at+s.width > from {
			b.push(s.cut(max(0, from-at), min(s.width, to-at)))
		}
		at += s.width
	}
	return b.Line()
}

func (s span) cut(from, to int) span {
	if from == 0 && to == s.width {
		return s
	}
	if to <= from {
		return span{}
	}
	if len(s.text) == s.width {
		return span{text: s.text[from:to], width: to - from, style: s.style}
	}
	var b strings.Builder
	at := 0
	for g := range glyphs(s.text) {
		if at >= to {
			break
		}
		if at >= from && at+g.width <= to {
			b.WriteString(g.text)
		} else if at+g.width > from {
			b.WriteString(strings.Repeat(" ", min(to, at+g.width)-max(from, at)))
		}
		at += g.width
	}
	return span{text: b.String(), width: to - from, style: s.style}
}

// Truncate returns at most width cells, ending in "…" if any were left off.
func (l Line) Truncate(width int) Line {
	if l.width <= width {
		return l
	}
	if width <= 0 {
		return Line{}
	}
	return l.Cut(0, width-1).Add("…", l.Cut(width-1, width).spans[0].style)
}

// Fit returns exactly width cells: the line truncated, or padded on the right.
func (l Line) Fit(width int) Line {
	if l.width >= width {
		return l.Truncate(width)
	}
	return Join(l, Space(width-l.width, themes.Plain))
}

// FitRight is Fit with the padding on the left.
func (l Line) FitRight(width int) Line {
	return Join(Space(width-l.width, themes.Plain), l.Truncate(width))
}

// Spread returns width cells with one line at each end. When both do not fit,
// the left one is truncated.
func Spread(left, right Line, width int) Line {
	if right.width == 0 || right.width+1 >= width {
		return left.Fit(width)
	}
	return Join(left.Fit(width-right.width-1), Plain(" "), right)
}

// TrimRight drops the blank cells that end a line and have no background.
func (l Line) TrimRight() Line {
	width := l.width
	for i := len(l.spans) - 1; i >= 0 && l.spans[i].style.Paper == themes.Plain && l.spans[i].style.Paint.Mode == themes.NoPaint; i-- {
		text := l.spans[i].text
		trimmed := strings.TrimRight(text, " ")
		width -= len(text) - len(trimmed)
		if trimmed != "" {
			break
		}
	}
	return l.Cut(0, width)
}

// Overlay returns the line with another drawn over it from a column on. What
// would reach past either end is left off.
func (l Line) Overlay(column int, over Line) Line {
	if column >= l.width || column+over.width <= 0 {
		return l
	}
	return Join(l.Cut(0, column), over.Cut(-column, l.width-column), l.Cut(column+over.width, l.width))
}

// A point is a place between two glyphs of a line.
type point struct {
	span int
	// offset and cells are how far into the span it is; column, into the line.
	offset, cells, column int
}

// glyphs yields each glyph of the line with the point before it.
func (l Line) glyphs() iter.Seq2[point, glyph] {
	return func(yield func(point, glyph) bool) {
		column := 0
		for i, s := range l.spans {
			at := point{span: i, column: column}
			for g := range glyphs(s.text) {
				if !yield(at, g) {
					return
				}
				at = point{i, at.offset + len(g.text), at.cells + g.width, at.column + g.width}
			}
			column += s.width
		}
	}
}

func (l Line) end() point { return point{span: len(l.spans), column: l.width} }

// between is Cut for points, at a cost that follows the size of the result.
func (l Line) between(from, to point) Line {
	var b Builder
	for i := from.span; i <= to.span && i < len(l.spans); i++ {
		s := l.spans[i]
		if i == to.span {
			s.text, s.width = s.text[:to.offset], to.cells
		}
		if i == from.span {
			s.text, s.width = s.text[from.offset:], s.width-from.cells
		}
		b.push(s)
	}
	return b.Line()
}

// Wrap breaks the line into rows of at most width cells, after a space or a wide
// glyph where there is one. No cell is dropped, and there is always at least one row.
func (l Line) Wrap(width int) []Line {
	width = max(width, 2)
	if l.width <= width {
		return []Line{l}
	}
	var rows []Line
	var start, lastBreak point
	mayBreak := false
	for at, g := range l.glyphs() {
		if mayBreak {
			lastBreak = at
		}
		for at.column+g.width-start.column > width {
			end := at
			if lastBreak.column > start.column {
				end = lastBreak
			}
			rows, start = append(rows, l.between(start, end)), end
		}
		// Chinese and Japanese put no spaces between words.
		mayBreak = g.text == " " || g.width == 2 && g.text[0] >= firstWideByte
	}
	return append(rows, l.between(start, l.end()))
}

// firstWideByte starts U+3000, where the East Asian scripts begin.
const firstWideByte = 0xe3

// Paragraphs wraps text of several lines to a width.
func Paragraphs(text string, style themes.Style, width int) []Line {
	var rows []Line
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		rows = append(rows, New(line, style).Wrap(width)...)
	}
	return rows
}

// Highlight puts every match of query on the Match background, whatever its letter case.
func (l Line) Highlight(query string) Line {
	if query == "" {
		return l
	}
	query = strings.ToLower(Safe(query))
	text := strings.ToLower(l.String())
	next := strings.Index(text, query)
	if next < 0 {
		return l
	}
	// A glyph is lit whole if a match covers any of it.
	var b Builder
	var start point
	lit, offset, litUntil := false, 0, 0
	flush := func(end point) {
		piece := l.between(start, end)
		if lit {
			piece = piece.Restyle(func(s themes.Style) themes.Style { return s.On(themes.Match) })
		}
		b.Append(piece)
		start, lit = end, !lit
	}
	for at, g := range l.glyphs() {
		end := offset + len(strings.ToLower(g.text))
		for next >= 0 && next < end {
			litUntil = next + len(query)
			next = strings.Index(text[litUntil:], query)
			if next >= 0 {
				next += litUntil
			}
		}
		if lit != (offset < litUntil) {
			flush(at)
		}
		offset = end
	}
	flush(l.end())
	return b.Line()
}

// Block returns exactly height rows of exactly width cells.
func Block(rows []Line, width, height int) []Line {
	block := make([]Line, max(0, height))
	for i := range block {
		if i < len(rows) {
			block[i] = rows[i]
		}
		block[i] = block[i].Fit(width)
	}
	return block
}
