package figures

import "math"

// A match counts if a made-up figure would find one so good less often than this.
const (
	// unlikely is for a number whose labels say nothing either way.
	unlikely = 0.04
	// unlikelyIfAgreed is among the numbers whose labels agree. With no more than a handful of those, any match counts.
	unlikelyIfAgreed, handful = 0.1, 8
)

// allowedChance is higher for a citation of a few figures, which itself says which one is meant.
func (x *index) allowedChance(source *placed) float64 {
	switch n := x.cited[source.file]; {
	case n <= 3:
		return 0.25
	case n <= handful:
		return 0.1
	}
	return unlikely
}

// grain is how far apart figures lie that are written as exactly as a reading.
func (f *figure) grain(r reading) float64 {
	if r.step < 1 || f.percent {
		return max(r.step, 2*f.tolerance(r))
	}
	_, last := significant(math.Abs(r.value))
	return max(last, 2*f.tolerance(r))
}

// chance is how many of the evidence's numbers a made-up figure, of a reading's size and exactness, would match.
func (x *index) chance(f *figure, r reading, exact bool) float64 {
	size, grain := math.Abs(r.value), f.grain(r)
	if size == 0 {
		return float64(len(x.between(0, 10))) / 10
	}
	// Numbers may crowd together, so they are counted both near and far.
	near := x.between(size-10*grain, size+10*grain)
	chance := max(float64(len(x.between(size/2, size*2)))*grain/(1.5*size), float64(len(near)-len(x.between(size-grain/2, size+grain/2))-1)/20)
	if !exact {
		return chance
	}
	// Only the numbers that are as round could match it exactly.
	far := x.between(size/2, size*2)
	var round, tried float64
	for i := 0; i < len(far); i += 1 + len(far)/mostTried {
		if tried++; math.Abs(math.Remainder(far[i].size, grain)) < grain*1e-6 {
			round++
		}
	}
	return chance * min(1, (round+1)/(tried+1))
}

// chanceOfDate is the share of the days round a date that the evidence has.
func (x *index) chanceOfDate(d date) float64 {
	const reach = 45
	found := 0
	for days := -reach; days <= reach; days++ {
		if len(x.dates[d.plus(days)]) > 0 {
			found++
		}
	}
	return float64(found-1) / (2 * reach)
}
