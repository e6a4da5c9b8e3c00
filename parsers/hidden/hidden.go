// Package hidden is the one rule for text that is in a file, and that a person who opens
// the file would not see. Each format measures, and this package judges. What a format
// cannot measure it leaves out, and the text then counts as seen.
package hidden

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// Label is the label of a record that has hidden text, and the flag of a change to such
// text, whatever the reason.
const Label = "hidden"

// A Reason is why text is not seen, in words that follow "is". It is empty for text that is seen.
type Reason string

// The reasons.
const (
	// Marked is text that the file itself calls hidden, as in a hidden row or slide.
	Marked    Reason = "hidden"
	Invisible Reason = "drawn invisibly"
	Small     Reason = "too small to read"
	Narrow    Reason = "too narrow to read"
	Faint     Reason = "too close to the colour behind it"
	Covered   Reason = "covered by something else"
	Clipped   Reason = "cut off"
	OffPage   Reason = "off the page"
)

const (
	// leastSize is in points. Footnotes are 6 or more, and the finest legal print 4.
	leastSize = 4
	// leastAdvance is the width of an average character, in points: 2 at the least size,
	// and 1.8 for 11 points at a third of their width, the narrowest that Word's menu has.
	leastAdvance = 1.25
	// leastContrast is in CIELAB's units of lightness. On white, Office's palest grey for
	// fills (F2F2F2) has 4.5, its "Background 2" (E7E6E6) 8.6, and a pale caption (D9D9D9) 13.
	leastContrast = 7
	// hueWeight discounts a difference of hue, which the eye hardly sees in thin strokes.
	// Cream (FFFFCC) on white is then hidden, and yellow on white is not.
	hueWeight = 0.25
	// leastAlpha is a twentieth: even black is then under leastContrast on white.
	leastAlpha = 13
	// mostCovered leaves too little of a line to read it by.
	mostCovered = 0.9
	// leastOnPage lets a box hang over the edge, as boxes with wide margins often do.
	leastOnPage = 0.5
)

// Paper is what is behind everything else.
var Paper = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// Text is how some characters are drawn. The zero Text is seen.
type Text struct {
	// Size is in points, after any scaling but before raising or lowering. 0 is unknown.
	Size float64
	// Stretch is the characters' width as a share of the usual one. 0 is unknown.
	Stretch float64
	// Spacing is the points added after each character, and is negative for condensed text.
	Spacing float64
	// Inks are the colours that draw the characters: the fill or its gradient's stops, and any
	// outline, shadow or glow. One that stands out is enough. There are none for an automatic colour.
	Inks []color.NRGBA
	// Behind is the colour behind the text, or the colours of a gradient or a pattern. Each
	// is laid on Paper. There are none if it is unknown, as on a picture.
	Behind []color.NRGBA
}

// Why returns the reason that the text cannot be seen, if there is one.
func (t Text) Why() Reason {
	switch {
	case t.unpainted():
		return Invisible
	case t.Size > 0 && t.Size < leastSize:
		return Small
	case t.Size > 0 && t.advance() < leastAdvance:
		return Narrow
	case t.faint():
		return Faint
	}
	return ""
}

// advance takes an average character to be half as wide as its size.
func (t Text) advance() float64 {
	if t.Stretch > 0 {
		return t.Size/2*t.Stretch + t.Spacing
	}
	return t.Size/2 + t.Spacing
}

func (t Text) unpainted() bool {
	for _, ink := range t.Inks {
		if ink.A >= leastAlpha {
			return false
		}
	}
	return len(t.Inks) > 0
}

func (t Text) faint() bool {
	for _, behind := range t.Behind {
		behind = Over(behind, Paper)
		for _, ink := range t.Inks {
			if Distinct(Over(ink, behind), behind) {
				return false
			}
		}
	}
	return len(t.Inks) > 0 && len(t.Behind) > 0
}

// Distinct reports whether strokes of one opaque colour can be made out on another.
func Distinct(a, b color.NRGBA) bool {
	if a == b {
		return false
	}
	lab := func(c color.NRGBA) (float64, float64, float64) {
		return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Lab()
	}
	l1, a1, b1 := lab(a)
	l2, a2, b2 := lab(b)
	return 100*math.Hypot(l1-l2, hueWeight*math.Hypot(a1-a2, b1-b2)) >= leastContrast
}

// Over is the opaque colour that results from laying one colour on an opaque one.
func Over(top, under color.NRGBA) color.NRGBA {
	mix := func(t, u uint8) uint8 { return uint8((int(t)*int(top.A) + int(u)*(255-int(top.A)) + 127) / 255) }
	return color.NRGBA{R: mix(top.R, under.R), G: mix(top.G, under.G), B: mix(top.B, under.B), A: 255}
}

// InRoom judges text of a size that is cut off at the edges of a cell or a box, all in points.
// It needs the width of one character, and a third of its height. Pass math.Inf(1) for a side
// at which the text can run over.
func InRoom(size, width, height float64) Reason {
	if size = max(size, leastSize); width < size/2 || height < size/3 {
		return Narrow
	}
	return ""
}

// Under judges text by the share of it, from 0 to 1, that is behind something opaque.
func Under(share float64) Reason {
	if share >= mostCovered {
		return Covered
	}
	return ""
}

// OnPage judges text by the share of it, from 0 to 1, that is on the page or the slide.
func OnPage(share float64) Reason {
	if share < leastOnPage {
		return OffPage
	}
	return ""
}
