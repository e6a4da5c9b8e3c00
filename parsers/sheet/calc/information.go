package calc

import (
	"math"
	"strings"

	"docket/parsers/sheet/formula"
)

func information() family {
	is := func(test func(Value) bool) function {
		return logical("e", func(c *call) bool { return test(c.args[0].Value) })
	}
	kind := func(k formula.Kind) function { return is(func(v Value) bool { return v.Kind == k }) }
	parity := func(rest float64) function {
		return logical("N", func(c *call) bool { return math.Mod(math.Trunc(math.Abs(c.num(0))), 2) == rest })
	}
	return family{
		"ISBLANK":   kind(formula.Empty),
		"ISNUMBER":  kind(formula.Number),
		"ISTEXT":    kind(formula.Text),
		"ISLOGICAL": kind(formula.Bool),
		"ISERROR":   kind(formula.Error),
		"ISNONTEXT": is(func(v Value) bool { return v.Kind != formula.Text }),
		"ISNA":      is(func(v Value) bool { return v == failure(errNA) }),
		"ISERR":     is(func(v Value) bool { return v.Kind == formula.Error && v.Str != errNA }),
		"ISEVEN":    parity(0),
		"ISODD":     parity(1),
		"ISREF":     logical("r", func(c *call) bool { return c.args[0].isReference() }),
		"NA":        valued("", func(*call) Value { return failure(errNA) }),
		"TYPE":      numeric("r", typeOf),
		"SHEET":     numeric("r", sheetNumber),
		"CELL":      valued("tr", describeCell),
		"N":         first(func(v Value) Value { return number(v.Num) }),
		"T":         first(func(v Value) Value { return text(v.Str) }),
		"ERROR.TYPE": numeric("e", func(c *call) float64 {
			c.require(c.args[0].Kind == formula.Error, errNA)
			if c.str(0) == errValue && c.expr.args[0].kind == referenceExpr {
				c.unsure("a cell with #VALUE!, which is also how a file stores newer errors")
			}
			return float64(errorNumber(c.str(0)))
		}),
		"SHEETS": numeric("c", func(c *call) float64 {
			if len(c.args) == 0 {
				return float64(c.book.SheetCount())
			}
			all := c.args[0].ranges()
			return float64(all[len(all)-1].Sheet - all[0].Sheet + 1)
		}),
		"ISFORMULA": ofFormulas(func(_ *call, f *formula.Formula, _, _ int) Value { return truth(f != nil) }),
		"FORMULATEXT": ofFormulas(func(c *call, f *formula.Formula, row, col int) Value {
			switch {
			case f == nil:
				return failure(errNA)
			case f.Array != nil || len(f.Names) > 0 || strings.ContainsAny(f.Source(), ":["):
				c.unsure("a formula that it shows otherwise than a file holds it")
			}
			return c.newText(f.Text(row, col))
		}),
	}
}

// first is a function of a range's first cell, or of each value of an array.
func first(f func(Value) Value) function {
	return general("r", func(e *expr, several []bool) bool { return several[0] && e.args[0].kind != referenceExpr }, func(c *call) operand {
		apply := func(v []Value) Value {
			if v[0].Kind == formula.Error {
				return v[0]
			}
			return f(v[0])
		}
		if c.args[0].is == isArray {
			return c.lift(c.args, apply)
		}
		return of(apply([]Value{c.at(&c.args[0], 0, 0)}))
	})
}

// ofFormulas is a function of the formula of each cell in a range.
func ofFormulas(f func(c *call, f *formula.Formula, row, col int) Value) function {
	return general("c", givesAnArgument, func(c *call) operand {
		o := c.table(0)
		rows, cols := o.shape()
		if rows*cols > 1 && c.mode == intersecting {
			c.unsure("several cells outside an array formula")
		}
		return c.build(rows, cols, func(row, col int) Value {
			return f(c, c.book.Formula(o.Sheet, o.Top+row, o.Left+col), o.Top+row, o.Left+col)
		})
	}).with(wantsArrays)
}

func typeOf(c *call) float64 {
	switch o := c.settle(c.args[0]); {
	case c.args[0].is == isLambda:
		return 128
	case o.is == isArray:
		return 64
	default:
		return [...]float64{formula.Empty: 1, formula.Number: 1, formula.Text: 2, formula.Bool: 4, formula.Error: 16}[o.Kind]
	}
}

func sheetNumber(c *call) float64 {
	if len(c.args) == 0 {
		return float64(c.sheet + 1)
	}
	if all := c.args[0].ranges(); all != nil {
		return float64(all[0].Sheet + 1)
	}
	name := c.check(toText(c.at(&c.args[0], 0, 0))).Str
	sheet, _, ok := c.book.Sheets(formula.Scope{Sheet: name})
	c.require(ok && name != "", errNA)
	return float64(sheet + 1)
}

func describeCell(c *call) Value {
	what := strings.ToLower(c.str(0))
	if len(c.args) < 2 || c.args[1].is != isRange {
		c.unsure("no cell")
	}
	o := &c.args[1]
	switch {
	case what == "row":
		return integer(o.Top + 1)
	case what == "col":
		return integer(o.Left + 1)
	case what == "contents":
		return c.at(o, 0, 0)
	case what == "address" && o.Sheet == c.sheet:
		return text("$" + formula.Column(o.Left) + "$" + spell(float64(o.Top+1)))
	case what == "type":
		return text([...]string{formula.Empty: "b", formula.Text: "l", formula.Number: "v", formula.Bool: "v", formula.Error: "v"}[c.at(o, 0, 0).Kind])
	}
	c.decline("asks CELL about the file or about a cell's format")
	return Value{}
}
