package deckdiff

import (
	"fmt"
	"math"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// findOverlaps says what the shapes that were added, moved, filled or restacked now do to others.
func (c *comparer) findOverlaps(shapes []*ShapeDiff) {
	for _, s := range shapes {
		if s.After == nil || !s.active() {
			continue
		}
		if c.overlaps -= len(shapes); c.overlaps < 0 {
			if s.restacked {
				note(&s.found, unseenStacking)
			}
			continue
		}
		var before, behind []string
		for _, other := range shapes {
			if other == s || other.After == nil || !s.After.Frame.Overlaps(other.After.Frame) {
				continue
			}
			inFront := s.layers.After > other.layers.After
			if s.restacked && other.Before != nil && inFront != (s.layers.Before > other.layers.Before) && s.After.Inked() && other.After.Inked() {
				if inFront {
					before = append(before, nameOf(other))
				} else {
					behind = append(behind, nameOf(other))
				}
			}
			if inFront && masksMore(s, other) {
				s.Covers = append(s.Covers, fmt.Sprintf("now covers %s of %s", portion(s.After.Masks(other.After)), nameOf(other)))
			} else if !inFront && !other.active() && masksMore(other, s) {
				s.Covers = append(s.Covers, fmt.Sprintf("now has %s of it covered by %s", portion(other.After.Masks(s.After)), nameOf(other)))
			}
		}
		const most = 3
		s.Covers = s.Covers[:min(len(s.Covers), most)]
		s.restack("in front of", before)
		s.restack("behind", behind)
		if s.restacked && before == nil && behind == nil {
			note(&s.found, unseenOrder)
		}
	}
}

func (s *ShapeDiff) active() bool {
	return s.Before == nil || s.restacked || s.refitted || !s.Before.Frame.Same(s.After.Frame) && s.Op != "" || s.Before.Hidden != s.After.Hidden ||
		s.Op != "" && s.Before.Style.Fill.Color.A != s.After.Style.Fill.Color.A
}

// masksMore reports whether a shape covers noticeably more of another than it did.
func masksMore(top, under *ShapeDiff) bool {
	const noticeable = 0.08
	was := 0.0
	switch {
	case under.Before == nil && top.Before == nil:
		return false
	case under.Before != nil && top.Before != nil && top.layers.Before > under.layers.Before:
		was = top.Before.Masks(under.Before)
	}
	return top.After.Masks(under.After) >= was+noticeable
}

func portion(share float64) string {
	if share > 0.97 {
		return "all"
	}
	return fmt.Sprintf("about %.0f%%", math.Round(share*20)*5)
}

func (s *ShapeDiff) restack(where string, others []string) {
	if others != nil {
		after := where + " " + prose.Series(others, 3)
		s.Effects = append(s.Effects, Effect{Op: doc.OpChange, What: "stacking", After: after, Said: "is now " + after})
	}
}

func nameOf(s *ShapeDiff) string { return "the" + strings.TrimPrefix(describeShape(s.Shape()), "The") }
