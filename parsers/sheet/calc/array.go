package calc

import "iter"

// An array is immutable once it is built. Its last stored row stands for all the
// rows after it, so that a whole column costs no more than the part that is used.
type array struct {
	rows, cols int
	// stored is the number of rows in values.
	stored int
	values []Value
}

func (a *array) at(row, col int) Value { return a.values[min(row, a.stored-1)*a.cols+col] }

// nth counts row by row.
func (a *array) nth(i int) Value {
	if i < len(a.values) {
		return a.values[i]
	}
	return a.values[len(a.values)-a.cols+i%a.cols]
}

// stretched repeats a single row or column, and is #N/A past any other edge.
func (a *array) stretched(row, col int) Value {
	if a.rows == 1 {
		row = 0
	}
	if a.cols == 1 {
		col = 0
	}
	if row >= a.rows || col >= a.cols {
		return failure(errNA)
	}
	return a.at(row, col)
}

func (a *array) bytes() int {
	n := len(a.values) * valueBytes
	for i := range a.values {
		n += len(a.values[i].Str)
	}
	return n
}

// all yields each value of an array, row by row.
func (r *run) all(a *array) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		r.spend(a.rows * a.cols / 2)
		for i := range a.rows * a.cols {
			if !yield(a.nth(i)) {
				return
			}
		}
	}
}

func (r *run) allow(rows, cols int) {
	if rows > largestArray || cols > largestArray || rows*cols > largestArray {
		r.decline("builds an array of more than two million values")
	}
}

func (r *run) newArray(rows, cols, stored int) *array {
	r.allow(stored, cols)
	r.hold(stored * cols * valueBytes)
	return &array{rows: rows, cols: cols, stored: stored, values: make([]Value, stored*cols)}
}

// build makes an array, row by row. One with nothing in it is #CALC!.
func (r *run) build(rows, cols int, value func(row, col int) Value) operand {
	if rows < 1 || cols < 1 {
		return of(failure(errCalc))
	}
	a := r.newArray(rows, cols, rows)
	for i := range a.values {
		a.values[i] = value(i/cols, i%cols)
	}
	return ofArray(a)
}

// arrayOf is the values of any operand.
func (r *run) arrayOf(o *operand) *array {
	switch o.is {
	case isArray:
		return o.array
	case isRange:
		a, _ := r.read(o.Range)
		return a
	}
	return &array{rows: 1, cols: 1, stored: 1, values: []Value{r.at(o, 0, 0)}}
}

// lift applies a function to single values or, if some are arrays, to each of theirs. The operands are settled.
func (r *run) lift(args []operand, f func([]Value) Value) operand {
	rows, cols, stored := 1, 1, 1
	values := make([]Value, len(args))
	for i := range args {
		if values[i] = args[i].Value; args[i].is == isArray {
			rows, cols = max(rows, args[i].array.rows), max(cols, args[i].array.cols)
		}
	}
	for i := range args {
		switch a := args[i].array; {
		case a == nil || a.rows == 1:
		case a.rows < rows:
			stored = max(stored, a.rows+1)
		default:
			stored = max(stored, a.stored)
		}
	}
	result := r.newArray(rows, cols, stored)
	for row := range stored {
		for col := range cols {
			for i := range args {
				if a := args[i].array; a != nil {
					values[i] = a.stretched(row, col)
				}
			}
			result.values[row*cols+col] = f(values)
		}
	}
	return ofArray(result)
}
