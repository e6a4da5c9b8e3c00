package figures

import (
	"math"
	"slices"
	"strings"
	"sync"
)

// A hint is a set of the sums that some words speak of.
type hint uint16

const (
	ofTotal hint = 1 << iota
	ofChange
	ofShare
	ofAverage
	ofMargin
	ofRatio
	ofYear
	ofMonth
	// ofAny is always among the hints: naming several things is enough to speak of their total.
	ofAny
)

var hints = sync.OnceValue(func() map[string]hint {
	all := map[string]hint{}
	for h, list := range map[hint]string{
		ofTotal: "total totals totalled totaled totalling totaling together combined altogether overall all sum across both between subtotal insgesamt gesamt",
		ofChange: `difference gap variance var change changed delta than over under overspend overspent underspend underspent shortfall saving savings saves
			remaining remains left leaves leaving net profit surplus deficit headroom swing missed trailed yoy growth increase`,
		ofShare:   "share of proportion accounted accounts represents represented rate ratio conversion occupancy utilisation utilization mix attainment",
		ofAverage: "average averaged averages averaging mean avg",
		ofMargin:  "margin",
		ofRatio:   "per each times x ratio multiple average averaged",
		ofYear:    "year annual annually yearly annualised annualized",
		ofMonth:   "month monthly",
	} {
		for word := range set(list) {
			all[word] |= h
		}
	}
	return all
})

// An operation is a way to work a figure out, written with A and B for its operands.
type operation string

const (
	totalled   operation = "A"
	averaged   operation = "A / N"
	yearly     operation = "A × 12"
	monthly    operation = "A / 12"
	summed     operation = "A + B"
	subtracted operation = "A - B"
	multiplied operation = "A × B"
	divided    operation = "A / B"
	grown      operation = "(A - B) / B"
	margin     operation = "(A - B) / A"
	raised     operation = "A × (1 + B)"
	lowered    operation = "A × (1 - B)"
)

// A sum is one way in which a figure may have been worked out.
type sum struct {
	operation
	a, b  *operand
	value float64
	// fit is how surely the words name its operands, and hinted whether they speak of such a sum.
	fit    float64
	hinted bool
}

func (s *sum) rank() float64 {
	if s.hinted {
		return s.fit + 1.5
	}
	return s.fit
}

// A worker lists the sums that a figure's words allow.
type worker struct {
	*inquiry
	figure    *figure
	hints     hint
	direction int
	// percent is set if the figure is a share, and either if it may be one or an amount.
	percent, either bool
	// twoWay is set if either of two periods may be the one that the other is set against.
	twoWay bool
	sums   []sum
}

// compute returns the sum of cited figures that gives the figure, or nil. beside are the matches of its neighbours in the edit.
func (q *inquiry) compute(beside []*placed) *sum {
	if q.f.readings == nil || q.f.year && q.f.row == nil || !q.spend(0) {
		return nil
	}
	w := newWorker(q)
	cells, totals := w.operands(beside)
	together := groups(cells)
	for _, o := range slices.Concat(totals, together, cells) {
		w.single(o)
	}
	for _, whole := range together {
		for _, part := range cells {
			if w.percent && w.direction == 0 && !part.isShare() && !part.rowClash && !part.columnClash && slices.Contains(whole.parts, part.parts[0]) {
				w.add(divided, part, whole, part.value/whole.value, ofShare)
			}
		}
	}
	all := slices.Concat(cells, totals)
	q.spend(len(all) * (len(all) + mostOperands))
	for _, a := range all {
		for _, b := range all {
			if a != b && w.related(a, b) {
				w.pair(a, b)
			}
		}
	}
	return w.best()
}

func newWorker(q *inquiry) *worker {
	// The words' quarters and half-years name their months too.
	wider := &cues{weights: map[string]float64{}, own: q.own}
	for _, term := range q.terms {
		wider.terms, wider.weights[term] = with(wider.terms, term), max(wider.weights[term], q.weights[term])
		if len(q.labels[term]) == 0 {
			wider.add(shorterPeriods(term), q.weights[term])
		}
	}
	// A share is worked out from amounts, so their labels are the ones that it can be mistaken for.
	asAmount := *q.f
	asAmount.percent, asAmount.readings = false, []reading{{value: 1, step: 1}}
	w := &worker{inquiry: &inquiry{index: q.index, cues: wider, f: &asAmount}, percent: q.f.kind()&share != 0, either: q.f.kind() == share|amount}
	w.findNamed()
	w.figure, w.hints = &q.f.figure, ofAny
	for l := range q.f.labels {
		for word, at := nextWord(l.text, 0); word != "" && l.axis.role <= ofColumns; word, at = nextWord(l.text, at+len(word)) {
			w.hints |= hints()[strings.ToLower(word)]
		}
	}
	if c := q.f.clause; c != nil {
		for _, other := range c.sentence.clauses[max(0, c.index-2):min(len(c.sentence.clauses), c.index+2)] {
			if other == c || !other.hasFigure {
				w.hints |= other.hints
				w.twoWay = w.twoWay || firstWord(other.text) == "than"
			}
		}
		if q.f.before != "to" && q.f.before != "from" {
			w.direction = c.heading()
		}
	}
	if w.direction != 0 {
		w.hints |= ofChange
	}
	if q.f.readings[0].value < 0 {
		w.direction = -1
	}
	return w
}

func (w *worker) add(op operation, a, b *operand, value float64, hinted hint) {
	fit := 2 * a.fit()
	if b != nil {
		fit = a.fit() + b.fit()
	}
	if value != 0 && !math.IsInf(value, 0) && !math.IsNaN(value) {
		w.sums = append(w.sums, sum{op, a, b, value, fit, w.hints&hinted != 0})
	}
}

func (w *worker) single(o *operand) {
	if o.rowClash || o.columnClash || o.isShare() != w.percent && !w.either {
		return
	}
	switch {
	case o.isTotal() && o.lopsided():
	case o.isTotal() && w.hints&ofAverage != 0:
		w.add(averaged, o, nil, o.value/float64(len(o.parts)), ofAverage)
	case o.isTotal() && o.rowFit+o.columnFit >= 1:
		w.add(totalled, o, nil, o.value, ofAny)
	case o.isTotal():
		w.add(totalled, o, nil, o.value, ofTotal)
	case !w.percent && w.hints&ofYear != 0 && o.parts[0].hasTerm("month"):
		w.add(yearly, o, nil, o.value*12, ofYear)
	case !w.percent && w.hints&ofMonth != 0 && (o.parts[0].hasTerm("year") || o.parts[0].hasTerm(stem("annual"))):
		w.add(monthly, o, nil, o.value/12, ofMonth)
	}
}

// related reports whether two operands belong together, and the words allow both.
func (w *worker) related(a, b *operand) bool {
	// Where the words name two rows or columns, a sum of a third is not what they mean.
	strays := func(l *label, fitA, fitB float64) bool {
		whole := 0
		for _, other := range w.named[l.axis] {
			if w.covered(other) == 1 && other.kinds&amount != 0 && !slices.ContainsFunc(other.terms, isTotal) {
				whole++
			}
		}
		return whole > 1 && min(fitA, fitB) == 0
	}
	switch {
	case a.beside && b.beside:
		return true
	case a.column == nil || b.column == nil || a.parts[0].row.table != b.parts[0].row.table:
		named := min(a.fit(), b.fit()) > 0 && !a.columnClash && !b.columnClash
		return (!a.rowClash || !b.rowClash) && (a.column == nil && b.column == nil || named)
	case a.column == b.column:
		if a.isTotal() != b.isTotal() || a.isTotal() && b.under == nil {
			return b.isTotal() && !a.rowClash && !a.columnClash
		}
		return !a.columnClash && (!a.rowClash || !b.rowClash) && (a.row == nil || len(a.row.labels) == 0 || b.row.total || !strays(a.row.labels[0], a.rowFit, b.rowFit))
	}
	return a.row == b.row && a.under == b.under && !a.rowClash && (!a.columnClash || !b.columnClash) && !strays(a.column, a.columnFit, b.columnFit)
}

func (w *worker) pair(a, b *operand) {
	x, y, later := a.value, b.value, order(a, b)
	if a.column == b.column && b.isTotal() && (b.under == nil || !a.isTotal()) {
		if w.percent && !a.isShare() {
			w.add(divided, a, b, x/y, ofShare)
		}
		return
	}
	if w.changeOfCost(a, b) {
		a, b = a.unsigned(), b.unsigned()
		x, y = -x, -y
	}
	// A change runs from the earlier to the later, and the words must have its direction right.
	changes := (later >= 0 || w.twoWay) && float64(w.direction)*(x-y) >= 0 && (later > 0 || w.direction != 0 || x > y || w.percent)
	first := a.parts[0].order < b.parts[0].order
	if w.percent && a.isShare() && b.isShare() && changes {
		w.add(subtracted, a, b, x-y, ofChange)
	}
	if w.percent && !a.isShare() && !b.isShare() {
		if changes && (w.hints&ofChange != 0 || later > 0) {
			w.add(grown, a, b, (x-y)/math.Abs(y), ofChange)
		}
		if w.direction == 0 && (math.Abs(x) < math.Abs(y) || later > 0) || w.direction < 0 && x/y < 0 {
			w.add(divided, a, b, x/y, ofShare|ofMargin)
		}
		if w.hints&ofMargin != 0 && x > math.Abs(y) && y > 0 && later == 0 {
			w.add(margin, a, b, (x-y)/x, ofMargin)
		}
	}
	switch {
	case w.percent && !w.either, a.isShare():
	case b.isShare():
		w.add(multiplied, a, b, x*y, ofShare)
		w.add(raised, a, b, x*(1+y), ofTotal)
		w.add(lowered, a, b, x*(1-y), ofChange)
	default:
		if changes {
			w.add(subtracted, a, b, x-y, ofChange)
		}
		if first && !a.rowClash && !b.rowClash || first && min(a.rowFit, b.rowFit) > 0 {
			w.add(summed, a, b, x+y, ofTotal)
		}
		if first && !a.isTotal() && later == 0 && (a.column != b.column || a.column == nil || len(a.row.table.numeric) == 1) {
			w.add(multiplied, a, b, x*y, ofTotal)
		}
		if w.hints&ofRatio != 0 {
			w.add(divided, a, b, x/y, ofRatio)
		}
	}
}

// changeOfCost reports words that say a cost or a loss rose or fell, where the accounts write it with a minus sign: it rises as it goes further below zero.
func (w *worker) changeOfCost(a, b *operand) bool {
	if a.value >= 0 || b.value >= 0 || w.direction == 0 || w.figure.readings[0].value < 0 || w.f.clause == nil || a.isShare() {
		return false
	}
	return a.parts[0].saysOutgoing() || a.parts[0].amongOutgoings() || slices.Contains(w.f.clause.subject(), "loss")
}

// A sum counts if a made-up figure would hit one that fits the words as well less often than this.
const (
	unlikelySum       = 0.005
	unlikelyHintedSum = 0.03
	// unlikelyNamedSum is for words that speak of the sum and name its operands.
	unlikelyNamedSum = 0.08
)

// best returns the sum that fits the words best of those that give the figure, unless it may be chance.
func (w *worker) best() *sum {
	var best *sum
	var matched reading
	for _, r := range w.figure.readings {
		tolerance := w.figure.tolerance(r)
		for i := range w.sums {
			if s := &w.sums[i]; w.gives(s, r, tolerance) && (best == nil || s.rank() > best.rank()) {
				best, matched = s, r
			}
		}
	}
	if best == nil || matched.value == 0 {
		return nil
	}
	size, outranked := math.Abs(best.value), false
	grain := w.figure.grain(matched) * size / math.Abs(matched.value)
	var rivals []float64
	for i := range w.sums {
		s := &w.sums[i]
		if outranked = outranked || s.rank() > best.rank()+1; s.rank() >= best.rank()-0.05 && math.Abs(s.value) >= size/2 && math.Abs(s.value) <= size*2 {
			rivals = append(rivals, math.Round(math.Abs(s.value)/grain))
		}
	}
	slices.Sort(rivals)
	count := float64(len(slices.Compact(rivals)))
	chance := count * grain / (1.5 * size)
	named := best.hinted && best.fit >= 1
	if chance <= unlikelySum || (best.hinted || best.fit >= 2) && chance <= unlikelyHintedSum || named && (chance <= unlikelyNamedSum || count <= 2 && !outranked) {
		return best
	}
	return nil
}

// gives reports whether a sum comes to a reading, with its sign.
func (w *worker) gives(s *sum, r reading, tolerance float64) bool {
	value, scale := s.value, s.a.parts[0].scale
	if w.percent && !w.either && !w.figure.percent && r.implied == "" || (w.figure.floor || w.figure.ceiling) && w.figure.misrounded(r, math.Abs(value)) != "" && scale == 0 {
		return false
	}
	if value < 0 != (r.value < 0) && (r.value < 0 || w.direction >= 0 && !w.figure.falling && (w.f.clause == nil || s.operation != subtracted && s.operation != grown && !anyIn(w.own, vocab().outgoings))) {
		return false
	}
	if (s.operation == summed || s.operation == subtracted) && min(math.Abs(s.a.value), math.Abs(s.b.value)) <= 2*tolerance && !w.percent {
		return false // One operand is lost in the rounding, so the figure is only the other.
	}
	near := func(x float64) bool { return math.Abs(math.Abs(x)-math.Abs(r.value)) <= tolerance+math.Abs(x)*1e-12 }
	// A figure with no scale of its own may be in that of its operands.
	return near(value) || scale > 0 && !w.percent && w.f.scale == 0 && !w.figure.scaled && w.figure.currency == "" && near(value/scale)
}
