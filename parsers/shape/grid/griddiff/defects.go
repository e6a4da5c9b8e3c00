package griddiff

import (
	"cmp"
	"sync"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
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
	var defects [2]map[*formula.Formula]string
	var contexts [2]formula.Context
	defectOf := func(side int, at Spot) string {
		_, f := s.Cell(side, at)
		if _, known := defects[side][f]; known || f == nil {
			return defects[side][f]
		}
		in := s.Sheets[side]
		if defects[side] == nil {
			defects[side], contexts[side] = map[*formula.Formula]string{}, in.FormulaContext(nil, cmp.Or(s.diff.Books[Old], in.Book))
		}
		row, col, _ := s.Address(side, at)
		context := contexts[side]
		if table := in.TableAt(row, col); table != nil {
			context.Table = table.Name
		}
		defects[side][f] = context.Defect(f.Source())
		return defects[side][f]
	}
	needs := map[*formula.Formula]calc.Form{}
	needOf := func(f *formula.Formula) calc.Form {
		if _, known := needs[f]; !known {
			needs[f] = surelyNeeds(sheet, f)
		}
		return needs[f]
	}
	usedAsItIs := sync.OnceValue(s.plainSkeletons)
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
		case f != nil && f.Dynamic && !g.Dynamic && f.Skeleton == g.Skeleton && (!f.Array.Single() || surelyNeeds(sheet, g) == calc.Spill):
			s.find(at, FlagLost, explainFlattening(g))
		case vouched:
		case defectOf(New, at) != "" && defectOf(New, at) != defectOf(Old, at) && s.diff.MissingInput(New, sheet, g) == "":
			s.find(at, FlagNewError, "The formula will not work in Excel: it "+defectOf(New, at)+".")
		case g.Array == nil && needOf(g) != calc.Plain && !usedAsItIs()[g.Skeleton]:
			s.find(at, FlagNotArray, "This formula works on whole ranges, and is not stored as an array formula. Excel will take one value from each range, and so give another result or an error.")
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
	s.flagStrayArrays()
	s.typed = tidyMarks(s.typed)
}

func (s *SheetDiff) find(at Spot, flag Flags, words string) {
	s.findings[finding{at, flag}], s.typed = words, append(s.typed, Mark{Spot: at, Flags: flag})
}
