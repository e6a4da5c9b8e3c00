package figures

import (
	"fmt"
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
		if len(within) >= mostTried {
			within = slices.Concat(within, q.namedBetween(least, most))
		}
		if len(within) == 0 {
			continue
		}
		chances := map[bool]float64{false: q.chance(&f.figure, r, false), true: q.chance(&f.figure, r, true)}
		for _, e := range within {
			v := q.judge(r, e)
			if v.source != nil && !f.year {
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

// namedBetween returns the numbers within some sizes that stand under the labels that the words name.
func (q *inquiry) namedBetween(least, most float64) (found []entry) {
	all := q.between(least*(1-1e-13), most*(1+1e-13))
	for _, a := range q.axes {
		for _, l := range q.named[a] {
			for _, source := range l.members[:min(len(l.members), commonest)] {
				for i, r := range source.readings {
					if size := math.Abs(r.value); size >= all[0].size && size <= all[len(all)-1].size && len(found) < commonest {
						found = append(found, entry{size, &source.readings[i], source})
					}
				}
			}
		}
	}
	return found
}

func (q *inquiry) findDate() verdict {
	best := verdict{status: Unsourced}
	try := func(d date, all []dated, why string) {
		if len(all) > 0 && d.day == 0 {
			best = verdict{Traced, all[0].source, why, math.Inf(1)} // A month says which figures are meant, as a year does.
		} else if len(all) > 0 {
			chance := q.chanceOfDate(d)
			for _, found := range all[:min(len(all), commonest)] {
				if v := q.doubt(verdict{Traced, found.source, why, 1}, chance); v.score > best.score && (why == "" || found.year == 0) {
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

// doubt makes a match doubtful if the words name another label, or if it may be chance.
func (q *inquiry) doubt(v verdict, chance float64) verdict {
	count, agrees := q.agreeing(v.source)
	if named := q.contradicted(&v.source.setting); named != nil && !q.namesRow(v.source) {
		v.status, v.why = Doubtful, "the words point to another figure there"
		if named.axis.role != ofPhrases {
			v.why = "the words name “" + shortened(named.text) + "”"
		}
		if other := counterpart(v.source, named); other != nil {
			v.why += ", which has " + other.text
		}
		return v
	}
	switch f, all := q.f, float64(len(q.all)); {
	case agrees && (count <= handful || chance*count/all <= unlikelyIfAgreed):
		v.score += 300 + 10/max(count, 1)
	case chance <= unlikely && (agrees || !otherUnit(&f.figure, &v.source.figure)):
		v.score += 200
	case all > few:
		v.status, v.why = Doubtful, fmt.Sprintf("among %s cited figures, it may be chance", grouped(all))
		return v
	default:
		v.status, v.why = Doubtful, "no word agrees, so it may be chance"
		return v
	}
	if v.status == Near {
		v.score -= 150
	}
	return v
}

// namesRow reports a number that is itself a row's name, as the 12 of "Store 12" is.
func (q *inquiry) namesRow(source *placed) bool {
	return source.row != nil && source.dates == nil && source.row.table.names[source.at] != nil && !source.row.table.numeric[source.at] && source.clause != nil && source.after == ""
}

// otherUnit reports whether one figure is a length of time, and the other plainly is not the same.
func otherUnit(a, b *figure) bool {
	timed := func(f *figure) bool { return words().units[strings.TrimSuffix(f.after, "s")] }
	named := func(f *figure) bool {
		return f.currency != "" || f.percent || f.after != "" && !vocab().filler[f.after]
	}
	return timed(a) != timed(b) && named(a) && named(b)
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
	}
	return v
}

// scaleSlip says how a match of the bare digits overlooks a heading's scale, or returns "".
func scaleSlip(f *placed, r reading, e entry) string {
	source := e.source
	bare, sourceBare := f.scale > 0 && r.implied == "", source.scale > 0 && e.implied == ""
	// whole reports a figure that is surely not in the scale of a heading elsewhere.
	whole := func(f *placed) bool {
		return f.scale > 0 || f.scaled || f.currency != "" && f.row == nil || e.size >= 1e6
	}
	switch {
	case bare && sourceBare && f.scale == source.scale:
	case sourceBare && whole(f):
		return "the source is " + source.readings[len(source.readings)-1].implied
	case bare && whole(source):
		return "it stands under a heading " + f.readings[len(f.readings)-1].implied + ", and the source does not"
	}
	return ""
}

// signDiffers reports a loss that is given as a gain, or a gain as a loss, by sign or in words.
func (q *inquiry) signDiffers(r reading, e entry) bool {
	f, source := q.f, e.source
	switch negative, sourceNegative := r.value < 0, e.value < 0; {
	case negative && !sourceNegative:
		return !source.saysLoss() && !source.saysOutgoing()
	case sourceNegative && !negative:
		return !f.saysLoss() && (f.row != nil || !f.saysOutgoing())
	case negative || source.saysLoss() || f.clause == nil:
		return false
	case f.percent:
		rose := source.hasTerm("growth") || source.hasTerm(stem("change")) || source.clause != nil && source.clause.direction > 0
		return rose && f.clause.direction < 0 && f.before != "to" && f.before != "from"
	}
	return slices.Contains(f.clause.terms, "loss") && !slices.Contains(f.clause.terms, "profit") && (source.hasTerm("profit") || source.hasTerm("result"))
}

// saysLoss reports whether the words of a figure stand in for a minus sign.
func (f *placed) saysLoss() bool {
	loss, gain := false, false
	for l := range f.labels {
		if l.axis.role != ofTitles {
			loss = loss || slices.ContainsFunc(l.terms, func(term string) bool { return words().falls[term] || term == "negativ" })
			gain = gain || slices.ContainsFunc(l.terms, func(term string) bool { return oneOf(term, "profit gain surplus") })
		}
	}
	return f.falling || loss && !gain || f.clause != nil && f.clause.heading() < 0 && f.before != "to"
}

// saysOutgoing reports a cost, which accounts write with or without a sign.
func (f *placed) saysOutgoing() bool {
	return slices.ContainsFunc(slices.Collect(f.labels), func(l *label) bool {
		return l.axis.role != ofTitles && anyIn(l.terms, vocab().outgoings) && !slices.ContainsFunc(l.terms, func(term string) bool { return oneOf(term, "profit result earn incom") })
	})
}
