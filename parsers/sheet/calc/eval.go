package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

// evalFormula works out the formula of a cell or of a name.
func (r *run) evalFormula(f *formula.Formula) operand {
	root, ok := r.programs[f]
	if !ok {
		r.spend(len(f.Source()))
		root = compile(f)
		r.programs[f] = root
	}
	outer := r.context
	r.formula, r.locals = f, nil
	result := r.eval(root)
	r.context = outer
	return result
}

func (r *run) eval(e *expr) operand {
	r.spend(4)
	switch e.kind {
	case constantExpr:
		return e.constant
	case referenceExpr:
		return r.reference(e)
	}
	if r.depth++; r.depth-r.base > deepest {
		r.decline("calls itself without end, or too deeply")
	}
	var result operand
	switch e.kind {
	case nameExpr:
		result = r.name(e)
	case callExpr:
		result = r.call(e)
	case applyExpr:
		result = r.apply(e)
	case unaryExpr:
		result = r.unary(e)
	case binaryExpr:
		result = r.binary(e)
	case rangeExpr:
		result = r.combine(e.symbol, r.eval(e.args[0]), r.eval(e.args[1]))
	default:
		r.decline("%s", e.reason)
	}
	r.depth--
	return result
}

// evalIn works out a part of the formula in another mode.
func (r *run) evalIn(m mode, e *expr) operand {
	outer := r.mode
	r.mode = m
	result := r.eval(e)
	r.mode = outer
	return result
}

func (r *run) reference(e *expr) operand {
	area := r.formula.Area(e.ref, r.row, r.col)
	if e.token.Prefix == "" {
		return ofRange(Range{r.sheet, area})
	}
	if !e.resolved {
		scope := r.formula.Refs[e.ref].Where()
		first, last, ok := r.book.Sheets(scope)
		if scope.Book != "" {
			r.decline("reads another workbook")
		} else if !ok {
			r.decline("reads a sheet that is not there")
		}
		e.sheet, e.lastSheet, e.resolved = first, last, true
	}
	if e.sheet == e.lastSheet {
		return ofRange(Range{e.sheet, area})
	}
	r.spend(e.lastSheet - e.sheet)
	var all []Range
	for sheet := e.sheet; sheet <= e.lastSheet; sheet++ {
		all = append(all, Range{sheet, area})
	}
	return ofRanges(all)
}

func (r *run) name(e *expr) operand {
	for l := r.locals; l != nil && e.token.Prefix == ""; l = l.outer {
		if l.name == e.name {
			return l.value
		}
		r.spend(1)
	}
	return r.defined(e)
}

// defined is what a name of the workbook, or a table reference, stands for.
func (r *run) defined(e *expr) operand {
	if !e.resolved || e.sheet != r.sheet {
		definition, err := r.book.Name(r.sheet, e.token)
		r.must(err)
		e.definition, e.sheet, e.resolved = &definition, r.sheet, true
	}
	switch d := e.definition; {
	case d.Error != "":
		return of(failure(d.Error))
	case d.Formula != nil:
		// A name's formula is always an array formula.
		outer := r.mode
		r.mode = lifting
		result := r.evalFormula(d.Formula)
		r.mode = outer
		return result
	case !d.ThisRow:
		return ofRange(d.Range)
	case r.row < d.Range.Top || r.row > d.Range.Bottom:
		return of(failure(errValue))
	default:
		row := d.Range
		row.Top, row.Bottom = r.row, r.row
		return ofRange(row)
	}
}

// combine applies one of the operators on references: the colon, the comma or the space.
func (r *run) combine(symbol string, a, b operand) operand {
	switch {
	case a.Kind == formula.Error:
		return a
	case b.Kind == formula.Error:
		return b
	case !a.isReference() || !b.isReference():
		return of(failure(errValue))
	case symbol == ",":
		all := append(append([]Range{}, a.ranges()...), b.ranges()...)
		r.hold(len(all) * 2 * valueBytes)
		return ofRanges(all)
	case a.is == isRanges || b.is == isRanges:
		r.decline("joins or intersects references of several areas")
	case a.Sheet != b.Sheet:
		return of(failure(errValue))
	case symbol == ":":
		return ofRange(Range{a.Sheet, a.Union(b.Area)})
	case !a.Meets(b.Area):
		return of(failure(errNull))
	}
	return ofRange(Range{a.Sheet, formula.Area{Top: max(a.Top, b.Top), Left: max(a.Left, b.Left), Bottom: min(a.Bottom, b.Bottom), Right: min(a.Right, b.Right)}})
}

func (r *run) unary(e *expr) operand {
	o := r.settle(r.eval(e.args[0]))
	apply := func(v Value) Value {
		if e.symbol == "+" {
			return v
		}
		if v = r.toNumber(v); v.Kind == formula.Error {
			return v
		}
		if e.symbol == "%" {
			return number(v.Num / 100)
		}
		return number(-v.Num)
	}
	if o.is != isArray {
		return of(apply(o.Value))
	}
	return r.lift([]operand{o}, func(v []Value) Value { return apply(v[0]) })
}

func (r *run) binary(e *expr) operand {
	a, b := r.settle(r.eval(e.args[0])), r.settle(r.eval(e.args[1]))
	if a.is != isArray && b.is != isArray {
		return of(r.operate(e, a.Value, b.Value))
	}
	return r.lift([]operand{a, b}, func(v []Value) Value { return r.operate(e, v[0], v[1]) })
}

func (r *run) operate(e *expr, v, w Value) Value {
	switch e.symbol[0] {
	case '=', '<', '>':
	case '&':
		v, w = toText(v), toText(w)
	default:
		if v = r.toNumber(v); v.Kind != formula.Error {
			w = r.toNumber(w)
		}
	}
	if v.Kind == formula.Error {
		return v
	} else if w.Kind == formula.Error {
		return w
	}
	switch e.symbol[0] {
	case '&':
		return r.newText(v.Str + w.Str)
	case '-':
		w.Num = -w.Num
		fallthrough
	case '+':
		if e.last {
			return number(lastSum(v.Num, w.Num))
		}
		return number(v.Num + w.Num)
	case '*':
		return number(v.Num * w.Num)
	case '/':
		return quotient(v.Num, w.Num)
	case '^':
		return r.power(v.Num, w.Num)
	}
	if v.Kind == formula.Empty {
		v.Kind = w.Kind
	} else if w.Kind == formula.Empty {
		w.Kind = v.Kind
	}
	if e.symbol == "=" || e.symbol == "<>" {
		return truth(equal(v, w) == (e.symbol == "="))
	}
	if equal(v, w) {
		return truth(holds(e.symbol, 0))
	}
	return truth(holds(e.symbol, r.compare(v, w)))
}

// lastSum is 0 where a sum is only the rounding of its terms, as the last of a formula is in Excel.
func lastSum(x, y float64) float64 {
	if math.Abs(x+y) < 1e-15*math.Abs(x) {
		return 0
	}
	return x + y
}

func quotient(x, y float64) Value {
	if y == 0 {
		return failure(errDiv)
	}
	return number(x / y)
}

func (r *run) power(x, y float64) Value {
	switch root := 1 / y; {
	case x == 0 && y == 0:
		return failure(errNum)
	case x == 0 && y < 0:
		return failure(errDiv)
	case x < 0 && y != math.Trunc(y) && math.Abs(math.Abs(math.Mod(root, 2))-1) < 1e-9:
		return number(-math.Pow(-x, y))
	}
	return number(math.Pow(x, y))
}
