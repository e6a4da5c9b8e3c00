package pptx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// addLink makes a fact of a link on some words or, with none, on the whole shape.
func (s *openPart) addLink(shape *deck.Shape, link *ooxml.Node, words string) {
	sum := s.look(link)
	if empty(link) {
		sum = doc.SumOf(link.Name)
	}
	action := strings.TrimPrefix(link.Attr("action"), "ppaction://")
	target := strings.TrimPrefix(action, "hlinkshowjump?jump=")
	if rel, ok := s.follow(link.RelID("id")); ok {
		target = rel.Target
		if n := s.numbers[rel.Target]; n > 0 && !rel.External {
			target = fmt.Sprint("slide ", n)
		}
		if strings.HasPrefix(action, "program") {
			target = "the program " + target
		}
	}
	if tip := link.Attr("tooltip"); tip != "" {
		target += " (tip: " + tip + ")"
	}
	if link.Name != "hlinkClick" {
		target += " (on hover)"
	}
	shape.Facts = append(shape.Facts, deck.Fact{What: deck.FactLink, Label: words, Text: cmp.Or(target, "nothing"), Key: string(sum[:])})
}

// joinLinks makes one fact of a link whose words are split over runs. From is the
// first fact of the latest run, which follows on from the one before.
func joinLinks(shape *deck.Shape, from int) {
	if from > 0 && len(shape.Facts) == from+1 && shape.Facts[from-1].Key == shape.Facts[from].Key {
		shape.Facts[from-1].Label += shape.Facts[from].Label
		shape.Facts = shape.Facts[:from]
	}
}
