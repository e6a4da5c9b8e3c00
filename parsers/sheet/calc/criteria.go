package calc

import (
	"cmp"
	"strings"

	"docket/parsers/sheet/formula"
)

// A criterion is a test such as 5, "North*" or ">=10".
type criterion struct {
	symbol string
	want   Value
	// pattern is nil unless the text has wildcards.
	pattern wildcard
	// bare is set if no operator was written, and regional if the text is a number or a date in some regions.
	bare, regional bool
}

func (r *run) criterion(v Value) criterion {
	k := criterion{symbol: "=", want: v, bare: true}
	if v.Kind == formula.Empty {
		k.want = number(0)
	}
	if v.Kind != formula.Text {
		return k
	}
	for _, symbol := range [...]string{"<>", "<=", ">=", "<", ">", "="} {
		if rest, ok := strings.CutPrefix(v.Str, symbol); ok {
			k.symbol, k.want.Str, k.bare = symbol, rest, false
			break
		}
	}
	s := k.want.Str
	switch x, reading := readNumber(s, r.book.Date1904()); {
	case reading == isNumber:
		k.want = number(x)
	case reading == byRegion && k.orders():
		r.declineRegion()
	case reading == byRegion:
		k.regional = true
	case toTruth(k.want).Kind == formula.Bool:
		k.want = toTruth(k.want)
	case strings.HasPrefix(s, "#") && errorNumber(strings.ToUpper(s)) > 0:
		k.want = failure(strings.ToUpper(s))
	case hasWildcards(s) && !k.orders():
		k.pattern = newWildcard(s)
	}
	return k
}

func (k *criterion) orders() bool { return k.symbol != "=" && k.symbol != "<>" }

// indexed reports whether the cells that pass are those that a loose index has for the value,
// given that a regional one is among no numbers.
func (k *criterion) indexed() bool {
	return k.symbol == "=" && k.pattern == nil && k.want != text("")
}

func (r *run) passes(k *criterion, v Value) bool {
	switch {
	case k.orders() && v.Kind != k.want.Kind:
		return false
	case k.orders() && v.Kind == formula.Number:
		return holds(k.symbol, cmp.Compare(v.Num, k.want.Num))
	case k.orders() && v.Kind == formula.Error:
		return holds(k.symbol, cmp.Compare(errorNumber(v.Str), errorNumber(k.want.Str)))
	case k.orders():
		return k.want != text("") && holds(k.symbol, r.compare(v, k.want))
	}
	same := false
	switch {
	case k.want == text(""):
		same = v.Kind == formula.Empty || k.bare && v == text("")
	case k.pattern != nil:
		same = v.Kind == formula.Text && r.fits(k.pattern, fold(v.Str))
	case k.regional && v.Kind == formula.Number:
		r.declineRegion()
	case k.want.Kind == formula.Number && v.Kind == formula.Text && k.symbol == "=":
		x, reading := readNumber(v.Str, r.book.Date1904())
		if r.spend(4); reading == byRegion {
			r.declineRegion()
		}
		same = reading == isNumber && x == k.want.Num
	default:
		same = identical(v, k.want)
	}
	return same == (k.symbol == "=")
}
