package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A pivotAge says which change a pivot table is from before, and what that means for it.
type pivotAge struct {
	change           string
	shown, refreshes bool
}

// oldPivots tells of the pivot tables that are as they were, though the cells that they are made
// from are not. Those that the same change has outdated are told of together.
func (d *Diff) oldPivots() (notes []doc.Change) {
	var ages []pivotAge
	names, first := map[pivotAge][]string{}, map[pivotAge]*grid.Sheet{}
	for _, s := range d.Sheets {
		for i := 0; s.Both() && i < len(s.Sheets[New].Features); i++ {
			f := &s.Sheets[New].Features[i]
			if f.Pivot == nil || len(f.Formulas) == 0 {
				continue
			}
			if age := s.ageOf(f); age.change != "" {
				if names[age] == nil {
					ages, first[age] = append(ages, age), s.Sheets[New]
				}
				names[age] = append(names[age], f.Name+" on "+s.Sheets[New].Name)
			}
		}
	}
	for _, age := range ages {
		notes = append(notes, age.note(first[age], names[age]))
	}
	return notes
}

func (age pivotAge) note(sheet *grid.Sheet, names []string) doc.Change {
	note, subject, each := doc.CopyNote(sheet.All().Locator(), ""), "The pivot table "+names[0]+" is", "It"
	if len(names) > 1 {
		subject, each = fmt.Sprintf("%d pivot tables (%s) are", len(names), prose.Series(names, 3)), "Each"
	}
	switch {
	case !age.shown:
		note.Detail = fmt.Sprintf("%s from before %s. %s does not show that column, but the file holds the old values until it is refreshed.", subject, age.change, each)
	case age.refreshes:
		note.Detail = fmt.Sprintf("%s from before %s. %s is refreshed when Excel opens the file, which until then holds the old values.", subject, age.change, each)
	default:
		note.Flags = (FlagPivot | FlagDerived).Names()
		note.Detail = fmt.Sprintf("%s out of date, since %s. %s shows the old values, and the file holds them, until it is refreshed in a spreadsheet program.", subject, age.change, each)
	}
	return note
}

// ageOf has no change for a pivot table that is up to date.
func (s *SheetDiff) ageOf(f *grid.Feature) pivotAge {
	i := slices.IndexFunc(s.Sheets[Old].Features, func(old grid.Feature) bool {
		return old.Pivot != nil && old.Name == f.Name && len(old.Formulas) > 0 && old.Pivot.SameRefresh(f.Pivot)
	})
	// Not every program dates a refresh, but one that took in a change shows it.
	if i < 0 || len(f.Areas) > 0 && f.Pivot.RefreshedAt == "" && s.changeWithin(f.Areas[0], nil) != "" {
		return pivotAge{}
	}
	changeOf := func(unused map[int]bool) string {
		for source := range s.Sheets[New].Inputs(f.Formulas[0], 0, 0) {
			if change := s.diff.Of(New, source.Sheet).changeWithin(source.Area, unused); change != "" {
				return change
			}
		}
		for source := range s.Sheets[Old].Inputs(s.Sheets[Old].Features[i].Formulas[0], 0, 0) {
			if change := s.diff.Of(Old, source.Sheet).removalWithin(source.Area); change != "" {
				return change
			}
		}
		return ""
	}
	if change := changeOf(f.Pivot.Unused); change != "" {
		return pivotAge{change, true, f.Pivot.RefreshesOnOpening}
	}
	return pivotAge{change: changeOf(nil)}
}

// changeWithin words the first cell of an area of the new version that is new or has another value,
// but for those in some of its columns. It is "" if there is none.
func (s *SheetDiff) changeWithin(area formula.Area, ignored map[int]bool) string {
	if !s.Both() {
		return ""
	}
	for _, m := range s.Marks {
		if row, col, _ := s.Address(New, m.Spot); m.Kind >= Derived && area.Has(row, col) && !ignored[col-area.Left] {
			if then, now := s.Result(Old, m.Spot), s.Result(New, m.Spot); then.State == grid.Unknown || now.State == grid.Unknown || !grid.SameResult(then.Value, now.Value) {
				return s.Sheets[New].Locator(formula.CellAt(row, col)) + " changed"
			}
		}
	}
	for row, c := range s.AddedCells() {
		if area.Has(row, int(c.Col)) && s.Axes[grid.Rows].Other(New, row) == None {
			return fmt.Sprintf("row %d of %s was added", row+1, s.Sheets[New].Name)
		}
	}
	return ""
}

// removalWithin words the first row of an area of the old version that is gone, or is "".
func (s *SheetDiff) removalWithin(area formula.Area) string {
	for row := area.Top; s.Both() && row <= min(area.Bottom, s.Sheets[Old].Height()); row++ {
		if s.Axes[grid.Rows].Other(Old, row) == None && len(s.Sheets[Old].Between(row, area.Left, area.Right)) > 0 {
			return fmt.Sprintf("row %d of %s was removed", row+1, s.Sheets[Old].Name)
		}
	}
	return ""
}
