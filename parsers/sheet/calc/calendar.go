package calc

import (
	"time"

	"docket/parsers/sheet/numfmt"
)

// lastDay is 31 December 9999.
const lastDay = 2958465

// A calendar numbers days as a workbook does. That from 1900 has a 29 February 1900.
type calendar struct{ from1904 bool }

type date struct{ year, month, day int }

func (r *run) calendar() calendar { return calendar{r.book.Date1904()} }

// serial takes months and days outside their usual bounds.
func (cal calendar) serial(year, month, day int) int {
	return int(numfmt.Serial(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC), cal.from1904)) + day - 1
}

func (cal calendar) date(serial int) date {
	year, month, day := numfmt.Date(serial, cal.from1904)
	return date{year, int(month), day}
}

func (cal calendar) daysIn(year, month int) int {
	return cal.serial(year, month+1, 1) - cal.serial(year, month, 1)
}

func (cal calendar) endsMonth(d date) bool { return d.day == cal.daysIn(d.year, d.month) }

// addMonths keeps the day of the month, or takes the last if there is no such day.
func (cal calendar) addMonths(d date, months int) int {
	return cal.serial(d.year, d.month+months, min(d.day, cal.daysIn(d.year, d.month+months)))
}

// weekday is 0 for Monday.
func (cal calendar) weekday(serial int) int {
	if cal.from1904 {
		serial += 1462
	}
	return (serial%7 + 12) % 7
}

func isLeap(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

// The ways of counting days, which functions know by these numbers.
const (
	us30 = iota
	actualActual
	actual360
	actual365
	european30
)

func span360(from, to date) int {
	return (to.year-from.year)*360 + (to.month-from.month)*30 + to.day - from.day
}

// days counts from one day to another on a basis.
func (cal calendar) days(first, last, basis int) int {
	from, to := cal.date(first), cal.date(last)
	switch basis {
	case european30:
		from.day, to.day = min(from.day, 30), min(to.day, 30)
	case us30:
		february := from.month == 2 && cal.endsMonth(from)
		if to.day == 31 && from.day >= 30 || february && to.month == 2 && cal.endsMonth(to) {
			to.day = 30
		}
		if from.day == 31 || february {
			from.day = 30
		}
	default:
		return last - first
	}
	return span360(from, to)
}

// yearLength is the number of days in a year on a basis, for a span of time.
func (cal calendar) yearLength(first, last, basis int) float64 {
	if basis == actual365 {
		return 365
	} else if basis != actualActual {
		return 360
	}
	from, to := cal.date(first), cal.date(last)
	if to.year > from.year+1 || to.year > from.year && (to.month > from.month || to.month == from.month && to.day > from.day) {
		days := 0
		for year := from.year; year <= to.year; year++ {
			if days += 365; isLeap(year) {
				days++
			}
		}
		return float64(days) / float64(to.year-from.year+1)
	}
	for _, year := range [...]int{from.year, to.year} {
		if leapDay := cal.serial(year, 2, 29); isLeap(year) && (from.year == to.year || first <= leapDay && leapDay <= last) {
			return 366
		}
	}
	return 365
}

func (cal calendar) years(first, last, basis int) float64 {
	return float64(cal.days(first, last, basis)) / cal.yearLength(first, last, basis)
}
