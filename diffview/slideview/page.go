package slideview

import (
	"cmp"
	"slices"
	"sort"

	"docket/diffview/styled"
	"docket/themes"
)

// A row is one row of a page.
type row struct {
	// label is the left margin, which takes the cursor's colour.
	label, text styled.Line
	block, part int
	// spacer is a blank row before a block.
	spacer bool
}

// A page is one slide laid out at one width. Its rows are in order of block and part.
type page struct {
	slide int
	rows  []row
}

// extent returns a block's rows, without its spacer.
func (p *page) extent(block int) (from, to int) {
	from = sort.Search(len(p.rows), func(i int) bool { return p.rows[i].block >= block })
	to = sort.Search(len(p.rows), func(i int) bool { return p.rows[i].block > block })
	if from < to && p.rows[from].spacer {
		from++
	}
	return from, to
}

// focus returns the rows of a part from the first that is worth seeing: one with
// a match of the search, or else with a changed word.
func (p *page) focus(at position) (from, to int) {
	from, end := p.extent(at.block)
	skip, _ := slices.BinarySearchFunc(p.rows[from:end], at.part, func(r row, part int) int { return cmp.Compare(r.part, part) })
	from = min(from+skip, end-1)
	for to = from + 1; to < end && p.rows[to].part == at.part; {
		to++
	}
	for _, papers := range [][2]themes.Paper{{themes.Match, themes.Match}, {themes.AddedWord, themes.RemovedWord}} {
		if i := slices.IndexFunc(p.rows[from:to], func(r row) bool { return r.text.Has(papers[:]...) }); i >= 0 {
			return from + i, to
		}
	}
	return from, to
}
