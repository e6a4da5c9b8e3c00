package pptx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// addLink makes a fact of a link on some words or, with none, on the whole shape. It returns what is left of the link.
func (s *openPart) addLink(shape *deck.Shape, link *ooxml.Node, words string) *account.Rest {
	action := strings.TrimPrefix(link.Use("action"), "ppaction://")
	fact := deck.Fact{What: deck.FactLink, Label: words, Text: strings.TrimPrefix(action, "hlinkshowjump?jump=")}
	fact.Key = link.Name + "\x00" + link.Attr("action") + "\x00" + link.Use("tooltip")
	rel, found := s.Rel(link.RelID("id"))
	switch fact.Slide = s.slides[rel.Target]; {
	case link.RelID("id") == "":
		link.UseRelID("id")
	case !found:
	case rel.External:
		s.Follow(link.UseRelID("id"))
		fact.Slide, fact.Text, fact.Key = nil, rel.Target, fact.Key+"\x00"+rel.Type+" "+rel.Target
	case fact.Slide != nil:
		s.Follow(link.UseRelID("id"))
		fact.Text, fact.Key = fmt.Sprint("slide ", fact.Slide.Number), fact.Key+"\x00"+rel.Type
	default:
		fact.Text = rel.Target
	}
	if found && strings.HasPrefix(action, "program") {
		fact.Text = "the program " + fact.Text
	}
	if tip := link.Attr("tooltip"); tip != "" {
		fact.Text += " (tip: " + tip + ")"
	}
	if link.Name != "hlinkClick" {
		fact.Text += " (on hover)"
	}
	fact.Text = cmp.Or(fact.Text, "nothing")
	shape.Facts = append(shape.Facts, fact)
	return s.Take(link, nil)
}

// joinLinks makes one fact of a link whose words are split over runs. From is the
// first fact of the latest run, which follows on from the one before.
func joinLinks(shape *deck.Shape, from int) {
	if from > 0 && len(shape.Facts) == from+1 && shape.Facts[from-1].Key == shape.Facts[from].Key && shape.Facts[from-1].Slide == shape.Facts[from].Slide {
		shape.Facts[from-1].Label += shape.Facts[from].Label
		shape.Facts = shape.Facts[:from]
	}
}
