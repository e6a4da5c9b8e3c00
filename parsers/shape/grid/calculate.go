package grid

import (
	"context"
	"strings"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// A budget bounds the work of calculating, in steps and in time.
type budget struct {
	ctx          context.Context //nolint:containedctx // It lives for one call.
	steps, since int
}

// quickBudget is counted in steps alone, so that two files always give the same comparison.
func quickBudget() budget { return budget{ctx: context.Background(), steps: 1 << 20} }

func (b *budget) spent() bool { return b.steps <= 0 }

func (b *budget) spend(steps int) bool {
	const checkEvery = 1 << 14
	if b.steps, b.since = b.steps-steps, b.since+steps; b.since > checkEvery {
		if b.since = 0; b.ctx.Err() != nil {
			b.steps = 0
		}
	}
	return !b.spent()
}

// A worker fills in the results that the files lack, or hold out of date.
type worker struct {
	*Diff
	budget     *budget
	calculator calc.Calculator
	versions   [2]calc.Book
	// tried marks, by version, sheet and cell index, what is being worked out or has been.
	tried [2][][]bool
	depth int
	// caught is set once a result that a spreadsheet program is said to have saved proves old.
	caught bool
}

func (d *Diff) newWorker(b *budget) *worker {
	w := &worker{Diff: d, budget: b, calculator: calc.Calculator{Spend: b.spend}}
	for side, book := range d.Books {
		if book != nil {
			w.versions[side], w.tried[side] = version{w, book, side}, make([][]bool, len(book.Sheets))
		}
	}
	for _, s := range d.Sheets {
		s.results = [2]map[int32]Result{{}, {}}
	}
	return w
}

// calculate starts with what a change reaches, and goes on to whatever else has no result.
func (d *Diff) calculate(b *budget) {
	w := d.newWorker(b)
	for _, urgent := range [2]bool{true, false} {
		for _, s := range d.Sheets {
			side := map[bool]int{true: New, false: Old}[s.Sheets[New] != nil]
			for row, c := range s.Sheet().formulaCells() {
				if i := s.Sheet().index(row, int(c.Col)); b.spent() {
					break
				} else if urgent == s.isDirty(i) {
					w.work(s, side, row, i)
				}
			}
		}
	}
	if w.caught && !d.distrusted {
		d.distrusted = true
		d.calculate(b)
	}
}

// work returns the result of a version's cell, by its index or -1, working it out if need be.
func (w *worker) work(s *SheetDiff, side, row, i int) Result {
	const deepest = 4000
	if i < 0 || s.Sheets[side].cells[i].Formula == 0 {
		return s.resultAt(side, row, i)
	}
	sheet := s.Sheets[side]
	c, dirty := sheet.cells[i], side == New && s.isDirty(i)
	if !dirty && c.Content != Nothing && !sheet.Book.Unsettled {
		return Result{Value: sheet.Value(c)}
	}
	tried := &w.tried[side][sheet.Index]
	if *tried == nil {
		*tried = make([]bool, sheet.Count())
	}
	if (*tried)[i] || w.depth >= deepest {
		return s.resultAt(side, row, i)
	}
	(*tried)[i] = true
	w.depth++
	defer func() { w.depth-- }()
	if side == Old {
		w.workOld(s, row, i)
		return s.resultAt(side, row, i)
	}
	oldRow, j := s.counterpart(row, c)
	if w.work(s, Old, oldRow, j); dirty {
		w.workNew(s, row, i)
	}
	return s.resultAt(side, row, i)
}

func (w *worker) evaluate(side int, sheet *Sheet, row int, c Cell) (calc.Answer, bool) {
	if sheet.Book.Rounds {
		return calc.Answer{}, false
	}
	return w.calculator.Evaluate(w.versions[side], sheet.Formulas[c.Formula], sheet.Index, row, int(c.Col))
}

func (w *worker) workOld(s *SheetDiff, row, i int) {
	sheet := s.Sheets[Old]
	c := sheet.cells[i]
	switch answer, ok := w.evaluate(Old, sheet, row, c); {
	case ok && sameResult(answer.Value, sheet.Value(c)):
		s.results[Old][int32(i)] = Result{Value: sheet.Value(c)}
	case ok && answer.Proven:
		s.results[Old][int32(i)] = Result{answer.Value, Worked}
	}
}

// workNew trusts a calculation if the same formula gives the old version's stored result or,
// where there is none to go by, if it uses only functions that are proven.
func (w *worker) workNew(s *SheetDiff, row, i int) {
	sheet := s.Sheets[New]
	c := sheet.cells[i]
	oldRow, j := s.counterpart(row, c)
	then, stored := s.resultAt(Old, oldRow, j), sheet.Value(c)
	saved := w.recalculated() && c.Content != Nothing
	if saved && (j < 0 || !sameResult(then.Value, stored)) {
		return
	}
	answer, ok := w.evaluate(New, sheet, row, c)
	trusted := answer.Proven
	if ok && j >= 0 && s.Sheets[Old].cells[j].Formula != 0 && then.State == Stored && !s.wasTyped(s.SpotOf(New, row, int(c.Col))) {
		again, known := w.evaluate(Old, s.Sheets[Old], oldRow, s.Sheets[Old].cells[j])
		trusted = known && sameResult(again.Value, then.Value)
	}
	switch {
	case !ok || !trusted:
	case sameResult(answer.Value, stored):
		s.results[New][int32(i)] = Result{Value: stored}
	case then.State != Unknown && j >= 0 && sameResult(answer.Value, then.Value):
		s.results[New][int32(i)] = Result{then.Value, Worked}
	default:
		s.results[New][int32(i)], w.caught = Result{answer.Value, Worked}, w.caught || saved
	}
}

// A version is one of the two books, as formulas read it.
type version struct {
	worker *worker
	book   *Book
	side   int
}

func (v version) Cell(sheet, row, col int) (formula.Value, bool) {
	s := v.book.Sheets[sheet]
	r := v.worker.work(v.worker.Of(v.side, s), v.side, row, s.index(row, col))
	return r.Value, r.State != Unknown
}

func (v version) Size(sheet int) (rows, cols int) {
	return v.book.Sheets[sheet].Height(), v.book.Sheets[sheet].Width()
}

func (v version) Sheets(sheet int, scope formula.Scope) (first, last int, ok bool) {
	found := v.book.Sheets[sheet].sheetsOf(scope)
	if found == nil {
		return 0, 0, false
	}
	return found[0].Index, found[len(found)-1].Index, true
}

func (v version) Name(sheet, row int, t formula.Token) (*formula.Formula, calc.Range, bool) {
	s := v.book.Sheets[sheet]
	if def, ok := s.lookUp(t); ok && def.What == WhatName {
		return def.Formulas[0], calc.Range{}, t.Kind == formula.Name
	}
	if p, ok := s.tableArea(t, row); ok {
		return nil, calc.Range{Sheet: p.Sheet.Index, Area: p.Area}, true
	}
	return nil, calc.Range{}, false
}

func (v version) Subtotalled(sheet, row, col int) (nested, hidden bool) {
	s := v.book.Sheets[sheet]
	f := s.Formulas[s.At(row, col).Formula]
	return f != nil && strings.Contains(f.Skeleton, "SUBTOTAL("), s.Lines[Rows][row].Hidden
}

func (v version) Date1904() bool { return v.book.Date1904 }
