// Package notation spells raised, lowered and struck text in the plain text of a record,
// the same way for every format, and reads that spelling back.
//
//	10² and H₂O      digits, with + - = ( ), as Unicode's raised and lowered characters
//	note^(a), x_(i)  anything else that is raised or lowered
//	1st, Acme®       as they are: an ordinal's ending, and signs such as ® ™ * †
//	shall ~~not~~    struck text
package notation

import (
	"slices"
	"strings"
	"unicode"
)

// A Level is where text stands on its line.
type Level uint8

// The levels.
const (
	Baseline Level = iota
	Raised
	Lowered
)

// LabelStruck is the label of a record that has struck text.
const LabelStruck = "struck out"

// A Style is the part of a text's look that alters what it says.
type Style struct {
	Level  Level
	Struck bool
}

// A Span is text as the file stores it, with no notation, and its style.
type Span struct {
	Text string
	Style
}

const (
	strike = "~~"
	// standApart are the signs that mean the same at any level.
	standApart = "®™©℠*†‡§¶°ºª′″"
)

var (
	levelSigns = [...][]rune{[]rune("0123456789+-=()"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎")}
	openings   = [...]string{Raised: "^(", Lowered: "_("}
	endings    = []string{"st", "nd", "rd", "th", "er", "re", "ère", "ème"}
)

// A char is one character of a text, with what the notation makes of it.
type char struct {
	stored rune
	Style
	// shown stands for it, between any marks that open and close.
	shown         rune
	before, after string
	span          int
}

// Write returns the text of a record. How the text is split into spans makes no difference.
func Write(spans []Span) string { return strings.Join(Pieces(spans), "") }

// Pieces is Write with a piece for each span, for a reader that keeps offsets into the text.
func Pieces(spans []Span) []string {
	pieces := make([]string, len(spans))
	if !slices.ContainsFunc(spans, func(s Span) bool { return s.Style != Style{} }) {
		for i, s := range spans {
			pieces[i] = s.Text
		}
		return pieces
	}
	for chars := range stretches(spell(spans), func(c char) int { return c.span }) {
		var piece strings.Builder
		for _, c := range chars {
			piece.WriteString(c.before)
			piece.WriteRune(c.shown)
			piece.WriteString(c.after)
		}
		pieces[chars[0].span] = piece.String()
	}
	return pieces
}

func spell(spans []Span) []char {
	var chars []char
	for i, s := range spans {
		for _, r := range s.Text {
			chars = append(chars, char{stored: r, shown: r, Style: s.Style, span: i})
		}
	}
	var previous rune
	for same := range stretches(chars, func(c char) Style { return c.Style }) {
		if level := same[0].Level; level != Baseline {
			spellLevel(trimmed(same), level, unicode.IsDigit(previous))
		}
		previous = same[len(same)-1].stored
	}
	for same := range stretches(chars, func(c char) bool { return c.Struck }) {
		if same[0].Struck {
			enclose(trimmed(same), strike, strike)
		}
	}
	return chars
}

func spellLevel(chars []char, level Level, afterDigit bool) {
	signs := 0
	var text strings.Builder
	for _, c := range chars {
		text.WriteRune(c.stored)
		if atLevel(c.stored, level) != 0 || strings.ContainsRune(standApart, c.stored) {
			signs++
		}
	}
	switch {
	case level == Raised && afterDigit && isEnding(text.String()):
	case signs == len(chars):
		for i, c := range chars {
			if sign := atLevel(c.stored, level); sign != 0 {
				chars[i].shown = sign
			}
		}
	default:
		enclose(chars, openings[level], ")")
	}
}

func isEnding(text string) bool { return slices.Contains(endings, strings.ToLower(text)) }

// atLevel returns Unicode's raised or lowered form of a character, or 0.
func atLevel(r rune, level Level) rune {
	if r == '−' {
		r = '-'
	}
	if i := slices.Index(levelSigns[Baseline], r); i >= 0 {
		return levelSigns[level][i]
	}
	return 0
}

// LevelOf returns the level of a character such as ² or ₂, and its usual form.
func LevelOf(r rune) (Level, rune) {
	if r == '¹' || r == '²' || r == '³' || r >= '⁰' && r <= '₎' {
		for _, level := range [...]Level{Raised, Lowered} {
			if i := slices.Index(levelSigns[level], r); i >= 0 {
				return level, levelSigns[Baseline][i]
			}
		}
	}
	return Baseline, r
}

func enclose(chars []char, opening, closing string) {
	if len(chars) > 0 {
		chars[0].before = opening + chars[0].before
		chars[len(chars)-1].after += closing
	}
}

func trimmed(chars []char) []char {
	for len(chars) > 0 && unicode.IsSpace(chars[0].stored) {
		chars = chars[1:]
	}
	for len(chars) > 0 && unicode.IsSpace(chars[len(chars)-1].stored) {
		chars = chars[:len(chars)-1]
	}
	return chars
}

// stretches yields the longest slices of chars that have one key.
func stretches[K comparable](chars []char, key func(char) K) func(func([]char) bool) {
	return func(yield func([]char) bool) {
		start := 0
		for i := range chars {
			if i+1 == len(chars) || key(chars[i+1]) != key(chars[i]) {
				if !yield(chars[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}
