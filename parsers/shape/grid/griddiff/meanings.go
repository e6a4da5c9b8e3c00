package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

// A meaning is a change to the look of cells that alters what they say.
type meaning struct {
	what string
	// said follows the name of one cell.
	said          string
	before, after string
	flags         Flags
}

type meant struct {
	meaning
	spots []Spot
}

func (r *restyling) mean(m meaning, at Spot) {
	i, ok := r.meantAt[m]
	if !ok {
		if r.meantAt == nil {
			r.meantAt = map[meaning]int{}
		}
		i, r.meantAt[m], r.meant = len(r.meant), len(r.meant), append(r.meant, meant{meaning: m})
	}
	r.meant[i].spots = append(r.meant[i].spots, at)
}

// markObscured flags the cells that cannot be made out, if they are new or could be before. Those that were typed have their flags.
func (s *SheetDiff) markObscured() {
	var marks []Mark
	for row, c := range s.Sheets[New].ObscuredCells() {
		at := s.SpotOf(New, row, int(c.Col))
		oldRow, oldCol, paired := s.Address(Old, at)
		i := seekMark(s.typed, at)
		switch {
		case i < len(s.typed) && s.typed[i].Spot == at && (s.typed[i].Kind == Typed || s.typed[i].Flags&FlagHidden != 0):
		case !paired:
			marks = append(marks, Mark{Spot: at, Flags: FlagHidden})
		case s.Sheets[Old].Obscured(oldRow, oldCol) == "":
			why := string(s.Sheets[New].Obscured(row, int(c.Col)))
			s.restyling.mean(meaning{WhatFormat, "can no longer be made out: it is " + why, "shown", why, FlagHidden}, at)
		}
	}
	s.typed = append(s.typed, marks...)
}

// markMeanings marks the cells whose look means something else.
func (s *SheetDiff) markMeanings() {
	for i := range s.restyling.meant {
		m := &s.restyling.meant[i]
		slices.SortFunc(m.spots, Spot.Compare)
		m.spots = slices.Compact(m.spots)
		for _, at := range m.spots {
			s.typed = append(s.typed, Mark{at, Restyled, m.flags})
		}
	}
}

// meaningEdits has an edit for each meaning, with all its cells. A few cells that read differently each have their own.
func (s *SheetDiff) meaningEdits() (edits []Edit) {
	const few = 3
	for _, m := range s.restyling.meant {
		groups := [][]Spot{m.spots}
		if m.what == WhatCell && len(m.spots) <= few {
			groups = slices.Collect(slices.Chunk(m.spots, 1))
		}
		for _, spots := range groups {
			edits = append(edits, s.meaningEdit(m.meaning, spots))
		}
	}
	return edits
}

func (s *SheetDiff) meaningEdit(m meaning, spots []Spot) Edit {
	const mostRanges = 12
	blocks := blocksOf(spots, func(_, _ Spot) bool { return true })
	all, ranges := s.AreaOf(New, spots[0], spots[0]), make([]string, len(blocks))
	for i, b := range blocks {
		area := s.AreaOf(New, b.from, b.to)
		ranges[i], all = area.String(), all.Union(area)
	}
	c := &doc.Change{Locator: s.Sheets[New].Locator(all), Before: m.before, After: m.after, Detail: ranges[0] + " " + m.said + "."}
	if len(spots) > 1 {
		c.Detail = fmt.Sprintf("Each of %d cells %s (%s).", len(spots), m.said, prose.Series(ranges, mostRanges))
	}
	if m.what == WhatCell {
		c.Before, c.After = s.readings(Old, spots), s.readings(New, spots)
		if len(spots) == 1 && c.After != "~~"+c.Before+"~~" && c.Before != "~~"+c.After+"~~" {
			c.Detail += " It read " + prose.Quote(brief(c.Before)) + ", and now reads " + prose.Quote(brief(c.After)) + "."
		}
	}
	outOfSight := slices.ContainsFunc(spots, s.outOfSight)
	if outOfSight {
		c.Detail += " " + inHiddenLines
	}
	return Edit{Op: doc.OpChange, What: m.what, From: spots[0], To: spots[0], Flags: m.flags | when(outOfSight, FlagHidden), worded: c}
}

// readings is what a version's first few cells of some read as.
func (s *SheetDiff) readings(side int, spots []Spot) (text string) {
	const most = 8
	for i, at := range spots[:min(len(spots), most)] {
		c, _ := s.Cell(side, at)
		row, _, _ := s.Address(side, at)
		sheet := s.Sheets[side]
		shown := sheet.Show(c, sheet.Value(c))
		if c.Content == grid.Nothing {
			shown = sheet.Typed(row, c)
		}
		text += [2]string{"", " | "}[min(i, 1)] + sheet.Marked(c, shown)
	}
	if len(spots) > most {
		text += " | …"
	}
	return text
}

// explainMeanings says what a cell's look means now, unless an edit that stands there does.
func (s *SheetDiff) explainMeanings(at Spot) string {
	var said []string
	for _, m := range s.restyling.meant {
		_, found := slices.BinarySearchFunc(m.spots, at, Spot.Compare)
		if found && !slices.ContainsFunc(s.lineAndFeatureEdits, func(e Edit) bool { return e.From == at && e.What == m.what }) {
			said = append(said, "This cell "+m.said+".")
		}
	}
	return sentences(said...)
}
