package griddiff

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// restyle takes note of a cell's new style. It is a change of its own if the cell now reads differently.
func (s *SheetDiff) restyle(at Spot, differing grid.Aspects, a, b grid.Cell) {
	before, after := s.Sheets[Old], s.Sheets[New]
	v := after.Value(b)
	if v.Kind == formula.Empty {
		v = before.Value(a)
	}
	then, now := before.Show(a, v), after.Show(b, v)
	vanished := now == "" && then != "" || after.Book.Style(b.Style).Invisible && !before.Book.Style(a.Style).Invisible
	switch {
	case vanished:
		s.typed = append(s.typed, Mark{at, Reformatted, FlagHidden})
	case differing&grid.AspectNumber != 0 && then != now:
		s.typed, differing = append(s.typed, Mark{Spot: at, Kind: Reformatted}), differing&^grid.AspectNumber
	}
	if differing != 0 {
		s.restyling.spots, s.restyling.aspects = append(s.restyling.spots, at), s.restyling.aspects|differing
	}
}

// compareBlanks compares the styles of the cells that are empty in both versions of a row.
func (s *SheetDiff) compareBlanks(at int32, oldRow, newRow int, styles *grid.StyleMatcher) {
	if len(s.Sheets[Old].Blanks())+len(s.Sheets[New].Blanks()) == 0 {
		return
	}
	rows, cols := [2]int{oldRow, newRow}, s.Axes[grid.Columns]
	blanks := [2][]grid.Blank{s.Sheets[Old].BlanksOf(oldRow), s.Sheets[New].BlanksOf(newRow)}
	for side := range blanks {
		other := 1 - side
		for _, run := range blanks[side] {
			for col := int(run.From); col <= min(int(run.To), cols.Len(side)-1); col++ {
				there := cols.Other(side, col)
				if there == None || s.Sheets[other].IndexOf(rows[other], there) >= 0 {
					continue
				}
				var pair [2]uint16
				pair[side] = run.Style
				k, found := slices.BinarySearchFunc(blanks[other], there, func(b grid.Blank, col int) int { return max(int(b.From)-col, min(0, int(b.To)-col)) })
				if found && side == Old {
					continue
				} else if found {
					pair[other] = blanks[other][k].Style
				} else if line := s.Sheets[other].Lines[grid.Rows][rows[other]]; line.Style != 0 {
					pair[other] = line.Style
				} else {
					pair[other] = s.Sheets[other].Lines[grid.Columns][there].Style
				}
				if differing := styles.Differences(pair[Old], pair[New]); differing != 0 {
					s.restyling.spots, s.restyling.aspects = append(s.restyling.spots, Spot{Row: at, Col: cols.Positions[side][col]}), s.restyling.aspects|differing
				}
			}
		}
	}
}

// outerStyleSum sums up the styles of the empty cells beyond the last that holds something.
func outerStyleSum(s *grid.Sheet) (sum uint64) {
	for _, b := range s.Blanks() {
		if int(b.Row) >= s.Height() || int(b.To) >= s.Width() {
			for _, aspect := range s.Book.Style(b.Style).Aspects {
				sum |= 1 << (aspect % 61)
			}
		}
	}
	return sum
}

// formattingNote sums up a sheet's changes of formatting and layout in one sentence.
func (s *SheetDiff) formattingNote(layout []string) (doc.Change, bool) {
	var parts []string
	note := doc.Change{Op: doc.OpChange, What: WhatFormat, Locator: s.Sheet().All().Locator(), Flags: []string{}}
	if len(s.restyling.spots) > 0 {
		slices.SortFunc(s.restyling.spots, Spot.Compare)
		var names, ranges []string
		for rest := s.restyling.aspects; rest != 0; rest &= rest - 1 {
			names = append(names, append(grid.AspectNames[:], "number format")[bits.TrailingZeros8(uint8(rest))])
		}
		blocks := blocksOf(s.restyling.spots, func(_, _ Spot) bool { return true })
		all := s.AreaOf(New, blocks[0].from, blocks[0].to)
		for _, b := range blocks {
			area := s.AreaOf(New, b.from, b.to)
			ranges, all = append(ranges, area.String()), all.Union(area)
		}
		parts, note.Locator = append(parts, prose.Series(names, len(names))+" of "+prose.Series(ranges, 4)), s.Sheet().Locator(all)
	}
	for direction, what := range [2]string{"row heights, styles or groups", "column widths, styles or groups"} {
		if s.linesRestyled(direction) {
			parts = append(parts, what)
		}
	}
	if !s.Rearranged() && outerStyleSum(s.Sheets[Old]) != outerStyleSum(s.Sheets[New]) {
		parts = append(parts, "empty cells")
	}
	parts = append(parts, layout...)
	note.Detail = fmt.Sprintf("Formatting changed on %s: %s.", s.Sheet().Name, strings.Join(parts, "; "))
	return note, len(parts) > 0
}

func (s *SheetDiff) linesRestyled(direction int) bool {
	styles := grid.NewStyleMatcher(s.Sheets[Old].Book, s.Sheets[New].Book)
	for side, sheet := range s.Sheets {
		for i, line := range sheet.Lines[direction] {
			var pair [2]grid.Line
			j := s.Axes[direction].Other(side, i)
			pair[side], pair[1-side] = line, s.Sheets[1-side].Lines[direction][j]
			if j != None && (pair[Old].Level != pair[New].Level || line.Sized && pair[Old].Size != pair[New].Size && !pair[Old].Hidden && !pair[New].Hidden ||
				styles.Differences(pair[Old].Style, pair[New].Style) != 0) {
				return true
			}
		}
	}
	return false
}
