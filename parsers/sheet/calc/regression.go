package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

// A fit is what a straight line through some points is made from: the means, and the sums of products about them.
type fit struct{ n, meanX, meanY, xx, xy, yy float64 }

func regressions() family {
	fitted := func(f func(*call, fit) float64) function {
		return numeric("a", func(c *call) float64 { return f(c, c.fit(c.pairs(0, 1))) }).with(remembered)
	}
	correlation := fitted(func(c *call, f fit) float64 { return c.divide(f.xy, math.Sqrt(f.xx*f.yy)) })
	covariance := fitted(func(_ *call, f fit) float64 { return f.xy / f.n })
	forecast := numeric("na", func(c *call) float64 { return c.predict(c.fit(c.pairs(1, 2)), c.num(0)) })
	return family{
		"SLOPE":           fitted(func(c *call, f fit) float64 { return c.divide(f.xy, f.xx) }),
		"INTERCEPT":       fitted(func(c *call, f fit) float64 { return c.predict(f, 0) }),
		"RSQ":             fitted(func(c *call, f fit) float64 { return c.divide(f.xy*f.xy, f.xx*f.yy) }),
		"CORREL":          correlation,
		"PEARSON":         correlation,
		"COVAR":           covariance,
		"COVARIANCE.P":    covariance,
		"COVARIANCE.S":    fitted(func(c *call, f fit) float64 { return c.divide(f.xy, f.n-1) }),
		"FORECAST":        forecast,
		"FORECAST.LINEAR": forecast,
		"TREND":           general("aaab", givesTrend, func(c *call) operand { return c.trend(identity, identity) }),
		"GROWTH":          general("aaab", givesTrend, func(c *call) operand { return c.trend(math.Log, math.Exp) }),
		"LINEST": general("aab", givesSeveral, func(c *call) operand {
			if c.numOr(2, 1) == 0 || c.flag(3) {
				c.unsure("a fixed intercept, or a request for statistics")
			}
			f, _ := c.line(identity)
			return c.build(1, 2, func(_, col int) Value { return number([...]float64{f.xy / f.xx, c.predict(f, 0)}[col]) })
		}),
	}
}

func identity(x float64) float64 { return x }

func givesTrend(_ *expr, several []bool) bool { return len(several) < 3 || several[2] }

// numbersOrLists declines arguments of which one is a single value and no number. Versions of Excel differ on those.
func (c *call) numbersOrLists(args []operand) []operand {
	for i := range args {
		if args[i].size() == 1 && c.check(c.at(&args[i], 0, 0)).Kind != formula.Number {
			c.unsure("one value that is not a number")
		}
	}
	return args
}

// pairs are the numbers of two arguments at the places where both have one.
func (c *call) pairs(i, j int) (firsts, seconds []float64) {
	a, b := c.matrix(i), c.matrix(j)
	c.numbersOrLists(c.args[i : j+1])
	c.require(a.rows*a.cols == b.rows*b.cols, errNA)
	c.spend(a.rows * a.cols / 4)
	for k := range a.rows * a.cols {
		if v, w := c.check(a.nth(k)), c.check(b.nth(k)); v.Kind == formula.Number && w.Kind == formula.Number {
			firsts, seconds = append(firsts, v.Num), append(seconds, w.Num)
		}
	}
	return firsts, seconds
}

func (c *call) fit(ys, xs []float64) fit {
	f := fit{n: float64(len(xs)), meanX: c.mean(xs), meanY: c.mean(ys)}
	for i := range xs {
		x, y := xs[i]-f.meanX, ys[i]-f.meanY
		f.xx, f.xy, f.yy = f.xx+x*x, f.xy+x*y, f.yy+y*y
	}
	return f
}

func (c *call) predict(f fit, x float64) float64 {
	slope := c.divide(f.xy, f.xx)
	return f.meanY - slope*f.meanX + slope*x
}

// line fits the first argument to the second, or to 1, 2, 3 and so on, and returns that too.
func (c *call) line(scale func(float64) float64) (fit, [][]float64) {
	known := c.grid(0)
	var by [][]float64
	if c.given(1) {
		if by = c.grid(1); !c.args[0].sameShape(&c.args[1]) {
			c.unsure("several variables")
		}
	}
	var xs, ys []float64
	for row := range known {
		for col, y := range known[row] {
			ys = append(ys, c.check(number(scale(y))).Num)
			if xs = append(xs, float64(len(ys))); c.given(1) {
				xs[len(xs)-1] = by[row][col]
			}
		}
		if !c.given(1) {
			by = append(by, xs[len(xs)-len(known[row]):])
		}
	}
	f := c.fit(ys, xs)
	if f.xx == 0 {
		c.unsure("points that no line runs through")
	}
	return f, by
}

func (c *call) trend(scale, back func(float64) float64) operand {
	if c.numOr(3, 1) == 0 {
		c.unsure("a fixed intercept")
	}
	f, xs := c.line(scale)
	if c.given(2) {
		xs = c.grid(2)
	}
	return c.build(len(xs), len(xs[0]), func(row, col int) Value { return number(back(c.predict(f, xs[row][col]))) })
}
