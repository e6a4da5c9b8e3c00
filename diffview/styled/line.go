// Package styled builds lines of styled text, measured in terminal cells.
//
// Text enters a Line only through Add, which makes it safe, so nothing that a
// file or an agent supplies can reach the terminal as a control sequence.
package styled

import (
	"slices"
	"strconv"
	"strings"

	"docket/themes"
)

type span struct {
	text  string
	width int
	style themes.Style
	// pinned spans are one glyph whose width terminals disagree on.
	pinned bool
}

// A Line is one row of styled text. The zero value is empty. A Line is a value:
// every method returns a new one and leaves the receiver as it was.
type Line struct {
	spans []span
	width int
}

// New returns a line of one style.
func New(text string, style themes.Style) Line { return Line{}.Add(text, style) }

// Plain returns an unstyled line.
func Plain(text string) Line { return New(text, themes.Style{}) }

// Space returns n blank cells on a background.
func Space(n int, paper themes.Paper) Line {
	return New(strings.Repeat(" ", max(0, n)), themes.Style{Paper: paper})
}

// Add appends text. What is unsafe or invisible in it, tabs and line breaks
// included, becomes a mark in the Warning ink.
func (l Line) Add(text string, style themes.Style) Line {
	var b Builder
	b.Append(l)
	b.Add(text, style)
	return b.Line()
}

// Join puts lines end to end.
func Join(lines ...Line) Line {
	var b Builder
	for _, l := range lines {
		b.Append(l)
	}
	return b.Line()
}

// A Builder makes a Line of many pieces without copying it for each.
type Builder struct{ line Line }

// Line returns what was built so far.
func (b *Builder) Line() Line { return Line{slices.Clip(b.line.spans), b.line.width} }

// Width is the width of what was built so far.
func (b *Builder) Width() int { return b.line.width }

// Append adds a whole line.
func (b *Builder) Append(l Line) {
	b.line.spans = append(b.line.spans, l.spans...)
	b.line.width += l.width
}

// Add appends text, as Line.Add does.
func (b *Builder) Add(text string, style themes.Style) {
	if printableASCII(text) {
		b.push(span{text: text, width: len(text), style: style})
		return
	}
	var run strings.Builder
	width := 0
	flush := func() {
		b.push(span{text: run.String(), width: width, style: style})
		run.Reset()
		width = 0
	}
	for g := range glyphs(text) {
		switch {
		case g.mark:
			flush()
			marked := style
			marked.Ink = themes.Warning
			b.push(span{text: g.text, width: g.width, style: marked})
		case g.widthVaries():
			flush()
			b.push(span{text: g.text, width: g.width, style: style, pinned: true})
		default:
			run.WriteString(g.text)
			width += g.width
		}
	}
	flush()
}

func (b *Builder) push(s span) {
	if s.width > 0 {
		b.line.spans = append(b.line.spans, s)
		b.line.width += s.width
	}
}

// Width is the number of cells the line takes.
func (l Line) Width() int { return l.width }

// String returns the line's text, with no styling.
func (l Line) String() string {
	var b strings.Builder
	for _, s := range l.spans {
		b.WriteString(s.text)
	}
	return b.String()
}

// Restyle returns the line with every span's style passed through f.
func (l Line) Restyle(f func(themes.Style) themes.Style) Line {
	spans := slices.Clone(l.spans)
	for i := range spans {
		spans[i].style = f(spans[i].style)
	}
	return Line{spans, l.width}
}

// Has reports whether any of the line is on one of some backgrounds.
func (l Line) Has(papers ...themes.Paper) bool {
	return slices.ContainsFunc(l.spans, func(s span) bool { return slices.Contains(papers, s.style.Paper) })
}

// On puts the line on a background, except for spans that have their own.
func (l Line) On(paper themes.Paper) Line {
	return l.Restyle(func(s themes.Style) themes.Style {
		if s.Paper == themes.Plain {
			s.Paper = paper
		}
		return s
	})
}

// Render returns the line with the theme's escape sequences. The line must be
// printed from the first column: after a glyph whose width is disputed, the
// cursor is moved to its column by number, so that panes stay in line.
func (l Line) Render(theme *themes.Theme) string {
	return l.render(theme, func(s span, column int) string {
		// Erase first, in case the terminal draws the glyph narrower.
		return "\x1b[" + strconv.Itoa(s.width) + "X" + s.text + "\x1b[" + strconv.Itoa(column+s.width) + "G"
	})
}

func (l Line) render(theme *themes.Theme, pin func(s span, column int) string) string {
	var b strings.Builder
	column := 1
	for _, s := range l.spans {
		styled := theme.Start(&b, s.style)
		if cover := theme.Cover(s.style); cover != "" {
			if ASCII() {
				cover = Safe(cover)
			}
			for range s.width {
				b.WriteString(cover)
			}
		} else if s.pinned && theme.Escapes() {
			b.WriteString(pin(s, column))
		} else {
			b.WriteString(s.text)
		}
		if styled {
			b.WriteString(themes.Reset)
		}
		column += s.width
	}
	return b.String()
}
