package calc

import (
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

// conditional sums up one argument's cells, or counts, where the pairs of a range and a criterion from one argument to another all hold.
func conditional(a *arguments, name string, values, from, to int) formula.Value {
	if (to-from)%2 != 0 {
		return a.decline()
	}
	var ranges []operand
	var tests []func(formula.Value) bool
	for i := from; i < to; i += 2 {
		ranges, tests = append(ranges, a.cells(i)), append(tests, a.criterion(a.raw(i+1)))
	}
	if values >= 0 {
		ranges = append(ranges, a.cells(values))
	}
	var rows, cols int
	for _, o := range ranges {
		if !o.sameShape(ranges[0]) {
			return a.decline()
		}
		r, c := a.used(o)
		rows, cols = max(rows, r), max(cols, c)
	}
	var all []float64
	n := 0
	for k := 0; k < rows*cols && !a.declined; k++ {
		holds := true
		for i := 0; i < len(tests) && holds; i++ {
			holds = tests[i](a.at(ranges[i], k/cols, k%cols))
		}
		if !holds {
			continue
		}
		n++
		if values >= 0 {
			v := a.at(ranges[len(tests)], k/cols, k%cols)
			a.fail(v)
			if v.Kind == formula.Number {
				all = append(all, v.Num)
			}
		}
	}
	if values >= 0 {
		return reducer(name)(all)
	}
	if !slices.ContainsFunc(tests, func(test func(formula.Value) bool) bool { return !test(formula.Value{}) }) {
		n += ranges[0].size() - rows*cols
	}
	return number(float64(n))
}

// criterion reads a test such as 5, "North*" or ">=10".
func (r *run) criterion(want formula.Value) func(formula.Value) bool {
	symbol := "="
	if want.Kind == formula.Text {
		for _, known := range [...]string{"<>", "<=", ">=", "<", ">", "="} {
			if rest, ok := strings.CutPrefix(want.Str, known); ok {
				symbol, want.Str = known, rest
				break
			}
		}
		if x, ok := plainNumber(want.Str); ok {
			want = number(x)
		} else if want.Str == "" && symbol == "<>" {
			return func(v formula.Value) bool { return v.Kind != formula.Empty }
		} else if want.Str == "" || couldBeValue(want.Str) {
			r.decline()
		}
	} else if want.Kind == formula.Empty || want.Kind == formula.Error {
		r.decline()
	}
	return func(v formula.Value) bool {
		switch {
		case want.Kind == formula.Number && v.Kind == formula.Text && couldBeValue(v.Str):
			r.decline() // Text that spells the number is equal to it for some tests.
			return false
		case v.Kind != want.Kind:
			return symbol == "<>"
		case v.Kind == formula.Text && (symbol == "=" || symbol == "<>"):
			return r.wildcard(want.Str, v.Str) == (symbol == "=")
		}
		return r.test(symbol, v, want)
	}
}

// couldBeValue reports whether Excel might read a text as a number, a date, a truth or an error.
func couldBeValue(s string) bool {
	lower := strings.ToLower(strings.TrimSpace(s))
	if !strings.ContainsAny(lower, "0123456789") {
		return lower == "true" || lower == "false" || strings.HasPrefix(lower, "#")
	}
	for word := range strings.FieldsFuncSeq(lower, func(c rune) bool { return c < 'a' || c > 'z' }) {
		if !slices.Contains(strings.Fields("e am pm a p jan feb mar apr may jun jul aug sep oct nov dec"), word[:min(3, len(word))]) {
			return false
		}
	}
	return true
}
