package deck

import (
	"fmt"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Place is a slide, or a shape, the notes or the comments on it.
type Place struct {
	Slide *Slide
	// Shape is nil for the slide as a whole.
	Shape *Shape
}

// Locator is the slide's own locator.
func (s *Slide) Locator() string { return "slide:" + strconv.Itoa(s.Number) }

// Place returns the place of one of the slide's shapes, or of its notes.
func (s *Slide) Place(shape *Shape) Place {
	return Place{Slide: s, Shape: shape}
}

// Locator is the canonical spelling of the place.
func (p Place) Locator() string {
	switch {
	case p.Shape != nil && p.Shape.Kind == KindNotes:
		return p.Slide.Locator() + "/notes"
	case p.Shape != nil && p.Shape.Kind == KindComments:
		return p.Slide.Locator() + "/comments"
	case p.Shape != nil:
		return p.Slide.Locator() + "/shape:" + p.Shape.ID
	}
	return p.Slide.Locator()
}

// Find returns the place that a locator names. Its errors are those of Select.
func (d *Deck) Find(locator string) (Place, error) {
	head, tail, hasTail := strings.Cut(strings.ToLower(strings.TrimSpace(locator)), "/")
	digits, isSlide := strings.CutPrefix(head, "slide:")
	id, isShape := strings.CutPrefix(tail, "shape:")
	if !isSlide || !only(digits, "0123456789") || hasTail && tail != "notes" && tail != "comments" && (!isShape || !only(id, "0123456789.")) {
		return Place{}, doc.BadLocator(locator, "slide:3, slide:3/notes or slide:3/shape:7")
	}
	number, err := strconv.Atoi(digits)
	if err != nil || number < 1 || number > len(d.Slides) {
		return Place{}, doc.NoPlace(locator, d.extent())
	}
	slide := d.Slides[number-1]
	if !hasTail {
		return Place{Slide: slide}, nil
	}
	if !isShape {
		aside := slide.Notes
		if tail == "comments" {
			aside = slide.Comments
		}
		if !aside.HasText() {
			return Place{}, doc.NoPlace(locator, fmt.Sprintf("slide %d has no %s", number, tail))
		}
		return slide.Place(aside), nil
	}
	var ids []string
	for shape := range slide.Walk() {
		if shape.ID == id {
			return slide.Place(shape), nil
		}
		ids = append(ids, shape.ID)
	}
	if len(ids) == 0 {
		return Place{}, doc.NoPlace(locator, fmt.Sprintf("slide %d has no shapes", number))
	}
	return Place{}, doc.NoPlace(locator, fmt.Sprintf("the shapes on slide %d are %s", number, prose.List(ids, 20)))
}

func only(text, set string) bool { return text != "" && strings.Trim(text, set) == "" }

func (d *Deck) extent() string {
	switch len(d.Slides) {
	case 0:
		return "the deck has no slides"
	case 1:
		return "the deck has only slide:1"
	}
	return fmt.Sprintf("the deck has slide:1 to slide:%d", len(d.Slides))
}

// Select gives a record for each shape with text, and for notes and comments. A group
// gives those of the shapes in it.
func (d *Deck) Select(locator string) (doc.Selection, error) {
	if locator == "" {
		return doc.Selection{Records: func(yield func(doc.Record) bool) {
			for _, s := range d.Slides {
				if !(Place{Slide: s}).records(yield) {
					return
				}
			}
		}}, nil
	}
	place, err := d.Find(locator)
	if err != nil {
		return doc.Selection{}, err
	}
	return doc.Selection{Locator: place.Locator(), Records: place.Records}, nil
}

// Records yields those of the place, as Select does.
func (p Place) Records(yield func(doc.Record) bool) { p.records(yield) }

func (p Place) records(yield func(doc.Record) bool) bool {
	record := func(shape *Shape, _ int) bool {
		if !shape.HasText() {
			return true
		}
		r := doc.Record{Locator: p.Slide.Place(shape).Locator(), Text: shape.Text()}
		if labels := append(Labels(p.Slide.Hidden, shape), shape.textLabels()...); len(labels) > 0 {
			r.Labels = labels
		}
		return yield(r)
	}
	if p.Shape != nil {
		return Walk([]*Shape{p.Shape}, 0, record)
	}
	return Walk(p.Slide.Shapes, 0, record) && record(p.Slide.Notes, 0) && record(p.Slide.Comments, 0)
}
