package deckdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// findMoves marks the shapes that stand elsewhere. A group that moves as one is one
// move. If its shapes go their own ways they are the moves, and its frame only follows.
// Placeholders follow a new layout without a word, and followed reports whether any did.
func findMoves(shapes []*ShapeDiff, newLayout bool) (followed bool) {
	byNew := map[*deck.Shape]*ShapeDiff{}
	for _, s := range shapes {
		byNew[s.After] = s
	}
	for _, s := range slices.Backward(shapes) {
		a, b := s.Before, s.After
		if a == nil || b == nil || !a.Placed || !b.Placed {
			continue
		}
		if newLayout && a.Inherits && b.Inherits {
			followed = followed || !a.Frame.Same(b.Frame)
			continue
		}
		from := a.Frame
		// A table grows with its rows and columns, which are compared themselves.
		if b.Kind == deck.KindTable {
			from.Height = b.Frame.Height
		}
		if b.Kind == deck.KindTable && !complete(s.Columns) {
			from.Width = b.Frame.Width
		}
		if s.Moved = !from.Same(b.Frame); s.Moved && refitted(a, b) {
			if s.Moved, s.refitted = false, true; !s.reworded {
				note(&s.found, unseenFit)
			}
		}
		if !s.Moved || b.Kind != deck.KindGroup || len(a.Children)+len(b.Children) == 0 {
			continue
		}
		s.Moved = len(a.Children) == len(b.Children) && !slices.ContainsFunc(b.Children, func(child *deck.Shape) bool {
			old := cmp.Or(byNew[child], &ShapeDiff{}).Before
			return old == nil || !old.Written.Same(child.Written) || !a.Space.Same(b.Space) || old.Kind == deck.KindGroup && !old.Space.Same(child.Space)
		})
		if s.Moved {
			deck.Walk(b.Children, 0, func(child *deck.Shape, _ int) bool {
				if c := byNew[child]; c != nil {
					c.Moved = c.Moved && !c.Before.Written.Same(child.Written)
				}
				return true
			})
		}
	}
	for _, s := range shapes {
		if s.Moved && s.Op == "" {
			s.Op = doc.OpMove
		}
	}
	return followed
}

func complete(lines []Line) bool {
	return !slices.ContainsFunc(lines, func(l Line) bool { return !l.Both() })
}

// refitted reports whether a box that takes the size of its text differs only in that. Programs measure text differently.
func refitted(a, b *deck.Shape) bool {
	stays := func(from, length, newFrom, newLength float64, at deck.Align) bool {
		return !deck.DiffersVisibly(from+length*float64(at)/2, newFrom+newLength*float64(at)/2)
	}
	f, g := a.Frame, b.Frame
	if !b.Style.Fitted || f.FlipH != g.FlipH || f.FlipV != g.FlipV || f.Angle != g.Angle {
		return false
	}
	across := !deck.DiffersVisibly(f.X, g.X) && !deck.DiffersVisibly(f.Width, g.Width)
	for _, at := range []deck.Align{deck.Start, deck.Middle, deck.End} {
		across = across || b.Style.Unwrapped && stays(f.X, f.Width, g.X, g.Width, at)
	}
	return across && stays(f.Y, f.Height, g.Y, g.Height, b.Style.Anchor)
}

// Move says how the shape was moved, resized or turned.
func (s *ShapeDiff) Move() string {
	move := s.Before.Frame.MoveTo(s.After.Frame)
	if turn := s.turn(); turn != "" && s.Before.Style.Form == s.After.Style.Form && s.Before.Style.Heads == s.After.Style.Heads {
		move += ": it " + turn
	}
	return move
}
