package deck

import (
	"iter"
	"slices"
	"strings"
)

// Walk yields every shape on the slide with its depth, each group before its children.
func (s *Slide) Walk() iter.Seq2[*Shape, int] {
	return func(yield func(*Shape, int) bool) { Walk(s.Shapes, 0, yield) }
}

// Walk visits shapes and all that is in them, each group first, until yield returns false. It reports whether it got to the end.
func Walk(shapes []*Shape, depth int, yield func(*Shape, int) bool) bool {
	for _, s := range shapes {
		if !yield(s, depth) || !Walk(s.Children, depth+1, yield) {
			return false
		}
	}
	return true
}

// Title is the slide's title on one line or, failing that, its first paragraph.
func (s *Slide) Title() string {
	first := ""
	for shape := range s.Walk() {
		if shape.Kind == KindTitle && shape.HasText() {
			return strings.Join(strings.Fields(shape.Text()), " ")
		}
		for _, p := range shape.Paragraphs {
			if first == "" {
				first = strings.Join(strings.Fields(p.Text), " ")
			}
		}
	}
	return first
}

// Text is the text of all the slide's shapes, then its notes and comments.
func (s *Slide) Text() string {
	var texts []string
	for shape := range s.Walk() {
		if shape.HasText() {
			texts = append(texts, shape.Text())
		}
	}
	if s.Notes.HasText() {
		texts = append(texts, "Notes: "+s.Notes.Text())
	}
	if s.Comments.HasText() {
		texts = append(texts, "Comments: "+s.Comments.Text())
	}
	return strings.Join(texts, "\n")
}

// HasText reports whether the shape, which may be nil, has text of its own.
func (s *Shape) HasText() bool {
	if s == nil {
		return false
	}
	return AnyText(s.Paragraphs) || s.Table != nil && slices.ContainsFunc(s.Table.Rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool { return AnyText(c.Paragraphs) })
	})
}

// AnyText reports whether any of some paragraphs is not empty.
func AnyText(paragraphs []Paragraph) bool {
	return slices.ContainsFunc(paragraphs, func(p Paragraph) bool { return p.Text != "" })
}

// Text is the shape's own text: a line for each paragraph, indented two spaces a
// level, or for each row of a table. The shape may be nil.
func (s *Shape) Text() string {
	if !s.HasText() {
		return ""
	}
	if s.Table == nil {
		return joinParagraphs(s.Paragraphs)
	}
	rows := make([]string, len(s.Table.Rows))
	for i, row := range s.Table.Rows {
		rows[i] = joinCells(row.Cells)
	}
	if s.Chart != nil && s.Chart.Title != "" {
		rows = slices.Insert(rows, 0, s.Chart.Title)
	}
	return strings.Join(rows, "\n")
}

// Text is the cell's text, a line for each paragraph.
func (c Cell) Text() string {
	if !AnyText(c.Paragraphs) {
		return ""
	}
	return joinParagraphs(c.Paragraphs)
}

func joinParagraphs(paragraphs []Paragraph) string {
	lines := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		lines[i] = p.Line()
	}
	return strings.Join(lines, "\n")
}

func joinCells(cells []Cell) string {
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = c.Text()
	}
	return strings.Join(texts, " | ")
}

// Same reports whether two cells are the same in what is compared.
func (c Cell) Same(d Cell) bool {
	return !AnyText(c.Paragraphs) && !AnyText(d.Paragraphs) || slices.EqualFunc(c.Paragraphs, d.Paragraphs, func(p, q Paragraph) bool { return p.Same(q) && p.Number() == q.Number() })
}

// Same reports whether two paragraphs are the same in what is compared. The indent of an
// empty one is only its look.
func (p Paragraph) Same(q Paragraph) bool {
	return p.Text == q.Text && (p.Level == q.Level || p.Text == "")
}

// RowText joins the cells of a row.
func (t *Table) RowText(i int) string { return joinCells(t.Rows[i].Cells) }

// ColumnText joins the cells of a column.
func (t *Table) ColumnText(i int) string {
	cells := make([]Cell, len(t.Rows))
	for r, row := range t.Rows {
		cells[r] = row.Cells[i]
	}
	return joinCells(cells)
}

// Texts has the text of every cell, by row.
func (t *Table) Texts() [][]string {
	texts := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		texts[i] = make([]string, len(row.Cells))
		for j, cell := range row.Cells {
			texts[i][j] = cell.Text()
		}
	}
	return texts
}
