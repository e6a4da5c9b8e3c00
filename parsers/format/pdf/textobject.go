package pdf

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/symbolfont"
)

// slanted is the turn of text that runs along no edge of the page.
const slanted = -1

// A textObject is characters that are drawn at one go, in one font and colour, on one baseline.
type textObject struct {
	object
	// number is its place among the scene's texts. The other fields are set once described is.
	number    int
	described bool

	// size is in points on the page, and stretch is the width as a share of the font's own.
	size, stretch float64
	// turn is by how many quarters it is turned anticlockwise, and baseline its height once turned back.
	turn     int
	baseline float64
	// upright is set if it runs more or less from left to right.
	upright bool
	// inks is empty for text that is not painted, unless blended is set.
	inks    []color.NRGBA
	blended bool
	clip    clip
	font    string
	symbols *symbolfont.Font
}

// textAt returns the object that draws a character of the page's text.
func (s *scene) textAt(char int) *textObject {
	got, err := s.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: s.text, Index: char})
	if err != nil {
		return nil
	}
	return s.describe(s.texts[int(must(s.FPDFPageObj_GetDashPhase(&requests.FPDFPageObj_GetDashPhase{PageObject: got.TextObject})).DashPhase)])
}

func (s *scene) describe(t *textObject) *textObject {
	if t.described {
		return t
	}
	t.described, t.blended, t.clip = true, s.blended(t.object), s.clipOf(t.object)
	t.place(s.matrixOf(t.object), float64(optional(s.FPDFTextObj_GetFontSize(&requests.FPDFTextObj_GetFontSize{PageObject: t.ref})).FontSize))

	// The modes from 4 on are those before, and also clip.
	const modes = 4
	mode := must(s.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: t.ref})).TextRenderMode
	both := mode%modes == enums.FPDF_TEXTRENDERMODE_FILL_STROKE
	inks, known := s.colours(t.object, both || mode%modes == enums.FPDF_TEXTRENDERMODE_FILL, both || mode%modes == enums.FPDF_TEXTRENDERMODE_STROKE)
	if t.inks = inks; len(inks) == 0 {
		t.blended = !known || mode == enums.FPDF_TEXTRENDERMODE_CLIP
	}

	font := optional(s.FPDFTextObj_GetFont(&requests.FPDFTextObj_GetFont{PageObject: t.ref})).Font
	t.font = optional(s.FPDFFont_GetBaseFontName(&requests.FPDFFont_GetBaseFontName{Font: font})).BaseFontName
	t.symbols = symbolfont.Named(t.font)
	return t
}

func (t *textObject) place(m matrix, fontSize float64) {
	const askew = 0.02
	along := math.Hypot(m.a, m.b)
	across := math.Abs(m.a*m.d-m.b*m.c) / along
	t.size, t.stretch, t.turn = across*math.Abs(fontSize), along/across, slanted
	quarters := math.Atan2(m.b, m.a) / (math.Pi / 2)
	t.upright = math.Abs(quarters) < 1.0/3
	if math.Abs(quarters-math.Round(quarters)) < askew && m.a*m.d > m.b*m.c && fontSize > 0 {
		t.turn = (int(math.Round(quarters)) + 4) % 4
		t.baseline = point(m.e, m.f).turned(t.turn).bottom
	}
}

// decode reads a character of a symbol font, unless the file or PDFium has already done so.
func (t *textObject) decode(r rune) rune {
	if t.symbols == nil {
		return r
	}
	// Symbol's signs below U+0100, such as ± and ×, are also its codes for other ones.
	isCode := r <= unicode.MaxLatin1 && (!strings.Contains(t.font, "Symbol") || r <= unicode.MaxASCII && unicode.IsLetter(r))
	if isCode || symbolfont.IsPrivate(r) {
		return t.symbols.Rune(r)
	}
	return r
}

// twinOf returns the last object that draws a text again in the same place, as for a shadow or
// a false bold, or else the text. PDFium keeps only the first in the page's text.
func (s *scene) twinOf(t *textObject) *textObject {
	const within, alike = 5, 0.7
	own, twin := s.boundsOf(t.object), t
	for _, next := range s.texts[t.number+1 : min(len(s.texts), t.number+1+within)] {
		if next.described {
			continue
		}
		if b := s.boundsOf(next.object); own.shareIn(b) > alike && b.shareIn(own) > alike {
			twin = next
		}
	}
	return s.describe(twin)
}
