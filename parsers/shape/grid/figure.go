package grid

import (
	"strconv"
	"strings"

	"docket/parsers/sheet/formula"
)

// ParseFigure reads a number as people write it, such as -1,234.5 or, with a
// decimal comma, -1.234,5.
func ParseFigure(text string, decimalComma bool) (float64, bool) {
	if text = strings.TrimSpace(text); text == "" || text[len(text)-1] > '9' || text[0] > '9' {
		return 0, false
	}
	if decimalComma {
		text = swapMarks(text)
	}
	text = strings.Map(func(c rune) rune {
		if strings.ContainsRune(" \u00a0\u202f'’", c) { // These part thousands too.
			return ','
		}
		return c
	}, text)
	if !figureLike(text) {
		return 0, false
	}
	whole, decimals, _ := strings.Cut(text, ".")
	for i, group := range strings.Split(strings.TrimLeft(whole, "+-"), ",") {
		if i > 0 && len(group) != 3 || i == 0 && strings.Contains(whole, ",") && (group == "" || len(group) > 3 || group[0] == '0') {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(whole, ",", "")+"."+decimals, 64)
	return x, err == nil
}

func figureLike(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != '.' && c != ',' && (i > 0 || c != '-' && c != '+') {
			return false
		}
	}
	return text != ""
}

func swapMarks(text string) string {
	b := []byte(text)
	for i, c := range b {
		if c == '.' || c == ',' {
			b[i] = '.' + ',' - c
		}
	}
	return string(b)
}

// respelled reports whether two texts are one number, each with its own file's decimal mark.
func respelled(before, after string, commaBefore bool) bool {
	x, ok := ParseFigure(before, commaBefore)
	y, alsoOK := ParseFigure(after, !commaBefore)
	return ok && alsoOK && x == y && withoutMarks(before) == withoutMarks(after)
}

func withoutMarks(text string) string {
	if !figureLike(text) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, ",", ""), ".", "")
}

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
