package grid

import (
	"strings"

	"docket/parsers/sheet/formula"
)

// Heading returns the row that holds the columns' labels, or -1.
func (s *Sheet) Heading() int {
	const top = 12
	widest := 0
	for row := range min(s.Height(), top) {
		widest = max(widest, len(s.Row(row)))
	}
	if frozen := s.Frozen[Rows]; frozen > 0 && frozen <= top && len(s.Row(frozen-1))*2 >= widest {
		return frozen - 1
	}
	for row := range min(s.Height()-1, top) {
		cells, words := s.Row(row), 0
		if len(cells)*2 <= widest {
			continue
		}
		for _, c := range cells {
			if s.isLabel(c) || s.Book.Style(c.Style).Format.IsDate() {
				words++
			}
		}
		if words*2 > len(cells) {
			return row
		}
		break
	}
	return -1
}

func (s *Sheet) isLabel(c Cell) bool {
	v := s.Value(c)
	_, figure := s.Book.Figure(v)
	return v.Kind == formula.Text && !figure && strings.TrimSpace(v.Str) != ""
}

// RowLabel returns the first words in a row before a column or, failing that, its first cell.
func (s *Sheet) RowLabel(row, before int) string {
	const near = 4
	cells := s.Between(row, 0, before-1)
	for _, c := range cells[:min(near, len(cells))] {
		if s.isLabel(c) {
			return s.Value(c).Str
		}
	}
	if len(cells) > 0 && cells[0].Col == 0 {
		return s.Show(cells[0], s.Value(cells[0]))
	}
	return ""
}

// ColumnLabel returns what a row of headings, or -1, says above a column.
func (s *Sheet) ColumnLabel(heading, col int) string {
	c := s.At(heading, col)
	return s.Show(c, s.Value(c))
}
