package calc

import (
	"math"
	"strings"
	"time"

	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

func dates() family {
	counted := func(params string, f func(*call) int) function {
		return numeric(params, func(c *call) float64 { return float64(f(c)) })
	}
	now := func(c *call) float64 {
		c.volatile()
		return numfmt.Serial(c.Trial, c.book.Date1904())
	}
	return family{
		"NOW":        numeric("", now),
		"TODAY":      numeric("", func(c *call) float64 { return math.Floor(now(c)) }),
		"DATE":       counted("n", makeDate),
		"TIME":       numeric("n", makeTime),
		"YEAR":       counted("n", func(c *call) int { return c.shownDate(0).year }),
		"MONTH":      counted("n", func(c *call) int { return c.shownDate(0).month }),
		"DAY":        counted("n", func(c *call) int { return c.shownDate(0).day }),
		"HOUR":       counted("n", func(c *call) int { return c.seconds(0) / 3600 % 24 }),
		"MINUTE":     counted("n", func(c *call) int { return c.seconds(0) / 60 % 60 }),
		"SECOND":     counted("n", func(c *call) int { return c.seconds(0) % 60 }),
		"DATEVALUE":  numeric("v", func(c *call) float64 { return math.Floor(c.moment(true)) }),
		"TIMEVALUE":  numeric("v", func(c *call) float64 { return math.Mod(c.moment(false), 1) }),
		"EDATE":      counted("N", func(c *call) int { return c.monthsOn(c.date(0)) }),
		"EOMONTH":    counted("N", func(c *call) int { d := c.date(0); d.day = 31; return c.monthsOn(d) }),
		"DAYS":       counted("n", func(c *call) int { return c.day(0) - c.day(1) }),
		"DAYS360":    counted("nnb", days360),
		"DATEDIF":    counted("nnt", dateDifference),
		"WEEKDAY":    counted("n", weekday),
		"WEEKNUM":    counted("N", weekNumber),
		"ISOWEEKNUM": counted("n", isoWeek),
		"YEARFRAC": numeric("N", func(c *call) float64 {
			return c.calendar().years(min(c.day(0), c.day(1)), max(c.day(0), c.day(1)), c.basis(2))
		}),
	}
}

func (c *call) validDay(serial int) int {
	c.require(serial >= 0 && serial <= c.calendar().serial(9999, 12, 31), errNum)
	return serial
}

// day is an argument's date without its time.
func (c *call) day(i int) int {
	c.require(c.num(i) >= 0 && c.num(i) < lastDay+1, errNum)
	return c.validDay(int(c.num(i)))
}

func (c *call) date(i int) date { return c.calendar().date(c.day(i)) }

// seconds is an argument to the nearest second.
func (c *call) seconds(i int) int {
	return c.day(i)*86400 + int(math.Round(math.Mod(c.num(i), 1)*86400))
}

// shownDate takes the last half second of a day for the next, as a cell shows it.
func (c *call) shownDate(i int) date { return c.calendar().date(c.seconds(i) / 86400) }

func (c *call) basis(i int) int {
	c.require(c.numOr(i, 0) >= 0 && c.numOr(i, 0) < european30+1, errNum)
	return c.intOr(i, 0)
}

func makeDate(c *call) int {
	year, month, day := c.int(0), c.whole(math.Floor(c.num(1))), c.whole(math.Floor(c.num(2)))
	if c.require(c.num(0) >= 0 && year < 10000, errNum); max(month, -month, day, -day) >= math.MaxInt16 {
		c.unsure("so many months or days")
	}
	if year < 1900 {
		year += 1900
	}
	c.require(year*12+month > 1900*12 && year*12+month <= 10000*12, errNum)
	return c.validDay(c.calendar().serial(year, month, day))
}

func makeTime(c *call) float64 {
	hours, minutes, seconds := c.int(0), c.int(1), c.int(2)
	total := hours*3600 + minutes*60 + seconds
	c.require(total >= 0 && max(hours, minutes, seconds) <= math.MaxInt16, errNum)
	return float64(total%86400) / 86400
}

// moment reads the text of a date or a time.
func (c *call) moment(needsDate bool) float64 {
	s := strings.ToLower(strings.Trim(c.str(0), " "))
	c.require(c.args[0].Kind == formula.Text && mayBeNumber(s) && !forms().amount.MatchString(s), errValue)
	c.spend(32)
	x, dated, reading := readMoment(s, c.book.Date1904())
	if reading == byRegion || reading == isNumber && needsDate && !dated {
		c.declineRegion()
	}
	c.require(reading == isNumber, errValue)
	return x
}

func (c *call) monthsOn(d date) int {
	months := c.int(1)
	c.require(max(months, -months) < 12*10000 && d.year*12+d.month+months > 1900*12, errNum)
	return c.validDay(c.calendar().addMonths(d, months))
}

func days360(c *call) int {
	cal, from, to := c.calendar(), c.shownDate(0), c.shownDate(1)
	if c.flag(2) {
		return cal.days(c.seconds(0)/86400, c.seconds(1)/86400, european30)
	}
	if cal.endsMonth(from) {
		from.day = 30
	}
	if to.day == 31 && from.day == 30 {
		to.day = 30
	}
	return span360(from, to)
}

func dateDifference(c *call) int {
	cal, from, to := c.calendar(), c.date(0), c.date(1)
	c.require(c.day(0) <= c.day(1), errNum)
	months := (to.year-from.year)*12 + to.month - from.month
	if to.day < from.day {
		months--
	}
	switch strings.ToUpper(c.str(2)) {
	case "D":
		return c.day(1) - c.day(0)
	case "M":
		return months
	case "Y":
		return months / 12
	case "YM":
		return months % 12
	case "MD":
		if from.day > 28 && to.day < from.day {
			c.unsure("a day that not every month has")
		}
		return c.day(1) - cal.addMonths(from, months)
	case "YD":
		// The days are counted in the first date's year or in the last's, which matters only round a leap day.
		days := c.day(1) - cal.addMonths(from, months-months%12)
		if d := cal.date(c.day(0) + days); d.month != to.month || d.day != to.day {
			c.unsure("dates on either side of a leap day")
		}
		return days
	}
	c.fail(errNum)
	return 0
}

// weekStart is the first day of the week, with 0 for Monday, that the second argument names.
func (c *call) weekStart() int {
	kind := c.whole(c.lastOr(1, 1))
	if kind == 1 || kind == 2 {
		return (kind + 5) % 7
	}
	c.require(kind >= 11 && kind <= 17, errNum)
	return kind - 11
}

func weekday(c *call) int {
	day := c.calendar().weekday(c.seconds(0) / 86400)
	if c.intOr(1, 1) == 3 {
		return day
	}
	return (day-c.weekStart()+7)%7 + 1
}

func weekNumber(c *call) int {
	if c.intOr(1, 1) == 21 {
		return isoWeek(c)
	}
	cal := c.calendar()
	newYear := cal.serial(c.date(0).year, 1, 1)
	return (c.day(0) - newYear + (cal.weekday(newYear)-c.weekStart()+7)%7 + 7) / 7
}

func isoWeek(c *call) int {
	d := c.date(0)
	if d.year == 1900 && d.month < 3 {
		c.unsure("a day before March 1900")
	}
	_, week := time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).ISOWeek()
	return week
}
