package figures

import "slices"

// signDiffers reports a loss that is given as a gain, or a gain as a loss, by sign or in words.
func (q *inquiry) signDiffers(r reading, e entry) bool {
	f, source := q.f, e.source
	switch negative, sourceNegative := r.value < 0, e.value < 0; {
	case negative && !sourceNegative:
		return !source.saysLoss() && !source.saysOutgoing()
	case sourceNegative && !negative:
		return !f.saysLoss() && (f.row != nil || !f.saysOutgoing() && !source.amongOutgoings())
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
func (f *placed) saysOutgoing() bool { return f.says(vocab().outgoings) && !f.says(vocab().results) }

// amongOutgoings reports a figure that is no result, in a column whose costs are negative.
func (f *placed) amongOutgoings() bool {
	return f.column != nil && !f.percent && !f.says(vocab().results) && slices.ContainsFunc(f.column.members[:min(len(f.column.members), mostTried)], func(other *placed) bool {
		return other.readings != nil && other.readings[0].value < 0 && other.saysOutgoing()
	})
}

func (f *placed) says(terms map[string]bool) bool {
	return slices.ContainsFunc(slices.Collect(f.labels), func(l *label) bool { return l.axis.role != ofTitles && anyIn(l.terms, terms) })
}
