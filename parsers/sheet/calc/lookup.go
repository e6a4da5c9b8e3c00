package calc

import (
	"slices"

	"docket/parsers/sheet/formula"
)

func lookups() family {
	return family{
		"VLOOKUP": valued("vrnb", func(c *call) Value { return c.lookUpIn(true) }).with(liftsOnlyInArrays),
		"HLOOKUP": valued("vrnb", func(c *call) Value { return c.lookUpIn(false) }).with(liftsOnlyInArrays),
		"LOOKUP":  valued("va", lookUp),
		"MATCH": numeric("vrn", func(c *call) float64 {
			rows, cols := c.table(1).shape()
			c.require(min(rows, cols) == 1, errNA)
			if c.args[1].is == isValue {
				c.unsure("one value to search")
			}
			return float64(c.match(&c.args[1], int(sign(c.lastOr(2, 1)))) + 1)
		}),
		"XMATCH": numeric("ean", func(c *call) float64 {
			place := c.search(2)
			c.require(place >= 0, errNA)
			return float64(place + 1)
		}),
		"XLOOKUP": general("eaarn", givesLookedUp, lookUpAcross),
	}
}

// match is the place of the first argument in a row or column: exactly for direction 0, and else in one that rises or falls.
func (c *call) match(in *operand, direction int) int {
	want, place := c.args[0].Value, 0
	if want.Kind == formula.Empty {
		want = number(0)
	}
	if direction == 0 {
		c.require(len(want.Str) <= 255 || length(want.Str) <= 255, errValue)
		place = c.find(c.listOf(in), want, true, false)
	} else {
		place = c.bisect(c.listOf(in), want, direction)
	}
	c.require(place >= 0, errNA)
	return place
}

// lineOf is the row or column of an operand that has an index.
func (c *call) lineOf(o *operand, column bool, i int) operand {
	rows, cols := o.shape()
	if column {
		return c.part(o, 0, i, rows, 1)
	}
	return c.part(o, i, 0, 1, cols)
}

func (c *call) lookUpIn(columns bool) Value {
	table, i := c.table(1), c.int(2)-1
	if table.is == isValue {
		c.unsure("one value to search")
	}
	keys := c.lineOf(table, columns, 0)
	place := c.match(&keys, int(c.lastOr(3, 1)))
	c.require(i >= 0, errValue)
	c.require(i < table.size()/keys.size(), errRef)
	if columns {
		return c.at(table, place, i)
	}
	return c.at(table, i, place)
}

func lookUp(c *call) Value {
	table := c.table(1)
	rows, cols := table.shape()
	keys := c.lineOf(table, rows >= cols, 0)
	place := c.match(&keys, 1)
	if !c.given(2) {
		if rows >= cols {
			return c.at(table, place, cols-1)
		}
		return c.at(table, rows-1, place)
	}
	results := c.table(2)
	rows, cols = results.shape()
	if c.require(min(rows, cols) == 1, errNA); place >= rows*cols {
		c.unsure("fewer results than values to search")
	}
	return c.at(results, place/cols, place%cols)
}

// search is the place that XMATCH finds, or -1. Its two modes are the arguments from an index on.
func (c *call) search(modes int) int {
	const wild = 2
	want, in, nearest, order := c.args[0].Value, c.table(1), c.intOr(modes, 0), c.intOr(modes+1, 1)
	rows, cols := in.shape()
	c.check(want)
	if nearest == 3 {
		c.unsure("a regular expression")
	}
	c.require(min(rows, cols) == 1 && nearest >= -1 && nearest <= wild && order != 0 && order >= -2 && order <= 2, errValue)
	l := c.listOf(in)
	if order == 2 || order == -2 {
		c.require(nearest != wild, errValue)
		return c.searchSorted(l, want, nearest, order/2)
	}
	place := c.find(l, want, nearest == wild, order < 0)
	if place >= 0 || nearest == 0 || nearest == wild {
		return place
	}
	if want.Kind == formula.Empty {
		c.unsure("an empty cell to find")
	}
	if place := c.nearestInSorted(l, want, nearest); place >= 0 {
		return c.find(l, l.values[place], false, order < 0)
	}
	c.spend(len(l.values))
	for i, v := range l.values {
		if v.Kind == formula.Empty || v.Kind == formula.Error || c.compare(v, want)*nearest < 0 {
			continue
		}
		if place < 0 || c.compare(v, l.values[place])*nearest < 0 || order < 0 && identical(v, l.values[place]) {
			place = i
		}
	}
	if place < 0 && nearest > 0 {
		return c.find(l, Value{}, false, order < 0) // An empty cell sorts after everything.
	}
	return place
}

// nearestInSorted is a short cut to a value of the same kind that is next below or above one that a list lacks. It gives -1 if there is none.
func (c *call) nearestInSorted(l list, want Value, side int) int {
	if l.block == nil {
		return -1
	}
	places, sorted := c.ordered(l, want.Kind, 1)
	if !sorted {
		return -1
	}
	i := c.partition(l, places, want, 1) + min(side, 0)
	if i < 0 || i >= len(places) {
		return -1
	}
	return int(places[i])
}

// searchSorted is the binary search of XMATCH.
func (c *call) searchSorted(l list, want Value, nearest, direction int) int {
	places, sorted := c.ordered(l, want.Kind, direction)
	if !sorted || len(places) == 0 || int(places[len(places)-1]) != len(places)-1 || len(places) < len(l.values)-1 {
		places, sorted = make([]int32, 0, len(l.values)), want.Kind != formula.Empty
		c.spend(len(l.values))
		for i := 0; i < len(l.values) && l.values[i].Kind != formula.Empty; i++ {
			places, sorted = append(places, int32(i)), sorted && (i == 0 || direction*c.compare(l.values[i-1], l.values[i]) <= 0)
		}
		sorted = sorted && !slices.ContainsFunc(l.values[len(places):], func(v Value) bool { return v.Kind != formula.Empty })
	}
	if !sorted || direction < 0 && len(places) < l.len() {
		c.unsure("a list that is not sorted")
	}
	i := c.partition(l, places, want, direction)
	switch {
	case i > 1 && identical(l.values[i-2], want):
		c.unsure("a list in which the value is repeated")
	case i > 0 && identical(l.values[i-1], want), nearest*direction < 0:
		return i - 1
	case nearest != 0 && i < len(places):
		return i
	case nearest != 0 && i < l.len():
		c.unsure("a list that is not sorted")
	}
	return -1
}

// givesLookedUp reports whether XLOOKUP's results may be wider than what it searches.
func givesLookedUp(e *expr, several []bool) bool {
	keys, results := e.args[1], e.args[2]
	switch {
	case len(several) > 3 && several[3]:
		return true
	case results.kind == referenceExpr:
		area := results.token.Area()
		return area.Top != area.Bottom && area.Left != area.Right
	case results.kind == nameExpr && results.definition != nil && results.definition.Formula == nil:
		return results.definition.Range.Left != results.definition.Range.Right
	}
	return keys.kind != nameExpr || results.kind != nameExpr
}

func lookUpAcross(c *call) operand {
	rows, cols := c.table(1).shape()
	results := c.table(2)
	resultRows, resultCols := results.shape()
	down := cols == 1 && resultRows == rows
	c.require(down || rows == 1 && resultCols == cols, errValue)
	place := c.search(4)
	if place < 0 {
		c.require(c.given(3), errNA)
		return c.args[3]
	}
	return c.lineOf(results, !down, place)
}
