package grid

import (
	"errors"
	"time"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// Work is counted in steps and not in time, so that the same files always give the same results.
const (
	// QuickSteps is what is done before a comparison is first shown.
	QuickSteps = 1 << 21
	// FullSteps is the most that is ever done.
	FullSteps = 1 << 29
)

// A Policy says which formulas of a book are worked out, and what is made of each answer.
type Policy interface {
	// Stands returns the result of a formula's cell, by its row and index, if that needs no work.
	Stands(s *Sheet, row, i int) (Result, bool)
	// Decide gives it otherwise. Its only errors are those of the calculation's Evaluate and Need.
	Decide(c *Calculation, s *Sheet, row, i int) (Result, error)
}

// A Calculation works out the formulas of one book, each when it is first needed. It is not safe for concurrent use.
type Calculation struct {
	Results *Results

	book       *Book
	policy     Policy
	budget     *calc.Budget
	calculator *calc.Calculator
	// waiting are the formulas that have been started, each for the one before it. The last few, which nested counts, are on Go's stack.
	waiting []waiter
	nested  int
	arrays  map[Place]*Spill
	reach   *Reach
}

type waiter struct {
	sheet  *Sheet
	row, i int
}

// errTooDeep unwinds Go's stack. The formulas that it interrupts keep waiting, and are started again from the last.
var errTooDeep = errors.New("too many formulas wait for their inputs")

// NewCalculation starts one that draws on a budget.
func NewCalculation(reach *Reach, budget *calc.Budget, policy Policy) *Calculation {
	c := &Calculation{Results: NewResults(reach.book), book: reach.book, policy: policy, budget: budget, arrays: map[Place]*Spill{}, reach: reach}
	c.calculator = calc.New(calcBook{names{c.book}, c}, budget)
	return c
}

// Try has volatile functions worked out for one moment, and one throw of the dice.
func (c *Calculation) Try(now time.Time) { c.calculator.Trial = now }

// Work returns the value of a cell, by its row and its index or -1, working it out if need be. A Policy calls Need instead.
func (c *Calculation) Work(s *Sheet, row, i int) Result {
	result, err := c.Need(s, row, i)
	for err != nil || len(c.waiting) > 0 {
		result, err = c.resume()
	}
	return result
}

// Need is Work for a formula that is itself being worked out. The caller must return its error.
func (c *Calculation) Need(s *Sheet, row, i int) (Result, error) {
	const mostNested = 200
	if i < 0 {
		return Result{}, nil
	}
	cell := s.ByIndex(i)
	if cell.Formula == 0 {
		return Result{Value: s.Value(cell)}, nil
	}
	if result, ok := c.Results.Get(s, i); ok {
		return result, nil
	}
	if result, ok := c.policy.Stands(s, row, i); ok {
		return result, nil
	}
	slot := c.Results.slot(s, i)
	if *slot == underWay {
		return NewGap(s, row, int(cell.Col), &calc.Declined{Reason: "is part of a circular reference"}), nil
	}
	*slot, c.waiting = underWay, append(c.waiting, waiter{s, row, i})
	if c.nested >= mostNested || c.calculator.Deep() {
		return Result{}, errTooDeep
	}
	return c.resume()
}

func (c *Calculation) resume() (Result, error) {
	w := c.waiting[len(c.waiting)-1]
	c.nested++
	result, err := c.policy.Decide(c, w.sheet, w.row, w.i)
	if c.nested--; err == nil {
		c.Results.set(w.sheet, w.i, result)
		c.waiting = c.waiting[:len(c.waiting)-1]
	}
	return result, err
}

// An Answer is what the calculator makes of a cell's formula: a result that is Worked or Unknown.
type Answer struct {
	Result
	// Estimate is set if programs differ on it from about the eighth digit.
	Estimate bool
}

// Evaluate works out a cell's formula for a Policy, which must return its error.
func (c *Calculation) Evaluate(s *Sheet, row int, cell Cell) (Answer, error) {
	f, col := s.Formulas[cell.Formula], int(cell.Col)
	if f.Array != nil {
		spill, err := c.array(s, f)
		if err != nil {
			return Answer{}, err
		}
		return Answer{spill.At(row, col), spill.answer.Estimate}, nil
	}
	answer, failed, err := c.evaluate(s, f, row, col)
	if err != nil || failed.Gap != nil {
		return Answer{Result: failed}, err
	}
	return Answer{Result{Value: answer.At(0, 0), State: Worked}, answer.Estimate}, nil
}

// Again works out a cell's formula from the results of what it reads, whether or not its own stands. It is not for this calculation's Policy.
func (c *Calculation) Again(s *Sheet, row int, cell Cell) Answer {
	for {
		if answer, err := c.Evaluate(s, row, cell); err == nil {
			return answer
		}
		for len(c.waiting) > 0 {
			_, _ = c.resume() // What is interrupted keeps waiting.
		}
	}
}

func (c *Calculation) evaluate(s *Sheet, f *formula.Formula, row, col int) (answer calc.Answer, failed Result, err error) {
	if c.book.Rounds {
		return answer, NewGap(s, row, col, &calc.Declined{Reason: "is in a workbook that rounds each result to what its cell shows"}), nil
	}
	answer, err = c.calculator.Evaluate(f, s.Index, row, col)
	if gap, ok := errors.AsType[*Gap](err); ok {
		return answer, Result{State: Unknown, Gap: gap}, nil
	} else if why, ok := errors.AsType[*calc.Declined](err); ok {
		return answer, NewGap(s, row, col, why), nil
	}
	return answer, Result{}, err
}
