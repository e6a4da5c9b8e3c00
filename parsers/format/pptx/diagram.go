package pptx

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

const whatDiagram = "the design of a SmartArt diagram"

// takeDiagram reads SmartArt. Its text is in a data part, and again in a drawing
// that PowerPoint made from the data.
func (s shapeReader) takeDiagram(shape *deck.Shape, ids *ooxml.Node) {
	rel, ok := s.followAs(ids.RelID("dm"), "diagramData")
	if !ok || !s.pkg.Has(rel.Target) {
		return
	}
	ids.Attrs = slices.DeleteFunc(ids.Attrs, func(a ooxml.Attr) bool { return a.Name == "dm" })
	data := s.open(rel.Target)
	shape.TextPart = data.part
	for _, point := range outline(data.root) {
		if !hasWords(point.node.Child("t")) {
			continue
		}
		for _, p := range data.takeParagraphs(shape, point.node.Child("t"), textStyle{}) {
			p.Level, p.Bullet = min(p.Level+point.level, levels-1), "•"
			shape.Paragraphs = append(shape.Paragraphs, p)
		}
	}
	for ext := range data.root.Find("dataModelExt") {
		if rel, ok := s.followAs(ext.Attr("relId"), "diagramDrawing"); ok && s.pkg.Has(rel.Target) {
			shape.Rest = append(shape.Rest, s.drawing(rel.Target, shape)...)
		}
		takeAttrs(ext, "relId")
	}
	shape.Rest = append(shape.Rest, data.remainder(whatDiagram)...)
}

func hasWords(body *ooxml.Node) bool {
	for t := range body.Find("t") {
		if t.Text != "" {
			return true
		}
	}
	return false
}

type point struct {
	node  *ooxml.Node
	level int
}

// outline orders a diagram's points as its text pane does, then adds any others.
func outline(data *ooxml.Node) []point {
	points := slices.Collect(data.Child("ptLst").All("pt"))
	byID := map[string]*ooxml.Node{}
	for _, p := range points {
		byID[p.Attr("modelId")] = p
	}
	children := map[*ooxml.Node][]*ooxml.Node{}
	order := func(link *ooxml.Node) int {
		n, _ := strconv.Atoi(link.Attr("srcOrd"))
		return n
	}
	for _, link := range slices.SortedStableFunc(data.Child("cxnLst").All("cxn"), func(a, b *ooxml.Node) int { return cmp.Compare(order(a), order(b)) }) {
		if parent, child := byID[link.Attr("srcId")], byID[link.Attr("destId")]; child != nil && cmp.Or(link.Attr("type"), "parOf") == "parOf" {
			children[parent] = append(children[parent], child)
		}
	}
	var ordered []point
	seen := map[*ooxml.Node]bool{}
	var visit func(p *ooxml.Node, level int)
	visit = func(p *ooxml.Node, level int) {
		if seen[p] {
			return
		}
		seen[p], ordered = true, append(ordered, point{p, max(level, 0)})
		for _, child := range children[p] {
			visit(child, level+1)
		}
	}
	for _, p := range points {
		if p.Attr("type") == "doc" {
			visit(p, -1)
		}
	}
	for _, p := range points {
		visit(p, 0)
	}
	return ordered
}

// drawing accounts for a diagram's drawing, which is what people see: text in it
// that strays from the data's is a change of content.
func (s shapeReader) drawing(part string, diagram *deck.Shape) []deck.Trace {
	s.openPart, s.from = s.open(part), nil
	traces := []deck.Trace{{What: whatDiagram, Key: "whole", Part: part, Sum: s.look(s.root), Weight: deck.RepeatsText}}
	const inData, inDrawing = 1, 2
	where := map[string]int{}
	for _, p := range diagram.Paragraphs {
		where[p.Text] |= inData
	}
	for n := range s.root.Find("sp") {
		for _, p := range s.piece(n, diagram) {
			where[p.Text] |= inDrawing
		}
	}
	maps.DeleteFunc(where, func(text string, in int) bool { return in == inData|inDrawing || strings.TrimSpace(text) == "" })
	if len(where) > 0 {
		traces = append(traces, deck.Trace{What: "a mismatch between SmartArt's text and its drawing", Part: part,
			Sum: doc.SumOf(slices.Sorted(maps.Keys(where))...), Weight: deck.Content})
	}
	return append(traces, s.remainder(whatDiagram)...)
}

// piece adds one box of a drawing to its diagram, and returns its text.
func (s shapeReader) piece(n *ooxml.Node, diagram *deck.Shape) []deck.Paragraph {
	plane := &deck.Shape{Placed: true, Frame: diagram.Frame, Space: deck.Frame{Width: diagram.Written.Width, Height: diagram.Written.Height}}
	box, l := &deck.Shape{}, inheritance{n}
	place(box, plane, l)
	box.Style = s.style(box, nil, l)
	label := &deck.Shape{TextPart: s.part, Frame: box.Frame, Style: deck.Style{Anchor: box.Style.Anchor}}
	if own := n.Child("txXfrm"); own != nil {
		label.Frame = within(plane, frameOf(own, "off", "ext"))
	}
	label.Paragraphs = s.takeParagraphs(label, n.Child("txBody"), s.textStyle(l))
	if box.Placed {
		diagram.Pieces = append(diagram.Pieces, box, label)
	}
	return label.Paragraphs
}
