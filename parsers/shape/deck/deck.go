// Package deck is the shape of presentations: one version, as slides of shapes. Text, positions, forms,
// colours, data, pictures and links are read as they take effect. All else is kept for package account,
// so that a comparison can say what else changed, and where. deckdiff compares two decks, and deckedit
// plans changes of text.
package deck

import (
	"docket/parsers/hidden"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
)

// A Deck is one version of a presentation. It must not change once it is built.
type Deck struct {
	// Slides are in presentation order.
	Slides []*Slide
	// Size is the width and height of every slide.
	Size      Point
	Templates []*Template
	// Program is the one that says it saved the file, or "".
	Program string
	// File is nil for a deck that was not read from one.
	File *account.File
	// Rest is what belongs to no one slide, such as settings. A master that the deck lacks is nil.
	Rest, NotesMaster, HandoutMaster *account.Rest
	// Names are the ids and the parts' names that no one sees. A difference in them is told only if there is no other.
	Names *account.Rest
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
	Rest     *account.Rest
	// Animates has the ids of the shapes that the slide's animation names, in order.
	Animates []string

	Size       Point
	Background Fill
	// ShownTemplates are the master and the layout, if their shapes show behind the slide's.
	ShownTemplates []*Template
	// Layout is nil if the slide has none.
	Layout *Template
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
	// Chart is set for a chart. Table is then its data, if it has any.
	Chart    *chart.Chart
	Children []*Shape
	Facts    []Fact
	// Fields are those in its text. Automatic stands in for Paragraphs where a date or a number is all the text.
	Fields    []Field
	Automatic []Paragraph
	// Look is what is left of the fill and the outline as they take effect, Box of the box around any text, and Rest of all else.
	Look, Box, Rest *account.Rest
	// Joins has the ids of the shapes that a connector is attached to.
	Joins []string

	// Placed is unset if nothing says where the shape is.
	Placed bool
	// Placeholder is set if the layout provides for the shape, and Inherits if it
	// also gives its frame.
	Placeholder, Inherits bool
	// Frame is where the shape is on the slide, and Written where it is in its group.
	Frame, Written Frame
	// Space is the part of its shapes' plane that a group shows.
	Space Frame
	Style Style
	// Obscured is why people at the show would miss the shape, or some of its text, though it is not marked hidden.
	Obscured hidden.Reason
	// Partly is set if other text in it is seen.
	Partly bool
	// Animated is set if the shape, or a group around it, may come or go during the show.
	Animated bool
	// Pieces are drawn in the shape's place, and not compared: SmartArt's boxes, or a slide's number.
	Pieces []*Shape

	// TextPart names the part that holds the shape's text. Body is where its text body
	// is in that part, and Element where the shape is in its slide's part.
	TextPart      string
	Body, Element Span
}

// A Table is rows of cells. Every row has a cell for each column.
type Table struct {
	Rows    []Row
	Columns []Column
	// Heading and Total are set if the first row, and the last, are marked as such.
	Heading, Total bool
	// Style stands for all that decides how cells look by their place.
	Style uint64
}

// A Column is one column of a table. That of a chart's data has no width.
type Column struct {
	Width float64
	Rest  *account.Rest
}

// A Row is one row of a table.
type Row struct {
	Cells  []Cell
	Height float64
	Rest   *account.Rest
}

// A Cell is one cell of a table.
type Cell struct {
	Paragraphs []Paragraph
	// Hidden is set on a cell that a merged neighbour covers.
	Hidden bool
	Fill   Fill
	// Across and Down are how many more columns and rows it covers.
	Across, Down int
	// Own stands for the properties that the cell is given itself, and not by the table's style.
	Own uint64
	// Look is what is left of its properties as they take effect, and Rest of all else.
	Look, Rest *account.Rest
	// Element is where the cell is in its slide's part.
	Element Span
}

// A Template is a master or a layout.
type Template struct {
	// Slide holds the shapes that it puts on slides, which leaves out its placeholders. It has no number.
	Slide
	// Key is the same from one version to the next.
	Key string
	// What is "master" or "layout", and Name is as in "the slide layout “Title”".
	What, Name string
	// Slides are the numbers of the slides that show its shapes.
	Slides []int
	// Design is all that slides inherit from it. What it does to them is compared on each.
	Design *account.Rest
}

// LayoutName is as in "the slide layout “Title”".
func (s *Slide) LayoutName() string {
	if s.Layout == nil {
		return "no layout"
	}
	return s.Layout.Name
}
