package calc

import "math"

func trigonometry() family {
	circular := func(f func(c *call, sin, cos float64) float64) function {
		return numeric("n", func(c *call) float64 {
			c.require(math.Abs(c.num(0)) < 1<<27, errNum)
			sin, cos := sincos(c.num(0))
			return f(c, sin, cos)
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

// sincos takes right angles off with a pi of 64 bits, as Excel does. That shows where a result is near 0.
func sincos(x float64) (sin, cos float64) {
	const restOfRightAngle = 565 * 0x1p-63
	turns := math.Round(x / (math.Pi / 2))
	sin, cos = math.Sincos(math.FMA(-turns, math.Pi/2, x) - turns*restOfRightAngle)
	for range int(turns) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}
