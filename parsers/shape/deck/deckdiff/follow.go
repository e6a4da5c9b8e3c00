package deckdiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// Follow implements doc.Comparison. A slide or a shape is also Altered when content
// in it that is not compared changed, but not when only its look or position did.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if d.Before == nil || d.After == nil {
		return "", doc.Lost
	}
	if locator == "" {
		return "", doc.FateOf(d.altered || slices.ContainsFunc(d.Slides, func(s *SlideDiff) bool { return s.Moved || s.rewritten() }))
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
		return slide.After.Locator(), doc.FateOf(slide.rewritten())
	}
	byOld := map[*deck.Shape]*ShapeDiff{}
	for _, s := range slide.Shapes {
		byOld[s.Before] = s
	}
	shape := byOld[place.Shape]
	if shape == nil || shape.After == nil {
		return "", doc.Lost
	}
	return slide.Place(shape).Locator(), doc.FateOf(alteredWithin(shape, byOld))
}

// rewritten reports whether what the slide says differs.
func (s *SlideDiff) rewritten() bool {
	return !s.Both() || s.Altered || s.HiddenChanged() || slices.ContainsFunc(s.Shapes, (*ShapeDiff).rewritten)
}

func (s *ShapeDiff) rewritten() bool { return s.reworded }

func alteredWithin(s *ShapeDiff, byOld map[*deck.Shape]*ShapeDiff) bool {
	if s.rewritten() || s.altered || len(s.Before.Children) != len(s.After.Children) {
		return true
	}
	return slices.ContainsFunc(s.Before.Children, func(child *deck.Shape) bool {
		return byOld[child] == nil || alteredWithin(byOld[child], byOld) || !slices.Contains(s.After.Children, byOld[child].After)
	})
}
