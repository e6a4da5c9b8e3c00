package grid

import (
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/hidden"
	"docket/parsers/notation"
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
			for row, c := range p.cellsAndResults() {
				if !yield(p.Sheet.record(row, c.Cell, c.Result, c.formula)) {
					return
				}
			}
		}
	}}, nil
}

func (s *Sheet) record(row int, c Cell, result Result, f *formula.Formula) doc.Record {
	col, v, state := int(c.Col), result.Value, result.State
	if state == Unknown {
		v = s.Value(c)
	}
	r := doc.Record{Locator: s.Locator(formula.CellAt(row, col)), Text: s.Show(c, v)}
	shown, picture := r.Text, s.HoldsPicture(c)
	r.Text = s.Marked(c, shown)
	// The bare characters of a marked text would mislead: 10² is not 102.
	if raw := v.String(); !picture && (raw != shown || v.Kind == formula.Number && raw != r.Text) {
		r.Raw = raw
	}
	if d := s.Book.Dialect; d != nil && d.DecimalComma && strings.ContainsAny(v.Str, ".,") {
		if x, ok := s.Book.Figure(v); ok {
			r.Raw = formula.Value{Kind: formula.Number, Num: x}.String()
		}
	}
	if s.Conceals(row, col) || r.Text == "" && r.Raw != "" || s.Obscured(row, col) != "" {
		r.Labels = append(r.Labels, hidden.Label)
	}
	if s.Struck(c, shown) {
		r.Labels = append(r.Labels, notation.LabelStruck)
	}
	if picture {
		r.Labels = append(r.Labels, "picture")
	}
	if f != nil {
		r.Formula = f.Text(row, col)
	}
	if state != Stored {
		r.Labels = append(r.Labels, [...]string{Worked: "worked-out", Unknown: "needs-recalculation"}[state])
	}
	return r
}

// MayHold reports whether a test holds for some cell's text or formula. It is quicker than
// going through the records, and is true of any book whose results would have to be worked out.
func (b *Book) MayHold(test func(text string) bool) bool {
	for _, s := range b.Sheets {
		for _, c := range s.cells {
			if s.LacksResult(c) || !c.Content.IsNumber() && test(s.Value(c).Str) {
				return true
			}
		}
		if slices.ContainsFunc(s.Formulas[1:], func(f *formula.Formula) bool { return test(f.Source()) }) {
			return true
		}
	}
	return slices.ContainsFunc(b.Styles, func(style Style) bool { return style.Format != nil && test(style.Format.Code) })
}
