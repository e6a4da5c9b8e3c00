package grid

import (
	"docket/parsers/align/pairing"
	"docket/parsers/sheet/formula"
	"docket/parsers/slab"
)

// Sample returns the smallest hashes of a sheet's contents: the same ones, whatever their order.
func (s *Sheet) Sample() map[uint64]bool {
	const size = 512
	seen, limit := map[uint64]bool{}, ^uint64(0)
	for _, c := range s.cells {
		h := hashValue(s.Value(c))
		if f := s.Formulas[c.Formula]; f != nil {
			h = pairing.Hash(f.Skeleton)
		}
		h = pairing.Mix(h)
		if h > limit {
			continue
		}
		seen[h] = true
		if len(seen) > size {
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

func hashValue(v formula.Value) uint64 {
	if v.Kind == formula.Text || v.Kind == formula.Error {
		return pairing.Hash(v.Str)
	}
	// The last bits are rounded off, so that 0.1+0.2 is 0.3.
	return (uint64(Number(v.Num+0)) + 1<<7) >> 8
}

// describe tells what a cell holds, as far as labels go.
func (s *Sheet) describe(row, col int) pairing.Content {
	c := s.At(row, col)
	switch v := s.Value(c); {
	case c.Formula != 0:
	case v.Kind == formula.Text && s.Book.Dialect != nil && s.Book.Dialect.DecimalComma && figureLike(v.Str):
		if x, ok := s.Book.Figure(v); ok {
			return pairing.Content{Kind: pairing.Figure, Number: x, Numbered: true}
		}
		fallthrough
	case v.Kind == formula.Text:
		return pairing.Describe(v.Str)
	case v.Kind == formula.Number && s.Book.Style(c.Style).Format.IsDate():
		return pairing.Content{Kind: pairing.Date, Number: v.Num, Numbered: true}
	case v.Kind == formula.Number:
		return pairing.Content{Kind: pairing.Figure, Number: v.Num, Numbered: true}
	}
	return pairing.Content{}
}

// Keys returns the keys of a sheet's cells. A formula is known by its skeleton,
// since its references shift, and if byResult by its stored result as well.
func (s *Sheet) Keys(respell, byResult bool) *pairing.Table {
	if s == nil {
		return &pairing.Table{}
	}
	t := &pairing.Table{Entries: slab.Make[pairing.Entry](len(s.cells))[:len(s.cells)], Starts: s.starts, Width: s.width, Content: s.describe}
	skeletons := make([]uint64, len(s.Formulas))
	for i, f := range s.Formulas[1:] {
		skeletons[i+1] = pairing.Hash(f.Skeleton)
	}
	empty, anyEmpty := pairing.Hash(""), false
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
		anyEmpty = anyEmpty || hash == empty
	}
	if anyEmpty && s.Book.Dialect == nil {
		s.dropEmptyTexts(t)
	}
	return t
}

// dropEmptyTexts leaves out the cells that hold a text of no characters, which some programs save as empty cells.
func (s *Sheet) dropEmptyTexts(t *pairing.Table) {
	kept, starts := t.Entries[:0], make([]int32, 1, len(s.starts))
	for row := range s.Height() {
		for k, c := range s.Row(row) {
			if c.Formula != 0 || s.Value(c) != (formula.Value{Kind: formula.Text}) {
				kept = append(kept, t.Entries[int(s.starts[row])+k])
			}
		}
		starts = append(starts, int32(len(kept)))
	}
	t.Entries, t.Starts = kept, starts
}
