package figures

import (
	"math"
	"strconv"
)

// few is how many numbers the evidence may have for a slip in a short figure to be more than chance.
const few = 40

// slip returns a number of the evidence that a likely mistake would turn into a figure.
func (x *index) slip(f *figure, r reading) (*placed, string) {
	size := math.Abs(r.value)
	figures, _ := significant(size)
	// Each digit makes chance ten times less likely.
	telling := func(digits int) bool { return float64(len(x.numbers)) <= few*math.Pow10(digits-2) }
	at := func(size, distance float64, fits func(entry) bool) *placed {
		for _, e := range x.around(size, distance) {
			if e.source.year == f.year && fits(e) {
				return e.source
			}
		}
		return nil
	}
	alike := func(e entry) bool { return e.source.percent == f.percent || e.size < 1 }
	if size == 0 || size/r.step > 1e15 {
		return nil, ""
	}
	written := []byte(strconv.FormatFloat(math.Round(size/r.step), 'f', 0, 64))
	// respelled looks for the digits in hand, which the source may have to more places.
	respelled := func() *placed {
		n, _ := strconv.ParseFloat(string(written), 64)
		if written[0] == '0' {
			return nil
		} else if len(figures) < 3 || !f.scaled && !f.percent && r.step == 1 {
			return at(n*r.step, 0, alike)
		}
		return at(n*r.step, r.step/2, alike)
	}
	for i := 1; i < len(written) && len(figures) >= 2 && telling(len(figures)); i++ {
		written[i-1], written[i] = written[i], written[i-1]
		source := respelled()
		if written[i-1], written[i] = written[i], written[i-1]; source != nil {
			return source, "two digits are swapped"
		}
	}
	for _, factor := range []struct {
		by   float64
		name string
	}{{1e3, "1,000"}, {100, "100"}, {10, "10"}, {1e6, "1,000,000"}} {
		distance := 0.0
		if len(figures) >= 3 && (f.scaled || r.step < 1) {
			distance = r.step / 2
		}
		fits := func(e entry) bool {
			return e.implied == "" && (factor.by == 100 || alike(e)) && (len(figures) >= 2 || f.scaled || e.source.after == f.after && f.after != "" || factor.by == 1e3 && size >= 1e3)
		}
		if source := at(size*factor.by, distance*factor.by, fits); source != nil && telling(len(figures)+1) {
			return source, "the source is " + factor.name + " times as large"
		}
		if source := at(size/factor.by, distance/factor.by, fits); source != nil && telling(len(figures)+1) {
			return source, "it is " + factor.name + " times the source"
		}
	}
	if source := at(size, r.step*0.99, func(e entry) bool { return alike(e) && e.step < r.step }); source != nil && len(figures) >= 2 && telling(len(figures)) {
		return source, "the source rounds to another figure"
	}
	rounded := func(e entry) bool {
		return alike(e) && (e.source.scaled || e.source.hedged || e.source.percent) && math.Abs(e.size-size) <= e.source.tolerance(*e.reading)
	}
	if source := at(size, size/20, rounded); source != nil && telling(len(figures)) {
		return source, "it has more digits than the source"
	}
	for i := 0; i < len(written) && len(figures) >= 3 && telling(len(figures)-1) && !f.year; i++ {
		was := written[i]
		for written[i] = '0'; written[i] <= '9'; written[i]++ {
			if source := respelled(); source != nil {
				return source, "one digit differs"
			}
		}
		written[i] = was
	}
	return nil, ""
}

// slipOfDate returns a date of the evidence that a likely mistake would turn into another.
func (x *index) slipOfDate(d date) (*placed, string) {
	for _, slip := range []struct {
		date
		why string
	}{
		{date{d.year, d.day, d.month}, "the day and the month are swapped"},
		{date{0, d.month, d.day}, "the year differs"},
		{date{d.year, d.month, d.day%10*10 + d.day/10}, "two digits are swapped"},
		{date{d.year, d.month - 1, d.day}, "it is a month later than the source"},
		{date{d.year, d.month + 1, d.day}, "it is a month earlier than the source"},
		{d.plus(-1), "it is a day later than the source"},
		{d.plus(1), "it is a day earlier than the source"},
	} {
		if found := x.dates[slip.date]; slip.month > 0 && len(found) > 0 && (d.day > 0 || slip.day == 0 && slip.year > 0) && len(x.dates) <= 10*few {
			return found[0].source, slip.why
		}
	}
	return nil, ""
}
