package blockdiff

import (
	"slices"

	"docket/parsers/align"
	"docket/parsers/align/pairing"
	"docket/parsers/doc"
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
// It has a sentence for each new cell whose value has parted from its label.
func alignTable(a, b []*blocks.Block) (rows, columns []link, displaced map[*blocks.Block]string) {
	textsA, textsB := texts(a), texts(b)
	matching := pairing.Strings(textsA, textsB)
	displaced = map[*blocks.Block]string{}
	for at, d := range matching.Displaced {
		displaced[byColumn(b[at[0]])[at[1]]] = d.Sentence(func(label pairing.Cell) string { return textsA[label[0]][label[1]] })
	}
	m := matcherOf(matching.Rows, a, b)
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
	across := matcherOf(matching.Columns, make([]*blocks.Block, blocks.Width(a)), make([]*blocks.Block, blocks.Width(b)))
	for _, h := range across.gaps() {
		olds, news := free(across.toB, h.A, h.ALen), free(across.toA, h.B, h.BLen)
		for i := range min(len(olds), len(news)) {
			across.join(olds[i], news[i])
		}
	}
	return m.links(), across.links(), displaced
}

// flagDisplaced marks the changed paragraphs of a cell whose value has parted from its label.
func (p *Pair) flagDisplaced(sentence string) {
	for _, child := range p.Children {
		if sentence != "" && child.New != nil && child.ChangedItself() {
			child.Remarks, child.Flags = append(child.Remarks, sentence), append(child.Flags, doc.FlagFiguresMoved)
		}
	}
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
