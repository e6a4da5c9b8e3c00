package calc

import (
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

func workdays() family {
	return family{
		"NETWORKDAYS":      numeric("NNa", func(c *call) float64 { return c.countWorkdays(c.workWeek(Value{}, 2)) }),
		"NETWORKDAYS.INTL": numeric("NNva", func(c *call) float64 { return c.countWorkdays(c.workWeek(c.weekend(), 3)) }),
		"WORKDAY":          numeric("NNa", func(c *call) float64 { return c.addWorkdays(c.workWeek(Value{}, 2)) }),
		"WORKDAY.INTL":     numeric("NNva", func(c *call) float64 { return c.addWorkdays(c.workWeek(c.weekend(), 3)) }),
	}
}

// A workWeek has the days of rest, from Monday, and the holidays in order.
type workWeek struct {
	calendar
	rests    [7]bool
	holidays []int
}

func (c *call) weekend() Value {
	if !c.given(2) {
		return Value{}
	}
	c.require(c.args[2].Kind != formula.Empty, errNum)
	return c.args[2].Value
}

// workWeek reads a weekend, as its number or as a text such as 0000011, and the argument that has the holidays.
func (c *call) workWeek(weekend Value, holidays int) workWeek {
	w := workWeek{calendar: c.calendar()}
	switch n := c.whole(weekend.Num); {
	case weekend.Kind == formula.Empty:
		w.rests[5], w.rests[6] = true, true
	case weekend.Kind == formula.Text:
		c.require(len(weekend.Str) == 7 && strings.Trim(weekend.Str, "01") == "", errValue)
		for i := range w.rests {
			w.rests[i] = weekend.Str[i] == '1'
		}
	case n >= 1 && n <= 7:
		w.rests[(n+4)%7], w.rests[(n+5)%7] = true, true
	default:
		c.require(n >= 11 && n <= 17, errNum)
		w.rests[(n+2)%7] = true
	}
	if c.given(holidays) {
		for _, x := range c.sort(c.strictNumbers(holidays)) {
			c.require(x >= 0 && x < lastDay+1, errNum)
			w.holidays = append(w.holidays, int(x))
		}
	}
	w.holidays = slices.Compact(w.holidays)
	return w
}

func (c *call) countWorkdays(w workWeek) float64 {
	first, last, n := min(c.day(0), c.day(1)), max(c.day(0), c.day(1)), 0
	for day := first; day <= min(last, first+6); day++ {
		if !w.rests[w.weekday(day)] {
			n += (last-day)/7 + 1
		}
	}
	for _, day := range w.holidays {
		if day >= first && day <= last && !w.rests[w.weekday(day)] {
			n--
		}
	}
	if c.day(0) > c.day(1) {
		n = -n
	}
	return float64(n)
}

func (c *call) addWorkdays(w workWeek) float64 {
	day, left := c.day(0), c.int(1)
	if c.require(slices.Contains(w.rests[:], false), errValue); c.num(1) < 0 && c.num(1) != float64(left) {
		c.unsure("a part of a day to go back")
	}
	for step := int(sign(float64(left))); left != 0; {
		c.spend(1)
		day += step
		c.require(day >= 0 && day <= lastDay, errNum)
		if _, holiday := slices.BinarySearch(w.holidays, day); !holiday && !w.rests[w.weekday(day)] {
			left -= step
		}
	}
	return float64(c.validDay(day))
}
