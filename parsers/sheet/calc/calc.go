// Package calc works out formulas as Excel does, or declines to. Wherever Excel's
// answer depends on the reader's region, or on rules that are not certain, it declines.
package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

// A Range is an area of the sheet with an index.
type Range struct {
	Sheet int
	formula.Area
}

// A Book is what formulas read. Its methods report false for what is not known.
type Book interface {
	Cell(sheet, row, col int) (formula.Value, bool)
	// Size is the number of rows and columns, up to the last that hold something.
	Size(sheet int) (rows, cols int)
	// Sheets gives the first and last sheet that a scope means on a sheet.
	Sheets(sheet int, scope formula.Scope) (first, last int, ok bool)
	// Name gives the formula of a defined name or, if that is nil, the range of a table reference.
	Name(sheet, row int, t formula.Token) (*formula.Formula, Range, bool)
	// Subtotalled reports whether SUBTOTAL skips a cell, as being one itself, and whether its row is hidden.
	Subtotalled(sheet, row, col int) (nested, hidden bool)
	Date1904() bool
}

// A Calculator keeps the formulas that it has parsed. It is not safe for
// concurrent use, but a Book may call it again from Cell.
type Calculator struct {
	programs map[*formula.Formula]program
	// Spend is told of work about to be done, and reports whether there is time for it.
	Spend func(steps int) bool
}

// An Answer is a formula's result. It is Proven if all the functions that gave it are.
type Answer struct {
	formula.Value
	Proven bool
}

// A run is the working out of one cell.
type run struct {
	*Calculator
	book               Book
	formula            *formula.Formula
	sheet, row, col    int
	mode               mode
	names              int
	declined, unproven bool
}

// A mode is what a range means where one value is wanted.
type mode uint8

const (
	// intersecting takes the range's cell in the formula's own row or column.
	intersecting mode = iota
	// ambiguous is within a function's range, where programs differ.
	ambiguous
	// spreading works on each cell, and gives an array.
	spreading
)

// Evaluate works out the formula of a cell.
func (c *Calculator) Evaluate(book Book, f *formula.Formula, sheet, row, col int) (Answer, bool) {
	r := &run{Calculator: c, book: book, sheet: sheet, row: row, col: col}
	if f.Array != nil {
		r.mode = spreading
	}
	result := r.formulaOf(f)
	var v formula.Value
	switch a := f.Array; {
	case r.declined:
	case a == nil:
		v = r.single(result)
	case result.rows() == a.Bottom-a.Top+1 && result.cols() == a.Right-a.Left+1:
		v = r.at(result, row-a.Top, col-a.Left)
	default:
		r.decline()
	}
	if v.Kind == formula.Empty {
		v = number(0)
	}
	return Answer{v, !r.unproven}, !r.declined
}

func (r *run) decline() formula.Value {
	r.declined = true
	return errValue()
}

func (r *run) spend(steps int) bool {
	r.declined = r.declined || r.Spend != nil && !r.Spend(steps)
	return !r.declined
}

func (r *run) formulaOf(f *formula.Formula) operand {
	p, ok := r.programs[f]
	if !ok {
		if r.programs == nil {
			r.programs = map[*formula.Formula]program{}
		}
		r.spend(len(f.Source()))
		p = compile(f)
		r.programs[f] = p
	}
	r.unproven = r.unproven || !p.proven
	if p.root == nil {
		return of(r.decline())
	}
	outer := r.formula
	r.formula = f
	defer func() { r.formula = outer }()
	if n := p.root; n.kind == operatorNode && len(n.args) == 2 && (n.token.Text == "+" || n.token.Text == "-") {
		return r.spread(r.all(n.args), func(v []formula.Value) formula.Value {
			sum := r.binary(n.token.Text, v[0], v[1])
			return zeroIfNoise(sum, v[0].Num)
		})
	}
	return r.eval(p.root)
}

// zeroIfNoise is 0 for a last sum that is only the noise of its terms, as it is in Excel.
func zeroIfNoise(sum formula.Value, term float64) formula.Value {
	if sum.Kind == formula.Number && math.Abs(sum.Num) < 1e-15*math.Abs(term) {
		return number(0)
	}
	return sum
}

func (r *run) all(nodes []*node) []operand {
	operands := make([]operand, len(nodes))
	for i, n := range nodes {
		operands[i] = r.eval(n)
	}
	return operands
}

func (r *run) eval(n *node) operand {
	if !r.spend(1) {
		return of(errValue())
	}
	switch n.kind {
	case constantNode:
		return of(n.value)
	case referenceNode:
		return r.reference(r.formula.Refs[n.index].Where(), r.formula.Area(n.index, r.row, r.col))
	case nameNode:
		return r.name(n.token)
	case groupNode:
		return r.eval(n.args[0])
	case callNode:
		return r.call(n)
	case arrayNode:
		array := operand{width: n.index}
		for _, element := range r.all(n.args) {
			array.values = append(array.values, r.single(element))
		}
		return array
	case operatorNode:
		return r.operator(n)
	}
	return operand{}
}

func (r *run) reference(scope formula.Scope, area formula.Area) operand {
	first, last, ok := r.book.Sheets(r.sheet, scope)
	if !ok {
		return of(r.decline())
	}
	return operand{isRange: true, Range: Range{first, area}, more: last - first}
}

func (r *run) name(t formula.Token) operand {
	const deepest = 32
	f, area, ok := r.book.Name(r.sheet, r.row, t)
	switch {
	case !ok || r.names >= deepest:
		return of(r.decline())
	case f == nil:
		return operand{isRange: true, Range: area}
	}
	// A name's formula is always worked out as an array.
	outer := r.mode
	r.names, r.mode = r.names+1, spreading
	defer func() { r.names, r.mode = r.names-1, outer }()
	return r.formulaOf(f)
}

func (r *run) operator(n *node) operand {
	args, symbol := r.all(n.args), n.token.Text
	switch {
	case symbol == ":":
		if !args[0].isRange || !args[1].isRange || args[0].Sheet != args[1].Sheet {
			return of(r.decline())
		}
		args[0].Area = args[0].Union(args[1].Area)
		return args[0]
	case len(args) == 2:
		return r.spread(args, func(v []formula.Value) formula.Value { return r.binary(symbol, v[0], v[1]) })
	}
	return r.spread(args, func(v []formula.Value) formula.Value {
		switch symbol {
		case "-":
			return r.binary("-", number(0), v[0])
		case "%":
			return r.binary("/", v[0], number(100))
		}
		return v[0]
	})
}

func (r *run) call(n *node) operand {
	f := n.function
	if f.each != nil {
		return r.spread(r.all(n.args), func(v []formula.Value) formula.Value {
			a := &arguments{run: r, values: v}
			if result := f.each(a); a.failed.Kind != formula.Error {
				return result
			}
			return a.failed
		})
	}
	a := &arguments{run: r, nodes: n.args}
	if result := f.whole(a); a.failed.Kind != formula.Error {
		return result
	}
	return of(a.failed)
}
