package pairing

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Kind is what sort of thing a cell holds.
type Kind uint8

// The kinds of content. A formula is Other: its result may change by itself, so it labels nothing.
const (
	Other Kind = iota
	Words
	Date
	Figure
)

// A Content is what it takes to tell labels from figures.
type Content struct {
	Kind Kind
	// Number is a figure's value, or the digits among words, as in "Step 3". It counts only if Numbered.
	Number   float64
	Numbered bool
}

// Describe tells the content of a cell from its text.
func Describe(text string) Content {
	var digits []byte
	letters, separators := 0, 0
	text = strings.TrimSpace(text)
	for i, r := range text {
		switch {
		case r >= '0' && r <= '9', r == '.' && digits != nil, r == '-' && i == 0:
			digits = append(digits, byte(r))
		case unicode.IsLetter(r):
			letters++
		case digits != nil && strings.ContainsRune("-/:", r):
			separators++
		}
	}
	number, err := strconv.ParseFloat(string(digits), 64)
	// A figure may end in a short unit, as 412k does.
	startsWithLetter := strings.IndexFunc(text, unicode.IsLetter) == 0
	switch dotted := strings.Count(text, ".") == 2 && len(text) == len("31.12.2024"); {
	case letters > 2 || startsWithLetter:
		return Content{Words, number, err == nil}
	case digits == nil || text == "-":
		return Content{}
	case separators > 0 || dotted:
		return Content{Date, number, true}
	}
	return Content{Figure, number, true}
}

func (c Content) whole() bool { return c.Numbered && c.Number == math.Trunc(c.Number) }

func (c Content) year() bool {
	return c.Kind == Figure && c.whole() && c.Number >= 1900 && c.Number <= 2100
}
