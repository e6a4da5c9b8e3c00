package grid

import (
	"cmp"
	"slices"

	"docket/parsers/sheet/formula"
)

// readers finds the formulas that read a cell. A formula filled down a column is
// kept once, so the index is as small as the workbook is regular.
type readers struct {
	fills []fill
	// bySheet holds what is read of each sheet.
	bySheet []readings
}

// A fill is a run of cells down a column that share a formula.
type fill struct {
	sheet       *Sheet
	formula     *formula.Formula
	col, top, n int
	// first numbers its first cell among those of all fills.
	first int
}

// A reading is one range that each cell of a fill reads.
type reading struct {
	// all is what the cells read between them. An end that slides goes down a row with each cell.
	all                     formula.Area
	fill                    int32
	topSlides, bottomSlides bool
}

// readings are sorted, and searched as a binary tree. bounds[i] covers the subtree whose root is i.
type readings struct {
	list   []reading
	bounds []formula.Area
}

func (b *Book) readerIndex() *readers {
	b.readersOnce.Do(func() {
		r := &readers{bySheet: make([]readings, len(b.Sheets))}
		for _, s := range b.Sheets {
			open := make([]int, s.Width())
			for row, c := range s.FormulaCells() {
				if i := open[c.Col] - 1; i >= 0 && r.fills[i].formula == s.Formulas[c.Formula] && r.fills[i].top+r.fills[i].n == row {
					r.fills[i].n++
				} else {
					r.fills = append(r.fills, fill{sheet: s, formula: s.Formulas[c.Formula], col: int(c.Col), top: row, n: 1})
					open[c.Col] = len(r.fills)
				}
			}
		}
		for i := range r.fills {
			if i > 0 {
				r.fills[i].first = r.fills[i-1].first + r.fills[i-1].n
			}
			r.add(i)
		}
		for i := range r.bySheet {
			r.bySheet[i].arrange()
		}
		b.readers = r
	})
	return b.readers
}

func (r *readers) add(i int) {
	f := &r.fills[i]
	firsts := slices.Collect(f.sheet.Inputs(f.formula, f.top, f.col))
	lasts := firsts
	if f.n > 1 {
		lasts = slices.Collect(f.sheet.Inputs(f.formula, f.top+f.n-1, f.col))
	}
	if len(lasts) != len(firsts) { // The fill runs out of a table.
		firsts = append(firsts, lasts...)
		for k := range firsts {
			firsts[k].Area.Top, firsts[k].Area.Bottom = 0, formula.MaxRows-1
		}
		lasts = firsts
	}
	for k, p := range firsts {
		a, z, into := p.Area, lasts[k].Area, &r.bySheet[p.Sheet.Index]
		into.list = append(into.list, reading{a.Union(z), int32(i), z.Top-a.Top == f.n-1, z.Bottom-a.Bottom == f.n-1})
	}
}

func (r *readings) arrange() {
	slices.SortFunc(r.list, func(a, b reading) int {
		return cmp.Or(a.all.Left-b.all.Left, a.all.Right-b.all.Right, a.all.Top-b.all.Top)
	})
	r.bounds = make([]formula.Area, len(r.list))
	var cover func(low, high int, with formula.Area) formula.Area
	cover = func(low, high int, with formula.Area) formula.Area {
		if low == high {
			return with
		}
		mid := (low + high) / 2
		r.bounds[mid] = cover(mid+1, high, cover(low, mid, r.list[mid].all))
		return r.bounds[mid].Union(with)
	}
	cover(0, len(r.list), formula.Area{})
}

// visit calls found with each fill that reads an area, and the first and last of its cells that do.
func (r *readers) visit(p Place, found func(f *fill, from, to int)) {
	in := &r.bySheet[p.Sheet.Index]
	var search func(low, high int)
	search = func(low, high int) {
		mid := (low + high) / 2
		if low == high || !in.bounds[mid].Meets(p.Area) {
			return
		}
		search(low, mid)
		if e := &in.list[mid]; e.all.Meets(p.Area) {
			f := &r.fills[e.fill]
			from, to := 0, f.n-1
			if e.bottomSlides {
				from = max(from, p.Area.Top-(e.all.Bottom-to))
			}
			if e.topSlides {
				to = min(to, p.Area.Bottom-e.all.Top)
			}
			found(f, from, to)
		}
		search(mid+1, high)
	}
	search(0, len(in.list))
}

// Dependents lists the formulas that read a cell, in the order of the workbook.
func (s *Sheet) Dependents(row, col int) (places []Place) {
	s.Book.readerIndex().visit(Place{Sheet: s, Area: formula.CellAt(row, col)}, func(f *fill, from, to int) {
		places = append(places, f.place(from, to))
	})
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(a.Sheet.Index-b.Sheet.Index, a.Area.Top-b.Area.Top, a.Area.Left-b.Area.Left, a.Area.Bottom-b.Area.Bottom)
	})
	return slices.Compact(places)
}

func (f *fill) place(from, to int) Place {
	return Place{Sheet: f.sheet, Area: formula.Area{Top: f.top + from, Bottom: f.top + to, Left: f.col, Right: f.col}}
}
