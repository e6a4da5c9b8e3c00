package figures

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A verdict is how a figure stands with one number of the evidence.
type verdict struct {
	status Status
	source *placed
	why    string
	// score picks the best of several.
	score float64
	// misplaced is set for a number under another label that is no chance match. That it is also a sum does not excuse it.
	misplaced bool
}

// find looks for the figure in the evidence, and says how it differs from what was found.
func (q *inquiry) find() verdict {
	f := q.f
	if f.dates != nil {
		return q.findDate()
	}
	best := verdict{status: Unsourced}
	for _, r := range f.readings {
		size := math.Abs(r.value)
		least, most := size-f.tolerance(r), size+f.tolerance(r)
		within := q.around(size, f.tolerance(r))
		if _, last := significant(size); f.floor && !f.year {
			half := min(last, size/8) / 2
			within, most = slices.Concat(within, q.around(size+half, half*0.999)), max(most, size+half*1.999)
		}
		if _, last := significant(size); f.ceiling && !f.year {
			half := min(last, size/8) / 2
			within, least = slices.Concat(within, q.around(size-half, half*0.999)), min(least, size-half*1.999)
		}
		if len(within) >= mostTried {
			within = slices.Concat(within, q.namedBetween(least, most))
		}
		if len(within) == 0 {
			continue
		}
		chances := map[bool]float64{false: q.chance(&f.figure, r, false), true: q.chance(&f.figure, r, true)}
		for _, e := range likeliest(q, within, func(e entry) *placed { return e.source }) {
			v := q.judge(r, e)
			if v.source != nil && (!f.year || !v.source.year) {
				v = q.doubt(v, chances[math.Abs(e.size-size) <= size*1e-13])
			}
			if v.score > best.score {
				best = v
			}
		}
	}
	if years := q.dates[date{year: int(f.readings[0].value)}]; f.year && best.status != Traced && len(years) > 0 {
		return verdict{status: Traced, source: years[0].source}
	}
	return best
}

// findSlip looks for a figure that is one slip away.
func (q *inquiry) findSlip() (*placed, string) {
	if q.f.dates != nil {
		return q.slipOfDate(q.f.dates[0])
	}
	for i, r := range q.f.readings {
		if i == 0 || r.implied != "" {
			if source, why := q.slip(&q.f.figure, r); source != nil {
				return source, why
			}
		}
	}
	return nil, ""
}

// likeliest keeps, of many matches, the few whose labels the words name best.
func likeliest[T any](q *inquiry, all []T, source func(T) *placed) []T {
	const most = 12
	if len(all) <= most {
		return all
	}
	var kept []T
	var fits []float64
	for _, one := range all {
		fit := 0.0
		for l := range source(one).labels {
			fit += q.scores[l]
		}
		at := len(fits)
		for at > 0 && fits[at-1] < fit {
			at--
		}
		if at < most {
			kept, fits = slices.Insert(kept, at, one)[:min(len(kept)+1, most)], slices.Insert(fits, at, fit)[:min(len(fits)+1, most)]
		}
	}
	return kept
}

// namedBetween returns the numbers within some sizes that stand under the best named labels, those with few members first.
func (q *inquiry) namedBetween(least, most float64) (found []entry) {
	var labels []*label
	for _, a := range q.axes {
		labels = append(labels, q.named[a][:min(len(q.named[a]), 3)]...)
	}
	slices.SortStableFunc(labels, func(a, b *label) int { return len(a.members) - len(b.members) })
	room := commonest
	for _, l := range labels {
		for _, source := range l.members[:max(0, min(len(l.members), room))] {
			for i, r := range source.readings {
				if size := math.Abs(r.value); size >= least*(1-1e-13) && size <= most*(1+1e-13) {
					found = append(found, entry{size, &source.readings[i], source})
				}
			}
		}
		room -= len(l.members)
	}
	return found
}

func (q *inquiry) findDate() verdict {
	best := verdict{status: Unsourced}
	try := func(d date, all []dated, why string) {
		if len(all) > 0 && d.day == 0 {
			best = verdict{status: Traced, source: all[0].source, why: why, score: math.Inf(1)} // A month says which figures are meant, as a year does.
		} else if len(all) > 0 {
			chance := q.chanceOfDate(d)
			for _, found := range likeliest(q, all[:min(len(all), commonest)], func(d dated) *placed { return d.source }) {
				if v := q.doubt(verdict{status: Traced, source: found.source, why: why, score: 1}, chance); v.score > best.score && (why == "" || found.year == 0) {
					best = v
				}
			}
		}
	}
	for _, d := range q.f.dates {
		try(d, q.dates[d], "")
	}
	for _, d := range q.f.dates {
		if best.source == nil && d.day > 0 {
			try(d, q.dates[date{0, d.month, d.day}], "the source gives no year")
		}
	}
	return best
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
func (q *inquiry) judge(r reading, e entry) verdict {
	f, source := q.f, e.source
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
	switch why := scaleSlip(f, r, e); {
	case why != "":
		v.status, v.why, v.score = Near, why, v.score/20
	case q.signDiffers(r, e):
		v.status, v.why, v.score = Near, "the sign differs", v.score/20
	case f.currency != "" && source.currency != "" && f.currency != source.currency:
		v.status, v.why, v.score = Near, "the currency differs", v.score/20
	case f.misrounded(r, e.size) != "":
		v.status, v.why, v.score = Near, f.misrounded(r, e.size), v.score/20
	}
	return v
}
