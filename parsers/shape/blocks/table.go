package blocks

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/align/pairing"
	"docket/parsers/doc"
)

// A Column is a column of a table in both versions, counted from 0. It is -1 in
// a version that lacks it.
type Column struct {
	Old, New int
	Moved    bool
}

// table pairs the rows of a table and, by the alignment of its columns, their cells.
func (c *comparer) table(p *Pair) []*Pair {
	a, b := childrenOf(p.Old), childrenOf(p.New)
	rows, columns := alignTable(a, b)
	for _, l := range columns {
		if !l.left {
			p.Columns = append(p.Columns, Column{l.old, l.new, l.moved})
		}
	}
	cells := func(row *Pair) []*Pair {
		var pairs []*Pair
		olds, news := byColumn(row.Old), byColumn(row.New)
		for _, column := range p.Columns {
			if x, y := olds[column.Old], news[column.New]; x != nil || y != nil {
				pairs = append(pairs, c.pair(x, y, link{moved: column.Moved && x != nil && y != nil}, c.children))
			}
		}
		return pairs
	}
	pairs := make([]*Pair, len(rows))
	for i, l := range rows {
		pairs[i] = c.pair(at(a, l.old), at(b, l.new), l, cells)
	}
	return pairs
}

func byColumn(row *Block) map[int]*Block {
	cells := map[int]*Block{}
	for _, cell := range childrenOf(row) {
		cells[cell.Column] = cell
	}
	return cells
}

// Width is the number of columns of a table's rows.
func Width(rows []*Block) int {
	width := 0
	for _, row := range rows {
		if n := len(row.Children); n > 0 {
			width = max(width, row.Children[n-1].Column+max(1, row.Children[n-1].Span))
		}
	}
	return width
}

// texts returns the text of every cell. The columns that a merged cell covers are empty.
func texts(rows []*Block) [][]string {
	grid, width := make([][]string, len(rows)), Width(rows)
	for i, row := range rows {
		grid[i] = make([]string, width)
		for _, cell := range row.Children {
			grid[i][cell.Column] = cell.Content()
		}
	}
	return grid
}

// alignTable matches rows and columns as a workbook's are. That goes by equal cells,
// and cells here may be long prose, so what it leaves over is matched as paragraphs are.
func alignTable(a, b []*Block) (rows, columns []link) {
	textsA, textsB := texts(a), texts(b)
	byRow, byColumn := pairing.Strings(textsA, textsB)
	m := matcherOf(byRow, a, b)
	for j, i := range m.toA {
		if i != none && !slices.Equal(textsA[i], textsB[j]) &&
			!slices.ContainsFunc(textsA[i], func(text string) bool { return text != "" && slices.Contains(textsB[j], text) }) {
			m.toB[i], m.toA[j], m.moved[j] = none, none, false
		}
	}
	for _, h := range m.gaps() {
		m.joinBest(h, func(x, y *Block) float64 { return m.likeness(x, y) - alike })
	}
	for _, h := range m.gaps() {
		m.joinBest(h, inPlace)
	}
	across := matcherOf(byColumn, make([]*Block, Width(a)), make([]*Block, Width(b)))
	for _, h := range across.gaps() {
		olds, news := free(across.toB, h.A, h.ALen), free(across.toA, h.B, h.BLen)
		for i := range min(len(olds), len(news)) {
			across.join(olds[i], news[i])
		}
	}
	return m.links(), across.links()
}

// matcherOf starts from the pairs of an axis.
func matcherOf(axis *pairing.Axis, a, b []*Block) *matcher {
	m := &matcher{a: a, b: b, toB: unmatched(len(a)), toA: unmatched(len(b)), moved: map[int]bool{}, sketches: map[*Block]*align.Sketch{}}
	for j := range b {
		if i := axis.Other(pairing.New, j); i != pairing.None {
			m.join(i, j)
			m.moved[j] = axis.Moved(j)
		}
	}
	return m
}

// appendTable adds the changes within a table that is in both versions. A column
// that came, went or moved is one change.
func (p *Pair) appendTable(changes []doc.Change) []doc.Change {
	whole := map[[2]int]int{} // The change of a column, by its version and its number.
	for _, column := range p.Columns {
		if column.Old != none && column.New != none && !column.Moved {
			continue
		}
		c := p.change(opOf(column.Old != none, column.New != none))
		c.What, c.Before, c.After = "column", columnText(p.Old, column.Old), columnText(p.New, column.New)
		switch {
		case column.Moved:
			c.Op, c.Detail = doc.OpMove, fmt.Sprintf("Column %d is now column %d.", column.Old+1, column.New+1)
		case column.New == none:
			c.Locator, c.Detail = p.Old.Home().String(), fmt.Sprintf("Column %d.", column.Old+1)
			whole[[2]int{0, column.Old}] = len(changes)
		default:
			c.Detail = fmt.Sprintf("Column %d.", column.New+1)
			whole[[2]int{1, column.New}] = len(changes)
		}
		changes = append(changes, c)
	}
	for _, row := range p.Children {
		if !row.Both() || row.Left || !row.Differs {
			changes = row.appendChanges(changes, none)
			continue
		}
		changes = append(changes, row.edits()...)
		for _, cell := range row.Children {
			side := 1
			if cell.New == nil {
				side = 0
			}
			cover, covered := whole[[2]int{side, cell.Block().Column}]
			if !covered || cell.Both() {
				cover = none
			}
			changes = cell.appendChanges(changes, cover)
		}
	}
	return changes
}

func columnText(table *Block, column int) string {
	if column == none {
		return ""
	}
	cells := make([]string, len(table.Children))
	for i, row := range table.Children {
		if cell := byColumn(row)[column]; cell != nil {
			cells[i] = cell.Content()
		}
	}
	return strings.Join(cells, " | ")
}
