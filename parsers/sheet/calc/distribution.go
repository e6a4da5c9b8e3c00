package calc

import "math"

func distributions() family {
	normal := numeric("nnnb", func(c *call) float64 {
		if z := c.standardize(); !c.flag(3) {
			return normalDensity(z) / c.num(2)
		}
		return normalShare(c.standardize())
	})
	inverse := numeric("n", func(c *call) float64 {
		c.require(c.lastOr(2, 1) > 0, errNum)
		return c.lastOr(1, 0) + c.lastOr(2, 1)*c.normalQuantile(c.num(0))
	})
	standard := numeric("nb", func(c *call) float64 {
		if c.lastOr(1, 1) == 0 {
			return normalDensity(c.num(0))
		}
		return normalShare(c.num(0))
	})
	confidence := numeric("n", func(c *call) float64 {
		c.require(c.num(0) < 1 && c.num(1) > 0 && c.num(2) >= 1, errNum)
		return -c.normalQuantile(c.num(0)/2) * c.num(1) / math.Sqrt(math.Trunc(c.num(2)))
	})
	return family{
		"NORM.DIST":       normal,
		"NORMDIST":        normal,
		"NORM.S.DIST":     standard,
		"NORMSDIST":       standard,
		"NORM.INV":        inverse,
		"NORMINV":         inverse,
		"NORM.S.INV":      inverse,
		"NORMSINV":        inverse,
		"CONFIDENCE.NORM": confidence,
		"CONFIDENCE":      confidence,
		"STANDARDIZE":     numeric("n", (*call).standardize),
	}
}

func (c *call) standardize() float64 {
	c.require(c.num(2) > 0, errNum)
	return (c.num(0) - c.num(1)) / c.num(2)
}

func normalDensity(z float64) float64 { return math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) }
func normalShare(z float64) float64   { return math.Erfc(-z/math.Sqrt2) / 2 }

func (c *call) normalQuantile(p float64) float64 {
	if c.require(p > 0 && p < 1, errNum); p > 0.5 {
		return -c.normalQuantile(1 - p)
	}
	if p < 1e-12 {
		c.unsure("a chance so near 0 or 1")
	}
	// math.Erfcinv loses digits in the tail, which two of Newton's steps bring back.
	z := -math.Sqrt2 * math.Erfcinv(2*p)
	for range 2 {
		z -= (normalShare(z) - p) / normalDensity(z)
	}
	return z
}
