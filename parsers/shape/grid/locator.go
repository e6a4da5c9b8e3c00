package grid

import (
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// A Place is an area of a sheet, or the whole of it.
type Place struct {
	Sheet *Sheet
	Area  formula.Area
	Whole bool
}

// Locator is the place's canonical spelling.
func (p Place) Locator() string {
	switch {
	case p.Whole:
		return formula.QuoteSheet(p.Sheet.Name)
	case p.Sheet.Name == "":
		return p.Area.String()
	}
	return formula.QuoteSheet(p.Sheet.Name) + "!" + p.Area.String()
}

// All is the place of a whole sheet.
func (s *Sheet) All() Place {
	return Place{s, formula.Area{Bottom: max(0, s.Height()-1), Right: max(0, s.Width()-1)}, true}
}

// Locator spells the place of an area.
func (s *Sheet) Locator(area formula.Area) string { return Place{Sheet: s, Area: area}.Locator() }

// Find reads a locator other than "". An area may reach past the last cell, but
// must not lie wholly past it.
func (b *Book) Find(locator string) (Place, error) {
	place, address, err := b.address(locator)
	if err != nil || place.Whole {
		return place, err
	}
	sheet, area := place.Sheet, place.Area
	used := sheet.All().Area
	if sheet.Count() == 0 {
		return Place{}, doc.NoPlace(locator, "the sheet has no cells")
	}
	if !area.Meets(used) {
		return Place{}, doc.NoPlace(locator, "the cells are "+sheet.Locator(used))
	}
	if first, _, _ := strings.Cut(address, ":"); !strings.ContainsAny(first, "0123456789") {
		area.Bottom = used.Bottom
	} else if strings.Trim(first, "$0123456789") == "" {
		area.Right = used.Right
	}
	return Place{Sheet: sheet, Area: area}, nil
}

// address is Find for any area, wherever it lies. It also returns the text after the sheet's name.
func (b *Book) address(locator string) (place Place, address string, err error) {
	forms := "B4 or B4:D9"
	address = locator
	var sheet *Sheet
	if b.Dialect != nil {
		sheet = b.Sheets[0]
	} else {
		named := func(text string) *Sheet {
			if s := b.Sheet(formula.UnquoteSheet(text)); s != nil {
				return s
			}
			return b.Sheet(text)
		}
		if whole := named(locator); whole != nil {
			return whole.All(), "", nil
		}
		name, cut := locator, strings.LastIndexByte(locator, '!')
		if cut >= 0 {
			name, address = locator[:cut], locator[cut+1:]
		}
		if sheet = named(name); sheet == nil {
			return Place{}, "", b.noSheet(locator, cut < 0)
		}
		forms = fmt.Sprintf("%s!B4, %[1]s!B4:D9 or %[1]s", formula.QuoteSheet(sheet.Name))
	}
	area, ok := formula.ParseArea(address)
	if !ok {
		return Place{}, "", doc.BadLocator(locator, forms)
	}
	return Place{Sheet: sheet, Area: area}, address, nil
}

func (b *Book) noSheet(locator string, bare bool) error {
	names := make([]string, len(b.Sheets))
	for i, s := range b.Sheets {
		names[i] = formula.QuoteSheet(s.Name)
	}
	why := "the sheets are " + prose.Series(names, 20)
	if _, isAddress := formula.ParseArea(locator); isAddress && bare && len(names) > 0 {
		why += "; a cell is named with its sheet, like " + names[0] + "!" + locator
	}
	return doc.NoPlace(locator, why)
}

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
	if c.Formula != 0 && (c.Content == Nothing || s.Book.Unsettled) {
		result := s.Book.settled().Of(New, s).resultAt(New, row, s.index(row, col))
		if state = result.State; state != Unknown {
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
		r.Labels = append(r.Labels, FlagHidden.String())
	}
	if f := s.Formulas[c.Formula]; f != nil {
		r.Formula = f.Text(row, col)
	}
	if state != Stored {
		r.Labels = append(r.Labels, [...]string{Worked: "worked-out", Unknown: "needs-recalculation"}[state])
	}
	return r
}

// settled has the results of a book that stores none, or asks to be calculated.
func (b *Book) settled() *Diff {
	b.settledOnce.Do(func() { b.alone = Compare(b, b) })
	return b.alone
}
