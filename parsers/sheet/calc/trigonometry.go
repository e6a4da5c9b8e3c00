package calc

import "math"

func trigonometry() family {
	// Excel takes no angle from 2^27, and works with fewer digits of pi than Go, which shows where a result is near 0.
	circular := func(f func(c *call, sin, cos float64) float64) function {
		return numeric("n", func(c *call) float64 {
			x := c.num(0)
			c.require(math.Abs(x) < 1<<27, errNum)
			sin, cos := math.Sincos(x)
			y := f(c, sin, cos)
			if size := math.Abs(y); math.Abs(x) > 1 && min(size, 1/size) < 1e-6*math.Abs(x) {
				c.unsure("an angle so near a right one")
			}
			return y
		})
	}
	reciprocal := func(f func(float64) float64) function {
		return numeric("n", func(c *call) float64 { return c.divide(1, f(c.num(0))) })
	}
	return family{
		"SIN":     circular(func(_ *call, sin, _ float64) float64 { return sin }),
		"COS":     circular(func(_ *call, _, cos float64) float64 { return cos }),
		"TAN":     circular(func(_ *call, sin, cos float64) float64 { return sin / cos }),
		"COT":     circular(func(c *call, sin, cos float64) float64 { return c.divide(cos, sin) }),
		"SEC":     circular(func(c *call, _, cos float64) float64 { return c.divide(1, cos) }),
		"CSC":     circular(func(c *call, sin, _ float64) float64 { return c.divide(1, sin) }),
		"ASIN":    ofNumber(math.Asin),
		"ACOS":    ofNumber(math.Acos),
		"ATAN":    ofNumber(math.Atan),
		"ACOT":    ofNumber(func(x float64) float64 { return math.Atan2(1, x) }),
		"SINH":    ofNumber(math.Sinh),
		"COSH":    ofNumber(math.Cosh),
		"TANH":    ofNumber(math.Tanh),
		"COTH":    reciprocal(math.Tanh),
		"SECH":    reciprocal(math.Cosh),
		"CSCH":    reciprocal(math.Sinh),
		"ASINH":   ofNumber(math.Asinh),
		"ACOSH":   ofNumber(math.Acosh),
		"ATANH":   ofNumber(math.Atanh),
		"ACOTH":   ofNumber(func(x float64) float64 { return math.Atanh(1 / x) }),
		"DEGREES": ofNumber(func(x float64) float64 { return x * (180 / math.Pi) }),
		"RADIANS": ofNumber(func(x float64) float64 { return x * (math.Pi / 180) }),
		"ATAN2": numeric("n", func(c *call) float64 {
			c.require(c.num(0) != 0 || c.num(1) != 0, errDiv)
			return math.Atan2(c.num(1), c.num(0))
		}),
	}
}
