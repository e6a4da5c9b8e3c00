package pptx

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// notes reads a notes page. Its other shapes, such as a header, are not compared.
func (r *reader) notes(part, slidePart string, palette drawingml.Palette) *deck.Shape {
	s := r.open(part)
	for _, rel := range s.Rels {
		if rel.Type == "slide" && rel.Target == slidePart || rel.Type == "notesMaster" && r.pkg.Has(rel.Target) {
			s.Follow(rel.ID)
			r.names = append(r.names, rel.Type)
		}
	}
	notes := &deck.Shape{Kind: deck.KindNotes, TextPart: part}
	for shape := range s.Root.Find("sp") {
		if placeholderOf(shape).Attr("type") == "body" {
			body := shape.Child("txBody")
			notes.Body = cmp.Or(notes.Body, spanOf(body))
			notes.Paragraphs = append(notes.Paragraphs, s.readParagraphs(notes, body, textStyle{textKey: textKey{palette: palette}})...)
		}
	}
	var content *account.Rest
	notes.Look, content = s.page(kindNotesPage)
	notes.Rest = account.Join(notes.Rest, content, r.written.traces())
	return notes
}

// page accounts for a page that is only printed: for how it is laid out, and for what it may say.
func (s *openPart) page(layout *account.Kind) (look, content *account.Rest) {
	var texts, fields []string
	var read func(n *ooxml.Node)
	read = func(n *ooxml.Node) {
		switch {
		case n.HandedOver():
			return
		case n.Name == "pic" || n.Name == "graphicFrame":
			s.names = append(s.names, description(n).Child("cNvPr").Use("id"))
			content = account.Join(content, account.As(kindPageContent, s.Take(n, nil)))
			return
		case n.Name == "cNvPr":
			s.names = append(s.names, n.Use("id"))
		case n.Name == "fld" && automatic(n) != "":
			fields = append(fields, n.Child("t").UseText())
		case n.Name == "t" && n.Text != "" && !n.TextClaimed():
			texts = append(texts, n.UseText())
		case n.Name == "sp" && s.Root.Name != "notes" && placeholderOf(n) != nil &&
			(s.Root.Name == "notesMaster" || !slices.Contains([]string{"hdr", "ftr"}, role(placeholderOf(n)))):
			return // Only a handout prints what its master's placeholders say.
		}
		for _, child := range n.Children {
			read(child)
		}
	}
	read(s.Root)
	if text := strings.Join(texts, ""); strings.TrimSpace(text) != "" {
		content = account.Join(content, account.Value(kindPageContent, "text", text))
	}
	look = account.As(layout, account.Join(s.takeShared(s.Root), account.Value(layout, "text", strings.Join(texts, "\x00"))))
	s.Root = new(ooxml.Node).Claim()
	for _, rel := range s.Rels {
		if rel.Type == "theme" && !rel.External && s.pkg.Has(rel.Target) {
			s.Follow(rel.ID)
			look = account.Join(look, account.As(layout, s.theme(rel.Target).rest))
		}
	}
	return look, account.Join(content, account.Written(deck.TraceFields, fields...), s.Rest(nil))
}

// pageMaster accounts for the master of notes pages, or of handouts. It is nil if the deck has none.
func (r *reader) pageMaster(main *openPart, relType string, layout *account.Kind) *account.Rest {
	rel, ok := main.FollowType(relType)
	if !ok {
		return nil
	}
	// An entry that leads elsewhere is damage, and stays to be noticed.
	if list := main.Root.Child(relType + "IdLst"); list.Child(relType+"Id").RelID("id") == rel.ID {
		r.names = append(r.names, list.Claim().Child(relType+"Id").UseRelID("id"))
	}
	return account.Under(relType, account.Join(r.open(rel.Target).page(layout)))
}
