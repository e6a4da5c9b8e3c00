package calc

import "math"

func securities() family {
	// discounted is a function of a security with no coupons: its two dates, two amounts above 0, and a basis.
	discounted := func(f func(x, y, years float64) float64) function {
		return numeric("N", func(c *call) float64 {
			c.require(c.day(0) < c.day(1) && min(c.num(2), c.num(3)) > 0, errNum)
			return f(c.num(2), c.num(3), c.calendar().years(c.day(0), c.day(1), c.basis(4)))
		})
	}
	bill := func(f func(c *call, x, days float64) float64) function {
		return numeric("N", func(c *call) float64 {
			c.require(c.day(0) < c.day(1) && c.day(1) <= c.calendar().addMonths(c.date(0), 12) && c.num(2) > 0, errNum)
			return f(c, c.num(2), float64(c.day(1)-c.day(0)))
		})
	}
	return family{
		"DISC":       discounted(func(price, redemption, years float64) float64 { return (1 - price/redemption) / years }),
		"INTRATE":    discounted(func(price, redemption, years float64) float64 { return (redemption - price) / price / years }),
		"YIELDDISC":  discounted(func(price, redemption, years float64) float64 { return (redemption - price) / price / years }),
		"PRICEDISC":  discounted(func(discount, redemption, years float64) float64 { return redemption * (1 - discount*years) }),
		"RECEIVED":   discounted(func(price, discount, years float64) float64 { return price / max(0, 1-discount*years) }),
		"ACCRINTM":   discounted(func(rate, par, years float64) float64 { return par * rate * years }),
		"TBILLPRICE": bill(func(c *call, discount, days float64) float64 { return 100 * c.billPrice(discount, days) }),
		"TBILLYIELD": bill(func(_ *call, price, days float64) float64 { return (100 - price) / price * 360 / days }),
		"TBILLEQ":    bill(billEquivalent),
		"DOLLARDE":   numeric("N", func(c *call) float64 { return c.rescaleFraction(1) }),
		"DOLLARFR":   numeric("N", func(c *call) float64 { return c.rescaleFraction(-1) }),
	}
}

func (c *call) billPrice(discount, days float64) float64 {
	c.require(discount*days < 360, errNum)
	return 1 - discount*days/360
}

// billEquivalent compounds once for a bill of more than half a year, as a bond would.
func billEquivalent(c *call, discount, days float64) float64 {
	price := c.billPrice(discount, days)
	if days <= 182 {
		return 365 * discount / (360 - discount*days)
	}
	years := days / max(365, days)
	return (math.Sqrt(years*years-(2*years-1)*(1-1/price)) - years) / (years - 0.5)
}

// rescaleFraction reads the decimals of a price as so many of a fraction, for direction 1, or writes them so.
func (c *call) rescaleFraction(direction float64) float64 {
	c.require(c.num(1) >= 0, errNum)
	whole, decimals := math.Modf(c.num(0))
	fraction := math.Trunc(c.num(1))
	return whole + decimals*math.Pow(c.divide(math.Pow(10, math.Ceil(log10(fraction))), fraction), direction)
}
