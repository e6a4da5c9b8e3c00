package deckdiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// findMoves marks the shapes that stand elsewhere. A group that moves as one is one
// move. If its shapes go their own ways they are the moves, and its frame only follows.
func findMoves(shapes []*ShapeDiff) {
	byNew := map[*deck.Shape]*ShapeDiff{}
	for _, s := range shapes {
		byNew[s.After] = s
	}
	for _, s := range slices.Backward(shapes) {
		a, b := s.Before, s.After
		if a == nil || b == nil || !a.Placed || !b.Placed || a.Inherits && b.Inherits {
			continue
		}
		from := a.Frame
		// A table grows with the text and the columns that are reported.
		if b.Kind == deck.KindTable && s.Op != "" {
			from.Height = b.Frame.Height
		}
		if b.Kind == deck.KindTable && !complete(s.Columns) {
			from.Width = b.Frame.Width
		}
		s.Moved = !from.Same(b.Frame)
		if !s.Moved || b.Kind != deck.KindGroup || len(a.Children)+len(b.Children) == 0 {
			continue
		}
		s.Moved = len(a.Children) == len(b.Children) && !slices.ContainsFunc(b.Children, func(child *deck.Shape) bool {
			old := byNew[child].Before
			return old == nil || !old.Written.Same(child.Written) || !a.Space.Same(b.Space) || old.Kind == deck.KindGroup && !old.Space.Same(child.Space)
		})
		if s.Moved {
			deck.Walk(b.Children, 0, func(child *deck.Shape, _ int) bool {
				c := byNew[child]
				c.Moved = c.Moved && !c.Before.Written.Same(child.Written)
				return true
			})
		}
	}
	for _, s := range shapes {
		if s.Moved && s.Op == "" {
			s.Op = doc.OpMove
		}
	}
}

func complete(lines []Line) bool {
	return !slices.ContainsFunc(lines, func(l Line) bool { return !l.Both() })
}

// explained reports whether a difference in how a shape's frame is written is
// already accounted for.
func (s *ShapeDiff) explained() bool {
	if s.Before == nil || s.After == nil || s.Moved {
		return true
	}
	return s.Before.Placed && s.After.Placed && !s.Before.Frame.Same(s.After.Frame)
}

// Move says how the shape was moved, resized or turned.
func (s *ShapeDiff) Move() string { return s.Before.Frame.MoveTo(s.After.Frame) }
