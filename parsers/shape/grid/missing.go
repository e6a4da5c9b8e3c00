package grid

import (
	"iter"
	"slices"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// missing is the policy that works out the results which a book lacks, and takes all others as they are stored.
type missing struct{}

// Stands is a stored result.
func (missing) Stands(s *Sheet, _, i int) (Result, bool) {
	c := s.ByIndex(i)
	return Result{Value: s.Value(c)}, !s.LacksResult(c)
}

// Decide takes the calculator's answer.
func (missing) Decide(c *Calculation, s *Sheet, row, i int) (Result, error) {
	cell := s.ByIndex(i)
	answer, err := c.Evaluate(s, row, cell)
	if answer.State == Worked && cell.Content != Nothing && SameResult(answer.Value, s.Value(cell)) {
		return Result{Value: s.Value(cell)}, err
	}
	return answer.Result, err
}

// Missing starts a calculation of the results that the book lacks. It has found where its formulas spill.
func (b *Book) Missing(budget *calc.Budget) *Calculation {
	for reach := NewReach(b); ; {
		c := NewCalculation(reach, budget, missing{})
		for _, s := range b.Sheets {
			for _, f := range s.Formulas[1:] {
				if f.Array != nil {
					c.Work(s, f.Array.Top, s.IndexOf(f.Array.Top, f.Array.Left))
				}
			}
		}
		if c.Settle() == nil {
			return c
		}
	}
}

// results returns those that the book lacks.
func (b *Book) results() *Results {
	b.resultsOnce.Do(func() {
		c := b.Missing(calc.NewBudget(FullSteps))
		for _, s := range b.Sheets {
			for row, cell := range s.FormulaCells() {
				c.Work(s, row, s.IndexOf(row, int(cell.Col)))
			}
		}
		b.worked = c.Results
	})
	return b.worked
}

// spillsOn lists the array formulas of a sheet that fill cells which the file does not have.
func (s *Sheet) spillsOn() (spills []*Spill) {
	for _, f := range s.Formulas[1:] {
		if f.Array == nil || !s.LacksResult(s.At(f.Array.Top, f.Array.Left)) {
			continue
		}
		for _, p := range s.Book.results().Spills {
			if p.Sheet == s {
				spills = append(spills, p)
			}
		}
		break
	}
	return spills
}

// A currentCell is a cell with its result, and the formula that gives that.
type currentCell struct {
	Cell
	Result
	formula *formula.Formula
}

// cellsAndResults yields, with its row, each cell that holds something or that a formula spills into.
func (p Place) cellsAndResults() iter.Seq2[int, currentCell] {
	return func(yield func(int, currentCell) bool) {
		s, area, spills := p.Sheet, p.Area, p.Sheet.spillsOn()
		if p == s.All() {
			area.Bottom, area.Right = formula.MaxRows, MaxColumns
		}
		var open []*Spill
		var cells []currentCell
		for row := area.Top; row <= area.Bottom && (row < s.Height() || len(open)+len(spills) > 0); row++ {
			cells = cells[:0]
			for _, c := range s.Between(row, area.Left, area.Right) {
				result := Result{Value: s.Value(c)}
				if s.LacksResult(c) {
					result = s.Book.results().At(s, s.IndexOf(row, int(c.Col)))
				}
				if result != (Result{State: Worked}) {
					cells = append(cells, currentCell{c, result, s.Formulas[c.Formula]})
				}
			}
			for ; len(spills) > 0 && spills[0].Area.Top <= row; spills = spills[1:] {
				open = append(open, spills[0])
			}
			open = slices.DeleteFunc(open, func(spill *Spill) bool { return spill.Area.Bottom < row })
			for _, spill := range open {
				for col := max(area.Left, spill.Area.Left); col <= min(area.Right, spill.Area.Right); col++ {
					if s.IndexOf(row, col) < 0 {
						c := Cell{Content: Nothing, Col: uint16(col), Style: s.At(spill.Area.Top, spill.Area.Left).Style}
						cells = append(cells, currentCell{c, spill.At(row, col), spill.Formula})
					}
				}
			}
			if len(open) > 0 {
				slices.SortFunc(cells, func(a, b currentCell) int { return int(a.Col) - int(b.Col) })
			}
			for _, c := range cells {
				if !yield(row, c) {
					return
				}
			}
		}
	}
}
