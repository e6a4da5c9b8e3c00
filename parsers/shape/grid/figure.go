package grid

import (
	"strconv"
	"strings"
)

// ParseFigure reads a number as people write it, such as -1,234.5 or, with a
// decimal comma, -1.234,5.
func ParseFigure(text string, decimalComma bool) (float64, bool) {
	text = strings.TrimSpace(text)
	if text == "" || text[len(text)-1] > '9' || text[0] > '9' {
		return 0, false
	}
	if decimalComma {
		text = SwapDecimalMarks(text)
	}
	text = strings.Map(func(c rune) rune {
		if strings.ContainsRune(" \u00a0\u202f'’", c) { // These part thousands too.
			return ','
		}
		return c
	}, text)
	if !figureLike(text) {
		return 0, false
	}
	whole, decimals, _ := strings.Cut(text, ".")
	for i, group := range strings.Split(strings.TrimLeft(whole, "+-"), ",") {
		if i > 0 && len(group) != 3 || i == 0 && strings.Contains(whole, ",") && (group == "" || len(group) > 3 || group[0] == '0') {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(whole, ",", "")+"."+decimals, 64)
	return x, err == nil
}

func figureLike(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != '.' && c != ',' && (i > 0 || c != '-' && c != '+') {
			return false
		}
	}
	return text != ""
}

// SwapDecimalMarks puts a comma for each point, and a point for each comma.
func SwapDecimalMarks(text string) string {
	b := []byte(text)
	for i, c := range b {
		if c == '.' || c == ',' {
			b[i] = '.' + ',' - c
		}
	}
	return string(b)
}

// SameFigure reports whether two texts are one number, each with its own file's decimal mark.
func SameFigure(before, after string, commaBefore bool) bool {
	x, ok := ParseFigure(before, commaBefore)
	y, alsoOK := ParseFigure(after, !commaBefore)
	return ok && alsoOK && x == y && withoutMarks(before) == withoutMarks(after)
}

func withoutMarks(text string) string {
	if !figureLike(text) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, ",", ""), ".", "")
}

// ConvertFigure gives a text of another CSV file this one's decimal mark, if it is a figure.
func (b *Book) ConvertFigure(from *Book, text string) string {
	if b.Dialect == nil || from.Dialect == nil || b.Dialect.DecimalComma == from.Dialect.DecimalComma {
		return text
	}
	if _, ok := ParseFigure(text, from.Dialect.DecimalComma); ok {
		return SwapDecimalMarks(text)
	}
	return text
}
