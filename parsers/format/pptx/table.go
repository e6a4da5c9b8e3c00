package pptx

import (
	"cmp"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

func (s shapeReader) readTable(shape *deck.Shape, n *ooxml.Node) {
	properties := n.Claim().Child("tblPr")
	style := s.tableStyle(properties)
	table := &deck.Table{Heading: properties.UseBool("firstRow", false), Total: properties.UseBool("lastRow", false), Style: s.key(properties)}
	shape.Rest = account.Join(shape.Rest, account.Written(account.TraceDefaults, properties.Attr("firstRow"), properties.Attr("lastRow")))
	if style.node != nil {
		shape.Rest = account.Join(shape.Rest, account.Value(kindTableStyle, "style", strconv.FormatUint(s.key(style.node), 36)))
	}
	for column := range n.Child("tblGrid").Claim().All("gridCol") {
		table.Columns = append(table.Columns, deck.Column{Width: max(0, points(column, "w")), Rest: s.takeSized(column, "w")})
	}
	rows, width := slices.Collect(n.All("tr")), len(table.Columns)
	for y, tr := range rows {
		row := deck.Row{Height: max(0, points(tr, "h"))}
		for tc := range tr.All("tc") {
			row.Cells = append(row.Cells, s.readCell(shape, tc, style.at(s, y, len(rows), len(row.Cells), len(table.Columns))))
		}
		row.Rest = s.takeSized(tr, "h")
		table.Rows, width = append(table.Rows, row), max(width, len(row.Cells))
	}
	shape.Table = s.pad(table, width)
	// A table is as large as its rows and columns, where its frame gives less.
	var across, down float64
	for _, column := range shape.Table.Columns {
		across += column.Width
	}
	for _, row := range shape.Table.Rows {
		down += row.Height
	}
	if shape.Frame == shape.Written {
		shape.Frame.Width, shape.Frame.Height = cmp.Or(across, shape.Frame.Width), max(down, shape.Frame.Height)
	}
}

// takeSized accounts for a row or a column, whose size is compared if it is a length.
func (s shapeReader) takeSized(n *ooxml.Node, size string) *account.Rest {
	if points(n, size) <= 0 {
		return s.Take(n.Claim(), nil)
	}
	written := account.Written(account.TraceRounding, n.Use(size))
	return account.Join(written, s.Take(n.Claim(), nil))
}

func (s shapeReader) readCell(shape *deck.Shape, tc *ooxml.Node, style *cellStyle) deck.Cell {
	span := func(name string) int {
		count, _ := tc.UseNumber(name)
		return int(min(max(1, count), 1<<20)) - 1
	}
	s.written.styles = mix(s.written.styles, s.key(&ooxml.Node{Attrs: tc.Attrs}))
	across, down := tc.UseBool("hMerge", false), tc.UseBool("vMerge", false)
	cell := deck.Cell{Element: spanOf(tc), Hidden: across || down, Across: span("gridSpan"), Down: span("rowSpan"), Own: s.inherited(tc.Child("tcPr"))}
	look, known := style.looks[cell.Own]
	if !known {
		n := drawingml.Inherit("tcPr", tc.Child("tcPr"), style.properties)
		s.palette.Resolve(n)
		for _, line := range n.Children {
			if len(line.Name) > 2 && line.Name[:2] == "ln" && line.Child("noFill") != nil {
				dropUndrawn(line)
			}
		}
		look.Fill = s.fill(n)
		look.Fill.Unknown = look.Fill.Unknown || style.unknown && drawingml.FillIn(n) == nil
		look.Look = s.Left(n.Claim(), nil)
		style.looks[cell.Own] = look
	}
	text := style.text
	if text.list = tc.Child("txBody").Claim().Child("lstStyle"); !empty(text.list) {
		text.own = mix(text.own, s.key(text.list))
	}
	cell.Paragraphs = s.readParagraphs(shape, tc.Child("txBody"), text)
	cell.Fill, cell.Look, cell.Rest = look.Fill, look.Look, s.Take(tc, nil)
	return cell
}

// pad gives every row of a table a cell for each column.
func (r *reader) pad(table *deck.Table, width int) *deck.Table {
	if !r.spend(int64(width) * int64(len(table.Rows)) * cellCost) {
		return &deck.Table{}
	}
	table.Columns = append(table.Columns, make([]deck.Column, width-len(table.Columns))...)
	for i := range table.Rows {
		row := &table.Rows[i]
		if short := width - len(row.Cells); short > 0 {
			row.Cells, row.Rest = append(row.Cells, make([]deck.Cell, short)...), account.Join(row.Rest, account.Value(kindShortRow, "short", strconv.Itoa(short)))
		}
	}
	return table
}
