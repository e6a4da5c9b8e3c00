// Package symbolfont reads text in the fonts that draw other things than their letters:
// an "m" in Symbol is μ, and a "þ" in Wingdings is ☑.
package symbolfont

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	firstCode = 0x20
	// privateUse is added to a code where Office stores it as a character of no meaning.
	privateUse = 0xf000
)

// A Font is one of the symbol fonts. The nil Font is any other, and changes no text.
type Font struct {
	signs []rune
}

var fonts = sync.OnceValue(func() map[string]*Font {
	adobe, zapf := &Font{[]rune(symbol)}, &Font{[]rune(zapfDingbats)}
	return map[string]*Font{
		"symbol": adobe, "symbolmt": adobe,
		"zapfdingbats": zapf, "itczapfdingbats": zapf, "monotypesorts": zapf,
		"wingdings":  {[]rune(wingdings)},
		"wingdings2": {[]rune(wingdings2)},
		"wingdings3": {[]rune(wingdings3)},
		"webdings":   {[]rune(webdings)},
	}
})

// Named returns the symbol font of a name, as Office or a PDF spells it, or nil.
func Named(name string) *Font {
	if _, whole, subset := strings.Cut(name, "+"); subset {
		name = whole
	}
	if end := strings.IndexAny(name, "-,"); end >= 0 {
		name = name[:end]
	}
	return fonts()[strings.ToLower(strings.ReplaceAll(name, " ", ""))]
}

// Decode returns what the font draws for a text. A character that is not one of the font's
// codes stays, since another font is used to draw it.
func (f *Font) Decode(text string) string {
	if f == nil {
		return text
	}
	return strings.Map(f.Rune, text)
}

// Rune is Decode for one character.
func (f *Font) Rune(r rune) rune {
	code := r
	if IsPrivate(r) {
		code -= privateUse
	} else if b, ok := charmap.Windows1252.EncodeRune(r); ok {
		code = rune(b)
	}
	if f == nil || code < firstCode || code > 0xff || f.signs[code-firstCode] == utf8.RuneError {
		return r
	}
	return f.signs[code-firstCode]
}

// Encode is the inverse of Decode. It fails if the font cannot draw all of the text, which
// then needs another font.
func (f *Font) Encode(text string) (stored string, ok bool) {
	if f == nil {
		return text, true
	}
	var codes []rune
	for _, r := range text {
		i := slices.Index(f.signs, r)
		if i < 0 || r == utf8.RuneError {
			return "", false
		}
		code := rune(firstCode + i)
		if code >= utf8.RuneSelf {
			code += privateUse
		}
		codes = append(codes, code)
	}
	return string(codes), true
}

// IsPrivate reports whether a character is a symbol font's code in the form U+F0xx.
func IsPrivate(r rune) bool { return r >= privateUse+firstCode && r <= privateUse+0xff }

// Sign is the text for one inserted symbol, such as Word's w:sym. A code whose picture is
// not known is named: "[Marlett F061]".
func Sign(font string, code rune) string {
	f := Named(font)
	if code <= 0xff {
		code += privateUse
	}
	if r := f.Rune(code); r > 0 && (r < 0xd800 || r > 0xf8ff) && utf8.ValidRune(r) {
		return string(r)
	}
	return fmt.Sprintf("[%s %04X]", font, code)
}
