package calc

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"docket/parsers/sheet/formula"
)

func texts() family {
	ofText := func(f func(string) string) function { return textual("t", func(c *call) string { return f(c.str(0)) }) }
	cased := func(f func(string) string) function {
		return textual("t", func(c *call) string {
			if strings.ContainsAny(c.str(0), "İıΣςµſ") {
				c.unsure("a letter whose case depends on the language")
			}
			return f(c.str(0))
		})
	}
	return family{
		"LEN":   numeric("t", func(c *call) float64 { return float64(len(c.letters(0))) }),
		"UPPER": cased(strings.ToUpper),
		"LOWER": cased(strings.ToLower),
		"PROPER": cased(func(s string) string {
			previous := ' '
			return strings.Map(func(c rune) rune {
				inWord := unicode.IsLetter(previous)
				if previous = c; inWord {
					return unicode.ToLower(c)
				}
				return unicode.ToUpper(c)
			}, s)
		}),
		"TRIM": ofText(func(s string) string {
			return strings.Join(strings.FieldsFunc(s, func(c rune) bool { return c == ' ' }), " ")
		}),
		"CLEAN": ofText(func(s string) string {
			return strings.Join(strings.FieldsFunc(s, func(c rune) bool { return c < ' ' }), "")
		}),
		"EXACT": logical("t", func(c *call) bool { return c.str(0) == c.str(1) }),
		"LEFT":  textual("tn", func(c *call) string { return c.excerpt(c.letters(0), 0, c.count(1)) }),
		"MID":   textual("tn", func(c *call) string { return c.excerpt(c.letters(0), c.int(1)-1, c.count(2)) }),
		"RIGHT": textual("tn", func(c *call) string {
			s, n := c.letters(0), c.count(1)
			return c.excerpt(s, max(0, len(s)-n), n)
		}),
		"REPLACE": textual("tnnt", func(c *call) string {
			s, from := c.letters(0), c.int(1)-1
			return c.excerpt(s, 0, from) + c.str(3) + c.excerpt(s, from+c.count(2), len(s))
		}),
		"REPT": textual("tn", func(c *call) string {
			c.require(c.count(1)*length(c.str(0)) <= longestText, errValue)
			return strings.Repeat(c.str(0), c.count(1))
		}),
		"SUBSTITUTE": textual("tttn", substitute),
		"FIND": numeric("ttn", func(c *call) float64 {
			return c.locate(func(s string) int { return strings.Index(s, c.str(0)) }, strings.Clone)
		}),
		"SEARCH": numeric("ttn", search),
		"CONCATENATE": textual("t", func(c *call) string {
			var b strings.Builder
			for i := range c.args {
				b.WriteString(c.str(i))
			}
			return b.String()
		}),
		"CONCAT":   textual("r", func(c *call) string { return c.join(c.args, []string{""}, true) }),
		"TEXTJOIN": textual("rbr", func(c *call) string { return c.join(c.args[2:], c.allTexts(0), c.numOr(1, 1) != 0) }),
		"CHAR": textual("n", func(c *call) string {
			n := c.int(0)
			if c.require(n >= 1 && n <= 255, errValue); charmap.Windows1252.DecodeByte(byte(n)) == utf8.RuneError {
				return string(rune(n))
			}
			return string(charmap.Windows1252.DecodeByte(byte(n)))
		}),
		"CODE": numeric("t", func(c *call) float64 {
			code, ok := charmap.Windows1252.EncodeRune(c.initial())
			if !ok {
				c.unsure("a letter outside the Western alphabet")
			}
			return float64(code)
		}),
		"UNICODE": numeric("t", func(c *call) float64 { return float64(c.initial()) }),
		"UNICHAR": textual("n", func(c *call) string {
			n := rune(c.int(0))
			if c.require(n >= 1 && n <= unicode.MaxRune, errValue); !utf8.ValidRune(n) || n&0xfffe == 0xfffe {
				c.unsure("a number that is no character")
			}
			return string(n)
		}),
	}
}

// letters is a text's characters. Versions of Excel disagree on how to count those past U+FFFF.
func (c *call) letters(i int) []rune {
	letters := []rune(c.str(i))
	if slices.ContainsFunc(letters, func(letter rune) bool { return letter > 0xffff }) {
		c.unsure("a character such as an emoji")
	}
	return letters
}

func (c *call) initial() rune {
	letter, n := utf8.DecodeRuneInString(c.str(0))
	c.require(n > 0, errValue)
	return letter
}

// count is an argument that says how many, and is 1 if it is not there.
func (c *call) count(i int) int {
	c.require(c.lastOr(i, 1) >= 0, errValue)
	return c.whole(c.lastOr(i, 1))
}

func (c *call) excerpt(s []rune, from, n int) string {
	c.require(from >= 0 && n >= 0, errValue)
	return string(s[min(from, len(s)):min(from+n, len(s))])
}

func substitute(c *call) string {
	s, old, replacement, nth := c.str(0), c.str(1), c.str(2), c.count(3)
	switch c.require(nth >= 1, errValue); {
	case old == "":
		return s
	case len(c.args) == 3:
		c.require(strings.Count(s, old)*length(replacement) <= longestText, errValue)
		return strings.ReplaceAll(s, old, replacement)
	}
	// Matches that overlap are all counted.
	for at := 0; ; at++ {
		i := strings.Index(s[at:], old)
		if c.spend(1 + len(old)/16); i < 0 {
			return s
		}
		if at, nth = at+i, nth-1; nth == 0 {
			return s[:at] + replacement + s[at+len(old):]
		}
	}
}

// locate is the place, from 1, of what index finds in the second argument, from the third on.
func (c *call) locate(index func(string) int, prepare func(string) string) float64 {
	letters, from := c.letters(1), c.count(2)-1
	c.require(from >= 0 && from <= len(letters), errValue)
	s := prepare(string(letters[from:]))
	at := index(s)
	c.require(at >= 0, errValue)
	return float64(from + utf8.RuneCountInString(s[:at]) + 1)
}

func search(c *call) float64 {
	if !hasWildcards(c.str(0)) {
		return c.locate(func(s string) int { return strings.Index(s, fold(c.str(0))) }, fold)
	}
	pattern := append(newWildcard(c.str(0)), anyRun)
	return c.locate(func(s string) int {
		for at := range s {
			if c.spend(1); c.fits(pattern, s[at:]) {
				return at
			}
		}
		return -1
	}, fold)
}

// allTexts is each value of an argument as a text.
func (c *call) allTexts(i int) (all []string) {
	for v := range c.all(c.matrix(i)) {
		all = append(all, c.check(toText(v)).Str)
	}
	return all
}

// join puts the separators, in turn, between the values of some arguments.
func (c *call) join(args []operand, separators []string, skipEmpty bool) string {
	var b strings.Builder
	n := 0
	for i := range args {
		values := c.filled(&args[i])
		if !skipEmpty {
			if args[i].is == isRanges {
				c.unsure("several areas")
			}
			values = c.all(c.arrayOf(&args[i]))
		}
		for v := range values {
			if v = c.check(toText(v)); skipEmpty && v.Kind == formula.Text && v.Str == "" {
				continue
			}
			if n++; n > 1 {
				b.WriteString(separators[(n-2)%len(separators)])
			}
			if b.WriteString(v.Str); b.Len() > longestText {
				c.unsure("more text than a cell holds")
			}
		}
	}
	return b.String()
}
