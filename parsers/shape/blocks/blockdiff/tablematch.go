package blockdiff

import (
	"slices"

	"docket/parsers/align"
	"docket/parsers/align/pairing"
	"docket/parsers/shape/blocks"
)

func byColumn(row *blocks.Block) map[int]*blocks.Block {
	cells := map[int]*blocks.Block{}
	for _, cell := range childrenOf(row) {
		cells[cell.Column] = cell
	}
	return cells
}

// texts returns the text of every cell. The columns that a merged cell covers are empty.
func texts(rows []*blocks.Block) [][]string {
	grid, width := make([][]string, len(rows)), blocks.Width(rows)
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
func alignTable(a, b []*blocks.Block) (rows, columns []link) {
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
		m.joinBest(h, func(x, y *blocks.Block) float64 { return m.likeness(x, y) - alike })
	}
	for _, h := range m.gaps() {
		m.joinBest(h, inPlace)
	}
	across := matcherOf(byColumn, make([]*blocks.Block, blocks.Width(a)), make([]*blocks.Block, blocks.Width(b)))
	for _, h := range across.gaps() {
		olds, news := free(across.toB, h.A, h.ALen), free(across.toA, h.B, h.BLen)
		for i := range min(len(olds), len(news)) {
			across.join(olds[i], news[i])
		}
	}
	return m.links(), across.links()
}

// matcherOf starts from the pairs of an axis.
func matcherOf(axis *pairing.Axis, a, b []*blocks.Block) *matcher {
	m := &matcher{a: a, b: b, toB: unmatched(len(a)), toA: unmatched(len(b)), moved: map[int]bool{}, sketches: map[*blocks.Block]*align.Sketch{}}
	for j := range b {
		if i := axis.Other(pairing.New, j); i != pairing.None {
			m.join(i, j)
			m.moved[j] = axis.Moved(j)
		}
	}
	return m
}
