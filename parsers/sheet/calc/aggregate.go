package calc

import (
	"math"
	"strings"

	"docket/parsers/sheet/formula"
)

func aggregates() family {
	totalled := func(result func(*call, *total) float64) function {
		return numeric("r", func(c *call) float64 { return result(c, c.total(true)) })
	}
	return family{
		"SUM":        totalled((*call).sumOf),
		"AVERAGE":    totalled((*call).averageOf),
		"MIN":        totalled((*call).leastOf),
		"MAX":        totalled((*call).mostOf),
		"COUNT":      numeric("r", func(c *call) float64 { return float64(c.total(false).numbers) }),
		"COUNTA":     numeric("r", func(c *call) float64 { return float64(c.total(false).filled) }),
		"PRODUCT":    ofNumbers(product),
		"SUMSQ":      ofNumbers(func(_ *call, all []float64) float64 { return squares(all, 0) }),
		"COUNTBLANK": numeric("c", countBlank).with(remembered),
		"SUBTOTAL":   numeric("nc", subtotal),
		"AGGREGATE":  numeric("nna", aggregate),
	}
}

// A total is what the commonest functions need to know of some values.
type total struct {
	// before is the sum without the last number.
	before, last, least, most float64
	numbers, filled           int
	// failed is the first error.
	failed string
}

func (t *total) add(v Value) {
	t.filled++
	switch {
	case v.Kind == formula.Error && t.failed == "":
		t.failed = v.Str
	case v.Kind != formula.Number:
	case t.numbers == 0:
		t.last, t.least, t.most, t.numbers = v.Num, v.Num, v.Num, 1
	default:
		t.before, t.last, t.least, t.most = t.before+t.last, v.Num, min(t.least, v.Num), max(t.most, v.Num)
		t.numbers++
	}
}

func (c *call) sumOf(t *total) float64     { return lastSum(t.before, t.last) }
func (c *call) averageOf(t *total) float64 { return c.divide(c.sumOf(t), float64(t.numbers)) }
func (c *call) leastOf(t *total) float64   { return t.least }
func (c *call) mostOf(t *total) float64    { return t.most }

// A runningTotal is that of a range's first rows. The next formula down a column goes on from it.
type runningTotal struct {
	total
	rows int
}

func (r *run) totalOf(in Range) total {
	rows, cols := r.used(in)
	t := runningTotal{}
	if known := r.cache.totals[keyOf(in)]; known != nil && known.rows <= rows {
		t = *known
	}
	for ; t.rows < rows; t.rows++ {
		for col := range cols {
			if v := r.cell(in.Sheet, in.Top+t.rows, in.Left+col); v.Kind != formula.Empty {
				t.add(v)
			}
		}
	}
	if known := r.cache.totals[keyOf(in)]; known != nil {
		*known = t
	} else if rows*cols >= smallest {
		r.remember(5 * valueBytes).totals[keyOf(in)] = new(t)
	}
	return t.total
}

// total takes in all the arguments. If strict is set, an error among them is the call's result.
func (c *call) total(strict bool) *total {
	t := &total{}
	for i := range c.args {
		switch o := &c.args[i]; {
		case o.is == isRange && t.filled == 0:
			*t = c.totalOf(o.Range)
		case o.is <= isOmitted:
			t.add(c.toNumber(o.Value))
		default:
			for v := range c.filled(o) {
				t.add(v)
			}
		}
	}
	c.require(!strict || t.failed == "", t.failed)
	return t
}

// numbers are those of some arguments. Text and TRUE count where they are typed in, and not in a range or an array.
func (c *call) numbers(args []operand) (all []float64) {
	for i := range args {
		if args[i].is <= isOmitted {
			all = append(all, c.check(c.toNumber(args[i].Value)).Num)
			continue
		}
		for v := range c.filled(&args[i]) {
			if c.check(v).Kind == formula.Number {
				all = append(all, v.Num)
			}
		}
	}
	return all
}

// ofNumbers is a function of the numbers in all its arguments.
func ofNumbers(f func(c *call, all []float64) float64) function {
	return numeric("r", func(c *call) float64 { return f(c, c.numbers(c.args)) }).with(remembered)
}

func product(_ *call, all []float64) float64 {
	result := math.Min(1, float64(len(all)))
	for _, x := range all {
		result *= x
	}
	return result
}

func countBlank(c *call) float64 {
	n := c.table(0).size()
	for v := range c.filled(&c.args[0]) {
		if v != text("") {
			n--
		}
	}
	return float64(n)
}

// An omission is what SUBTOTAL and AGGREGATE leave out, besides the rows that a filter hides.
type omission struct{ subtotals, hidden, errors bool }

func subtotal(c *call) float64 {
	which := c.int(0)
	c.require(which >= 1 && which <= 11 || which >= 101 && which <= 111, errValue)
	return c.summarize(which%100, c.args[1:], omission{subtotals: true, hidden: which > 100})
}

func aggregate(c *call) float64 {
	const firstWithK = 14
	which, options := c.int(0), c.int(1)
	c.require(which >= 1 && which <= 19 && options >= 0 && options <= 7 && (which < firstWithK || len(c.args) == 4), errValue)
	omit := omission{subtotals: options < 4, hidden: options&1 != 0, errors: options&2 != 0}
	if which >= firstWithK {
		if c.args[3].size() > 1 {
			c.unsure("several ranks")
		}
		return c.summarize(which, c.args[2:3], omit)
	}
	for i := range c.args[2:] {
		c.require(c.args[2+i].isReference(), errValue)
	}
	return c.summarize(which, c.args[2:], omit)
}

// summarize applies the function that SUBTOTAL and AGGREGATE know by a number.
func (c *call) summarize(which int, args []operand, omit omission) float64 {
	t, all := &total{}, []float64{}
	take := func(v Value) {
		if v.Kind == formula.Number {
			all = append(all, v.Num)
		}
		if v.Kind != formula.Empty && (v.Kind != formula.Error || !omit.errors) {
			t.add(v)
		}
	}
	for i := range args {
		for _, in := range args[i].ranges() {
			c.visibleCells(in, omit, take)
		}
		if !args[i].isReference() {
			for v := range c.filled(&args[i]) {
				take(v)
			}
		}
	}
	switch c.require(which == 2 || which == 3 || t.failed == "", t.failed); which {
	case 2:
		return float64(t.numbers)
	case 3:
		return float64(t.filled)
	case 1, 4, 5, 9:
		return [...]func(*call, *total) float64{1: (*call).averageOf, 4: (*call).mostOf, 5: (*call).leastOf, 9: (*call).sumOf}[which](c, t)
	case 6, 7, 8, 10, 11, 12, 13:
		return [...]func(*call, []float64) float64{6: product, deviation(1), deviation(0), 10: variance(1), variance(0), median, firstMode}[which](c, all)
	}
	k := c.check(c.toNumber(c.at(&c.args[3], 0, 0))).Num
	return [...]rankFunction{14: largest, least, percentile, quartile(percentile), percentileExclusive, quartile(percentileExclusive)}[which](c, c.sort(all), k)
}

func (c *call) visibleCells(in Range, omit omission, take func(Value)) {
	rows, cols := c.used(in)
	for row := in.Top; row < in.Top+rows; row++ {
		c.spend(1 + cols)
		switch hiding := c.book.Hiding(in.Sheet, row); {
		case hiding == Shown:
		case omit.hidden, hiding == FilteredOut && c.expr.name == "SUBTOTAL":
			continue
		case hiding != HiddenByHand:
			c.unsure("rows that a filter may hide")
		}
		for col := in.Left; col < in.Left+cols; col++ {
			f := c.book.Formula(in.Sheet, row, col)
			switch {
			case f == nil || f.Traits&formula.Filtered == 0 || !omit.subtotals:
				take(c.cell(in.Sheet, row, col))
			case c.expr.name == "SUBTOTAL" && !strings.Contains(f.Skeleton, "SUBTOTAL("):
				c.unsure("a cell with AGGREGATE")
			}
		}
	}
}
