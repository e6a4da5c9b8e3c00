// Package themes gives colours to roles. Views ask for a role, such as Added or
// Muted; colour values appear only here.
package themes

// Ink is the role of a text colour.
type Ink uint8

// Text colours. The zero value is the terminal's own.
const (
	Text Ink = iota
	Muted
	Border
	Accent
	Added
	Removed
	Changed
	Derived
	Good
	Warning
	Danger

	Keyword
	String
	Number
	Comment
	Function
	Type

	inkCount
)

// Paper is the role of a background.
type Paper uint8

// Backgrounds. The zero value is the terminal's own.
const (
	Plain Paper = iota
	// AddedLine and RemovedLine tint a whole line, row or shape.
	AddedLine
	RemovedLine
	// AddedWord and RemovedWord pick out the words or cells that differ.
	AddedWord
	RemovedWord
	// Cursor marks the cursor in the pane that has the focus, IdleCursor elsewhere.
	Cursor
	IdleCursor
	Selection
	Match
	// Bar is behind headers, folds and tabs.
	Bar
	// Alert is behind a banner.
	Alert

	paperCount
)

// Style is how a span of text looks. The zero value is unstyled.
type Style struct {
	Ink       Ink
	Paper     Paper
	Bold      bool
	Underline bool
	Paint     Paint
}

// Style returns text in this ink on the terminal's background.
func (i Ink) Style() Style { return Style{Ink: i} }

// Bold returns bold text in this ink.
func (i Ink) Bold() Style { return Style{Ink: i, Bold: true} }

// On returns the style on another background.
func (s Style) On(p Paper) Style {
	s.Paper = p
	return s
}
