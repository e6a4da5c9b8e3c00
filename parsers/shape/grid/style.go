package grid

import (
	"slices"

	"docket/parsers/sheet/numfmt"
)

// A Style is how a cell looks.
type Style struct {
	Format *numfmt.Format
	Bold   bool
	// Invisible is set where the text has the colour of its background.
	Invisible bool
	// Aspects sum up each of AspectNames.
	Aspects [len(AspectNames)]uint64
}

// AspectNames are the parts of a style other than its number format.
var AspectNames = [...]string{"font", "fill", "borders", "alignment", "locking"}

var plainStyle = Style{Format: &numfmt.Format{Code: "General"}}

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
	} else if style := s.Lines[Rows][row].Style; style != 0 {
		return style
	}
	return s.Lines[Columns][col].Style
}

// FormatAt is the number format of StyleAt.
func (s *Sheet) FormatAt(row, col int) *numfmt.Format {
	return s.Book.Style(s.StyleAt(row, col)).Format
}

// Aspects has a bit for each of AspectNames, and then for the number format.
type Aspects uint8

// The aspects that are asked about by themselves.
const (
	AspectFont   Aspects = 1
	AspectNumber Aspects = 1 << len(AspectNames)
)

// A StyleMatcher compares the styles of two books, and remembers its last answers.
type StyleMatcher struct {
	before, after *Book
	known         []styleMatch
}

type styleMatch struct {
	old       uint16
	valid     bool
	differing Aspects
}

// NewStyleMatcher returns one that is not safe for concurrent use.
func NewStyleMatcher(before, after *Book) *StyleMatcher {
	return &StyleMatcher{before, after, make([]styleMatch, len(after.Styles))}
}

// Differences returns the aspects in which an old style and a new one differ.
func (m *StyleMatcher) Differences(a, b uint16) (differing Aspects) {
	if int(b) < len(m.known) && m.known[b].valid && m.known[b].old == a {
		return m.known[b].differing
	}
	if len(m.known) == 0 || len(m.before.Styles) == 0 {
		return 0
	}
	p, q := m.before.Style(a), m.after.Style(b)
	for i := range p.Aspects {
		if p.Aspects[i] != q.Aspects[i] {
			differing |= 1 << i
		}
	}
	if !p.Format.Like(q.Format) {
		differing |= AspectNumber
	}
	if int(b) < len(m.known) {
		m.known[b] = styleMatch{a, true, differing}
	}
	return differing
}
