package grid

import (
	"slices"

	"docket/parsers/sheet/formula"
)

// A spreader carries changes to the formulas that read them, and on from those.
type spreader struct {
	*Diff
	waiting []Place
}

// spread finds the formulas of the new version whose results a change may reach.
func (d *Diff) spread() {
	after := d.Books[New]
	if after == nil || after == d.Books[Old] || !after.HasFormulas() {
		return
	}
	p, refiltered := &spreader{Diff: d}, false
	for _, s := range d.Sheets {
		if s.Sheets[New] != nil {
			p.seed(s)
			refiltered = refiltered || slices.ContainsFunc(s.fixed, func(e Edit) bool { return e.What == WhatRow && e.told != nil })
		}
	}
	changed := len(p.waiting) > 0 || slices.ContainsFunc(d.Sheets, (*SheetDiff).rearranged)
	if !changed && !refiltered && len(d.redefined) == 0 {
		return
	}
	index := after.index()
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
	reach := func(f *fill, from, to int) {
		s := d.Of(New, f.sheet)
		for i := skip(f.first + from); i <= f.first+to; i = skip(i) {
			start := i
			for ; i <= f.first+to && int(next[i]) == i; i++ {
				next[i], s.dirty[f.sheet.index(f.top+i-f.first, f.col)] = int32(i+1), true
			}
			p.waiting = append(p.waiting, f.place(start-f.first, i-1-f.first))
		}
	}
	for i := range index.fills {
		f := &index.fills[i]
		for g := range f.sheet.expand(f.formula) {
			if changed && g.Traits&formula.Indirect != 0 || refiltered && g.Traits&formula.Filtered != 0 ||
				slices.ContainsFunc(g.Names, func(t formula.Token) bool { return d.redefined[nameOf(t)] }) {
				reach(f, 0, f.n-1)
			}
		}
	}
	for len(p.waiting) > 0 {
		place := p.waiting[len(p.waiting)-1]
		p.waiting = p.waiting[:len(p.waiting)-1]
		index.visit(place, reach)
	}
}

func (p *spreader) seed(s *SheetDiff) {
	sheet := s.Sheets[New]
	if len(sheet.Formulas) > 1 {
		s.dirty = make([]bool, sheet.Count())
	}
	add := func(row, col int) {
		if i := sheet.index(row, col); i >= 0 && sheet.cells[i].Formula != 0 {
			s.dirty[i] = true
		}
		p.waiting = append(p.waiting, Place{Sheet: sheet, Area: formula.CellAt(row, col)})
	}
	for _, m := range s.typed {
		if row, col, _ := s.Address(New, m.Spot); m.Kind == Typed {
			add(row, col)
		}
	}
	for _, at := range s.touched {
		add(int(at.row), int(at.col))
	}
	if !p.recalculated() && !sheet.Book.Unsettled {
		for _, at := range s.restated {
			add(int(at.row), int(at.col))
		}
	}
	for direction, x := range s.axes {
		for i := 0; i < x.Len(New) && x.added > 0; i++ {
			if x.Other(New, i) == None {
				p.waiting = append(p.waiting, Place{Sheet: sheet, Area: sheet.band(direction, i, i)})
			}
		}
	}
	for row, c := range s.addedCells() {
		if c.Formula != 0 {
			s.dirty[sheet.index(row, int(c.Col))] = true
		}
	}
}

// recalculated reports whether a spreadsheet program saved the new version. A
// library that only edits a file leaves the old program's name and time in it.
func (d *Diff) recalculated() bool {
	before, after := d.Books[Old], d.Books[New]
	return after.Calculated && !d.distrusted && (before == nil || !before.Calculated || before.Saved != after.Saved)
}
