package griddiff

import (
	"fmt"
	"math"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// nearly reports whether two results differ only in the last digits, as those of two programs do.
// In a large sum of money, the cents are not among those.
func nearly(v, w formula.Value) bool {
	const halfCent, largestAmount = 0.005, 1e15
	gap, size := math.Abs(v.Num-w.Num), math.Abs(w.Num)
	return v.Kind == w.Kind && v.Str == w.Str && gap <= 1e-11*size && (gap < halfCent || size >= largestAmount || grid.SameResult(v, w))
}

// sameAt15Digits reports whether one number is the other, cut to the 15 digits that a spreadsheet keeps. Programs
// that round twice can end one off in the last of them, but two numbers that each have 15 are the same only if they are equal.
func sameAt15Digits(x, y float64) bool {
	typed := func(x float64) bool {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64)
		return short == x
	}
	if math.Abs(x-y) > 1e-14*math.Abs(x) {
		return false
	}
	lastDigit := math.Pow(10, math.Floor(math.Log10(math.Abs(x)))-14)
	return formula.SameNumber(x, y) || math.Abs(x-y) < 0.75*lastDigit && typed(x) != typed(y)
}

// roundedTime notes a time that moved by less than a millisecond and reads as it did, and reports whether this is one.
func (s *SheetDiff) roundedTime(row int, a, b grid.Cell) bool {
	const millisecond = 1.0 / (24 * 60 * 60 * 1000)
	before, after := s.Sheets[Old], s.Sheets[New]
	v, w := before.Value(a), after.Value(b)
	if v.Kind != formula.Number || w.Kind != formula.Number || math.Abs(v.Num-w.Num) >= millisecond ||
		!before.Book.Style(a.Style).Format.IsDate() || !after.Book.Style(b.Style).Format.IsDate() || after.Show(b, v) != after.Show(b, w) {
		return false
	}
	s.roundedTimes = append(s.roundedTimes, grid.Point{Row: int32(row), Col: int32(b.Col)})
	return true
}

func (d *Diff) noteRoundedTimes() {
	const most = 8
	var places []string
	for _, s := range d.Sheets {
		for _, at := range s.roundedTimes {
			places = append(places, s.Sheets[New].Locator(formula.CellAt(int(at.Row), int(at.Col))))
		}
	}
	if places != nil {
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: WhatCell, Locator: places[0], Flags: FlagDerived.Names(),
			Detail: fmt.Sprintf("The time in %s moved by less than a millisecond, as when a library saves: %s.", prose.Count(len(places), "cell"), prose.Series(places, most))})
	}
}
