package deckdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// Compare aligns two versions of a deck. Either may be nil.
func Compare(before, after *deck.Deck) *Diff {
	d := &Diff{Before: before, After: after}
	var a, b deck.Deck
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
		d.compareDeckLevel(before, after)
	}
	commented := slices.ContainsFunc(d.Slides, (*SlideDiff).commented)
	for _, f := range compareTraces(a.Rest, b.Rest, both) {
		if f.Weight == deck.RepeatsText && commented {
			continue
		}
		why := f.sentence()
		if len(f.Slides) > 0 && f.op == doc.OpChange {
			why += " (" + usedBy(f.Slides) + ")"
			d.markSlidesUsing(f.What, f.Slides, nil)
		}
		d.unseen = append(d.unseen, doc.Unseen{Part: f.Part, Why: why + NotCompared})
		d.altered = d.altered || f.Weight == deck.Content
	}
	return d
}

func (d *Diff) compareDeckLevel(before, after *deck.Deck) {
	if before.Size != after.Size {
		a, b := deck.Frame{Width: before.Size.X, Height: before.Size.Y}.SizeText(), deck.Frame{Width: after.Size.X, Height: after.Size.Y}.SizeText()
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: "format", Before: a, After: b, Flags: []string{},
			Detail: "The size of every slide changed from " + a + " to " + b + "."})
	}
	d.compareTemplates(before.Templates, after.Templates)
	if before.Housekeeping != nil && after.Housekeeping != nil {
		d.notes = append(d.notes, before.Housekeeping.Changes(after.Housekeeping)...)
		d.notes = append(d.notes, after.Housekeeping.Copies(d.changes)...)
	}
}

func (s *SlideDiff) commented() bool {
	return slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool { return shape.Op != "" && shape.Shape().Kind == deck.KindComments })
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

func slideIdentities(slides []*deck.Slide) []identity {
	identities := make([]identity, len(slides))
	for i, s := range slides {
		sums := contentSums(s.Rest)
		var kinds strings.Builder
		for shape := range s.Walk() {
			sums = append(sums, contentKeys(shape)...)
			kinds.WriteString(string(shape.Kind))
		}
		text := s.Text()
		// The title counts three times, since it outlasts a rewrite of the rest.
		words := wordBagOf(text+strings.Repeat(" "+s.Title(), 2), sums...)
		identities[i] = identity{id: s.ID, tag: s.Origin, content: text + "\x00" + kinds.String() + strings.Join(sums, ""), words: words}
	}
	return identities
}
