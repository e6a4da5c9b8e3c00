package themes

import (
	"cmp"
	"strings"

	_ "docket/themes/quiet" // Every binary that draws must also start quietly.

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Depth is how much styling the output takes.
type Depth int

// Depths, from a pipe to a terminal with 24-bit colour.
const (
	// None writes no escape sequence at all.
	None Depth = iota
	// Mono uses bold, underline and reverse, and no colour, as NO_COLOR asks.
	Mono
	Colors16
	Colors256
	TrueColor
)

// Theme turns styles into escape sequences. It is immutable.
type Theme struct {
	scheme         Scheme
	depth          Depth
	dark           bool
	inks           [inkCount]string
	papers, inksOn [paperCount]string
	// colors has each ink as lipgloss names it.
	colors   [inkCount]string
	renderer *lipgloss.Renderer
}

// SGR parameters.
const (
	sgrBold      = "1"
	sgrUnderline = "4"
	sgrReverse   = "7"
)

// fallbacks take the place of the backgrounds that carry meaning, where the
// terminal has no soft tints.
var fallbacks = [paperCount]string{
	AddedWord:   sgrBold + ";" + sgrUnderline,
	RemovedWord: sgrBold + ";" + sgrUnderline,
	Cursor:      sgrReverse,
	IdleCursor:  sgrBold,
	Selection:   sgrReverse + ";" + sgrUnderline,
	Match:       sgrReverse + ";" + sgrBold,
	Alert:       sgrReverse,
}

// New returns the standard theme, dark or light, at a depth.
func New(darkBackground bool, depth Depth) *Theme { return Scheme{}.Theme(darkBackground, depth) }

// Theme returns the scheme on a dark or a light background, at a depth.
func (l Scheme) Theme(darkBackground bool, depth Depth) *Theme {
	colors := l.palette(darkBackground)
	t := &Theme{scheme: l, depth: depth, dark: darkBackground, renderer: newRenderer(depth)}
	for role, s := range colors.inks {
		t.inks[role], t.colors[role] = s.sequence(depth, false), s.at(depth)
	}
	if depth < Colors256 {
		t.papers = fallbacks
		return t
	}
	for role, s := range colors.papers {
		t.papers[role], t.inksOn[role] = s.sequence(depth, true), colors.inksOn[role].sequence(depth, false)
	}
	return t
}

// at returns the colour for a depth, or "" for the terminal's own.
func (s depthColors) at(depth Depth) string {
	switch depth {
	case TrueColor:
		return s.rgb
	case Colors256:
		return s.ansi256
	case Colors16:
		return s.ansi16
	}
	return ""
}

func (s depthColors) sequence(depth Depth, background bool) string {
	if s.at(depth) == "" {
		return ""
	}
	return termenv.TrueColor.Color(s.at(depth)).Sequence(background)
}

// Escapes reports whether the theme writes escape sequences.
func (t *Theme) Escapes() bool { return t.depth != None }

// Reset ends a style that Start began.
const Reset = "\x1b[0m"

// Start writes the sequence that begins a style, and reports whether there was one.
func (t *Theme) Start(b *strings.Builder, s Style) bool {
	if t.depth == None {
		return false
	}
	if t.painted(s) {
		t.startPaint(b, s)
		return true
	}
	params := [...]string{cmp.Or(t.inksOn[s.Paper], t.inks[s.Ink]), t.papers[s.Paper], "", ""}
	if s.Bold {
		params[2] = sgrBold
	}
	if s.Underline {
		params[3] = sgrUnderline
	}
	lead := "\x1b["
	for _, p := range params {
		if p != "" {
			b.WriteString(lead)
			b.WriteString(p)
			lead = ";"
		}
	}
	if lead != ";" {
		return false
	}
	b.WriteByte('m')
	return true
}
