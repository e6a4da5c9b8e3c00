package calc

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"docket/parsers/sheet/formula"
)

// toNumber gives a number or an error. Text with digits in any but the plainest
// form could be a date or an amount, by the reader's region.
func (r *run) toNumber(v formula.Value) formula.Value {
	switch {
	case v.Kind == formula.Error:
		return v
	case v.Kind != formula.Text:
		return number(v.Num)
	case !strings.ContainsFunc(v.Str, unicode.IsDigit):
		return errValue()
	}
	if x, ok := plainNumber(v.Str); ok {
		return number(x)
	}
	return r.decline()
}

func plainNumber(s string) (float64, bool) {
	s = strings.Trim(s, " ")
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil && len(s) <= 15 && strings.Trim(s, "+-.0123456789") == "" && !strings.ContainsAny(s, "eExXpP_")
}

// toText gives a text or an error.
func (r *run) toText(v formula.Value) formula.Value {
	size := math.Abs(v.Num)
	switch {
	case v.Kind == formula.Error:
		return v
	case size != 0 && (size < 1e-4 || size >= 1e15):
		return r.decline()
	}
	return text(v.String())
}

func (r *run) binary(symbol string, v, w formula.Value) formula.Value {
	switch powerOf(symbol) {
	case powerOf("&"):
		v, w = r.toText(v), r.toText(w)
	case powerOf("="):
	default:
		v, w = r.toNumber(v), r.toNumber(w)
	}
	if v.Kind == formula.Error {
		return v
	} else if w.Kind == formula.Error {
		return w
	}
	switch symbol {
	case "&":
		return r.joined(v.Str, w.Str)
	case "+":
		return number(v.Num + w.Num)
	case "-":
		return number(v.Num - w.Num)
	case "*":
		return number(v.Num * w.Num)
	case "/":
		return quotient(v.Num, w.Num)
	case "^":
		return r.power(v.Num, w.Num)
	}
	if v.Kind == formula.Empty {
		v.Kind = w.Kind
	} else if w.Kind == formula.Empty {
		w.Kind = v.Kind
	}
	return truth(r.test(symbol, v, w))
}

func (r *run) joined(pieces ...string) formula.Value {
	const longest = 32767
	all := strings.Join(pieces, "")
	if len(all) > longest || !r.spend(len(all)/16) {
		return r.decline()
	}
	return text(all)
}

func quotient(x, y float64) formula.Value {
	if y == 0 {
		return errDiv()
	}
	return number(x / y)
}

func (r *run) power(x, y float64) formula.Value {
	switch {
	case x == 0 && y == 0:
		return errNum()
	case x == 0 && y < 0:
		return errDiv()
	case x < 0 && y != math.Trunc(y):
		return r.decline() // Excel takes some odd roots.
	}
	return number(math.Pow(x, y))
}

func (r *run) test(symbol string, v, w formula.Value) bool {
	if symbol == "=" || symbol == "<>" {
		return r.equal(v, w) == (symbol == "=")
	}
	order := r.order(v, w)
	return order < 0 && symbol[0] == '<' || order > 0 && symbol[0] == '>' || order == 0 && len(symbol) == 2
}

func (r *run) equal(v, w formula.Value) bool {
	return v.Kind == w.Kind && strings.EqualFold(v.Str, w.Str) && formula.SameNumber(v.Num, w.Num)
}

// order puts numbers before texts before truths. Only texts of plain letters,
// digits and spaces sort alike in every region.
func (r *run) order(v, w formula.Value) int {
	if r.equal(v, w) {
		return 0
	}
	if v.Kind != formula.Text || w.Kind != formula.Text {
		return cmp.Or(cmp.Compare(v.Kind, w.Kind), cmp.Compare(v.Num, w.Num))
	}
	a, b := strings.ToLower(v.Str), strings.ToLower(w.Str)
	if a != "" && b != "" && strings.ContainsFunc(a+b, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != ' ' }) {
		r.decline()
	}
	return strings.Compare(a, b)
}

// wildcard reports whether a text fits a pattern with *, ? and the escape ~, whatever their letter case.
func (r *run) wildcard(pattern, s string) bool {
	if !strings.ContainsAny(pattern, "*?~") {
		return strings.EqualFold(pattern, s)
	}
	p, t := []rune(strings.ToLower(pattern)), []rune(strings.ToLower(s))
	i, j, star, resume := 0, 0, -1, 0
	for j < len(t) && r.spend(1) {
		escaped := i+1 < len(p) && p[i] == '~' && strings.ContainsRune("*?~", p[i+1])
		switch {
		case i < len(p) && p[i] == '~' && !escaped:
			r.decline()
		case escaped && p[i+1] == t[j]:
			i, j = i+2, j+1
		case !escaped && i < len(p) && p[i] == '*':
			star, resume, i = i, j, i+1
		case !escaped && i < len(p) && (p[i] == '?' || p[i] == t[j]):
			i, j = i+1, j+1
		case star < 0:
			return false
		default:
			resume++
			i, j = star+1, resume
		}
	}
	return strings.Trim(string(p[i:]), "*") == ""
}
