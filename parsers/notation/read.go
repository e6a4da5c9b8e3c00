package notation

import (
	"slices"
	"strings"
	"unicode"

	"docket/parsers/align"
)

// Read is the inverse of Write, for a text that is to replace some old spans. What the text
// keeps of Write(old) keeps its stored character and its style, so Read(old, Write(old)) is old.
// In new text, notation counts only for a style that old has: where nothing was struck,
// "~~" is two tildes. Neighbouring spans of the result differ in style.
func Read(old []Span, text string) []Span {
	if !slices.ContainsFunc(old, func(s Span) bool { return s.Style != Style{} }) {
		return []Span{{Text: text}}
	}
	chars, runes := spell(old), []rune(text)
	if text == Write(old) {
		return spansOf(chars)
	}
	kept, has := keptFrom(chars, runes), stylesOf(chars)
	marks := findMarks(runes, func(i int) bool { return kept[i] != nil })
	marks = slices.DeleteFunc(marks, func(m mark) bool { return m.Struck && !has.struck || !m.Struck && !has.levels[m.Level] })
	styles, signs := styled(len(runes), marks)
	var read []char
	for i, r := range runes {
		if signs[i] {
			continue
		}
		c := char{stored: r, Style: styles[i]}
		level, usual := LevelOf(r)
		switch was := kept[i]; {
		case was != nil && (was.shown != was.stored || was.Level == Raised && strings.ContainsRune(standApart, r)):
			c.stored, c.Level = was.stored, was.Level
		case was == nil && level != Baseline && has.levels[level]:
			c.stored, c.Level = usual, level
		}
		read = append(read, c)
	}
	if has.endings {
		raiseEndings(read)
	}
	return keepUnspelled(chars, read)
}

// keptFrom gives, for each character of the new text, the old one that it is, or nil for a new one or a sign.
func keptFrom(old []char, text []rune) []*char {
	var written []rune
	var from []*char
	for i, c := range old {
		written = append(append(append(written, []rune(c.before)...), c.shown), []rune(c.after)...)
		from = append(append(append(from, make([]*char, len(c.before))...), &old[i]), make([]*char, len(c.after))...)
	}
	kept := make([]*char, len(text))
	eachCommon(written, text, func(i, j int) { kept[j] = from[i] })
	return kept
}

func eachCommon(a, b []rune, visit func(i, j int)) {
	i, j := 0, 0
	for _, h := range append(align.Of(a, b), align.Hunk{A: len(a), B: len(b)}) {
		for ; i < h.A; i, j = i+1, j+1 {
			visit(i, j)
		}
		i, j = h.A+h.ALen, h.B+h.BLen
	}
}

// used says which styles a text has.
type used struct {
	levels          [3]bool
	struck, endings bool
}

func stylesOf(chars []char) (has used) {
	for same := range stretches(chars, func(c char) Style { return c.Style }) {
		has.levels[same[0].Level], has.struck = true, has.struck || same[0].Struck
		has.endings = has.endings || same[0].Level == Raised && isEnding(storedText(trimmed(same)))
	}
	return has
}

func raiseEndings(chars []char) {
	var previous char
	for word := range stretches(chars, func(c char) bool { return unicode.IsLetter(c.stored) }) {
		if unicode.IsDigit(previous.stored) && previous.Level == Baseline && isEnding(storedText(word)) {
			for i := range word {
				word[i].Level = Raised
			}
		}
		previous = word[len(word)-1]
	}
}

// keepUnspelled gives back the old style where the notation does not show it, as on a space
// or an ordinal's ending, and joins the characters into spans.
func keepUnspelled(old, read []char) []Span {
	want, plain := Write(spansOf(read)), slices.Clone(read)
	a, b := []rune(storedText(old)), []rune(storedText(read))
	eachCommon(a, b, func(i, j int) {
		was := old[i]
		if unicode.IsSpace(was.stored) && sameBeside(old, read, i, j) {
			read[j].Style = was.Style
		} else if unicode.IsLetter(was.stored) && was.Level == Baseline && inEnding(read, j) {
			read[j].Level = Baseline
		}
	})
	if spans := spansOf(read); Write(spans) == want {
		return spans
	}
	return spansOf(plain)
}

// sameBeside reports whether the characters on both sides of one have kept their style.
func sameBeside(old, read []char, i, j int) bool {
	beside := func(chars []char, at, step int) Style {
		const farthest = 16
		for k := 0; k < farthest && at >= 0 && at < len(chars); k, at = k+1, at+step {
			if !unicode.IsSpace(chars[at].stored) {
				return chars[at].Style
			}
		}
		return Style{}
	}
	return beside(old, i, -1) == beside(read, j, -1) && beside(old, i, 1) == beside(read, j, 1)
}

// inEnding reports whether a letter is in an ordinal's ending.
func inEnding(chars []char, at int) bool {
	const longestEnding = 3
	start, end := at, at+1
	for start > 0 && at-start <= longestEnding && unicode.IsLetter(chars[start-1].stored) {
		start--
	}
	for end < len(chars) && end-at <= longestEnding && unicode.IsLetter(chars[end].stored) {
		end++
	}
	return start > 0 && unicode.IsDigit(chars[start-1].stored) && isEnding(storedText(chars[start:end]))
}

func spansOf(chars []char) []Span {
	var spans []Span
	for same := range stretches(chars, func(c char) Style { return c.Style }) {
		spans = append(spans, Span{storedText(same), same[0].Style})
	}
	return spans
}

func storedText(chars []char) string {
	var text strings.Builder
	for _, c := range chars {
		text.WriteRune(c.stored)
	}
	return text.String()
}
