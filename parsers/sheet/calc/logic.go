package calc

import (
	"slices"

	"docket/parsers/sheet/formula"
)

func logic() family {
	connective := func(test func(trues, all int) bool) function {
		return logical("r", func(c *call) bool { return test(c.countTruths()) })
	}
	return family{
		"TRUE":    logical("", func(*call) bool { return true }),
		"FALSE":   logical("", func(*call) bool { return false }),
		"NOT":     logical("b", func(c *call) bool { return !c.flag(0) }),
		"AND":     connective(func(trues, all int) bool { return trues == all }),
		"OR":      connective(func(trues, _ int) bool { return trues > 0 }),
		"XOR":     connective(func(trues, _ int) bool { return trues%2 == 1 }),
		"IF":      choice(pickIf),
		"IFS":     choice(pickIfs),
		"SWITCH":  choice(pickSwitch),
		"CHOOSE":  choice(pickNth),
		"IFERROR": choice(pickUnless(func(v Value) bool { return v.Kind == formula.Error })),
		"IFNA":    choice(pickUnless(func(v Value) bool { return v == failure(errNA) })),
	}
}

func (c *call) countTruths() (trues, all int) {
	for i := range c.args {
		o := &c.args[i]
		if o.is == isOmitted {
			all++
		}
		for v := range c.filled(o) {
			if c.check(v); v.Kind == formula.Text && o.is == isValue {
				if v = toTruth(v); v.Kind == formula.Error {
					c.unsure("a text") // Older versions fail, and newer ones pass over it.
				}
			}
			if v.Kind == formula.Number || v.Kind == formula.Bool {
				if all++; v.Num != 0 {
					trues++
				}
			}
		}
	}
	c.require(all > 0, errValue)
	return trues, all
}

// A picker reads some arguments as single values, and returns the index of the one that is the result, or -1 and the result.
type picker func(c *call, value func(i int) Value) (int, Value)

// choice is a function that works out only the arguments that it needs, and passes a reference on as one.
func choice(pick picker) function {
	return general("l", givesAnArgument, func(c *call) operand {
		done, lifted := 0, false // done is a bit for each of the first arguments that has been worked out.
		settled := func(i int) operand {
			if i >= 63 || done&(1<<i) == 0 {
				c.args[i], done = c.settle(c.eval(c.expr.args[i])), done|1<<min(i, 63)
			}
			return c.args[i]
		}
		i, v := pick(c, func(i int) Value {
			o := settled(i)
			lifted = lifted || o.is == isArray
			return o.Value
		})
		switch {
		case lifted && c.mode == forced && readsCells(c.expr):
			c.unsure("an array outside an array formula")
		case lifted:
			for i := range c.args {
				c.args[i] = settled(i)
			}
			return c.lift(c.args, func(values []Value) Value {
				i, v := pick(c, func(i int) Value { return values[i] })
				if i >= 0 {
					return values[i]
				}
				return v
			})
		case i >= 0:
			if v := c.eval(c.expr.args[i]); v.is != isOmitted {
				return v
			}
			return of(Value{})
		}
		return of(v)
	})
}

// readsCells reports whether what a choice tests is more than a constant, as that of CHOOSE({1,2},…) is not.
func readsCells(e *expr) bool {
	return e.args[0].kind != constantExpr || !slices.Contains([]string{"IF", "CHOOSE"}, e.name)
}

func pickIf(c *call, value func(int) Value) (int, Value) {
	switch test := toTruth(value(0)); {
	case test.Kind == formula.Error, test.Num == 0 && len(c.args) < 3:
		return -1, test
	case test.Num == 0:
		return 2, Value{}
	}
	return 1, Value{}
}

func pickIfs(c *call, value func(int) Value) (int, Value) {
	for i := 0; i+1 < len(c.args); i += 2 {
		if test := toTruth(value(i)); test.Kind == formula.Error {
			return -1, test
		} else if test.Num != 0 {
			return i + 1, Value{}
		}
	}
	return -1, failure(errNA)
}

func pickSwitch(c *call, value func(int) Value) (int, Value) {
	subject := value(0)
	if subject.Kind == formula.Error {
		return -1, subject
	}
	for i := 1; i+1 < len(c.args); i += 2 {
		if same := c.operate(&expr{symbol: "="}, subject, value(i)); same.Kind == formula.Error {
			return -1, same
		} else if same.Num != 0 {
			return i + 1, Value{}
		}
	}
	if len(c.args)%2 == 0 {
		return len(c.args) - 1, Value{}
	}
	return -1, failure(errNA)
}

func pickNth(c *call, value func(int) Value) (int, Value) {
	n := c.toNumber(value(0))
	if n.Kind == formula.Error {
		return -1, n
	}
	if i := c.whole(n.Num); i >= 1 && i < len(c.args) {
		return i, Value{}
	}
	return -1, failure(errValue)
}

func pickUnless(caught func(Value) bool) picker {
	return func(_ *call, value func(int) Value) (int, Value) {
		if v := value(0); !caught(v) {
			return -1, v
		}
		return 1, Value{}
	}
}
