package calc

import (
	"strconv"
	"strings"
)

func numerals() family {
	return family{
		"ROMAN":  textual("nv", roman),
		"ARABIC": numeric("t", arabic),
		"BASE": textual("n", func(c *call) string {
			x, radix, width := c.num(0), c.int(1), c.intOr(2, 0)
			c.require(x >= 0 && x <= 1<<53 && radix >= 2 && radix <= 36 && width >= 0 && width <= 255, errNum)
			digits := strings.ToUpper(strconv.FormatInt(int64(x), radix))
			return strings.Repeat("0", max(0, width-len(digits))) + digits
		}),
		"DECIMAL": numeric("tn", func(c *call) (x float64) {
			radix := c.int(1)
			c.require(radix >= 2 && radix <= 36 && len(c.str(0)) <= 255, errNum)
			for _, letter := range strings.Trim(c.str(0), " ") {
				digit, err := strconv.ParseUint(string(letter), radix, 8)
				c.require(err == nil, errNum)
				x = x*float64(radix) + float64(digit)
			}
			return x
		}),
	}
}

const romanLetters = "MDCLXVI"

func romanValue(i int) int { return [...]int{1000, 500, 100, 50, 10, 5, 1}[i] }

// roman writes a number. Each form above 0 lets a letter be taken from one that is a step further above it.
func roman(c *call) string {
	n, form := c.int(0), 0
	if c.given(1) {
		switch v := c.args[1].Value; v {
		case truth(true):
		case truth(false):
			form = 4
		default:
			form = c.whole(c.check(c.toNumber(v)).Num)
		}
	}
	c.require(n >= 0 && n < 4000 && form >= 0 && form <= 4, errValue)
	var b []byte
	for i := 0; i < len(romanLetters); i += 2 {
		switch digit := n / romanValue(i); digit % 5 {
		case 4:
			larger, smaller := i-1-digit/9, i
			for smaller < min(i+form, len(romanLetters)-1) && romanValue(larger)-romanValue(smaller+1) <= n {
				smaller++
			}
			b = append(b, romanLetters[smaller], romanLetters[larger])
			if n -= romanValue(larger) - romanValue(smaller); n >= romanValue(i) {
				i -= 2
			}
		default:
			if digit > 4 {
				b = append(b, romanLetters[i-1])
			}
			b = append(b, strings.Repeat(romanLetters[i:i+1], digit%5)...)
			n %= romanValue(i)
		}
	}
	return string(b)
}

func arabic(c *call) float64 {
	letters, negative := strings.CutPrefix(strings.ToUpper(strings.Trim(c.str(0), " ")), "-")
	c.require(len(letters) <= 255, errValue)
	total, largest := 0, 0
	for i := len(letters) - 1; i >= 0; i-- {
		at := strings.IndexByte(romanLetters, letters[i])
		c.require(at >= 0, errValue)
		if value := romanValue(at); value < largest {
			total -= value
		} else {
			total, largest = total+value, value
		}
	}
	if negative {
		return float64(-total)
	}
	return float64(total)
}
