package calc

import (
	"math"
	"strings"

	"docket/parsers/sheet/formula"
)

// A function takes from least to most arguments. It has each if they are all
// single values, and whole if it takes ranges, or reads only some of them.
type function struct {
	least, most int
	each        func(*arguments) formula.Value
	whole       func(*arguments) operand
}

const many = 255

func each(least, most int, f func(*arguments) formula.Value) function {
	return function{least: least, most: most, each: f}
}

func whole(least, most int, f func(*arguments) formula.Value) function {
	return function{least: least, most: most, whole: func(a *arguments) operand { return of(f(a)) }}
}

// functionOf is zero for a function that is not known.
func functionOf(name string) function {
	for _, family := range [...]func(string) function{logical, arithmetic, aggregate, lookup, textual, calendar, financial} {
		if f := family(name); f.each != nil || f.whole != nil {
			return f
		}
	}
	return function{}
}

// proven are the functions that gave Excel's own stored result in real workbooks,
// every time that they gave one. A test over those workbooks keeps the list true.
const proven = `ABS AND AVERAGE CHOOSE COLUMN COLUMNS CONCATENATE COUNT COUNTA COUNTBLANK COUNTIF DATE DAY EXACT EXP FALSE FIND FV
HLOOKUP IF INDEX INDIRECT INT IRR ISBLANK ISERROR ISLOGICAL ISNA ISNONTEXT ISNUMBER ISTEXT LARGE LEFT LEN LN LOG10 LOWER MATCH MAX MEDIAN
MID MIN MOD MONTH NA NOT NPV OFFSET OR PI PMT POWER PRODUCT PV RIGHT ROUND ROUNDDOWN ROUNDUP ROW ROWS SIGN SMALL SQRT STDEV SUBSTITUTE
SUBTOTAL SUM SUMIF SUMPRODUCT SUMSQ TRIM TRUE TRUNC UPPER VALUE VAR VLOOKUP XLOOKUP YEAR`

// ProvenFunctions lists those for which Proven is true.
func ProvenFunctions() []string { return strings.Fields(proven) }

// Proven reports whether a function may be trusted in a formula that has no stored result to check it by.
func Proven(name string) bool {
	for known := range strings.FieldsSeq(proven) {
		if known == name {
			return true
		}
	}
	return false
}

func logical(name string) function {
	is := func(test func(formula.Value) bool) function {
		return each(1, 1, func(a *arguments) formula.Value { return truth(test(a.raw(0))) })
	}
	isKind := func(kind formula.Kind) function { return is(func(v formula.Value) bool { return v.Kind == kind }) }
	switch name {
	case "TRUE", "FALSE":
		return each(0, 0, func(*arguments) formula.Value { return truth(name == "TRUE") })
	case "NA":
		return each(0, 0, func(*arguments) formula.Value { return errNA() })
	case "NOT":
		return each(1, 1, func(a *arguments) formula.Value { return truth(!a.truth(0)) })
	case "AND", "OR":
		return whole(1, many, func(a *arguments) formula.Value { return andOr(a, name == "AND") })
	case "IF":
		return function{least: 2, most: 3, whole: choice}
	case "IFS":
		return whole(2, many, func(a *arguments) formula.Value {
			for i := 0; i+1 < a.len(); i += 2 {
				if a.truth(i) {
					return a.raw(i + 1)
				}
			}
			return errNA()
		})
	case "IFERROR", "IFNA":
		return each(2, 2, func(a *arguments) formula.Value {
			v := a.raw(0)
			if v.Kind == formula.Error && (name == "IFERROR" || v == errNA()) {
				v = a.raw(1)
			}
			if v.Kind == formula.Empty {
				return number(0)
			}
			return v
		})
	case "ISBLANK":
		return isKind(formula.Empty)
	case "ISNUMBER":
		return isKind(formula.Number)
	case "ISTEXT":
		return isKind(formula.Text)
	case "ISLOGICAL":
		return isKind(formula.Bool)
	case "ISERROR":
		return isKind(formula.Error)
	case "ISNONTEXT":
		return is(func(v formula.Value) bool { return v.Kind != formula.Text })
	case "ISNA":
		return is(func(v formula.Value) bool { return v == errNA() })
	case "ISERR":
		return is(func(v formula.Value) bool { return v.Kind == formula.Error && v != errNA() })
	}
	return function{}
}

func andOr(a *arguments, all bool) formula.Value {
	met, result := false, all
	for i := range a.len() {
		o := a.table(i)
		if o.plain() && (o.value.Kind == formula.Text || o.value.Kind == formula.Empty) {
			return a.decline()
		}
		for v := range a.elements(o) {
			a.fail(v)
			if v.Kind != formula.Text {
				met = true
				if v.Num != 0 != all {
					result = !all
				}
			}
		}
	}
	if !met {
		return errValue()
	}
	return truth(result)
}

// choice is IF. It reads only the branch that it takes, unless its test is an array.
func choice(a *arguments) operand {
	branch := func(i int) operand {
		switch {
		case i >= a.len():
			return of(truth(false))
		case a.nodes[i].kind == omittedNode:
			return of(number(0))
		}
		return a.eval(a.nodes[i])
	}
	test := a.eval(a.nodes[0])
	if test.size() > 1 && a.mode == spreading {
		if a.formula.Array == nil {
			return of(a.decline()) // Within SUMPRODUCT, IF spreads only in newer programs.
		}
		return a.spread([]operand{test, branch(1), branch(2)}, func(v []formula.Value) formula.Value {
			if v[0].Kind == formula.Error {
				return v[0]
			}
			chosen := v[map[bool]int{true: 1, false: 2}[v[0].Num != 0]]
			if v[0].Kind == formula.Text || chosen.Kind == formula.Empty {
				return a.decline()
			}
			return chosen
		})
	}
	switch v := a.single(test); {
	case v.Kind == formula.Error:
		return of(v)
	case v.Kind == formula.Text:
		return of(a.decline())
	case v.Num != 0:
		return branch(1)
	}
	return branch(2)
}

func arithmetic(name string) function {
	unary := func(f func(float64) float64) function {
		return each(1, 1, func(a *arguments) formula.Value { return number(f(a.number(0))) })
	}
	rounding := func(least int, f func(float64) float64) function {
		return each(least, 2, func(a *arguments) formula.Value { return a.rounded(a.number(0), a.whole(1, 0), f) })
	}
	switch name {
	case "ABS":
		return unary(math.Abs)
	case "SQRT":
		return unary(math.Sqrt)
	case "EXP":
		return unary(math.Exp)
	case "LN":
		return unary(math.Log)
	case "LOG10":
		return unary(func(x float64) float64 { return formula.Round15(math.Log10(x)) })
	case "SIGN":
		return unary(func(x float64) float64 { return truth(x > 0).Num - truth(x < 0).Num })
	case "PI":
		return each(0, 0, func(*arguments) formula.Value { return number(math.Pi) })
	case "POWER":
		return each(2, 2, func(a *arguments) formula.Value { return a.power(a.number(0), a.number(1)) })
	case "INT":
		return each(1, 1, func(a *arguments) formula.Value { return a.rounded(a.number(0), 0, math.Floor) })
	case "ROUND":
		return rounding(2, math.Round)
	case "ROUNDDOWN":
		return rounding(2, math.Trunc)
	case "TRUNC":
		return rounding(1, math.Trunc)
	case "ROUNDUP":
		return rounding(2, func(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) })
	case "MOD":
		return each(2, 2, func(a *arguments) formula.Value {
			x, y := a.number(0), a.number(1)
			if y == 0 {
				return errDiv()
			}
			rest := math.Mod(x, y)
			if rest != 0 && rest < 0 != (y < 0) {
				rest += y
			}
			if near := math.Min(math.Abs(rest), math.Abs(y-rest)); math.Abs(x/y) > 1e8 || rest != 0 && near < 1e-9*math.Abs(y) {
				return a.decline()
			}
			return number(rest)
		})
	}
	return function{}
}

// rounded rounds the number that people see, of 15 digits: 2.675 gives 2.68.
func (r *run) rounded(x float64, places int, f func(float64) float64) formula.Value {
	const finest = 20
	scale := math.Pow10(max(places, -places))
	switch {
	case places > finest || places < -finest || math.Abs(x) >= 1e15:
		return r.decline()
	case places < 0:
		return number(f(formula.Round15(x/scale)) * scale)
	}
	return number(f(formula.Round15(x*scale)) / scale)
}
