package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// oldPivots tells of each pivot table that is as it was, though the cells that it is made from are not.
func (d *Diff) oldPivots() (notes []doc.Change) {
	for _, s := range d.Sheets {
		for i := 0; s.Both() && i < len(s.Sheets[New].Features); i++ {
			if f := &s.Sheets[New].Features[i]; f.Pivot != nil && len(f.Formulas) > 0 {
				notes = append(notes, s.oldPivot(f)...)
			}
		}
	}
	return notes
}

func (s *SheetDiff) oldPivot(f *grid.Feature) []doc.Change {
	i := slices.IndexFunc(s.Sheets[Old].Features, func(old grid.Feature) bool {
		return old.Pivot != nil && old.Name == f.Name && len(old.Formulas) > 0 && old.Pivot.SameRefresh(f.Pivot)
	})
	// Not every program dates a refresh, but one that took in a change shows it.
	if i < 0 || len(f.Areas) > 0 && f.Pivot.RefreshedAt == "" && s.changeWithin(f.Areas[0], nil) != "" {
		return nil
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
	note, subject := doc.CopyNote(s.Sheets[New].All().Locator(), ""), prose.Capital(featureNoun(f))+" on "+s.Sheets[New].Name
	switch shown, kept := changeOf(f.Pivot.Unused), changeOf(nil); {
	case kept == "":
		return nil
	case shown == "":
		note.Detail = fmt.Sprintf("%s does not show that column, but its own copy of the data is from before %s. The file holds the old values until it is refreshed.", subject, kept)
	case f.Pivot.RefreshesOnOpening:
		note.Detail = fmt.Sprintf("%s is from before %s. Excel refreshes it on opening; until then the file holds the old values.", subject, shown)
	default:
		note.Flags = (FlagPivot | FlagDerived).Names()
		note.Detail = fmt.Sprintf("%s is out of date, since %s. It shows the old values, and the file holds them, until it is refreshed in a spreadsheet program.", subject, shown)
	}
	return []doc.Change{note}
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
