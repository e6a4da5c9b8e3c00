package pptx

import (
	"cmp"
	"image/color"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// regions returns the parts of a table's style that apply to a row, nearest first.
func (s shapeReader) regions(properties *ooxml.Node, row int) inheritance {
	var style *ooxml.Node
	for candidate := range s.tableStyles.All("tblStyle") {
		if candidate.Attr("styleId") == properties.Child("tableStyleId").Content() {
			style = candidate
		}
	}
	var nearest *ooxml.Node
	switch header := properties.Bool("firstRow"); {
	case header && row == 0:
		nearest = style.Child("firstRow")
	case properties.Bool("bandRow") && header == (row%2 == 1):
		nearest = style.Child("band1H")
	}
	return inheritance{nearest, style.Child("wholeTbl")}
}

func (s shapeReader) takeTable(shape *deck.Shape, n *ooxml.Node) {
	table := &deck.Table{}
	for _, column := range n.Child("tblGrid").TakeEach("gridCol") {
		table.Widths = append(table.Widths, max(0, number(column, "w")/perPoint))
		table.Columns = append(table.Columns, s.look(column))
	}
	width := len(table.Columns)
	for i, tr := range n.TakeEach("tr") {
		regions := s.regions(n.Child("tblPr"), i)
		paper, _ := s.palette.fill(regions.child("tcStyle", "fill"), unknown, nil)
		style := textStyle{palette: s.palette, colour: s.palette.named("tx1")}
		for _, text := range regions.each("tcTxStyle") {
			if c, ok := s.palette.colour(text, unknown); ok {
				style.colour = c
				break
			}
		}
		if paper.Empty() && n.Child("tblPr", "tableStyleId") != nil {
			// The style may fill cells in ways that are not read, so no text here is called faint.
			paper = deck.Fill{Color: color.NRGBA{A: 1}, Blended: true}
		}
		row := deck.Row{Height: max(0, number(tr, "h")/perPoint)}
		for _, tc := range tr.TakeEach("tc") {
			cell := deck.Cell{Element: spanOf(tc), Hidden: tc.Bool("hMerge") || tc.Bool("vMerge"), Fill: paper, Across: int(max(1, number(tc, "gridSpan"))) - 1}
			if fill, ok := s.palette.fill(tc.Child("tcPr"), unknown, nil); ok {
				cell.Fill = fill
			}
			cell.Paragraphs = s.takeParagraphs(shape, tc.Child("txBody"), style)
			cell.Look = s.look(tc)
			row.Cells = append(row.Cells, cell)
		}
		row.Look = s.look(tr)
		table.Rows, width = append(table.Rows, row), max(width, len(row.Cells))
	}
	shape.Table = s.pad(table, width)
	shape.Table.Widths = append(shape.Table.Widths, make([]float64, len(shape.Table.Columns)-len(shape.Table.Widths))...)
	// A table is as large as its rows and columns, where its frame gives less.
	var across, down float64
	for _, w := range shape.Table.Widths {
		across += w
	}
	for _, row := range shape.Table.Rows {
		down += row.Height
	}
	if shape.Frame == shape.Written {
		shape.Frame.Width, shape.Frame.Height = cmp.Or(across, shape.Frame.Width), max(down, shape.Frame.Height)
	}
}

// pad gives every row of a table a cell for each column.
func (r *reader) pad(table *deck.Table, width int) *deck.Table {
	if !r.spend(int64(width) * int64(len(table.Rows)) * cellCost) {
		return &deck.Table{}
	}
	table.Columns = append(table.Columns, make([]doc.Sum, width-len(table.Columns))...)
	for i := range table.Rows {
		row := &table.Rows[i]
		row.Cells = append(row.Cells, make([]deck.Cell, width-len(row.Cells))...)
	}
	return table
}
