package recalc

import (
	"math"
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// Calculate returns the consequences with as many results worked out as some steps allow. It
// starts with what a change reaches, and goes on to whatever else has no result.
func (c *Consequences) Calculate(steps int) *Consequences {
	w := c.calculate(calc.NewBudget(steps))
	w.tryVolatile()
	if before := c.alignment.Books[Old]; before != nil {
		for _, s := range before.Sheets {
			for row, cell := range s.FormulaCells() {
				if s.LacksResult(cell) && !w.budget.Spent() {
					w.old.Work(s, row, s.IndexOf(row, int(cell.Col)))
				}
			}
		}
	}
	w.unfinished = w.budget.Spent() && steps < grid.FullSteps
	return w.Consequences
}

// A worker fills in the results of a copy of some Consequences. It is the policy of the new version's calculation.
type worker struct {
	*Consequences
	budget   *calc.Budget
	old, new *grid.Calculation
	reach    *grid.Reach
	// savedResultWrong is set once a result that a spreadsheet program is said to have saved proves old.
	savedResultWrong bool
	// steady has the places that were found to hold the same results as before, or not to.
	steady map[grid.Place]bool
}

// calculate works out what a change reaches, and again for as long as that proves to be more than was known.
func (c *Consequences) calculate(budget *calc.Budget) *worker {
	w := &worker{Consequences: new(*c), budget: budget}
	before, after := c.alignment.Books[Old], c.alignment.Books[New]
	if before != nil {
		w.old = before.Missing(budget)
		w.worked[Old] = w.old.Results
	}
	if after == nil {
		return w
	}
	w.reach = grid.NewReach(after)
	for {
		w.new, w.steady = grid.NewCalculation(w.reach, budget, w), map[grid.Place]bool{}
		w.worked[New] = w.new.Results
		w.eachOutdated(func(s *grid.Sheet, row, i int) { w.new.Work(s, row, i) })
		switch grown := w.new.Settle(); {
		case grown != nil:
			w.spilled = slices.Concat(w.spilled, grown)
		case w.savedResultWrong && !w.distrusted:
			w.distrusted = true
		default:
			return w
		}
		w.mark()
	}
}

// Stands is the result of a formula that no change reaches.
func (w *worker) Stands(sheet *grid.Sheet, row, i int) (grid.Result, bool) {
	cell := sheet.ByIndex(i)
	switch {
	case w.Outdated(sheet, i):
		return grid.Result{}, false
	case !sheet.LacksResult(cell):
		return grid.Result{Value: sheet.Value(cell)}, true
	}
	s := w.alignment.Of(New, sheet)
	oldRow, j := s.Counterpart(row, cell)
	return w.before(s, oldRow, j), j >= 0
}

func (w *worker) before(s *gridmatch.SheetPair, oldRow, j int) grid.Result {
	if j < 0 {
		return grid.Result{}
	}
	return w.old.Work(s.Sheets[Old], oldRow, j)
}

// Decide keeps a stored result wherever it can. It takes another from the calculator only
// if that gives the old version's stored result for the same formula, or there is none to go by.
func (w *worker) Decide(c *grid.Calculation, sheet *grid.Sheet, row, i int) (grid.Result, error) {
	s, cell := w.alignment.Of(New, sheet), sheet.ByIndex(i)
	oldRow, j := s.Counterpart(row, cell)
	then, stored := w.before(s, oldRow, j), grid.Result{Value: sheet.Value(cell)}
	saved := w.recalculated() && cell.Content != grid.Nothing
	if saved && (j < 0 || !grid.SameResult(then.Value, stored.Value)) {
		return stored, nil
	}
	answer, err := c.Evaluate(sheet, row, cell)
	if err != nil {
		return grid.Result{}, err
	}
	now, comparable := answer.Result, j >= 0 && then.State != grid.Unknown
	same := comparable && now.State != grid.Unknown && grid.SameResult(now.Value, then.Value)
	if !same && now.State != grid.Unknown && cell.Content != grid.Nothing && grid.SameResult(now.Value, stored.Value) {
		return stored, nil
	}
	if !same && comparable && s.Sheets[Old].ByIndex(j).Formula != 0 && !w.wasTyped(s, row, cell) {
		if now.State != grid.Unknown && then.State == grid.Stored && !reproduces(w.old.Again(s.Sheets[Old], oldRow, s.Sheets[Old].ByIndex(j)), then.Value) {
			now = grid.NewGap(sheet, row, int(cell.Col), &calc.Declined{Reason: "had a stored result that Docket cannot reproduce"})
		}
		if now.State == grid.Unknown || reproduces(answer, then.Value) {
			if same, err = w.readsTheSame(c, sheet, row, i); err != nil {
				return grid.Result{}, err
			}
		}
	}
	if same {
		now = grid.Result{Value: then.Value, State: grid.Worked}
	}
	switch {
	case now.State == grid.Unknown && saved, now.State != grid.Unknown && cell.Content != grid.Nothing && grid.SameResult(now.Value, stored.Value):
		return stored, nil
	case now.State != grid.Unknown && saved && reproduces(answer, stored.Value):
		return stored, nil
	}
	w.savedResultWrong = w.savedResultWrong || saved
	return now, nil
}

// reproduces reports whether an answer is what another program stored, but for the way that each rounds.
func reproduces(answer grid.Answer, stored formula.Value) bool {
	tolerance := 1e-10
	if answer.Estimate {
		tolerance = 1e-6
	}
	if answer.Kind == formula.Number && stored.Kind == formula.Number {
		return math.Abs(answer.Num-stored.Num) <= tolerance*max(1, math.Abs(stored.Num))
	}
	return answer.State != grid.Unknown && grid.SameResult(answer.Value, stored)
}

// readsTheSame reports whether a formula is reached only through others, none of whose results has changed.
func (w *worker) readsTheSame(c *grid.Calculation, sheet *grid.Sheet, row, i int) (bool, error) {
	cell := sheet.ByIndex(i)
	if w.outdated[sheet.Index][i] == directly {
		return false, nil
	}
	for input := range sheet.Inputs(sheet.Formulas[cell.Formula], row, int(cell.Col)) {
		if same, err := w.isSteady(c, input); !same {
			return false, err
		}
	}
	return true, nil
}

func (w *worker) isSteady(c *grid.Calculation, p grid.Place) (bool, error) {
	if steady, known := w.steady[p]; known {
		return steady, nil
	}
	sheet, s, steady := p.Sheet, w.alignment.Of(New, p.Sheet), true
	for row := p.Area.Top; steady && row <= min(p.Area.Bottom, sheet.Height()-1); row++ {
		cells := sheet.Between(row, p.Area.Left, p.Area.Right)
		steady = w.budget.Spend(1 + len(cells))
		for _, cell := range cells {
			if i := sheet.IndexOf(row, int(cell.Col)); steady && w.Outdated(sheet, i) {
				now, err := c.Need(sheet, row, i)
				if err != nil {
					return false, err
				}
				oldRow, j := s.Counterpart(row, cell)
				then := w.before(s, oldRow, j)
				steady = j >= 0 && now.State != grid.Unknown && then.State != grid.Unknown && now.Value == then.Value
			}
		}
	}
	if !p.Area.Single() {
		w.steady[p] = steady
	}
	return steady, nil
}

func (w *worker) wasTyped(s *gridmatch.SheetPair, row int, cell grid.Cell) bool {
	_, found := slices.BinarySearchFunc(w.changes[s.Index].Typed, s.SpotOf(New, row, int(cell.Col)), gridmatch.Spot.Compare)
	return found
}
