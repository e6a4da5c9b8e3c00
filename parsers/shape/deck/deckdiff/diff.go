// Package deckdiff compares two decks: it matches their slides and shapes, and puts the changes in words.
package deckdiff

import (
	"cmp"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// A Diff is the comparison of two decks. It implements doc.Comparison, and must
// not be changed.
type Diff struct {
	// Before is nil for a file that is added, and After for one that is removed.
	Before, After *deck.Deck
	// Slides has every slide of both versions, in the new order. A removed slide
	// comes after the one it used to follow.
	Slides []*SlideDiff

	changes []doc.Change
	notes   []doc.Change
	unseen  []doc.Unseen
	// altered is set if content differs that is on no one slide.
	altered bool
}

// A SlideDiff is one slide in both versions.
type SlideDiff struct {
	// Before is nil for an added slide, and After for a removed one.
	Before, After *deck.Slide
	Moved         bool
	// Shapes are in reading order: titles first, each group before its children,
	// and the notes and comments last.
	Shapes []*ShapeDiff
	// Effects are those on the slide itself, such as its background.
	Effects []Effect
	// Unseen says what else changed on the slide, as in "an animation was added".
	Unseen []string
	// Altered is set if some of that is content, such as a chart, and not only look.
	Altered bool
	// ChangedTemplateNames names the master or the layout whose shapes changed behind the slide, and
	// Backdrop is the comparison of all those shapes, or nil.
	ChangedTemplateNames []string
	Backdrop             *SlideDiff

	// relaid is set if another layout makes a difference to the slide, and brings are the texts that it puts there.
	relaid bool
	brings []string
	found  account.Differences
}

// A ShapeDiff is one shape, or the notes, in both versions.
type ShapeDiff struct {
	// Before is nil for an added shape, and After for a removed one.
	Before, After *deck.Shape
	// Depth is the number of groups around the shape.
	Depth int
	// Op is empty if nothing that is compared differs, and OpMove if only the frame does.
	Op doc.Op
	// Moved is set if the shape was moved, resized or turned, other than with its group or layout.
	Moved bool
	Facts []FactDiff
	// Paragraphs aligns the two shapes' paragraphs.
	Paragraphs []Pair
	// Rows and Columns align the two shapes' tables.
	Rows, Columns []Line
	Effects       []Effect
	// Covers says what the shape has come to hide, or be hidden by, as in "now covers all of the table".
	Covers []string
	// Differs is set if something that is not compared differs, and Unseen if that may show.
	Differs, Unseen bool

	// layers are its places in the stack. reworded is set if more differs than how it is drawn, and retyped if its text does.
	layers                                          Pair
	altered, reworded, retyped, refitted, restacked bool
	found                                           account.Differences
	displaced                                       map[pairing.Cell]string
}

// Slide is the new version of the slide, or the old if it was removed.
func (s *SlideDiff) Slide() *deck.Slide { return cmp.Or(s.After, s.Before) }

// Shape is the new version of the shape, or the old if it was removed.
func (s *ShapeDiff) Shape() *deck.Shape { return cmp.Or(s.After, s.Before) }

// Both reports whether the slide is in both versions.
func (s *SlideDiff) Both() bool { return s.Before != nil && s.After != nil }

// HiddenChanged reports whether the slide was hidden or shown.
func (s *SlideDiff) HiddenChanged() bool { return s.Both() && s.Before.Hidden != s.After.Hidden }

// LayoutChanged reports whether the slide was given another layout, and looks different for it.
func (s *SlideDiff) LayoutChanged() bool { return s.relaid }

func (s *SlideDiff) otherLayout() bool {
	return s.Both() && s.Before.LayoutName() != s.After.LayoutName()
}

// Edited reports whether a slide that is in both versions differs in what is
// compared, its position apart.
func (s *SlideDiff) Edited() bool {
	return s.HiddenChanged() || s.LayoutChanged() || s.Effects != nil || s.Both() && slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool { return shape.Op != "" })
}

// Place is where a shape stands in the new version or, if it was removed, in the old.
func (s *SlideDiff) Place(shape *ShapeDiff) deck.Place {
	if shape.After != nil {
		return s.After.Place(shape.After)
	}
	return s.Before.Place(shape.Before)
}

// A Line is a row or a column of a table in both versions.
type Line struct {
	Pair
	Moved bool
}

// Cells returns the cells where a row and a column cross. One that its version
// lacks is nil.
func (s *ShapeDiff) Cells(row, column Line) (before, after *deck.Cell) {
	if row.Before != None && column.Before != None {
		before = &s.Before.Table.Rows[row.Before].Cells[column.Before]
	}
	if row.After != None && column.After != None {
		after = &s.After.Table.Rows[row.After].Cells[column.After]
	}
	return before, after
}

// A FactDiff is a fact in both versions.
type FactDiff struct {
	// Before or After is nil in a version that lacks the fact.
	Before, After *deck.Fact
	// Op is empty if the fact is the same.
	Op doc.Op
}

// Fact is the new version of the fact, or the old if it was removed.
func (f FactDiff) Fact() *deck.Fact { return cmp.Or(f.After, f.Before) }
