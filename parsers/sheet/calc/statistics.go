package calc

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"docket/parsers/sheet/formula"
)

func statistics() family {
	// The functions that end in A count TRUE as 1, and text as 0.
	ofValues := func(f func(*call, []float64) float64) function {
		return numeric("r", func(c *call) float64 { return f(c, c.valuesAsNumbers()) }).with(remembered)
	}
	extreme := func(f func([]float64) float64) function {
		return ofValues(func(_ *call, all []float64) float64 {
			if len(all) == 0 {
				return 0
			}
			return f(all)
		})
	}
	ranked := func(f rankFunction) function {
		return numeric("an", func(c *call) float64 { return f(c, c.sorted(0), c.num(1)) })
	}
	all := family{
		"AVERAGEA":  ofValues((*call).mean),
		"MINA":      extreme(slices.Min[[]float64]),
		"MAXA":      extreme(slices.Max[[]float64]),
		"VAR.S":     ofNumbers(variance(1)),
		"VAR.P":     ofNumbers(variance(0)),
		"STDEV.S":   ofNumbers(deviation(1)),
		"STDEV.P":   ofNumbers(deviation(0)),
		"VARA":      ofValues(variance(1)),
		"VARPA":     ofValues(variance(0)),
		"STDEVA":    ofValues(deviation(1)),
		"STDEVPA":   ofValues(deviation(0)),
		"MEDIAN":    ofNumbers(median),
		"MODE.SNGL": numeric("a", func(c *call) float64 { return firstMode(c, c.numbers(c.numbersOrLists(c.args))) }).with(remembered),
		"MODE.MULT": general("a", givesSeveral, func(c *call) operand { return c.column(c.modes(c.numbers(c.numbersOrLists(c.args)))) }),
		"GEOMEAN":   ofNumbers(func(c *call, all []float64) float64 { return math.Exp(c.meanOfPositive(all, math.Log)) }),
		"HARMEAN": ofNumbers(func(c *call, all []float64) float64 {
			return 1 / c.meanOfPositive(all, func(x float64) float64 { return 1 / x })
		}),
		"DEVSQ": ofNumbers(func(c *call, all []float64) float64 {
			c.require(len(all) > 0, errNum)
			return squares(all, c.mean(all))
		}),
		"AVEDEV":          ofNumbers(averageDeviation),
		"LARGE":           ranked(largest),
		"SMALL":           ranked(least),
		"PERCENTILE.INC":  ranked(percentile),
		"PERCENTILE.EXC":  ranked(percentileExclusive),
		"QUARTILE.INC":    ranked(quartile(percentile)),
		"QUARTILE.EXC":    ranked(quartile(percentileExclusive)),
		"TRIMMEAN":        ranked(trimmedMean),
		"PERCENTRANK.INC": numeric("an", func(c *call) float64 { return c.percentRank(0) }),
		"PERCENTRANK.EXC": numeric("an", func(c *call) float64 { return c.percentRank(1) }),
		"RANK.EQ":         numeric("ncn", func(c *call) float64 { first, _ := c.rank(); return first }),
		"RANK.AVG":        numeric("ncn", func(c *call) float64 { first, last := c.rank(); return (first + last) / 2 }),
		"FREQUENCY":       general("a", givesSeveral, frequency),
	}
	for old, name := range map[string]string{
		"VAR": "VAR.S", "VARP": "VAR.P", "STDEV": "STDEV.S", "STDEVP": "STDEV.P", "MODE": "MODE.SNGL", "RANK": "RANK.EQ",
		"PERCENTILE": "PERCENTILE.INC", "QUARTILE": "QUARTILE.INC", "PERCENTRANK": "PERCENTRANK.INC",
	} {
		all[old] = all[name]
	}
	return all
}

func (c *call) valuesAsNumbers() (all []float64) {
	for i := range c.args {
		if c.args[i].isReference() {
			for v := range c.filled(&c.args[i]) {
				all = append(all, c.check(v).Num)
			}
		} else {
			all = append(all, c.numbers(c.args[i:i+1])...)
		}
	}
	return all
}

func (c *call) column(all []float64) operand {
	return c.build(len(all), 1, func(row, _ int) Value { return number(all[row]) })
}

func (c *call) mean(all []float64) float64 {
	sum := 0.0
	for _, x := range all {
		sum += x
	}
	return c.divide(sum, float64(len(all)))
}

func (c *call) meanOfPositive(all []float64, f func(float64) float64) float64 {
	if len(all) == 0 {
		c.unsure("no numbers")
	}
	for i, x := range all {
		c.require(x > 0, errNum)
		all[i] = f(x)
	}
	return c.mean(all)
}

func squares(all []float64, about float64) (sum float64) {
	for _, x := range all {
		sum += (x - about) * (x - about)
	}
	return sum
}

// variance is that of a sample if lost is 1, and of a population if it is 0.
func variance(lost int) func(*call, []float64) float64 {
	return func(c *call, all []float64) float64 {
		return c.divide(squares(all, c.mean(all)), float64(len(all)-lost))
	}
}

func deviation(lost int) func(*call, []float64) float64 {
	return func(c *call, all []float64) float64 { return math.Sqrt(variance(lost)(c, all)) }
}

func averageDeviation(c *call, all []float64) float64 {
	c.require(len(all) > 0, errNum)
	mean := c.mean(all)
	for i, x := range all {
		all[i] = math.Abs(x - mean)
	}
	return c.mean(all)
}

func median(c *call, all []float64) float64 { return percentile(c, c.sort(all), 0.5) }

// modes are the commonest numbers, in the order in which they first come.
func (c *call) modes(all []float64) (modes []float64) {
	c.spend(4 * len(all))
	counts, most := map[float64]int{}, 0
	for _, x := range all {
		counts[x]++
		most = max(most, counts[x])
	}
	c.require(most > 1, errNA)
	for _, x := range all {
		if counts[x] == most {
			modes, counts[x] = append(modes, x), 0
		}
	}
	return modes
}

func firstMode(c *call, all []float64) float64 { return c.modes(all)[0] }

func (r *run) sort(all []float64) []float64 {
	r.spend(len(all) * bits.Len(uint(len(all))) / 2)
	slices.Sort(all)
	return all
}

// sortedRange is a range's numbers in order, which the caller must not change, and its first error.
func (r *run) sortedRange(in Range) (all []float64, failed string) {
	if known, ok := r.cache.sorted[in]; ok {
		return known.numbers, known.failed
	}
	o := ofRange(in)
	for v := range r.filled(&o) {
		if v.Kind == formula.Number {
			all = append(all, v.Num)
		} else if v.Kind == formula.Error && failed == "" {
			failed = v.Str
		}
	}
	if r.sort(all); len(all) >= smallest {
		r.remember(8*cap(all) + 4*valueBytes).sorted[in] = sortedNumbers{all, failed}
	}
	return all, failed
}

type sortedNumbers struct {
	numbers []float64
	failed  string
}

func (c *call) sorted(i int) []float64 {
	if c.args[i].is != isRange {
		return c.sort(c.numbers(c.args[i : i+1]))
	}
	all, failed := c.sortedRange(c.args[i].Range)
	c.require(failed == "", failed)
	return all
}

// A rankFunction picks from numbers that are in order.
type rankFunction func(c *call, sorted []float64, k float64) float64

func least(c *call, sorted []float64, k float64) float64 {
	c.require(k >= 1 && k <= float64(len(sorted)), errNum)
	return sorted[int(k)-1]
}

func largest(c *call, sorted []float64, k float64) float64 {
	c.require(k >= 1 && k <= float64(len(sorted)), errNum)
	return sorted[len(sorted)-int(math.Ceil(k))]
}

// interpolate is the number at a place, counted from 0, that may lie between two.
func (c *call) interpolate(sorted []float64, place float64) float64 {
	place = asWritten(place)
	c.require(len(sorted) > 0 && place >= 0 && place <= float64(len(sorted)-1), errNum)
	i := int(place)
	if float64(i) == place {
		return sorted[i]
	}
	return sorted[i] + (place-float64(i))*(sorted[i+1]-sorted[i])
}

func percentile(c *call, sorted []float64, k float64) float64 {
	c.require(k >= 0 && k <= 1, errNum)
	return c.interpolate(sorted, k*float64(len(sorted)-1))
}

func percentileExclusive(c *call, sorted []float64, k float64) float64 {
	return c.interpolate(sorted, asWritten(k*float64(len(sorted)+1))-1)
}

func quartile(f rankFunction) rankFunction {
	return func(c *call, sorted []float64, k float64) float64 {
		c.require(k >= 0, errNum)
		return f(c, sorted, math.Trunc(k)/4)
	}
}

func trimmedMean(c *call, sorted []float64, share float64) float64 {
	c.require(len(sorted) > 0 && share >= 0 && share < 1, errNum)
	c.spend(len(sorted) / 8)
	cut := int(asWritten(float64(len(sorted)) * share / 2))
	return c.mean(sorted[cut : len(sorted)-cut])
}

// percentRank counts a place before the first number and one after the last if margin is 1.
func (c *call) percentRank(margin float64) float64 {
	sorted, x, digits := c.sorted(0), c.num(1), c.intOr(2, 3)
	c.require(digits >= 1, errNum)
	c.require(len(sorted) > 0 && x >= sorted[0] && x <= sorted[len(sorted)-1], errNA)
	if len(sorted) == 1 {
		return 1
	}
	i, found := slices.BinarySearch(sorted, x)
	place := float64(i)
	if !found {
		place -= (sorted[i] - x) / (sorted[i] - sorted[i-1])
	}
	return toDigits((place+margin)/(float64(len(sorted)-1)+2*margin), digits, math.Trunc)
}

// rank is the first and last place of a number among others, from the largest or, if the third argument says so, the least.
func (c *call) rank() (first, last float64) {
	x, sorted := c.num(0), []float64(nil)
	if c.args[1].is == isRange {
		sorted, _ = c.sortedRange(c.args[1].Range)
	} else {
		sorted = c.sorted(1)
	}
	from, found := slices.BinarySearch(sorted, x)
	to := sort.Search(len(sorted), func(i int) bool { return sorted[i] > x })
	if c.require(found, errNA); c.flag(2) {
		return float64(from + 1), float64(to)
	}
	return float64(len(sorted) - to + 1), float64(len(sorted) - from)
}

func frequency(c *call) operand {
	data, bins := c.sorted(0), c.numbers(c.args[1:])
	if len(bins) == 0 {
		bins = []float64{0}
	}
	edges := slices.Compact(c.sort(slices.Clone(bins)))
	upTo := func(x float64) int { return sort.Search(len(data), func(i int) bool { return data[i] > x }) }
	counts, counted := make([]float64, len(bins), len(bins)+1), make([]bool, len(edges))
	for i, bin := range bins {
		if at, _ := slices.BinarySearch(edges, bin); !counted[at] {
			if counts[i], counted[at] = float64(upTo(bin)), true; at > 0 {
				counts[i] -= float64(upTo(edges[at-1]))
			}
		}
	}
	return c.column(append(counts, float64(len(data)-upTo(edges[len(edges)-1]))))
}
