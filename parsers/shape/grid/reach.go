package grid

import (
	"cmp"
	"slices"
	"sort"

	"docket/parsers/sheet/formula"
)

// A Reach has the cells that a book's array formulas may fill, beyond those that its file has.
type Reach struct {
	book   *Book
	sheets []sheetReach
	// contested are the first cells of those whose areas overlap, or go on growing.
	contested map[Place]bool
	rounds    int
}

type sheetReach struct {
	areas map[*formula.Formula]formula.Area
	// byColumn has the formulas that reach each column, from the top down.
	byColumn map[int][]*formula.Formula
	size     [2]int
}

// NewReach starts with the areas that the file gives.
func NewReach(b *Book) *Reach {
	r := &Reach{book: b, sheets: make([]sheetReach, len(b.Sheets)), contested: map[Place]bool{}}
	for _, s := range b.Sheets {
		r.sheets[s.Index].areas = map[*formula.Formula]formula.Area{}
		for _, f := range s.Formulas[1:] {
			if f.Array != nil && f.Array.Size() <= mostSpilled && !s.fills(*f.Array) {
				r.sheets[s.Index].areas[f] = *f.Array
			}
		}
		r.arrange(s)
	}
	return r
}

func (r *Reach) arrange(s *Sheet) {
	in := &r.sheets[s.Index]
	in.byColumn, in.size = map[int][]*formula.Formula{}, [2]int{s.Height(), s.Width()}
	for f, area := range in.areas {
		in.size = [2]int{max(in.size[Rows], area.Bottom+1), max(in.size[Columns], area.Right+1)}
		for col := area.Left; col <= area.Right; col++ {
			in.byColumn[col] = append(in.byColumn[col], f)
		}
	}
	for _, all := range in.byColumn {
		slices.SortFunc(all, func(f, g *formula.Formula) int { return cmp.Or(f.Array.Top-g.Array.Top, f.Array.Left-g.Array.Left) })
		lowest := all[0]
		for _, f := range all[1:] {
			if f.Array.Top <= in.areas[lowest].Bottom {
				r.contested[anchorOf(s, f)], r.contested[anchorOf(s, lowest)] = true, true
			}
			if in.areas[f].Bottom > in.areas[lowest].Bottom {
				lowest = f
			}
		}
	}
}

func (in *sheetReach) at(row, col int) *formula.Formula {
	if len(in.byColumn) == 0 {
		return nil
	}
	all := in.byColumn[col]
	if i := sort.Search(len(all), func(i int) bool { return all[i].Array.Top > row }); i > 0 && in.areas[all[i-1]].Has(row, col) {
		return all[i-1]
	}
	return nil
}

func (r *Reach) grow(spills []*Spill) (grown []Place) {
	const mostRounds = 16
	r.rounds++
	for _, p := range spills {
		areas := r.sheets[p.Sheet.Index].areas
		known, ok := areas[p.Formula]
		if !ok {
			known = *p.Formula.Array
		}
		if known.Union(p.Area) != known {
			areas[p.Formula], grown = known.Union(p.Area), append(grown, p.Place)
			r.contested[anchorOf(p.Sheet, p.Formula)] = r.rounds > mostRounds
		}
	}
	for _, s := range r.book.Sheets {
		if slices.ContainsFunc(grown, func(p Place) bool { return p.Sheet == s }) {
			r.arrange(s)
		}
	}
	return grown
}
