package griddiff

import (
	"slices"

	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// floats reports whether a feature lies over the cells, so that its place is no part of what it says.
func floats(f *grid.Feature) bool {
	return f.What == grid.WhatChart || f.What == grid.WhatImage && f.Name == "" || f.What == grid.WhatShape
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
	// A chart's type and title are compared with the rest of it, and its ranges here.
	said := a.Text == b.Text
	if a.Chart != nil && b.Chart != nil {
		said = slices.EqualFunc(a.Chart.Ranges, b.Chart.Ranges, func(p, q chart.Range) bool { return p.Role == q.Role })
	}
	return said && (a.Hidden == b.Hidden || a.What != grid.WhatName) && slices.EqualFunc(a.Formulas, b.Formulas, func(f, g *formula.Formula) bool {
		same, _ := d.SameFormula(pair, site(f), site(g))
		// A rule's formula is written for its first cell, which may be another one now.
		if first := site(g); !same && pair != nil && pair.Both() && (a.What == grid.WhatCondition || a.What == grid.WhatValidation) {
			row, col := pair.Axes[grid.Rows].Other(New, first.Row), pair.Axes[grid.Columns].Other(New, first.Col)
			if slices.ContainsFunc(a.Areas, func(area formula.Area) bool { return area.Has(row, col) }) {
				same, _ = d.SameFormula(pair, gridmatch.CellFormula{Formula: f, Row: row, Col: col}, first)
			}
		}
		return same
	})
}

type featureKey struct {
	what, name string
	row, col   int
}

func keyOf(home *SheetDiff, side int, f *grid.Feature, byPlace bool) featureKey {
	key := featureKey{what: f.What, name: f.Name}
	if f.What == grid.WhatLink && byPlace || f.What == grid.WhatPivot {
		key.name = ""
	}
	if byPlace && len(f.Areas) > 0 && home.Both() {
		at := formula.CellAt(f.Areas[0].Top, f.Areas[0].Left)
		if side == Old {
			at, _ = home.CarryArea(at)
		}
		key.row, key.col = at.Top, at.Left
	}
	return key
}

// pairFeatures takes out of left each pair with one key that join accepts.
func pairFeatures(left *[2][]*grid.Feature, key func(int, *grid.Feature) featureKey, join func(a, b *grid.Feature) bool) {
	const mostTries = 200
	waiting := map[featureKey][]int{}
	for i, f := range left[Old] {
		waiting[key(Old, f)] = append(waiting[key(Old, f)], i)
	}
	for j, f := range left[New] {
		queue := waiting[key(New, f)]
		for k, i := range queue[:min(len(queue), mostTries)] {
			if join(left[Old][i], f) {
				copy(queue[1:], queue[:k])
				left[Old][i], left[New][j], waiting[key(New, f)] = nil, nil, queue[1:]
				break
			}
		}
	}
	for side := range left {
		left[side] = slices.DeleteFunc(left[side], func(f *grid.Feature) bool { return f == nil })
	}
}

func sameTraits(a, b *grid.Feature) bool {
	changes, _ := grid.CompareTraits(a.Traits, b.Traits)
	return len(changes) == 0
}

// dropRecut takes out of left the rules that cover the same cells as before, in other ranges. It returns a pair for each.
func (c *featureComparer) dropRecut(home *SheetDiff, left *[2][]*grid.Feature) (pairs [][2]*grid.Feature) {
	if home == nil || home.Rearranged() {
		return nil
	}
	const mostKinds = 200
	var kinds [][2][]*grid.Feature
	for side := range left {
		for _, f := range left[side] {
			if f.What != grid.WhatValidation && f.What != grid.WhatCondition {
				continue
			}
			i := slices.IndexFunc(kinds, func(kind [2][]*grid.Feature) bool {
				g := kind[Old][0]
				return f.What == g.What && f.Text == g.Text && f.Rest.Sum() == g.Rest.Sum() && slices.EqualFunc(f.Formulas, g.Formulas, (*formula.Formula).Like) && sameTraits(f, g)
			})
			if i >= 0 {
				kinds[i][side] = append(kinds[i][side], f)
			} else if side == Old && len(kinds) < mostKinds {
				kinds = append(kinds, [2][]*grid.Feature{Old: {f}})
			}
		}
	}
	dropped := map[*grid.Feature]bool{}
	for _, kind := range kinds {
		var areas [2][]formula.Area
		for side := range kind {
			for _, f := range kind[side] {
				areas[side] = append(areas[side], f.Areas...)
			}
		}
		lost, few := grid.Without(areas[Old], areas[New])
		gained, alsoFew := grid.Without(areas[New], areas[Old])
		// A scale, or the highest few, goes by all the cells of its own rule.
		whole := len(kind[Old]) == 1 && len(kind[New]) == 1 || !kind[Old][0].Relative
		if !few || !alsoFew || !whole || len(lost)+len(gained) > 0 || len(kind[New]) == 0 {
			continue
		}
		c.ledger.trace(grid.TraceRanges)
		for _, f := range slices.Concat(kind[Old], kind[New]) {
			dropped[f] = true
		}
		for _, b := range kind[New] {
			if i := slices.IndexFunc(kind[Old], func(a *grid.Feature) bool { return overlaps(home, a, b) }); i >= 0 {
				pairs = append(pairs, [2]*grid.Feature{kind[Old][i], b})
			}
		}
	}
	for side := range left {
		left[side] = slices.DeleteFunc(left[side], func(f *grid.Feature) bool { return dropped[f] })
	}
	return pairs
}
