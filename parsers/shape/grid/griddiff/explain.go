package griddiff

import (
	"cmp"
	"fmt"

	"docket/parsers/hidden"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// Explain says in plain sentences what a marked cell's two versions do not show by themselves.
func (s *SheetDiff) Explain(at Spot) string {
	m, ok := s.MarkAt(at)
	if !ok {
		return ""
	}
	said := []string{s.explainMeanings(at)}
	for flag := Flags(1); flag < FlagDerived && m.Kind != Restyled; flag <<= 1 {
		if m.Flags&flag != 0 {
			said = append(said, s.warning(m, flag))
		}
	}
	a, f := s.Cell(Old, at)
	b, g := s.Cell(New, at)
	switch now := s.Result(New, at); {
	case m.Kind == Reformatted && m.Flags&FlagHidden == 0:
		v := cmp.Or(now.Value, s.Sheets[Old].Value(a))
		said = append(said, fmt.Sprintf("Another number format: %s now reads %s.", s.Sheets[Old].Show(a, v), s.Sheets[New].Show(b, v)))
	case m.Kind == Derived && now.State != grid.Unknown && s.spilledAt(at):
		said = append(said, s.explainSpill(at))
	case m.Kind == Derived:
		said = append(said, s.explainResult(at, b, now))
	case m.Kind == Typed && g != nil:
		if s.sameFormulaText(at) && m.Flags&(FlagNewError|FlagUnadjusted) == 0 {
			said = append(said, s.explainUnadjusted(at))
		}
		if m.Flags&FlagLost == 0 {
			said = append(said, explainStorage(f, g))
		}
	}
	return sentences(said...)
}

func (s *SheetDiff) explainResult(at Spot, c grid.Cell, now grid.Result) string {
	sheet := s.Sheets[New]
	stored, then := sheet.Value(c), s.Result(Old, at)
	switch {
	case now.Gap != nil && !now.Gap.Sheet.Conceals(now.Gap.Area.Top, now.Gap.Area.Left):
		return "What this formula reads has changed; its result " + NeedsRecalculation + " in a spreadsheet program. " + now.Gap.Error() + "."
	case now.State == grid.Unknown:
		return "What this formula reads has changed; its result " + NeedsRecalculation + " in a spreadsheet program."
	case now.State == grid.Stored:
		return "The formula is the same; its result follows from what it reads."
	case then.State != grid.Unknown && grid.SameResult(then.Value, now.Value):
		return fmt.Sprintf("The file now stores %s as the result, though the formula still gives %s.", sheet.ShowExactly(c, stored), sheet.ShowExactly(c, now.Value))
	case stored.Kind == formula.Empty:
		return "The formula is the same. Docket worked out the new result, which the file does not store."
	}
	return fmt.Sprintf("The formula is the same. Docket worked out the new result; the file still stores %s.", sheet.ShowExactly(c, stored))
}

func (s *SheetDiff) warning(m Mark, flag Flags) string {
	if words, ok := s.findings[finding{m.Spot, flag}]; ok {
		return words
	}
	sheet := s.Sheets[New]
	b, g := s.Cell(New, m.Spot)
	switch flag {
	case FlagNewError:
		if why := s.diff.MissingInput(New, sheet, g); why != "" {
			return "The formula now gives an error: it uses " + why + "."
		}
		code := s.Result(New, m.Spot).Str
		if s.Result(New, m.Spot).Kind != formula.Error {
			code = sheet.Value(b).Str
		}
		return "The cell now shows the error " + code + meaningOf(code) + "."
	case FlagDisplaced:
		return s.explainDisplacement(m.Spot)
	case FlagConstant:
		return "A formula was replaced by a fixed value, which will not follow when its inputs change."
	case FlagUnadjusted:
		return s.explainUnadjusted(m.Spot)
	case FlagRange:
		found := s.shortRanges[m.Spot]
		return fmt.Sprintf("The formula in %s reads %s, and so leaves out the new %s.", found.total.From(sheet), grid.Place{Sheet: found.missed.Sheet, Area: found.covers}.From(sheet), found.missed.From(sheet))
	case FlagInconsistent:
		if g == nil {
			return "This is a fixed value, where the cells on both sides of it share a formula."
		}
		return "This formula differs from the one that the cells beside it share."
	case FlagType:
		if sheet.Book.Dialect != nil {
			return "A code was rewritten as a number, and lost some of its digits."
		}
		a, _ := s.Cell(Old, m.Spot)
		kinds := [...]string{"nothing", "a number", "text", "a yes-or-no value", "an error"}
		consequence := map[bool]string{true: "totals will skip it", false: "lookups and totals treat it differently"}[sheet.Value(b).Kind == formula.Text]
		return fmt.Sprintf("This was %s and is now %s, so %s.", kinds[s.Sheets[Old].Value(a).Kind], kinds[sheet.Value(b).Kind], consequence)
	case FlagExternal:
		return "The formula reads from outside this workbook, so its result can change with no edit here."
	}
	if s.outOfSight(m.Spot) {
		return inHiddenLines
	}
	if row, col, _ := s.Address(New, m.Spot); sheet.Obscured(row, col) != "" && sheet.Obscured(row, col) != hidden.Invisible {
		return "The cell's content is " + string(sheet.Obscured(row, col)) + ", so nobody who opens the file will make it out."
	}
	return "The cell's format makes its content invisible."
}

const inHiddenLines = "This change is in a hidden sheet, row or column, so nobody who opens the file will see it."

func meaningOf(code string) string {
	return map[string]string{
		"#DIV/0!": ": it divides by zero",
		"#REF!":   ": it reads a cell that is gone",
		"#VALUE!": ": it needs a number, and finds something else",
		"#NAME?":  ": it uses a name that is not known",
		"#N/A":    ": what it looks up is not there",
		"#NUM!":   ": no number can be worked out",
		"#NULL!":  ": the ranges that it crosses do not meet",
		"#SPILL!": ": other cells are in the way of its results",
	}[code]
}

// explainWithin gives the first warning of each kind for the cells of a run, or of a new row, column or sheet.
func (s *SheetDiff) explainWithin(e *Edit) string {
	marks, left := s.Marks, e.Flags
	if e.From.Row >= 0 {
		marks = s.MarksOf(e.From.Row)
	}
	var said []string
	for _, m := range marks {
		if m.Kind != Noted && !e.mixed || e.From.Col >= 0 && (m.Col < e.From.Col || m.Col > e.To.Col) {
			continue
		}
		for flag := Flags(1); flag < FlagDerived; flag <<= 1 {
			if m.Flags&left&flag == 0 {
				continue
			}
			left &^= flag
			if flag == FlagRange {
				said = append(said, s.warning(m, flag))
			} else {
				said = append(said, s.AreaOf(New, m.Spot, m.Spot).String()+": "+s.warning(m, flag))
			}
		}
	}
	if left&FlagHidden != 0 && e.What != WhatSheet {
		said = append(said, "This "+e.What+" is out of sight: it, or its sheet, is hidden.")
	}
	return sentences(said...)
}
