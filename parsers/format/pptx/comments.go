package pptx

import (
	"cmp"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// readAuthors reads the names of those who comment, in the old list and the new.
func (r *reader) readAuthors(main *openPart) {
	for _, relType := range []string{"commentAuthors", "authors"} {
		if rel, ok := main.rels.First(relType); ok {
			for _, author := range r.peek(rel.Target).Children {
				r.authors[author.Attr("id")] = author.Attr("name")
			}
		}
	}
}

// comments reads a slide's comments, of the old kind or the threaded one. It returns
// nil if the slide has no part for them.
func (s *openPart) comments() *deck.Shape {
	var shape *deck.Shape
	for _, rel := range s.rels {
		if rel.Type != "comments" || rel.External || !s.pkg.Has(rel.Target) {
			continue
		}
		s.follow(rel.ID)
		if shape == nil {
			shape = &deck.Shape{Kind: deck.KindComments, TextPart: rel.Target}
		}
		part := s.open(rel.Target)
		threads := &ooxml.Node{Children: part.root.TakeEach("cm")}
		for _, thread := range threads.Children {
			level := 0
			for range thread.Child("extLst").Find("parentCm") {
				level = 1
			}
			shape.Paragraphs = append(shape.Paragraphs, part.takeComment(thread, level))
			for reply := range thread.Child("replyLst").All("reply") {
				shape.Paragraphs = append(shape.Paragraphs, part.takeComment(reply, 1))
			}
		}
		shape.Rest = append(shape.Rest, part.traces("the date, place or formatting of a comment", threads, deck.RepeatsText)...)
		shape.Rest = append(shape.Rest, part.remainder("the list of comments")...)
	}
	// The slide points at threaded comments from an extension, which says no more than that.
	if extensions := s.root.Child("extLst"); shape != nil && extensions != nil {
		for _, ext := range extensions.Children {
			ext.TakeEach("commentRel")
		}
		tidy(s.root)
	}
	return shape
}

func (s *openPart) takeComment(n *ooxml.Node, level int) deck.Paragraph {
	var lines []string
	for _, text := range n.TakeEach("text") {
		lines = append(lines, ooxml.Unescape(text.Text))
	}
	for p := range n.Child("txBody").All("p") {
		var line strings.Builder
		for t := range p.Find("t") {
			line.WriteString(ooxml.Unescape(t.Text))
		}
		lines = append(lines, line.String())
	}
	author := cmp.Or(s.authors[n.Attr("authorId")], "Someone")
	if n.Attr("status") == "resolved" {
		author += " (resolved)"
	}
	return plainParagraph(author+": "+strings.Join(lines, "\n"), level)
}

func plainParagraph(text string, level int) deck.Paragraph {
	return deck.Paragraph{Text: text, Level: level, Runs: []deck.Run{{Len: len(text), Color: unknown}}}
}
