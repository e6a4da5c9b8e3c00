package grid

import (
	"cmp"
	"iter"
	"slices"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// A Spill is the result of an array formula, and the place that it fills.
type Spill struct {
	Place
	Formula *formula.Formula
	// Wanted is the area that it would fill if nothing were in the way.
	Wanted formula.Area

	answer calc.Answer
	gap    *Gap
}

// Blocked reports whether the formula shows #SPILL! for want of room.
func (p *Spill) Blocked() bool { return p.Area != p.Wanted }

// At is the result in a cell. Outside the place it is empty.
func (p *Spill) At(row, col int) Result {
	switch {
	case p.gap != nil:
		return Result{State: Unknown, Gap: p.gap}
	case !p.Area.Has(row, col):
		return Result{State: Worked}
	case p.Blocked():
		return Result{Value: formula.Value{Kind: formula.Error, Str: calc.SpillError}, State: Worked}
	}
	return Result{Value: p.answer.At(row-p.Area.Top, col-p.Area.Left), State: Worked}
}

// AbsentCells yields the row and column of each cell that the formula fills and the file does not have.
func (p *Spill) AbsentCells() iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		for row := p.Area.Top; row <= p.Area.Bottom; row++ {
			for col := p.Area.Left; col <= p.Area.Right; col++ {
				if p.Sheet.IndexOf(row, col) < 0 && !yield(row, col) {
					return
				}
			}
		}
	}
}

func anchorOf(s *Sheet, f *formula.Formula) Place {
	return Place{Sheet: s, Area: formula.CellAt(f.Array.Top, f.Array.Left)}
}

// array works out an array formula, once for all its cells.
func (c *Calculation) array(s *Sheet, f *formula.Formula) (*Spill, error) {
	if known := c.arrays[anchorOf(s, f)]; known != nil {
		return known, nil
	}
	area := *f.Array
	answer, failed, err := c.evaluate(s, f, area.Top, area.Left)
	if err != nil {
		return nil, err
	}
	if rows, cols := answer.Size(); f.Dynamic && failed.Gap == nil {
		area.Bottom, area.Right = area.Top+rows-1, area.Left+cols-1
	}
	p := &Spill{Place{Sheet: s, Area: area}, f, area, answer, failed.Gap}
	switch {
	case p.gap != nil:
	case area != *f.Array && s.obstructs(area, f):
		p.Area = anchorOf(s, f).Area
	case area.Size() > mostSpilled:
		p.gap = NewGap(s, area.Top, area.Left, &calc.Declined{Reason: "fills more than a million cells"}).Gap
	case !s.fills(area) && !c.budget.Spend(area.Size()*stepsToAddCell):
		p.gap = NewGap(s, area.Top, area.Left, calc.ErrSpent).Gap
	case c.reach.contested[anchorOf(s, f)]:
		p.gap = NewGap(s, area.Top, area.Left, &calc.Declined{Reason: "spills into cells that another formula may spill into"}).Gap
	}
	c.arrays[anchorOf(s, f)] = p
	return p, nil //nolint:nilerr // A gap is kept with the spill.
}

const mostSpilled, stepsToAddCell = 1_000_000, 256

// obstructs reports whether something keeps a formula from spilling over an area.
func (s *Sheet) obstructs(area formula.Area, f *formula.Formula) bool {
	if area.Single() {
		return false
	}
	for row := area.Top; row <= min(area.Bottom, s.Height()-1); row++ {
		if slices.ContainsFunc(s.Between(row, area.Left, area.Right), func(c Cell) bool { return s.Formulas[c.Formula] != f }) {
			return true
		}
	}
	return area.Bottom >= formula.MaxRows || area.Right >= formula.MaxCols || slices.ContainsFunc(s.Features, func(other Feature) bool {
		return (other.What == WhatMerge || other.What == WhatTable) && slices.ContainsFunc(other.Areas, area.Meets)
	})
}

// current is the result of an array formula as its first cell was decided on, or nil if what the file stores stands.
func (c *Calculation) current(s *Sheet, f *formula.Formula) (*Spill, error) {
	anchor := anchorOf(s, f)
	i := s.IndexOf(f.Array.Top, f.Array.Left)
	switch result, err := c.Need(s, f.Array.Top, i); {
	case err != nil || i < 0:
		return nil, err
	case result.State == Unknown:
		return &Spill{gap: result.Gap}, nil
	case c.arrays[anchor] == nil && s.LacksResult(s.ByIndex(i)):
		return c.array(s, f)
	case c.arrays[anchor] != nil && SameResult(c.arrays[anchor].At(f.Array.Top, f.Array.Left).Value, result.Value):
		return c.arrays[anchor], nil
	}
	return nil, nil
}

// absent is the value of a cell that the file does not have, which an array formula may fill all the same.
func (c *Calculation) absent(s *Sheet, row, col int) (Result, error) {
	f := c.reach.sheets[s.Index].at(row, col)
	if f == nil {
		return Result{}, nil
	}
	spill, err := c.current(s, f)
	if spill == nil {
		return Result{}, err
	}
	return spill.At(row, col), nil
}

// Settle ends a calculation, and lists its Spills. If some have grown, what was read from their new cells
// was wrong: it returns those, which its Reach now has, and the work must be done again.
func (c *Calculation) Settle() (grown []Place) {
	for anchor, p := range c.arrays {
		first, decided := c.Results.Get(anchor.Sheet, anchor.Sheet.IndexOf(p.Area.Top, p.Area.Left))
		if decided && first.State != Unknown && p.gap == nil && (p.Area != *p.Formula.Array || p.Blocked() || !p.Sheet.fills(p.Area)) {
			c.Results.Spills = append(c.Results.Spills, p)
		}
	}
	slices.SortFunc(c.Results.Spills, func(a, b *Spill) int {
		return cmp.Or(a.Sheet.Index-b.Sheet.Index, a.Area.Top-b.Area.Top, a.Area.Left-b.Area.Left)
	})
	return c.reach.grow(c.Results.Spills)
}

// fills reports whether the file has every cell of an area.
func (s *Sheet) fills(area formula.Area) bool {
	for row := area.Top; row <= area.Bottom; row++ {
		if len(s.Between(row, area.Left, area.Right)) <= area.Right-area.Left {
			return false
		}
	}
	return true
}
