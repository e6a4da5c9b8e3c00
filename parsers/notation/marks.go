package notation

import (
	"strings"
	"unicode"
)

// A mark is a pair of signs that enclose text, by their indexes among its characters.
type mark struct {
	Style
	// The opening sign is two characters from start. The closing one is from closing up to end.
	start, closing, end int
}

const openingLength = 2

// findMarks pairs the signs of the notation. A character for which literal holds is no sign.
func findMarks(text []rune, literal func(i int) bool) []mark {
	var marks []mark
	var brackets []mark
	struckFrom := -1
	for i := 0; i < len(text); i++ {
		if literal(i) {
			continue
		}
		var next rune
		if i+1 < len(text) && !literal(i+1) {
			next = text[i+1]
		}
		switch r := text[i]; {
		case r == '~' && next == '~':
			if struckFrom >= 0 && i > struckFrom+openingLength && !unicode.IsSpace(text[i-1]) {
				marks, struckFrom = append(marks, mark{Style{Struck: true}, struckFrom, i, i + len(strike)}), -1
			} else if i+len(strike) < len(text) && !unicode.IsSpace(text[i+len(strike)]) {
				struckFrom = i
			}
			i++
		case r == '^' && next == '(':
			brackets = append(brackets, mark{Style: Style{Level: Raised}, start: i})
			i++
		case r == '_' && next == '(':
			brackets = append(brackets, mark{Style: Style{Level: Lowered}, start: i})
			i++
		case r == '(':
			brackets = append(brackets, mark{})
		case r == ')' && len(brackets) > 0:
			m := brackets[len(brackets)-1]
			brackets = brackets[:len(brackets)-1]
			if m.Level != Baseline && i > m.start+openingLength {
				m.closing, m.end = i, i+1
				marks = append(marks, m)
			}
		}
	}
	return marks
}

// styled gives each character the style of the innermost marks around it, and says which are signs.
func styled(length int, marks []mark) (styles []Style, signs []bool) {
	styles, signs = make([]Style, length), make([]bool, length)
	opens := make(map[int]mark, len(marks))
	for _, m := range marks {
		opens[m.start] = m
		signs[m.start], signs[m.start+1], signs[m.closing], signs[m.end-1] = true, true, true, true
	}
	var levels []mark
	struckTo := 0
	for i := range styles {
		for len(levels) > 0 && levels[len(levels)-1].end <= i {
			levels = levels[:len(levels)-1]
		}
		if m, ok := opens[i]; ok && m.Struck {
			struckTo = m.end
		} else if ok {
			levels = append(levels, m)
		}
		styles[i].Struck = i < struckTo
		if len(levels) > 0 {
			styles[i].Level = levels[len(levels)-1].Level
		}
	}
	return styles, signs
}

// A Part is the bytes of a record's text from Start up to End, which have one style.
type Part struct {
	Start, End int
	Style
	// Sign is set where the bytes are the notation's own: "~~", "^(", "_(" or ")".
	Sign bool
}

// Parts splits a record's text by style, for those who have no more than the text. It returns
// nil if the text has no notation. A character such as ² is a raised part, and no sign.
func Parts(text string) []Part {
	if !mayHaveNotation(text) {
		return nil
	}
	runes := []rune(text)
	styles, signs := styled(len(runes), findMarks(runes, func(int) bool { return false }))
	var parts []Part
	i := 0
	for at, r := range text {
		p := Part{Start: at, End: len(text), Style: styles[i], Sign: signs[i]}
		if level, _ := LevelOf(r); level != Baseline {
			p.Level = level
		}
		if last := len(parts) - 1; last < 0 {
			parts = append(parts, p)
		} else if parts[last].Style != p.Style || parts[last].Sign != p.Sign {
			parts[last].End = at
			parts = append(parts, p)
		}
		i++
	}
	if len(parts) == 1 && parts[0].Style == (Style{}) {
		return nil
	}
	return parts
}

func mayHaveNotation(text string) bool {
	if strings.Contains(text, strike) || strings.Contains(text, openings[Raised]) || strings.Contains(text, openings[Lowered]) {
		return true
	}
	return strings.ContainsFunc(text, func(r rune) bool {
		level, _ := LevelOf(r)
		return level != Baseline
	})
}

// Plain is a record's text as it would be typed with no styles: "10²" is "102", and "~~not~~" is "not".
// It is for finding text, and must not be shown or taken for a figure.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		_, usual := LevelOf(r)
		return usual
	}, Unmarked(text))
}

// Unmarked is a record's text without the signs that enclose text. Unlike Plain, it keeps ² and ₂.
func Unmarked(text string) string {
	parts := Parts(text)
	if parts == nil {
		return text
	}
	var kept strings.Builder
	for _, p := range parts {
		if !p.Sign {
			kept.WriteString(text[p.Start:p.End])
		}
	}
	return kept.String()
}
