package grid

import (
	"slices"

	"docket/parsers/doc"
)

// Follow carries a place through the alignment. A formula's content is its text and its result.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if !d.both() {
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
	area, ok := s.carry(place.Area)
	switch {
	case s.Both() && place.Whole:
		return s.Sheets[New].All().Locator(), doc.FateOf(s.axes[Rows].disturbances()+s.axes[Columns].disturbances() > 0 ||
			slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Kind >= Derived }))
	case !ok || s.Sheets[New].Count() == 0 || !area.Meets(s.Sheets[New].All().Area):
		return "", doc.Lost
	}
	before, after := runs(place.Area), runs(area)
	altered := !s.axes[Rows].kept(before[Rows], after[Rows]) || !s.axes[Columns].kept(before[Columns], after[Columns])
	for row := area.Top; row <= min(area.Bottom, s.Sheets[New].Height()-1) && !altered; row++ {
		altered = slices.ContainsFunc(s.MarksOf(s.axes[Rows].position(New, row)), func(m Mark) bool {
			_, col, _ := s.Address(New, m.Spot)
			return m.Kind >= Derived && area.Has(row, col)
		})
	}
	return s.Sheets[New].Locator(area), doc.FateOf(altered)
}

// kept reports whether a new run holds the rows of an old one, in their order, and no others.
func (x *axis) kept(before, after run) bool {
	from, to := x.clip(Old, before)
	for i := from; i < to; i++ {
		if x.Other(Old, i) != after.first+i-from {
			return false
		}
	}
	start, end := x.clip(New, after)
	return end-start == to-from
}
