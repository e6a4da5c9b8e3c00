package calc

import (
	"math"

	"docket/parsers/sheet/formula"
)

// ofNumber is a function of one number. A result that is not finite is #NUM!.
func ofNumber(f func(float64) float64) function {
	return numeric("n", func(c *call) float64 { return f(c.num(0)) })
}

func arithmetic() family {
	return family{
		"PI":     numeric("", func(*call) float64 { return math.Pi }),
		"ABS":    ofNumber(math.Abs),
		"SIGN":   ofNumber(sign),
		"SQRT":   ofNumber(math.Sqrt),
		"SQRTPI": numeric("N", func(c *call) float64 { return math.Sqrt(c.num(0) * math.Pi) }),
		"EXP":    ofNumber(exp),
		"LN":     ofNumber(math.Log),
		"LOG10":  ofNumber(log10),
		"POWER":  valued("n", func(c *call) Value { return c.power(c.num(0), c.num(1)) }),
		"LOG": numeric("n", func(c *call) float64 {
			x, base := c.num(0), c.lastOr(1, 10)
			if c.require(x > 0 && base > 0, errNum); base == 10 {
				return log10(x)
			}
			return c.divide(math.Log(x), math.Log(base))
		}),
		"MOD":      numeric("n", mod),
		"QUOTIENT": numeric("N", func(c *call) float64 { return math.Trunc(c.divide(c.num(0), c.num(1))) }),
		"FACT":     numeric("n", func(c *call) float64 { return c.fallingProduct(c.num(0), 1) }),
		"FACTDOUBLE": numeric("N", func(c *call) float64 {
			if c.num(0) >= -1 && c.num(0) < 0 {
				return 1
			}
			return c.fallingProduct(c.num(0), 2)
		}),
		"COMBIN": numeric("n", func(c *call) float64 { return c.combinations(c.num(0), c.num(1)) }),
		"COMBINA": numeric("n", func(c *call) float64 {
			n, k := math.Trunc(c.num(0)), math.Trunc(c.num(1))
			if c.require(c.num(0) >= 0 && c.num(1) >= 0, errNum); k == 0 {
				return 1
			}
			return c.combinations(n+k-1, k)
		}),
		"PERMUT": numeric("n", func(c *call) float64 {
			return c.combinations(c.num(0), c.num(1)) * c.fallingProduct(c.num(1), 1)
		}),
		"MULTINOMIAL": numeric("r", func(c *call) float64 {
			total, ways := 0.0, 1.0
			for _, k := range c.wholeNumbers() {
				total += k
				ways *= c.combinations(total, k)
			}
			return ways
		}),
		"GCD": numeric("r", func(c *call) (divisor float64) {
			for _, x := range c.wholeNumbers() {
				divisor = gcd(divisor, x)
			}
			return divisor
		}),
		"LCM":       numeric("r", lcm),
		"SERIESSUM": numeric("NNNr", seriesSum),
		"RAND":      numeric("", (*call).chance),
		"RANDBETWEEN": numeric("N", func(c *call) float64 {
			low, high := math.Ceil(c.num(0)), math.Floor(c.num(1))
			c.require(c.num(0) <= c.num(1), errNum)
			return low + math.Ceil((high-low)*c.chance())
		}),
		"RANDARRAY": general("nnnnb", givesSeveral, func(c *call) operand {
			low, high := c.numOr(2, 0), c.numOr(3, 1)
			c.require(low <= high, errValue)
			x := number(low + math.Floor((high-low)*c.chance()))
			return c.build(c.intOr(0, 1), c.intOr(1, 1), func(int, int) Value { return x })
		}),
	}
}

// volatile declines a function whose result changes by itself, unless this is a trial.
func (c *call) volatile() {
	if c.Trial.IsZero() {
		panic(stop{&Declined{Reason: "uses " + c.expr.name + ", whose result changes by itself", Volatile: true}})
	}
}

func (c *call) chance() float64 {
	c.volatile()
	return 0.5
}

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}

// exp reaches the largest number, which math.Exp stops short of on some processors.
func exp(x float64) float64 {
	if x > 709 {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

// log10 is whole for a power of ten, as math.Log10 is not.
func log10(x float64) float64 {
	y := math.Log10(x)
	if n := math.Round(y); math.Abs(n) < 309 && math.Pow10(int(n)) == x {
		return n
	}
	return y
}

func mod(c *call) float64 {
	const largestQuotient = 1125900000000
	x, y := c.num(0), c.num(1)
	c.require(math.Abs(c.divide(x, y)) < largestQuotient, errNum)
	rest := math.Mod(x, y)
	if rest != 0 && rest < 0 != (y < 0) {
		rest += y
	}
	return rest
}

func (c *call) fallingProduct(n, step float64) float64 {
	c.require(n >= 0 && n < 171*step, errNum)
	product := 1.0
	for k := math.Trunc(n); k > 1; k -= step {
		product *= k
	}
	return product
}

func (c *call) combinations(n, k float64) float64 {
	c.require(n >= 0 && k >= 0 && math.Trunc(k) <= n, errNum)
	n, k = math.Trunc(n), math.Trunc(k)
	ways := 1.0
	for i := 1.0; i <= min(k, n-k) && !math.IsInf(ways, 0); i++ {
		c.spend(1)
		ways = math.Round(ways / i * (n - i + 1))
	}
	return ways
}

// strictNumbers are the values of an argument, of which each must be a number or spell one.
func (c *call) strictNumbers(i int) (all []float64) {
	for v := range c.filled(&c.args[i]) {
		c.require(v.Kind != formula.Bool, errValue)
		all = append(all, c.check(c.toNumber(v)).Num)
	}
	return all
}

func (c *call) wholeNumbers() (all []float64) {
	c.require(c.given(0), errNA)
	for i := range c.args {
		some := c.strictNumbers(i)
		if size := c.args[i].size(); size > 1 && len(some) < size {
			some = append(some, 0) // An empty cell counts only within a range.
		}
		for _, x := range some {
			c.require(x >= 0 && x <= 1<<53, errNum)
			all = append(all, math.Trunc(x))
		}
	}
	c.require(all != nil, errValue)
	return all
}

func gcd(x, y float64) float64 {
	for y != 0 {
		x, y = y, math.Mod(x, y)
	}
	return x
}

func lcm(c *call) float64 {
	multiple := 1.0
	for _, x := range c.wholeNumbers() {
		if x == 0 {
			return 0
		}
		multiple *= x / gcd(multiple, x)
		c.require(multiple < 1<<53, errNum)
	}
	return multiple
}

func seriesSum(c *call) (sum float64) {
	coefficients := c.strictNumbers(3)
	if len(coefficients) < c.args[3].size() {
		c.unsure("an empty cell")
	}
	for i, a := range coefficients {
		sum += a * c.check(c.power(c.num(0), c.num(1)+float64(i)*c.num(2))).Num
	}
	return sum
}
