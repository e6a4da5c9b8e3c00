package grid

import (
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// A Point is the Row and the column of a cell, or a step from one cell to another.
type Point struct{ Row, Col int32 }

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
	place, address, err := b.ParsePlace(locator)
	if err != nil || place.Whole {
		return place, err
	}
	sheet, area := place.Sheet, place.Area
	used := sheet.All().Area
	for _, spill := range sheet.spillsOn() {
		used = used.Union(spill.Area)
	}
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

// ParsePlace is Find for any area, wherever it lies. It also returns the text after the sheet's name.
func (b *Book) ParsePlace(locator string) (place Place, address string, err error) {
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
		sheet = named(name)
		if sheet == nil {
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

func (b *Book) sheetNames() []string {
	names := make([]string, len(b.Sheets))
	for i, s := range b.Sheets {
		names[i] = formula.QuoteSheet(s.Name)
	}
	return names
}

func (b *Book) noSheet(locator string, bare bool) error {
	names := b.sheetNames()
	why := "the sheets are " + prose.Series(names, 20)
	if _, isAddress := formula.ParseArea(locator); isAddress && bare && len(names) > 0 {
		why += "; a cell is named with its sheet, like " + names[0] + "!" + locator
	}
	return doc.NoPlace(locator, why)
}

// From spells a place as a formula on a sheet would.
func (p Place) From(home *Sheet) string {
	if p.Sheet == home && !p.Whole {
		return p.Area.String()
	}
	return p.Locator()
}

// LinesArea is the area of some rows or columns, as far as the sheet has cells.
func (s *Sheet) LinesArea(direction, first, last int) formula.Area {
	area := s.All().Area
	if direction == Rows {
		area.Top, area.Bottom = first, last
	} else {
		area.Left, area.Right = first, last
	}
	return area
}
