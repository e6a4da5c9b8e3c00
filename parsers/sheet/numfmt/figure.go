package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func (p piece) is(code string) bool { return p.code && p.text == code }
func (p piece) digit() bool         { return p.is("0") || p.is("#") || p.is("?") }

// filler is what a placeholder shows where the number has no digit.
func (p piece) filler() string {
	switch p.text {
	case "0":
		return "0"
	case "?":
		return " "
	}
	return ""
}

func countDigits(pieces []piece) (n int) {
	for _, p := range pieces {
		if p.digit() {
			n++
		}
	}
	return n
}

// figure formats a number that is not negative.
func (s *section) figure(x float64) string {
	pieces := make([]piece, 0, len(s.pieces))
	grouped, shift := false, 0
	for i, p := range s.pieces {
		switch {
		case p.is("general"):
			p = piece{text: General(x)}
		case p.is("%"):
			shift += 2
		case p.is(",") && countDigits(s.pieces[:i]) > 0:
			if i+1 < len(s.pieces) && s.pieces[i+1].digit() {
				grouped = true
				continue
			} else if s.pieces[i-1].code {
				shift -= 3
				continue
			}
		}
		pieces = append(pieces, p)
	}
	if bar := slices.Index(pieces, piece{true, "/"}); bar > 0 && pieces[bar-1].digit() && x < 1e15 {
		return fraction(x, pieces, bar, grouped)
	}
	var exponent string
	e := slices.IndexFunc(pieces, func(p piece) bool { return p.is("e+") || p.is("e-") })
	whole, decimals := pieces, []piece(nil)
	if e >= 0 {
		whole = pieces[:e]
	}
	point := slices.Index(whole, piece{true, "."})
	if point >= 0 {
		whole, decimals = whole[:point], whole[point+1:]
	}
	if e >= 0 {
		power := scale(x, countDigits(whole), countDigits(decimals))
		shift -= power
		exponent = "E"
		if power < 0 {
			exponent += "-"
		} else if pieces[e].is("e+") {
			exponent += "+"
		}
		exponent += integer(strconv.Itoa(max(power, -power)), pieces[e+1:], false)
	}
	before, after := Digits(x, shift, countDigits(decimals))
	text := integer(before, whole, grouped)
	if point >= 0 {
		if countDigits(whole) == 0 {
			text += before
		}
		text += "." + decimal(after, decimals)
	}
	return text + exponent
}

// scale is the power of ten that leaves a number fitting its placeholders.
func scale(x float64, whole, decimals int) int {
	if x == 0 {
		return 0
	}
	step := max(1, whole)
	power := int(math.Floor(math.Floor(math.Log10(x))/float64(step))) * step
	if before, _ := Digits(x, -power, decimals); len(before) > step {
		power += step
	}
	return power
}

// Digits returns the digits of |x| × 10^shift before the point, with no leading
// zero, and places of them after it. Halves round up, as they do on paper.
func Digits(x float64, shift, places int) (before, after string) {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', 14, 64), "e")
	point, _ := strconv.Atoi(exponent)
	point += 1 + shift
	lead := max(1, 1-point)
	digits := []byte(strings.Repeat("0", lead) + strings.Replace(mantissa, ".", "", 1) + strings.Repeat("0", max(0, point+places)))
	point += lead
	if i := point + places; digits[i] >= '5' {
		for i--; digits[i] == '9'; i-- {
			digits[i] = '0'
		}
		digits[i]++
	}
	return strings.TrimLeft(string(digits[:point]), "0"), string(digits[point : point+places])
}

// integer fills placeholders from the right; the first takes the digits left over.
func integer(digits string, pieces []piece, grouped bool) string {
	var reversed []string
	left, shown := countDigits(pieces), 0
	put := func(digit string) {
		if digit != "" && digit != " " {
			if grouped && shown > 0 && shown%3 == 0 {
				reversed = append(reversed, ",")
			}
			shown++
		}
		reversed = append(reversed, digit)
	}
	for _, p := range slices.Backward(pieces) {
		if !p.digit() {
			reversed = append(reversed, p.text)
			continue
		}
		left--
		if digits == "" {
			put(p.filler())
		}
		for more := true; more && digits != ""; more = left == 0 {
			put(digits[len(digits)-1:])
			digits = digits[:len(digits)-1]
		}
	}
	slices.Reverse(reversed)
	return strings.Join(reversed, "")
}

func decimal(digits string, pieces []piece) string {
	digits = strings.TrimRight(digits, "0")
	var b strings.Builder
	for _, p := range pieces {
		switch {
		case !p.digit():
			b.WriteString(p.text)
		case digits == "":
			b.WriteString(p.filler())
		default:
			b.WriteByte(digits[0])
			digits = digits[1:]
		}
	}
	return b.String()
}

func fraction(x float64, pieces []piece, bar int, grouped bool) string {
	start, end, fixed := bar, bar+1, ""
	for start > 0 && pieces[start-1].digit() {
		start--
	}
	for ; end < len(pieces) && (pieces[end].digit() || len(pieces[end].text) == 1 && strings.ContainsAny(pieces[end].text, "123456789")); end++ {
		fixed += pieces[end].text
	}
	whole, mixed := 0.0, countDigits(pieces[:start]) > 0
	if mixed {
		whole, x = math.Modf(x)
	}
	below, _ := strconv.ParseFloat(fixed, 64)
	if below == 0 {
		below = 1
		miss := func(d float64) float64 { return math.Abs(x - math.Round(x*d)/d) }
		for d := 2.0; d < math.Pow10(min(4, end-bar-1)); d++ {
			if miss(d) < miss(below)-1e-12 {
				below = d
			}
		}
	}
	above := math.Round(x * below)
	if mixed && above == below {
		whole, above = whole+1, 0
	}
	digits, tail := strconv.FormatFloat(whole, 'f', 0, 64), integer("", pieces[end:], false)
	if mixed && above == 0 {
		return integer(digits, pieces[:start], grouped) + tail
	}
	return integer(strings.TrimLeft(digits, "0"), pieces[:start], grouped) + General(above) + "/" + General(below) + tail
}
