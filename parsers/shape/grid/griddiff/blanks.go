package griddiff

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// blanks compares the styles of the cells that are empty in both versions.
func (r *restyler) blanks() {
	covered := underMerges(r.Sheets[New])
	for side, sheet := range r.Sheets {
		other := r.Sheets[1-side]
		across := [2]func(int) int{r.counterpart(grid.Rows, side), r.counterpart(grid.Columns, side)}
		for _, run := range sheet.Blanks() {
			row := across[grid.Rows](int(run.Row))
			if row == None {
				continue
			}
			there := other.BlanksOf(row)
			for own := int(run.From); own <= int(run.To); own++ {
				col := across[grid.Columns](own)
				if col == None || other.IndexOf(row, col) >= 0 {
					continue
				}
				var styles [2]uint16
				var addresses [2]Spot
				styles[side], addresses[side], addresses[1-side] = run.Style, Spot{Row: run.Row, Col: int32(own)}, Spot{Row: int32(row), Col: int32(col)}
				k, listed := slices.BinarySearchFunc(there, col, func(b grid.Blank, col int) int { return max(int(b.From)-col, min(0, int(b.To)-col)) })
				switch {
				case listed && side == Old:
					continue
				case listed:
					styles[1-side] = there[k].Style
				default:
					styles[1-side] = other.LineStyle(row, col)
					r.left.trace(grid.TraceCells)
				}
				change := r.styles.Match(styles[Old], styles[New])
				if change == nil {
					continue
				}
				aspects := change.Aspects
				if aspects != 0 && covered(addresses[New]) { // Of a cell under a merge, only the borders are drawn.
					aspects &= grid.AspectBorders
					r.left.trace(grid.TraceCells)
				}
				if aspects&grid.AspectNumber != 0 {
					r.restyling.sayFormat(r.Sheets[Old].Book.Style(styles[Old]), r.Sheets[New].Book.Style(styles[New]))
				}
				r.note(addresses[New], sortKey{change, aspects, false}, false)
			}
		}
	}
}

// underMerges returns a test of whether a merge covers an address, which is not its first. It is quickest for addresses in reading order.
func underMerges(sheet *grid.Sheet) func(Spot) bool {
	var merges, inRow []formula.Area
	for i := range sheet.Features {
		if f := &sheet.Features[i]; f.What == grid.WhatMerge {
			merges = append(merges, f.Areas...)
		}
	}
	slices.SortFunc(merges, func(a, b formula.Area) int { return a.Top - b.Top })
	current, next := None, 0
	return func(at Spot) bool {
		row, col := int(at.Row), int(at.Col)
		if row < current {
			inRow, next = nil, 0
		}
		if row != current {
			for current = row; next < len(merges) && merges[next].Top <= row; next++ {
				inRow = append(inRow, merges[next])
			}
			inRow = slices.DeleteFunc(inRow, func(a formula.Area) bool { return a.Bottom < row })
		}
		return slices.ContainsFunc(inRow, func(a formula.Area) bool { return a.Has(row, col) && (row > a.Top || col > a.Left) })
	}
}

// counterpart gives what a version's row or column is in the other, or None. Past the last that holds something, it goes by distance.
func (s *SheetDiff) counterpart(direction, side int) func(int) int {
	x, unshifted := s.Axes[direction], s.Unshifted(direction)
	return func(i int) int {
		switch {
		case unshifted && (i >= x.Len(side) || x.Other(side, i) == None) && x.Other(1-side, i) == None:
			return i
		case i >= x.Len(side) && !unshifted:
			return i + x.Len(1-side) - x.Len(side)
		}
		return x.Other(side, i)
	}
}
