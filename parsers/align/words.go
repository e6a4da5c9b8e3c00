package align

import (
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// maxWord is the length in bytes past which a run of letters, such as encoded
// data, is no longer kept whole.
const maxWord = 64

// Words returns the words that differ between two texts, in order. A figure
// such as 19,150.25 is one word, and so is each Chinese or Japanese character.
// No span is empty or splits a grapheme.
func Words(a, b string) (inA, inB []Span) {
	for _, h := range WordHunks(a, b) {
		if h.ALen > 0 {
			inA = append(inA, Span{h.A, h.A + h.ALen})
		}
		if h.BLen > 0 {
			inB = append(inB, Span{h.B, h.B + h.BLen})
		}
	}
	return inA, inB
}

// WordHunks is Words with both sides of each difference together, in bytes.
func WordHunks(a, b string) []Hunk {
	if a == b {
		return nil
	}
	head, tail := CommonEnds(a, b)
	for start := head; head > 0; head-- {
		if whole := start-head < maxWord; canCut(a, head, whole) && canCut(b, head, whole) {
			break
		}
	}
	for start := tail; tail > 0; tail-- {
		if whole := start-tail < maxWord; canCut(a, len(a)-tail, whole) && canCut(b, len(b)-tail, whole) {
			break
		}
	}
	wordsA, wordsB := cutWords(a, head, len(a)-tail), cutWords(b, head, len(b)-tail)
	var hunks []Hunk
	for _, h := range alignPieces(wordsA, wordsB, quickSearch) {
		startA, endA := int(wordsA.starts[h.A]), int(wordsA.starts[h.A+h.ALen])
		startB, endB := int(wordsB.starts[h.B]), int(wordsB.starts[h.B+h.BLen])
		// A rewritten phrase reads better as one piece than word by word.
		if n := len(hunks) - 1; n >= 0 && a[hunks[n].A+hunks[n].ALen:startA] == " " {
			startA, startB, hunks = hunks[n].A, hunks[n].B, hunks[:n]
		}
		hunks = append(hunks, Hunk{startA, endA - startA, startB, endB - startB})
	}
	return hunks
}

// CommonEnds returns how many bytes two texts share at their start, and how
// many of the rest at their end.
func CommonEnds(a, b string) (head, tail int) {
	const block = 256
	n := min(len(a), len(b))
	for head+block <= n && a[head:head+block] == b[head:head+block] {
		head += block
	}
	for head < n && a[head] == b[head] {
		head++
	}
	n -= head
	for tail+block <= n && a[len(a)-tail-block:len(a)-tail] == b[len(b)-tail-block:len(b)-tail] {
		tail += block
	}
	for tail < n && a[len(a)-tail-1] == b[len(b)-tail-1] {
		tail++
	}
	return head, tail
}

type words struct {
	text string
	// starts has one more entry than there are words: the end of the last.
	starts []int32
}

func (w *words) Len() int        { return len(w.starts) - 1 }
func (w *words) At(i int) string { return w.text[w.starts[i]:w.starts[i+1]] }

func cutWords(text string, from, to int) *words {
	starts := append(make([]int32, 0, (to-from)/3+2), int32(from))
	for i, last := from+1, from; i <= to; i++ {
		if i == to || canCut(text, i, i-last < maxWord) {
			starts, last = append(starts, int32(i)), i
		}
	}
	return &words{text, starts}
}

// BetweenGraphemes reports whether text can be cut at a byte offset without
// parting a letter from its accent, or an emoji from its modifiers.
func BetweenGraphemes(text string, i int) bool { return canCut(text, i, false) }

// canCut reports whether a byte offset lies between graphemes and, if
// wholeWords is set, between words.
func canCut(text string, i int, wholeWords bool) bool {
	if i == 0 || i == len(text) {
		return true
	}
	before, after := rune(text[i-1]), rune(text[i])
	if before|after >= utf8.RuneSelf {
		if !utf8.RuneStart(text[i]) {
			return false
		}
		var sizeBefore, sizeAfter int
		before, sizeBefore = utf8.DecodeLastRuneInString(text[:i])
		after, sizeAfter = utf8.DecodeRuneInString(text[i:])
		if !standsAlone(before) || !standsAlone(after) {
			// Two characters settle it, except after a joiner, which needs what came before.
			_, rest, _, _ := uniseg.FirstGraphemeClusterInString(text[i-sizeBefore:i+sizeAfter], -1)
			if rest == "" || before == '\u200d' {
				return false
			}
		}
	} else if before == '\r' && after == '\n' {
		return false
	}
	return !wholeWords || !sameWord(text, i, before, after)
}

// standsAlone is a quick test for common characters that never join their neighbours.
func standsAlone(r rune) bool {
	return r < 0x300 || r >= 0x400 && r < 0x480 || r >= 0x4e00 && r < 0xa000
}

func sameWord(text string, i int, before, after rune) bool {
	switch {
	case inWord(before) && inWord(after):
		return true
	case isBlank(before):
		return isBlank(after)
	case after == ',' || after == '.':
		return isDigit(text, i-1) && isDigit(text, i+1)
	case before == ',' || before == '.':
		return isDigit(text, i-2) && isDigit(text, i)
	}
	return false
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }

func isDigit(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9'
}

// inWord reports whether a character belongs to a script that puts spaces between words.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '_'
	}
	if r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
		return false
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}
