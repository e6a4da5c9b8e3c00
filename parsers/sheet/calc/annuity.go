package calc

import "math"

// An annuity is equal payments at a rate. early is 1 if they are made at the start of each period, and else 0.
type annuity struct{ rate, periods, early float64 }

func annuities() family {
	return family{
		"PMT": numeric("n", func(c *call) float64 {
			c.require(c.num(0) > -1, errNum)
			return c.annuity(1, 4).payment(c.num(2), c.numOr(3, 0))
		}),
		"FV": numeric("n", func(c *call) float64 { return c.annuity(1, 4).future(c.num(2), c.numOr(3, 0)) }),
		"PV": numeric("n", func(c *call) float64 {
			a := c.annuity(1, 4)
			return c.divide(-c.numOr(3, 0)-c.num(2)*a.accrued(), a.growth())
		}),
		"NPER":     numeric("n", periodsNeeded),
		"RATE":     numeric("n", rateOfAnnuity),
		"IPMT":     numeric("n", func(c *call) float64 { interest, _ := c.instalment(); return interest }),
		"PPMT":     numeric("n", func(c *call) float64 { _, principal := c.instalment(); return principal }),
		"CUMIPMT":  numeric("N", func(c *call) float64 { interest, _ := c.instalments(); return interest }),
		"CUMPRINC": numeric("N", func(c *call) float64 { _, principal := c.instalments(); return principal }),
		"ISPMT":    numeric("n", func(c *call) float64 { return c.num(3) * c.num(0) * (c.divide(c.num(1), c.num(2)) - 1) }),
		"EFFECT":   numeric("N", func(c *call) float64 { n := c.compoundings(); return math.Pow(1+c.num(0)/n, n) - 1 }),
		"NOMINAL":  numeric("N", func(c *call) float64 { n := c.compoundings(); return n * (math.Pow(1+c.num(0), 1/n) - 1) }),
		"PDURATION": numeric("n", func(c *call) float64 {
			c.require(min(c.num(0), c.num(1), c.num(2)) > 0, errNum)
			return (math.Log(c.num(2)) - math.Log(c.num(1))) / math.Log1p(c.num(0))
		}),
		"RRI": numeric("n", func(c *call) float64 {
			if c.require(c.num(0) > 0, errNum); c.num(1) == c.num(2) {
				return 0
			}
			c.require(c.num(2)/c.num(1) >= 0, errNum)
			return math.Pow(c.num(2)/c.num(1), 1/c.num(0)) - 1
		}),
		"FVSCHEDULE": numeric("Nr", func(c *call) float64 {
			x := c.num(0)
			for _, rate := range c.strictNumbers(1) {
				x *= 1 + rate
			}
			return x
		}),
	}
}

// annuity reads the rate, which comes first, and the arguments that have the number of periods and the time of payment.
func (c *call) annuity(periods, early int) annuity {
	const rate = 0
	if c.num(rate) == -1 && c.num(periods) <= 0 {
		c.unsure("a rate of -100%")
	}
	return annuity{c.num(rate), c.num(periods), truth(c.flag(early)).Num}
}

func (a annuity) growth() float64 { return math.Pow(1+a.rate, a.periods) }

// accrued is what payments of 1 come to at the end.
func (a annuity) accrued() float64 {
	switch {
	case a.rate == 0:
		return a.periods
	case math.Abs(a.rate) > 1e-3:
		return (1/a.rate + a.early) * (a.growth() - 1)
	}
	return (1 + a.rate*a.early) * math.Expm1(a.periods*math.Log1p(a.rate)) / a.rate
}

func (a annuity) future(payment, present float64) float64 {
	return lastSum(-present*a.growth(), -payment*a.accrued())
}

func (a annuity) payment(present, future float64) float64 {
	return -(present*a.growth() + future) / a.accrued()
}

// split parts the payment of one period. The principal is found first, since it loses no digits late in a long loan.
func (a annuity) split(period, present, future float64) (interest, principal float64) {
	payment := a.payment(present, future)
	if a.early == 1 && period == 1 {
		return 0, payment
	}
	principal = (payment - future*a.rate/(1+a.rate*a.early)) * math.Pow(1+a.rate, period-a.periods-1)
	return lastSum(payment, -principal), principal
}

func (c *call) instalment() (interest, principal float64) {
	c.require(c.num(0) > -1 && c.num(1) >= 1 && c.num(1) < c.num(2)+1, errNum)
	return c.annuity(2, 5).split(c.num(1), c.num(3), c.numOr(4, 0))
}

func (c *call) instalments() (interest, principal float64) {
	first, last, early := c.num(3), c.num(4), c.num(5)
	c.require(min(c.num(0), c.num(1), c.num(2)) > 0 && first >= 1 && first <= last && last <= c.num(1) && (early == 0 || early == 1), errNum)
	a := c.annuity(1, 5)
	for period := math.Ceil(first); period <= last; period++ {
		c.spend(16)
		i, p := a.split(period, c.num(2), 0)
		interest, principal = interest+i, principal+p
	}
	return interest, principal
}

func (c *call) compoundings() float64 {
	c.require(c.num(0) > 0 && c.num(1) >= 1, errNum)
	return math.Trunc(c.num(1))
}

func periodsNeeded(c *call) float64 {
	rate, payment, present, future := c.num(0), c.num(1), c.num(2), c.numOr(3, 0)
	if c.require(rate > -1, errNum); rate == 0 {
		return c.divide(-present-future, payment)
	}
	if c.flag(4) {
		payment *= 1 + rate
	}
	return math.Log((payment-future*rate)/(payment+present*rate)) / math.Log1p(rate)
}

func rateOfAnnuity(c *call) float64 {
	periods, payment, present, future, early := c.num(0), c.num(1), c.num(2), c.numOr(3, 0), truth(c.flag(4)).Num
	c.require(periods > 0, errNum)
	flows := []float64{present + early*payment, payment, future + (1-early)*payment}
	if periods <= 1 {
		flows[1] = 0
	}
	worth := func(rate float64) float64 {
		a := annuity{rate, periods, early}
		return future + present*a.growth() + payment*a.accrued()
	}
	rate := c.solve(flows, c.numOr(5, 0.1), worth)
	if !c.leadsTo(rate, c.numOr(5, 0.1), worth) {
		c.unsure("a guess too far from the rate")
	}
	return rate
}
