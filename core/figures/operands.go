package figures

import (
	"math"
	"slices"
)

// A total is of the cited amounts of one column: all of them, or those under a label.
type total struct {
	parts            []*placed
	sum, least, most float64
}

// value is what a figure counts for in a sum: in full, where a heading gives it a scale.
func (f *placed) value() float64 {
	if f.scale > 0 || f.kind() == share && !f.percent {
		return f.readings[len(f.readings)-1].value
	}
	return f.readings[0].value
}

// summable reports a number that measures something, and names nothing.
func (f *placed) summable() bool {
	if f.readings == nil || f.serial || f.slight || f.row == nil && f.clause == nil {
		return false
	}
	if f.row != nil {
		return f.column != nil && (f.clause != nil && f.row.table.names[f.at] == nil || f.row.table.numeric[f.at] && f.row.table.names[f.at] == nil)
	}
	return !f.year
}

// totalOf adds up a column, without the rows that are totals themselves. under may be nil.
func (x *index) totalOf(column, under *label) *total {
	t := x.totals[[2]*label{column, under}]
	if t == nil {
		members := column.members
		if under != nil {
			members = under.members
		}
		x.spend(len(members))
		t = totalOfParts(members, func(f *placed) bool { return f.column == column })
		x.totals[[2]*label{column, under}] = t
	}
	return t
}

// mostWork is how many numbers, or pairs of them, may be looked at for all of one edit's sums.
const mostWork = 20_000_000

// spend counts work on sums, and reports whether there is room for it.
func (x *index) spend(work int) bool {
	x.work += work
	return x.work <= mostWork
}

func totalOfParts(all []*placed, counts func(*placed) bool) *total {
	t := &total{least: math.Inf(1), most: math.Inf(-1)}
	for _, f := range all {
		if f.summable() && (f.row == nil || !f.row.total) && counts(f) {
			t.parts, t.sum, t.least, t.most = append(t.parts, f), t.sum+f.value(), min(t.least, f.value()), max(t.most, f.value())
		}
	}
	return t
}

// An operand is a cited number, or a total of some, that a figure may have been worked out from.
type operand struct {
	value float64
	parts []*placed
	// A cell has a row, and a total of some rows the label that picks them.
	row    *row
	under  *label
	column *label
	// rowFit and columnFit are how surely the words name it. rowClash and columnClash are set if they name another.
	rowFit, columnFit     float64
	rowClash, columnClash bool
	// beside is set if the edit gives it next to the figure.
	beside bool
	// negated is set if value is the size of parts that are negative.
	negated bool
}

func (o *operand) unsigned() *operand {
	size := *o
	size.value, size.negated = -o.value, true
	return &size
}

func (o *operand) isTotal() bool { return len(o.parts) > 1 }

// lopsided reports a total of a few figures that is all but one of them, as money and a count added up would be.
func (o *operand) lopsided() bool {
	return o.column == nil && slices.ContainsFunc(o.parts, func(f *placed) bool { return math.Abs(f.value()-o.value) < math.Abs(o.value)/200 })
}

func (o *operand) isShare() bool { return o.parts[0].kind() == share }

func (o *operand) fit() float64 {
	if o.beside {
		return o.rowFit + o.columnFit + 1
	}
	return o.rowFit + o.columnFit
}

// Bounds on the operands for one figure.
const mostOperands, mostColumns = 72, 24

// operands returns the numbers that the words point to, or all if there are few; and then the totals.
func (q *inquiry) operands(beside []*placed) (cells, totals []*operand) {
	pool := slices.Clone(beside)
	if len(q.all) <= mostOperands {
		pool = append(pool, q.all...)
	}
	for _, a := range q.axes {
		for _, l := range q.named[a] {
			if len(pool)+len(l.members) <= 2*mostOperands {
				pool = append(pool, l.members...)
			}
		}
	}
	slices.SortFunc(pool, func(a, b *placed) int { return a.order - b.order })
	for _, f := range slices.Compact(pool) {
		if f.summable() {
			o := &operand{value: f.value(), parts: []*placed{f}, row: f.row, column: f.column, beside: slices.Contains(beside, f)}
			for l := range f.labels {
				q.weigh(o, &f.setting, l)
			}
			cells = append(cells, o)
		}
	}
	columns := slices.Clone(q.columns[:min(len(q.columns), mostColumns)])
	for _, a := range q.axes {
		for _, l := range q.named[a] {
			if a.role == ofColumns && len(l.members) > 0 && len(columns) < 2*mostColumns && !slices.Contains(columns, l) {
				columns = append(columns, l)
			}
		}
	}
	for _, column := range columns {
		totals = append(totals, q.totalsOf(column)...)
	}
	return cells, totals
}

// weigh notes what the words say of one of an operand's labels.
func (q *inquiry) weigh(o *operand, s *setting, l *label) {
	fit, clash := 0.0, q.rival(s, l) != nil
	if q.names(l) {
		fit = max(0.5, q.weight(l, nil)) * (1 + q.covered(l)) / 2
	}
	switch l.axis.role {
	case ofColumns:
		o.columnFit, o.columnClash = fit, clash
	case ofTitles:
		o.rowFit, o.rowClash = o.rowFit+fit/2, o.rowClash || clash
	default:
		o.rowFit, o.rowClash = o.rowFit+fit, o.rowClash || clash
	}
}

// totalsOf returns a column's total, and those of its rows that the words name.
func (q *inquiry) totalsOf(column *label) (totals []*operand) {
	whole := q.totalOf(column, nil)
	if len(whole.parts) < 2 {
		return nil
	}
	first := whole.parts[0]
	add := func(t *total, under *label, fit float64, clash bool) {
		if len(t.parts) > 1 && (under == nil || len(t.parts) < len(whole.parts)) {
			o := &operand{value: t.sum, parts: t.parts, under: under, column: column, rowFit: fit, rowClash: clash}
			q.weigh(o, &setting{column: column, titles: first.titles}, column)
			totals = append(totals, o)
		}
	}
	// picked has, for each axis of the table's rows, the labels that the words surely name.
	var picked [][]*label
	for _, a := range q.axes {
		if a.role != ofTitles && !slices.ContainsFunc(first.row.labels, func(l *label) bool { return l.axis == a }) {
			continue
		}
		var labels []*label
		for _, l := range q.named[a] {
			if t := q.totalOf(column, l); len(t.parts) > 0 && len(t.parts) < len(whole.parts) && q.covered(l) >= q.covered(q.named[a][0]) {
				add(t, l, q.score(l, nil), false)
				if a.role == ofRows && q.weight(l, nil) >= laterWeight {
					labels = append(labels, l)
				}
			}
		}
		if labels != nil {
			picked = append(picked, labels)
		}
	}
	size := func(labels []*label) (n int) {
		for _, l := range labels {
			n += len(q.totalOf(column, l).parts)
		}
		return n
	}
	slices.SortStableFunc(picked, func(a, b []*label) int { return size(a) - size(b) })
	if (len(picked) > 1 || len(picked) == 1 && len(picked[0]) > 1) && q.spend(size(picked[0])*len(picked)) {
		var parts []*placed
		for _, l := range picked[0] {
			parts = append(parts, q.totalOf(column, l).parts...)
		}
		slices.SortFunc(parts, func(a, b *placed) int { return a.order - b.order })
		add(totalOfParts(parts, func(f *placed) bool {
			return !slices.ContainsFunc(picked, func(labels []*label) bool {
				return !slices.ContainsFunc(f.row.labels, func(l *label) bool { return slices.Contains(labels, l) })
			})
		}), picked[0][0], 1.5, false)
	}
	if len(picked) == 0 {
		add(whole, nil, 0.5, false)
	} else {
		add(whole, nil, 0, !slices.ContainsFunc(picked, func(labels []*label) bool { return q.weight(labels[0], nil) < sure || len(labels) > 1 }))
	}
	return totals
}

// groups returns the totals along rows, and those of the figures that stand together in prose or in the edit.
func groups(cells []*operand) (totals []*operand) {
	add := func(members []*operand, counts func(*operand) bool) {
		sum, n := &operand{rowClash: true, columnClash: true, beside: true}, 0.0
		for _, o := range members {
			if counts(o) && (o.column == nil || !slices.ContainsFunc(o.column.terms, isTotal)) && (n == 0 || o.isShare() == sum.isShare()) {
				sum.value, sum.parts, n = sum.value+o.value, append(sum.parts, o.parts...), n+1
				sum.rowFit, sum.columnFit = sum.rowFit+o.rowFit, sum.columnFit+o.columnFit
				sum.rowClash, sum.columnClash, sum.beside = sum.rowClash && o.rowClash, sum.columnClash && o.columnClash, sum.beside && o.beside
			}
		}
		if n > 1 && !slices.ContainsFunc(totals, func(o *operand) bool { return slices.Equal(o.parts, sum.parts) }) {
			sum.rowFit, sum.columnFit = sum.rowFit/n, sum.columnFit/n
			totals = append(totals, sum)
		}
	}
	add(cells, func(o *operand) bool { return o.beside && !o.isShare() })
	for len(cells) > 0 {
		n, first := 1, cells[0]
		for n < len(cells) && cells[n].row == first.row && cells[n].parts[0].file == first.parts[0].file && slices.Equal(cells[n].parts[0].titles, first.parts[0].titles) {
			n++
		}
		add(cells[:n], func(o *operand) bool { return !o.isShare() })
		add(cells[:n], func(o *operand) bool { return o.columnFit > 0 || o.row == nil && o.rowFit > 0 })
		add(cells[:n], func(o *operand) bool { return o.parts[0].currency != "" })
		add(cells[:n], func(o *operand) bool { return o.row == nil && o.parts[0].after == first.parts[0].after })
		cells = cells[n:]
	}
	return totals
}

// order returns 1 if a is the later of two operands, or the one that is set against the other; -1 if b is; and otherwise 0.
func order(a, b *operand) int {
	place := func(o, other *operand) (when int, base bool) {
		labels := []*label{o.column}
		if o.column == other.column {
			labels = []*label{o.under, o.parts[0].phrase}
			if o.row != nil {
				labels = o.row.labels
			}
		}
		for _, l := range labels {
			if l != nil {
				for _, term := range l.terms {
					when += period(term)
				}
				base = base || anyIn(l.terms, vocab().bases)
			}
		}
		return when, base
	}
	whenA, baseA := place(a, b)
	whenB, baseB := place(b, a)
	switch {
	case whenA > 0 && whenB > 0 && whenA > whenB, (whenA == whenB || whenA*whenB == 0) && baseB && !baseA:
		return 1
	case whenA > 0 && whenB > whenA, baseA && !baseB:
		return -1
	}
	return 0
}
