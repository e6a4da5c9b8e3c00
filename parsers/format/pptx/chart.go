package pptx

import (
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/deck"
)

// readChart reads a chart, and sets its series side by side as the columns of a table.
func (s shapeReader) readChart(shape *deck.Shape, link *ooxml.Node) {
	rel, ok := s.FollowAs(link.RelID("id"), "chart")
	if !ok {
		rel, ok = s.FollowAs(link.RelID("id"), "chartEx")
	}
	if !ok || !s.spend(s.pkg.Size(rel.Target)) {
		return
	}
	link.UseRelID("id")
	shape.Chart, shape.TextPart, s.names = chart.Read(s.file, rel.Target, s.palette, s.books.Account), rel.Target, append(s.names, rel.Target)
	if len(shape.Chart.Series) == 0 || !s.spend(int64(shape.Chart.Cells())*cellCost) {
		return
	}
	rows := shape.Chart.Rows()
	shape.Table = &deck.Table{Rows: make([]deck.Row, len(rows)), Columns: make([]deck.Column, len(rows[0]))}
	for y, row := range rows {
		cells := make([]deck.Cell, len(row))
		for x, text := range row {
			if text != "" {
				cells[x].Paragraphs = []deck.Paragraph{plainParagraph(text, 0)}
			}
		}
		shape.Table.Rows[y].Cells = cells
	}
}
