package calc

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/sheet/formula"
)

func splitting() family {
	return family{
		"TEXTBEFORE": general("tannnr", givesOne, func(c *call) operand { return c.beside(true) }),
		"TEXTAFTER":  general("tannnr", givesOne, func(c *call) operand { return c.beside(false) }),
		"TEXTSPLIT":  general("taabne", givesSeveral, split),
	}
}

// A span is some letters of a text.
type span struct{ from, to int }

// delimiters finds the places in a text of any of an argument's values. They may overlap if that is set.
func (c *call) delimiters(s []rune, i int, anyCase, overlap bool) (found []span) {
	prepare := func(letters []rune) []rune {
		if anyCase {
			return []rune(strings.Map(unicode.ToLower, string(letters)))
		}
		return letters
	}
	var wanted [][]rune
	for _, d := range c.allTexts(i) {
		wanted = append(wanted, prepare([]rune(d)))
	}
	s = prepare(s)
	for at := 0; at <= len(s); at++ {
		for _, d := range wanted {
			if c.spend(1 + len(d)/16); at+len(d) <= len(s) && slices.Equal(s[at:at+len(d)], d) {
				if found = append(found, span{at, at + len(d)}); !overlap {
					at += max(0, len(d)-1)
				}
				break
			}
		}
	}
	return found
}

func (c *call) beside(before bool) operand {
	s, nth := []rune(c.str(0)), c.whole(math.Floor(c.numOr(2, 1)))
	c.require(nth != 0 && (max(nth, -nth) <= len(s) || !c.given(2) || len(s) == 0), errValue)
	c.require(c.intOr(3, 0)|c.intOr(4, 0) == 0 || c.intOr(3, 0)|c.intOr(4, 0) == 1, errValue)
	found := c.delimiters(s, 1, c.flag(3), false)
	c.require(!c.given(2) || slices.ContainsFunc(c.allTexts(1), func(d string) bool { return len([]rune(d)) <= len(s) }), errValue)
	if len(found) != len(c.delimiters(s, 1, c.flag(3), true)) {
		c.unsure("delimiters that overlap")
	}
	if nth < 0 {
		slices.Reverse(found)
	}
	switch end := len(s) * min(1, max(nth, 0)); {
	case len(found) > 0 && found[0].from == found[0].to:
		found, nth = found[:1], 1
	case c.flag(4):
		found = append(found, span{end, end})
	}
	if nth = max(nth, -nth); nth > len(found) {
		c.require(c.given(5), errNA)
		if c.args[5].size() == 1 && c.at(&c.args[5], 0, 0).Kind == formula.Empty {
			return of(text(""))
		}
		return c.args[5]
	}
	if before {
		return of(c.newText(string(s[:found[nth-1].from])))
	}
	return of(c.newText(string(s[found[nth-1].to:])))
}

func split(c *call) operand {
	c.require(c.str(0) != "" && (c.given(1) || c.given(2)), errValue)
	cut := func(s []rune, i int) (pieces [][]rune) {
		if !c.given(i) {
			return [][]rune{s}
		}
		c.require(!slices.Contains(c.allTexts(i), ""), errValue)
		from := 0
		for _, d := range append(c.delimiters(s, i, c.flag(4), false), span{len(s), len(s)}) {
			if d.from > from || !c.flag(3) {
				pieces = append(pieces, s[from:d.from])
			}
			from = d.to
		}
		return pieces
	}
	var rows [][][]rune
	cols := 0
	for _, line := range cut([]rune(c.str(0)), 2) {
		if pieces := cut(line, 1); pieces != nil {
			rows, cols = append(rows, pieces), max(cols, len(pieces))
		}
	}
	return c.build(len(rows), cols, func(row, col int) Value {
		if col < len(rows[row]) {
			return c.newText(string(rows[row][col]))
		}
		return c.padding(5)
	})
}
