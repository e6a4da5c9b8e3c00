// Package blocks is the shape of documents that are read from top to bottom: Word
// files, PDFs and notebooks. A document is a tree of blocks, such as paragraphs,
// pages, cells, tables and pictures. Each format has a package that builds one.
package blocks

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/picture"
)

// Kind is how a block is compared and drawn.
type Kind uint8

// The kinds of block.
const (
	// A Paragraph is prose, compared word by word.
	Paragraph Kind = iota
	// Lines are compared line by line: a cell's source, an output, a page's text.
	Lines
	// A Group has nothing but its children: a footnote, a header, a text box.
	Group
	// A Table's children are Rows, whose children are Cells.
	Table
	Row
	Cell
	// A Figure is a picture, or something else that is known by its name.
	Figure
)

// A Block is a piece of a document. A format fills it in, and never changes it
// after New.
type Block struct {
	Kind Kind
	// What names it in changes: "paragraph", "page", "footnote". Only blocks that
	// agree in What are ever matched.
	What string
	// Place is where it can be cited. Without one, it is part of its parent's place.
	Place Place
	// ID, where a format has one, matches it between versions whatever its content.
	ID string
	// Title tells it from others of its kind, and is not compared: "markdown", "by Ann".
	Title string
	// Number is a list paragraph's number or bullet.
	Number string
	Count  *Count
	// Heading is a heading's level, from 1. Indent is a list's, from 0.
	Heading, Indent int
	// Column is where a Cell starts, from 0, and Span how many columns it takes.
	Column, Span int

	// Text includes what is hidden, and what a tracked change deletes.
	Text string
	// Runs cover a Paragraph's Text, or are absent if it is all plain.
	Runs []Run
	Pins []Pin
	// Language gives Lines their syntax colours.
	Language string
	// Picture is a Figure's content, or how a page looks.
	Picture *Picture
	Props   []Prop
	// Labels go into its record.
	Labels   []string
	Children []*Block
	// Answers is the comment that this one is a reply to.
	Answers *Block
	// Twin is an earlier block with the same content, of which saving may have made this one a copy.
	Twin *Block

	// Spot says roughly where on the page a block floats, if it does. Its order among its siblings then means nothing.
	Spot string
	// Chart is the content of a Figure that is one.
	Chart *chart.Chart

	// These account for all else in a block of an Office file. Marker is the look of a paragraph's number
	// and of its end. Written says how the block is written, and is compared only if nothing in it changed.
	Look, Marker  *Look
	Anchors       []Anchor
	Rest, Written *account.Rest

	// Aside is set for what hangs from its parent without being part of its place,
	// such as a footnote.
	Aside bool
	// Flowing is set for Lines that break wherever the margin is.
	Flowing bool
	// Unlisted is set for another form of a sibling's content: it is compared, but
	// left out of records.
	Unlisted bool

	parent *Block
}

// A Run is a stretch of text that looks alike. It starts where the one before ends.
type Run struct {
	End             int
	Mark            Mark
	Bold, Underline bool
	Look            *Look
	// Field is the field that the text is the result of, if any.
	Field *Field
	// Tracking is what is known of its tracked change beyond its Mark, such as the date.
	Tracking *account.Rest
}

// A Pin is a sign in the text that is not part of it, such as a footnote's number.
type Pin struct {
	At    int
	Label string
}

// A Prop is something about a block or a document other than its text. Several
// may share a name.
type Prop struct {
	Class Class
	// Name is in plain words: "link", "font size", "an embedded file".
	Name  string
	Value string
	// About says what in the block it belongs to, and is not compared.
	About string
	// Flag goes on its change.
	Flag string
	// IfBoth is set for one that is not reported when it is added or removed.
	IfBoth bool
	// Effect says what follows when it comes or changes, and Loss when it goes.
	Effect, Loss string
	// Alias is another way to give the value. Two props that agree in either are the same.
	Alias string
}

// On is the value of a prop that is a switch, and is absent when it is off.
const On = "on"

// Class is how a difference in a Prop is reported.
type Class uint8

// The classes of Prop.
const (
	// Reported props are changes of their own, with both values.
	Reported Class = iota
	// Format props are summed up in one note.
	Format
	// Upkeep props, such as execution counts, are summed up in another.
	Upkeep
	// Opaque props are listed as unseen.
	Opaque
	// Minor props follow from the text, or come with it. They are listed as unseen
	// only if the text is the same.
	Minor
)

// A Picture is worked out only when it is needed. Its functions are safe for
// concurrent use.
type Picture struct {
	// Sum is equal for equal pictures.
	Sum func() (string, error)
	// SumWithoutText, for a page, is the Sum of all but its text.
	SumWithoutText func() (string, error)
	Load           func() (image.Image, error)
}

// ErrNotDrawn is the answer of Load for a picture in a format that is not decoded.
var ErrNotDrawn = errors.New("this kind of picture is not drawn")

// Decode is a Load for the bytes of a picture file.
func Decode(data []byte) (image.Image, error) {
	p, err := picture.Parse(data)
	if errors.Is(err, picture.ErrNotPicture) {
		return nil, ErrNotDrawn
	} else if err != nil {
		return nil, err
	}
	return p.Image, nil
}

// Scanned reports whether the block is a page that has only its picture to go by.
func (b *Block) Scanned() bool {
	return b.Kind == Lines && b.Picture != nil && strings.TrimSpace(b.Text) == ""
}

// Parent is the block that holds this one, or nil.
func (b *Block) Parent() *Block { return b.parent }

// Walk visits the block and, where visit returns true, its children.
func (b *Block) Walk(visit func(*Block) bool) {
	if visit(b) {
		for _, child := range b.Children {
			child.Walk(visit)
		}
	}
}

// LabelHidden labels a block, and all within it, as hidden.
func (b *Block) LabelHidden() {
	b.Walk(func(c *Block) bool {
		c.Labels = append(c.Labels, FlagHidden)
		return true
	})
}

// Content returns the current text of the block and of all that is part of it.
func (b *Block) Content() string { return b.ContentOf(func(c *Block) bool { return !c.Aside }) }

// ContentOf is Content, of only those children that within accepts.
func (b *Block) ContentOf(within func(*Block) bool) string {
	if len(b.Children) == 0 {
		return b.Current()
	}
	var parts []string
	if text := b.Current(); text != "" {
		parts = append(parts, text)
	}
	for _, child := range b.Children {
		if child.Unlisted || !within(child) {
			continue
		}
		if text := child.ContentOf(within); text != "" || b.Kind == Row {
			parts = append(parts, text)
		}
	}
	if b.Kind == Row {
		return strings.Join(parts, " | ")
	}
	return strings.Join(parts, "\n")
}

// HomeBlock is the block itself if it has a place, or else the nearest one around it that has, or nil.
func (b *Block) HomeBlock() *Block {
	for b != nil && b.Place.Unit == "" {
		b = b.parent
	}
	return b
}

// Summary is the text that tells which block moved.
func (b *Block) Summary() string {
	if b.Kind == Lines {
		first, _, _ := strings.Cut(strings.TrimSpace(b.Text), "\n")
		return first
	}
	return b.Content()
}

// RunAt returns the run that holds a byte of the text.
func (b *Block) RunAt(offset int) Run {
	i, _ := slices.BinarySearchFunc(b.Runs, offset+1, func(r Run, end int) int { return cmp.Compare(r.End, end) })
	return b.Runs[i]
}

// Width is the number of columns of a table's rows.
func Width(rows []*Block) int {
	width := 0
	for _, row := range rows {
		if n := len(row.Children); n > 0 {
			width = max(width, row.Children[n-1].Column+max(1, row.Children[n-1].Span))
		}
	}
	return width
}
