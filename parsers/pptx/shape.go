package pptx

import (
	"cmp"
	"strconv"
	"strings"

	"docket/parsers/deck"
	"docket/parsers/ooxml"
)

// A shapeReader reads the shapes of one slide.
type shapeReader struct {
	*source
	layout *layout
	// ids counts the shapes that have each id.
	ids map[string]int
}

func (s shapeReader) takeAll(group *ooxml.Node, hidden bool) []*deck.Shape {
	var shapes []*deck.Shape
	for _, n := range takeEach(group, "sp", "grpSp", "pic", "graphicFrame", "cxnSp", "contentPart") {
		shapes = append(shapes, s.shape(n, hidden))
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

func (s shapeReader) shape(n *ooxml.Node, inHiddenGroup bool) *deck.Shape {
	about := description(n).Child("cNvPr")
	shape := &deck.Shape{ID: s.uniqueID(about.Attr("id")), Name: about.Attr("name"), Kind: kindOf(n), Hidden: inHiddenGroup || about.Bool("hidden")}
	shape.Rest = []deck.Trace{
		{What: "a shape's name", Sum: ooxml.SumOf(shape.Name)},
		{What: "alt text", Sum: ooxml.SumOf(about.Attr("title"), about.Attr("descr"))},
	}
	takeAttrs(about, "id", "name", "title", "descr")
	if !inHiddenGroup {
		takeAttrs(about, "hidden")
	}
	for _, link := range takeEach(about, "hlinkClick", "hlinkHover") {
		shape.Rest = append(shape.Rest, deck.Trace{What: "a link", Sum: s.look(link), Weight: deck.Content})
	}
	place := cmp.Or(take(n, "xfrm"), take(n.Child("spPr"), "xfrm"), take(n.Child("grpSpPr"), "xfrm"))
	graphic := n.Child("graphic", "graphicData")
	switch shape.Kind {
	case deck.KindGroup:
		shape.Children = s.takeAll(n, shape.Hidden)
	case deck.KindTable:
		shape.Table = s.takeTable(graphic.Child("tbl"))
		take(place, "ext") // A table is as large as its rows and columns.
	case deck.KindSmartArt:
		s.takeDiagram(shape, graphic.Child("relIds"))
	default:
		body := n.Child("txBody")
		styles := append([]*ooxml.Node{body.Child("lstStyle")}, s.layout.listStyles(description(n).Child("nvPr", "ph"))...)
		shape.Paragraphs = s.takeParagraphs(body, styles)
		s.dropAutomatic(shape)
	}
	shape.Rest = append(shape.Rest, deck.Trace{What: "position or size", Sum: s.look(place)})
	shape.Rest = append(shape.Rest, s.traces("formatting", n, deck.Look)...)
	return shape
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
	shape.Paragraphs, shape.Rest = nil, append(shape.Rest, deck.Trace{What: "formatting", Key: "field", Sum: ooxml.SumOf(looks...)})
}

func (s shapeReader) uniqueID(written string) string {
	number, _ := strconv.ParseUint(strings.TrimSpace(written), 10, 64) // A shape with no id is 0.
	id := strconv.FormatUint(number, 10)
	if s.ids[id]++; s.ids[id] > 1 {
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

func (s *source) takeTable(n *ooxml.Node) *deck.Table {
	table := &deck.Table{}
	for _, column := range takeEach(n.Child("tblGrid"), "gridCol") {
		table.Columns = append(table.Columns, s.look(column))
	}
	width := len(table.Columns)
	for _, tr := range takeEach(n, "tr") {
		var row deck.Row
		for _, tc := range takeEach(tr, "tc") {
			cell := deck.Cell{Paragraphs: s.takeParagraphs(tc.Child("txBody"), nil), Hidden: tc.Bool("hMerge") || tc.Bool("vMerge")}
			cell.Look = s.look(tc)
			row.Cells = append(row.Cells, cell)
		}
		row.Look = s.look(tr)
		table.Rows, width = append(table.Rows, row), max(width, len(row.Cells))
	}
	if !s.spend(int64(width) * int64(len(table.Rows)) * cellCost) {
		return &deck.Table{}
	}
	table.Columns = append(table.Columns, make([]deck.Sum, width-len(table.Columns))...)
	for i, row := range table.Rows {
		table.Rows[i].Cells = append(row.Cells, make([]deck.Cell, width-len(row.Cells))...)
	}
	return table
}
