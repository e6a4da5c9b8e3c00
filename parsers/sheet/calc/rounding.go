package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

func rounding() family {
	digits := func(round func(float64) float64) function {
		return numeric("n", func(c *call) float64 { return toDigits(c.num(0), c.intOr(1, 0), round) })
	}
	// towards rounds in one direction whatever the signs, or, if the third argument says so, in the other below 0.
	towards := func(usual, other func(float64) float64) function {
		return numeric("n", func(c *call) float64 {
			if c.flag(2) && c.num(0) < 0 {
				return toMultiple(c.num(0), math.Abs(c.numOr(1, 1)), other)
			}
			return toMultiple(c.num(0), math.Abs(c.numOr(1, 1)), usual)
		})
	}
	return family{
		"ROUND":           digits(math.Round),
		"ROUNDUP":         digits(awayFromZero),
		"ROUNDDOWN":       digits(math.Trunc),
		"TRUNC":           digits(math.Trunc),
		"INT":             ofNumber(func(x float64) float64 { return toDigits(x, 0, math.Floor) }),
		"EVEN":            ofNumber(func(x float64) float64 { return 2 * awayFromZero(x/2) }),
		"ODD":             ofNumber(func(x float64) float64 { return math.Copysign(2*math.Ceil((math.Ceil(math.Abs(x))+1)/2)-1, x) }),
		"CEILING.MATH":    towards(math.Ceil, math.Floor),
		"CEILING.PRECISE": towards(math.Ceil, nil),
		"ISO.CEILING":     towards(math.Ceil, nil),
		"FLOOR.MATH":      towards(math.Floor, math.Ceil),
		"FLOOR.PRECISE":   towards(math.Floor, nil),
		"CEILING": numeric("n", func(c *call) float64 {
			c.require(c.num(0) <= 0 || c.num(1) >= 0, errNum)
			return toMultiple(c.num(0), c.num(1), math.Ceil)
		}),
		"FLOOR": numeric("n", func(c *call) float64 {
			c.require(c.num(0) <= 0 || c.num(1) >= 0, errNum)
			c.require(c.num(0) == 0 || c.num(1) != 0, errDiv)
			return toMultiple(c.num(0), c.num(1), math.Floor)
		}),
		"MROUND": numeric("N", func(c *call) float64 {
			x, step := c.num(0), c.num(1)
			if c.require(sign(x)*sign(step) >= 0, errNum); step == 0 {
				return 0
			}
			if math.Round(x/step) != math.Round(formula.Round15(x/step)) {
				c.unsure("a number halfway between two multiples")
			}
			return math.Round(x/step) * step
		}),
	}
}

func awayFromZero(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }

// asWritten takes a number at 15 digits if that could decide how it is rounded.
func asWritten(x float64) float64 {
	if math.Abs(2*x-math.Round(2*x)) > 1e-13*math.Abs(x) {
		return x
	}
	return formula.Round15(x)
}

// toDigits rounds the number as it is written, so that 2.675 rounds up although its nearest binary fraction is less.
func toDigits(x float64, digits int, round func(float64) float64) float64 {
	scale := math.Pow10(min(max(digits, -digits), 308))
	if digits < 0 {
		return round(asWritten(x/scale)) * scale
	}
	if math.Abs(x*scale) >= 1e15 {
		return x
	}
	return round(asWritten(x*scale)) / scale
}

func toMultiple(x, step float64, round func(float64) float64) float64 {
	if x == 0 || step == 0 {
		return 0
	}
	return round(asWritten(x/step)) * step
}
