// Package view is the contract between the review screen and the view of each
// shape of document. A view does no I/O and knows no keys.
package view

import (
	"errors"
	"iter"

	"docket/diffview/styled"
)

// Options are the reviewer's choices of presentation.
type Options struct {
	// Split shows the versions side by side; otherwise they are unified. An
	// added or removed file has one version, which takes the whole width.
	Split bool
	// Wrap folds long text onto more rows; otherwise Left and Right scroll it.
	Wrap bool
	// Formulas shows cells' formulas in place of their values.
	Formulas bool
}

// Motion is a move of the cursor.
type Motion int

// The motions. A section is a sheet or a slide.
const (
	Up Motion = iota
	Down
	Left
	Right
	HalfPageUp
	HalfPageDown
	Top
	Bottom
	PrevChange
	NextChange
	PrevSection
	NextSection
)

// An Anchor is a place in one of the two versions.
type Anchor struct {
	// Locator is canonical; "" is the file as a whole.
	Locator string
	// Old is set for a place that exists only in the old version.
	Old bool
}

// A Link is a place with a line that says what stands there.
type Link struct {
	Anchor
	Label styled.Line
}

// A Tracer is a View of places that are worked out from one another.
type Tracer interface {
	// Trace lists the places that the one under the cursor is worked out from or,
	// for dependents, those that it feeds.
	Trace(dependents bool) []Link
}

// A Detailer is a View that may cut short what is under the cursor.
type Detailer interface {
	// Detail says all of it, in both versions.
	Detail(width int) []styled.Line
}

// ErrNothingFolded is Unfold's answer when everything is already shown.
var ErrNothingFolded = errors.New("nothing is folded here")

// A View draws one comparison, and keeps a cursor and a scroll position in it.
// It opens with the cursor on the first change. It is not safe for concurrent use.
//
// A source view draws a document that is compared with itself: one version, no
// marks of change, nothing folded.
type View interface {
	// Layout sets the size and the options. It keeps the cursor's place, and
	// costs next to nothing when they have not changed.
	Layout(width, height int, options Options)
	// Render returns exactly height rows of exactly width cells, at any size from
	// 1×1 up. Its cost follows the size of the frame, not of the document.
	Render(focused bool) []styled.Line
	// Print yields every change with its context, for `docket diff`: no cursor,
	// no row wider than width, and no changed text cut off. With a width of 0,
	// for a pipe, rows are unified and as long as they need to be.
	Print(width int, options Options) iter.Seq[styled.Line]

	// Move moves the cursor, and reports false if there was nowhere to go.
	Move(Motion) bool
	// Click acts on a cell of the last frame: it moves the cursor there, or picks a tab.
	Click(x, y int)
	// Unfold opens the fold under the cursor. Elsewhere it opens every fold or,
	// when all are open, closes them again.
	Unfold() error
	// Position is the number of the change at or before the cursor (0 before the
	// first), and how many stops NextChange has.
	Position() (change, total int)

	// Select starts a range at the cursor, or drops it.
	Select(on bool)
	// Cursor returns the place of the range, or else of the cursor.
	Cursor() Anchor
	// GoTo unfolds a place, puts the cursor at its start and lights all of it
	// until the next GoTo or Select. It reports false if there is no such place.
	GoTo(Anchor) bool
	// Mark shows a "●" at each place that has a comment.
	Mark([]Anchor)
	// Search moves to the next match of query in either version, whatever its
	// letter case, wrapping round and unfolding, and highlights the matches in
	// view. An empty query clears the highlights.
	Search(query string, backward bool) bool
}
