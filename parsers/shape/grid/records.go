package grid

import (
	"strings"

	"docket/parsers/doc"
	"docket/parsers/sheet/formula"
)

// Select gives a record for each cell that holds something.
func (b *Book) Select(locator string) (doc.Selection, error) {
	var places []Place
	if locator == "" {
		for _, s := range b.Sheets {
			places = append(places, s.All())
		}
	} else {
		place, err := b.Find(locator)
		if err != nil {
			return doc.Selection{}, err
		}
		places, locator = []Place{place}, place.Locator()
	}
	return doc.Selection{Locator: locator, Records: func(yield func(doc.Record) bool) {
		for _, p := range places {
			for row := p.Area.Top; row <= min(p.Area.Bottom, p.Sheet.Height()-1); row++ {
				for _, c := range p.Sheet.Between(row, p.Area.Left, p.Area.Right) {
					if !yield(p.Sheet.record(row, c)) {
						return
					}
				}
			}
		}
	}}, nil
}

func (s *Sheet) record(row int, c Cell) doc.Record {
	col, v, state := int(c.Col), s.Value(c), Stored
	if s.LacksResult(c) {
		result := s.Book.results().At(s, s.IndexOf(row, col))
		state = result.State
		if state != Unknown {
			v = result.Value
		}
	}
	r := doc.Record{Locator: s.Locator(formula.CellAt(row, col)), Text: s.Show(c, v)}
	if raw := v.String(); raw != r.Text {
		r.Raw = raw
	}
	if d := s.Book.Dialect; d != nil && d.DecimalComma && strings.ContainsAny(v.Str, ".,") {
		if x, ok := s.Book.Figure(v); ok {
			r.Raw = formula.Value{Kind: formula.Number, Num: x}.String()
		}
	}
	if s.Conceals(row, col) || r.Text == "" && r.Raw != "" || s.Book.Style(c.Style).Invisible {
		r.Labels = append(r.Labels, "hidden")
	}
	if f := s.Formulas[c.Formula]; f != nil {
		r.Formula = f.Text(row, col)
	}
	if state != Stored {
		r.Labels = append(r.Labels, [...]string{Worked: "worked-out", Unknown: "needs-recalculation"}[state])
	}
	return r
}
