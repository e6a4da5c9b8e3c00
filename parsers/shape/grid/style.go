package grid

import (
	"image/color"
	"slices"

	"docket/parsers/notation"
	"docket/parsers/ooxml/account"
	"docket/parsers/sheet/numfmt"
	"docket/parsers/symbolfont"
)

// A Style is how a cell looks.
type Style struct {
	Format *numfmt.Format
	// Regional is set if Format only stands for the reader's own way of writing dates.
	Regional bool
	Font     *Font
	// Behind has the colours of its fill, and none if it has no fill.
	Behind []color.NRGBA
	// Align is as the file spells it, such as "left", or "" where that depends on the value.
	Align string
	// Indent counts the steps by which the content is set in from the side that it is aligned to.
	Indent float64
	// Confined is set if text cannot run on over the next cell, and Shrinks if it is made smaller to fit.
	Confined, Shrinks bool
	// Aspects has each of AspectNames. Styles that are alike in one may share it.
	Aspects [len(AspectNames)]*Aspect
}

// An Aspect is one part of a style, as it takes effect.
type Aspect struct {
	Traits []Trait
	Rest   *account.Rest
}

// A Font is that of a cell, or of a part of its text.
type Font struct {
	Aspect
	notation.Style
	Name string
	// Size is in points, and 0 if it is not known.
	Size         float64
	Bold, Italic bool
	// Underline is as the file spells it, such as "single" or "none".
	Underline string
	Ink       color.NRGBA
	// Symbols is nil but for a font that draws signs in the place of letters.
	Symbols *symbolfont.Font
}

// AspectNames are the parts of a style other than its number format.
var AspectNames = [...]string{"font", "fill", "borders", "alignment", "locking"}

// The traits of a style that can change what a cell says.
const (
	TraitStruck = "strike-through"
	TraitLevel  = "level"
	TraitInk    = "text colour"
	TraitFill   = "fill"
	TraitLocked = "locking"
	TraitSecret = "formula's visibility"
)

var plainStyle = Style{Format: &numfmt.Format{Code: "General"}, Font: &Font{}}

// Style returns a style by its number.
func (b *Book) Style(i uint16) *Style {
	if int(i) < len(b.Styles) {
		return &b.Styles[i]
	}
	return &plainStyle
}

// StyleAt is the style that a cell has or, if it is empty, would get.
func (s *Sheet) StyleAt(row, col int) uint16 {
	if c := s.At(row, col); !c.Empty() {
		return c.Style
	}
	blanks := s.BlanksOf(row)
	if i := slices.IndexFunc(blanks, func(b Blank) bool { return int(b.From) <= col && col <= int(b.To) }); i >= 0 {
		return blanks[i].Style
	}
	return s.LineStyle(row, col)
}

// LineStyle is the style of a cell that the file does not list.
func (s *Sheet) LineStyle(row, col int) uint16 {
	if style := s.Lines[Rows][row].Style; style != 0 {
		return style
	}
	return s.Lines[Columns][col].Style
}

// FormatAt is the number format of StyleAt.
func (s *Sheet) FormatAt(row, col int) *numfmt.Format {
	return s.Book.Style(s.StyleAt(row, col)).Format
}
