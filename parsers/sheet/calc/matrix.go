package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

func matrices() family {
	ofPairs := func(term func(x, y float64) float64) function {
		return numeric("a", func(c *call) (sum float64) {
			xs, ys := c.pairs(0, 1)
			c.require(len(xs) > 0, errDiv)
			for i := range xs {
				sum += term(xs[i], ys[i])
			}
			return sum
		})
	}
	return family{
		"SUMPRODUCT": numeric("a", sumProduct).with(remembered),
		"SUMX2MY2":   ofPairs(func(x, y float64) float64 { return x*x - y*y }),
		"SUMX2PY2":   ofPairs(func(x, y float64) float64 { return x*x + y*y }),
		"SUMXMY2":    ofPairs(func(x, y float64) float64 { return (x - y) * (x - y) }),
		"MMULT":      general("a", givesSeveral, multiply),
		"MDETERM":    numeric("a", func(c *call) float64 { _, determinant := c.invert(c.square(0)); return determinant }),
		"MINVERSE": general("a", givesSeveral, func(c *call) operand {
			inverse, determinant := c.invert(c.square(0))
			c.require(determinant != 0, errNum)
			return c.build(len(inverse), len(inverse), func(row, col int) Value { return number(inverse[row][col]) })
		}),
		"MUNIT": general("n", givesSeveral, func(c *call) operand {
			c.require(c.num(0) >= 1, errValue)
			return c.build(c.int(0), c.int(0), func(row, col int) Value { return number(truth(row == col).Num) })
		}),
	}
}

func sumProduct(c *call) (sum float64) {
	arrays, stored := make([]*array, len(c.args)), 0
	for i := range arrays {
		arrays[i] = c.matrix(i)
		c.require(c.args[i].sameShape(&c.args[0]), errValue)
		stored = max(stored, arrays[i].stored)
	}
	c.numbersOrLists(c.args)
	rows, cols := arrays[0].rows, arrays[0].cols
	c.spend(stored * cols * len(arrays) / 2)
	for k := range stored * cols {
		product := 1.0
		for _, a := range arrays {
			if v := c.check(a.nth(k)); v.Kind == formula.Number {
				product *= v.Num
			} else {
				product = 0
			}
		}
		if k >= (stored-1)*cols {
			product *= float64(rows - stored + 1)
		}
		sum += product
	}
	return sum
}

// grid is an argument of which every value must be a number.
func (c *call) grid(i int) [][]float64 {
	a := c.matrix(i)
	c.allow(a.rows, a.cols)
	c.hold(a.rows * (a.cols + 3) * 8)
	rows := make([][]float64, a.rows)
	for row := range rows {
		rows[row] = make([]float64, a.cols)
		for col := range a.cols {
			v := c.check(a.at(row, col))
			c.require(v.Kind == formula.Number, errValue)
			rows[row][col] = v.Num
		}
	}
	return rows
}

func (c *call) square(i int) [][]float64 {
	m := c.grid(i)
	c.require(len(m) == len(m[0]), errValue)
	return m
}

func multiply(c *call) operand {
	a, b := c.grid(0), c.grid(1)
	c.require(len(a[0]) == len(b), errValue)
	return c.build(len(a), len(b[0]), func(row, col int) Value {
		c.spend(1 + len(b)/8)
		sum := 0.0
		for k := range b {
			sum += a[row][k] * b[k][col]
		}
		return number(sum)
	})
}

// invert eliminates a square matrix in place. The inverse is nil if the determinant is 0.
func (c *call) invert(m [][]float64) (inverse [][]float64, determinant float64) {
	n, largest := len(m), 0.0
	c.spend(n * n * n / 4)
	for i := range m {
		for _, x := range m[i] {
			largest = max(largest, math.Abs(x))
		}
		m[i] = append(m[i], make([]float64, n)...)
		m[i][n+i] = 1
	}
	determinant = 1
	for col := range n {
		best := col
		for row := col; row < n; row++ {
			if math.Abs(m[row][col]) > math.Abs(m[best][col]) {
				best = row
			}
		}
		if best != col {
			m[best], m[col], determinant = m[col], m[best], -determinant
		}
		pivot := m[col][col]
		if pivot == 0 {
			return nil, 0
		} else if math.Abs(pivot) < 1e-10*largest {
			c.unsure("a matrix that is nearly singular")
		}
		determinant *= pivot
		for k := range m[col] {
			m[col][k] /= pivot
		}
		for row := range m {
			for k, factor := col, m[row][col]; row != col && k < 2*n; k++ {
				m[row][k] -= factor * m[col][k]
			}
		}
	}
	for i := range m {
		m[i] = m[i][n:]
	}
	return m, determinant
}
