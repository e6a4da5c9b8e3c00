package calc

import (
	"math"
	"slices"
	"time"

	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// Day numbers between which every program agrees: March 1900, after the leap day that never was, and the year 9999.
const firstDay, lastDay = 61, 2957003

func (a *arguments) date(i int) (year int, month time.Month, day int) {
	x := a.number(i)
	if a.failed.Kind != formula.Error && (x < firstDay || x > lastDay || x-math.Floor(x) > 0.99999) {
		a.decline()
	}
	return numfmt.Date(int(max(firstDay, min(x, lastDay))), a.book.Date1904())
}

func (r *run) serial(year int, month time.Month, day int) formula.Value {
	const most = 30000
	first := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	x := numfmt.Serial(first, r.book.Date1904())
	if year < 1900 || year > 9999 || max(int(month), -int(month), day, -day) > most || min(x, x+float64(day-1)) < firstDay || x+float64(day) > lastDay {
		return r.decline()
	}
	return number(x + float64(day-1))
}

func calendar(name string) function {
	switch name {
	case "DATE":
		return each(3, 3, func(a *arguments) formula.Value {
			return a.serial(a.whole(0, 0), time.Month(a.whole(1, 0)), a.whole(2, 0))
		})
	case "YEAR", "MONTH", "DAY":
		return each(1, 1, func(a *arguments) formula.Value {
			year, month, day := a.date(0)
			return number(float64(map[byte]int{'Y': year, 'M': int(month), 'D': day}[name[0]]))
		})
	case "EOMONTH", "EDATE":
		return whole(2, 2, func(a *arguments) formula.Value {
			year, month, day := a.date(0)
			month += time.Month(a.whole(1, 0))
			if last := time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day(); name == "EOMONTH" || day > last {
				day = last
			}
			return a.serial(year, month, day)
		})
	case "DAYS":
		return each(2, 2, func(a *arguments) formula.Value { return number(float64(a.whole(0, 0) - a.whole(1, 0))) })
	}
	return function{}
}

func financial(name string) function {
	switch name {
	case "PMT", "PV", "FV":
		return each(3, 5, func(a *arguments) formula.Value { return annuity(a, name) })
	case "NPV":
		return whole(2, many, func(a *arguments) formula.Value {
			rate, flows := a.number(0), a.numbers(1, a.len())
			return quotient(presentValue(rate, flows), 1+rate)
		})
	case "IRR":
		return whole(1, 2, internalRate)
	}
	return function{}
}

// annuity solves present × growth + payment × factor + future = 0 for one of the three.
func annuity(a *arguments, name string) formula.Value {
	rate, periods, x, y, early := a.number(0), a.number(1), a.number(2), a.numberOr(3, 0), a.numberOr(4, 0) != 0
	if rate <= -1 || periods <= 0 || rate != 0 && math.Abs(rate) < 1e-6 {
		return a.decline()
	}
	growth, factor := math.Pow(1+rate, periods), periods
	if rate != 0 {
		factor = (growth - 1) / rate * (1 + rate*truth(early).Num)
	}
	switch name {
	case "PMT":
		return number(-(x*growth + y) / factor)
	case "PV":
		return number(-(x*factor + y) / growth)
	}
	return number(-(y*growth + x*factor))
}

// presentValue takes the first flow to fall today.
func presentValue(rate float64, flows []float64) (total float64) {
	for _, x := range slices.Backward(flows) {
		total = total/(1+rate) + x
	}
	return total
}

// internalRate declines unless the flows change sign once, which gives them one rate.
func internalRate(a *arguments) formula.Value {
	flows, turns, sign := a.numbers(0, 1), 0, 0.0
	a.numberOr(1, 0)
	for _, x := range flows {
		if x*sign < 0 {
			turns++
		}
		if x != 0 {
			sign = x
		}
	}
	low, high := -0.5, 2.0
	rising := presentValue(low, flows) < 0
	if turns != 1 || rising == (presentValue(high, flows) < 0) || !a.spend(4*len(flows)) {
		return a.decline()
	}
	for range 64 {
		if mid := (low + high) / 2; presentValue(mid, flows) < 0 == rising {
			low = mid
		} else {
			high = mid
		}
	}
	return number(low)
}
