package griddiff

import (
	"cmp"
	"fmt"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A finding is one of a cell's flags that has words of its own.
type finding struct {
	at   Spot
	flag Flags
}

// flagFormulas flags the new and changed formulas that are not stored as Excel needs them, as a library may leave them.
func (s *SheetDiff) flagFormulas() {
	sheet := s.Sheets[New]
	if sheet == nil || sheet == s.Sheets[Old] || len(sheet.Formulas) == 1 {
		return
	}
	s.findings = map[finding]string{}
	defects, contexts := map[*formula.Formula]string{}, map[*grid.Sheet]formula.Context{}
	for _, in := range s.Sheets {
		if in != nil {
			contexts[in] = in.FormulaContext(nil, cmp.Or(s.diff.Books[Old], in.Book))
		}
	}
	defectOf := func(in *grid.Sheet, f *formula.Formula) string {
		if _, known := defects[f]; !known && f != nil {
			defects[f] = contexts[in].Defect(f.Source())
		}
		return defects[f]
	}
	check := func(at Spot) {
		_, f := s.Cell(Old, at)
		c, g := s.Cell(New, at)
		row, col, _ := s.Address(New, at)
		if g == nil || g.Array != nil && (g.Array.Top != row || g.Array.Left != col) {
			return
		}
		// A spreadsheet program's own result says more than a reading of the formula.
		vouched := sheet.Book.Calculated && c.Content != grid.Nothing && (s.diff.Books[Old] == nil || s.diff.Books[Old].Saved != sheet.Book.Saved)
		switch {
		case f != nil && f.Dynamic && !g.Dynamic && !f.Array.Single() && f.Skeleton == g.Skeleton:
			s.find(at, FlagLost, explainFlattening(g))
		case vouched:
		case defectOf(sheet, g) != "" && defectOf(sheet, g) != defectOf(s.Sheets[Old], f) && s.diff.MissingInput(New, sheet, g) == "":
			s.find(at, FlagNewError, "The formula will not work in Excel: it "+defectOf(sheet, g)+".")
		}
	}
	for _, m := range s.typed {
		if m.Kind == Typed {
			check(m.Spot)
		}
	}
	for row, c := range s.AddedCells() {
		if c.Formula != 0 {
			check(s.SpotOf(New, row, int(c.Col)))
		}
	}
	s.typed = tidyMarks(s.typed)
}

func (s *SheetDiff) find(at Spot, flag Flags, words string) {
	s.findings[finding{at, flag}], s.typed = words, append(s.typed, Mark{Spot: at, Flags: flag})
}

func explainFlattening(g *formula.Formula) string {
	const cause = "Programs that do not know such formulas do this when they save."
	if g.Array == nil {
		return "This formula spilled its results over the cells beside or below it, and now gives only one. " + cause
	}
	return fmt.Sprintf("This formula spilled as far as its results needed, and is now fixed to %s: further results will be cut off, and fewer will leave errors. %s", g.Array, cause)
}

// explainStorage says how a typed cell's formula is stored otherwise, where its text does not show that.
func explainStorage(f, g *formula.Formula) string {
	switch {
	case g.Dynamic && (f == nil || !f.Dynamic) && !g.Array.Single():
		return "Its results spill over " + g.Array.String() + "."
	case f == nil:
	case f.Array == nil && g.Array != nil:
		return "It is now an array formula."
	case f.Array != nil && g.Array == nil:
		return "It is no longer an array formula."
	case f.Dynamic != g.Dynamic:
		return map[bool]string{true: "It can now spill, if it has several results.", false: "It can no longer spill, should it have several results."}[g.Dynamic]
	case f.Traits&^g.Traits&formula.Unprefixed != 0:
		return "Its functions now have the prefix that Excel needs in a file."
	}
	return ""
}
