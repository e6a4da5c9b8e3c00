package deckdiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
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

func shapeIdentities(shapes []placed) []identity {
	identities := make([]identity, len(shapes))
	for i, p := range shapes {
		s := p.shape
		var look strings.Builder
		for _, t := range s.Rest {
			look.Write(t.Sum[:])
		}
		look.WriteString(strings.Join(contentKeys(s), ""))
		text := s.Text()
		id := identity{id: s.ID, tag: s.Name, content: text + "\x00" + look.String(), words: wordBagOf(text, contentKeys(s)...)}
		switch s.Kind {
		case deck.KindGroup, deck.KindTable, deck.KindSmartArt, deck.KindChart, deck.KindPicture, deck.KindObject, deck.KindLine:
			id.class = string(s.Kind)
		case deck.KindTitle, deck.KindSubtitle, deck.KindFooter, deck.KindDate, deck.KindNumber:
			id.tag = string(s.Kind)
		}
		identities[i] = id
	}
	return identities
}

func compareSlides(before, after *deck.Slide) *SlideDiff {
	s := &SlideDiff{Before: before, After: after}
	a, b := flatten(before), flatten(after)
	pairs, moved := merge(match(shapeIdentities(a), shapeIdentities(b)), len(b))
	var found findings
	var shapes []*ShapeDiff
	var owns []findings
	newOf := map[*deck.Shape]*deck.Shape{}
	renumbered := false
	for _, p := range pairs {
		var x, y placed
		if p.Before != None {
			x = a[p.Before]
		}
		if p.After != None {
			y = b[p.After]
		}
		shape, own := compareShapes(x.shape, y.shape)
		shape.Depth = y.depth
		if y.shape == nil {
			shape.Depth = x.depth
		}
		if p.Both() {
			newOf[x.shape] = y.shape
			renumbered = renumbered || x.shape.ID != y.shape.ID
			if moved[p.After] {
				own.look("stacking order")
			}
			if newOf[x.parent] != y.parent || x.parent != nil && y.parent == nil {
				own.look("grouping")
			}
		}
		shapes, owns = append(shapes, shape), append(owns, own)
	}
	findMoves(shapes)
	for i, shape := range shapes {
		s.add(shape, slices.DeleteFunc(owns[i], func(f finding) bool { return f.What == deck.WhatPlacement && shape.explained() }), &found)
	}
	slices.SortStableFunc(s.Shapes, func(x, y *ShapeDiff) int { return cmp.Compare(x.rank(), y.rank()) })
	s.compareAside(func(s *deck.Slide) *deck.Shape { return s.Notes }, &found)
	s.compareAside(func(s *deck.Slide) *deck.Shape { return s.Comments }, &found)
	found = append(found, compareRest(before, after, renumbered)...)
	s.Altered = found.anyContent()
	s.Unseen = found.unseen(s.Slide().Part)
	return s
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

func (s *SlideDiff) add(shape *ShapeDiff, own findings, all *findings) {
	shape.Unseen, shape.altered = len(own) > 0, own.anyContent()
	for _, f := range own {
		f.owner = cmp.Or(shape.Shape().Name, string(shape.Shape().Kind))
		*all = append(*all, f)
	}
	s.Shapes = append(s.Shapes, shape)
}

// compareAside compares the notes or the comments, taking those with no text for none.
func (s *SlideDiff) compareAside(of func(*deck.Slide) *deck.Shape, all *findings) {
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
	shape, own := compareShapes(a, b)
	switch {
	case !a.HasText() && !b.HasText():
		for _, f := range own {
			f.owner = string(shape.Shape().Kind)
			*all = append(*all, f)
		}
		return
	case !a.HasText():
		shape, _ = compareShapes(nil, b)
	case !b.HasText():
		shape, _ = compareShapes(a, nil)
	}
	s.add(shape, own, all)
}

func compareRest(before, after *deck.Slide, renumbered bool) findings {
	switch {
	case before == nil:
		return compareTraces(nil, after.Rest, false)
	case after == nil:
		return compareTraces(before.Rest, nil, false)
	}
	found := compareTraces(before.Rest, after.Rest, true)
	for _, t := range after.Rest {
		if renumbered && t.Weight == deck.RefersByID && !slices.ContainsFunc(found, func(f finding) bool { return f.What == t.What }) {
			found.look(t.What)
		}
	}
	return found
}

func compareShapes(before, after *deck.Shape) (*ShapeDiff, findings) {
	s := &ShapeDiff{Before: before, After: after}
	var a, b deck.Shape
	if before != nil {
		a = *before
	}
	if after != nil {
		b = *after
	}
	both := before != nil && after != nil
	text := newTextComparer(&a, both)
	s.Paragraphs = text.paragraphs(a.Paragraphs, b.Paragraphs)
	if a.Table != nil || b.Table != nil {
		text.tables(s, a.Table, b.Table)
	}
	s.Facts = compareFacts(a.Facts, b.Facts)
	switch {
	case before == nil:
		s.Op = doc.OpAdd
	case after == nil:
		s.Op = doc.OpRemove
	case text.differs || a.Visibility() != b.Visibility() || s.factChanged(""):
		s.Op = doc.OpChange
	}
	found := slices.DeleteFunc(compareTraces(a.Rest, b.Rest, both), func(f finding) bool { return f.Weight == deck.RepeatsText && text.differs })
	for _, f := range text.found {
		if f.What != whatLink || !s.factChanged(deck.FactLink) {
			found = append(found, f)
		}
	}
	s.noteUndrawable(&found)
	return s, found
}
