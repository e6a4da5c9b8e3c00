package calc

import "math"

func depreciation() family {
	return family{
		"SLN": numeric("n", func(c *call) float64 { return c.divide(c.num(0)-c.num(1), c.num(2)) }),
		"SYD": numeric("n", func(c *call) float64 {
			life, period := c.num(2), c.num(3)
			c.require(c.num(1) >= 0 && period > 0 && period <= life, errNum)
			return (c.num(0) - c.num(1)) * (life - period + 1) * 2 / (life * (life + 1))
		}),
		"DB":  numeric("n", fixedDeclining),
		"DDB": numeric("n", doubleDeclining),
		"VDB": numeric("nnnnnnb", variableDeclining),
	}
}

func fixedDeclining(c *call) float64 {
	cost, salvage, life, period, months := c.num(0), c.num(1), c.num(2), c.num(3), math.Trunc(c.lastOr(4, 12))
	c.require(min(cost, salvage) >= 0 && min(life, period) > 0 && months >= 1 && months <= 12, errNum)
	if c.require(period <= life || period <= life+1 && months < 12, errNum); cost == 0 {
		return 0
	}
	rate := toDigits(1-math.Pow(salvage/cost, 1/life), 3, math.Round)
	first := cost * rate * months / 12
	if period < 2 {
		return first
	}
	amount := (cost - first) * math.Pow(1-rate, math.Trunc(period)-2) * rate
	if period > life {
		if period != math.Trunc(period) || life != math.Trunc(life) {
			c.unsure("a part of the last period")
		}
		return amount * (12 - months) / 12
	}
	return amount
}

func doubleDeclining(c *call) float64 {
	cost, salvage, life, period, factor := c.num(0), c.num(1), c.num(2), c.num(3), c.lastOr(4, 2)
	c.require(min(cost, salvage) >= 0 && min(period, factor) > 0 && period <= life, errNum)
	rate := min(1, factor/life)
	value := cost * math.Pow(1-rate, max(0, period-1))
	return max(0, min(value*rate, value-salvage))
}

func variableDeclining(c *call) (sum float64) {
	value, salvage, life, start, end, factor := c.num(0), c.num(1), c.num(2), c.num(3), c.num(4), c.numOr(5, 2)
	c.require(value >= 0 && start >= 0 && start <= end && end <= life && factor >= 0, errNum)
	if start != math.Trunc(start) || end != math.Trunc(end) || life != math.Trunc(life) || salvage > value || salvage < 0 {
		c.unsure("a part of a period, or a salvage value out of bounds")
	}
	for period := 0.0; period < end; period++ {
		c.spend(1)
		amount := min(value*factor/life, value-salvage)
		if !c.flag(6) {
			amount = max(amount, (value-salvage)/(life-period))
		}
		if value -= amount; period >= start {
			sum += amount
		}
	}
	return sum
}
