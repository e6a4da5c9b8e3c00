package calc

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"docket/parsers/sheet/formula"
)

// toNumber gives a number or an error.
func (r *run) toNumber(v Value) Value {
	switch v.Kind {
	case formula.Number, formula.Error:
		return v
	case formula.Text:
		r.spend(4 + len(v.Str)/8)
		switch x, reading := readNumber(v.Str, r.book.Date1904()); reading {
		case isNumber:
			return number(x)
		case byRegion:
			r.declineRegion()
		}
		return failure(errValue)
	}
	return number(v.Num)
}

// declineRegion does not quote the text, which a reader may not be allowed to see.
func (r *run) declineRegion() {
	r.decline("reads text as a number or a date, which depends on the reader's region")
}

// toText gives a text or an error.
func toText(v Value) Value {
	switch v.Kind {
	case formula.Text, formula.Error:
		return v
	case formula.Number:
		return text(spell(v.Num))
	}
	return text(v.String())
}

// spell writes a number with 15 digits, and with an exponent if it would take more than 20 characters.
func spell(x float64) string {
	const longest = 20
	x = formula.Round15(x)
	if plain := strconv.FormatFloat(x, 'f', -1, 64); len(strings.TrimPrefix(plain, "-")) <= longest {
		return plain
	}
	return strconv.FormatFloat(x, 'E', -1, 64)
}

// toTruth gives TRUE, FALSE or an error.
func toTruth(v Value) Value {
	switch {
	case v.Kind == formula.Error:
		return v
	case v.Kind != formula.Text:
		return truth(v.Num != 0)
	case strings.EqualFold(v.Str, "true"), strings.EqualFold(v.Str, "false"):
		return truth(len(v.Str) == len("true"))
	}
	return failure(errValue)
}

// longestText is what a cell can hold, in UTF-16 units.
const longestText = math.MaxInt16

// newText is a text that a formula has made.
func (r *run) newText(s string) Value {
	if r.hold(len(s)); len(s) > longestText && length(s) > longestText {
		return failure(errValue)
	}
	return text(s)
}

// length counts as Excel does, in UTF-16 units.
func length(s string) (n int) {
	for _, c := range s {
		n += utf16.RuneLen(c)
	}
	return n
}
