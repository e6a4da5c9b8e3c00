package grid

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// aspects has a bit for each of AspectNames, and then for the number format.
type aspects uint8

const (
	aspectFont   aspects = 1
	aspectNumber aspects = 1 << len(AspectNames)
)

// looks are the changes of formatting that leave every value reading as it did.
type looks struct {
	spots   []Spot
	aspects aspects
}

// A styleMatcher compares the styles of two books, and remembers its last answers.
type styleMatcher struct {
	before, after *Book
	known         []styleMatch
}

type styleMatch struct {
	old       uint16
	valid     bool
	differing aspects
}

func newStyleMatcher(before, after *Book) *styleMatcher {
	return &styleMatcher{before, after, make([]styleMatch, len(after.Styles))}
}

func (m *styleMatcher) differ(a, b uint16) (differing aspects) {
	if int(b) < len(m.known) && m.known[b].valid && m.known[b].old == a {
		return m.known[b].differing
	}
	if len(m.known) == 0 || len(m.before.Styles) == 0 {
		return 0
	}
	p, q := m.before.Style(a), m.after.Style(b)
	for i := range p.Aspects {
		if p.Aspects[i] != q.Aspects[i] {
			differing |= 1 << i
		}
	}
	if !p.Format.Like(q.Format) {
		differing |= aspectNumber
	}
	if int(b) < len(m.known) {
		m.known[b] = styleMatch{a, true, differing}
	}
	return differing
}

// restyle takes note of a cell's new style. It is a change of its own if the cell now reads differently.
func (s *SheetDiff) restyle(at Spot, differing aspects, a, b Cell) {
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
	case differing&aspectNumber != 0 && then != now:
		s.typed, differing = append(s.typed, Mark{Spot: at, Kind: Reformatted}), differing&^aspectNumber
	}
	if differing != 0 {
		s.looks.spots, s.looks.aspects = append(s.looks.spots, at), s.looks.aspects|differing
	}
}

// scanBlanks compares the styles of the cells that are empty in both versions of a row.
func (s *SheetDiff) scanBlanks(at int32, oldRow, newRow int, styles *styleMatcher) {
	if len(s.Sheets[Old].blanks)+len(s.Sheets[New].blanks) == 0 {
		return
	}
	rows, cols := [2]int{oldRow, newRow}, s.axes[Columns]
	blanks := [2][]Blank{s.Sheets[Old].blanksOf(oldRow), s.Sheets[New].blanksOf(newRow)}
	for side := range blanks {
		other := 1 - side
		for _, run := range blanks[side] {
			for col := int(run.From); col <= min(int(run.To), cols.Len(side)-1); col++ {
				there := cols.Other(side, col)
				if there == None || s.Sheets[other].index(rows[other], there) >= 0 {
					continue
				}
				var pair [2]uint16
				pair[side] = run.Style
				k, found := slices.BinarySearchFunc(blanks[other], there, func(b Blank, col int) int { return max(int(b.From)-col, min(0, int(b.To)-col)) })
				if found && side == Old {
					continue
				} else if found {
					pair[other] = blanks[other][k].Style
				} else if line := s.Sheets[other].Lines[Rows][rows[other]]; line.Style != 0 {
					pair[other] = line.Style
				} else {
					pair[other] = s.Sheets[other].Lines[Columns][there].Style
				}
				if differing := styles.differ(pair[Old], pair[New]); differing != 0 {
					s.looks.spots, s.looks.aspects = append(s.looks.spots, Spot{at, cols.positions[side][col]}), s.looks.aspects|differing
				}
			}
		}
	}
}

// outerLook sums up the styles of the empty cells beyond the last that holds something.
func (s *Sheet) outerLook() (sum uint64) {
	for _, b := range s.blanks {
		if int(b.Row) >= s.Height() || int(b.To) >= s.Width() {
			for _, aspect := range s.Book.Style(b.Style).Aspects {
				sum |= 1 << (aspect % 61)
			}
		}
	}
	return sum
}

// lookNote sums up a sheet's changes of formatting and layout in one sentence.
func (s *SheetDiff) lookNote(layout []string) (doc.Change, bool) {
	var parts []string
	note := doc.Change{Op: doc.OpChange, What: WhatFormat, Locator: s.Sheet().All().Locator(), Flags: []string{}}
	if len(s.looks.spots) > 0 {
		slices.SortFunc(s.looks.spots, Spot.Compare)
		var names, ranges []string
		for rest := s.looks.aspects; rest != 0; rest &= rest - 1 {
			names = append(names, append(AspectNames[:], "number format")[bits.TrailingZeros8(uint8(rest))])
		}
		blocks := blocksOf(s.looks.spots, func(_, _ Spot) bool { return true })
		all := s.area(New, blocks[0].from, blocks[0].to)
		for _, b := range blocks {
			area := s.area(New, b.from, b.to)
			ranges, all = append(ranges, area.String()), all.Union(area)
		}
		parts, note.Locator = append(parts, prose.Series(names, len(names))+" of "+prose.Series(ranges, 4)), s.Sheet().Locator(all)
	}
	for direction, what := range [2]string{"row heights, styles or groups", "column widths, styles or groups"} {
		if s.linesRestyled(direction) {
			parts = append(parts, what)
		}
	}
	if !s.rearranged() && s.Sheets[Old].outerLook() != s.Sheets[New].outerLook() {
		parts = append(parts, "empty cells")
	}
	parts = append(parts, layout...)
	note.Detail = fmt.Sprintf("Formatting changed on %s: %s.", s.Sheet().Name, strings.Join(parts, "; "))
	return note, len(parts) > 0
}

func (s *SheetDiff) linesRestyled(direction int) bool {
	styles := newStyleMatcher(s.Sheets[Old].Book, s.Sheets[New].Book)
	for side, sheet := range s.Sheets {
		for i, line := range sheet.Lines[direction] {
			var pair [2]Line
			j := s.axes[direction].Other(side, i)
			pair[side], pair[1-side] = line, s.Sheets[1-side].Lines[direction][j]
			if j != None && (pair[Old].Level != pair[New].Level || line.Sized && pair[Old].Size != pair[New].Size && !pair[Old].Hidden && !pair[New].Hidden ||
				styles.differ(pair[Old].Style, pair[New].Style) != 0) {
				return true
			}
		}
	}
	return false
}

// A block is a rectangle of spots.
type block struct{ from, to Spot }

// blocksOf gathers spots, which are in reading order, into rectangles of
// neighbours that are alike. Each rectangle's spots are alike its first.
func blocksOf(spots []Spot, alike func(first, other Spot) bool) []block {
	var strips, blocks []block
	open := map[int32]int{}
	for _, at := range spots {
		if i, ok := open[at.Col]; ok && strips[i].to.Row+1 == at.Row && alike(strips[i].from, at) {
			strips[i].to = at
		} else {
			open[at.Col], strips = len(strips), append(strips, block{at, at})
		}
	}
	for _, b := range strips {
		if n := len(blocks) - 1; n >= 0 && blocks[n].from.Row == b.from.Row && blocks[n].to == (Spot{b.to.Row, b.to.Col - 1}) && alike(blocks[n].from, b.from) {
			blocks[n].to = b.to
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}
