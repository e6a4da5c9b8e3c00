package charset

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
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

// cost is the surprise of a text, in bits. The figures are rough, and need only be so.
func (l *language) cost(text string) (bits float64) {
	// previous is the last character, and letter the last that was one.
	previous, letter, run := ' ', rune(0), 0
	known := map[rune]float64{}
	for _, r := range text {
		own, ok := known[r]
		if !ok {
			own = l.rarity(r)
			known[r] = own
		}
		if bits += own; isLetter(r) {
			if r < utf8.RuneSelf || !isLetter(previous) {
				run = 0
			}
			bits += l.join(letter, r, isLetter(previous), run)
			if letter = r; r >= utf8.RuneSelf {
				run++
			}
		}
		previous = r
	}
	return bits
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// join is the cost of one letter after another, in the same word or not, and after a run of letters that are not ASCII.
func (l *language) join(a, b rune, inWord bool, run int) (bits float64) {
	const accent, switchOfScript, capital, strayCapital, loneLetter = 4, 4, 1.5, 8, 6
	isOwn := b >= utf8.RuneSelf
	switch {
	case !unicode.IsUpper(b) || !isOwn && a < utf8.RuneSelf:
	case inWord && unicode.IsLower(a):
		bits = strayCapital
	case inWord:
		bits = capital / 3
	default:
		bits = capital
	}
	// A word's second letter earns back what its first paid, so only a letter that stands alone does.
	if l.script == alphabet && isOwn && run < 2 {
		bits += [2]float64{loneLetter, -loneLetter}[run]
	}
	switch {
	case l.script == latin && isOwn:
		return bits + accent + float64(min(run, 3))
	case l.script == latin || a == 0 || a >= utf8.RuneSelf == isOwn:
		return bits
	case !inWord:
		return bits + switchOfScript
	case l.script == ideographs:
		return bits + 1.5*switchOfScript
	}
	return bits + 3*switchOfScript
}

// rarity is the cost of a character by itself.
func (l *language) rarity(r rune) float64 {
	const usualSigns = "‘“”„«»–—…¥•·©®™§±×¼½¾²³µ´¿¡№،؟\u3000，。、：；（）！？「」《》・～"
	switch {
	case r < utf8.RuneSelf && (isLetter(r) || r < '@'):
		return 4.5
	case r < utf8.RuneSelf:
		return 7
	case strings.ContainsRune("\u00a0’£€°", r):
		return 6
	case strings.ContainsRune(usualSigns, r):
		return 8
	case r == utf8.RuneError:
		return 24
	case !unicode.IsGraphic(r):
		return 20
	case !isLetter(r):
		return 13
	case l.script == ideographs:
		return l.ideographRarity(r)
	}
	at := strings.IndexRune(l.letters, unicode.ToLower(map[bool]rune{true: 'ı', false: r}[r == 'İ']))
	if at < 0 {
		return 12
	}
	// Zipf's law: a letter is about as frequent as one over its rank.
	rank, all := float64(utf8.RuneCountInString(l.letters[:at])), float64(utf8.RuneCountInString(l.letters))
	return math.Log2((rank + 2.5) * math.Log(all/2+1))
}

func (l *language) ideographRarity(r rune) float64 {
	isKana := unicode.In(r, unicode.Hiragana, unicode.Katakana) || r == 'ー' || r >= 'ｦ' && r <= 'ﾟ'
	switch {
	case r == 'ﾞ': // It voices every fourth of the narrow kana that banks still use.
		return 3
	case isKana && l.letters == kanji:
		return 6.75
	case strings.ContainsRune(l.letters, r):
		return map[bool]float64{true: 8, false: 9.5}[l.letters == hangul]
	case legacyOf(l.encoding).isEveryday(r):
		return 13.5
	}
	return 19
}
