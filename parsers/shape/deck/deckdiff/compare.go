package deckdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// A comparer builds a Diff.
type comparer struct {
	*Diff
	ledger *account.Ledger
	// newSlides has the new version of each slide that is in both.
	newSlides map[*deck.Slide]*deck.Slide
	// overlaps is how many more pairs of shapes may be looked at for what one does to the other.
	overlaps int
	// slideParts is nil until it is needed.
	slideParts map[string]bool
	leftUnseen bool
	// behind has each comparison of what templates put behind slides, in the order of their first use.
	behind   []*backdrop
	behindOf map[[4]*deck.Template]*backdrop
}

// Compare aligns two versions of a deck. Either may be nil.
func Compare(before, after *deck.Deck) *Diff {
	const mostOverlaps = 2_000_000
	var a, b deck.Deck
	if before != nil {
		a = *before
	}
	if after != nil {
		b = *after
	}
	c := &comparer{Diff: &Diff{Before: before, After: after}, ledger: account.NewLedger(a.File, b.File), newSlides: map[*deck.Slide]*deck.Slide{}, overlaps: mostOverlaps,
		behindOf: map[[4]*deck.Template]*backdrop{}}
	pairs, moved := merge(match(slideIdentities(a.Slides), slideIdentities(b.Slides)), len(b.Slides))
	for _, p := range pairs {
		if p.Both() {
			c.newSlides[a.Slides[p.Before]] = b.Slides[p.After]
		}
	}
	var told []telling
	for _, p := range pairs {
		s := c.slides(at(a.Slides, p.Before), at(b.Slides, p.After))
		s.Moved = p.Both() && moved[p.After]
		c.Slides, told = append(c.Slides, s), append(told, s.tellings()...)
		c.record(s, s.name(), true)
	}
	c.changes = fold(told)
	switch {
	case before == nil:
		c.ledger.Whole(account.Place{}, doc.OpAdd, account.Join(b.Rest, b.NotesMaster, b.HandoutMaster))
	case after == nil:
		c.ledger.Whole(account.Place{}, doc.OpRemove, account.Join(a.Rest, a.NotesMaster, a.HandoutMaster))
	default:
		c.decks(before, after)
	}
	closed := c.ledger.Close(len(c.changes)+len(c.notes) > 0, c.changes...)
	c.notes, c.unseen = append(c.notes, closed.Notes...), closed.Unseen
	return c.Diff
}

// decks compares what is on no one slide.
func (c *comparer) decks(before, after *deck.Deck) {
	if a, b := (deck.Frame{Width: before.Size.X, Height: before.Size.Y}), (deck.Frame{Width: after.Size.X, Height: after.Size.Y}); a.Resized(b) {
		c.notes = append(c.notes, doc.Change{Op: doc.OpChange, What: "format", Before: a.SizeText(), After: b.SizeText(), Flags: []string{},
			Detail: "The size of every slide changed from " + a.SizeText() + " to " + b.SizeText() + "."})
	}
	c.templates(before.Templates, after.Templates)
	found := c.ledger.Compare(before.Rest, after.Rest)
	if before.HandoutMaster != nil && after.HandoutMaster == nil { // Its header goes with it.
		note(&found, deck.UnseenHandouts)
	} else {
		add(&found, c.ledger.Compare(before.HandoutMaster, after.HandoutMaster))
	}
	add(&found, c.pages(before.NotesMaster, after.NotesMaster))
	c.ledger.Add(account.Place{}, found)
	c.altered = c.altered || found.AnyContent()
	if len(c.changes)+len(c.notes) == 0 && !c.leftUnseen && !found.Any() {
		c.ledger.Check(account.Place{}, before.Names, after.Names)
	}
}

// pages compares what there is to a notes page or its master. A blank one is as good as none.
func (c *comparer) pages(before, after *account.Rest) account.Differences {
	if (before == nil) == (after == nil) {
		return c.ledger.Compare(before, after)
	}
	found := c.alone(before, after)
	if !slices.ContainsFunc(c.Slides, (*SlideDiff).notesCameOrWent) {
		found.Traces = append(found.Traces, deck.TraceBlankPages)
	}
	return found
}

func (s *SlideDiff) notesCameOrWent() bool {
	return slices.ContainsFunc(s.Shapes, func(shape *ShapeDiff) bool {
		return shape.Shape().Kind == deck.KindNotes && (shape.Before == nil || shape.After == nil)
	})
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
		var keys []string
		for shape := range s.Walk() {
			keys = append(keys, contentKeys(shape)...)
		}
		text := s.Text()
		// The title counts three times, since it outlasts a rewrite of the rest.
		words := wordBagOf(text+strings.Repeat(" "+s.Title(), 2), keys...)
		var kinds strings.Builder
		for shape := range s.Walk() {
			kinds.WriteString(classOf(shape) + ",")
		}
		identities[i] = identity{id: s.ID, tag: s.Origin, content: text + "\x00" + kinds.String() + strings.Join(keys, ""), words: words}
		if text == "" {
			identities[i].frame = &deck.Frame{X: float64(i)}
		}
	}
	return identities
}

// contentKeys stand for what a shape holds other than text.
func contentKeys(s *deck.Shape) (keys []string) {
	for _, f := range s.Facts {
		keys = append(keys, f.Key)
	}
	return keys
}
