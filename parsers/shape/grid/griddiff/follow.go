package griddiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// Follow carries a place through the alignment. A formula's content is its text and its result.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if !d.Both() {
		return "", doc.Lost
	}
	if locator == "" {
		content := func(c doc.Change) bool {
			return c.What != doc.WhatSaving && c.What != WhatFormat && c.What != WhatDialect
		}
		return "", doc.FateOf(slices.ContainsFunc(d.Sheets, func(s *SheetDiff) bool { return len(s.Edits) > 0 }) || slices.ContainsFunc(d.Notes(), content) || d.unseenContent)
	}
	place, err := d.Books[Old].Find(locator)
	if err != nil {
		return "", doc.Lost
	}
	s := d.Of(Old, place.Sheet)
	area, ok := s.CarryArea(place.Area)
	switch {
	case s.Both() && place.Whole:
		return s.Sheets[New].All().Locator(), doc.FateOf(s.Axes[grid.Rows].ChangeCount()+s.Axes[grid.Columns].ChangeCount() > 0 ||
			slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Kind >= Derived }) || len(s.restyling.reread) > 0)
	case !ok || s.Sheets[New].Count() == 0 || !area.Meets(s.Sheets[New].All().Area):
		return "", doc.Lost
	}
	altered := !s.Intact(place.Area, area)
	for _, at := range s.restyling.reread {
		row, col, _ := s.Address(New, at)
		altered = altered || area.Has(row, col)
	}
	for row := area.Top; row <= min(area.Bottom, s.Sheets[New].Height()-1) && !altered; row++ {
		altered = slices.ContainsFunc(s.MarksOf(s.Axes[grid.Rows].Position(New, row)), func(m Mark) bool {
			_, col, _ := s.Address(New, m.Spot)
			return m.Kind >= Derived && area.Has(row, col)
		})
	}
	return s.Sheets[New].Locator(area), doc.FateOf(altered)
}
