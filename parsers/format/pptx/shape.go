package pptx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// A shapeReader reads the shapes of one slide, layout or master.
type shapeReader struct {
	*openPart
	// from gives placeholders their places, and textFrom their text styles. Either may be nil.
	from, textFrom *template
	palette        palette
	// ids counts the shapes that have each id.
	ids map[string]int
	// number is the slide's.
	number int
}

// takeAll reads the shapes in an element, which is that of a group unless group is nil.
func (s shapeReader) takeAll(n *ooxml.Node, group *deck.Shape) []*deck.Shape {
	var shapes []*deck.Shape
	for _, child := range n.TakeEach("sp", "grpSp", "pic", "graphicFrame", "cxnSp", "contentPart") {
		shapes = append(shapes, s.shape(child, group))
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
	shape := s.takeAbout(n, group != nil && group.Hidden)
	l := s.from.lineage(n)
	place(shape, group, l)
	shape.Style = s.style(shape, group, l)
	transform := cmp.Or(take(n, "xfrm"), take(n.Child("spPr"), "xfrm"), take(n.Child("grpSpPr"), "xfrm"))
	graphic := n.Child("graphic", "graphicData")
	switch shape.Kind {
	case deck.KindGroup:
		shape.Children = s.takeAll(n, shape)
	case deck.KindTable:
		s.takeTable(shape, graphic.Child("tbl"))
		take(transform, "ext")
	case deck.KindSmartArt:
		s.takeDiagram(shape, graphic.Child("relIds"))
	case deck.KindChart:
		s.takeChart(shape, graphic.Child("chart"))
	case deck.KindObject:
		for preview := range graphic.Find("pic") {
			shape.Style.Fill, _ = s.palette.fill(preview, unknown, s.openPart)
		}
	default:
		body := n.Child("txBody")
		shape.Body, shape.Paragraphs = spanOf(body), s.takeParagraphs(shape, body, s.textStyle(l))
		s.dropAutomatic(shape)
		s.takePicture(shape, cmp.Or(n.Child("blipFill", "blip"), n.Child("spPr", "blipFill", "blip")))
	}
	shape.Rest = append(shape.Rest, deck.Trace{What: deck.WhatPlacement, Sum: s.look(transform)})
	shape.Rest = append(shape.Rest, s.traces("formatting", n, deck.Look)...)
	return shape
}

func spanOf(n *ooxml.Node) deck.Span {
	if n == nil {
		return deck.Span{}
	}
	return deck.Span{Start: n.Start, End: n.End}
}

// takeAbout reads what every kind of shape says of itself.
func (s shapeReader) takeAbout(n *ooxml.Node, inHiddenGroup bool) *deck.Shape {
	about := description(n).Child("cNvPr")
	shape := &deck.Shape{ID: s.uniqueID(about.Attr("id")), Name: about.Attr("name"), Kind: kindOf(n), Hidden: inHiddenGroup || about.Bool("hidden"),
		Placeholder: placeholderOf(n) != nil, TextPart: s.part, Element: spanOf(n)}
	shape.Rest = []deck.Trace{{What: "a shape's name", Sum: doc.SumOf(shape.Name)}}
	for _, alt := range [][2]string{{"title", "title"}, {"descr", ""}} {
		if text := about.Attr(alt[0]); text != "" {
			shape.Facts = append(shape.Facts, deck.Fact{What: deck.FactAltText, Label: alt[1], Text: text, Key: text})
		}
	}
	takeAttrs(about, "id", "name", "title", "descr")
	if !inHiddenGroup {
		takeAttrs(about, "hidden")
	}
	for _, link := range about.TakeEach("hlinkClick", "hlinkHover") {
		s.addLink(shape, link, "")
	}
	return shape
}

// takePicture makes a fact of a shape's own picture, unless it is only linked to.
func (s shapeReader) takePicture(shape *deck.Shape, blip *ooxml.Node) {
	image := shape.Style.Fill.Image
	if image == nil || s.image(blip.RelID("embed")) != image {
		return
	}
	rel, _ := s.follow(blip.RelID("embed"))
	blip.Attrs = slices.DeleteFunc(blip.Attrs, func(a ooxml.Attr) bool { return a.IsRel() && a.Name == "embed" })
	shape.Facts = append(shape.Facts, deck.Fact{What: deck.FactPicture, Key: s.relFingerprint(rel)})
}

// dropAutomatic leaves no text in a slide number or a date that fills itself in.
func (s shapeReader) dropAutomatic(shape *deck.Shape) {
	if shape.Kind != deck.KindNumber && shape.Kind != deck.KindDate || len(shape.Paragraphs) != 1 {
		return
	}
	p := shape.Paragraphs[0]
	if p.Text != "‹#›" && p.Text != "‹date›" {
		return
	}
	looks := []string{p.Text, strconv.Itoa(p.Level), string(p.Look[:])}
	for _, run := range p.Runs {
		looks = append(looks, string(run.Look[:]), string(run.Link[:]))
	}
	if p.Text == "‹#›" {
		digits := plainParagraph(strconv.Itoa(s.number), 0)
		digits.Align, digits.Runs[0].Color = p.Align, p.Runs[0].Color
		shape.Pieces = []*deck.Shape{{Frame: shape.Frame, Style: deck.Style{Anchor: shape.Style.Anchor}, Paragraphs: []deck.Paragraph{digits}}}
	}
	shape.Paragraphs, shape.Rest = nil, append(shape.Rest, deck.Trace{What: "formatting", Key: "field", Sum: doc.SumOf(looks...)})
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
