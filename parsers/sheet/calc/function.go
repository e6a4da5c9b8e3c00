package calc

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"docket/parsers/sheet/formula"
)

// A function is one entry of a family. How many arguments it takes is in formula.SignatureOf.
type function struct {
	// params has a letter for each parameter. The last repeats, or else those after a "|" do.
	//
	//	n  a number     t  a text     b  TRUE or FALSE     v  any value     e  any value, an error too
	//	N  a number, for which TRUE, or a range of several cells, is #VALUE!, and one that is left out #N/A
	//	r  a value, range or array, as it is      a  the same, worked out as an array in any formula
	//	c  a reference                            l  left for the function to work out
	//
	// Given an array for one of the first six, the function is called for each of its values.
	params string
	work   func(*call) operand
	gives  gives
	traits traits
}

type traits uint8

const (
	// remembered results are kept for calls with the same large ranges.
	remembered traits = 1 << iota
	// liftsOnlyInArrays is for functions that take an array's first value alone unless the formula is an array formula.
	liftsOnlyInArrays
	// neverLifts is for those whose results would be an array of references.
	neverLifts
	// wantsArrays is for those that give several values only in an array formula.
	wantsArrays
)

func (f function) with(t traits) function {
	f.traits |= t
	return f
}

// A family is a table of functions, by name.
type family map[string]function

var table struct {
	sync.Once
	all family
}

func functions() family {
	table.Do(func() {
		table.all = family{}
		for _, f := range []family{
			arithmetic(), trigonometry(), rounding(), numerals(), matrices(), aggregates(), conditionals(), databases(), statistics(), regressions(), distributions(),
			logic(), lambdas(), information(), references(), lookups(), reshaping(), selection(),
			texts(), splitting(), patterns(), formatting(), dates(), workdays(), annuities(), cashFlows(), depreciation(), securities(), bonds(),
		} {
			maps.Copy(table.all, f)
		}
	})
	return table.all
}

// Functions lists the names of those that can be worked out, in order.
func Functions() []string { return slices.Sorted(maps.Keys(functions())) }

func general(params string, g gives, work func(*call) operand) function {
	return function{params: params, work: work, gives: g}
}

func valued(params string, work func(*call) Value) function {
	return function{params: params, work: func(c *call) operand { return of(work(c)) }}
}

func numeric(params string, work func(*call) float64) function {
	return function{params: params, work: func(c *call) operand { return of(number(work(c))) }}
}

func textual(params string, work func(*call) string) function {
	return function{params: params, work: func(c *call) operand { return of(c.newText(work(c))) }}
}

func logical(params string, work func(*call) bool) function {
	return function{params: params, work: func(c *call) operand { return of(truth(work(c))) }}
}

func (f *function) param(i int) byte {
	once, repeated, _ := strings.Cut(f.params, "|")
	switch {
	case i < len(once):
		return once[i]
	case repeated != "":
		return repeated[(i-len(once))%len(repeated)]
	}
	return once[len(once)-1]
}

func takesValue(param byte) bool { return param != 'r' && param != 'a' && param != 'c' && param != 'l' }

// A call is one use of a function, with its arguments made to fit its parameters.
type call struct {
	*run
	expr *expr
	args []operand
}

func (r *run) call(e *expr) operand {
	free, n := r.free, len(e.args)
	if len(free) < n {
		free = make([]operand, max(n, 16))
	}
	c := &call{run: r, expr: e, args: free[:n:n]}
	r.free = free[n:]
	var lifted []int
	for i, arg := range e.args {
		switch param := e.params[i]; {
		case param == 'l':
			c.args[i] = operand{}
		case param == 'a' && r.mode != lifting:
			c.args[i] = r.evalIn(forced, arg)
		case !takesValue(param):
			c.args[i] = r.eval(arg)
		default:
			o := r.eval(arg)
			if param == 'N' && o.is == isRange && o.size() > 1 {
				o = of(failure(errValue))
			}
			if c.args[i] = r.settle(o); c.args[i].is == isArray {
				lifted = append(lifted, i)
			}
		}
	}
	var result operand
	if lifted == nil {
		result = c.invoke()
	} else {
		result = c.invokeOnEach(lifted)
	}
	r.free = free
	return result
}

func (c *call) invokeOnEach(lifted []int) operand {
	if traits := c.expr.function.traits; traits&neverLifts != 0 || traits&liftsOnlyInArrays != 0 && c.mode != lifting {
		c.unsure("an array where it takes one value")
	}
	given, arrays := slices.Clone(c.args), make([]operand, len(lifted))
	for k, i := range lifted {
		arrays[k] = c.args[i]
	}
	return c.lift(arrays, func(values []Value) Value {
		c.spend(2 * len(given))
		copy(c.args, given)
		for k, i := range lifted {
			c.args[i] = of(values[k])
		}
		result := c.invoke()
		return c.at(&result, 0, 0)
	})
}

func (c *call) invoke() (result operand) {
	context, depth, free := c.context, c.depth, c.free
	defer func() {
		if c.thrown != "" {
			_ = recover()
			result, c.thrown = of(failure(c.thrown)), ""
			c.context, c.depth, c.free = context, depth, free
		}
	}()
	for i := range c.args {
		o := &c.args[i]
		switch param := c.expr.params[i]; {
		case param == 'c' && !o.isReference() && o.Kind != formula.Error, param == 'N' && o.Kind == formula.Bool:
			return of(failure(errValue))
		case param == 'n' || param == 'N':
			o.Value = c.toNumber(o.Value)
		case param == 't':
			o.Value = toText(o.Value)
		case param == 'b':
			o.Value = toTruth(o.Value)
		case param != 'v' && param != 'c':
			continue
		}
		if o.Kind == formula.Error {
			return of(o.Value)
		}
		c.spend(len(o.Str) / 8)
	}
	if c.expr.function.traits&remembered == 0 {
		return c.expr.function.work(c)
	}
	key := callKey(c.expr.name, c.args)
	if v, ok := c.cache.calls[key]; ok {
		return of(v)
	}
	if result = c.expr.function.work(c); key != "" && result.is == isValue {
		c.remember(len(key) + 3*valueBytes + len(result.Str)).calls[key] = result.Value
	}
	return result
}

// fail ends the call with an error.
func (c *call) fail(code string) {
	c.thrown = code
	panic(code)
}

func (c *call) require(ok bool, code string) {
	if !ok {
		c.fail(code)
	}
}

// check ends the call if a value is an error.
func (c *call) check(v Value) Value {
	c.require(v.Kind != formula.Error, v.Str)
	return v
}

// unsure declines a use of the function for which Excel's answer is not certain.
func (c *call) unsure(given string) {
	c.decline("gives %s %s, for which Excel's answer is not certain", c.expr.name, given)
}

// given reports whether an argument is there, and not left empty between commas.
func (c *call) given(i int) bool { return i < len(c.args) && c.args[i].is != isOmitted }

func (c *call) num(i int) float64 { return c.args[i].Num }
func (c *call) str(i int) string  { return c.args[i].Str }

// numOr is an argument that need not be given.
func (c *call) numOr(i int, usual float64) float64 {
	if !c.given(i) {
		return usual
	}
	return c.num(i)
}

// lastOr is numOr for the older functions, to which an argument that is left empty is 0.
func (c *call) lastOr(i int, usual float64) float64 {
	if i >= len(c.args) {
		return usual
	}
	return c.num(i)
}

func (c *call) flag(i int) bool { return c.numOr(i, 0) != 0 }

func (c *call) int(i int) int          { return c.whole(c.num(i)) }
func (c *call) intOr(i, usual int) int { return c.whole(c.numOr(i, float64(usual))) }

// whole drops a number's decimals, and bounds it so that sums and products of it cannot overflow.
func (c *call) whole(x float64) int {
	const largest = 1<<31 - 1
	if near := math.Round(x); near != x && math.Abs(near) > math.Abs(x) && math.Abs(near-x) < 3e-7 {
		c.unsure("a number just short of a whole one") // Some functions round it up, and others do not.
	}
	return int(max(-largest, min(x, largest)))
}

// table is an argument of one area, an array or a value, but not an error.
func (c *call) table(i int) *operand {
	o := &c.args[i]
	c.require(o.is != isRanges && o.is != isLambda, errValue)
	c.check(o.Value)
	return o
}

// matrix is the values of an argument.
func (c *call) matrix(i int) *array { return c.arrayOf(c.table(i)) }

// divide ends the call with #DIV/0! if need be.
func (c *call) divide(x, y float64) float64 {
	c.require(y != 0, errDiv)
	return x / y
}
