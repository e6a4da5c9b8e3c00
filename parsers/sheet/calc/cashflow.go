package calc

import (
	"cmp"
	"math"
	"slices"

	"docket/parsers/sheet/formula"
)

func cashFlows() family {
	return family{
		"NPV": numeric("nr", func(c *call) float64 {
			flows := c.numbers(c.args[1:])
			return c.divide(presentValue(flows, c.num(0)), 1+c.num(0))
		}),
		"IRR": numeric("an", func(c *call) float64 {
			flows := c.numbers(c.args[:1])
			return c.solve(flows, c.numOr(1, 0.1), func(rate float64) float64 { return presentValue(flows, rate) })
		}),
		"MIRR": numeric("an", modifiedReturn),
		"XNPV": numeric("Na", func(c *call) float64 {
			flows, years := c.datedFlows(1, errNum)
			c.require(c.num(0) > 0, errNum)
			return datedValue(flows, years, c.num(0))
		}),
		"XIRR": numeric("aaN", datedReturn),
	}
}

// presentValue takes the first flow to be now.
func presentValue(flows []float64, rate float64) (sum float64) {
	factor := 1.0
	for _, x := range flows {
		sum, factor = sum+x/factor, factor*(1+rate)
	}
	return sum
}

func datedValue(flows, years []float64, rate float64) (sum float64) {
	for i, x := range flows {
		sum += x / math.Pow(1+rate, years[i])
	}
	return sum
}

func modifiedReturn(c *call) float64 {
	flows := c.numbers(c.args[:1])
	costs, gains := make([]float64, len(flows)), make([]float64, len(flows))
	for i, x := range flows {
		costs[i], gains[i] = min(x, 0), max(x, 0)
	}
	if c.require(len(flows) > 1 && slices.Min(flows) < 0, errDiv); c.num(1) == -1 || c.num(2) == -1 {
		c.unsure("a rate of -100%")
	}
	n := float64(len(flows) - 1)
	return math.Pow(-presentValue(gains, c.num(2))*math.Pow(1+c.num(2), n)/presentValue(costs, c.num(1)), 1/n) - 1
}

// datedFlows reads two arguments: amounts, and their dates as years from the first. wrong is the error for a value that is no number.
func (c *call) datedFlows(i int, wrong string) (flows, years []float64) {
	read := func(i int) (all []float64) {
		for v := range c.all(c.matrix(i)) {
			c.require(c.check(v).Kind == formula.Number || v.Kind == formula.Empty && c.expr.name == "XIRR", wrong)
			all = append(all, v.Num)
		}
		return all
	}
	flows, years = read(i), read(i+1)
	c.require(len(flows) == len(years), errNum)
	start := math.Floor(years[0])
	for k, day := range years {
		c.require(day >= 0 && day >= start && day < lastDay+1, errNum)
		years[k] = (math.Floor(day) - start) / 365
	}
	return flows, years
}

func datedReturn(c *call) float64 {
	flows, years := c.datedFlows(0, errValue)
	if flows[0] == 0 || c.numOr(2, 0.1) <= -1 {
		c.unsure("a first amount of 0, or a guess of -100% or less")
	}
	return c.solve(flows, c.numOr(2, 0.1), func(rate float64) float64 {
		c.spend(2 * len(flows))
		return datedValue(flows, years, rate)
	})
}

// solve finds the rate at which some flows are worth nothing. Of several such rates,
// it takes one only if it is by far the nearest to the guess, and iteration leads there.
func (c *call) solve(flows []float64, guess float64, worth func(rate float64) float64) float64 {
	const lowest, highest, steps = -0.999, 1000.0, 400
	c.require(len(flows) > 1 && slices.Min(flows) < 0 && slices.Max(flows) > 0, errNum)
	c.require(guess > -1, errValue)
	var rates []float64
	low, before := lowest, worth(lowest)
	c.spend(steps * (4 + len(flows)/8))
	for i := 1; i <= steps; i++ {
		high := (1+lowest)*math.Pow((1+highest)/(1+lowest), float64(i)/steps) - 1
		after := worth(high)
		if before < 0 && after >= 0 || before > 0 && after <= 0 {
			rates = append(rates, c.root(low, high, worth))
		}
		low, before = high, after
	}
	distance := func(rate float64) float64 { return math.Abs(rate - guess) }
	slices.SortFunc(rates, func(a, b float64) int { return cmp.Compare(distance(a), distance(b)) })
	if len(rates) == 0 || len(rates) > 1 && (distance(rates[1]) < 2*distance(rates[0]) || !c.leadsTo(rates[0], guess, worth)) {
		c.unsure("amounts with no rate of return, or more than one")
	}
	return rates[0]
}

// leadsTo reports whether Newton's method, which is like Excel's, gets from a guess to a rate.
func (c *call) leadsTo(rate, guess float64, worth func(float64) float64) bool {
	const step, most = 1e-7, 64
	for i := 0; i < most && guess > -1; i++ {
		if c.spend(16); math.Abs(guess-rate) < step {
			return true
		}
		guess -= worth(guess) * 2 * step / (worth(guess+step) - worth(guess-step))
	}
	return false
}

// root halves a span over which a function changes its sign.
func (c *call) root(low, high float64, f func(float64) float64) float64 {
	c.estimate = true
	c.spend(256)
	if low < 0 && high > 0 && f(0) == 0 {
		return 0
	}
	for rising := f(low) < 0; high-low > 1e-16*max(1, 4*high, -4*low); {
		if mid := (low + high) / 2; f(mid) < 0 == rising {
			low = mid
		} else {
			high = mid
		}
	}
	return high
}
