package griddiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// filledLines tells which of a version's rows or columns hold something.
func filledLines(s *grid.Sheet, direction int) func(int) bool {
	if direction == grid.Rows {
		return func(row int) bool { return len(s.Row(row)) > 0 }
	}
	var used []bool
	return func(col int) bool {
		if used == nil {
			used = make([]bool, s.Width())
			for i := range s.Count() {
				used[s.ByIndex(i).Col] = true
			}
		}
		return used[col]
	}
}

// lineEdits lists the rows or columns that were added or removed. Blank ones are
// told a run at a time, and not at all past the last that both versions have.
func (s *SheetDiff) lineEdits(direction int) (edits []Edit) {
	pairs := s.Pairs[direction]
	end := len(pairs)
	for end > 0 && (pairs[end-1][Old] == None || pairs[end-1][New] == None) {
		end--
	}
	filled, blankRun := [2]func(int) bool{filledLines(s.Sheets[Old], direction), filledLines(s.Sheets[New], direction)}, false
	for at, p := range pairs {
		side, op := New, doc.OpAdd
		if p[New] == None {
			side, op = Old, doc.OpRemove
		} else if p[Old] != None {
			blankRun = false
			continue
		}
		blank, here, sheet := !filled[side](p[side]), lineSpot(direction, at), s.Sheets[side]
		switch last := len(edits) - 1; {
		case blank && at >= end:
		case blank && blankRun && edits[last].Op == op:
			edits[last].To = here
		default:
			hidden := !blank && (sheet.Visibility != grid.Visible || sheet.Lines[direction][p[side]].Hidden)
			edits = append(edits, Edit{Op: op, What: lineNouns[direction], From: here, To: here, Flags: when(hidden, FlagHidden)})
		}
		blankRun = blank
	}
	return edits
}

// moveEdits lists the rows or columns that moved, those that stayed together as one.
func (s *SheetDiff) moveEdits(direction int) (edits []Edit) {
	const few = 3
	pairs := s.Pairs[direction]
	if !s.Axes[direction].Reordered() {
		return nil
	}
	for at, p := range pairs {
		if !s.LineMoved(direction, at) {
			continue
		}
		here := lineSpot(direction, at)
		if last := len(edits) - 1; last >= 0 && edits[last].To == lineSpot(direction, at-1) && pairs[at-1][Old]+1 == p[Old] {
			edits[last].To = here
		} else {
			edits = append(edits, Edit{Op: doc.OpMove, What: lineNouns[direction], From: here, To: here, Flags: when(s.Sheet().Visibility != grid.Visible, FlagHidden)})
		}
	}
	if direction == grid.Rows && len(edits) > few {
		if sorted, ok := s.sortEdit(); ok {
			sorted.Flags = edits[0].Flags
			return []Edit{sorted}
		}
	}
	return edits
}

// sortEdit tells all the moves as one, if they leave the rows in the order of a column.
func (s *SheetDiff) sortEdit() (Edit, bool) {
	rows, sheet := s.Axes[grid.Rows], s.Sheets[New]
	var olds, news []int
	for row := range rows.Len(New) {
		if from := rows.Other(New, row); from != None {
			olds, news = append(olds, from), append(news, row)
		}
	}
	ranked := slices.Sorted(slices.Values(olds))
	first, last := 0, len(olds)-1
	for olds[first] == ranked[first] {
		first++
	}
	for olds[last] == ranked[last] {
		last--
	}
	news = news[first : last+1]
	for col := range sheet.Width() {
		order, ok := orderOf(sheet, col, news)
		if !ok {
			continue
		}
		e := Edit{Op: doc.OpMove, What: WhatRow, From: lineSpot(grid.Rows, int(rows.Position(New, news[0]))), To: lineSpot(grid.Rows, int(rows.Position(New, news[len(news)-1])))}
		by := "column " + formula.Column(col)
		if label := sheet.ColumnLabel(s.Headings[New], col); label != "" {
			by += " (" + label + ")"
		}
		e.worded = &doc.Change{Locator: sheet.Locator(sheet.LinesArea(grid.Rows, news[0], news[len(news)-1])),
			From:   s.Sheets[Old].Locator(s.Sheets[Old].LinesArea(grid.Rows, ranked[first], ranked[last])),
			Detail: fmt.Sprintf("%s were sorted by %s, %s.", prose.Capital(linesName(grid.Rows, news[0], news[len(news)-1])), by, order)}
		if s.displacedWithin(news[0], news[len(news)-1]) {
			e.worded.Detail = fmt.Sprintf("In %s, %s is in a new order, and figures did not follow it.", linesName(grid.Rows, news[0], news[len(news)-1]), by)
		}
		return e, true
	}
	return Edit{}, false
}

// orderOf says which way a column's values run in some rows, if they run one way.
func orderOf(s *grid.Sheet, col int, rows []int) (string, bool) {
	var rises, falls bool
	var previous formula.Value
	for _, row := range rows {
		c := s.At(row, col)
		v := s.Value(c)
		if x, ok := s.Book.Figure(v); ok {
			v = formula.Value{Kind: formula.Number, Num: x}
		}
		if v.Kind == formula.Empty {
			continue
		}
		if previous.Kind != formula.Empty {
			order := cmp.Or(cmp.Compare(v.Kind, previous.Kind), cmp.Compare(v.Num, previous.Num), strings.Compare(strings.ToLower(v.Str), strings.ToLower(previous.Str)))
			rises, falls = rises || order > 0, falls || order < 0
			if rises && falls {
				return "", false
			}
		}
		previous = v
	}
	if rises {
		return "ascending", true
	}
	return "descending", falls
}

// hidingEdits lists the rows or columns that went out of sight, or came back.
func (s *SheetDiff) hidingEdits(direction int) (edits []Edit) {
	x := s.Axes[direction]
	var flipped []int
	for side, sheet := range s.Sheets {
		for i, line := range sheet.Lines[direction] {
			if j := x.Other(side, i); line.Hidden && j != None && !s.Sheets[1-side].Lines[direction][j].Hidden {
				flipped = append(flipped, int(x.Position(side, i)))
			}
		}
	}
	slices.Sort(flipped)
	sheet := s.Sheets[New]
	index := func(k int) int { return s.Pairs[direction][flipped[k]][New] }
	for start, end := 0, 0; start < len(flipped); start = end + 1 {
		hidden := sheet.Lines[direction][index(start)].Hidden
		end = start
		for end+1 < len(flipped) && index(end+1) == index(end)+1 && sheet.Lines[direction][index(end+1)].Hidden == hidden {
			end++
		}
		told := &doc.Change{Locator: sheet.Locator(sheet.LinesArea(direction, index(start), index(end))), Before: "hidden", After: "shown"}
		outcome := "no longer hidden."
		if hidden {
			told.Before, told.After, outcome = told.After, told.Before, "now hidden: out of sight, and still counted by formulas."
		}
		told.Detail = prose.Capital(linesName(direction, index(start), index(end))) + prose.Plural(end-start+1, " is ", " are ") + outcome
		edits = append(edits, Edit{Op: doc.OpChange, What: lineNouns[direction], From: lineSpot(direction, flipped[start]), To: lineSpot(direction, flipped[end]),
			Flags: when(hidden, FlagHidden), worded: told})
	}
	return edits
}
