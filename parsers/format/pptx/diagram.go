package pptx

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// readDiagram reads SmartArt. Its text is in a data part, and again in a drawing
// that PowerPoint made from the data.
func (s shapeReader) readDiagram(shape *deck.Shape, ids *ooxml.Node) {
	rel, ok := s.FollowAs(ids.RelID("dm"), "diagramData")
	if !ok {
		return
	}
	ids.UseRelID("dm")
	data := s.open(rel.Target)
	shape.TextPart = data.Name
	for _, point := range outline(data.Root) {
		if !hasWords(point.node.Child("t")) {
			continue
		}
		for _, p := range data.readParagraphs(shape, point.node.Child("t"), textStyle{textKey: textKey{palette: s.palette}}) {
			p.Level, p.Bullet, p.Numbered = min(p.Level+point.level, deck.Levels-1), "•", false
			shape.Paragraphs = append(shape.Paragraphs, p)
		}
	}
	for ext := range data.Root.Find("dataModelExt") {
		if rel, ok := s.FollowAs(ext.Attr("relId"), "diagramDrawing"); ok {
			s.names = append(s.names, ext.Use("relId"))
			shape.Rest = account.Join(shape.Rest, s.drawing(rel.Target, shape))
		}
	}
	shape.Rest = account.Join(shape.Rest, data.design(), account.As(kindDiagram, s.Take(ids, nil)))
}

// design accounts for all that is left of one of a diagram's parts.
func (s *openPart) design(more ...*account.Rest) *account.Rest {
	rest := account.Join(append(more, s.Rest(nil))...)
	if s.Err != nil {
		return rest
	}
	return account.Under(s.Root.Name, account.As(kindDiagram, rest))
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
func (s shapeReader) drawing(part string, diagram *deck.Shape) *account.Rest {
	s.openPart, s.from = s.open(part), nil
	items, strays := map[string]int{}, map[string]bool{}
	for i, p := range slices.Backward(diagram.Paragraphs) {
		items[p.Text], strays[p.Text] = i+1, true
	}
	var rests []*account.Rest
	var order []int
	for n := range s.Root.Find("sp") {
		paragraphs, rest := s.piece(n, diagram)
		rests = append(rests, account.Under(strconv.Itoa(len(rests)), rest))
		for _, p := range paragraphs {
			order, strays[p.Text] = append(order, items[p.Text]), items[p.Text] == 0
		}
	}
	rest := s.design(append(rests, account.Value(kindDiagram, "order", fmt.Sprint(order)))...)
	maps.DeleteFunc(strays, func(text string, stray bool) bool { return !stray || strings.TrimSpace(text) == "" })
	if len(strays) == 0 {
		return rest
	}
	return account.Join(rest, account.Value(kindMismatch, "mismatch", strings.Join(slices.Sorted(maps.Keys(strays)), "\x00")))
}

// piece adds one box of a drawing to its diagram, and returns its text and all else that is known of it.
func (s shapeReader) piece(n *ooxml.Node, diagram *deck.Shape) ([]deck.Paragraph, *account.Rest) {
	plane := &deck.Shape{Placed: true, Frame: diagram.Frame, Space: deck.Frame{Width: diagram.Written.Width, Height: diagram.Written.Height}}
	box, l := &deck.Shape{}, inheritance{n}
	place(box, plane, l)
	rests := []*account.Rest{s.Left(n.Child("spPr"), nil), s.Left(n.Child("style"), nil)}
	scale := s.dress(box, nil, l)
	label := &deck.Shape{TextPart: s.Name, Frame: box.Frame, Style: deck.Style{Anchor: box.Style.Anchor}}
	if own := n.Child("txXfrm"); own != nil {
		label.Frame = within(plane, frameOf(own, "off", "ext"))
	}
	label.Paragraphs = s.readParagraphs(label, n.Child("txBody"), s.textStyle(l, scale))
	if box.Placed {
		diagram.Pieces = append(diagram.Pieces, box, label)
	}
	rests = append(rests, box.Look, box.Box, account.Value(kindDiagram, "fill", fmt.Sprint(box.Style.Fill.Color, box.Style.Line)))
	for _, p := range label.Paragraphs {
		rests = append(rests, p.Rest, p.Format.Rest, account.Value(kindDiagram, "bullet", fmt.Sprint(p.Level, p.Bullet)))
		for i, r := range p.Runs {
			if rests = append(rests, r.Rest); i == 0 || r.Face != p.Runs[i-1].Face {
				rests = append(rests, r.Face.Rest, r.Face.Foreign, account.Value(kindDiagram, "run", fmt.Sprint(r.Color, r.Link)))
			}
		}
	}
	return label.Paragraphs, account.Join(rests...)
}
