package grid

import (
	"iter"

	"docket/parsers/sheet/formula"
)

// SharedIndex returns a text's index in Book.Texts, if that is where it is.
func (c Content) SharedIndex() (uint32, bool) { return c.index(), c.tag() == sharedTag }

// IsOwn reports whether the content is a text or an error that its sheet keeps for one cell.
func (c Content) IsOwn() bool { return c.tag() == ownTag || c.tag() == errorTag }

// SharedUses counts, for each of Texts, the cells that hold it.
func (b *Book) SharedUses() []int32 {
	uses := make([]int32, b.Texts.Len())
	for _, s := range b.Sheets {
		for _, c := range s.cells {
			if index, shared := c.Content.SharedIndex(); shared {
				uses[index]++
			}
		}
	}
	return uses
}

// ShownTexts yields every text that a cell holds, at least once.
func (b *Book) ShownTexts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for index, n := range b.SharedUses() {
			if n > 0 && !yield(b.Texts.At(uint32(index))) {
				return
			}
		}
		for _, s := range b.Sheets {
			for _, c := range s.cells {
				if c.Content.tag() == ownTag && !yield(s.texts.At(c.Content.index())) {
					return
				}
			}
		}
	}
}

// OnlyCellIn reports whether an area's first cell holds something, and no other of its cells does.
func (s *Sheet) OnlyCellIn(area formula.Area) bool {
	count := 0
	for row := area.Top; row <= min(area.Bottom, s.Height()-1) && count < 2; row++ {
		count += len(s.Between(row, area.Left, area.Right))
	}
	return count == 1 && !s.At(area.Top, area.Left).Empty()
}
