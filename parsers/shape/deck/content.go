package deck

import (
	"iter"
	"slices"
	"strings"
)

// Walk yields every shape on the slide with its depth, each group before its children.
func (s *Slide) Walk() iter.Seq2[*Shape, int] {
	return func(yield func(*Shape, int) bool) { walk(s.Shapes, 0, yield) }
}

func walk(shapes []*Shape, depth int, yield func(*Shape, int) bool) bool {
	for _, s := range shapes {
		if !yield(s, depth) || !walk(s.Children, depth+1, yield) {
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
	return hasText(s.Paragraphs) || s.Table != nil && slices.ContainsFunc(s.Table.Rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool { return hasText(c.Paragraphs) })
	})
}

func hasText(paragraphs []Paragraph) bool {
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
	if !hasText(c.Paragraphs) {
		return ""
	}
	return joinParagraphs(c.Paragraphs)
}

func joinParagraphs(paragraphs []Paragraph) string {
	lines := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		lines[i] = strings.Repeat("  ", p.Level) + p.Text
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
