package styled

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"docket/themes"
)

// AddChanged is Add for text that differs between two versions. A space that is not the
// ordinary one, or a hyphen that does not break, would look unchanged, and so becomes a mark.
func (b *Builder) AddChanged(text string, style themes.Style) {
	marked := style
	marked.Ink = themes.Warning
	for {
		i := strings.IndexFunc(text, LooksOrdinary)
		if i < 0 {
			b.Add(text, style)
			return
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		b.Add(text[:i], style)
		b.Add(markFor(r), marked)
		text = text[i+size:]
	}
}

// Revealed is a text with the marks that AddChanged gives to spaces and hyphens.
func Revealed(text string) string {
	var b strings.Builder
	for _, r := range text {
		if LooksOrdinary(r) {
			b.WriteString(markFor(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// LooksOrdinary reports whether a character is drawn like a space or a hyphen, and is neither.
func LooksOrdinary(r rune) bool {
	const hyphen, noBreakHyphen, blankBraille = '\u2010', '\u2011', '\u2800'
	return r >= utf8.RuneSelf && (r == hyphen || r == noBreakHyphen || r == blankBraille || unicode.Is(unicode.Zs, r))
}
