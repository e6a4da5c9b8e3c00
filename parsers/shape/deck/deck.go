// Package deck is the shape of presentations: one version, as slides of shapes. Text, positions,
// data, pictures and links are read. Everything else is kept as fingerprints, so that a comparison
// can say what else changed, and where. deckdiff compares two decks, and deckedit plans changes of text.
package deck

import (
	"image/color"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// A Deck is one version of a presentation. It must not change once it is built.
type Deck struct {
	// Slides are in presentation order.
	Slides []*Slide
	// Size is the width and height of every slide.
	Size      Point
	Templates []*Template
	// Housekeeping holds the file's properties. It may be nil.
	Housekeeping *ooxml.Housekeeping
	// Rest is what belongs to no one slide, such as themes and settings.
	Rest []Trace
	// Bytes is the sum of the file itself.
	Bytes doc.Sum
}

// A Slide is one slide, with its notes.
type Slide struct {
	// Number counts from 1, hidden slides included.
	Number int
	// ID usually stays the same from one version to the next, and Origin, if the
	// slide has one, even when ID does not.
	ID, Origin string
	Hidden     bool
	// Part names where the slide is stored.
	Part string
	// Shapes are the outermost shapes, from back to front.
	Shapes []*Shape
	// Notes is nil if the slide has no notes page.
	Notes *Shape
	// Comments has a paragraph for each comment, or is nil.
	Comments *Shape
	Rest     []Trace

	Size       Point
	Background Fill
	// ShownTemplates are the master and the layout, if their shapes show behind the slide's.
	ShownTemplates []*Template
	// Layout is nil if the slide has none.
	Layout *Template
	// Animated is set if shapes come and go during the show.
	Animated bool
}

// Kind is what a shape is, in the word that a reviewer sees.
type Kind string

// The kinds of shape.
const (
	KindTitle    Kind = "Title"
	KindSubtitle Kind = "Subtitle"
	KindContent  Kind = "Content"
	KindFooter   Kind = "Footer"
	KindDate     Kind = "Date"
	KindNumber   Kind = "Slide number"
	KindText     Kind = "Text box"
	KindShape    Kind = "Shape"
	KindLine     Kind = "Line"
	KindGroup    Kind = "Group"
	KindTable    Kind = "Table"
	KindSmartArt Kind = "SmartArt"
	KindChart    Kind = "Chart"
	KindPicture  Kind = "Picture"
	KindObject   Kind = "Object"
	KindNotes    Kind = "Notes"
	KindComments Kind = "Comments"
)

// A Shape is one thing on a slide. It has paragraphs, a table, children, or none of them.
type Shape struct {
	// ID is unique on its slide. Where a file repeats the id 7, the second is "7.2".
	ID   string
	Name string
	Kind Kind
	// Hidden is also set on the shapes in a hidden group.
	Hidden     bool
	Paragraphs []Paragraph
	Table      *Table
	// Chart is set if Table is a chart's data.
	Chart    *Chart
	Children []*Shape
	Facts    []Fact
	Rest     []Trace

	// Placed is unset if nothing says where the shape is.
	Placed bool
	// Placeholder is set if the layout provides for the shape, and Inherits if it
	// also gives its frame.
	Placeholder, Inherits bool
	// Frame is where the shape is on the slide, and Written where it is in its group.
	Frame, Written Frame
	// Space is the part of its shapes' plane that a group shows.
	Space    Frame
	Style    Style
	Obscured Obscured
	// Pieces are drawn in the shape's place, and not compared: SmartArt's boxes, or a slide's number.
	Pieces []*Shape

	// TextPart names the part that holds the shape's text. Body is where its text body
	// is in that part, and Element where the shape is in its slide's part.
	TextPart      string
	Body, Element Span
}

// Levels is how many levels of indent a paragraph can have.
const Levels = 9

// A Paragraph is a paragraph of text. A line break within it is "\n".
type Paragraph struct {
	Text string
	// Level is how far it is indented, from 0.
	Level int
	// Bullet is what is drawn before it, such as "•" or "2.", or "".
	Bullet string
	Look   doc.Sum
	// Runs cover Text. An empty paragraph has one, of no length.
	Runs  []Run
	Align Align
	// At is where the paragraph is in its shape's TextPart.
	At Span
}

// A Run is a stretch of a paragraph in one format.
type Run struct {
	// Len is in bytes.
	Len  int
	Look doc.Sum
	// Link is zero where the text links to nothing.
	Link  doc.Sum
	Color color.NRGBA
	// Size is in points, or 0 if it is not known.
	Size float32
	Bold bool
	// Decorated text may show whatever its Color: it is outlined, highlighted or the like.
	Decorated bool
	// At is where the run is in its shape's TextPart.
	At Span
}

// A Table is rows of cells. Every row has a cell for each column.
type Table struct {
	Rows []Row
	// Columns has the look of each column.
	Columns []doc.Sum
	// Widths has the width of each column, or is nil for a chart's data.
	Widths []float64
}

// A Row is one row of a table.
type Row struct {
	Cells  []Cell
	Look   doc.Sum
	Height float64
}

// A Cell is one cell of a table.
type Cell struct {
	Paragraphs []Paragraph
	// Hidden is set on a cell that a merged neighbour covers.
	Hidden bool
	Look   doc.Sum
	Fill   Fill
	// Across is how many more columns it covers.
	Across int
	// Element is where the cell is in its slide's part.
	Element Span
}

// Weight says when a difference in a Trace is reported.
type Weight int

// The weights of a trace.
const (
	// Look is how something is shown. It is not reported when its owner is itself
	// added or removed.
	Look Weight = iota
	// Content, such as a picture, is always reported.
	Content
	// RepeatsText repeats its owner's text, and is reported only if that text is the same.
	RepeatsText
	// RefersByID refers to shapes by id, and so is also reported when their ids change.
	RefersByID
)

// WhatPlacement names the trace of a shape's position as it is written. It is
// reported only where no move is.
const WhatPlacement = "the exact position"

// A Trace is the fingerprint of something that is not compared.
type Trace struct {
	// What names it in plain words, such as "a chart" or "position or size".
	What string
	// Key tells apart traces with the same What.
	Key    string
	Part   string
	Sum    doc.Sum
	Weight Weight
	// Slides are the numbers of the slides that use a theme.
	Slides []int
}

// A Template is a master or a layout.
type Template struct {
	// Slide holds its shapes. It has no number.
	Slide
	// Key is the same from one version to the next.
	Key string
	// What is "master" or "layout", and Name is as in "the slide layout “Title”".
	What, Name string
	// Slides are the numbers of the slides that use it.
	Slides []int
}

// LayoutName is as in "the slide layout “Title”".
func (s *Slide) LayoutName() string {
	if s.Layout == nil {
		return "no layout"
	}
	return s.Layout.Name
}
