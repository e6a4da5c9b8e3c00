package figures

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"docket/parsers/notation"
)

// A figure is a number or a date as it is written, with all that it may mean.
type figure struct {
	text string
	// start and end are its place in the text that was scanned.
	start, end int
	// readings is empty for a date. The likeliest is first.
	readings []reading
	dates    []date
	// before and after are the words beside it, or "" at the edge of a line or cell.
	before, after string
	currency      string
	// percent and scaled say that it has a percent sign, or a word such as "million".
	percent, scaled bool
	// hedged follows a word such as "about"; falling stands near one such as "down".
	hedged, falling bool
	// floor follows a word such as "over", and so is rounded down; ceiling one such as "under", and so is rounded up.
	floor, ceiling bool
	// slight is counted only where it takes another figure's place, like the "two" of "two reasons".
	slight bool
	year   bool
}

// A reading is a value, and the worth of the last digit that was written.
type reading struct {
	value, step float64
	// implied says what was taken from a heading or a formula to get it.
	implied string
}

// A locale is how a file writes what could be read two ways. Each count is above 0
// for the first way, below for the other, and 0 if nothing tells.
type locale struct{ decimalComma, dayFirst, commaGroups int }

// A scanner finds the figures in one text.
type scanner struct {
	locale
	text string
	// seen is what the text shows of its locale.
	seen locale
	// code is set for a formula or a program, where a comma parts arguments.
	code bool
}

// scan returns the first figures of the text.
func (s *scanner) scan(most int) (found []figure) {
	s.text = plainText(s.text)
	for at := 0; at < len(s.text) && len(found) < most; {
		var f figure
		var start, end int
		switch r, size := utf8.DecodeRuneInString(s.text[at:]); {
		case r == '^' && !s.code:
			end = at + 1 + digits(s.text[at+1:]) // A power, or a footnote.
		case isDigit(s.text[at]):
			f, start, end = s.fromDigit(at)
		case isLetter(r):
			f, start, end = s.fromWord(at)
		default:
			end = at + size
		}
		if at = end; f.readings != nil || f.dates != nil {
			f.start, f.end = start, end
			f.text, f.before, f.after = s.text[start:end], lastWord(s.text[:start]), firstWord(s.text[end:])
			if f.readings != nil {
				f.hedged = words().hedges[f.before] || strings.HasSuffix(s.text[:start], "~") || strings.HasSuffix(s.text[:start], "≈")
				f.falling = s.falling(start, end)
				head := strings.ToLower(s.text[max(0, start-reach):start])
				f.floor, f.ceiling = bounds(head, s.text[end:])
			}
			found = append(found, f)
		}
	}
	return found
}

// fromWord reads what starts with a letter. With no figure, end is past the name or address that it starts.
func (s *scanner) fromWord(at int) (f figure, start, end int) {
	word := letters(s.text[at:])
	end = at + len(word)
	lower, rest := strings.ToLower(word), s.text[end:]
	if strings.HasPrefix(rest, "://") || lower == "www" {
		return f, at, end + len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) }))
	}
	if !s.code {
		if dates, n := s.monthFirst(s.text[at:]); n > 0 {
			return figure{dates: dates}, at, at + n
		}
		if words().numbers[lower] > 0 {
			return s.spelledOut(at)
		}
	}
	// Q3, INV-2291 and rev_2 are names. "mid-2027" and "EUR400" are not.
	joined := rest != "" && (isDigit(rest[0]) || rest[0] == '_' || rest[0] == '@' || s.code && rest[0] == '$')
	coded := len(rest) > 1 && rest[0] == '-' && isDigit(rest[1]) && word == strings.ToUpper(word) && !s.code
	if joined && words().currencies[lower] == "" || coded {
		end += s.nameLength(rest)
		if joined && !s.code && len(word) <= 2 && word == strings.ToUpper(word) {
			end += restOfCode(s.text[at:end], s.text[end:])
		}
	}
	return f, at, end
}

// fromDigit reads what starts with a digit.
func (s *scanner) fromDigit(at int) (f figure, start, end int) {
	head, text := s.text[:at], s.text[at:]
	if n := digits(text); !s.code && strings.Contains(head[max(0, at-3):], "#") && listNumber(head, text[:n], text[n:]) {
		return f, at, at + n // In "## 3. March", no day is meant.
	}
	if !s.code || strings.HasSuffix(head, `"`) || strings.HasSuffix(head, "'") {
		if dates, n := s.digitFirst(text); n > 0 {
			return figure{dates: dates}, at, at + n
		}
		if n := codeLength(head, text); n > 0 {
			return f, at, at + n
		}
	}
	f, start, end = s.number(at)
	if f.readings == nil {
		return f, at, max(end, at+s.nameLength(text))
	}
	bare := start == at && !f.percent && !f.scaled && f.currency == ""
	if bare && f.year && citedYear(head, s.text[end:]) || bare && s.code && words().knobs[lastWord(head)] {
		return figure{}, at, end
	}
	if bare && !s.code && (listNumber(head, s.text[at:end], s.text[end:]) || pointed(head, s.text[end:])) {
		return figure{}, at, end
	}
	return f, start, end
}

// falling reports whether the words round a figure say that it is a fall or a loss.
func (s *scanner) falling(start, end int) bool {
	near := s.text[max(0, start-24):min(len(s.text), end+12)]
	for word := range strings.FieldsFuncSeq(near, func(r rune) bool { return !isLetter(r) }) {
		if words().falls[strings.ToLower(word)] {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isLetter leaves out the scripts that set a figure against a word with no space.
func isLetter(r rune) bool { return unicode.IsLetter(r) && (r < 0xe00 || r >= 0x1e00 && r < 0x2000) }

func digits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func letters(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]
}

func isGap(r rune) bool {
	return r != '\n' && r != '|' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// reach is how many bytes from a figure its neighbouring words are looked for.
const reach = 32

func firstWord(text string) string {
	text = strings.TrimLeftFunc(text[:min(len(text), reach)], isGap)
	return strings.ToLower(text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))])
}

func lastWord(text string) string {
	text = strings.TrimRightFunc(text[max(0, len(text)-reach):], isGap)
	return strings.ToLower(text[len(strings.TrimRightFunc(text, unicode.IsLetter)):])
}

// plainText leaves out what is raised, lowered or struck out: it is no figure, and no part of one.
func plainText(text string) string {
	parts := notation.Parts(text)
	if parts == nil {
		return plainDigits(text)
	}
	var plain strings.Builder
	for i, p := range parts {
		switch {
		case p.Style == (notation.Style{}) && !p.Sign:
			plain.WriteString(text[p.Start:p.End])
		case p.Struck:
			plain.WriteString("…" + strings.Repeat("\n", strings.Count(text[p.Start:p.End], "\n")))
		case i+1 < len(parts) && digits(strings.TrimLeft(text[p.End:], ",. ")) > 0:
			plain.WriteString("†") // The digits on either side stay apart.
		}
	}
	return plainDigits(plain.String())
}

// plainDigits writes the digits and number marks of other scripts in ASCII.
func plainDigits(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '٫' || r == '．':
			return '.'
		case r == '٬':
			return ','
		case r < utf8.RuneSelf || !unicode.IsDigit(r):
			return r
		}
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text)
}
