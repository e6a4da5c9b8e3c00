package charset

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
