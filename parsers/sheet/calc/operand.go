package calc

import (
	"iter"
	"math"

	"docket/parsers/sheet/formula"
)

// The errors that a cell can show.
const (
	errNull  = "#NULL!"
	errDiv   = "#DIV/0!"
	errValue = "#VALUE!"
	errRef   = "#REF!"
	errName  = "#NAME?"
	errNum   = "#NUM!"
	errNA    = "#N/A"
	errCalc  = "#CALC!"
	// SpillError is the result of a formula whose array has no room.
	SpillError = "#SPILL!"
)

func number(x float64) Value {
	const smallest = 0x1p-1022
	switch size := math.Abs(x); {
	case size < smallest:
		x = 0
	case size > math.MaxFloat64 || math.IsNaN(x):
		return failure(errNum)
	}
	return Value{Kind: formula.Number, Num: x}
}

func integer(n int) Value       { return number(float64(n)) }
func text(s string) Value       { return Value{Kind: formula.Text, Str: s} }
func failure(code string) Value { return Value{Kind: formula.Error, Str: code} }

func truth(b bool) Value {
	if b {
		return Value{Kind: formula.Bool, Num: 1}
	}
	return Value{Kind: formula.Bool}
}

// An operand is what a part of a formula gives.
type operand struct {
	Value
	is operandKind
	Range
	array *array
	// several are the ranges of a union, or of a reference across sheets.
	several *[]Range
	lambda  *lambda
}

type operandKind uint8

const (
	isValue operandKind = iota
	isOmitted
	isRange
	isRanges
	isArray
	isLambda
)

func of(v Value) operand         { return operand{Value: v} }
func ofRange(r Range) operand    { return operand{is: isRange, Range: r} }
func ofArray(a *array) operand   { return operand{is: isArray, array: a} }
func ofRanges(r []Range) operand { return operand{is: isRanges, several: &r} }

func (o *operand) isReference() bool { return o.is == isRange || o.is == isRanges }

// ranges are those of a reference, and none for anything else.
func (o *operand) ranges() []Range {
	switch o.is {
	case isRange:
		return []Range{o.Range}
	case isRanges:
		return *o.several
	}
	return nil
}

func (o *operand) shape() (rows, cols int) {
	if o.is == isArray {
		return o.array.rows, o.array.cols
	}
	return o.Bottom - o.Top + 1, o.Right - o.Left + 1
}

func (o *operand) size() int {
	rows, cols := o.shape()
	return rows * cols
}

func (o *operand) sameShape(p *operand) bool {
	rows, cols := o.shape()
	otherRows, otherCols := p.shape()
	return rows == otherRows && cols == otherCols
}

// at is a value within an operand's shape.
func (r *run) at(o *operand, row, col int) Value {
	switch o.is {
	case isArray:
		return o.array.at(row, col)
	case isRange:
		return r.cell(o.Sheet, o.Top+row, o.Left+col)
	case isRanges:
		return failure(errValue)
	case isLambda:
		return failure(errCalc)
	}
	return o.Value
}

// part is some rows and columns of an operand. Of a range, it is a range.
func (r *run) part(o *operand, top, left, rows, cols int) operand {
	if o.is == isRange {
		return ofRange(Range{o.Sheet, formula.Area{Top: o.Top + top, Left: o.Left + left, Bottom: o.Top + top + rows - 1, Right: o.Left + left + cols - 1}})
	}
	if rows*cols == 1 {
		return of(r.at(o, top, left))
	}
	return r.build(rows, cols, func(row, col int) Value { return r.at(o, top+row, left+col) })
}

// used is how many of a range's rows and columns can hold anything.
func (r *run) used(in Range) (rows, cols int) {
	rows, cols = r.book.Size(in.Sheet)
	return max(0, min(in.Bottom+1, rows)-in.Top), max(0, min(in.Right+1, cols)-in.Left)
}

// filled yields the values of an operand that are not empty, row by row.
func (r *run) filled(o *operand) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, in := range o.ranges() {
			rows, cols := r.used(in)
			for row := range rows {
				for col := range cols {
					if v := r.cell(in.Sheet, in.Top+row, in.Left+col); v.Kind != formula.Empty && !yield(v) {
						return
					}
				}
			}
		}
		if o.isReference() {
			return
		}
		for v := range r.all(r.arrayOf(o)) {
			if v.Kind != formula.Empty && !yield(v) {
				return
			}
		}
	}
}

// settle turns a reference, where values are wanted, into one value or an array.
func (r *run) settle(o operand) operand {
	switch {
	case o.is <= isOmitted:
		return o
	case o.is != isArray && o.is != isRange || o.size() == 1:
		return of(r.at(&o, 0, 0))
	case o.is == isArray:
		return o
	case r.mode == unsure:
		r.decline("uses a range as one value within LET or LAMBDA, and is not stored as an array formula")
	case r.mode != intersecting:
		return ofArray(r.arrayOf(&o))
	}
	o = r.intersect(o)
	return of(r.at(&o, 0, 0))
}

// intersect is a range's cell in the formula's own row or column.
func (r *run) intersect(o operand) operand {
	row, col := r.row, r.col
	if o.Top == o.Bottom {
		row = o.Top
	}
	if o.Left == o.Right {
		col = o.Left
	}
	if !o.Has(row, col) {
		return of(failure(errValue))
	}
	return ofRange(Range{o.Sheet, formula.CellAt(row, col)})
}
