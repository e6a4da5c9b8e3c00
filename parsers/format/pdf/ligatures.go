package pdf

import (
	"slices"
	"sync"
	"unicode"

	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// ligatures has the letters of each ligature that Unicode has a character for.
var ligatures = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for r := '\ufb1d'; r <= '\ufefc'; r++ {
		all[norm.NFKC.String(string(r))] = true
	}
	return all
})

func rightToLeft(r rune) bool {
	if r < '\u0590' {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// restoreLigatures puts the letters of each glyph back in order. PDFium reverses text that
// runs from right to left letter by letter, even where one glyph stands for several.
func (s *scene) restoreLigatures(chars []rune) {
	start, glyph := 0, nowhere
	for i := 0; i <= len(chars); i++ {
		at := nowhere
		if i < len(chars) && rightToLeft(chars[i]) {
			b := optional(s.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: s.text, Index: i}))
			at = box{b.Left, b.Bottom, b.Right, b.Top}
		}
		if at != glyph || at == nowhere {
			if letters := chars[start:i]; len(letters) > 1 && reversed(letters) {
				slices.Reverse(letters)
			}
			start, glyph = i, at
		}
	}
}

// reversed is false for a glyph that the file names by a ligature's own character, which PDFium spells out in order.
func reversed(letters []rune) bool {
	back := slices.Clone(letters)
	slices.Reverse(back)
	return !unicode.IsMark(back[0]) && (ligatures()[string(back)] || !ligatures()[string(letters)])
}
