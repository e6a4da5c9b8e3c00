package calc

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"docket/parsers/sheet/formula"
)

// equal is the operator "=", which takes numbers at 15 digits.
func equal(v, w Value) bool {
	return v.Kind == w.Kind && strings.EqualFold(v.Str, w.Str) && formula.SameNumber(v.Num, w.Num)
}

// identical is how lookups compare, with every bit of a number.
func identical(v, w Value) bool {
	return v.Kind == w.Kind && v.Num == w.Num && strings.EqualFold(v.Str, w.Str)
}

// holds reports whether the order of two values satisfies an operator such as "<=".
func holds(symbol string, order int) bool {
	switch {
	case order < 0:
		return symbol[0] == '<'
	case order > 0:
		return symbol[0] == '>' || symbol == "<>"
	}
	return symbol[len(symbol)-1] == '='
}

// compare puts numbers before texts, those before FALSE and TRUE, and errors last.
func (r *run) compare(v, w Value) int {
	if v.Kind != formula.Text || w.Kind != formula.Text {
		return cmp.Or(cmp.Compare(v.Kind, w.Kind), cmp.Compare(v.Num, w.Num))
	}
	if strings.EqualFold(v.Str, w.Str) {
		return 0
	}
	r.spend(2 + (len(v.Str)+len(w.Str))/8)
	a, b := unaccented(v.Str), unaccented(w.Str)
	order := collate(a, b)
	// Excel passes over hyphens and apostrophes when it sorts, but is not known to do so everywhere.
	if strings.ContainsAny(a, "-'") || strings.ContainsAny(b, "-'") {
		bare := strings.NewReplacer("-", "", "'", "")
		if collate(bare.Replace(a), bare.Replace(b)) != order {
			order = 0
		}
	}
	if order == 0 {
		r.decline("orders texts whose order depends on the reader's region")
	}
	return order
}

func unaccented(s string) string {
	if utf8.RuneCountInString(s) == len(s) {
		return s
	}
	return strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		return c
	}, norm.NFD.String(s))
}

// collate orders two texts by the first character in which they differ, or gives 0 if it cannot.
func collate(a, b string) int {
	const alphabet = "'- !\"#$%&()*,./:;?@[\\]^_`{|}~+<=>0123456789abcdefghijklmnopqrstuvwxyz"
	for a != "" && b != "" {
		c, n := utf8.DecodeRuneInString(a)
		d, m := utf8.DecodeRuneInString(b)
		if c, d = unicode.ToLower(c), unicode.ToLower(d); c != d {
			i, j := strings.IndexRune(alphabet, c), strings.IndexRune(alphabet, d)
			if i < 0 || j < 0 {
				return 0
			}
			return cmp.Compare(i, j)
		}
		a, b = a[n:], b[m:]
	}
	return cmp.Compare(len(a), len(b))
}

// fold is the same for texts that differ only in letter case.
func fold(s string) string {
	if utf8.RuneCountInString(s) == len(s) {
		return strings.ToLower(s)
	}
	return strings.ToLower(strings.ToUpper(s))
}

// A wildcard is a pattern in lower case, with anyRun for * and anyOne for ?.
type wildcard []rune

const (
	anyRun rune = -1 - iota
	anyOne
)

func hasWildcards(s string) bool { return strings.ContainsAny(s, "*?~") }

func newWildcard(pattern string) (w wildcard) {
	for letters := []rune(fold(pattern)); len(letters) > 0; letters = letters[1:] {
		switch c := letters[0]; {
		case c == '~' && len(letters) > 1:
			letters = letters[1:]
			w = append(w, letters[0])
		case c == '~':
		case c == '*':
			w = append(w, anyRun)
		case c == '?':
			w = append(w, anyOne)
		default:
			w = append(w, c)
		}
	}
	return w
}

// fits reports whether the whole of a folded text fits a pattern.
func (r *run) fits(w wildcard, s string) bool {
	i, j, star, resume, steps := 0, 0, -1, 0, 0
	for j < len(s) {
		if steps++; steps%4 == 0 {
			r.spend(1)
		}
		switch c, n := utf8.DecodeRuneInString(s[j:]); {
		case i < len(w) && w[i] == anyRun:
			if star, resume, i = i, j, i+1; i == len(w) {
				return true
			}
		case i < len(w) && (w[i] == anyOne || w[i] == c):
			i, j = i+1, j+n
		case star < 0:
			return false
		default:
			_, n = utf8.DecodeRuneInString(s[resume:])
			resume += n
			i, j = star+1, resume
		}
	}
	for i < len(w) && w[i] == anyRun {
		i++
	}
	return i == len(w)
}
