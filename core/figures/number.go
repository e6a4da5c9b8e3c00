package figures

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const spaces = " \u00a0\u202f\u2009"

// number reads the number whose first digit is at a place, with its sign, currency and scale.
func (s *scanner) number(at int) (f figure, start, end int) {
	start, end = at, at+s.numeralLength(s.text[at:])
	numeral := s.text[at:end]
	if before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(s.text[:at], ".")); strings.HasSuffix(s.text[:at], ".") && strings.ContainsRune(" ($=*\uFFFD", before) {
		start, numeral = at-1, "0."+numeral
	}
	if f.readings = s.values(numeral); f.readings == nil {
		return f, start, end
	}
	if power, n := exponent(s.text[end:]); n > 0 {
		f.multiply(math.Pow10(power))
		end += n
	}
	f.year = len(numeral) == 4 && end == at+4 && f.readings[0].value >= 1900 && f.readings[0].value < 2100
	start = f.prefix(s.text, start)
	end = f.suffix(s.text, end)
	if tail := letters(s.text[end:]); tail != "" {
		// 10kg is a figure; 3rd, 9am and 4f2a are not.
		lower, rest := strings.ToLower(tail), s.text[end+len(tail):]
		if len(tail) > 4 || oneOf(lower, "st nd rd th er am pm") || rest != "" && isDigit(rest[0]) {
			return figure{}, start, end
		}
	}
	if !f.percent && !f.scaled {
		f.shareSuffix(s, end)
	}
	// Accounts put a negative amount in brackets, and prose an aside.
	if head := s.text[:start]; strings.HasSuffix(head, "(") && strings.HasPrefix(s.text[end:], ")") && !s.code && !f.year {
		if inAccounts(head[:start-1], s.text[end+1:], len(numeral) > 2 || f.percent || f.scaled || f.currency != "") {
			f.multiply(-1)
			start, end = f.prefix(s.text, start-1), f.suffix(s.text, end+1)
			return f, start, end
		}
		f.readings = append(f.readings, reading{value: -f.readings[0].value, step: f.readings[0].step})
		f.slight = len(numeral) <= 2 && !f.percent && !f.scaled && firstWord(s.text[end:]) != "" && !words().units[strings.TrimSuffix(firstWord(s.text[end:]), "s")]
	}
	f.year = f.year && start == at && end == at+4
	return f, start, end
}

// inAccounts reports whether brackets, with some text before and after them, are a minus sign. long is set for more than two digits.
func inAccounts(head, rest string, long bool) bool {
	head = head[max(0, len(head)-2*reach):]
	head = head[strings.LastIndexAny(head, "\n|\t")+1:]
	rest, _, _ = strings.Cut(rest[:min(len(rest), reach)], "\n")
	word := lastWord(head)
	switch {
	case !strings.ContainsFunc(head, unicode.IsLetter) && firstWord(rest) == "", endsInCurrency(head) && !strings.HasSuffix(head, " "):
		return true
	case !long || words().numbers[word] > 0 || words().scales[word] > 0:
		return false
	}
	// It is a line of a statement, or the sentence could not do without it.
	line := strings.Trim(rest, " \t|0123456789,()%-") == "" || strings.HasPrefix(rest, " ") && strings.Trim(rest, " 0123456789,.()%-") == ""
	return line && (!strings.ContainsAny(head, "0123456789") || !strings.ContainsAny(rest, "%") && !strings.HasSuffix(head, "m ") && strings.ContainsAny(rest, "0123456789")) ||
		line && strings.HasSuffix(head, ") ") || oneOf(word, "was were is of to at from") && !strings.ContainsAny(lastToken(head), "0123456789") || strings.HasSuffix(head, ": ")
}

// numeralLength is the length of a run of digits and the marks between them.
func (s *scanner) numeralLength(text string) int {
	end := digits(text)
	for groups := end <= 3; ; {
		mark, size := utf8.DecodeRuneInString(text[end:])
		n := digits(text[end+size:])
		switch {
		case n == 0 || s.code && mark != '.' && mark != '_':
			return end
		case mark == '.' || mark == ',':
			if groups && mark == ',' && n == 3 {
				s.seen.commaGroups++
			}
			groups = false
		case mark == ' ' && s.commaGroups > 0 && s.decimalComma <= 0: // Where commas group digits, a space parts two numbers.
			return end
		case !groups || n != 3 || !strings.ContainsRune(spaces+"'’_", mark):
			return end
		}
		end += size + n
	}
}

// values returns what a numeral may mean, or nil if it is no number, like 1.2.3.
func (s *scanner) values(numeral string) []reading {
	plain := strings.Map(func(r rune) rune {
		if r != '.' && r != ',' && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, numeral)
	point, pointFits := value(plain, '.', ',')
	comma, commaFits := value(plain, ',', '.')
	var found []reading
	switch {
	case pointFits && (s.code || commaFits && point == comma):
		found = []reading{point}
	case pointFits && !commaFits:
		found, s.seen.decimalComma = []reading{point}, s.seen.decimalComma-1
	case commaFits && !pointFits:
		found, s.seen.decimalComma = []reading{comma}, s.seen.decimalComma+1
	case !pointFits:
		return nil
	case s.decimalComma > 0:
		found = []reading{comma}
	case s.decimalComma < 0 || strings.Contains(plain, ","):
		found = []reading{point}
	default:
		found = []reading{point, comma}
	}
	// Plain spaces may as well part the columns of a table.
	if strings.Contains(numeral, " ") {
		for part := range strings.SplitSeq(numeral, " ") {
			if r, ok := value(part, '.', ','); ok && part[0] != '0' {
				found = append(found, r)
			}
		}
	}
	return found
}

// value reads a numeral with given marks, and reports whether they fit it.
func value(numeral string, point, separator byte) (reading, bool) {
	const mostDigits = 15 // Longer ones are account numbers and the like.
	whole, decimals, _ := strings.Cut(numeral, string(point))
	if groups := strings.Count(whole, string(separator)); groups > 0 {
		for i, group := range strings.Split(whole, string(separator)) {
			lakhs := len(group) == 2 && separator == ',' && i < groups
			if i == 0 && (len(group) > 3 || group[0] == '0') || i > 0 && len(group) != 3 && !lakhs {
				return reading{}, false
			}
		}
		whole = strings.ReplaceAll(whole, string(separator), "")
	}
	x, err := strconv.ParseFloat(whole+"."+decimals, 64)
	return reading{value: x, step: math.Pow10(-len(decimals))}, err == nil && len(whole) <= mostDigits
}

// exponent reads the "e6" of 1.2e6.
func exponent(text string) (power, length int) {
	if text == "" || text[0] != 'e' && text[0] != 'E' {
		return 0, 0
	}
	sign := len(text) - len(strings.TrimLeft(text[1:], "+-"))
	length = sign + digits(text[sign:])
	power, err := strconv.Atoi(text[1:length])
	if err != nil || length-sign > 2 || letters(text[length:]) != "" {
		return 0, 0
	}
	return power, length
}

func (f *figure) multiply(by float64) {
	for i := range f.readings {
		f.readings[i].value *= by
		f.readings[i].step *= math.Abs(by)
	}
}

// prefix takes in a currency and a minus sign, in either order, and returns where the figure starts.
func (f *figure) prefix(text string, start int) int {
	for signed := false; ; {
		head := text[max(0, start-reach):start]
		mark, size := utf8.DecodeLastRuneInString(head)
		outer, _ := utf8.DecodeLastRuneInString(head[:len(head)-size])
		name := strings.TrimRight(head, spaces)
		symbol, _ := utf8.DecodeLastRuneInString(name)
		word := name[len(strings.TrimRightFunc(name, isLetter)):]
		if word == "" {
			word = string(symbol)
		}
		currency := words().currencies[strings.ToLower(word)]
		owned := strings.TrimRight(strings.TrimSuffix(name, word), spaces)
		switch {
		case !signed && (mark == '-' || mark == '−') && (strings.ContainsRune(spaces+"\n\t(|=:,$€£\uFFFD", outer)):
			f.multiply(-1)
			signed, start = true, start-size
		case f.currency == "" && currency != "" && len(word) <= 3 && (name == head || owned == "" || !isDigit(owned[len(owned)-1])):
			f.currency, start = currency, start-(len(head)-len(name))-len(word)
		default:
			return start
		}
	}
}

// suffix takes in scale words, a percent sign and a currency, and returns where the figure ends.
func (f *figure) suffix(text string, end int) int {
	for range 3 {
		rest := strings.TrimLeft(text[end:min(len(text), end+reach)], spaces)
		gap := min(len(text), end+reach) - end - len(rest)
		word, scale := scaleWord(rest)
		currency := words().currencies[strings.ToLower(word)]
		following := rest[len(word):]
		switch {
		case gap > 3:
			return end
		case scale == 0 && currency != "" && f.currency == "" && digits(following) == 0:
			f.currency = currency
		case scale == 0 || f.percent:
			return end
		case scale < 1:
			f.percent = true
			f.multiply(scale)
		case len(word) <= 2 && word[0] < utf8.RuneSelf && f.currency == "" && oneOf(strings.ToLower(word), "m mm b"):
			// It may be metres, minutes or bytes.
			plain := f.readings[0]
			f.multiply(scale)
			f.scaled, f.readings = true, append(f.readings, plain)
		default:
			f.scaled = true
			f.multiply(scale)
		}
		end += gap + len(word)
	}
	return end
}

// scaleWord returns the word or sign that a text starts with, and what it multiplies by, or 0.
func scaleWord(text string) (string, float64) {
	for _, phrase := range []string{"per cent", "percentage points", "pour cent", "por ciento", "basis points", "百万", "千万"} {
		if len(text) >= len(phrase) && strings.EqualFold(text[:len(phrase)], phrase) && letters(text[len(phrase):]) == "" {
			return text[:len(phrase)], map[byte]float64{'p': 1e-2, 'b': 1e-4}[phrase[0]] + words().scales[phrase]
		}
	}
	word := letters(text)
	if word == "" {
		_, size := utf8.DecodeRuneInString(text)
		word = text[:size]
	}
	return word, words().scales[strings.ToLower(word)]
}

// shareSuffix gives the start of a range, as in "10-12%", the scale of its end.
func (f *figure) shareSuffix(s *scanner, end int) {
	for _, link := range []string{"-", "–", " to ", " – ", " and "} {
		if rest, ok := strings.CutPrefix(s.text[end:], link); ok && digits(rest) > 0 && !s.code {
			if _, scale := scaleWord(strings.TrimLeft(rest[s.numeralLength(rest):], spaces)); scale > 0 {
				f.readings = append(f.readings, reading{value: f.readings[0].value * scale, step: f.readings[0].step * scale})
			}
		}
	}
}

// spelledOut reads a number in English words: "forty-five", "two hundred and fifty thousand".
func (s *scanner) spelledOut(at int) (f figure, start, end int) {
	// total has the thousands and millions so far, group what came since, and last the worth of the latest word.
	var total, group, last float64
	for next := at; ; {
		word := strings.ToLower(letters(s.text[next:]))
		number, scale := words().numbers[word], 0.0
		if oneOf(word, "hundred thousand million billion") {
			scale = words().scales[word]
		}
		switch {
		case number > 0 && (last == 0 || last >= 100 || last >= 20 && number < 10):
			group, last = group+number, number
		case scale == 100 && last < 100:
			group, last = group*scale, scale
		case scale > 100 && group > 0:
			total, group, last = total+group*scale, 0, scale
		default:
			f.readings, f.scaled = []reading{{value: total + group, step: 1}}, last > 100
			if f.scaled {
				f.readings[0].step = last
			}
			end = f.suffix(s.text, end)
			f.slight = total+group < 100 && !f.percent && f.currency == "" && !words().units[strings.TrimSuffix(firstWord(s.text[end:]), "s")]
			return f, at, end
		}
		end = next + len(letters(s.text[next:]))
		c := cursor{s.text[end:]}
		if last < 100 || !c.skip(" and ") {
			c.skip(" ", "-")
		}
		next = len(s.text) - len(c.rest)
	}
}
