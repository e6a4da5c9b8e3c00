package calc

import "docket/parsers/sheet/formula"

// reshaper is a function that gives an array, from arrays and single values.
func reshaper(params string, work func(*call) operand) function {
	return general(params, givesSeveral, work).with(neverLifts)
}

// A view is an array, or the same with its rows and columns exchanged, so that one function serves both directions.
type view struct {
	*array
	turned bool
}

func (v view) lines() (count, length int) {
	if v.turned {
		return v.cols, v.rows
	}
	return v.rows, v.cols
}

func (v view) get(line, i int) Value {
	if v.turned {
		return v.at(i, line)
	}
	return v.at(line, i)
}

// buildLines makes an array of rows or, if turned, of columns.
func (r *run) buildLines(turned bool, count, length int, value func(line, i int) Value) operand {
	if turned {
		return r.build(length, count, func(row, col int) Value { return value(col, row) })
	}
	return r.build(count, length, value)
}

// pickLines makes an array of some of another's lines.
func (r *run) pickLines(v view, lines []int) operand {
	_, length := v.lines()
	return r.buildLines(v.turned, len(lines), length, func(line, i int) Value { return v.get(lines[line], i) })
}

func reshaping() family {
	both := func(params string, work func(c *call, turned bool) operand) (rows, cols function) {
		return reshaper(params, func(c *call) operand { return work(c, false) }), reshaper(params, func(c *call) operand { return work(c, true) })
	}
	all := family{
		"SEQUENCE": reshaper("n", sequence),
		"TAKE":     reshaper("an", func(c *call) operand { return c.cut(taken) }),
		"DROP":     reshaper("an", func(c *call) operand { return c.cut(kept) }),
		"EXPAND":   reshaper("anne", expand),
		"TRANSPOSE": reshaper("r", func(c *call) operand {
			if c.mode != lifting && c.args[0].is == isRange && c.args[0].size() > 1 {
				c.unsure("a range outside an array formula")
			}
			a := c.arrayOf(&c.args[0])
			return c.buildLines(true, a.rows, a.cols, a.at)
		}).with(wantsArrays),
	}
	all["VSTACK"], all["HSTACK"] = both("a", stack)
	all["TOCOL"], all["TOROW"] = both("anb", flatten)
	all["WRAPROWS"], all["WRAPCOLS"] = both("ane", wrap)
	all["CHOOSEROWS"], all["CHOOSECOLS"] = both("a", chooseLines)
	return all
}

func sequence(c *call) operand {
	rows, cols, start, step := c.intOr(0, 1), c.intOr(1, 1), c.numOr(2, 1), c.numOr(3, 1)
	c.require(rows >= 0 && cols >= 0 && rows <= formula.MaxRows && cols <= formula.MaxRows, errValue)
	return c.build(rows, cols, func(row, col int) Value { return number(start + float64(row*cols+col)*step) })
}

// taken and kept are the first line, and the number of lines, that TAKE and DROP leave of some.
func taken(n, size int) (first, count int) {
	if count = min(max(n, -n), size); n < 0 {
		first = size - count
	}
	return first, count
}

func kept(n, size int) (first, count int) { return max(n, 0), size - max(n, -n) }

func (c *call) cut(span func(n, size int) (first, count int)) operand {
	o := c.table(0)
	top, left := 0, 0
	rows, cols := o.shape()
	if c.given(1) {
		top, rows = span(c.int(1), rows)
	}
	if c.given(2) {
		left, cols = span(c.int(2), cols)
	}
	c.require(rows > 0 && cols > 0, errCalc)
	return c.part(o, top, left, rows, cols)
}

// padding is the argument that fills out an array.
func (c *call) padding(i int) Value {
	if c.given(i) {
		return c.args[i].Value
	}
	return failure(errNA)
}

func expand(c *call) operand {
	a := c.matrix(0)
	rows, cols := c.intOr(1, a.rows), c.intOr(2, a.cols)
	c.require(rows >= a.rows && cols >= a.cols, errValue)
	return c.build(rows, cols, func(row, col int) Value {
		if row < a.rows && col < a.cols {
			return a.at(row, col)
		}
		return c.padding(3)
	})
}

func stack(c *call, turned bool) operand {
	type line struct {
		view
		at int
	}
	var lines []line
	longest := 0
	for i := range c.args {
		parts := []operand{c.args[i]}
		if c.args[i].is == isRanges {
			parts = nil
			for _, in := range c.args[i].ranges() {
				parts = append(parts, ofRange(in))
			}
		}
		for k := range parts {
			v := view{c.arrayOf(&parts[k]), turned}
			count, length := v.lines()
			longest = max(longest, length)
			c.allow(len(lines)+count, longest)
			for at := range count {
				lines = append(lines, line{v, at})
			}
		}
	}
	return c.buildLines(turned, len(lines), longest, func(k, i int) Value {
		if _, length := lines[k].lines(); i < length {
			return lines[k].get(lines[k].at, i)
		}
		return failure(errNA)
	})
}

func flatten(c *call, turned bool) operand {
	v, ignored := view{c.matrix(0), c.flag(2)}, c.intOr(1, 0)
	c.require(ignored >= 0 && ignored <= 3, errValue)
	count, length := v.lines()
	c.spend(count * length / 2)
	var values []Value
	for k := range count * length {
		if x := v.get(k/length, k%length); (x.Kind != formula.Empty || ignored&1 == 0) && (x.Kind != formula.Error || ignored&2 == 0) {
			c.allow(len(values), 1)
			values = append(values, x)
		}
	}
	return c.buildLines(turned, len(values), 1, func(k, _ int) Value { return values[k] })
}

func wrap(c *call, turned bool) operand {
	a, length := c.matrix(0), c.int(1)
	c.require(min(a.rows, a.cols) == 1, errValue)
	c.require(length >= 1, errNum)
	size := a.rows * a.cols
	return c.buildLines(turned, (size+length-1)/length, length, func(line, i int) Value {
		if k := line*length + i; k < size {
			return a.nth(k)
		}
		return c.padding(2)
	})
}

func chooseLines(c *call, turned bool) operand {
	v := view{c.matrix(0), turned}
	count, _ := v.lines()
	var lines []int
	for i := 1; i < len(c.args); i++ {
		for x := range c.all(c.matrix(i)) {
			n := c.whole(c.check(c.toNumber(x)).Num)
			if c.require(n != 0 && max(n, -n) <= count, errValue); n < 0 {
				n += count + 1
			}
			lines = append(lines, n-1)
		}
	}
	return c.pickLines(v, lines)
}
