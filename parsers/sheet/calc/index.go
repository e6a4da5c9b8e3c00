package calc

import (
	"slices"
	"sort"

	"docket/parsers/sheet/formula"
)

// An index has the places of each value in a block, as far as it has got.
type index struct {
	numbers map[float64][]int32
	texts   map[string][]int32
	// n is how many values are in it, and regional the first text that is a number in some regions, plus 1.
	n, regional int
}

// A list is the values of a range or an array, counted row by row.
type list struct {
	*array
	// block is nil for an array or a small range.
	block *block
}

func (r *run) listOf(o *operand) list {
	if o.is == isRange {
		a, b := r.read(o.Range)
		return list{a, b}
	}
	return list{array: r.arrayOf(o)}
}

func (l list) len() int { return l.rows * l.cols }

// places returns where a number or a text is in a list, in order. It reports false if the list has no index,
// or none yet. If loose is set, a text that spells a number stands for that number, as it does to a criterion.
func (r *run) places(l list, want Value, loose bool) ([]int32, bool) {
	const entryBytes = 64
	if l.block == nil || want.Kind != formula.Number && want.Kind != formula.Text {
		return nil, false
	}
	if l.block.searches++; l.block.searches < 3 {
		return nil, false
	}
	x := &l.block.exact
	if loose {
		x = &l.block.loose
	}
	if x.numbers == nil {
		x.numbers, x.texts = map[float64][]int32{}, map[string][]int32{}
	}
	if more := len(l.values) - x.n; more > 0 {
		r.spend(8 * more)
		r.remember(more * entryBytes)
	}
	for ; x.n < len(l.values); x.n++ {
		v := l.values[x.n]
		if v.Kind == formula.Text && loose {
			if n, reading := readNumber(v.Str, r.book.Date1904()); reading == isNumber {
				v = number(n)
			} else if reading == byRegion && x.regional == 0 {
				x.regional = x.n + 1
			}
		}
		switch v.Kind {
		case formula.Number:
			x.numbers[v.Num] = append(x.numbers[v.Num], int32(x.n))
		case formula.Text:
			key := fold(v.Str)
			x.texts[key] = append(x.texts[key], int32(x.n))
		}
	}
	r.spend(4)
	found := x.texts[fold(want.Str)]
	if want.Kind == formula.Number {
		if x.regional > 0 && x.regional <= len(l.values) {
			return nil, false
		}
		found = x.numbers[want.Num]
	}
	end, _ := slices.BinarySearch(found, int32(len(l.values)))
	return found[:end], true
}

// find is the place of a value's first or last match in a list, or -1.
func (r *run) find(l list, want Value, wild, backwards bool) int {
	matches := func(v Value) bool { return identical(v, want) }
	if wild && want.Kind == formula.Text && hasWildcards(want.Str) {
		pattern := newWildcard(want.Str)
		matches = func(v Value) bool { return v.Kind == formula.Text && r.fits(pattern, fold(v.Str)) }
	} else if found, ok := r.places(l, want, false); ok {
		switch {
		case len(found) == 0:
			return -1
		case backwards:
			return int(found[len(found)-1])
		}
		return int(found[0])
	}
	if backwards && matches(l.nth(l.len()-1)) {
		return l.len() - 1
	}
	for k := range l.values {
		if backwards {
			k = len(l.values) - 1 - k
		}
		if r.spend(1); matches(l.values[k]) {
			return k
		}
	}
	return -1
}

// An ordering has the places of one kind of value in a list, as far as it has got.
type ordering struct {
	places []int32
	n      int
	// rising and falling are how many of the places, from the first, are in that order.
	rising, falling int
}

// ordered returns the places of one kind of value, and whether those values rise, for direction 1, or fall.
func (r *run) ordered(l list, kind formula.Kind, direction int) (places []int32, sorted bool) {
	o := &ordering{}
	if slot := int(kind - formula.Number); l.block != nil && slot >= 0 && slot < len(l.block.order) {
		if l.block.order[slot] == nil {
			l.block.order[slot] = o
		}
		o = l.block.order[slot]
	}
	for ; o.n < len(l.values); o.n++ {
		if r.spend(1); l.values[o.n].Kind != kind {
			continue
		}
		order, n := 0, len(o.places)
		if n > 0 && (o.rising == n || o.falling == n) {
			order = r.compare(l.values[o.places[n-1]], l.values[o.n])
		}
		if o.rising == n && order <= 0 {
			o.rising++
		}
		if o.falling == n && order >= 0 {
			o.falling++
		}
		o.places = append(o.places, int32(o.n))
	}
	end, _ := slices.BinarySearch(o.places, int32(len(l.values)))
	return o.places[:end], direction > 0 && o.rising >= end || direction < 0 && o.falling >= end
}

// bisect is the place of the last value that is not past another, in a list that should be sorted, or -1.
// Values of other kinds are passed over.
func (c *call) bisect(l list, want Value, direction int) int {
	places, sorted := c.ordered(l, want.Kind, direction)
	order := func(i int) int {
		c.spend(1)
		return direction * c.compare(l.values[places[i]], want)
	}
	end := c.partition(l, places, want, direction)
	switch {
	case l.stored < l.rows && l.values[len(l.values)-1].Kind == want.Kind:
		c.unsure("a whole column of results to search")
	case sorted:
	case len(places) == l.len():
		return bisectUnsorted(len(places), order)
	default:
		// Where Excel looks among gaps is not known, but any search ends alike if the values part at one place.
		for i := range places {
			if o := order(i); o > 0 != (i >= end) || o == 0 && order(end-1) != 0 {
				c.unsure("a list that is not sorted")
			}
		}
	}
	if end == 0 {
		return -1
	}
	return int(places[end-1])
}

// partition is how many of some places have values that are not past another, if they are sorted.
func (r *run) partition(l list, places []int32, want Value, direction int) int {
	r.spend(8)
	return sort.Search(len(places), func(i int) bool { return direction*r.compare(l.values[places[i]], want) > 0 })
}

// bisectUnsorted takes Excel's own steps, on which the answer depends.
func bisectUnsorted(n int, order func(int) int) int {
	low, high := 0, n-1
	for low <= high {
		mid := (low + high) / 2
		switch o := order(mid); {
		case o < 0:
			low = mid + 1
		case o > 0:
			high = mid - 1
		default:
			for mid < high && order(mid+1) == 0 {
				mid++
			}
			return mid
		}
	}
	return high
}
