package calc

import (
	"iter"
	"math"

	"docket/parsers/sheet/formula"
)

// An operand is one value, a range of cells, or an array.
type operand struct {
	value formula.Value
	Range
	isRange bool
	// more is how many sheets after the first a range also covers.
	more int
	// values are an array's, row by row.
	values []formula.Value
	width  int
}

func of(v formula.Value) operand { return operand{value: v} }

func number(x float64) formula.Value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return errNum()
	}
	return formula.Value{Kind: formula.Number, Num: x + 0}
}

func text(s string) formula.Value       { return formula.Value{Kind: formula.Text, Str: s} }
func failure(code string) formula.Value { return formula.Value{Kind: formula.Error, Str: code} }
func errValue() formula.Value           { return failure("#VALUE!") }
func errNum() formula.Value             { return failure("#NUM!") }
func errDiv() formula.Value             { return failure("#DIV/0!") }
func errNA() formula.Value              { return failure("#N/A") }
func errRef() formula.Value             { return failure("#REF!") }

func truth(b bool) formula.Value {
	if b {
		return formula.Value{Kind: formula.Bool, Num: 1}
	}
	return formula.Value{Kind: formula.Bool}
}

func (o operand) plain() bool { return !o.isRange && o.values == nil }

func (o operand) rows() int {
	if o.values != nil {
		return len(o.values) / o.width
	}
	return o.Bottom - o.Top + 1
}

func (o operand) cols() int {
	if o.values != nil {
		return o.width
	}
	return o.Right - o.Left + 1
}

func (o operand) size() int { return o.rows() * o.cols() }

func (o operand) sameShape(p operand) bool { return o.rows() == p.rows() && o.cols() == p.cols() }

func (r *run) at(o operand, row, col int) formula.Value {
	switch {
	case !r.spend(1) || o.more > 0:
		return r.decline()
	case o.values != nil:
		return o.values[row*o.width+col]
	case !o.isRange:
		return o.value
	}
	v, ok := r.book.Cell(o.Sheet, o.Top+row, o.Left+col)
	if !ok {
		return r.decline()
	}
	return v
}

// used is how many of an operand's rows and columns can hold anything.
func (r *run) used(o operand) (rows, cols int) {
	if !o.isRange {
		return o.rows(), o.cols()
	}
	rows, cols = r.book.Size(o.Sheet)
	return max(0, min(o.rows(), rows-o.Top)), max(0, min(o.cols(), cols-o.Left))
}

// elements yields the values of an operand that are not empty.
func (r *run) elements(o operand) iter.Seq[formula.Value] {
	return func(yield func(formula.Value) bool) {
		sheets := o.more
		for o.more = 0; sheets >= 0; sheets, o.Sheet = sheets-1, o.Sheet+1 {
			rows, cols := r.used(o)
			for i := 0; i < rows*cols && !r.declined; i++ {
				if v := r.at(o, i/cols, i%cols); v.Kind != formula.Empty && !yield(v) {
					return
				}
			}
		}
	}
}

// single is an operand where one value is wanted.
func (r *run) single(o operand) formula.Value {
	switch {
	case o.size() == 1:
		return r.at(o, 0, 0)
	case !o.isRange || r.mode != intersecting:
	case o.cols() == 1 && o.Top <= r.row && r.row <= o.Bottom:
		return r.at(o, r.row-o.Top, 0)
	case o.rows() == 1 && o.Left <= r.col && r.col <= o.Right:
		return r.at(o, 0, r.col-o.Left)
	}
	return r.decline()
}

// spread applies a function to single values or, where arrays are meant, to each of theirs.
func (r *run) spread(args []operand, f func([]formula.Value) formula.Value) operand {
	const largest = 1 << 18
	values, rows, cols := make([]formula.Value, len(args)), 1, 1
	for _, o := range args {
		if r.mode == spreading || o.values != nil && r.mode == ambiguous {
			rows, cols = max(rows, o.rows()), max(cols, o.cols())
		}
	}
	if rows*cols == 1 {
		for i, o := range args {
			values[i] = r.single(o)
		}
		return of(f(values))
	}
	array := operand{width: cols}
	for k := range rows * cols {
		for i, o := range args {
			if rows*cols > largest || r.declined || o.rows() != 1 && o.rows() != rows || o.cols() != 1 && o.cols() != cols || o.isRange && o.size() > 1 && r.mode != spreading {
				return of(r.decline())
			}
			values[i] = r.at(o, k/cols%o.rows(), k%cols%o.cols())
		}
		array.values = append(array.values, f(values))
	}
	return array
}

// arguments are those of one call: values for a function of single values, and
// else nodes. The first error that is met in reading them is the call's result.
type arguments struct {
	*run
	values []formula.Value
	nodes  []*node
	failed formula.Value
}

func (a *arguments) len() int { return len(a.values) + len(a.nodes) }

func (a *arguments) fail(v formula.Value) {
	if v.Kind == formula.Error && a.failed.Kind != formula.Error {
		a.failed = v
	}
}

// raw is an argument as one value, which may be an error.
func (a *arguments) raw(i int) formula.Value {
	if a.values != nil {
		return a.values[i]
	}
	return a.single(a.eval(a.nodes[i]))
}

func (a *arguments) value(i int) formula.Value {
	v := a.raw(i)
	a.fail(v)
	return v
}

func (a *arguments) number(i int) float64 {
	v := a.toNumber(a.raw(i))
	a.fail(v)
	return v.Num
}

// numberOr is number for an argument that need not be given.
func (a *arguments) numberOr(i int, usual float64) float64 {
	if i >= a.len() {
		return usual
	}
	return a.number(i)
}

// whole is a number without its decimals.
func (a *arguments) whole(i, usual int) int {
	const largest = 1 << 31
	x := a.numberOr(i, float64(usual))
	if math.Abs(x) >= largest || math.Trunc(x) != math.Trunc(formula.Round15(x)) {
		a.decline()
		return 0
	}
	return int(x)
}

func (a *arguments) text(i int) string {
	v := a.toText(a.raw(i))
	a.fail(v)
	return v.Str
}

func (a *arguments) truth(i int) bool {
	v := a.value(i)
	if v.Kind == formula.Text {
		a.decline()
	}
	return v.Num != 0
}

// table is an argument that may be a range or an array.
func (a *arguments) table(i int) operand {
	outer := a.mode
	a.mode = max(outer, ambiguous)
	defer func() { a.mode = outer }()
	return a.eval(a.nodes[i])
}

// cells is an argument that must be a range.
func (a *arguments) cells(i int) operand {
	o := a.table(i)
	a.fail(o.value)
	if !o.isRange && o.value.Kind != formula.Error || o.more > 0 {
		a.decline()
	}
	return o
}
