package calc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"docket/parsers/sheet/formula"
)

// A reading is whether Excel takes a text for a number.
type reading uint8

const (
	notNumber reading = iota
	isNumber
	// byRegion is for a text such as 3/4/2025 or 1,5.
	byRegion
)

type numberForms struct{ amount, clock, yearFirst, dayFirst, monthFirst *regexp.Regexp }

var forms = sync.OnceValue(func() numberForms {
	return numberForms{
		amount:     regexp.MustCompile(`^([-+(]?) *([$€]?)(-?)((?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(e[-+]?\d+)? *([%€]?)(\)?)$`),
		clock:      regexp.MustCompile(`(?:^| +)(\d{1,4})(?::(\d\d?)(?::(\d\d?(?:\.\d+)?))?(?: +([ap])m?)?| +([ap])m?)$`),
		yearFirst:  regexp.MustCompile(`^(\d{4})[-/](\d\d?)[-/](\d\d?)$`),
		dayFirst:   regexp.MustCompile(`^(?:(\d\d?)[-/ ]*)?([a-z]+)[-/ ]*(\d{4}|\d\d)$`),
		monthFirst: regexp.MustCompile(`^([a-z]+) (\d\d?), (\d{4})$`),
	}
})

// readNumber reads an amount, a date or a time.
func readNumber(s string, date1904 bool) (float64, reading) {
	const longest = 255
	if len(s) > longest || !mayBeNumber(s) {
		return 0, notNumber
	}
	indented := s[0] == ' '
	if s = strings.ToLower(strings.Trim(s, " ")); strings.HasPrefix(s, "--") {
		return 0, notNumber
	}
	if n, err := strconv.ParseUint(s, 10, 49); err == nil {
		return float64(n), isNumber
	}
	if m := forms().amount.FindStringSubmatch(s); m != nil {
		return readAmount(m[1], m[2], m[3], m[4], m[5], m[6], m[7])
	}
	x, dated, reading := readMoment(s, date1904)
	switch {
	case !dated || !indented:
		return x, reading
	case forms().yearFirst.MatchString(s):
		return 0, notNumber
	}
	return 0, byRegion
}

// mayBeNumber reports whether a text has a digit, and no word or sign that rules a number or a date out.
func mayBeNumber(s string) bool {
	if !strings.ContainsAny(s, "0123456789") || strings.ContainsAny(s, "!\"#&*;<=>?@[\\]^_`{|}~") {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(c rune) bool { return c < 'a' || c > 'z' }) {
		mark := word == "e" || word == "a" || word == "p" || word == "am" || word == "pm"
		if monthOf(word) == 0 && (!mark || strings.HasPrefix(strings.ToLower(s), word)) {
			return false
		}
	}
	return true
}

func readAmount(sign, currency, minus, digits, exponent, percent, closing string) (float64, reading) {
	if sign == "(" != (closing == ")") || minus != "" && (sign != "" || currency == "") || currency != "" && percent != "" {
		return 0, byRegion
	}
	// Excel drops the digits after the fifteenth.
	kept, significant := []byte(strings.ReplaceAll(digits, ",", "")), 0
	for i, c := range kept {
		if c != '.' && (c != '0' || significant > 0) {
			if significant++; significant > 15 {
				kept[i] = '0'
			}
		}
	}
	x, err := strconv.ParseFloat(string(kept)+exponent, 64)
	if err != nil || x >= 1e308 {
		return 0, notNumber
	}
	if percent == "%" {
		x = formula.Round15(x / 100)
	}
	if sign == "-" || sign == "(" || minus != "" {
		x = -x
	}
	return x, isNumber
}

// readMoment reads a date, a time or both, in lower case.
func readMoment(s string, date1904 bool) (serial float64, dated bool, _ reading) {
	if m := forms().clock.FindStringSubmatch(s); m != nil {
		hours, minutes, half := atoi(m[1]), atoi(m[2]), m[4]+m[5]
		seconds, _ := strconv.ParseFloat(m[3], 64)
		if minutes > 59 || seconds >= 60 || half != "" && hours > 12 {
			return 0, false, byRegion
		}
		if half != "" {
			hours = hours%12 + 12*strings.Count(half, "p")
		}
		serial, s = (float64(hours*3600+minutes*60)+seconds)/86400, strings.TrimSuffix(s, m[0])
		if s == "" {
			return serial, false, isNumber
		}
	}
	var year, month, day int
	if m := forms().yearFirst.FindStringSubmatch(s); m != nil {
		year, month, day = atoi(m[1]), atoi(m[2]), atoi(m[3])
	} else if m := forms().monthFirst.FindStringSubmatch(s); m != nil {
		year, month, day = atoi(m[3]), monthOf(m[1]), atoi(m[2])
	} else if m := forms().dayFirst.FindStringSubmatch(s); m != nil && (m[1] != "" || len(m[3]) == 4) {
		if year, month, day = atoi(m[3]), monthOf(m[2]), 1; m[1] != "" {
			day = atoi(m[1])
		}
		if len(m[3]) == 2 {
			year = 1930 + (year+70)%100
		}
	} else {
		return 0, false, byRegion
	}
	cal := calendar{date1904}
	n := cal.serial(year, month, day)
	if month < 1 || month > 12 || day < 1 || day > cal.daysIn(year, month) || year < 1900 || n < 0 {
		return 0, false, notNumber
	}
	return serial + float64(n), true, isNumber
}

// atoi reads digits that a pattern has matched. None are 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// monthOf is the month that three or more letters start, or 0.
func monthOf(word string) int {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if name := m.String(); len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return int(m)
		}
	}
	return 0
}

// errorNumber is what ERROR.TYPE gives for an error's code, or 0.
func errorNumber(code string) int {
	return 1 + slices.Index([]string{errNull, errDiv, errValue, errRef, errName, errNum, errNA, "#GETTING_DATA", SpillError, "#CONNECT!", "#BLOCKED!", "#UNKNOWN!", "#FIELD!", errCalc}, code)
}
