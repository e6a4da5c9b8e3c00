package calc

import "strings"

// A local is a name that LET or LAMBDA gives a value.
type local struct {
	name  string
	value operand
	outer *local
}

// A lambda is a function that a formula has defined, or a built-in one that it passes by name.
type lambda struct {
	context
	params  []*expr
	body    *expr
	builtIn string
}

func lambdas() family {
	last := func(_ *expr, several []bool) bool { return several[len(several)-1] }
	return family{
		"LET":       general("l", last, let),
		"LAMBDA":    general("l", last, define),
		"ISOMITTED": logical("r", func(c *call) bool { return !c.given(0) }),
		"MAP":       general("a", givesSeveral, mapArrays),
		"REDUCE":    general("a", givesSeveral, func(c *call) operand { return c.fold(func(int, *operand) {}) }),
		"SCAN":      general("a", givesSeveral, scan),
		"BYROW":     general("a", givesSeveral, func(c *call) operand { return c.byLine(true) }),
		"BYCOL":     general("a", givesSeveral, func(c *call) operand { return c.byLine(false) }),
		"MAKEARRAY": general("nnr", givesSeveral, func(c *call) operand {
			c.require(c.num(0) >= 1 && c.num(1) >= 1, errValue)
			return c.collect(c.int(0), c.int(1), 2, func(row, col int) []operand { return []operand{of(integer(row + 1)), of(integer(col + 1))} })
		}).with(neverLifts),
	}
}

func let(c *call) operand {
	outer, args := c.context, c.expr.args
	if c.mode != lifting {
		c.mode = unsure
	}
	for ; len(args) > 1; args = args[2:] {
		c.require(args[0].kind == nameExpr, errValue)
		c.locals = &local{args[0].name, c.eval(args[1]), c.locals}
	}
	result := c.eval(args[0])
	c.context = outer
	return result
}

func define(c *call) operand {
	n := len(c.args) - 1
	for _, param := range c.expr.args[:n] {
		c.require(param.kind == nameExpr, errValue)
	}
	return operand{is: isLambda, lambda: &lambda{context: c.context, params: c.expr.args[:n], body: c.expr.args[n]}}
}

func (r *run) apply(e *expr) operand {
	callee := r.eval(e.args[0])
	switch {
	case callee.Value == failure(errName) && r.book.HasMacros():
		r.decline("uses a function that the workbook's macros may define")
	case callee.is != isLambda && callee.Str != "" && errorNumber(callee.Str) > 0:
		return callee
	case callee.is != isLambda:
		r.decline("calls something that is not a function")
	}
	args := make([]operand, len(e.args)-1)
	for i := range args {
		args[i] = r.eval(e.args[i+1])
	}
	return r.callLambda(callee.lambda, args...)
}

func (r *run) callLambda(l *lambda, args ...operand) operand {
	if l.builtIn != "" {
		constants := make([]*expr, len(args))
		for i := range args {
			constants[i] = &expr{constant: args[i]}
		}
		r.spend(32)
		return r.eval(builtIn(l.builtIn, constants))
	}
	if len(args) > len(l.params) || len(args) < len(l.params) && !strings.HasPrefix(strings.ToLower(l.params[len(args)].token.Text), "_xlop.") {
		return of(failure(errValue))
	}
	outer := r.context
	if r.context = l.context; r.mode != lifting {
		r.mode = unsure
	}
	r.spend(8 * (1 + len(l.params)))
	for i, param := range l.params {
		r.locals = &local{param.name, operand{is: isOmitted}, r.locals}
		if i < len(args) {
			r.locals.value = args[i]
		}
	}
	result := r.eval(l.body)
	r.context = outer
	return result
}

// lambdaAt is an argument that must be a function.
func (c *call) lambdaAt(i int) *lambda {
	c.check(c.args[i].Value)
	c.require(c.args[i].is == isLambda, errValue)
	return c.args[i].lambda
}

// element is a lambda's result as one value of an array.
func (c *call) element(o *operand) Value {
	c.require(o.size() == 1, errCalc)
	return c.at(o, 0, 0)
}

// collect makes an array of the results of the lambda that is an argument.
func (c *call) collect(rows, cols, lambda int, args func(row, col int) []operand) operand {
	l := c.lambdaAt(lambda)
	return c.build(rows, cols, func(row, col int) Value {
		result := c.callLambda(l, args(row, col)...)
		return c.element(&result)
	})
}

func mapArrays(c *call) operand {
	n := len(c.args) - 1
	rows, cols := c.args[0].shape()
	for i := range n {
		if !c.args[i].sameShape(&c.args[0]) {
			c.unsure("arrays of different sizes")
		}
	}
	return c.collect(rows, cols, n, func(row, col int) []operand {
		args := make([]operand, n)
		for i := range args {
			args[i] = c.part(&c.args[i], row, col, 1, 1)
		}
		return args
	})
}

func (c *call) byLine(byRow bool) operand {
	o := c.table(0)
	rows, cols := o.shape()
	if byRow {
		return c.collect(rows, 1, 1, func(row, _ int) []operand { return []operand{c.part(o, row, 0, 1, cols)} })
	}
	return c.collect(1, cols, 1, func(_, col int) []operand { return []operand{c.part(o, 0, col, rows, 1)} })
}

// fold calls a lambda with its last result and each value of an array, and tells visit of each result.
func (c *call) fold(visit func(i int, result *operand)) operand {
	n := len(c.args)
	o, l, result := c.table(n-2), c.lambdaAt(n-1), c.args[0]
	_, cols := o.shape()
	for i := range o.size() {
		if next := c.part(o, i/cols, i%cols, 1, 1); i == 0 && (n == 2 || !c.given(0)) {
			result = next
		} else {
			result = c.callLambda(l, result, next)
		}
		visit(i, &result)
	}
	return result
}

func scan(c *call) operand {
	rows, cols := c.table(len(c.args) - 2).shape()
	a := c.newArray(rows, cols, rows)
	c.fold(func(i int, result *operand) { a.values[i] = c.element(result) })
	return ofArray(a)
}
