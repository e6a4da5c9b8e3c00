package textview

import (
	"slices"
	"sort"

	"docket/parsers/shape/text"
)

const (
	// contextLines stay in view on either side of a change.
	contextLines = 3
	// minFold is the fewest lines worth hiding.
	minFold = 2
)

// shows says which of a row's lines are drawn.
type shows uint8

const (
	showBoth shows = iota
	showOld
	showNew
	// showInTurn is for a run only: each old line, then the one it became.
	showInTurn
	showFold
)

// A row is a line with its counterpart, or a fold with the first lines it hides.
type row struct {
	kind  text.Kind
	shows shows
	line  [2]int
	// n is 1, or the number of lines folded.
	n int
}

// draws reports whether the row stands for its line of a side, and is not merely paired with it.
func (r row) draws(s side) bool {
	return r.line[s] != none && r.shows != [...]shows{oldSide: showNew, newSide: showOld}[s]
}

// side is the side that the row is known by: the new one, if it draws that.
func (r row) side() side {
	if r.draws(newSide) {
		return newSide
	}
	return oldSide
}

func (r row) within(p place) bool {
	return r.draws(p.side) && r.line[p.side] < p.End && r.line[p.side]+r.n > p.Start
}

// A run is rows that follow each other in the file and are drawn alike.
type run struct {
	text.Block
	shows shows
	first int
}

func (r run) rows() int {
	switch r.shows {
	case showFold:
		return 1
	case showInTurn:
		return 2 * r.N
	}
	return r.N
}

func (r run) row(i int) row {
	out := row{kind: r.Kind, shows: r.shows, line: [2]int{none, none}, n: 1}
	switch r.shows {
	case showFold:
		out.n = r.N
	case showInTurn:
		out.shows, i = showOld+shows(i%2), i/2
	}
	if r.Kind.InOld() {
		out.line[oldSide] = r.A + i
	}
	if r.Kind.InNew() {
		out.line[newSide] = r.B + i
	}
	return out
}

// folds records which folds were opened. Both maps are keyed by a line of the
// new version: the first that a fold hides, or a long line with folds inside it.
type folds struct {
	all         bool
	runs, lines map[int]bool
}

func openIn(set *map[int]bool, line int) {
	if *set == nil {
		*set = map[int]bool{}
	}
	(*set)[line] = true
}

// A rowIndex numbers the rows of a view, at a cost that follows the number of
// changes and not of lines.
type rowIndex struct {
	runs []run
	rows int
	// changes holds the first row of each stretch of changed lines.
	changes []int
}

func newRowIndex(blocks []text.Block, split bool, opened folds) rowIndex {
	var o rowIndex
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if b.Kind != text.Same && (i == 0 || blocks[i-1].Kind == text.Same) {
			o.changes = append(o.changes, o.rows)
		}
		switch {
		case b.Kind == text.Same:
			o.addSame(b, i > 0, i < len(blocks)-1, opened)
		case split:
			o.add(b, showBoth)
		case b.Kind == text.Edited:
			o.add(b, showInTurn)
		default:
			i += o.addRewrite(blocks[i:]) - 1
		}
	}
	return o
}

func (o *rowIndex) add(b text.Block, how shows) {
	if b.N > 0 {
		r := run{b, how, o.rows}
		o.runs, o.rows = append(o.runs, r), o.rows+r.rows()
	}
}

func (o *rowIndex) addSame(b text.Block, afterChange, beforeChange bool, opened folds) {
	from, to := 0, b.N
	if afterChange {
		from += contextLines
	}
	if beforeChange {
		to -= contextLines
	}
	if to-from < minFold || opened.all || opened.runs[b.B+from] {
		o.add(b, showBoth)
		return
	}
	o.add(text.Block{A: b.A, B: b.B, N: from}, showBoth)
	o.add(text.Block{A: b.A + from, B: b.B + from, N: to - from}, showFold)
	o.add(text.Block{A: b.A + to, B: b.B + to, N: b.N - to}, showBoth)
}

// addRewrite adds the leading blocks whose lines do not resemble each other, all
// the old text before all the new, and returns how many it took.
func (o *rowIndex) addRewrite(blocks []text.Block) int {
	if n := slices.IndexFunc(blocks, func(b text.Block) bool { return b.Kind == text.Same || b.Kind == text.Edited }); n >= 0 {
		blocks = blocks[:n]
	}
	for _, b := range blocks {
		if b.Kind.InOld() {
			o.add(b, showOld)
		}
	}
	for _, b := range blocks {
		if b.Kind.InNew() {
			o.add(b, showNew)
		}
	}
	return len(blocks)
}

func (o *rowIndex) runAt(i int) int {
	return sort.Search(len(o.runs), func(k int) bool { return o.runs[k].first > i }) - 1
}

func (o *rowIndex) row(i int) row {
	r := o.runs[o.runAt(i)]
	return r.row(i - r.first)
}

// find returns the row that draws, or folds, a line that exists.
func (o *rowIndex) find(s side, line int) int {
	for _, r := range o.runs {
		first, step := 0, 1
		switch r.shows {
		case showInTurn:
			first, step = int(s), 2
		case showFold:
			step = 0
		}
		head := r.row(first)
		if i := line - head.line[s]; head.draws(s) && i >= 0 && i < r.N {
			return r.first + first + i*step
		}
	}
	return 0
}

// span returns the lines of a side that some rows hold or are paired with.
func (o *rowIndex) span(s side, from, to int) (lines text.Range) {
	for _, r := range o.runs[o.runAt(from) : o.runAt(to)+1] {
		first, last := r.row(max(0, from-r.first)), r.row(min(r.rows()-1, to-r.first))
		if first.line[s] == none {
			continue
		}
		if lines.End == 0 || first.line[s] < lines.Start {
			lines.Start = first.line[s]
		}
		lines.End = max(lines.End, last.line[s]+last.n)
	}
	return lines
}
