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
	// and the notes last.
	Shapes []*ShapeDiff
	// Unseen says what else changed on the slide, as in "a chart changed".
	Unseen []doc.Unseen
	// Altered is set if some of that is content, such as a chart, and not only look.
	Altered bool
}

// A ShapeDiff is one shape, or the notes, in both versions.
type ShapeDiff struct {
	// Before is nil for an added shape, and After for a removed one.
	Before, After *Shape
	// Depth is the number of groups around the shape.
	Depth int
	// Op is empty if nothing that is compared differs.
	Op doc.Op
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

// Edited reports whether a slide that is in both versions differs in what is
// compared, its position apart.
func (s *SlideDiff) Edited() bool {
	return s.Toggled() || s.Both() && slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool { return shape.Op != "" })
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
			d.unseen = append(d.unseen, doc.Unseen{Part: u.Part, Why: s.name() + ": " + u.Why + notCompared})
		}
	}
	for _, f := range compareTraces(a.Rest, b.Rest, before != nil && after != nil) {
		d.unseen = append(d.unseen, doc.Unseen{Part: f.Part, Why: f.sentence() + reach(f) + notCompared})
		d.altered = d.altered || f.Weight == Content || len(f.Slides) > 0
	}
	return d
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
			sums = append(sums, contentSums(shape.Rest)...)
			kinds.WriteString(string(shape.Kind))
		}
		text := s.Text()
		// The title counts three times, since it outlasts a rewrite of the rest.
		words := bagOf(text+strings.Repeat(" "+s.Title(), 2), sums...)
		identities[i] = identity{id: s.ID, tag: s.Origin, content: text + "\x00" + kinds.String() + strings.Join(sums, ""), words: words}
	}
	return identities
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

// Follow implements doc.Comparison. A slide or a shape is also Altered when a
// picture, a chart or a link in it changed, but not when only its look did.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if d.Before == nil || d.After == nil {
		return "", doc.Lost
	}
	if locator == "" {
		return "", fate(d.altered || len(d.changes) > 0 || slices.ContainsFunc(d.Slides, func(s *SlideDiff) bool { return s.Altered }))
	}
	place, err := d.Before.Find(locator)
	if err != nil {
		return "", doc.Lost
	}
	slide := d.Slides[slices.IndexFunc(d.Slides, func(s *SlideDiff) bool { return s.Before == place.Slide })]
	switch {
	case slide.After == nil:
		return "", doc.Lost
	case place.Shape == nil:
		return slide.After.Locator(), fate(slide.Altered || slide.Edited())
	}
	byOld := map[*Shape]*ShapeDiff{}
	for _, s := range slide.Shapes {
		byOld[s.Before] = s
	}
	shape := byOld[place.Shape]
	if shape.After == nil {
		return "", doc.Lost
	}
	return slide.Place(shape).Locator(), fate(alteredWithin(shape, byOld))
}

func alteredWithin(s *ShapeDiff, byOld map[*Shape]*ShapeDiff) bool {
	if s.Op != "" || s.altered || len(s.Before.Children) != len(s.After.Children) {
		return true
	}
	return slices.ContainsFunc(s.Before.Children, func(child *Shape) bool {
		return alteredWithin(byOld[child], byOld) || !slices.Contains(s.After.Children, byOld[child].After)
	})
}

func fate(altered bool) doc.Fate {
	if altered {
		return doc.Altered
	}
	return doc.Kept
}
