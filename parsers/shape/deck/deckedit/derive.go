package deckedit

import (
	"cmp"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// The What of derived operations that copy. One that copies XML has in its Text the locator that
// each slide of its source will have, for the links to slides. A Format with no What copies a whole
// shape, notes page, or a slide's background and layout. A Write with none has what Rewrite.To reads.
const (
	// WhatShape inserts a shape in the slide or the group At, behind the shape To.
	WhatShape = "shape"
	// WhatBox formats a shape with the place and the size of another.
	WhatBox = "box"
	// WhatCell writes a cell with its look.
	WhatCell = "cell"
)

// A Try applies operations, passing over those that fail. It returns nil if there is no result.
type Try func(ops.Version, []ops.Op) *deck.Deck

// An aspect is what a step changes.
type aspect int

const (
	slideOrder aspect = iota
	slideHidden
	slideLook
	commentAdded
	commentsRemoved
	shapeAdded
	shapeRemoved
	shapeText
	shapeBox
	chartData
	cellText
	rowOrder
	columnOrder
	// shapeLook is all else about a shape. It can be carried only by copying the whole shape.
	shapeLook
)

type step struct {
	ops.Step
	aspect
	slide *deckdiff.SlideDiff
	shape *deckdiff.ShapeDiff
	// change is that of an order, row and column are a cell's, and index is a comment's.
	change      order.Change
	row, column deckdiff.Line
	index       int
}

// An edit is an ops.Edit.
type edit struct {
	*alignment
	versions ops.Diff
	try      Try
	steps    []step
}

// An alignment is a comparison, by what is in each version.
type alignment struct {
	*deckdiff.Diff
	order  order.Edit
	slides map[*deck.Slide]*deckdiff.SlideDiff
	// shapes has those that are in both versions, and in the same group.
	shapes map[*deck.Shape]*deckdiff.ShapeDiff
}

func align(d *deckdiff.Diff) *alignment {
	a := &alignment{Diff: d, slides: map[*deck.Slide]*deckdiff.SlideDiff{}, shapes: map[*deck.Shape]*deckdiff.ShapeDiff{}}
	targets := slices.Repeat([]int{order.None}, len(d.Before.Slides))
	for _, s := range d.Slides {
		a.slides[s.Before], a.slides[s.After] = s, s
		if s.Both() {
			targets[s.Before.Number-1] = s.After.Number - 1
			a.pairShapes(s)
		}
	}
	a.order = pairing.Of(targets, len(d.After.Slides))
	return a
}

func (a *alignment) pairShapes(s *deckdiff.SlideDiff) {
	byNew, was, is := map[*deck.Shape]*deckdiff.ShapeDiff{}, parents(s.Before), parents(s.After)
	for _, shape := range s.Shapes {
		byNew[shape.After] = shape
	}
	for shape := range s.After.Walk() {
		pair, group := byNew[shape], a.shapes[is[shape]]
		if pair != nil && pair.Before != nil && (is[shape] == nil && was[pair.Before] == nil || group != nil && group.Before == was[pair.Before]) {
			a.shapes[pair.Before], a.shapes[shape] = pair, pair
		}
	}
}

// notes pairs a slide's notes, with empty ones for those that it lacks.
func notes(s *deckdiff.SlideDiff) *deckdiff.ShapeDiff {
	return &deckdiff.ShapeDiff{Before: notesOrEmpty(s.Before), After: notesOrEmpty(s.After)}
}

// Derive finds the steps of a comparison of decks. It tries those that say what changed in a shape,
// and adds one that copies the shape wherever they fall short.
func Derive(d ops.Diff, try Try) ops.Edit { return derive(d, try) }

func derive(d ops.Diff, try Try) *edit {
	e := &edit{alignment: align(d.Comparison.(*deckdiff.Diff)), versions: d, try: try}
	for _, c := range order.Changes(e.order) {
		s := e.slideOf(c)
		if c.Kind != ops.Insert || LayoutIn(e.Before, s.After.Layout) != nil {
			e.add(step{aspect: slideOrder, slide: s, change: c})
		}
	}
	for _, s := range e.Slides {
		if s.Both() {
			e.slideSteps(s)
		}
	}
	e.lookSteps()
	return e
}

func (e *edit) slideOf(c order.Change) *deckdiff.SlideDiff {
	if c.Base != order.None {
		return e.slides[e.Before.Slides[c.Base]]
	}
	return e.slides[e.After.Slides[c.Ours]]
}

func (e *edit) add(s step) {
	if s.Locator = s.slide.Slide().Locator(); s.shape != nil {
		s.Locator = s.slide.Place(s.shape).Locator()
	}
	e.steps = append(e.steps, s)
}

func (e *edit) Steps() []ops.Step {
	steps := make([]ops.Step, len(e.steps))
	for i, s := range e.steps {
		steps[i] = s.Step
	}
	return steps
}

func (e *edit) slideSteps(s *deckdiff.SlideDiff) {
	if s.HiddenChanged() {
		e.add(step{aspect: slideHidden, slide: s})
	}
	if relooked(s) && LayoutIn(e.Before, s.After.Layout) != nil {
		e.add(step{aspect: slideLook, slide: s})
	}
	was, is := parents(s.Before), parents(s.After)
	for shape := range s.After.Walk() {
		if pair := e.shapes[shape]; pair != nil {
			e.shapeSteps(s, pair)
		} else if is[shape] == nil || e.shapes[is[shape]] != nil {
			e.add(step{aspect: shapeAdded, slide: s, shape: &deckdiff.ShapeDiff{After: shape}})
		}
	}
	for shape := range s.Before.Walk() {
		if e.shapes[shape] == nil && (was[shape] == nil || e.shapes[was[shape]] != nil) {
			e.add(step{aspect: shapeRemoved, slide: s, shape: &deckdiff.ShapeDiff{Before: shape}})
		}
	}
	e.shapeSteps(s, notes(s))
	e.commentSteps(s)
}

func relooked(s *deckdiff.SlideDiff) bool {
	a, b := s.Before.Background, s.After.Background
	return s.Effects != nil || a.Color != b.Color || !slices.Equal(a.Blend, b.Blend) || s.Before.LayoutName() != s.After.LayoutName()
}

func comments(s *deck.Slide) []deck.Paragraph { return cmp.Or(s.Comments, &deck.Shape{}).Paragraphs }

// commentSteps knows of comments that were added at the end, and of the removal of all.
func (e *edit) commentSteps(s *deckdiff.SlideDiff) {
	was, is := comments(s.Before), comments(s.After)
	if len(was) > len(is) || !slices.EqualFunc(was, is[:len(was)], deck.Paragraph.Same) {
		if was = nil; slices.ContainsFunc(is, func(p deck.Paragraph) bool { return slices.ContainsFunc(comments(s.Before), p.Same) }) {
			return
		}
		e.add(step{aspect: commentsRemoved, slide: s, shape: &deckdiff.ShapeDiff{Before: s.Before.Comments}})
	}
	for i := len(was); i < len(is); i++ {
		e.add(step{aspect: commentAdded, slide: s, shape: &deckdiff.ShapeDiff{After: s.After.Comments}, index: i})
	}
}

func retyped(a, b []deck.Paragraph) bool {
	return (deck.AnyText(a) || deck.AnyText(b)) && !slices.EqualFunc(a, b, deck.Paragraph.Same)
}

func (e *edit) shapeSteps(s *deckdiff.SlideDiff, pair *deckdiff.ShapeDiff) {
	switch a, b := pair.Before, pair.After; {
	case b.Kind == deck.KindChart:
		if _, ok := ChartData(b.Chart); ok && a.Text() != b.Text() {
			e.add(step{aspect: chartData, slide: s, shape: pair})
		}
	case b.Kind == deck.KindTable:
		e.tableSteps(s, pair)
	case retyped(a.Paragraphs, b.Paragraphs):
		e.add(step{aspect: shapeText, slide: s, shape: pair})
	}
	if pair.Moved {
		e.add(step{aspect: shapeBox, slide: s, shape: pair})
	}
}

// differs reports whether a shape itself changed, and not only what is around it.
func differs(s *deckdiff.ShapeDiff) bool {
	a, b := s.Before, s.After
	return a == nil || b == nil || s.Differs || s.Moved || s.Effects != nil || a.Hidden != b.Hidden || a.Text() != b.Text() ||
		s.Op != "" && s.Covers == nil && a.Obscured == b.Obscured && a.Partly == b.Partly ||
		slices.ContainsFunc(s.Facts, func(f deckdiff.FactDiff) bool { return f.Op != "" })
}

// lookSteps adds a step for each shape that the others do not bring to what it is.
func (e *edit) lookSteps() {
	tried := e.Before
	if len(e.steps) > 0 {
		unchanged := ops.Diff{Before: e.versions.Before, After: e.versions.Before, Comparison: deckdiff.Compare(e.Before, e.Before)}
		list, _ := e.Carry(slices.Repeat([]bool{true}, len(e.steps)), unchanged)
		tried = cmp.Or(e.try(e.versions.Before, list), e.Before)
	}
	incidental := ""
	if e.Before.Program != e.After.Program {
		incidental = "the change of formatting"
	}
	for _, left := range deckdiff.Compare(tried, e.After).Slides {
		s := e.slides[left.After]
		if left.After == nil || !s.Both() {
			continue
		}
		if left.Before != nil && left.Before.Notes != nil && s.After.Notes == nil {
			e.add(step{Step: ops.Step{Incidental: "the loss of a notes page with no text"}, aspect: shapeLook, slide: s, shape: notes(s)})
		}
		for _, shape := range left.Shapes {
			pair := e.shapes[shape.After]
			if shape.Shape().Kind == deck.KindNotes && s.After.Notes != nil {
				pair = notes(s)
			}
			if pair == nil || !differs(shape) {
				continue
			}
			look := step{aspect: shapeLook, slide: s, shape: pair}
			if shape.Before.Text() == shape.After.Text() && !slices.ContainsFunc(shape.Facts, func(f deckdiff.FactDiff) bool { return f.Op != "" }) {
				look.Incidental = incidental
			}
			e.add(look)
		}
	}
}
