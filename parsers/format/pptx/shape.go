package pptx

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// A shapeReader reads the shapes of one slide, layout or master.
type shapeReader struct {
	*openPart
	// from is the layout that placeholders inherit from, or nil.
	from    *template
	palette drawingml.Palette
	// ids counts the shapes that have each id.
	ids map[string]int
	// number is the one that the slide shows, and ground its background.
	number int
	ground deck.Fill
	// inTemplate is set where placeholders are not shapes that anyone sees.
	inTemplate bool
}

// readAll reads the shapes in an element, which is that of a group unless group is nil.
func (s shapeReader) readAll(n *ooxml.Node, group *deck.Shape) []*deck.Shape {
	var shapes []*deck.Shape
	for _, child := range n.Elements() {
		switch child.Name {
		case "sp", "grpSp", "pic", "graphicFrame", "cxnSp", "contentPart":
			if !ooxml.Foreign(child.Space) && (!s.inTemplate || placeholderOf(child) == nil) {
				shapes = append(shapes, s.shape(child, group))
			}
		}
	}
	return shapes
}

// description returns a shape's nvSpPr, nvPicPr or the like.
func description(n *ooxml.Node) *ooxml.Node {
	for _, child := range n.Children {
		if strings.HasPrefix(child.Name, "nv") {
			return child
		}
	}
	return nil
}

func (s shapeReader) shape(n *ooxml.Node, group *deck.Shape) *deck.Shape {
	shape := s.readAbout(n.Claim(), group != nil && group.Hidden)
	l := s.from.lineage(n)
	place(shape, group, l)
	shape.Rest = account.Join(shape.Rest, s.takeTransform(shape, n))
	scale := s.dress(shape, group, l)
	graphic := n.Child("graphic").Claim().Child("graphicData").Claim()
	s.names = append(s.names, graphic.Attr("uri"))
	shortenURI(graphic)
	switch shape.Kind {
	case deck.KindGroup:
		shape.Rest = account.Join(shape.Rest, s.written.traces())
		shape.Children = s.readAll(n, shape)
	case deck.KindTable:
		s.readTable(shape, graphic.Child("tbl"))
	case deck.KindSmartArt:
		s.readDiagram(shape, graphic.Child("relIds"))
	case deck.KindChart:
		s.readChart(shape, graphic.Child("chart"))
	case deck.KindObject:
		for preview := range graphic.Find("pic") {
			shape.Style.Fill = s.fill(preview.Copy())
		}
	default:
		body := n.Child("txBody").Claim()
		shape.Body, shape.Paragraphs = spanOf(body), s.readParagraphs(shape, body, s.textStyle(l, scale))
		s.setAutomaticApart(shape)
	}
	for i, f := range shape.Fields {
		shape.Fields[i].Usual = f.Usual || f.Sign == deck.NumberField && f.Stored == strconv.Itoa(s.number)
	}
	shape.Rest = account.Join(shape.Rest, s.written.traces(), s.takeShared(n))
	return shape
}

func spanOf(n *ooxml.Node) deck.Span {
	if n == nil {
		return deck.Span{}
	}
	return deck.Span{Start: n.Start, End: n.End}
}

// readAbout reads what every kind of shape says of itself.
func (s shapeReader) readAbout(n *ooxml.Node, inHiddenGroup bool) *deck.Shape {
	about := description(n).Claim().Child("cNvPr")
	shape := &deck.Shape{ID: s.uniqueID(about.Use("id")), Name: about.Attr("name"), Kind: kindOf(n), Hidden: inHiddenGroup || about.UseBool("hidden", false),
		Placeholder: placeholderOf(n) != nil, TextPart: s.Name, Element: spanOf(n)}
	written := []string{about.Attr("id")}
	for _, alt := range [][2]string{{"title", "title"}, {"descr", ""}} {
		if text := about.Attr(alt[0]); text != "" {
			shape.Facts = append(shape.Facts, deck.Fact{What: deck.FactAltText, Label: alt[1], Text: about.Use(alt[0]), Key: text})
		}
	}
	for _, link := range about.Elements() {
		if link.Name == "hlinkClick" || link.Name == "hlinkHover" {
			shape.Rest = account.Join(shape.Rest, s.addLink(shape, link, ""))
		}
	}
	for _, end := range []string{"stCxn", "endCxn"} {
		if joint := description(n).Child("cNvCxnSpPr", end); joint.Attr("id") != "" {
			shape.Joins = append(shape.Joins, joint.Attr("id"))
			setAttr(joint, "id", "")
		}
	}
	shape.Rest = account.Join(shape.Rest, account.Written(deck.TraceIDs, append(written, shape.Joins...)...))
	if value := about.Attr("hidden"); value != "" {
		shape.Rest = account.Join(shape.Rest, account.Written(account.TraceDefaults, value))
	}
	return shape
}

// setAutomaticApart leaves no text in a slide number or a date that fills itself in.
func (s shapeReader) setAutomaticApart(shape *deck.Shape) {
	if shape.Kind != deck.KindNumber && shape.Kind != deck.KindDate || len(shape.Paragraphs) != 1 || len(shape.Fields) != 1 {
		return
	}
	p := shape.Paragraphs[0]
	if !slices.Contains([]string{deck.NumberField, deck.DateField}, p.Text) {
		return
	}
	if p.Text == deck.NumberField {
		digits := plainParagraph(strconv.Itoa(s.number), 0)
		digits.Align, digits.Runs[0].Color = p.Align, p.Runs[0].Color
		shape.Pieces = []*deck.Shape{{Frame: shape.Frame, Style: deck.Style{Anchor: shape.Style.Anchor}, Paragraphs: []deck.Paragraph{digits}}}
	}
	shape.Paragraphs, shape.Automatic = nil, shape.Paragraphs
}

func (s shapeReader) uniqueID(written string) string {
	number, _ := strconv.ParseUint(strings.TrimSpace(written), 10, 64) // A shape with no id is 0.
	id := strconv.FormatUint(number, 10)
	s.ids[id]++
	if s.ids[id] > 1 {
		return id + "." + strconv.Itoa(s.ids[id])
	}
	return id
}

func kindOf(n *ooxml.Node) deck.Kind {
	switch n.Name {
	case "grpSp":
		return deck.KindGroup
	case "pic":
		return deck.KindPicture
	case "cxnSp":
		return deck.KindLine
	case "sp":
		if ph := description(n).Child("nvPr", "ph"); ph != nil {
			return placeholderKind(ph)
		}
		if description(n).Child("cNvSpPr").Bool("txBox") {
			return deck.KindText
		}
		return deck.KindShape
	}
	switch graphic := n.Child("graphic", "graphicData"); {
	case graphic.Child("tbl") != nil:
		return deck.KindTable
	case graphic.Child("relIds") != nil:
		return deck.KindSmartArt
	case graphic.Child("chart") != nil:
		return deck.KindChart
	}
	return deck.KindObject
}

func placeholderKind(ph *ooxml.Node) deck.Kind {
	switch ph.Attr("type") {
	case "title", "ctrTitle":
		return deck.KindTitle
	case "subTitle":
		return deck.KindSubtitle
	case "ftr":
		return deck.KindFooter
	case "dt":
		return deck.KindDate
	case "sldNum":
		return deck.KindNumber
	}
	return deck.KindContent
}
