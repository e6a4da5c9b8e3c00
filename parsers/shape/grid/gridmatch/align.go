package gridmatch

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"docket/parsers/align/pairing"
	"docket/parsers/shape/grid"
)

// Align pairs the sheets of two books, either of which may be nil, and then their rows and columns.
func Align(before, after *grid.Book) *Alignment {
	al := &Alignment{Books: [2]*grid.Book{before, after}}
	if al.Both() && before.Dialect != nil && after.Dialect != nil {
		al.DecimalMarksDiffer = before.Dialect.DecimalComma != after.Dialect.DecimalComma
	}
	al.pairSheets()
	al.Each(func(s *SheetPair) { s.PairLines(false) })
	al.FindRedefined()
	return al
}

// Each does some work on every pair of sheets, in parallel.
func (al *Alignment) Each(work func(*SheetPair)) {
	inParallel(len(al.Sheets), func(i int) { work(al.Sheets[i]) })
}

// pairSheets matches sheets by name, and what is left by content.
func (al *Alignment) pairSheets() {
	var sheets [2][]*grid.Sheet
	for side, b := range al.Books {
		if b != nil {
			sheets[side], al.bySheet[side] = b.Sheets, make([]int, len(b.Sheets))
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
		s := &SheetPair{alignment: al, Index: len(al.Sheets), Moved: order.Moved(p[New]), Headings: [2]int{None, None}}
		for side, i := range p {
			if i != None {
				s.Sheets[side], s.Headings[side], al.bySheet[side][i] = sheets[side][i], sheets[side][i].Heading(), len(al.Sheets)
			}
		}
		al.Sheets = append(al.Sheets, s)
	}
}

func pairRenamed(sheets [2][]*grid.Sheet, targets []int, taken []bool) {
	const enough, mostPairs = 0.5, 10_000
	type candidate struct {
		pairing.Pair
		score float64
	}
	var candidates []candidate
	samples := map[*grid.Sheet]map[uint64]bool{}
	for i, before := range sheets[Old] {
		for j, after := range sheets[New] {
			if targets[i] != None || taken[j] || before.Chart != after.Chart || len(candidates) > mostPairs && before.ID != after.ID {
				continue
			}
			for _, s := range []*grid.Sheet{before, after} {
				if samples[s] == nil {
					samples[s] = s.Sample()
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

// PairLines pairs the rows and the columns. Formulas are told apart by how they are written and, if byResult, by their stored results.
func (s *SheetPair) PairLines(byResult bool) {
	var size [2][2]int
	for side, sheet := range s.Sheets {
		if sheet != nil {
			size[side] = [2]int{sheet.Height(), sheet.Width()}
		}
	}
	rows, cols := pairing.Straight(size[Old][grid.Rows], size[New][grid.Rows]), pairing.Straight(size[Old][grid.Columns], size[New][grid.Columns])
	if s.Both() && !s.Sheets[Old].SameCells(s.Sheets[New]) {
		var tables [2]*pairing.Table
		inParallel(len(tables), func(side int) { tables[side] = s.Sheets[side].Keys(s.alignment.DecimalMarksDiffer, byResult) })
		m := pairing.Match(tables[Old], tables[New])
		rows, cols, s.Displaced = m.Rows, m.Columns, m.Displaced
	}
	for direction, matching := range []*pairing.Axis{rows, cols} {
		s.Pairs[direction] = matching.Pairs()
		s.Axes[direction] = newAxis(matching, s.Pairs[direction])
	}
}

// inParallel does n pieces of work. A panic comes back to the caller, who reports it.
func inParallel(n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() (err error) {
			defer func() {
				if r := recover(); r != nil {
					err = fmt.Errorf("%v", r)
				}
			}()
			work(i)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
}
