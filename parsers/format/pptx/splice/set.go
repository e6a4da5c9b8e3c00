// Package splice changes the text of a PowerPoint file. It replaces only the bytes of the
// runs and paragraphs that differ, and copies every other part as it is packed.
package splice

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// Set returns a deck in which the record at each locator reads as its value. A locator names
// a shape, a table, SmartArt or the notes, and a value's Text is as deck.Deck.Retext takes it.
// Words that stay keep their formatting, and new ones take that of the words they replace.
// If the records already read so, data itself is returned.
//
// The error is one of pptx.Parse or of deck.Deck.Find, or wraps deck.ErrCannotSet.
func Set(data []byte, assignments []doc.Assignment) ([]byte, error) {
	d, err := pptx.Parse(data)
	if err != nil {
		return nil, err
	}
	var all []deckedit.Rewrite
	given := map[string]bool{}
	for _, a := range assignments {
		place, rewrites, err := deckedit.SetText(d, a.Locator, a.Value.Text)
		if err != nil {
			return nil, err
		}
		if given[place.Locator()] {
			return nil, deckedit.CannotSet(place, "it is given two values")
		}
		given[place.Locator()], all = true, append(all, rewrites...)
	}
	result, _, refusals, err := apply(data, d, all)
	if len(refusals) > 0 {
		return nil, deckedit.CannotSet(refusals[0].place, refusals[0].why)
	}
	return result, err
}

// A refusal is a rewrite that was left out.
type refusal struct {
	place deck.Place
	why   string
}

// apply makes the rewrites that it can, and reads the result back.
func apply(data []byte, d *deck.Deck, rewrites []deckedit.Rewrite) ([]byte, *deck.Deck, []refusal, error) {
	if len(rewrites) == 0 {
		return data, d, nil, nil
	}
	pkg, err := ooxml.Open(data, ooxml.Deck)
	if err != nil {
		return nil, nil, nil, err
	}
	f := &file{pkg: pkg, parts: map[string]*part{}}
	var refusals []refusal
	for _, r := range rewrites {
		why := "its slide is stored once, and shown twice"
		if !slices.ContainsFunc(d.Slides, func(s *deck.Slide) bool { return shares(s, r.Place) }) {
			why = f.rewrite(r)
		}
		if why != "" {
			refusals = append(refusals, refusal{r.Place, why})
		}
	}
	result, err := f.bytes()
	if err != nil {
		return nil, nil, nil, err
	}
	changed, err := pptx.Parse(result)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("the changed deck would not open: %w", err)
	}
	result, changed, err = scrubbed(data, result, d, changed)
	return result, changed, refusals, err
}

// shares reports whether another slide has its text from the same part as a place.
func shares(s *deck.Slide, place deck.Place) bool {
	return s != place.Slide && (s.Part == place.Slide.Part || s.Notes != nil && s.Notes.TextPart == place.Shape.TextPart)
}

// rewrite returns why it cannot be done, or "".
func (f *file) rewrite(r deckedit.Rewrite) string {
	shape := r.Place.Shape
	if shape.Kind == deck.KindNotes && shape.Body == (deck.Span{}) && len(r.Old) == 0 {
		return f.addNotes(r)
	}
	p := f.part(shape.TextPart)
	switch {
	case !p.spliceable():
		return notUTF8
	case shape.Kind == deck.KindSmartArt:
		return f.diagram(r)
	case p.repeats(shape):
		return "the deck keeps a second copy of it for other programs, as it does for an equation"
	case r.Element == (deck.Span{}) && shape.Table != nil:
		return "a row of the table is short of cells"
	case len(r.Old) == 0:
		p.addBody(p.nodes[r.Element.Start], r.New)
		return ""
	case shape.Table == nil && r.Old[len(r.Old)-1].At.End > shape.Body.End:
		return "its text is spread over several boxes"
	}
	return p.paragraphs(r.Old, r.New)
}

const notUTF8 = "its XML is not in UTF-8; saving the deck in PowerPoint mends that"

// diagram rewrites SmartArt's text, and the drawing that repeats it.
func (f *file) diagram(r deckedit.Rewrite) string {
	if !slices.EqualFunc(r.Old, r.New, func(p deck.Paragraph, d deckedit.NewParagraph) bool {
		return p.Level == d.Level && (d.Text != "" || p.Text == "")
	}) {
		return "SmartArt can be reworded, but only PowerPoint can add, remove or indent its items"
	}
	shape := r.Place.Shape
	for i, old := range r.Old {
		text := r.New[i].Text
		if old.Text == text {
			continue
		}
		why, copies := f.part(shape.TextPart).runs(old, r.New[i]), 0
		for _, piece := range shape.Pieces {
			for _, drawn := range piece.Paragraphs {
				if drawn.Text != old.Text {
					continue
				}
				copies++
				if !f.part(piece.TextPart).spliceable() {
					return notUTF8
				}
				why = cmp.Or(why, f.part(piece.TextPart).runs(drawn, r.New[i]))
			}
		}
		twin := func(other deck.Paragraph) bool { return other.Text == old.Text && other.At != old.At }
		if shape.Pieces != nil && (copies == 0 || slices.ContainsFunc(r.Old, twin)) {
			why = fmt.Sprintf("“%s” cannot be told apart in SmartArt's drawing", old.Text)
		}
		if why != "" {
			return why
		}
	}
	return ""
}
