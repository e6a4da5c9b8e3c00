// Package search finds words, phrases and regular expressions in the records of a
// file. It does no I/O of its own, and knows of no workspace or policy.
package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"docket/parsers/notation"
)

// A folder spells text so that what a reader takes for the same is the same: no
// case, accents or thousands separators, and one kind of space, quote and dash.
type folder struct {
	out []byte
	// from, unless nil, has the place in the source of each byte of out.
	from []int
	// start is where the text in hand began in out.
	start int
	// unmarked leaves out the signs round raised and struck text, and the bars between a row's cells.
	unmarked bool
}

func fold(text string) string {
	var f folder
	f.add(text)
	return string(f.out)
}

// hasMarks reports whether a text folds to another if it is unmarked.
func hasMarks(text string) bool {
	return strings.Contains(text, " | ") || notation.Unmarked(text) != text
}

func (f *folder) add(text string) {
	f.start = len(f.out)
	parts := notation.Parts(text)
	for at := 0; at < len(text); {
		for len(parts) > 0 && parts[0].End <= at {
			parts = parts[1:]
		}
		c, size := text[at], 1
		if len(parts) > 0 && parts[0].Start == at && at > 0 {
			f.keepFiguresApart(text[at:], at)
		}
		switch {
		case f.unmarked && len(parts) > 0 && parts[0].Sign:
			size = parts[0].End - at
		case f.unmarked && c == '|' && (at == 0 || text[at-1] <= ' ') && (at+1 == len(text) || text[at+1] <= ' '):
			f.space()
		case isDigit(c):
			size = f.figure(text, at)
		case c >= utf8.RuneSelf:
			size = max(norm.NFKC.NextBoundaryInString(text[at:], true), 1)
			for _, r := range norm.NFKC.String(text[at : at+size]) {
				f.letter(r)
			}
		case c <= ' ':
			f.space()
		case 'A' <= c && c <= 'Z':
			f.out = append(f.out, c+'a'-'A')
		default:
			f.out = append(f.out, c)
		}
		for f.from != nil && len(f.from) < len(f.out) {
			f.from = append(f.from, at)
		}
		at += size
	}
	if n := len(f.out); n > f.start && f.out[n-1] == ' ' {
		f.out = f.out[:n-1]
	}
}

// keepFiguresApart parts the digits on both sides of a change of style, so that 10² is not 102.
func (f *folder) keepFiguresApart(rest string, at int) {
	first, _ := utf8.DecodeRuneInString(rest)
	if _, usual := notation.LevelOf(first); unicode.IsDigit(usual) && len(f.out) > f.start && isDigit(f.out[len(f.out)-1]) {
		if f.out = append(f.out, '^'); f.from != nil {
			f.from = append(f.from, at)
		}
	}
}

func (f *folder) space() {
	if n := len(f.out); n > f.start && f.out[n-1] != ' ' {
		f.out = append(f.out, ' ')
	}
}

func (f *folder) letter(r rune) {
	switch {
	case unspaced(r):
		// A line may be broken anywhere in such a script, so a space within it means nothing.
		if n := len(f.out) - 1; n > 0 && f.out[n] == ' ' && unspaced(lastRune(f.out[:n])) {
			f.out, f.from = f.out[:n], f.from[:min(n, len(f.from))]
		}
	case r <= ' ' || unicode.IsSpace(r):
		f.space()
		return
	case accent(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		r = '0' + (r-zero)%10
	case r == '−' || unicode.Is(unicode.Pd, r):
		r = '-'
	default:
		if parts := []rune(norm.NFD.String(string(r))); len(parts) > 1 && accent(parts[1]) {
			r = parts[0]
		}
		r = unicode.ToLower(unicode.ToUpper(r))
		if plain := respelled(r); plain != "" {
			f.out = append(f.out, plain...)
			return
		}
	}
	f.out = utf8.AppendRune(f.out, r)
}

// accent reports a mark that writers often leave out. The vowel signs of Indic
// scripts and the voicing of kana are not among them.
func accent(r rune) bool { return r >= 0x300 && r <= 0x6ff && (unicode.Is(unicode.Mn, r) || r == 'ـ') }

// respelled returns the plain form of a character that Unicode does not take apart.
func respelled(r rune) string {
	const pairs = "ßss æae œoe øo łl đd ðd þth ħh ‘' ’' ʼ' “\" ”\" „\" "
	if _, rest, ok := strings.Cut(pairs, string(r)); ok && r >= utf8.RuneSelf {
		return rest[:strings.IndexByte(rest, ' ')]
	}
	return ""
}

// unspaced reports a letter of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func lastRune(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// figure adds the digits at a place without their thousands separators, and returns
// how much of the text that took. One full stop alone is taken for a decimal point.
func (f *folder) figure(text string, at int) int {
	lead := digits(text[at:])
	end, whole, groups := at+lead, at+lead, 0
	mark, size := utf8.DecodeRuneInString(text[end:])
	fraction := at > 1 && text[at-1] == '.' && isDigit(text[at-2])
	if lead <= 3 && text[at] != '0' && !fraction && strings.ContainsRune(",.'’\u00a0\u202f\u2009", mark) {
		for strings.HasPrefix(text[end:], string(mark)) {
			n := digits(text[end+size:])
			if n != 3 && (n != 2 || mark != ',' || groups > 0) { // India groups by two, then three.
				break
			}
			if end += size + n; n == 3 {
				whole, groups = end, groups+1
			}
		}
	}
	comma := groups > 0 && mark != ',' && strings.HasPrefix(text[whole:], ",") && digits(text[whole+1:]) > 0
	if mark == '.' && groups == 1 && !comma {
		whole = at + lead
	}
	for _, c := range []byte(text[at:whole]) {
		if isDigit(c) {
			f.out = append(f.out, c)
		}
	}
	if comma {
		f.out, whole = append(f.out, '.'), whole+1
	}
	return whole - at
}
