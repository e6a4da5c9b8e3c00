package styled

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// maxClusterRunes bounds a pile of combining marks, which some terminals draw
// over the neighbouring rows.
const maxClusterRunes = 10

// A glyph is what stands in one place on the screen.
type glyph struct {
	text  string
	width int
	// mark is set when text stands for a character that is invisible or unsafe.
	mark bool
}

// Safe returns text that can be written to a terminal as one line. Control
// characters, invalid bytes, bidi controls and zero-width characters become
// visible marks.
func Safe(text string) string {
	if printableASCII(text) {
		return text
	}
	var b strings.Builder
	for g := range glyphs(text) {
		b.WriteString(g.text)
	}
	return b.String()
}

// Width is the number of terminal cells that text takes once it is made safe.
func Width(text string) int {
	if printableASCII(text) {
		return len(text)
	}
	width := 0
	for g := range glyphs(text) {
		width += g.width
	}
	return width
}

func printableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// glyphs splits untrusted text into what is drawn for it.
func glyphs(text string) iter.Seq[glyph] {
	return func(yield func(glyph) bool) {
		ascii, alone := ASCII(), text == "…"
		for text != "" {
			if g := commonGlyph(text); g.width > 0 && (!ascii || len(g.text) == 1) {
				if !yield(g) {
					return
				}
				text = text[len(g.text):]
				continue
			}
			cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[:min(len(text), 4*maxClusterRunes)], -1)
			g, size := firstGlyph(cluster)
			if ascii {
				g = g.inASCII(alone)
			}
			if !yield(g) {
				return
			}
			text = text[size:]
		}
	}
}

// firstGlyph returns the glyph for the longest visible start of a cluster, or
// the mark for its first character, and how many bytes that stands for.
func firstGlyph(cluster string) (glyph, int) {
	first, size := utf8.DecodeRuneInString(cluster)
	if first == utf8.RuneError && size == 1 {
		return markGlyph(fmt.Sprintf("‹x%02X›", cluster[0])), 1
	}
	// A mark with nothing under it would join whatever was drawn before it.
	if invisible(first) || unicode.In(first, unicode.Mn, unicode.Me) {
		return markGlyph(markFor(first)), size
	}
	end := size
	for previous, count := first, 1; end < len(cluster) && count < maxClusterRunes; count++ {
		r, n := utf8.DecodeRuneInString(cluster[end:])
		if r == utf8.RuneError || invisible(r) && !shapesEmoji(previous, r, cluster[end+n:]) {
			break
		}
		previous, end = r, end+n
	}
	return glyph{text: cluster[:end], width: cellsFor(cluster[:end])}, end
}

// cellsFor returns 1 or 2: a terminal gives a glyph no other width. It is never less
// than Bubble Tea counts, which cuts a row that it finds too long.
func cellsFor(cluster string) int {
	if cluster == "⸺" || cluster == "⸻" { // Long in print only.
		return 1
	}
	return min(2, max(1, uniseg.StringWidth(cluster), ansi.StringWidth(cluster)))
}

// commonGlyph is a quick way to the first glyph of text, for a character of the
// usual scripts that the next does not join. Its width is 0 for any other.
func commonGlyph(text string) glyph {
	r, size := utf8.DecodeRuneInString(text)
	if next, _ := utf8.DecodeRuneInString(text[size:]); size < len(text) && commonWidth(next) == 0 {
		return glyph{}
	}
	return glyph{text: text[:size], width: commonWidth(r)}
}

func commonWidth(r rune) int {
	switch {
	case r >= ' ' && r <= '~', r >= 0xb0 && r < 0x300, r >= 0x400 && r < 0x480, r >= 0x2500 && r < 0x25a0:
		return 1
	case r >= 0x4e00 && r < 0xa000:
		return 2
	}
	return 0
}

const (
	zeroWidthJoiner = '\u200d'
	emojiSelector   = '\ufe0f'
	keycap          = "\u20e3"
)

// shapesEmoji reports whether an invisible character is part of how an emoji is
// spelled, and so shows in the picture.
func shapesEmoji(previous, r rune, rest string) bool {
	afterSymbol := unicode.In(previous, unicode.So, unicode.Sm) || previous >= 0x1f000 && previous <= 0x1faff
	switch r {
	case emojiSelector:
		return afterSymbol && previous >= utf8.RuneSelf || rest == keycap
	case zeroWidthJoiner:
		next, _ := utf8.DecodeRuneInString(rest)
		return (afterSymbol || previous == emojiSelector) && rest != "" && !invisible(next) && unicode.Is(unicode.So, next)
	}
	return false
}

func invisible(r rune) bool {
	if r < 0xa0 {
		return r < ' ' || r >= 0x7f
	}
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

func markFor(r rune) string {
	switch {
	case r == '\n':
		return "↵"
	case r == '\t':
		return "⇥"
	case r == '\r':
		return "‹CR›"
	case r == 0x1b:
		return "‹ESC›"
	case r < ' ':
		return "‹^" + string(r+'@') + "›"
	}
	return fmt.Sprintf("‹U+%04X›", r)
}

func markGlyph(text string) glyph {
	return glyph{text: text, width: utf8.RuneCountInString(text), mark: true}
}

// widthVaries reports whether terminals disagree on a glyph's width: emoji, and
// clusters of several characters.
func (g glyph) widthVaries() bool {
	r, size := utf8.DecodeRuneInString(g.text)
	return !g.mark && (size < len(g.text) || r >= 0x1f000 && r <= 0x1faff)
}
