package grid

import (
	"strings"

	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// LineText joins what was typed in a row or column. A very long column ends in a count.
func (s *Sheet) LineText(direction, i int) string {
	most := [2]int{MaxColumns, 1000}[direction]
	var texts []string
	more := 0
	add := func(k, row int, c Cell) {
		if k >= most {
			more++
			return
		}
		for len(texts) < k {
			texts = append(texts, "")
		}
		if s.Spilled(row, c) {
			c.Formula = 0
		}
		texts = append(texts, s.Typed(row, c))
	}
	if direction == Rows {
		for _, c := range s.Row(i) {
			add(int(c.Col), i, c)
		}
	} else {
		for row := range s.Height() {
			if c := s.At(row, i); !c.Empty() {
				add(row, row, c)
			}
		}
	}
	if more > 0 {
		texts = append(texts, "and "+prose.Count(more, "more cell"))
	}
	return strings.Join(texts, " | ")
}

// Spilled reports whether a cell only holds a result of a formula that spills from another.
func (s *Sheet) Spilled(row int, c Cell) bool {
	f := s.Formulas[c.Formula]
	return f != nil && f.Dynamic && (row != f.Array.Top || int(c.Col) != f.Array.Left)
}

// Typed is a cell's content as a person would type it: its formula, or its value.
func (s *Sheet) Typed(row int, c Cell) string {
	if f := s.Formulas[c.Formula]; f != nil {
		return f.Text(row, int(c.Col))
	}
	v := s.Value(c)
	if s.Book.Dialect == nil && strings.HasPrefix(v.Str, "=") {
		return "'" + v.Str
	}
	return s.Marked(c, s.ShowExactly(c, v))
}

// ShowExactly gives a value with all its digits: a date or a percentage as its cell shows it, anything else plain.
func (s *Sheet) ShowExactly(c Cell, v formula.Value) string {
	format, plain := s.Book.Style(c.Style).Format, v.String()
	if v.Kind != formula.Number || !format.IsDate() && !strings.Contains(format.Code, "%") {
		return plain
	}
	shown := s.Show(c, v)
	percent, _ := ParseFigure(strings.TrimSuffix(shown, "%"), false)
	if shown == "" || !format.IsDate() && !formula.SameNumber(percent/100, v.Num) {
		return strings.TrimSpace(shown + " (" + plain + ")")
	}
	return shown
}
