package figures

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// find looks for a figure in the evidence, and says how it differs from what was found.
func (x *index) find(f *figure) (Status, *placed, string) {
	if f.dates != nil {
		return x.findDate(f)
	}
	var best verdict
	for _, r := range f.readings {
		size := math.Abs(r.value)
		within := x.around(size, f.tolerance(r))
		if _, last := significant(size); f.floor && !f.year {
			half := min(last, size/8) / 2
			within = slices.Concat(within, x.around(size+half, half*0.999))
		}
		for _, e := range within {
			if v := judge(f, r, e); v.score > best.score {
				best = v
			}
		}
	}
	if years := x.dates[date{year: int(f.readings[0].value)}]; f.year && best.status != Traced && len(years) > 0 {
		return Traced, years[0].source, ""
	}
	if best.source != nil {
		return best.status, best.source, best.why
	}
	for i, r := range f.readings {
		if i == 0 || r.implied != "" {
			if source, why := x.slip(f, r); source != nil {
				return Near, source, why
			}
		}
	}
	return Unsourced, nil, ""
}

type verdict struct {
	status Status
	source *placed
	why    string
	score  float64
}

// significant returns the digits of a size without the zeros at either end, and the worth of the last.
func significant(size float64) (string, float64) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', 13, 64), "e")
	figures := strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0")
	n, _ := strconv.Atoi(power)
	return figures, math.Pow10(n + 1 - len(figures))
}

// tolerance is how far a source may be from a reading that is a rounding of it.
// A small or a round number is as often exact, and so gets little.
func (f *figure) tolerance(r reading) float64 {
	size := math.Abs(r.value)
	figures, last := significant(size)
	switch {
	case f.year || size == 0:
		return 0
	case f.hedged:
		return max(r.step/2, min(last/2, size/8))
	case last >= 100*r.step && len(figures) >= 2:
		return last / 2
	case last >= 100*r.step:
		return size / 200
	case f.percent || f.scaled || r.implied != "":
		return r.step / 2
	}
	return min(r.step/2, size/20)
}

// judge weighs a number of the evidence that is within a reading's tolerance.
func judge(f *figure, r reading, e entry) verdict {
	source := e.source
	gap := math.Abs(math.Abs(r.value)-e.size) / max(e.size, math.SmallestNonzeroFloat64)
	v := verdict{status: Traced, source: source, score: 20}
	if gap > 1e-13 {
		if source.year || f.percent && !source.percent && e.implied == "" && e.size > 10 {
			return verdict{}
		}
		v.why, v.score = "rounded", 10-min(gap, 1)
	}
	if r.implied != "" {
		v.why, v.score = strings.TrimPrefix(v.why+", "+r.implied, ", "), v.score-3
	} else if e.implied != "" {
		v.why, v.score = strings.TrimPrefix(v.why+", the source is "+e.implied, ", "), v.score-3
	}
	for _, same := range []bool{f.after == source.after && f.after != "", f.before == source.before && f.before != "", f.percent == source.percent} {
		if same {
			v.score++
		}
	}
	negative, sourceNegative := r.value < 0, e.value < 0
	switch {
	case negative != sourceNegative && (negative && !source.falling || sourceNegative && !f.falling):
		v.status, v.why, v.score = Near, "the sign differs", v.score/20
	case f.currency != "" && source.currency != "" && f.currency != source.currency:
		v.status, v.why, v.score = Near, "the currency differs", v.score/20
	}
	return v
}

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

func (x *index) findDate(f *figure) (Status, *placed, string) {
	for _, d := range f.dates {
		for _, found := range x.dates[d] {
			return Traced, found.source, ""
		}
	}
	for _, d := range f.dates {
		for _, found := range x.dates[date{0, d.month, d.day}] {
			if found.year == 0 && d.day > 0 {
				return Traced, found.source, "the source gives no year"
			}
		}
	}
	d := f.dates[0]
	shifted := func(days int) date {
		t := date{cmp.Or(d.year, 2000), d.month, d.day + days}.time()
		return date{min(d.year, 1) * t.Year(), int(t.Month()), t.Day()}
	}
	for _, slip := range []struct {
		date
		why string
	}{
		{date{d.year, d.day, d.month}, "the day and the month are swapped"},
		{date{0, d.month, d.day}, "the year differs"},
		{date{d.year, d.month, d.day%10*10 + d.day/10}, "two digits are swapped"},
		{date{d.year, d.month - 1, d.day}, "it is a month later than the source"},
		{date{d.year, d.month + 1, d.day}, "it is a month earlier than the source"},
		{shifted(-1), "it is a day later than the source"},
		{shifted(1), "it is a day earlier than the source"},
	} {
		if found := x.dates[slip.date]; slip.month > 0 && len(found) > 0 && (d.day > 0 || slip.day == 0 && slip.year > 0) && len(x.dates) <= 10*few {
			return Near, found[0].source, slip.why
		}
	}
	return Unsourced, nil, ""
}
