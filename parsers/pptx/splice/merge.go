package splice

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/deck"
	"docket/parsers/ooxml"
	"docket/parsers/pptx"
)

// Merged is the outcome of a merge.
type Merged struct {
	// Data is the merged file. It is nil if there are Overlaps or anything is Uncarried.
	Data     []byte
	Overlaps []deck.Overlap
	// Uncarried is all else in the edit that the merged file would lack. Its locators are
	// places in the edit, or in the base for what the edit removed, and Theirs is empty.
	Uncarried []deck.Overlap
}

// Merge makes an edit's changes to the text of shapes, table cells, SmartArt and notes in
// the current version of a deck. It starts from that version, and keeps all else in it.
// Only the traces of saving are left behind unreported. The error is for a version that
// cannot be read.
func Merge(base, edit, current []byte) (Merged, error) {
	var decks [3]*deck.Deck
	for i, data := range [][]byte{base, edit, current} {
		var err error
		if decks[i], err = pptx.Parse(data); err != nil {
			return Merged{}, fmt.Errorf("in the %s version, %w", [...]string{"base", "staged", "current"}[i], err)
		}
	}
	if bytes.Equal(base, current) || bytes.Equal(edit, current) {
		return Merged{Data: edit}, nil
	}
	var m Merged
	ours := deck.Compare(decks[0], decks[1])
	rewrites, overlaps := deck.Carry(ours, deck.Compare(decks[0], decks[2]))
	data, _, refusals, err := apply(current, decks[2], rewrites)
	if err != nil {
		return Merged{}, err
	}
	if m.Uncarried, err = uncarried(base, ours); err != nil {
		return Merged{}, err
	}
	for _, r := range refusals {
		overlaps = append(overlaps, deck.Overlap{Locator: r.place.Locator(), Theirs: r.place.Shape.Text(), Why: "The text cannot be changed: " + r.why + "."})
	}
	if m.Overlaps = overlaps; len(m.Overlaps)+len(m.Uncarried) == 0 {
		m.Data = data
	}
	return m, nil
}

// uncarried makes the edit's changes of text in the base itself. Whatever then still
// differs from the edit is what a merge would lose.
func uncarried(base []byte, ours *deck.Diff) ([]deck.Overlap, error) {
	rewrites, _ := deck.Carry(ours, deck.Compare(ours.Before, ours.Before))
	_, replayed, _, err := apply(base, ours.Before, rewrites)
	if err != nil {
		return nil, err
	}
	rest := deck.Compare(withoutStationery(replayed, ours.Before), withoutStationery(ours.After, ours.Before))
	var lost []deck.Overlap
	for c := range rest.Changes() {
		lost = append(lost, deck.Overlap{Locator: c.Locator, Base: c.Before, Ours: c.After, Why: cmp.Or(c.Detail, fmt.Sprintf("The %s %s.", c.What, deck.Done(c.Op)))})
	}
	for _, note := range rest.Notes() {
		if note.What != ooxml.WhatSaving && note.Detail != deck.Resaved {
			lost = append(lost, deck.Overlap{Base: note.Before, Ours: note.After, Why: note.Detail})
		}
	}
	for _, u := range rest.Unseen() {
		lost = append(lost, deck.Overlap{Why: u.Why})
	}
	return lost, nil
}

// withoutStationery leaves out the blank page, and its master, that a program adds with a
// slide's first notes. Each program has its own, and the merged deck gets ours.
func withoutStationery(d, base *deck.Deck) *deck.Deck {
	isMaster := func(t deck.Trace) bool { return t.Key == "notesMaster" }
	bare := *d
	if !slices.ContainsFunc(base.Rest, isMaster) {
		bare.Rest = slices.DeleteFunc(slices.Clone(d.Rest), isMaster)
	}
	paged := map[string]bool{}
	for _, s := range base.Slides {
		paged[s.ID] = s.Notes != nil
	}
	bare.Slides = slices.Clone(d.Slides)
	for i, s := range d.Slides {
		if s.Notes != nil && !paged[s.ID] {
			slide, notes := *s, *s.Notes
			notes.Rest = slices.DeleteFunc(slices.Clone(notes.Rest), func(t deck.Trace) bool { return t.Weight == deck.Look })
			slide.Notes, bare.Slides[i] = &notes, &slide
		}
	}
	return &bare
}
