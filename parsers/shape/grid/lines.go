package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

var lineNouns = [2]string{WhatRow, WhatColumn}

// lineSpot is the Spot of a whole row or column.
func lineSpot(direction, at int) Spot {
	if direction == Rows {
		return Spot{int32(at), -1}
	}
	return Spot{-1, int32(at)}
}

// Line returns which of Rows and Columns an edit is to, and its first and last place among the Pairs.
func (e *Edit) Line() (direction, from, to int, ok bool) {
	if e.From.Row < 0 {
		return Columns, int(e.From.Col), int(e.To.Col), e.From.Col >= 0
	}
	return Rows, int(e.From.Row), int(e.To.Row), e.From.Col < 0
}

// filled tells which of a version's rows or columns hold something.
func (s *Sheet) filled(direction int) func(int) bool {
	if direction == Rows {
		return func(row int) bool { return len(s.Row(row)) > 0 }
	}
	var used []bool
	return func(col int) bool {
		if used == nil {
			used = make([]bool, s.width)
			for _, c := range s.cells {
				used[c.Col] = true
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
	filled, blankRun := [2]func(int) bool{s.Sheets[Old].filled(direction), s.Sheets[New].filled(direction)}, false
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
			hidden := !blank && (sheet.Visibility != Visible || sheet.Lines[direction][p[side]].Hidden)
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
	if !s.axes[direction].Reordered() {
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
			edits = append(edits, Edit{Op: doc.OpMove, What: lineNouns[direction], From: here, To: here, Flags: when(s.Sheet().Visibility != Visible, FlagHidden)})
		}
	}
	if direction == Rows && len(edits) > few {
		if sorted, ok := s.sortEdit(); ok {
			sorted.Flags = edits[0].Flags
			return []Edit{sorted}
		}
	}
	return edits
}

// sortEdit tells all the moves as one, if they leave the rows in the order of a column.
func (s *SheetDiff) sortEdit() (Edit, bool) {
	rows, sheet := s.axes[Rows], s.Sheets[New]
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
		order, ok := sheet.orderOf(col, news)
		if !ok {
			continue
		}
		e := Edit{Op: doc.OpMove, What: WhatRow, From: lineSpot(Rows, int(rows.position(New, news[0]))), To: lineSpot(Rows, int(rows.position(New, news[len(news)-1])))}
		by := "column " + formula.Column(col)
		if label := sheet.ColumnLabel(s.Headings[New], col); label != "" {
			by += " (" + label + ")"
		}
		e.told = &doc.Change{Locator: sheet.Locator(sheet.band(Rows, news[0], news[len(news)-1])),
			From:   s.Sheets[Old].Locator(s.Sheets[Old].band(Rows, ranked[first], ranked[last])),
			Detail: fmt.Sprintf("%s were sorted by %s, %s.", prose.Capital(linesName(Rows, news[0], news[len(news)-1])), by, order)}
		return e, true
	}
	return Edit{}, false
}

// orderOf says which way a column's values run in some rows, if they run one way.
func (s *Sheet) orderOf(col int, rows []int) (string, bool) {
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
			if rises, falls = rises || order > 0, falls || order < 0; rises && falls {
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
	x := s.axes[direction]
	var flipped []int
	for side, sheet := range s.Sheets {
		for i, line := range sheet.Lines[direction] {
			if j := x.Other(side, i); line.Hidden && j != None && !s.Sheets[1-side].Lines[direction][j].Hidden {
				flipped = append(flipped, int(x.position(side, i)))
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
		told := &doc.Change{Locator: sheet.Locator(sheet.band(direction, index(start), index(end))), Before: "hidden", After: "shown"}
		outcome := "no longer hidden."
		if hidden {
			told.Before, told.After, outcome = told.After, told.Before, "now hidden: out of sight, and still counted by formulas."
		}
		told.Detail = prose.Capital(linesName(direction, index(start), index(end))) + prose.Plural(end-start+1, " is ", " are ") + outcome
		edits = append(edits, Edit{Op: doc.OpChange, What: lineNouns[direction], From: lineSpot(direction, flipped[start]), To: lineSpot(direction, flipped[end]),
			Flags: when(hidden, FlagHidden), told: told})
	}
	return edits
}

// band is the area of some rows or columns, as far as the sheet has cells.
func (s *Sheet) band(direction, first, last int) formula.Area {
	area := s.All().Area
	if direction == Rows {
		area.Top, area.Bottom = first, last
	} else {
		area.Left, area.Right = first, last
	}
	return area
}

func linesName(direction, first, last int) string {
	name := func(i int) string {
		if direction == Rows {
			return fmt.Sprint(i + 1)
		}
		return formula.Column(i)
	}
	if first == last {
		return lineNouns[direction] + " " + name(first)
	}
	return lineNouns[direction] + "s " + name(first) + " to " + name(last)
}
