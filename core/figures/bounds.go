package figures

import (
	"math"
	"strings"
)

// bounds reports whether the words round a figure, those before it in lower case, make it a lower or an upper bound.
func bounds(head, rest string) (floor, ceiling bool) {
	word := lastWord(head)
	if word == "than" {
		head = head[:strings.LastIndex(head, word)]
		word = lastWord(head)
		floor, ceiling = word == "more", oneOf(word, "less fewer")
		if oneOf(lastWord(head[:strings.LastIndex(head, word)]), "no not") {
			return ceiling, floor
		}
		return floor, ceiling
	}
	return word == "over" || strings.HasSuffix(head, "at least ") || strings.HasPrefix(rest, "+ "), word == "under" || strings.HasSuffix(head, "at most ")
}

// mostRounding is the share of a number that rounding may add or take away, with no word such as "about".
const mostRounding = 0.2

// misrounded says how a reading misleads about a size that rounds to it, or returns "".
func (f *figure) misrounded(r reading, size float64) string {
	switch gap := (math.Abs(r.value) - size) / size; {
	case f.floor && r.value > 0 && gap > 1e-13:
		return "the words say more, and the source is less"
	case f.ceiling && r.value > 0 && gap < -1e-13:
		return "the words say less, and the source is more"
	case math.Abs(gap) > mostRounding+1e-9 && !f.hedged && !f.floor && !f.ceiling:
		return "rounding changes it by more than a fifth"
	}
	return ""
}
