package calc

import "math"

// A schedule has the dates of coupons: every few months, before and after one of them.
type schedule struct {
	calendar
	anchor           date
	frequency, basis int
}

func bonds() family {
	coupon := func(f func(s schedule, settlement, next int) float64) function {
		return numeric("N", func(c *call) float64 {
			s := c.bondSchedule(2)
			return f(s, c.day(0), s.next(c.day(0)))
		})
	}
	return family{
		"COUPPCD":    coupon(func(s schedule, _, next int) float64 { return float64(s.coupon(next - 1)) }),
		"COUPNCD":    coupon(func(s schedule, _, next int) float64 { return float64(s.coupon(next)) }),
		"COUPNUM":    coupon(func(_ schedule, _, next int) float64 { return float64(1 - next) }),
		"COUPDAYS":   coupon(func(s schedule, _, next int) float64 { return s.length(next) }),
		"COUPDAYBS":  coupon(func(s schedule, settlement, next int) float64 { return s.between(s.coupon(next-1), settlement) }),
		"COUPDAYSNC": coupon(schedule.daysLeft),
		"PRICE":      numeric("N", func(c *call) float64 { c.require(c.num(3) >= 0, errNum); return c.regularBond().price(c.num(3)) }),
		"YIELD":      numeric("N", func(c *call) float64 { return c.yield(c.regularBond(), c.num(3)) }),
		"ODDFPRICE":  numeric("N", func(c *call) float64 { c.require(c.num(5) >= 0, errNum); return c.oddFirstBond().price(c.num(5)) }),
		"ODDFYIELD":  numeric("N", func(c *call) float64 { return c.yield(c.oddFirstBond(), c.num(5)) }),
		"ODDLPRICE":  numeric("N", func(c *call) float64 { c.require(c.num(4) >= 0, errNum); return c.oddLastBond().price(c.num(4)) }),
		"ODDLYIELD":  numeric("N", func(c *call) float64 { return c.yield(c.oddLastBond(), c.num(4)) }),
		"DURATION":   numeric("N", duration),
		"MDURATION":  numeric("N", func(c *call) float64 { return duration(c) / (1 + c.num(3)/float64(c.int(4))) }),
		"ACCRINT":    numeric("NNNNNNNb", accruedInterest),
	}
}

// schedule reads a coupon's date, and the arguments that have the frequency and, after it, the basis.
func (c *call) schedule(anchor, frequency int) schedule {
	s := schedule{c.calendar(), c.date(anchor), c.int(frequency), c.basis(frequency + 1)}
	if c.require(s.frequency == 1 || s.frequency == 2 || s.frequency == 4, errNum); s.endsMonth(s.anchor) {
		s.anchor.day = 31
	}
	if c.day(0) < 425 {
		c.unsure("a date so early")
	}
	c.spend(64)
	return s
}

// bondSchedule is for a function that starts with the dates of settlement and maturity.
func (c *call) bondSchedule(frequency int) schedule {
	c.require(c.day(0) < c.day(1), errNum)
	return c.schedule(1, frequency)
}

// coupon is the day of the one with a number. The anchor's is 0.
func (s schedule) coupon(n int) int { return s.addMonths(s.anchor, n*12/s.frequency) }

// next is the number of the first coupon after a day.
func (s schedule) next(day int) int {
	d := s.date(day)
	n := ((d.year-s.anchor.year)*12+d.month-s.anchor.month)*s.frequency/12 - 1
	for s.coupon(n) <= day {
		n++
	}
	return n
}

func (s schedule) between(first, last int) float64 { return float64(s.days(first, last, s.basis)) }

// length is that of the period which a coupon ends.
func (s schedule) length(n int) float64 {
	if s.basis == actualActual {
		return s.between(s.coupon(n-1), s.coupon(n))
	}
	return s.yearLength(0, 0, s.basis) / float64(s.frequency)
}

func (s schedule) daysLeft(settlement, next int) float64 {
	if s.basis != us30 {
		return s.between(settlement, s.coupon(next))
	}
	from, to := s.date(s.coupon(next-1)), s.date(s.coupon(next))
	for _, d := range []*date{&from, &to} {
		if s.endsMonth(*d) {
			d.day = 30
		}
	}
	return float64(span360(from, to)) - s.between(s.coupon(next-1), settlement)
}

// periods is the time from one day to another, with each part counted in the period that it lies in.
func (s schedule) periods(first, last int) (sum float64) {
	for n := s.next(first); s.coupon(n-1) < last; n++ {
		if from, to := max(first, s.coupon(n-1)), min(last, s.coupon(n)); from == s.coupon(n-1) && to == s.coupon(n) {
			sum++
		} else {
			sum += s.between(from, to) / s.length(n)
		}
	}
	return sum
}

// A bond is what is still to be paid for each 100 of face value. Times are in periods.
type bond struct {
	frequency float64
	// first is the first of count coupons, which is paid after wait.
	first, coupon, redemption, accrued, wait float64
	count                                    int
}

// worth is the bond's value with its accrued interest, and the same with each payment weighted by its time.
func (b bond) worth(yield float64) (value, weighted float64) {
	growth := 1 + yield/b.frequency
	factor := math.Pow(growth, -b.wait)
	for k := range b.count {
		payment := b.coupon
		if k == 0 {
			payment = b.first
		}
		if k == b.count-1 {
			payment += b.redemption
		}
		value, weighted, factor = value+payment*factor, weighted+payment*factor*(b.wait+float64(k)), factor/growth
	}
	return value, weighted
}

// price takes simple interest in the last period.
func (b bond) price(yield float64) float64 {
	if b.count == 1 {
		return (b.first+b.redemption)/(1+b.wait*yield/b.frequency) - b.accrued
	}
	value, _ := b.worth(yield)
	return value - b.accrued
}

func (c *call) yield(b bond, price float64) float64 {
	const lowest, highest = -0.5, 10
	if c.require(price > 0, errNum); b.count == 1 {
		return c.divide(((b.first+b.redemption)/(price+b.accrued)-1)*b.frequency, b.wait)
	}
	c.spend(16 * b.count)
	if b.price(lowest) < price || b.price(highest) > price {
		c.unsure("a price so far from the bond's value")
	}
	return c.root(lowest, highest, func(yield float64) float64 { return b.price(yield) - price })
}

func (c *call) newBond(s schedule, rate, redemption float64) bond {
	c.require(rate >= 0 && redemption > 0, errNum)
	coupon := 100 * rate / float64(s.frequency)
	return bond{frequency: float64(s.frequency), first: coupon, coupon: coupon, redemption: redemption}
}

func (c *call) settled(s schedule, rate, redemption float64) bond {
	b, next := c.newBond(s, rate, redemption), s.next(c.day(0))
	past := s.between(s.coupon(next-1), c.day(0)) / s.length(next)
	b.count, b.accrued, b.wait = 1-next, b.coupon*past, 1-past
	c.spend(b.count)
	return b
}

func (c *call) regularBond() bond {
	s := c.bondSchedule(5)
	b := c.settled(s, c.num(2), c.num(4))
	if b.count == 1 && (s.basis == actual360 || s.basis == actual365) {
		c.unsure("a last period on a basis of actual days in a fixed year")
	}
	return b
}

func duration(c *call) float64 {
	c.require(c.num(3) >= 0, errNum)
	b := c.settled(c.bondSchedule(4), c.num(2), 100)
	value, weighted := b.worth(c.num(3))
	return weighted / value / b.frequency
}

// plainDays declines dates at the end of a month, for which Excel counts odd periods by rules of its own.
func (c *call) plainDays(args ...int) {
	for _, i := range args {
		if d := c.date(i); d.day > 28 || c.calendar().endsMonth(d) {
			c.unsure("an odd period at the end of a month")
		}
	}
}

func (c *call) oddFirstBond() bond {
	settlement, maturity, issue, first := c.day(0), c.day(1), c.day(2), c.day(3)
	c.require(issue < settlement && settlement < first && first < maturity, errNum)
	s := c.schedule(3, 7)
	b, next, last := c.newBond(s, c.num(4), c.num(6)), s.next(settlement), s.next(maturity)-1
	c.require(s.coupon(last) == maturity, errNum)
	c.plainDays(1, 3)
	c.spend(16*(last-s.next(issue)) + 1)
	b.count, b.first, b.accrued = last+1, b.coupon*s.periods(issue, first), b.coupon*s.periods(issue, settlement)
	b.wait = s.between(settlement, s.coupon(next))/s.length(next) - float64(next)
	return b
}

func (c *call) oddLastBond() bond {
	settlement, maturity, last := c.day(0), c.day(1), c.day(2)
	c.require(last < settlement && settlement < maturity, errNum)
	s := c.schedule(2, 6)
	b := c.newBond(s, c.num(3), c.num(5))
	c.plainDays(2)
	c.spend(64 * s.next(maturity))
	if s.basis == actual360 || s.basis == actual365 {
		s.basis = actualActual
	}
	b.count, b.first, b.accrued, b.wait = 1, b.coupon*s.periods(last, maturity), b.coupon*s.periods(last, settlement), s.periods(settlement, maturity)
	return b
}

// accruedInterest counts from the coupon before the first that is paid, and then back to the issue, as Excel does.
func accruedInterest(c *call) float64 {
	issue, settlement, fromIssue := c.day(0), c.day(2), c.numOr(7, 1) != 0
	c.require(issue < settlement && min(c.num(3), c.numOr(4, 1000)) > 0, errNum)
	s, n := c.schedule(1, 5), -1
	if settlement > c.day(1) && fromIssue {
		n = s.next(settlement-1) - 1
	}
	periods := s.between(max(issue, s.coupon(n)), settlement) / s.length(0)
	for ; s.coupon(n) > issue; n-- {
		if c.spend(16); issue > s.coupon(n-1) {
			periods += s.between(issue, s.coupon(n)) / s.length(n)
		} else if fromIssue {
			periods++
		}
	}
	return c.numOr(4, 1000) * c.num(3) / float64(s.frequency) * periods
}
