package figures

import "slices"

// cues are the terms round a figure of the edit, each weighed by how surely it is about that figure.
type cues struct {
	weights map[string]float64
	// terms has them in the order met, and own those of its own clause or cell.
	terms, own []string
}

// The weights of a cue, by where it stands.
const (
	ownWeight      = 1
	leadInWeight   = 0.9
	earlierWeight  = 0.6
	laterWeight    = 0.45
	titleWeight    = 0.3
	comparedWeight = 0.1
	// likeWeight is what a synonym keeps of its word's weight.
	likeWeight = 0.85
	// sure is the least weight of what the figure's own words say, and faint the least that can speak against a match.
	sure, faint = 0.75, 0.2
)

// clausesAround is how many clauses on either side may be about a figure.
const clausesAround = 8

func (c *cues) add(terms []string, weight float64) {
	put := func(term string, weight float64) {
		if c.weights[term] == 0 {
			c.terms = append(c.terms, term)
		}
		c.weights[term] = max(c.weights[term], weight)
	}
	for _, term := range terms {
		put(term, weight)
		for _, like := range vocab().alike[term] {
			put(like, weight*likeWeight)
		}
	}
}

func cuesOf(f *placed) *cues {
	c := &cues{weights: map[string]float64{}}
	for l := range f.labels {
		switch l.axis.role {
		case ofRows, ofColumns:
			c.own = with(c.own, l.terms...)
		case ofTitles:
			if f.clause != nil && f.clause.looksBack() {
				c.add(timeless(l.terms), titleWeight)
			} else {
				c.add(l.terms, titleWeight)
			}
		}
	}
	if f.clause != nil {
		c.own = with(c.own, f.clause.terms...)
		c.addSentence(f.clause)
		if f.percent && f.clause.heading() != 0 && f.before != "to" && f.before != "from" {
			c.add([]string{"growth"}, ownWeight)
		}
		// What a thing "costs", or comes to "each", is its price.
		if oneOf(f.before, "cost costs at") || oneOf(f.after, "each per a an") {
			c.add([]string{"pric"}, faint/2)
			c.weights["pric"] = max(c.weights["pric"], c.weights["cost"])
			if f.before == "at" && f.currency != "" && f.clause.index > 0 && f.clause.sentence.clauses[f.clause.index-1].hasFigure {
				c.add([]string{"pric"}, leadInWeight)
			}
		}
	}
	// A figure does not vouch for itself.
	c.own = slices.DeleteFunc(c.own, func(term string) bool { return slices.Contains(f.terms(), term) })
	c.add(c.own, ownWeight)
	return c
}

func (c *cues) addSentence(own *clause) {
	s := own.sentence
	inherit := func(other *clause, weight float64) {
		switch {
		case s.paired:
			c.add(other.terms, ownWeight)
		case other.compared, other.bracketed && other.hasFigure:
			c.add(other.terms, comparedWeight)
		case own.looksBack():
			c.add(other.terms, comparedWeight)
			c.add(timeless(other.terms), weight)
		default:
			c.add(other.terms, weight)
		}
	}
	weight := leadInWeight
	for _, other := range slices.Backward(s.clauses[max(0, own.index-clausesAround):own.index]) {
		if other.hasFigure {
			weight = min(weight, earlierWeight)
		}
		inherit(other, weight)
		weight *= 0.95
	}
	weight = laterWeight
	for _, other := range s.clauses[own.index+1 : min(len(s.clauses), own.index+clausesAround)] {
		if other.hasFigure && len(own.subject()) > 0 && !s.paired {
			weight = comparedWeight
		}
		inherit(other, weight)
	}
	if previous := s.referent(); previous != nil {
		for _, other := range previous.clauses[:min(len(previous.clauses), clausesAround)] {
			inherit(other, titleWeight)
		}
	}
}

// looksBack reports a clause whose figure is of another period than the rest of its sentence.
func (c *clause) looksBack() bool { return c.compared || anyIn(c.terms, vocab().bases) }

func timeless(terms []string) []string {
	return slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return period(term) > 0 || vocab().scenarios[term] })
}

// subject returns a clause's terms with those that it takes from earlier in its sentence, as from "In the north," or "North had".
func (c *clause) subject() []string {
	terms, led := slices.Clone(c.terms), len(c.terms) > c.trailing
	inherit := func(more []string) {
		if c.looksBack() {
			more = timeless(more)
		}
		terms = with(terms, more...)
	}
	for _, other := range slices.Backward(c.sentence.clauses[max(0, c.index-clausesAround):c.index]) {
		if other.hasFigure && led {
			break
		}
		if !other.compared && (!other.bracketed || !other.hasFigure) {
			inherit(other.terms[:len(other.terms)-min(other.trailing, len(other.terms))])
			led = led || len(other.terms) > other.trailing
		}
	}
	if !c.independent {
		inherit(c.topic)
	}
	if c.compared && c.hasFigure && firstWord(c.text) == "from" && len(timeless(terms)) == len(terms) {
		terms = append(terms, "prior")
	}
	return terms
}

// heading returns the direction of a change, from the figure's clause or from one with no figure beside it.
func (c *clause) heading() int {
	all := c.sentence.clauses
	for _, i := range []int{c.index, c.index + 1, c.index - 1} {
		if i >= 0 && i < len(all) && all[i].direction != 0 && (i == c.index || !all[i].hasFigure && (i < c.index || all[i].compared)) {
			return all[i].direction
		}
	}
	return 0
}
