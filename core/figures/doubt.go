package figures

import (
	"fmt"
	"strings"
)

// doubt makes a match doubtful if the words name another label, or if it may be chance.
func (q *inquiry) doubt(v verdict, chance float64) verdict {
	count, agrees := q.agreeing(v.source)
	if named := q.contradicted(&v.source.setting); named != nil && !q.namesRow(v.source) && !q.quotes(v.source) {
		v.status, v.why, v.misplaced = Doubtful, "the words point to another figure there", chance <= unlikely/2
		if named.axis.role != ofPhrases {
			v.why = "the words name “" + shortened(named.text) + "”"
		}
		if other := counterpart(v.source, named); other != nil {
			v.why += ", which has " + other.text
		}
		return v
	}
	if name := q.stranger(v.source); name != "" && !q.quotes(v.source) && !q.namesRow(v.source) {
		v.status, v.why = Doubtful, "the words name “"+shortened(name)+"”, which the source does not"
		return v
	}
	switch f, all := q.f, float64(len(q.all)); {
	case agrees && (count <= handful || chance*count/all <= unlikelyIfAgreed):
		v.score += 300 + 10/max(count, 1)
	case chance <= q.allowedChance(v.source) && (agrees || !otherUnit(&f.figure, &v.source.figure)):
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
