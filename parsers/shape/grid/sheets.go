package grid

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/align/pairing"
	"docket/parsers/sheet/formula"
	"docket/parsers/slab"
)

// pairSheets matches sheets by name, and what is left by content.
func (d *Diff) pairSheets() {
	var sheets [2][]*Sheet
	for side, b := range d.Books {
		if b != nil {
			sheets[side], d.bySheet[side] = b.Sheets, make([]int, len(b.Sheets))
		}
	}
	targets, taken := slices.Repeat([]int{None}, len(sheets[Old])), make([]bool, len(sheets[New]))
	byName := map[string]int{}
	for j, s := range sheets[New] {
		byName[strings.ToLower(s.Name)] = j
	}
	for i, s := range sheets[Old] {
		if j, ok := byName[strings.ToLower(s.Name)]; ok && !taken[j] {
			targets[i], taken[j] = j, true
		}
	}
	pairRenamed(sheets, targets, taken)
	order := pairing.Of(targets, len(sheets[New]))
	for _, p := range order.Pairs() {
		s := &SheetDiff{diff: d, Moved: order.Moved(p[New]), Headings: [2]int{None, None}}
		for side, i := range p {
			if i != None {
				s.Sheets[side], s.Headings[side], d.bySheet[side][i] = sheets[side][i], sheets[side][i].Heading(), len(d.Sheets)
			}
		}
		d.Sheets = append(d.Sheets, s)
	}
}

func pairRenamed(sheets [2][]*Sheet, targets []int, taken []bool) {
	const enough, mostPairs = 0.5, 10_000
	type candidate struct {
		pairing.Pair
		score float64
	}
	var candidates []candidate
	samples := map[*Sheet]map[uint64]bool{}
	for i, before := range sheets[Old] {
		for j, after := range sheets[New] {
			if targets[i] != None || taken[j] || before.Chart != after.Chart || len(candidates) > mostPairs && before.ID != after.ID {
				continue
			}
			for _, s := range []*Sheet{before, after} {
				if samples[s] == nil {
					samples[s] = s.sample()
				}
			}
			score := overlap(samples[before], samples[after])
			if before.ID == after.ID {
				score += enough / 2
			}
			if before.Name == "" || after.Name == "" {
				score += enough
			}
			candidates = append(candidates, candidate{pairing.Pair{i, j}, score})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates {
		if i, j := c.Pair[Old], c.Pair[New]; c.score >= enough && targets[i] == None && !taken[j] {
			targets[i], taken[j] = j, true
		}
	}
}

// sample returns the smallest hashes of a sheet's contents: the same ones, whatever their order.
func (s *Sheet) sample() map[uint64]bool {
	const size = 512
	seen, limit := map[uint64]bool{}, ^uint64(0)
	for _, c := range s.cells {
		h := hashValue(s.Value(c))
		if f := s.Formulas[c.Formula]; f != nil {
			h = pairing.Hash(f.Skeleton)
		}
		if h = pairing.Mix(h); h > limit {
			continue
		}
		if seen[h] = true; len(seen) > size {
			limit /= 2
			for h := range seen {
				if h > limit {
					delete(seen, h)
				}
			}
		}
	}
	return seen
}

func overlap(a, b map[uint64]bool) float64 {
	if len(a)+len(b) == 0 {
		return 0.25 // Two empty sheets are one only if their ids agree.
	}
	shared := 0
	for h := range a {
		if b[h] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

func hashValue(v formula.Value) uint64 {
	if v.Kind == formula.Text || v.Kind == formula.Error {
		return pairing.Hash(v.Str)
	}
	// The last bits are rounded off, so that 0.1+0.2 is 0.3.
	return (uint64(Number(v.Num+0)) + 1<<7) >> 8
}

// table returns the keys of a sheet's cells. A formula is known by its skeleton,
// since its references shift, and if byResult by its stored result as well.
func (s *Sheet) table(respell, byResult bool) *pairing.Table {
	if s == nil {
		return &pairing.Table{}
	}
	t := &pairing.Table{Entries: slab.Make[pairing.Entry](len(s.cells))[:len(s.cells)], Starts: s.starts, Width: s.width}
	skeletons := make([]uint64, len(s.Formulas))
	for i, f := range s.Formulas[1:] {
		skeletons[i+1] = pairing.Hash(f.Skeleton)
	}
	for i, c := range s.cells {
		hash, weak := skeletons[c.Formula], c.Formula != 0 && !byResult
		if c.Content.tag() == ownTag && !weak && !respell {
			hash += pairing.Hash(s.texts.At(c.Content.index()))
		} else if !weak {
			v := s.Value(c)
			if respell {
				v.Str = withoutMarks(v.Str)
			}
			hash += hashValue(v)
		}
		t.Entries[i] = pairing.Entry{Col: int32(c.Col), Key: pairing.KeyOf(hash, weak)}
	}
	return t
}

func (s *SheetDiff) align(byResult bool) {
	var size [2][2]int
	for side, sheet := range s.Sheets {
		if sheet != nil {
			size[side] = [2]int{sheet.Height(), sheet.Width()}
		}
	}
	rows, cols := pairing.Straight(size[Old][Rows], size[New][Rows]), pairing.Straight(size[Old][Columns], size[New][Columns])
	if s.Both() && !s.inPlace() {
		var tables [2]*pairing.Table
		inParallel(len(tables), func(side int) { tables[side] = s.Sheets[side].table(s.diff.respell, byResult) })
		rows, cols = pairing.Match(tables[Old], tables[New])
	}
	for direction, matching := range []*pairing.Axis{rows, cols} {
		s.Pairs[direction] = matching.Pairs()
		s.axes[direction] = newAxis(matching, s.Pairs[direction])
	}
}

// inPlace reports whether every cell is known to be where it was.
func (s *SheetDiff) inPlace() bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	return before.Cells == after.Cells && (before.Book.Texts == after.Book.Texts || !slices.ContainsFunc(after.cells, func(c Cell) bool {
		return c.Content.tag() == sharedTag && before.Value(c) != after.Value(c)
	}))
}

// realign tries again on sheets where many formulas seem changed. Rows that hold
// only formulas all look alike, and their results can tell them apart.
func (d *Diff) realign() {
	const suspicious = 3
	again := false
	for _, s := range d.Sheets {
		changed := 0
		for _, m := range s.typed {
			if _, f := s.Cell(New, m.Spot); f != nil && m.Kind == Typed {
				changed++
			}
		}
		if changed < suspicious {
			continue
		}
		first := *s
		s.align(true)
		if s.scan(); s.cost() < first.cost() && s.axes[Columns].disturbances() <= first.axes[Columns].disturbances() {
			again = true
		} else {
			*s = first
		}
	}
	if again {
		d.findRedefined()
		d.each((*SheetDiff).scan)
	}
}

func (s *SheetDiff) cost() int {
	return len(s.typed) + s.axes[Rows].disturbances() + s.axes[Columns].disturbances()
}
