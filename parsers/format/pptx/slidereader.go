package pptx

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// A SlideReader reads single slides of a deck that is being changed, and its masters and layouts only once.
// What it returns is for editing, and cannot be compared.
type SlideReader struct {
	r    *reader
	deck *deck.Deck
}

// NewSlideReader starts from a file and the deck that it parses to.
func NewSlideReader(pkg *ooxml.Package, d *deck.Deck) *SlideReader {
	r := newReader(pkg)
	main := r.open(pkg.Main())
	r.openShared(main)
	return &SlideReader{r, d}
}

// Slide reads a slide from a package that has it with its notes, charts, diagrams and comments, and the lists of authors.
func (s *SlideReader) Slide(pkg *ooxml.Package, part string) (*deck.Slide, error) {
	r := s.r
	r.pkg, r.file, r.names, r.budget = pkg, account.NewFile(pkg, Rules()), nil, doc.MaxUnpackedBytes
	r.openAuthors(r.open(pkg.Main()))
	slide := &deck.Slide{Number: 1, Part: part, Size: s.deck.Size}
	r.slide(slide)
	whole := func(t *deck.Template) *deck.Template {
		return s.deck.Templates[slices.IndexFunc(s.deck.Templates, func(other *deck.Template) bool { return other.Key == t.Key })]
	}
	for i, t := range slide.ShownTemplates {
		slide.ShownTemplates[i] = whole(t)
	}
	if slide.Layout != nil {
		slide.Layout = whole(slide.Layout)
	}
	return slide, r.err
}
