package griddiff

import "iter"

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
		if n := len(blocks) - 1; n >= 0 && blocks[n].from.Row == b.from.Row && blocks[n].to == (Spot{Row: b.to.Row, Col: b.to.Col - 1}) && alike(blocks[n].from, b.from) {
			blocks[n].to = b.to
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func (b block) spots() iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for row := b.from.Row; row <= b.to.Row; row++ {
			for col := b.from.Col; col <= b.to.Col; col++ {
				if !yield(Spot{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}
