package grid

import (
	"context"
	"strings"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// QuickSteps is the work that is done on results unless more is asked for. It is counted
// in steps and not in time, so that the same files always give the same results.
const QuickSteps = 1 << 20

// A Budget bounds the work of calculating, in steps and in time.
type Budget struct {
	ctx          context.Context //nolint:containedctx // It lives for one call.
	steps, since int
}

// NewBudget allows some steps, or fewer if ctx ends.
func NewBudget(ctx context.Context, steps int) *Budget { return &Budget{ctx: ctx, steps: steps} }

// Spent reports whether no more work may be done.
func (b *Budget) Spent() bool { return b.steps <= 0 }

func (b *Budget) spend(steps int) bool {
	const checkEvery = 1 << 14
	b.steps -= steps
	b.since += steps
	if b.since > checkEvery {
		b.since = 0
		if b.ctx.Err() != nil {
			b.steps = 0
		}
	}
	return !b.Spent()
}

// A Calculation is one run of the calculator, over one book or several. It is not safe for concurrent use.
type Calculation struct {
	calculator calc.Calculator
	// depth is how many formulas are waiting for their inputs.
	depth int
}

// NewCalculation starts a run that draws on a budget.
func NewCalculation(b *Budget) *Calculation {
	return &Calculation{calculator: calc.Calculator{Spend: b.spend}}
}

// An Input gives the value of a cell that a formula reads, by its row and its IndexOf.
type Input func(s *Sheet, row, i int) Result

// An Evaluator works out the formulas of one book.
type Evaluator struct {
	run  *Calculation
	book calc.Book
	// tried marks, by sheet and cell index, what is being worked out or has been.
	tried [][]bool
}

// Evaluator returns one whose formulas read a book's cells through input.
func (c *Calculation) Evaluator(b *Book, input Input) *Evaluator {
	return &Evaluator{run: c, book: calcBook{b, input}, tried: make([][]bool, len(b.Sheets))}
}

// Once does the work for the cell of an index, unless that has been started before, as
// in a cycle, or too many formulas are already waiting for it.
func (e *Evaluator) Once(s *Sheet, i int, work func()) {
	const deepest = 4000
	if e.tried[s.Index] == nil {
		e.tried[s.Index] = make([]bool, s.Count())
	}
	if e.tried[s.Index][i] || e.run.depth >= deepest {
		return
	}
	e.tried[s.Index][i] = true
	e.run.depth++
	work()
	e.run.depth--
}

// Evaluate works out a cell's formula, or reports false if the calculator declines.
func (e *Evaluator) Evaluate(s *Sheet, row int, c Cell) (calc.Answer, bool) {
	if s.Book.Rounds {
		return calc.Answer{}, false
	}
	return e.run.calculator.Evaluate(e.book, s.Formulas[c.Formula], s.Index, row, int(c.Col))
}

// A calcBook is a book as the calculator reads it.
type calcBook struct {
	book  *Book
	input Input
}

func (b calcBook) Cell(sheet, row, col int) (formula.Value, bool) {
	s := b.book.Sheets[sheet]
	r := b.input(s, row, s.IndexOf(row, col))
	return r.Value, r.State != Unknown
}

func (b calcBook) Size(sheet int) (rows, cols int) {
	return b.book.Sheets[sheet].Height(), b.book.Sheets[sheet].Width()
}

func (b calcBook) Sheets(sheet int, scope formula.Scope) (first, last int, ok bool) {
	found := b.book.Sheets[sheet].SheetsOf(scope)
	if found == nil {
		return 0, 0, false
	}
	return found[0].Index, found[len(found)-1].Index, true
}

func (b calcBook) Name(sheet, row int, t formula.Token) (*formula.Formula, calc.Range, bool) {
	s := b.book.Sheets[sheet]
	if def, ok := s.LookUp(t); ok && def.What == WhatName {
		return def.Formulas[0], calc.Range{}, t.Kind == formula.Name
	}
	if p, ok := s.tableArea(t, row); ok {
		return nil, calc.Range{Sheet: p.Sheet.Index, Area: p.Area}, true
	}
	return nil, calc.Range{}, false
}

func (b calcBook) Subtotalled(sheet, row, col int) (nested, hidden bool) {
	s := b.book.Sheets[sheet]
	f := s.Formulas[s.At(row, col).Formula]
	return f != nil && strings.Contains(f.Skeleton, "SUBTOTAL("), s.Lines[Rows][row].Hidden
}

func (b calcBook) Date1904() bool { return b.book.Date1904 }
