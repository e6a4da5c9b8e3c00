package themes

import (
	"strconv"
	"strings"
)

// A Color is one of a document's own colours, which has no role.
type Color struct{ R, G, B uint8 }

// Luma is how bright a colour looks, from 0 to 255.
func (c Color) Luma() int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// PaintMode says what a Paint does to the text under it.
type PaintMode uint8

// The modes. The zero value is no paint.
const (
	NoPaint PaintMode = iota
	// PaintText colours the text, where the terminal has 256 colours or more.
	PaintText
	// PaintHalfBlocks covers each cell with two colours, one above the other, where the
	// terminal has 256 colours or more. Elsewhere the text shows.
	PaintHalfBlocks
	// PaintPixels is PaintHalfBlocks on every terminal: it falls back on 16 colours, then on shading.
	PaintPixels
)

// Paint draws a span in a document's colours, in place of its ink. A span that
// is put on a paper, to be picked out, loses its PaintText.
type Paint struct {
	Mode PaintMode
	// Fore is the colour of the text or of the upper half, and Back of the rest.
	Fore, Back Color
}

// Cover returns the glyph that takes the place of each cell of a span, or "" if
// its text shows.
func (t *Theme) Cover(s Style) string {
	switch p := s.Paint; {
	case p.Mode < PaintHalfBlocks || t.depth == None || p.Mode == PaintHalfBlocks && t.depth < Colors256:
		return ""
	case t.depth == Mono:
		return Shading(p.Fore, p.Back, t.dark)
	case p.Fore == p.Back || t.scheme.ASCII:
		return " "
	}
	return "▀"
}

// Shading returns a glyph for two pixels, with more ink for darker ones or, on a
// dark background, for brighter ones.
func Shading(upper, lower Color, darkBackground bool) string {
	const edge = 112
	a, b := 255-upper.Luma(), 255-lower.Luma()
	if darkBackground {
		a, b = 255-a, 255-b
	}
	switch {
	case a-b > edge:
		return "▀"
	case b-a > edge:
		return "▄"
	}
	// The outer steps are narrow, so that a thin line on a plain ground still shows.
	switch mean := (a + b) / 2; {
	case mean < 20:
		return " "
	case mean < 92:
		return "░"
	case mean < 164:
		return "▒"
	case mean < 236:
		return "▓"
	}
	return "█"
}

// painted reports whether a style's paint replaces its ink and paper.
func (t *Theme) painted(s Style) bool {
	switch s.Paint.Mode {
	case NoPaint:
		return false
	case PaintPixels:
		return t.depth >= Colors16
	}
	return t.depth >= Colors256 && (s.Paint.Mode == PaintHalfBlocks || s.Paper == Plain)
}

func (t *Theme) startPaint(b *strings.Builder, s Style) {
	if p := &s.Paint; p.Mode == PaintText {
		p.Fore = t.marker(s.Ink, *p)
	} else if t.scheme.ASCII {
		// With no half block, a cell is one pixel.
		mean := func(a, b uint8) uint8 { return uint8((int(a) + int(b)) / 2) }
		p.Back = Color{mean(p.Fore.R, p.Back.R), mean(p.Fore.G, p.Back.G), mean(p.Fore.B, p.Back.B)}
	}
	b.WriteString("\x1b[")
	t.writeColor(b, s.Paint.Fore, 0)
	b.WriteByte(';')
	t.writeColor(b, s.Paint.Back, 10)
	if s.Paint.Mode == PaintText && s.Bold {
		b.WriteString(";" + sgrBold)
	}
	if s.Paint.Mode == PaintText && s.Underline {
		b.WriteString(";" + sgrUnderline)
	}
	b.WriteByte('m')
}

// writeColor takes an offset of 0 for the foreground and 10 for the background.
func (t *Theme) writeColor(b *strings.Builder, c Color, offset int) {
	var params []int
	switch t.depth {
	case TrueColor:
		params = []int{38 + offset, 2, int(c.R), int(c.G), int(c.B)}
	case Colors256:
		params = []int{38 + offset, 5, c.of256()}
	default:
		params = []int{c.of16() + offset}
	}
	var digits [3]byte
	for i, p := range params {
		if i > 0 {
			b.WriteByte(';')
		}
		b.Write(strconv.AppendInt(digits[:0], int64(p), 10))
	}
}

// of256 is the nearest colour of the 6×6×6 cube or of the ramp of greys.
func (c Color) of256() int {
	step := func(v uint8) (index, level int) {
		if v < 48 {
			return 0, 0
		}
		index = max(1, (int(v)-35)/40)
		return index, 55 + 40*index
	}
	distance := func(r, g, b int) int {
		r, g, b = r-int(c.R), g-int(c.G), b-int(c.B)
		return r*r + g*g + b*b
	}
	ri, r := step(c.R)
	gi, g := step(c.G)
	bi, b := step(c.B)
	rung := min(23, max(0, (int(c.R)+int(c.G)+int(c.B))/3-3)/10)
	if grey := 8 + 10*rung; distance(grey, grey, grey) < distance(r, g, b) {
		return 232 + rung
	}
	return 16 + 36*ri + 6*gi + bi
}

// of16 is the parameter of a foreground. It goes by hue, since terminals differ
// on the exact colours and the nearest to a soft one is usually a grey.
func (c Color) of16() int {
	const leastChroma = 48
	high, low := int(max(c.R, c.G, c.B)), int(min(c.R, c.G, c.B))
	if high-low < leastChroma {
		switch luma := c.Luma(); {
		case luma < 56:
			return 30
		case luma < 160:
			return 90
		case luma < 236:
			return 37
		}
		return 97
	}
	param := 30
	for bit, v := range [...]uint8{c.R, c.G, c.B} {
		if 5*(int(v)-low) > 3*(high-low) {
			param += 1 << bit
		}
	}
	if high+low > 300 {
		param += 60
	}
	return param
}
