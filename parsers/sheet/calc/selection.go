package calc

import (
	"encoding/binary"
	"math"
	"slices"

	"docket/parsers/sheet/formula"
)

func selection() family {
	return family{
		"FILTER": reshaper("a", filter),
		"SORT":   reshaper("aaab", sortLines),
		"SORTBY": reshaper("a|an", sortBy),
		"UNIQUE": reshaper("ab", unique),
	}
}

func filter(c *call) operand {
	a, tests := c.matrix(0), c.matrix(1)
	down := tests.cols == 1 && tests.rows == a.rows
	c.require(down || tests.rows == 1 && tests.cols == a.cols, errValue)
	var lines []int
	c.spend(len(tests.values))
	for i := range tests.rows * tests.cols {
		if c.check(toTruth(tests.nth(i))).Num != 0 {
			lines = append(lines, i)
		} else if i >= len(tests.values) {
			break
		}
	}
	if lines == nil && c.given(2) {
		return c.args[2]
	}
	return c.pickLines(view{a, !down}, lines)
}

// A sortKey is a line's value to sort by, and 1 or -1 for the direction.
type sortKey struct {
	value     func(line int) Value
	direction int
}

// sortView puts empty cells last, whatever the direction.
func (c *call) sortView(v view, keys []sortKey) operand {
	count, length := v.lines()
	c.allow(count, length)
	lines := make([]int, count)
	for i := range lines {
		lines[i] = i
	}
	slices.SortStableFunc(lines, func(i, j int) int {
		for _, key := range keys {
			c.spend(1)
			x, y := key.value(i), key.value(j)
			order := key.direction * c.compare(x, y)
			switch {
			case x.Kind == formula.Empty || y.Kind == formula.Empty:
				order = int(y.Kind) - int(x.Kind)
			case x.Kind == formula.Error && y.Kind == formula.Error:
				order = key.direction * (errorNumber(x.Str) - errorNumber(y.Str))
			}
			if order != 0 {
				return order
			}
		}
		return 0
	})
	return c.pickLines(v, lines)
}

func (c *call) direction(x float64) int {
	c.require(math.Abs(math.Trunc(x)) == 1, errValue)
	return int(x)
}

func sortLines(c *call) operand {
	v := view{c.matrix(0), c.flag(3)}
	_, length := v.lines()
	listed := func(i int) []float64 {
		if !c.given(i) {
			return []float64{1}
		}
		return c.numbers(c.args[i : i+1])
	}
	by, directions := listed(1), listed(2)
	c.require(len(by) > 0 && (len(directions) == 1 || len(directions) == len(by)), errValue)
	keys := make([]sortKey, len(by))
	for k, x := range by {
		i := c.whole(x) - 1
		c.require(i >= 0 && i < length, errValue)
		keys[k] = sortKey{func(line int) Value { return v.get(line, i) }, c.direction(directions[k%len(directions)])}
	}
	return c.sortView(v, keys)
}

func sortBy(c *call) operand {
	v := view{array: c.matrix(0)}
	var keys []sortKey
	for i := 1; i < len(c.args); i += 2 {
		by := c.matrix(i)
		down := by.cols == 1 && by.rows == v.rows
		c.require((down || by.rows == 1 && by.cols == v.cols) && (i == 1 || v.turned != down), errValue)
		v.turned, keys = !down, append(keys, sortKey{by.nth, c.direction(c.numOr(i+1, 1))})
	}
	return c.sortView(v, keys)
}

func unique(c *call) operand {
	v := view{c.matrix(0), c.flag(1)}
	count, length := v.lines()
	if !v.turned {
		count = min(count, v.stored+1) // The rest repeat the last.
	}
	c.allow(count, length)
	c.hold(count * (length + 2) * valueBytes)
	var lines []int
	var key []byte
	firsts, repeated := map[string]int{}, map[int]bool{}
	for line := range count {
		key = key[:0]
		for i := range length {
			x := v.get(line, i)
			c.hold(len(x.Str))
			key = binary.LittleEndian.AppendUint64(append(key, byte(x.Kind)), math.Float64bits(x.Num))
			key = append(append(key, fold(x.Str)...), 0xff)
		}
		if first, seen := firsts[string(key)]; seen {
			repeated[first] = true
		} else {
			firsts[string(key)], lines = line, append(lines, line)
		}
	}
	if c.flag(2) {
		lines = slices.DeleteFunc(lines, func(line int) bool { return repeated[line] })
	}
	return c.pickLines(v, lines)
}
