package figures

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// An inquiry is about one figure of the edit: what its words name in the evidence.
type inquiry struct {
	*index
	*cues
	f *placed
	// named has, for each axis, the labels that the words name, the best first. axes has them in a fixed order.
	named map[*axis][]*label
	axes  []*axis
	// scores has every label that shares a term with the words.
	scores map[*label]float64
}

// mostNamed is how many labels of one axis are weighed; a term that commonest labels have names none of them.
const mostNamed, commonest = 12, 2000

func (x *index) inquire(f *placed) *inquiry {
	q := &inquiry{index: x, cues: cuesOf(f), f: f}
	q.findNamed()
	return q
}

func (q *inquiry) findNamed() {
	q.named, q.axes = map[*axis][]*label{}, nil
	scores := map[*label]float64{}
	q.scores = scores
	for _, term := range q.terms {
		if len(q.labels[term]) > commonest {
			continue
		}
		for _, l := range q.labels[term] {
			if _, met := scores[l]; met {
				continue
			}
			if scores[l] = q.score(l, nil); q.names(l) {
				if q.named[l.axis] == nil {
					q.axes = append(q.axes, l.axis)
				}
				q.named[l.axis] = append(q.named[l.axis], l)
			}
		}
	}
	for a, labels := range q.named {
		slices.SortStableFunc(labels, func(a, b *label) int { return cmp.Compare(scores[b], scores[a]) })
		q.named[a] = labels[:min(len(labels), mostNamed)]
	}
}

// covered is the share of a label's terms that are among the words.
func (q *inquiry) covered(l *label) float64 {
	var found, all float64
	for _, term := range l.terms {
		worth := 1.0
		if vocab().vague[term] {
			worth = 0.5
		}
		if all += worth; q.weights[term] > 0 {
			found += worth
		}
	}
	return found / max(all, 0.5)
}

// names reports whether the words say enough of a label to mean it: half of it, or the start of a short name.
func (q *inquiry) names(l *label) bool {
	switch covered := q.covered(l); {
	case covered == 1:
		return true
	case !slices.ContainsFunc(l.terms, func(term string) bool { return q.weights[term] > 0 && !vocab().vague[term] }):
		return false
	case l.axis.role == ofPhrases:
		return covered >= 0.3
	default:
		return covered >= 0.5 || len(l.terms) <= 4 && q.weights[l.terms[0]] > 0 && period(l.terms[0]) == 0
	}
}

// weight is that of the surest cue among a label's terms, apart from some.
func (q *inquiry) weight(l *label, apart func(string) bool) (best float64) {
	for _, term := range l.terms {
		if w := q.weights[term]; w > best && (apart == nil || !apart(term)) {
			best = w
		}
	}
	return best
}

// score is how surely and how fully the words name a label.
func (q *inquiry) score(l *label, apart func(string) bool) float64 {
	return q.weight(l, apart) * (1 + q.covered(l)) / 2
}

// rival returns the label that the words name in place of one that a number stands under, or nil.
func (q *inquiry) rival(source *setting, own *label) *label {
	for _, other := range q.named[own.axis] {
		if other != own && q.mistakable(source, own, other) && q.prefers(source, own, other) {
			return other
		}
	}
	return nil
}

// mistakable reports whether the figure could be one of those under another label.
func (q *inquiry) mistakable(source *setting, own, other *label) bool {
	switch {
	case other.kinds&q.f.kind() == 0, q.f.currency != "" && other.counts() && other.axis.role == ofColumns:
		return false
	case own.axis.role == ofTitles:
		return other.heads[source.name()] && !slices.Contains(source.titles, other)
	case own.axis.role == ofPhrases:
		return q.f.dates != nil || math.Abs(math.Log10(other.size/own.size)) < 1.3
	}
	return true
}

func (q *inquiry) prefers(source *setting, own, other *label) bool {
	shared := func(term string) bool { return slices.Contains(other.terms, term) }
	weight, defence := q.weight(other, source.hasTerm), q.score(own, shared)
	switch {
	case weight == 0:
		// "Sales" names the row Sales, and not Cost of sales.
		return own.axis.role <= ofColumns && defence == 0 && q.covered(other) == 1 && q.weight(other, nil) >= sure && q.covered(own) < 1 &&
			!slices.ContainsFunc(other.terms, func(term string) bool { return !slices.Contains(own.terms, term) })
	case weight < faint, weight < sure && q.speaksOfOther(source):
		return false
	case own.axis.role == ofPhrases:
		// Prose has many words that name nothing, so it takes more to tell against it.
		return q.count(other, source.hasTerm) > q.count(own, shared) && weight >= q.weight(own, shared) && q.covered(own) < 1 && q.covered(other) >= q.covered(own)
	}
	return q.score(other, source.hasTerm) > defence+0.02
}

// count adds up the weights of a label's terms, apart from some.
func (q *inquiry) count(l *label, apart func(string) bool) (sum float64) {
	for _, term := range l.terms {
		if !apart(term) {
			sum += q.weights[term]
		}
	}
	return sum
}

// speaksOfOther reports whether the figure's own words name something that no label of a number has.
// It may be that number's label in other words, so words from further off do not tell against it.
func (q *inquiry) speaksOfOther(source *setting) bool {
	known := func(term string) bool {
		return source.hasTerm(term) || slices.ContainsFunc(vocab().alike[term], source.hasTerm)
	}
	return !slices.ContainsFunc(q.own, known) && slices.ContainsFunc(q.own, func(term string) bool { return !vocab().vague[term] })
}

// contradicted returns a label that the words name, and that excludes one of a number's.
func (q *inquiry) contradicted(source *setting) *label {
	for own := range source.labels {
		if other := q.rival(source, own); other != nil {
			return other
		}
	}
	return q.otherPeriod(source)
}

// otherPeriod returns a year, quarter or month that the figure's own words name, if a number's row or column is for another.
func (q *inquiry) otherPeriod(source *setting) *label {
	alike := func(a, b string) bool {
		return period(a) > 0 && period(b) > 0 && len(a) == len(b) && (len(a) != 2 || a[0] == b[0])
	}
	for l := range source.labels {
		if l.axis.role > ofColumns || slices.ContainsFunc(l.terms, func(term string) bool { return strings.Contains(term, " ") }) {
			continue // A day in a list may be that of the order, and the words' that of the payment.
		}
		for _, its := range l.terms {
			for _, named := range q.terms {
				if q.weights[named] >= leadInWeight && q.weights[its] < faint && alike(its, named) && !source.hasTerm(named) && !strings.Contains(named, " ") {
					return &label{text: strings.ToUpper(named[:1]) + named[1:], axis: l.axis}
				}
			}
		}
	}
	return nil
}

// agreeing returns how many of the cited figures have labels that agree with the words as a number's do,
// and false if its labels do not agree.
func (q *inquiry) agreeing(source *placed) (float64, bool) {
	all := float64(len(q.all))
	count, agrees := all, false
	var used []string
	narrow := func(terms []string) {
		rarest := ""
		for _, term := range terms {
			if q.weights[term] > 0 && !slices.Contains(used, term) && (rarest == "" || q.uses[term] < q.uses[rarest]) {
				rarest = term
			}
		}
		if rarest != "" {
			count, agrees, used = count*min(1, float64(max(1, q.uses[rarest]))/all), true, append(used, terms...)
		}
	}
	for l := range source.labels {
		if narrow(l.terms); l.axis.role == ofRows && q.covered(l) == 1 {
			count = min(count, float64(len(l.members)))
		}
	}
	if c := source.clause; c != nil && !agrees {
		for _, other := range c.sentence.clauses[max(0, c.index-clausesAround):min(len(c.sentence.clauses), c.index+clausesAround)] {
			narrow(other.terms)
		}
	}
	if q.quotes(source) || q.isExtreme(source) {
		return 1, true
	}
	return count, agrees
}

// quotes reports whether the figure's clause is a number's, word for word, or its cell is a copy with the same place and labels.
func (q *inquiry) quotes(source *placed) bool {
	if q.f.row != nil && source.row != nil {
		return source.row.table.grid && q.f.locator == source.locator && q.f.caption() == source.caption()
	}
	return q.f.clause != nil && source.clause != nil && q.f.clause.text == source.clause.text && slices.Equal(q.f.clause.subject(), source.clause.subject()) &&
		q.f.row == nil && source.row == nil && len(source.titles) == len(q.f.titles) && (len(source.titles) == 0 || source.titles[0].text == q.f.titles[0].text)
}

// isExtreme reports whether the words call a number the largest or the smallest of its column, and it is.
func (q *inquiry) isExtreme(source *placed) bool {
	largest, smallest := q.weights["largest"] >= sure, q.weights["smallest"] >= sure
	if source.column == nil || source.readings == nil || !largest && !smallest {
		return false
	}
	t := q.totalOf(source.column, nil)
	return largest && source.value() == t.most || smallest && source.value() == t.least
}

// counterpart returns the cited figure that stands where the words point, in place of one that does not.
func counterpart(source *placed, named *label) *placed {
	var found *placed
	for _, other := range named.members[:min(len(named.members), commonest)] {
		fits := named.axis.role == ofRows && other.column == source.column || named.axis.role == ofColumns && other.row == source.row
		if fits && found != nil {
			return nil
		} else if fits {
			found = other
		}
	}
	return found
}
