package grid

import (
	"bytes"

	"docket/parsers/sheet/formula"
)

// scan compares the cells that the alignment pairs.
func (s *SheetDiff) scan() {
	s.typed, s.touched, s.restated, s.looks = nil, nil, nil, looks{}
	if !s.Both() || s.Sheets[Old] == s.Sheets[New] {
		return
	}
	before, after, cols := s.Sheets[Old], s.Sheets[New], s.axes[Columns]
	styles := newStyleMatcher(before.Book, after.Book)
	plain := before.Book.Dialect != nil && after.Book.Dialect != nil && cols.disturbances() == 0
	for at, p := range s.Pairs[Rows] {
		if p[Old] == None || p[New] == None {
			continue
		}
		olds, news, met := before.Row(p[Old]), after.Row(p[New]), 0
		if plain && before.sameFields(olds, after.Cells, news) {
			continue
		}
		for _, b := range news {
			col := cols.Other(New, int(b.Col))
			if col == None {
				continue
			}
			spot := Spot{int32(at), cols.positions[New][b.Col]}
			i := seek(olds, col)
			if i == len(olds) || int(olds[i].Col) != col {
				if b.Formula != 0 || after.Value(b) != (formula.Value{Kind: formula.Text}) {
					s.typed = append(s.typed, Mark{Spot: spot, Kind: Typed})
				}
				continue
			}
			met++
			a := olds[i]
			same := s.sameCell(p[Old], p[New], a, b)
			if !same {
				s.typed = append(s.typed, Mark{Spot: spot, Kind: Typed})
			}
			differing := styles.differ(a.Style, b.Style)
			if same && !b.Content.isNumber() && before.look(a) != after.look(b) {
				differing |= aspectFont
			}
			if differing != 0 {
				s.restyle(spot, differing, a, b)
			}
		}
		if met < len(olds) {
			s.scanCleared(int32(at), olds, p[New])
		}
		s.scanBlanks(int32(at), p[Old], p[New], styles)
	}
	s.typed = tidyMarks(s.typed)
}

func (s *SheetDiff) scanCleared(at int32, olds []Cell, newRow int) {
	cols := s.axes[Columns]
	for _, a := range olds {
		col := cols.Other(Old, int(a.Col))
		if col != None && s.Sheets[New].index(newRow, col) < 0 && (a.Formula != 0 || s.Sheets[Old].Value(a) != formula.Value{Kind: formula.Text}) {
			s.typed = append(s.typed, Mark{Spot: Spot{at, cols.positions[Old][a.Col]}, Kind: Typed})
		}
	}
}

// sameCell reports whether the same was typed in two cells, and takes note of
// formulas whose result may differ all the same.
func (s *SheetDiff) sameCell(oldRow, newRow int, a, b Cell) bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	if a.Formula == 0 || b.Formula == 0 {
		return before.literal(a) && after.literal(b) && s.sameContent(a, b)
	}
	same, touched := s.diff.follows(s, sited{before.Formulas[a.Formula], oldRow, int(a.Col)}, sited{after.Formulas[b.Formula], newRow, int(b.Col)})
	here := point{int32(newRow), int32(b.Col)}
	if touched {
		s.touched = append(s.touched, here)
	}
	if same && a.Content != Nothing && b.Content != Nothing && !s.sameContent(a, b) {
		s.restated = append(s.restated, here)
	}
	return same
}

func (s *SheetDiff) sameContent(a, b Cell) bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	if before.Book.Date1904 != after.Book.Date1904 && a.Content.isNumber() && b.Content.isNumber() && after.Book.Style(b.Style).Format.IsDate() {
		return before.Show(a, before.Value(a)) == after.Show(b, after.Value(b))
	}
	if a.Content == b.Content && a.Content.isNumber() {
		return true
	}
	v, w := before.Value(a), after.Value(b)
	return v.Equal(w) || s.diff.respell && respelled(v.Str, w.Str, before.Book.Dialect.DecimalComma)
}

// literal reports whether a cell is a constant. Some programs write TRUE as the formula =TRUE().
func (s *Sheet) literal(c Cell) bool {
	return c.Formula == 0 || c.Content.tag() == boolTag && s.Formulas[c.Formula].Skeleton == s.Value(c).String()
}

// sameFields reports whether two rows of CSV files are the same. A row's texts lie end to end, and so are compared at once.
func (c *Cells) sameFields(olds []Cell, other *Cells, news []Cell) bool {
	if len(olds) != len(news) || len(olds) == 0 {
		return len(olds) == len(news)
	}
	i, j, last := olds[0].Content.index(), news[0].Content.index(), uint32(len(olds)-1)
	a, b := c.texts.ends[i:i+last+1], other.texts.ends[j:j+last+1]
	for k := range olds {
		if olds[k].Col != news[k].Col || a[k]-a[0] != b[k]-b[0] {
			return false
		}
	}
	return c.texts.At(i) == other.texts.At(j) && bytes.Equal(c.texts.data[a[0]:a[last]], other.texts.data[b[0]:b[last]])
}
