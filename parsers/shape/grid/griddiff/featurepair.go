package griddiff

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// floats reports whether a feature lies over the cells, so that its place is no part of what it says.
func floats(f *grid.Feature) bool {
	return f.What == grid.WhatChart || f.What == grid.WhatImage || f.What == grid.WhatShape
}

func overlaps(home *SheetDiff, a, b *grid.Feature) bool {
	for _, area := range a.Areas {
		if carried, ok := home.CarryArea(area); ok && slices.ContainsFunc(b.Areas, carried.Meets) {
			return true
		}
	}
	return false
}

func (d *Diff) samePlaces(home *SheetDiff, a, b *grid.Feature) bool {
	return slices.EqualFunc(a.Areas, b.Areas, func(p, q formula.Area) bool { return home.SameArea(p, q) || floats(a) && p == q })
}

func (d *Diff) sameWords(home *SheetDiff, a, b *grid.Feature) bool {
	site := func(code *formula.Formula) gridmatch.CellFormula {
		row, col := code.Origin()
		return gridmatch.CellFormula{Formula: code, Row: row, Col: col}
	}
	var pair *gridmatch.SheetPair
	if home != nil {
		pair = home.SheetPair
	}
	return a.Text == b.Text && a.Hidden == b.Hidden && slices.EqualFunc(a.Formulas, b.Formulas, func(f, g *formula.Formula) bool {
		same, _ := d.SameFormula(pair, site(f), site(g))
		return same
	})
}
