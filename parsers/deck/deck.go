// Package deck is the shape that presentations parse into, and the comparison of
// two of them. Text is compared. Everything else is kept as fingerprints, so that
// a comparison can say what else changed, and where.
package deck

import (
	"iter"
	"slices"
	"strings"
)

// A Sum is a fingerprint. Equal sums stand for equal content.
type Sum = [32]byte

// A Deck is one version of a presentation. It must not change once it is built.
type Deck struct {
	// Slides are in presentation order.
	Slides []*Slide
	// Rest is what belongs to no one slide: masters, layouts, properties.
	Rest []Trace
	// Bytes is the sum of the file itself.
	Bytes Sum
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
	Rest  []Trace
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
	Children   []*Shape
	Rest       []Trace
}

// A Paragraph is a paragraph of text. A line break within it is "\n".
type Paragraph struct {
	Text string
	// Level is how far it is indented, from 0.
	Level int
	// Bullet is what is drawn before it, such as "•" or "2.", or "".
	Bullet string
	Look   Sum
	// Runs cover Text. An empty paragraph has one, of no length.
	Runs []Run
}

// A Run is a stretch of a paragraph in one format.
type Run struct {
	// Len is in bytes.
	Len  int
	Look Sum
	// Link is zero where the text links to nothing.
	Link Sum
}

// A Table is rows of cells. Every row has a cell for each column.
type Table struct {
	Rows []Row
	// Columns has the look of each column.
	Columns []Sum
}

// A Row is one row of a table.
type Row struct {
	Cells []Cell
	Look  Sum
}

// A Cell is one cell of a table.
type Cell struct {
	Paragraphs []Paragraph
	// Hidden is set on a cell that a merged neighbour covers.
	Hidden bool
	Look   Sum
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
	// Echo repeats its owner's text, and is reported only if that text is the same.
	Echo
	// Wiring refers to shapes by id, and so is also reported when their ids change.
	Wiring
)

// A Trace is the fingerprint of something that is not compared.
type Trace struct {
	// What names it in plain words, such as "a chart" or "position or size".
	What string
	// Key tells apart traces with the same What.
	Key    string
	Part   string
	Sum    Sum
	Weight Weight
	// Slides are the numbers of the slides that a master or a layout shows on.
	Slides []int
}

// Walk yields every shape on the slide with its depth, each group before its children.
func (s *Slide) Walk() iter.Seq2[*Shape, int] {
	return func(yield func(*Shape, int) bool) { walk(s.Shapes, 0, yield) }
}

func walk(shapes []*Shape, depth int, yield func(*Shape, int) bool) bool {
	for _, s := range shapes {
		if !yield(s, depth) || !walk(s.Children, depth+1, yield) {
			return false
		}
	}
	return true
}

// Title is the slide's title on one line or, failing that, its first paragraph.
func (s *Slide) Title() string {
	first := ""
	for shape := range s.Walk() {
		if shape.Kind == KindTitle && shape.HasText() {
			return strings.Join(strings.Fields(shape.Text()), " ")
		}
		for _, p := range shape.Paragraphs {
			if first == "" {
				first = strings.Join(strings.Fields(p.Text), " ")
			}
		}
	}
	return first
}

// Text is the text of all the slide's shapes, then its notes.
func (s *Slide) Text() string {
	var texts []string
	for shape := range s.Walk() {
		if shape.HasText() {
			texts = append(texts, shape.Text())
		}
	}
	if s.Notes.HasText() {
		texts = append(texts, "Notes: "+s.Notes.Text())
	}
	return strings.Join(texts, "\n")
}

// HasText reports whether the shape, which may be nil, has text of its own.
func (s *Shape) HasText() bool {
	if s == nil {
		return false
	}
	return hasText(s.Paragraphs) || s.Table != nil && slices.ContainsFunc(s.Table.Rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool { return hasText(c.Paragraphs) })
	})
}

func hasText(paragraphs []Paragraph) bool {
	return slices.ContainsFunc(paragraphs, func(p Paragraph) bool { return p.Text != "" })
}

// Text is the shape's own text: a line for each paragraph, indented two spaces a
// level, or for each row of a table. The shape may be nil.
func (s *Shape) Text() string {
	if !s.HasText() {
		return ""
	}
	if s.Table == nil {
		return joinParagraphs(s.Paragraphs)
	}
	rows := make([]string, len(s.Table.Rows))
	for i, row := range s.Table.Rows {
		rows[i] = joinCells(row.Cells)
	}
	return strings.Join(rows, "\n")
}

// Text is the cell's text, a line for each paragraph.
func (c Cell) Text() string {
	if !hasText(c.Paragraphs) {
		return ""
	}
	return joinParagraphs(c.Paragraphs)
}

func joinParagraphs(paragraphs []Paragraph) string {
	lines := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		lines[i] = strings.Repeat("  ", p.Level) + p.Text
	}
	return strings.Join(lines, "\n")
}

func joinCells(cells []Cell) string {
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = c.Text()
	}
	return strings.Join(texts, " | ")
}
