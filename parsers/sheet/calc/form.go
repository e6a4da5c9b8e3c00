package calc

import (
	"slices"

	"docket/parsers/sheet/formula"
)

// A Form is how a file must hold a formula for it to mean what it does when it is typed into Excel.
type Form uint8

// The forms of a formula.
const (
	Plain Form = iota
	// Array gives one value, but works on arrays to get it.
	Array
	// Spill may give several values.
	Spill
)

// gives is whether a function's result may be several values, or nil for never.
// It is told which of its arguments may be.
type gives func(e *expr, several []bool) bool

func givesOne(*expr, []bool) bool     { return false }
func givesSeveral(*expr, []bool) bool { return true }

// givesAnArgument is for a function that passes one of its arguments on.
func givesAnArgument(_ *expr, several []bool) bool { return slices.Contains(several, true) }

// Classify finds the form of a formula on a sheet, from its text and its names alone.
func Classify(f *formula.Formula, sheet int, names Names) Form {
	c := &classifier{names: names, sheet: sheet, formula: f, defined: map[*formula.Formula]bool{}}
	switch several := c.several(compile(f)); {
	case several:
		return Spill
	case c.lifts:
		return Array
	}
	return Plain
}

type classifier struct {
	names   Names
	sheet   int
	formula *formula.Formula
	// locals and defined have, for the names of LET and of the workbook, whether each may be several values.
	locals  map[string]bool
	defined map[*formula.Formula]bool
	// forced is set within an argument that is an array in any formula, and lifts once an array formula is needed.
	forced, lifts bool
}

// several reports whether a part of the formula may be more than one value.
func (c *classifier) several(e *expr) bool {
	switch {
	case e.kind == constantExpr:
		return e.constant.is == isArray && e.constant.size() > 1 || len(e.args) > 0 && c.several(e.args[0])
	case e.kind == referenceExpr:
		ref := c.formula.Refs[e.ref]
		return ref.From != ref.To || ref.From.Row < 0 || ref.From.Col < 0
	case e.kind == nameExpr:
		return c.name(e)
	case e.function != nil:
		return c.call(e)
	}
	several := e.kind == rangeExpr && e.symbol != " "
	for _, arg := range e.args {
		several = c.several(arg) || several
	}
	c.lifts = c.lifts || several && e.kind != rangeExpr && !c.forced
	return several
}

func (c *classifier) name(e *expr) bool {
	if several, ok := c.locals[e.name]; ok {
		return several
	}
	d, err := c.names.Name(c.sheet, e.token)
	e.definition = &d
	switch {
	case err != nil || d.Error != "":
		return false
	case d.Formula == nil:
		return d.Range.Left != d.Range.Right || !d.ThisRow // A table can grow.
	}
	several, seen := c.defined[d.Formula]
	if !seen {
		c.defined[d.Formula] = false
		inner := &classifier{names: c.names, sheet: c.sheet, formula: d.Formula, defined: c.defined}
		several = inner.several(compile(d.Formula))
		c.defined[d.Formula] = several
	}
	return several
}

func (c *classifier) call(e *expr) bool {
	several, lifted, forced := make([]bool, len(e.args)), false, c.forced
	for i, arg := range e.args {
		c.forced = forced || e.params[i] == 'a'
		several[i] = c.several(arg)
		lifted = lifted || several[i] && takesValue(e.params[i])
		if e.name == "LET" && i%2 == 1 {
			if c.locals == nil {
				c.locals = map[string]bool{}
			}
			c.locals[e.args[i-1].name] = several[i]
		}
	}
	c.forced = forced
	result := lifted || e.function.gives != nil && e.function.gives(e, several) || e.kind == declinedExpr && slices.Contains(spillers(), e.name)
	if e.params != nil && e.params[0] == 'l' || e.function.traits&liftsOnlyInArrays != 0 && lifted {
		c.lifts = c.lifts || slices.Contains(several, true)
	}
	c.lifts = c.lifts || lifted && !forced || e.function.traits&wantsArrays != 0 && result
	return result
}

// spillers are the functions that give arrays, and that are not worked out.
func spillers() []string {
	return []string{"GROUPBY", "PIVOTBY", "FILTERXML", "STOCKHISTORY", "LOGEST"}
}
