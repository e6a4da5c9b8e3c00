package gridmatch

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// FindRedefined lists the names and tables that cover other cells now, or cells that were rearranged.
func (al *Alignment) FindRedefined() {
	al.redefined = nil
	if !al.Both() {
		return
	}
	found := map[string]bool{}
	for side, book := range al.Books {
		for key, def := range book.Definitions() {
			var home *SheetPair
			if def.Sheet != nil {
				home = al.Of(side, def.Sheet)
			}
			if key.Sheet != grid.AnySheet && home.Both() {
				key.Sheet = home.Sheets[1-side].Index
			}
			other, ok := al.Books[1-side].Definitions()[key]
			if !ok || home != nil && !home.Both() || side == New && !al.sameDefinition(home, other, def) {
				found[key.Name] = true
			}
		}
	}
	al.redefined = found
}

func (al *Alignment) sameDefinition(home *SheetPair, before, after grid.Definition) bool {
	if before.What != after.What {
		return false
	}
	if after.Table != nil {
		return before.Areas[0] == after.Areas[0] && slices.Equal(before.Table.Columns, after.Table.Columns) && before.Table.Totals == after.Table.Totals &&
			before.Sheet == home.Sheets[Old] && !home.Rearranged()
	}
	same, touched := al.SameFormula(home, CellFormula{Formula: before.Formulas[0]}, CellFormula{Formula: after.Formulas[0]})
	return same && !touched
}

// MissingInput says what a version's formula uses that is not there, if anything.
func (al *Alignment) MissingInput(side int, sheet *grid.Sheet, f *formula.Formula) string {
	if f == nil {
		return ""
	}
	if f.Traits&formula.Broken != 0 {
		return "a cell that is gone (#REF!)"
	}
	for _, r := range f.Refs {
		if r.Scope != nil && r.Scope.Book == "" && sheet.SheetsOf(*r.Scope) == nil {
			gone := r.Scope.Sheet
			if sheet.Book.Sheet(gone) != nil {
				gone = r.Scope.Last
			}
			return "the sheet " + gone + ", which is not there"
		}
	}
	for _, name := range f.Names {
		if _, ok := sheet.LookUp(name); !ok && side == New && al.Redefined(name) {
			return "the name " + name.Text + ", which is no longer defined"
		}
	}
	return ""
}
