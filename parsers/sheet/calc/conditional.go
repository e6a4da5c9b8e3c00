package calc

import (
	"slices"
	"sort"

	"docket/parsers/sheet/formula"
)

func conditionals() family {
	ifs := func(result func(*call, *total) float64) function {
		return numeric("c|ce", func(c *call) float64 { return result(c, c.totalWhere(c.table(0), c.args[1:])) }).with(remembered)
	}
	// SUMIF and its like take the last range to have the size of the first, whatever is written.
	single := func(result func(*call, *total) float64) function {
		return numeric("cec", func(c *call) float64 {
			values := *c.table(0)
			if rows, cols := values.shape(); c.given(2) {
				values = c.part(c.table(2), 0, 0, rows, cols)
			}
			return result(c, c.totalWhere(&values, c.args[:2]))
		}).with(remembered)
	}
	count := numeric("|ce", countWhere).with(remembered)
	return family{
		"SUMIF":      single((*call).sumOf),
		"AVERAGEIF":  single((*call).averageOf), //nolint:misspell // Excel's own name.
		"SUMIFS":     ifs((*call).sumOf),
		"AVERAGEIFS": ifs((*call).averageOf),
		"MINIFS":     ifs((*call).leastOf),
		"MAXIFS":     ifs((*call).mostOf),
		"COUNTIF":    count,
		"COUNTIFS":   count,
	}
}

// A condition is a criterion with the values that it tests.
type condition struct {
	criterion
	list
}

// where visits the places at which all the pairs of a range and a criterion hold, within the first rows, or
// as many more as the ranges use. It returns how many places after those also do.
func (c *call) where(pairs []operand, rows int, visit func(place int)) (beyond int) {
	conditions := make([]condition, len(pairs)/2)
	var fewest []int32
	indexed := -1
	for i := range conditions {
		o, k := &pairs[2*i], &conditions[i]
		c.require(o.is == isRange && o.sameShape(&pairs[0]), errValue)
		*k = condition{c.criterion(pairs[2*i+1].Value), c.listOf(o)}
		if rows = max(rows, k.stored); !k.indexed() {
			continue
		}
		if found, ok := c.places(k.list, k.want, true); ok && (!k.regional || len(k.block.loose.numbers) == 0) && (indexed < 0 || len(found) < len(fewest)) {
			fewest, indexed = found, i
		}
	}
	holds := func(place int) bool {
		for i := range conditions {
			if k := &conditions[i]; i != indexed && !c.passes(&k.criterion, k.nth(place)) {
				return false
			}
		}
		return true
	}
	if indexed >= 0 {
		c.spend(len(fewest) * len(conditions) / 2)
		for _, place := range fewest {
			if holds(int(place)) {
				visit(int(place))
			}
		}
		return 0
	}
	end, size := rows*conditions[0].cols, conditions[0].len()
	c.spend(end * len(conditions) / 2)
	for place := range end {
		if holds(place) {
			visit(place)
		}
	}
	if end < size && holds(end) {
		return size - end
	}
	return 0
}

// totalWhere reads only the cells that count, so that one which is not known does no harm elsewhere.
func (c *call) totalWhere(values *operand, pairs []operand) *total {
	c.require(values.sameShape(&pairs[0]), errValue)
	_, cols := values.shape()
	rows, _ := c.used(values.Range)
	t := &total{}
	c.where(pairs, rows, func(place int) { t.add(c.at(values, place/cols, place%cols)) })
	c.require(t.failed == "", t.failed)
	return t
}

func countWhere(c *call) float64 {
	if len(c.args) == 2 && c.args[0].is == isRange {
		if n, ok := c.countOrdered(c.args[0].Range, c.criterion(c.args[1].Value)); ok {
			return float64(n)
		}
	}
	n := 0
	beyond := c.where(c.args, 0, func(int) { n++ })
	return float64(n + beyond)
}

// countOrdered counts the numbers above or below one by halving, if the range is fixed and so likely to be asked again.
func (c *call) countOrdered(in Range, k criterion) (int, bool) {
	if !k.orders() || k.want.Kind != formula.Number || !c.fixed(0) {
		return 0, false
	}
	all, _ := c.sortedRange(in)
	from, _ := slices.BinarySearch(all, k.want.Num)
	to := sort.Search(len(all), func(i int) bool { return all[i] > k.want.Num })
	return map[string]int{"<": from, "<=": to, ">": len(all) - to, ">=": len(all) - from}[k.symbol], true
}

// fixed reports whether an argument is the same range in each row that the formula is filled into.
func (c *call) fixed(i int) bool {
	e := c.expr.args[i]
	if e.kind != referenceExpr {
		return e.kind == nameExpr
	}
	ref := c.formula.Refs[e.ref]
	return ref.From.Row < 0 || ref.From.FixedRow && ref.To.FixedRow
}
