package deckdiff

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// A placed shape knows the group around it.
type placed struct {
	shape, parent *deck.Shape
	depth         int
}

func flatten(s *deck.Slide) []placed {
	if s == nil {
		return nil
	}
	var shapes []placed
	parents := []*deck.Shape{nil}
	for shape, depth := range s.Walk() {
		shapes = append(shapes, placed{shape, parents[depth], depth})
		parents = append(parents[:depth+1], shape)
	}
	return shapes
}

// classOf is equal for shapes of which one can be a version of the other.
func classOf(s *deck.Shape) string {
	switch s.Kind {
	case deck.KindGroup, deck.KindTable, deck.KindSmartArt, deck.KindChart, deck.KindPicture, deck.KindObject:
		return string(s.Kind)
	}
	if s.Kind == deck.KindLine || s.Style.Form == "line" {
		return string(deck.KindLine)
	}
	return ""
}

func shapeIdentities(shapes []placed) []identity {
	identities := make([]identity, len(shapes))
	for i, p := range shapes {
		s, text, keys := p.shape, p.shape.Text(), contentKeys(p.shape)
		spot := s.Name
		if f := s.Frame; s.Placed {
			spot = spotOf(f.X, f.Y, f.Width, f.Height)
		}
		id := identity{class: classOf(s), id: s.ID, tag: s.Name, content: text + "\x00" + spot + strings.Join(keys, ""), words: wordBagOf(text, keys...)}
		switch s.Kind {
		case deck.KindTitle, deck.KindSubtitle, deck.KindFooter, deck.KindDate, deck.KindNumber:
			id.tag = string(s.Kind)
		}
		if s.Placed && text == "" {
			id.frame = &s.Frame
		}
		identities[i] = id
	}
	return identities
}

// spotOf is equal for most lengths that differ only by rounding.
func spotOf(lengths ...float64) string {
	var spot []byte
	for _, length := range lengths {
		spot = append(strconv.AppendInt(spot, int64(math.Floor(length/2+0.37)), 36), ' ')
	}
	return string(spot)
}

// slides compares two versions of a slide, or of the shapes of a template. Either may be nil.
func (c *comparer) slides(before, after *deck.Slide) *SlideDiff {
	s := &SlideDiff{Before: before, After: after}
	a, b := flatten(before), flatten(after)
	pairs, moved := merge(match(shapeIdentities(a), shapeIdentities(b)), len(b))
	newOf, newIDs := map[*deck.Shape]*deck.Shape{}, map[string]string{}
	for _, p := range pairs {
		if p.Both() {
			newOf[a[p.Before].shape], newIDs[a[p.Before].shape.ID] = b[p.After].shape, b[p.After].shape.ID
		}
	}
	sameShapes := func(was, is []string) bool {
		return slices.EqualFunc(was, is, func(x, y string) bool { return cmp.Or(newIDs[x], x) == y })
	}
	for _, p := range pairs {
		var x, y placed
		if p.Before != None {
			x = a[p.Before]
		}
		if p.After != None {
			y = b[p.After]
		}
		if s.Both() && !p.Both() && blank(cmp.Or(x.shape, y.shape)) {
			note(&s.found, unseenBlanks)
			add(&s.found, c.shapes(x.shape, y.shape).found)
			continue
		}
		shape := c.shapes(x.shape, y.shape)
		shape.Depth, shape.layers, shape.restacked = y.depth, p, p.Both() && moved[p.After]
		if y.shape == nil {
			shape.Depth = x.depth
		}
		if p.Both() && (newOf[x.parent] != y.parent || x.parent != nil && y.parent == nil) {
			note(&shape.found, unseenGrouping)
		}
		if p.Both() && !sameShapes(x.shape.Joins, y.shape.Joins) {
			note(&shape.found, deck.UnseenJoins)
		}
		s.Shapes = append(s.Shapes, shape)
	}
	s.relaid = findMoves(s.Shapes, s.otherLayout())
	if s.Both() {
		c.findOverlaps(s.Shapes)
	}
	slices.SortStableFunc(s.Shapes, func(x, y *ShapeDiff) int { return cmp.Compare(x.rank(), y.rank()) })
	c.aside(s, func(s *deck.Slide) *deck.Shape { return s.Notes })
	c.aside(s, func(s *deck.Slide) *deck.Shape { return s.Comments })
	for _, shape := range s.Shapes {
		shape.settle()
	}
	switch {
	case before == nil:
		add(&s.found, c.alone(nil, after.Rest))
	case after == nil:
		add(&s.found, c.alone(before.Rest, nil))
	default:
		c.slideItself(s)
		if !sameShapes(before.Animates, after.Animates) {
			note(&s.found, deck.UnseenAnimation)
		}
	}
	return s
}

// blank reports whether a shape is a placeholder that waits for text, and so shows nothing.
func blank(s *deck.Shape) bool {
	return s.Placeholder && !s.HasText() && s.Automatic == nil && len(s.Facts) == 0 && classOf(s) == "" && s.Style.Fill.Empty() && s.Style.Line.A == 0
}

func (c *comparer) slideItself(s *SlideDiff) {
	own := c.ledger.Compare(s.Before.Rest, s.After.Rest)
	s.Effects = compareFills("background", s.Before.Background, s.After.Background, true, &own)
	if s.Effects != nil { // What was done to the old background goes with it.
		own.Findings = slices.DeleteFunc(own.Findings, func(f account.Finding) bool { return f.Op == doc.OpRemove && f.Kind != nil && f.Kind.Integral })
	}
	if own.Any() || s.Effects != nil || s.HiddenChanged() || s.otherLayout() {
		own.Traces = nil
	}
	if s.otherLayout() {
		backdrop := c.backdrop(s).diff
		for _, shape := range backdrop.Shapes {
			if s.relaid = s.relaid || shape.Op != ""; shape.reworded && shape.After.HasText() {
				s.brings = append(s.brings, quote(shape.After.Text()))
			}
		}
		if !s.relaid {
			note(&own, unseenLayout)
		}
	}
	add(&s.found, own)
}

// rank puts titles first and footers last, wherever they are in the stack.
func (s *ShapeDiff) rank() int {
	if s.Depth > 0 {
		return 0
	}
	switch s.Shape().Kind {
	case deck.KindTitle:
		return -1
	case deck.KindFooter, deck.KindDate, deck.KindNumber:
		return 1
	}
	return 0
}

// aside compares the notes or the comments, taking those with no text for none.
func (c *comparer) aside(s *SlideDiff, of func(*deck.Slide) *deck.Shape) {
	var a, b *deck.Shape
	if s.Before != nil {
		a = of(s.Before)
	}
	if s.After != nil {
		b = of(s.After)
	}
	if a == nil && b == nil {
		return
	}
	shape := c.shapes(a, b)
	found := shape.found
	switch {
	case !a.HasText() && !b.HasText():
		if add(&s.found, found); s.Both() && (a == nil || b == nil) {
			trace(&s.found, deck.TraceBlankPages)
		}
		return
	case !a.HasText() && a != nil:
		shape = c.shapes(nil, b)
	case !b.HasText() && b != nil:
		shape = c.shapes(a, nil)
	}
	shape.found, s.Shapes = found, append(s.Shapes, shape)
}
