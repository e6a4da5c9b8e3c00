package recalc

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// Calculate returns the consequences with as many results worked out as a budget allows. It
// starts with what a change reaches, and goes on to whatever else has no result.
func (c *Consequences) Calculate(budget *grid.Budget) *Consequences {
	w := c.newWorker(budget)
	for _, urgent := range [2]bool{true, false} {
		for _, s := range c.alignment.Sheets {
			sheet, work := s.Sheet(), w.workNew
			if s.Sheets[New] == nil {
				work = w.old.Work
			}
			for row, cell := range sheet.FormulaCells() {
				if budget.Spent() {
					break
				}
				if i := sheet.IndexOf(row, int(cell.Col)); urgent == (s.Sheets[New] != nil && c.Outdated(sheet, i)) {
					work(sheet, row, i)
				}
			}
		}
	}
	if w.savedResultWrong && !w.distrusted {
		w.distrusted = true
		return w.Calculate(budget)
	}
	w.unfinished = budget.Spent()
	return w.Consequences
}

// A Restatement is what a formula's cell is to store as its result. An Empty value is none.
type Restatement struct {
	Row, Col int
	Value    formula.Value
}

// Restatements lists, for each sheet of the new version and in reading order, the stored results that a change
// has outdated. Each gets a new value if the old version vouches for the calculation, and else none.
func (c *Consequences) Restatements(budget *grid.Budget) [][]Restatement {
	w, book := c.newWorker(budget), c.alignment.Books[New]
	all := make([][]Restatement, len(book.Sheets))
	for _, sheet := range book.Sheets {
		for row, cell := range sheet.FormulaCells() {
			if i := sheet.IndexOf(row, int(cell.Col)); c.Outdated(sheet, i) {
				if now := w.workNew(sheet, row, i).Value; now != sheet.Value(cell) {
					all[sheet.Index] = append(all[sheet.Index], Restatement{row, int(cell.Col), now})
				}
			}
		}
	}
	return all
}

// A worker fills in the results of a copy of some Consequences.
type worker struct {
	*Consequences
	old *grid.Missing
	new *grid.Evaluator
	// savedResultWrong is set once a result that a spreadsheet program is said to have saved proves old.
	savedResultWrong bool
}

func (c *Consequences) newWorker(budget *grid.Budget) *worker {
	w, run := &worker{Consequences: new(*c)}, grid.NewCalculation(budget)
	if before := c.alignment.Books[Old]; before != nil {
		w.old = run.Missing(before)
		w.worked[Old] = w.old.Results
	}
	if after := c.alignment.Books[New]; after != nil {
		w.new, w.worked[New] = run.Evaluator(after, w.workNew), grid.NewResults(after)
	}
	return w
}

// workNew returns the value of a cell of the new version, by its index or -1, working it out if need be.
func (w *worker) workNew(sheet *grid.Sheet, row, i int) grid.Result {
	if i < 0 {
		return grid.Result{}
	}
	cell := sheet.ByIndex(i)
	if cell.Formula == 0 || !w.Outdated(sheet, i) && !sheet.LacksResult(cell) {
		return grid.Result{Value: sheet.Value(cell)}
	}
	s := w.alignment.Of(New, sheet)
	w.new.Once(sheet, i, func() {
		if oldRow, j := s.Counterpart(row, cell); j >= 0 {
			w.old.Work(s.Sheets[Old], oldRow, j)
		}
		if w.Outdated(sheet, i) {
			w.update(s, row, i)
		}
	})
	return w.At(s, New, row, i)
}

// update trusts a calculation if the same formula gives the old version's stored result or,
// where there is none to go by, if it uses only functions that are proven.
func (w *worker) update(s *gridmatch.SheetPair, row, i int) {
	before, sheet := s.Sheets[Old], s.Sheets[New]
	cell := sheet.ByIndex(i)
	oldRow, j := s.Counterpart(row, cell)
	then, stored := w.At(s, Old, oldRow, j), sheet.Value(cell)
	saved := w.recalculated() && cell.Content != grid.Nothing
	if saved && (j < 0 || !grid.SameResult(then.Value, stored)) {
		return
	}
	answer, ok := w.new.Evaluate(sheet, row, cell)
	trusted := answer.Proven
	if ok && j >= 0 && before.ByIndex(j).Formula != 0 && then.State == grid.Stored && !w.wasTyped(s, row, cell) {
		again, known := w.old.Evaluate(before, oldRow, before.ByIndex(j))
		trusted = known && grid.SameResult(again.Value, then.Value)
	}
	switch results := w.worked[New]; {
	case !ok || !trusted:
	case grid.SameResult(answer.Value, stored):
		results.Set(sheet, i, grid.Result{Value: stored})
	case then.State != grid.Unknown && j >= 0 && grid.SameResult(answer.Value, then.Value):
		results.Set(sheet, i, grid.Result{Value: then.Value, State: grid.Worked})
	default:
		results.Set(sheet, i, grid.Result{Value: answer.Value, State: grid.Worked})
		w.savedResultWrong = w.savedResultWrong || saved
	}
}

func (w *worker) wasTyped(s *gridmatch.SheetPair, row int, cell grid.Cell) bool {
	_, found := slices.BinarySearchFunc(w.changes[s.Index].Typed, s.SpotOf(New, row, int(cell.Col)), gridmatch.Spot.Compare)
	return found
}
