package calc

import (
	"strings"
	"unicode/utf8"

	"docket/parsers/sheet/formula"
)

// letters is a text's characters. Programs disagree on how to count those past U+FFFF.
func (a *arguments) letters(i int) []rune {
	s := a.text(i)
	if strings.ContainsFunc(s, func(c rune) bool { return c > 0xffff }) {
		a.decline()
	}
	return []rune(s)
}

// cased changes the case of plain letters. That of others depends on the region.
func cased(change func(string) string) function {
	return each(1, 1, func(a *arguments) formula.Value {
		if s := a.text(0); utf8.RuneCountInString(s) == len(s) {
			return text(change(s))
		}
		return a.decline()
	})
}

func textual(name string) function {
	switch name {
	case "CONCATENATE":
		return each(1, many, func(a *arguments) formula.Value {
			pieces := make([]string, a.len())
			for i := range pieces {
				pieces[i] = a.text(i)
			}
			return a.joined(pieces...)
		})
	case "CONCAT":
		return whole(1, many, func(a *arguments) formula.Value {
			all := text("")
			for i := range a.len() {
				for v := range a.elements(a.table(i)) {
					all = a.binary("&", all, v)
				}
			}
			return all
		})
	case "LEN":
		return each(1, 1, func(a *arguments) formula.Value { return number(float64(len(a.letters(0)))) })
	case "UPPER":
		return cased(strings.ToUpper)
	case "LOWER":
		return cased(strings.ToLower)
	case "TRIM":
		return each(1, 1, func(a *arguments) formula.Value {
			return text(strings.Join(strings.FieldsFunc(a.text(0), func(c rune) bool { return c == ' ' }), " "))
		})
	case "EXACT":
		return each(2, 2, func(a *arguments) formula.Value { return truth(a.text(0) == a.text(1)) })
	case "VALUE":
		return each(1, 1, func(a *arguments) formula.Value {
			if a.raw(0).Kind == formula.Bool {
				return errValue()
			}
			return number(a.number(0))
		})
	case "LEFT":
		return each(1, 2, func(a *arguments) formula.Value { return excerpt(a.letters(0), 0, a.whole(1, 1)) })
	case "RIGHT":
		return each(1, 2, func(a *arguments) formula.Value {
			s, n := a.letters(0), a.whole(1, 1)
			return excerpt(s, max(0, len(s)-n), n)
		})
	case "MID":
		return each(3, 3, func(a *arguments) formula.Value { return excerpt(a.letters(0), a.whole(1, 0)-1, a.whole(2, 0)) })
	case "FIND":
		return each(2, 3, func(a *arguments) formula.Value {
			want, s, from := a.text(0), a.letters(1), a.whole(2, 1)-1
			if from < 0 || from > len(s) {
				return errValue()
			}
			head, _, found := strings.Cut(string(s[from:]), want)
			if !found {
				return errValue()
			}
			return number(float64(from + utf8.RuneCountInString(head) + 1))
		})
	case "SUBSTITUTE":
		return each(3, 4, substitute)
	}
	return function{}
}

func excerpt(s []rune, from, n int) formula.Value {
	if from < 0 || n < 0 {
		return errValue()
	}
	return text(string(s[min(from, len(s)):min(from+n, len(s))]))
}

func substitute(a *arguments) formula.Value {
	s, old, replacement, nth := a.text(0), a.text(1), a.text(2), a.whole(3, 1)
	switch {
	case nth < 1:
		return errValue()
	case old == "":
		return text(s)
	case !a.spend(strings.Count(s, old)*len(replacement)) || strings.Count(s, old)*len(replacement) > 1<<16:
		return a.decline()
	case a.len() == 3:
		return a.joined(strings.ReplaceAll(s, old, replacement))
	case len(old) > 1 && strings.Contains(old[1:], old[:1]):
		return a.decline() // Its matches can overlap, and programs count those differently.
	}
	pieces := strings.SplitN(s, old, min(nth, len(s))+1)
	if len(pieces) <= nth {
		return text(s)
	}
	return a.joined(strings.Join(pieces[:nth], old), replacement, pieces[nth])
}
