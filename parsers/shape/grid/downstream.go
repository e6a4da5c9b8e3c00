package grid

import "docket/parsers/sheet/formula"

// Downstream calls found once with the index of each formula's cell that reads one of some places, or
// whose formula is affected in some other way, which are direct, and then of each that reads those.
func (b *Book) Downstream(changed []Place, affected func(*formula.Formula) bool, found func(s *Sheet, i int, direct bool)) {
	index := b.readerIndex()
	if len(index.fills) == 0 {
		return
	}
	// next leads from each cell of the fills to the first, from it on, that nothing has reached.
	last := index.fills[len(index.fills)-1]
	next := make([]int32, last.first+last.n+1)
	for i := range next {
		next[i] = int32(i)
	}
	skip := func(i int) int {
		for int(next[i]) != i {
			next[i] = next[next[i]]
			i = int(next[i])
		}
		return i
	}
	direct, reached := true, []Place{}
	reach := func(f *fill, from, to int) {
		for i := skip(f.first + from); i <= f.first+to; i = skip(i) {
			start := i
			for ; i <= f.first+to && int(next[i]) == i; i++ {
				next[i] = int32(i + 1)
				found(f.sheet, f.sheet.IndexOf(f.top+i-f.first, f.col), direct)
			}
			reached = append(reached, f.place(start-f.first, i-1-f.first))
		}
	}
	for i := range index.fills {
		f := &index.fills[i]
		for g := range f.sheet.expand(f.formula) {
			if affected(g) {
				reach(f, 0, f.n-1)
			}
		}
	}
	for _, place := range changed {
		index.visit(place, reach)
	}
	for direct = false; len(reached) > 0; {
		place := reached[len(reached)-1]
		reached = reached[:len(reached)-1]
		index.visit(place, reach)
	}
}
