package deck

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// A Diff is the comparison of two decks. It implements doc.Comparison, and must
// not be changed.
type Diff struct {
	// Before is nil for a file that is added, and After for one that is removed.
	Before, After *Deck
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
	Before, After *Slide
	Moved         bool
	// Shapes are in reading order: titles first, each group before its children,
	// and the notes and comments last.
	Shapes []*ShapeDiff
	// Unseen says what else changed on the slide, as in "a chart changed".
	Unseen []doc.Unseen
	// Altered is set if some of that is content, such as a chart, and not only look.
	Altered bool
	// Reached names the master, layout or theme that changed under the slide, and
	// Templates are the comparisons of those that have shapes.
	Reached   []string
	Templates []*SlideDiff
}

// A ShapeDiff is one shape, or the notes, in both versions.
type ShapeDiff struct {
	// Before is nil for an added shape, and After for a removed one.
	Before, After *Shape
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
	// Unseen is set if something that is not compared differs.
	Unseen bool

	altered bool
}

// Slide is the new version of the slide, or the old if it was removed.
func (s *SlideDiff) Slide() *Slide {
	if s.After != nil {
		return s.After
	}
	return s.Before
}

// Shape is the new version of the shape, or the old if it was removed.
func (s *ShapeDiff) Shape() *Shape {
	if s.After != nil {
		return s.After
	}
	return s.Before
}

// Both reports whether the slide is in both versions.
func (s *SlideDiff) Both() bool { return s.Before != nil && s.After != nil }

// Toggled reports whether the slide was hidden or shown.
func (s *SlideDiff) Toggled() bool { return s.Both() && s.Before.Hidden != s.After.Hidden }

// Relaid reports whether the slide was given another layout.
func (s *SlideDiff) Relaid() bool { return s.Both() && s.Before.Layout.key() != s.After.Layout.key() }

func (t *Template) key() string {
	if t == nil {
		return ""
	}
	return t.Key
}

// LayoutName is as in "the slide layout “Title”".
func (s *Slide) LayoutName() string {
	if s.Layout == nil {
		return "no layout"
	}
	return s.Layout.Name
}

// Edited reports whether a slide that is in both versions differs in what is
// compared, its position apart.
func (s *SlideDiff) Edited() bool {
	return s.Toggled() || s.Relaid() || s.Both() && slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool { return shape.Op != "" })
}

// Place is where a shape stands in the new version or, if it was removed, in the old.
func (s *SlideDiff) Place(shape *ShapeDiff) Place {
	if shape.After != nil {
		return s.After.Place(shape.After)
	}
	return s.Before.Place(shape.Before)
}

// Compare aligns two versions of a deck. Either may be nil.
func Compare(before, after *Deck) *Diff {
	d := &Diff{Before: before, After: after}
	var a, b Deck
	if before != nil {
		a = *before
	}
	if after != nil {
		b = *after
	}
	pairs, moved := merge(match(slideIdentities(a.Slides), slideIdentities(b.Slides)), len(b.Slides))
	for _, p := range pairs {
		s := compareSlides(at(a.Slides, p.Before), at(b.Slides, p.After))
		s.Moved = p.Both() && moved[p.After]
		d.Slides = append(d.Slides, s)
		d.changes = append(d.changes, s.changes()...)
		for _, u := range s.Unseen {
			d.unseen = append(d.unseen, doc.Unseen{Part: u.Part, Why: s.name() + ": " + u.Why + NotCompared})
		}
	}
	both := before != nil && after != nil
	if both {
		d.compareWholes(before, after)
	}
	commented := slices.ContainsFunc(d.Slides, (*SlideDiff).commented)
	for _, f := range compareTraces(a.Rest, b.Rest, both) {
		if f.Weight == Echo && commented {
			continue
		}
		why := f.sentence()
		if len(f.Slides) > 0 && f.op == doc.OpChange {
			why += " (" + usedBy(f.Slides) + ")"
			d.reach(f.What, f.Slides, nil)
		}
		d.unseen = append(d.unseen, doc.Unseen{Part: f.Part, Why: why + NotCompared})
		d.altered = d.altered || f.Weight == Content
	}
	return d
}

func (d *Diff) compareWholes(before, after *Deck) {
	if before.Size != after.Size {
		a, b := Frame{Width: before.Size.X, Height: before.Size.Y}.size(), Frame{Width: after.Size.X, Height: after.Size.Y}.size()
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: "format", Before: a, After: b, Flags: []string{},
			Detail: "The size of every slide changed from " + a + " to " + b + "."})
	}
	d.compareTemplates(before.Templates, after.Templates)
	if before.Housekeeping != nil && after.Housekeeping != nil {
		d.notes = append(d.notes, before.Housekeeping.Changes(after.Housekeeping)...)
	}
}

func (s *SlideDiff) commented() bool {
	return slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool { return shape.Op != "" && shape.Shape().Kind == KindComments })
}

func at[T any](list []*T, i int) *T {
	if i == None {
		return nil
	}
	return list[i]
}

func (s *SlideDiff) name() string {
	if s.After == nil {
		return fmt.Sprintf("removed slide %d", s.Before.Number)
	}
	return fmt.Sprintf("slide %d", s.After.Number)
}

func slideIdentities(slides []*Slide) []identity {
	identities := make([]identity, len(slides))
	for i, s := range slides {
		sums := contentSums(s.Rest)
		var kinds strings.Builder
		for shape := range s.Walk() {
			sums = append(sums, shape.contentKeys()...)
			kinds.WriteString(string(shape.Kind))
		}
		text := s.Text()
		// The title counts three times, since it outlasts a rewrite of the rest.
		words := bagOf(text+strings.Repeat(" "+s.Title(), 2), sums...)
		identities[i] = identity{id: s.ID, tag: s.Origin, content: text + "\x00" + kinds.String() + strings.Join(sums, ""), words: words}
	}
	return identities
}

// contentKeys stand for what a shape holds other than text.
func (s *Shape) contentKeys() []string {
	keys := contentSums(s.Rest)
	for _, f := range s.Facts {
		keys = append(keys, f.Key)
	}
	return keys
}

func contentSums(traces []Trace) []string {
	var sums []string
	for _, t := range traces {
		if t.Weight == Content {
			sums = append(sums, string(t.Sum[:]))
		}
	}
	return sums
}
