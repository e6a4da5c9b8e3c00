// Package calc works out formulas as Excel does with English settings, or declines
// to, with the reason. It declines wherever Excel's answer is not certain.
//
// A function is one entry in the table of its family. Within the package, a formula that is
// declined and a call that ends in an error such as #NUM! both unwind by panic, as in go/parser.
// None leaves Evaluate.
package calc

import (
	"fmt"
	"time"

	"docket/parsers/sheet/formula"
)

// A Value is what a cell holds.
type Value = formula.Value

// A Range is an area of the sheet with an index.
type Range struct {
	Sheet int
	formula.Area
}

// Names is what the names in a formula mean.
type Names interface {
	// Name looks up a defined name or a table reference for a formula of a sheet.
	Name(sheet int, t formula.Token) (Definition, error)
}

// A Definition is a name's formula or, if that is nil, a table's range. One that does not exist has its Error.
type Definition struct {
	Formula *formula.Formula
	Range   Range
	// ThisRow is set if only the formula's own row of the range is meant.
	ThisRow bool
	Error   string
}

// A Book is what formulas read. A value that it has once given must not change.
// An error from one of its methods is what Evaluate returns.
type Book interface {
	Names
	Cell(sheet, row, col int) (Value, error)
	// Formula is nil for a cell that has none.
	Formula(sheet, row, col int) *formula.Formula
	// Spill is the area that the array formula which starts at a cell fills, if there is one.
	Spill(sheet, row, col int) (formula.Area, bool, error)
	// Size is the number of rows and columns, up to the last that hold something.
	Size(sheet int) (rows, cols int)
	// Sheets gives the first and last sheet that a scope means, if the book has them.
	Sheets(scope formula.Scope) (first, last int, ok bool)
	SheetCount() int
	Hiding(sheet, row int) Hiding
	Date1904() bool
	// HasMacros reports whether the book may define functions of its own.
	HasMacros() bool
}

// Hiding is why a row is out of sight.
type Hiding uint8

// The states of a row.
const (
	Shown Hiding = iota
	HiddenByHand
	FilteredOut
	HiddenOrFiltered
)

// A Declined error says why a formula was not worked out.
type Declined struct {
	// Reason follows the name of the formula's cell: "reads another workbook".
	Reason string
	// Volatile is set if the result depends on the date or on chance.
	Volatile bool
}

func (d *Declined) Error() string { return d.Reason }

// A Calculator works out the formulas of one book. It is not safe for concurrent
// use, but the book may call it again from Cell.
type Calculator struct {
	// Trial, if it is set, stands for the present moment, and RAND is then a half. Otherwise volatile functions are declined.
	Trial time.Time

	book     Book
	budget   *Budget
	programs map[*formula.Formula]*expr
	cache    cache
	// free is room for arguments, used as a stack.
	free []operand
	// depth and held are the nesting and the memory of all formulas that are under way.
	depth, held int
}

// New returns a calculator that draws on a budget.
func New(book Book, budget *Budget) *Calculator {
	return &Calculator{book: book, budget: budget, programs: map[*formula.Formula]*expr{}, free: make([]operand, 64)}
}

// Deep reports whether so many formulas wait for their inputs that the book should start no other from Cell.
func (c *Calculator) Deep() bool { return c.depth > 1000 }

// An Answer is a formula's result. That of an array formula may have several rows and columns.
type Answer struct {
	first Value
	array *array
	// Estimate is set if the result was found by iteration, as IRR's is, so that programs differ from the eighth digit.
	Estimate bool
}

// Size is the number of the answer's rows and columns.
func (a Answer) Size() (rows, cols int) {
	if a.array == nil {
		return 1, 1
	}
	return a.array.rows, a.array.cols
}

// At is a value of the answer, repeated or filled out with #N/A as an array formula's area is.
func (a Answer) At(row, col int) Value {
	v := a.first
	if a.array != nil {
		v = a.array.stretched(row, col)
	}
	if v.Kind == formula.Empty {
		return number(0)
	}
	return v
}

// A run is the working out of one cell.
type run struct {
	*Calculator
	context
	sheet, row, col int
	// filling is the area of an array formula whose size is fixed.
	filling *formula.Area
	// steps and base are the work that is left to this formula, and the depth at which it started.
	steps, base int
	estimate    bool
	// thrown is the error that ends the current call.
	thrown string
}

// A context is what a part of a formula is worked out within.
type context struct {
	formula *formula.Formula
	locals  *local
	mode    mode
}

// A mode is what a range means where one value is wanted.
type mode uint8

const (
	// intersecting takes the range's cell in the formula's own row or column.
	intersecting mode = iota
	// forced is within an argument that takes an array, in a formula that is not an array formula.
	forced
	// lifting works on each cell, and gives an array.
	lifting
	// unsure is within LET or LAMBDA in a formula that is not an array formula, which Excel never writes.
	unsure
)

// A stop carries the error of a formula that is given up.
type stop struct{ err error }

// Evaluate works out the formula of a cell. The error is a *Declined, or one of the book's.
func (c *Calculator) Evaluate(f *formula.Formula, sheet, row, col int) (answer Answer, err error) {
	if c.budget.Spent() {
		return Answer{}, ErrSpent
	}
	r := &run{Calculator: c, sheet: sheet, row: row, col: col, steps: formulaSteps, base: c.depth}
	free, held := c.free, c.held
	defer func() {
		c.free, c.depth, c.held = free, r.base, held
		switch p := recover().(type) {
		case nil:
		case stop:
			answer, err = Answer{}, p.err
		default:
			// One function's fault must not cost the comparison of the whole file.
			answer, err = Answer{}, &Declined{Reason: fmt.Sprintf("%s (%v)", faultReason, p)}
		}
	}()
	if f.Array != nil {
		r.mode, r.row, r.col = lifting, f.Array.Top, f.Array.Left
		if !f.Dynamic {
			r.filling = f.Array
		}
	}
	result := r.settle(r.evalFormula(f))
	answer = Answer{first: result.Value, Estimate: r.estimate}
	if result.array != nil {
		answer.first = result.array.values[0]
	}
	r.keep(len(answer.first.Str))
	if result.array != nil && f.Array != nil {
		answer.array = result.array
		r.keep(result.array.bytes())
	}
	return answer, nil
}

const faultReason = "made the calculator fail"

func (r *run) decline(format string, args ...any) {
	panic(stop{&Declined{Reason: fmt.Sprintf(format, args...)}})
}

// must gives up the formula if the book could not answer.
func (r *run) must(err error) {
	if err != nil {
		panic(stop{err})
	}
}

func (r *run) cell(sheet, row, col int) Value {
	r.spend(1)
	v, err := r.book.Cell(sheet, row, col)
	r.must(err)
	return v
}
