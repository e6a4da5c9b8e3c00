// Package decktest makes small decks for tests.
package decktest

import (
	"strings"

	"docket/parsers/shape/deck"
)

// Deck has a slide for each text, which is the slide's id, a colon, and the lines of its one shape, whose id is 2.
func Deck(slides ...string) *deck.Deck {
	d := &deck.Deck{}
	for i, slide := range slides {
		id, text, _ := strings.Cut(slide, ":")
		shape := &deck.Shape{ID: "2", Kind: deck.KindText, Placed: true, Frame: deck.Frame{Width: 100, Height: 50}}
		for line := range strings.SplitSeq(text, "\n") {
			shape.Paragraphs = append(shape.Paragraphs, deck.Paragraph{Text: line, Runs: []deck.Run{{Len: len(line), Plain: line}}})
		}
		d.Slides = append(d.Slides, &deck.Slide{Number: i + 1, ID: id, Shapes: []*deck.Shape{shape}, Size: deck.Point{X: 720, Y: 540}})
	}
	return d
}
