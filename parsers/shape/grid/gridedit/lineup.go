package gridedit

import (
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridshift"
)

// Extent is how many rows and columns a sheet has, up to the last cell that it lists.
func Extent(s *grid.Sheet) [2]int {
	extent := [2]int{s.Height(), s.Width()}
	for _, b := range s.Blanks() {
		extent = [2]int{max(extent[grid.Rows], int(b.Row)+1), max(extent[grid.Columns], int(b.To)+1)}
	}
	return extent
}

// OwnStyle is that of a cell which the file lists.
func OwnStyle(s *grid.Sheet, row, col int) (uint16, bool) {
	if c := s.At(row, col); !c.Empty() {
		return c.Style, true
	}
	for _, b := range s.BlanksOf(row) {
		if int(b.From) <= col && col <= int(b.To) {
			return b.Style, true
		}
	}
	return 0, false
}

// A lineup is what became of the rows or the columns of a sheet, blank ones and those past its cells included.
type lineup struct {
	// targets has the new index of each old line, or None. Those that follow go on in order from next.
	targets []int
	next    int
}

func (l lineup) target(i int) int {
	if i < len(l.targets) {
		return l.targets[i]
	}
	return l.next + i - len(l.targets)
}

// covering is how many old lines it takes to lead to so many new ones.
func (l lineup) covering(n int) int { return len(l.targets) + max(0, n-l.next) }

// axis takes at least as many old lines as there are targets.
func (l lineup) axis(n int) order.Edit {
	targets := make([]int, n)
	for i := range targets {
		targets[i] = l.target(i)
	}
	return pairing.Of(targets, l.target(n))
}

// lineupOf follows a comparison, but for lines that were only filled or cleared where they stood. With
// overwritten, a line counts as that too if another one has its place and nothing else has shifted.
func lineupOf(s *griddiff.SheetDiff, direction int, overwritten bool) lineup {
	if !s.Both() {
		return lineup{}
	}
	x := s.Axes[direction]
	var l lineup
	for i := range x.Len(Old) {
		if j := x.Other(Old, i); j != None {
			l.targets = append(l.targets, slices.Repeat([]int{None}, i-len(l.targets))...)
			l.targets, l.next = append(l.targets, j), max(l.next, j+1)
		}
	}
	filled := [2]func(int) bool{filledLines(s.Sheets[Old], direction), filledLines(s.Sheets[New], direction)}
	overwritten = overwritten && s.Unshifted(direction)
	var gap [2][]int
	for _, p := range s.Pairs[direction] {
		if p[Old] == None || p[New] == None {
			side := map[bool]int{true: New, false: Old}[p[Old] == None]
			gap[side] = append(gap[side], p[side])
			continue
		}
		for k := range min(len(gap[Old]), len(gap[New])) {
			if i, j := gap[Old][k], gap[New][k]; i < len(l.targets) && (overwritten || !filled[Old](i) || !filled[New](j)) {
				l.targets[i] = j
			}
		}
		gap = [2][]int{}
	}
	// Past the last cells, only what lies further on tells whether lines were inserted or deleted.
	by := shiftBeyond(s, direction, len(l.targets), l.next)
	if !overwritten && by == 0 && slices.ContainsFunc(gap[Old], filled[Old]) {
		l.targets, l.next = append(l.targets, slices.Repeat([]int{None}, x.Len(Old)-len(l.targets))...), l.next+x.Len(Old)-len(l.targets)
	}
	l.targets, l.next = append(l.targets, slices.Repeat([]int{None}, max(0, -by))...), l.next+max(0, by)
	return l
}

func filledLines(s *grid.Sheet, direction int) func(int) bool {
	if direction == grid.Rows {
		return func(row int) bool { return len(s.Row(row)) > 0 }
	}
	var used map[int]bool
	return func(col int) bool {
		if used == nil {
			used = map[int]bool{}
			for i := range s.Count() {
				used[int(s.ByIndex(i).Col)] = true
			}
		}
		return used[col]
	}
}

// shiftBeyond is how much further than from one line to another the first feature beyond them has gone.
func shiftBeyond(s *griddiff.SheetDiff, direction, from, to int) (by int) {
	nearest := gridshift.Limits[direction]
	for old, now := range counterparts(s.Sheets[Old].Features, s.Sheets[New].Features) {
		if len(old.Areas) != 1 || len(now.Areas) != 1 {
			continue
		}
		i, _ := gridshift.Span(old.Areas[0], direction)
		if j, _ := gridshift.Span(now.Areas[0], direction); i >= from && j >= to && i < nearest {
			nearest, by = i, j-to-(i-from)
		}
	}
	return by
}

// counterparts pairs the features of two versions by their kind and name and, among several such, by their order if there are as many.
func counterparts(before, after []grid.Feature) map[*grid.Feature]*grid.Feature {
	groups := map[[2]string]*[2][]*grid.Feature{}
	for side, features := range [2][]grid.Feature{before, after} {
		for i := range features {
			key := [2]string{features[i].What, features[i].Name}
			if groups[key] == nil {
				groups[key] = &[2][]*grid.Feature{}
			}
			groups[key][side] = append(groups[key][side], &features[i])
		}
	}
	pairs := map[*grid.Feature]*grid.Feature{}
	for _, group := range groups {
		for i := 0; i < len(group[Old]) && len(group[Old]) == len(group[New]); i++ {
			pairs[group[Old][i]] = group[New][i]
		}
	}
	return pairs
}

// actionsOf lists the operations that rearrange lines as an edit did.
func actionsOf(x order.Edit) []order.Action {
	changes := order.Changes(x)
	if changes == nil {
		return nil
	}
	return order.Merge(x, pairing.Straight(x.Len(Old), x.Len(Old)), changes, nil).Actions
}

// record notes actions on a sheet's lines.
func record(m *gridshift.Map, s *grid.Sheet, direction int, actions []order.Action) {
	for _, a := range actions {
		m.Do(s, direction, gridshift.Change{Action: a})
	}
}

// cut returns the first action that would cut an array formula, a table or the like, and why.
func cut(blocks *gridshift.Blocks, direction int, actions []order.Action) (order.Action, error) {
	for _, a := range actions {
		if err := blocks.Do(direction, gridshift.Change{Action: a}, true); err != nil {
			return a, err
		}
	}
	return order.Action{Kind: ops.Insert}, nil
}
