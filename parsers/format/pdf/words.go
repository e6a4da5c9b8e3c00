package pdf

import (
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/hidden"
	"docket/parsers/notation"
)

// A word is characters of one text object with no space between them.
type word struct {
	of *textObject
	// chars start at an index of the page's text.
	chars []rune
	first int
	// space is the white space before it.
	space string
	// box is where it is on the page. Its turn and size are its object's, where those can be trusted.
	box  box
	turn int
	size float64
	notation.Style
	hidden hidden.Reason
}

// upright is the word's box with the page turned so that it runs from left to right.
func (w *word) upright() box { return w.box.turned(max(0, w.turn)) }

func (w *word) text() string {
	runes := make([]rune, 0, len(w.chars))
	for _, r := range w.chars {
		if last := len(runes) - 1; last >= 0 && utf16.IsSurrogate(runes[last]) && utf16.IsSurrogate(r) {
			runes[last] = utf16.DecodeRune(runes[last], r)
		} else {
			runes = append(runes, w.of.decode(r))
		}
	}
	return string(runes)
}

// A line is words in the order of reading.
type line []*word

// lines returns the page's text in the order in which it is drawn.
func (s *scene) lines() []line {
	chars := make([]rune, max(0, must(s.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: s.text})).Count))
	for i := range chars {
		chars[i] = rune(must(s.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: s.text, Index: i})).Unicode)
	}
	s.restoreLigatures(chars)
	var lines []line
	var current line
	start, space := 0, ""
	endWord := func(end int) {
		if start < end {
			current, space = s.appendWords(current, chars, start, end, space), ""
		}
		start = end + 1
	}
	endLine := func() {
		if n := len(lines) - 1; n >= 0 && len(current) > 0 && carriesOn(lines[n], current) {
			lines[n] = append(lines[n], current...)
		} else if len(current) > 0 {
			lines = append(lines, current)
		}
		current = nil
	}
	for i, r := range chars {
		switch {
		case r == '\r' || r == '\n':
			endWord(i)
			endLine()
		case r == '\x02' && optional(s.FPDFText_IsHyphen(&requests.FPDFText_IsHyphen{TextPage: s.text, Index: i})).IsHyphen:
			chars[i] = '-' // A hyphen that ends a line.
			endWord(i + 1)
			start = i + 1
			endLine()
		case unicode.IsSpace(r):
			endWord(i)
			space += string(r)
		case r == 0 || r == '\x02' || r == '\x03' || r == '\ufffe':
			endWord(i)
		}
	}
	endWord(len(chars))
	endLine()
	return lines
}

// appendWords adds some characters with no space between them, as a word for each object that draws them.
func (s *scene) appendWords(l line, chars []rune, start, end int, space string) line {
	// PDFium counts a rectangle for each object.
	oneObject := func(from, to int) bool {
		return must(s.FPDFText_CountRects(&requests.FPDFText_CountRects{TextPage: s.text, StartIndex: from, Count: to - from})).Count <= 1
	}
	if n := len(l) - 1; n >= 0 && oneObject(l[n].first, end) {
		return append(l, s.word(l[n].of, chars[start:end], start, space))
	}
	for start < end {
		to := end
		if !oneObject(start, end) {
			for to = start + 1; oneObject(start, to+1); {
				to++
			}
		}
		if of := s.textAt(start); of != nil {
			l, space = append(l, s.word(of, chars[start:to], start, space)), ""
		}
		start = to
	}
	return l
}

func (s *scene) word(of *textObject, chars []rune, first int, space string) *word {
	cell := func(i int) box {
		return boxOf(optional(s.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: s.text, Index: i})).Rect)
	}
	w := &word{of: of, chars: chars, first: first, space: space, box: cell(first), turn: of.turn, size: of.size}
	head := w.upright()
	if len(chars) > 1 {
		w.box = w.box.union(cell(first + len(chars) - 1))
	}
	// Most letters stand between these shares of the size, below and above the baseline.
	const descent, ascent = 0.1, 0.7
	switch b := w.upright(); {
	case w.turn == slanted:
	case of.font == "" && max(b.height(), b.width()/float64(len(chars))) > 2*w.size:
		w.size = 0 // A font of the file's own drawings has any scale.
	case math.Abs(b.bottom-head.bottom) > w.size/2 || of.baseline < b.bottom-w.size || of.baseline > b.top+w.size:
		w.turn = slanted // It is written downwards.
	default:
		b.bottom, b.top = of.baseline-descent*w.size, of.baseline+ascent*w.size
		w.box = b.turned((4 - w.turn) % 4)
	}
	return w
}

// letters splits a word, of which only a part may be covered or struck out.
func (s *scene) letters(w *word) []*word {
	if w.turn == slanted || len(w.chars) == 1 {
		return []*word{w}
	}
	var letters []*word
	for start, space := 0, w.space; start < len(w.chars); space = "" {
		end := start + 1
		for end < len(w.chars) && (unicode.IsMark(w.chars[end]) || utf16.IsSurrogate(w.chars[end]) && (end-start)%2 == 1) {
			end++
		}
		letters, start = append(letters, s.word(w.of, w.chars[start:end], w.first+start, space)), end
	}
	return letters
}

// carriesOn reports whether a line is the rest of the one before, which PDFium may end at raised
// or lowered text, or between the cells of a sparse table. It then sets the space between them.
func carriesOn(before, next line) bool {
	a, b := before[len(before)-1], next[0]
	size := max(a.size, b.size)
	gap := b.upright().left - a.upright().right
	rise := math.Abs(a.of.baseline - b.of.baseline)
	if a.turn == slanted || a.turn != b.turn || gap < -size/2 || rise > mostRise*size || gap > size && rise > leastRise*size {
		return false
	}
	if b.space = ""; gap > leastSpace*size {
		b.space = " "
	}
	return true
}
