package splice

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
)

// Merge makes our changes to the text of shapes, table cells, SmartArt and notes in their
// version of a deck. It starts from that version, and keeps all else in it. Any other
// change of ours is a clash, but for the traces of saving. The error is for a version
// that cannot be read.
func Merge(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
	decks, err := parseVersions(base, ours, theirs)
	if err != nil {
		return nil, nil, err
	}
	if bytes.Equal(base, theirs) || bytes.Equal(ours, theirs) {
		return ours, nil, nil
	}
	edit, since := deckdiff.Compare(decks[0], decks[1]), deckdiff.Compare(decks[0], decks[2])
	rewrites, clashes := deckedit.Carry(edit, since)
	data, _, refusals, err := apply(theirs, decks[2], rewrites)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range refusals {
		c := doc.Clash{Locator: inBase(since, r.place), Why: "the text cannot be changed: " + r.why, Theirs: r.place.Shape.Text()}
		c.Base, c.Ours = textAt(decks[0], c.Locator), followed(edit, c.Locator)
		clashes = append(clashes, c)
	}
	lost, err := cannotCarry(base, ours, edit)
	if err != nil {
		return nil, nil, err
	}
	clashes = append(clashes, lost...)
	if len(clashes) > 0 {
		return nil, clashes, nil
	}
	return data, nil, nil
}

func parseVersions(versions ...[]byte) ([]*deck.Deck, error) {
	decks := make([]*deck.Deck, len(versions))
	for i, data := range versions {
		var err error
		if decks[i], err = pptx.Parse(data); err != nil {
			return nil, fmt.Errorf("in the %s version, %w", [...]string{"base", "staged", "current"}[i], err)
		}
	}
	return decks, nil
}

// inBase names a place of the new version as the old one does, if that has it.
func inBase(d *deckdiff.Diff, place deck.Place) string {
	for _, slide := range d.Slides {
		if slide.After != place.Slide || slide.Before == nil {
			continue
		}
		if place.Shape == nil || place.Shape.Kind == deck.KindNotes {
			return slide.Before.Place(place.Shape).Locator()
		}
		for _, shape := range slide.Shapes {
			if shape.After == place.Shape && shape.Before != nil {
				return slide.Before.Place(shape.Before).Locator()
			}
		}
	}
	return place.Locator()
}

func textAt(d *deck.Deck, locator string) string {
	place, _ := d.Find(locator) // A place that is not there has no text.
	return place.Shape.Text()
}

func followed(d *deckdiff.Diff, locator string) string {
	locator, _ = d.Follow(locator)
	return textAt(d.After, locator)
}

// cannotCarry makes the edit's changes of text in the base itself. Whatever then still
// differs from the edit is what a merge would lose.
func cannotCarry(base, ours []byte, edit *deckdiff.Diff) ([]doc.Clash, error) {
	rewrites, _ := deckedit.Carry(edit, deckdiff.Compare(edit.Before, edit.Before))
	_, replayed, _, err := apply(base, edit.Before, rewrites)
	if err != nil {
		return nil, err
	}
	_, wanted, err := scrubbed(base, ours, edit.Before, edit.After)
	if err != nil {
		return nil, err
	}
	return allDifferences(replayed, wanted, edit.Before), nil
}

// allDifferences lists all that differs between two versions of a base, but for the traces of saving.
func allDifferences(before, after, base *deck.Deck) []doc.Clash {
	rest := deckdiff.Compare(withoutBlankNotesPages(before, base), withoutBlankNotesPages(after, base))
	var lost []doc.Clash
	add := func(c doc.Change) {
		what := cmp.Or(c.Detail, fmt.Sprintf("The %s %s", c.What, deckdiff.PastTense(c.Op)))
		lost = append(lost, doc.Clash{Locator: c.Locator, Base: c.Before, Ours: c.After, Why: "only text can be merged, and not this: " + strings.TrimSuffix(what, ".")})
	}
	for c := range rest.Changes() {
		if place, err := rest.After.Find(c.Locator); err == nil && c.Op != doc.OpRemove {
			c.Locator = inBase(rest, place)
		}
		add(c)
	}
	for _, note := range rest.Notes() {
		if note.What != doc.WhatSaving && !note.Derived() {
			add(note)
		}
	}
	for _, u := range rest.Unseen() {
		add(doc.Change{Detail: strings.TrimSuffix(u.Why, account.NotCompared)})
	}
	return lost
}

// withoutBlankNotesPages leaves out the blank page, and its master, that a program adds with a
// slide's first notes. Each program has its own, and the merged deck gets ours.
func withoutBlankNotesPages(d, base *deck.Deck) *deck.Deck {
	bare := *d
	if base.NotesMaster == nil {
		bare.NotesMaster = nil
	}
	paged := map[string]bool{}
	for _, s := range base.Slides {
		paged[s.ID] = s.Notes != nil
	}
	bare.Slides = slices.Clone(d.Slides)
	for i, s := range d.Slides {
		if s.Notes != nil && !paged[s.ID] {
			slide, notes := *s, *s.Notes
			notes.Look = nil
			slide.Notes, bare.Slides[i] = &notes, &slide
		}
	}
	return &bare
}
