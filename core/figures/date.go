package figures

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A date has 0 for a year or a day that was not written.
type date struct{ year, month, day int }

func (d date) time() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

func (d date) valid() bool {
	return d.month >= 1 && d.month <= 12 && (d.year == 0 || d.year >= 1000 && d.year < 2200) && (d.day == 0 || d.time().Day() == d.day)
}

// A cursor reads the parts of a date from the start of a text.
type cursor struct{ rest string }

// number takes a run of digits of one of some lengths, unless it goes on as a larger figure.
func (c *cursor) number(lengths string) (int, bool) {
	n := digits(c.rest)
	if n == 0 || n > 4 || !strings.Contains(lengths, strconv.Itoa(n)) {
		return 0, false
	}
	if rest := c.rest[n:]; strings.HasPrefix(rest, "%") || strings.HasPrefix(rest, ",") && digits(rest[1:]) == 3 {
		return 0, false
	}
	value, _ := strconv.Atoi(c.rest[:n])
	c.rest = c.rest[n:]
	return value, true
}

// skip takes the first of some texts that stands next.
func (c *cursor) skip(texts ...string) bool {
	for _, text := range texts {
		if rest, ok := strings.CutPrefix(c.rest, text); ok {
			c.rest = rest
			return true
		}
	}
	return false
}

func (c *cursor) month() int {
	word := letters(c.rest)
	month := int(words().months[strings.ToLower(word)])
	if month == 0 || word == "may" || word == "march" || word == "mar" {
		return 0
	}
	c.rest = c.rest[len(word):]
	return month
}

// year takes the year that follows a month or a day, or returns 0.
func (c *cursor) year() int {
	next := *c
	lengths := "4"
	if next.skip("-", " '", " ’") {
		lengths = "24"
	} else if !next.skip(" de ", ", ", ". ", " ", "\u00a0") {
		return 0
	}
	year, ok := next.number(lengths)
	if year = fullYear(year); !ok || year < 1800 || year >= 2200 {
		return 0
	}
	*c = next
	return year
}

func fullYear(year int) int {
	switch {
	case year >= 100:
		return year
	case year >= 70:
		return 1900 + year
	}
	return 2000 + year
}

// validDates returns those of some dates that exist, and how much of a text they took, or 0.
func validDates(text string, c cursor, all ...date) (dates []date, length int) {
	for _, d := range all {
		if d.valid() {
			dates, length = append(dates, d), len(text)-len(c.rest)
		}
	}
	return dates, length
}

// monthFirst reads "March 31, 2026", "March 31" and "March 2026".
func (s *scanner) monthFirst(text string) ([]date, int) {
	c := cursor{text}
	month := c.month()
	if month == 0 {
		return nil, 0
	}
	if year := c.year(); year > 0 {
		return validDates(text, c, date{year, month, 0})
	}
	if !c.skip(". ", " ", "\u00a0") || !unicode.IsUpper([]rune(letters(text))[0]) {
		return nil, 0
	}
	day, ok := c.number("12")
	if c.skip("st", "nd", "rd", "th"); !ok || day == 0 || letters(c.rest) != "" || strings.HasPrefix(c.rest, ".") && digits(c.rest[1:]) > 0 {
		return nil, 0
	}
	year := c.year()
	return validDates(text, c, date{year, month, day})
}

// digitFirst reads "2026-03-31", "31/03/2026", "31 March 2026" and "2026年3月31日".
func (s *scanner) digitFirst(text string) ([]date, int) {
	c, yearFirst := cursor{text}, digits(text) == 4
	first, ok := c.number("124")
	if !ok || first == 0 || c.rest == "" {
		return nil, 0
	}
	if dates, n := eastern(text); n > 0 {
		return dates, n
	}
	if mark := c.rest[:1]; oneOf(mark, "- / .") && digits(c.rest[1:]) > 0 {
		return s.inDigits(text, first, mark)
	}
	c.skip("st", "nd", "rd", "th", "er", "º", ".")
	if yearFirst || !c.skip(" of ", " de ", " ", "-", "\u00a0") {
		return nil, 0
	}
	month := c.month()
	year := c.year()
	return validDates(text, c, date{year, month, first})
}

func (s *scanner) inDigits(text string, first int, mark string) ([]date, int) {
	width := digits(text)
	c := cursor{text[width+1:]}
	secondWidth := digits(c.rest)
	second, ok := c.number("124")
	switch more := strings.HasPrefix(c.rest, mark) && digits(c.rest[1:]) > 0; {
	case !ok || second == 0:
		return nil, 0
	case !more && width == 4 && secondWidth == 2 && mark == "-":
		return validDates(text, c, date{first, second, 0})
	case !more && secondWidth == 4 && mark == "/":
		return validDates(text, c, date{second, first, 0})
	case !more:
		return nil, 0
	}
	c.skip(mark)
	if width == 4 {
		day, _ := c.number("12")
		if day == 0 {
			return nil, 0
		}
		return validDates(text, c, date{first, second, day})
	}
	lengths := "24"
	if mark == "." && width+secondWidth < 4 {
		lengths = "4" // 1.2.10 is a version.
	}
	year, ok := c.number(lengths)
	if !ok || strings.HasPrefix(c.rest, mark) && digits(c.rest[1:]) > 0 {
		return nil, 0
	}
	dayFirst, monthFirst := date{fullYear(year), second, first}, date{fullYear(year), first, second}
	switch {
	case !monthFirst.valid() && dayFirst.valid():
		s.seen.dayFirst++
	case !dayFirst.valid() && monthFirst.valid():
		s.seen.dayFirst--
	case mark == "." || s.dayFirst > 0:
		return validDates(text, c, dayFirst)
	case s.dayFirst < 0:
		return validDates(text, c, monthFirst)
	}
	return validDates(text, c, dayFirst, monthFirst)
}

// eastern reads a date with the Chinese, Japanese or Korean signs for year, month and day.
func eastern(text string) ([]date, int) {
	c := cursor{text}
	part := func(lengths string, signs ...string) int {
		next := c
		next.skip(" ")
		if n, ok := next.number(lengths); ok && next.skip(signs...) {
			c = next
			return n
		}
		return 0
	}
	d := date{part("4", "年", "년"), part("12", "月", "월"), part("12", "日", "일")}
	if d.year+d.day == 0 {
		return nil, 0
	}
	return validDates(text, c, d)
}

// plus returns a date some days later. One with no year stays so.
func (d date) plus(days int) date {
	t := date{cmp.Or(d.year, 2000), d.month, d.day + days}.time()
	return date{min(d.year, 1) * t.Year(), int(t.Month()), t.Day()}
}
