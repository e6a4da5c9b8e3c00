package charset

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A candidate is a sample read in one encoding. Its cost is how surprising that text
// would be, in bits: each bit makes it half as likely to be what was meant.
type candidate struct {
	encoding, text string
	cost           float64
}

// clearLead is how many bits a reading must be ahead by to be beyond doubt.
const clearLead = 8

// guess reads data in the legacy encoding that gives the most natural text. The rival
// is another that gives other text, and is not far behind, or "". Data with a code that
// the likeliest lacks is read as Windows-1252, which loses nothing.
func guess(data []byte) (text, encoding, rival string) {
	ranked := rank(sampleOf(data))
	best := ranked[0]
	text, ok := legacyOf(best.encoding).decode(data)
	if !ok {
		text, _ = legacyOf(Windows1252).decode(data)
		return text, Windows1252, best.encoding
	}
	if i := slices.IndexFunc(ranked, func(c candidate) bool { return c.text != best.text && !strings.ContainsRune(c.text, utf8.RuneError) }); i >= 0 && ranked[i].cost < best.cost+clearLead {
		rival = ranked[i].encoding
	}
	return text, best.encoding, rival
}

// onlyLooksUTF8 reports whether data that is UTF-8 but for some stray bytes makes far better sense in another
// script. A few words of Chinese or Thai can have many well-formed sequences by chance.
func onlyLooksUTF8(data []byte) bool {
	sample := sampleOf(data)
	best := rank(sample)[0]
	for i := range languages {
		if languages[i].cost(string(sample)) < best.cost+clearLead/2 {
			return false
		}
	}
	_, valid := legacyOf(best.encoding).decode(data)
	return valid && best.encoding != Windows1252
}

// rank lists the readings of a sample, the likeliest first. Of those that give
// the same text, that is the one that comes first among the languages.
func rank(sample []byte) (ranked []candidate) {
	for i := range languages {
		l := &languages[i]
		text, _ := legacyOf(l.encoding).decode(sample)
		cost := l.odds + l.cost(text)
		if same := slices.IndexFunc(ranked, func(c candidate) bool { return c.text == text }); same >= 0 {
			ranked[same].cost = min(ranked[same].cost, cost)
		} else {
			ranked = append(ranked, candidate{l.encoding, text, cost})
		}
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return ranked
}

// sampleOf takes the first stretches that are not ASCII, each with a little of what is around it. One that
// comes again, like the sign before every price, is no further evidence, and is taken once.
func sampleOf(data []byte) (sample []byte) {
	const size, mostStretches, margin, leastTrail = 2 << 10, 20_000, 6, '@'
	seen := map[string]bool{}
	for at, n := 0, 0; len(sample) < size && n < mostStretches; n++ {
		start := at
		for start < len(data) && data[start] < utf8.RuneSelf {
			start++
		}
		// The byte after one that is not ASCII may belong to it.
		end := start
		for end < min(len(data), start+size) && (data[end] >= utf8.RuneSelf || data[end-1] >= utf8.RuneSelf && data[end] >= leastTrail) {
			end++
		}
		if start == end {
			break
		}
		before, key := data[max(at, start-margin):start], data[start:end]
		if len(before) > 0 && data[start-1] >= leastTrail {
			key = data[start-1 : end]
		}
		if at = end; !seen[string(key)] {
			seen[string(key)] = true
			sample = append(append(append(sample, before...), data[start:end]...), ' ')
		}
	}
	return sample
}
