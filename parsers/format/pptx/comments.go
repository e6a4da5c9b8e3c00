package pptx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// openAuthors opens the lists of those who comment, the old one and the new.
func (r *reader) openAuthors(main *openPart) (lists []*openPart) {
	for _, relType := range []string{"commentAuthors", "authors"} {
		if rel, ok := main.FollowType(relType); ok {
			list := r.open(rel.Target)
			for _, author := range list.Root.Claim().Children {
				r.authors[author.Attr("id")] = author
			}
			lists = append(lists, list)
		}
	}
	return lists
}

// comments reads a slide's comments, of the old kind or the threaded one. It returns
// nil if the slide has no part for them.
func (s *openPart) comments() *deck.Shape {
	var shape *deck.Shape
	for _, rel := range s.Rels {
		if _, ok := s.FollowAs(rel.ID, "comments"); !ok {
			continue
		}
		shape = cmp.Or(shape, &deck.Shape{Kind: deck.KindComments, TextPart: rel.Target})
		part := s.open(rel.Target)
		// A reply of the old kind names the author and the number of the comment that it answers.
		said := map[[2]string]comment{}
		for n := range part.Root.Claim().All("cm") {
			c := part.readComment(n)
			said[[2]string{n.Attr("authorId"), n.Use("idx")}], s.names = c, append(s.names, n.Attr("idx"))
			for parent := range n.Child("extLst").Find("parentCm") {
				c.answers = cmp.Or(said[[2]string{parent.Use("authorId"), parent.Use("idx")}].String(), "a comment that is gone")
			}
			var replies []deck.Paragraph
			for n := range n.Child("replyLst").Claim().All("reply") {
				reply := part.readComment(n)
				reply.answers = c.String()
				replies = append(replies, part.paragraphOf(reply, n))
			}
			shape.Paragraphs = append(append(shape.Paragraphs, part.paragraphOf(c, n)), replies...)
		}
		shape.Rest = account.Join(shape.Rest, part.Rest(kindComment))
	}
	// The slide points at threaded comments from an extension, which says no more than that.
	for ext := range s.Root.Child("extLst").All("ext") {
		if link := ext.Child("commentRel"); shape != nil && link != nil {
			s.names = append(s.names, link.UseRelID("id"), ext.Use("uri"))
		}
	}
	return shape
}

type comment struct {
	author, text string
	// answers names the comment that it is a reply to, or is "".
	answers  string
	resolved bool
	// about is what else the list says of its author.
	about *ooxml.Node
}

// String is as in "Ann's “Check this”", or "" for the zero comment.
func (c comment) String() string {
	if c.author == "" {
		return ""
	}
	return fmt.Sprintf("%s's %s", c.author, prose.Quote(strings.Join(strings.Fields(c.text), " ")))
}

func (s *openPart) readComment(n *ooxml.Node) comment {
	var lines []string
	for text := range n.All("text") {
		lines = append(lines, ooxml.Unescape(text.UseText()))
	}
	if body := n.Child("txBody"); body != nil {
		lines = append(lines, drawingml.Words(body))
	}
	c := comment{text: strings.Join(lines, "\n"), about: s.authors[n.Use("authorId")].HandOver(), resolved: n.Attr("status") == "resolved"}
	if c.author = cmp.Or(c.about.Use("name"), "Someone"); c.resolved {
		n.Use("status")
	}
	s.names = append(s.names, n.Attr("authorId"), c.about.Use("id"), n.Use("id"))
	return c
}

func (s *openPart) paragraphOf(c comment, n *ooxml.Node) deck.Paragraph {
	lead, level := c.author, 0
	if c.resolved {
		lead += " (resolved)"
	}
	if c.answers != "" {
		lead, level = lead+", in reply to "+c.answers, 1
	}
	p := plainParagraph(lead+": "+c.text, level)
	p.Rest = account.As(kindComment, account.Join(s.Take(n, nil), s.Left(c.about, nil)))
	return p
}
