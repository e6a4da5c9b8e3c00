package numfmt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A calendar is numbered as in Windows, and in a code such as [$-107041E].
type calendar int

const (
	gregorian calendar = 1
	japanese  calendar = 3
	taiwanese calendar = 4
	korean    calendar = 5
	hijri     calendar = 6
	buddhist  calendar = 7
)

// The years by which those that only count from another start are ahead.
const (
	taiwaneseYears = -1911
	koreanYears    = 2333
	buddhistYears  = 543
)

// A locale is what a section says of its calendar.
type locale struct {
	// calendar is that of the codes y, m and d. eras is that of g and e, which the language selects.
	calendar, eras calendar
	// gannen is set if an era's first year is written 元.
	gannen bool
}

// read takes what follows "[$-": hex digits for numerals, calendar and language, or a
// language's tag, which may be followed by a comma and the digits for numerals and calendar.
func (l *locale) read(text string) {
	const languageBits, calendarMask = 16, 0x7f
	tag, digits, _ := strings.Cut(strings.ToLower(text), ",")
	settings, _ := strconv.ParseUint(digits, 16, 32)
	if all, err := strconv.ParseUint(tag, 16, 32); err == nil {
		settings, tag = all>>languageBits, map[uint64]string{0x411: "ja", 0x404: "zh-tw"}[all&(1<<languageBits-1)]
	}
	switch named := calendar(settings & calendarMask); {
	case named <= 2 || named >= 9 && named <= 12: // Gregorian, in one language or another.
	case named == japanese || named == taiwanese:
		l.calendar, l.eras = named, named
	default:
		l.calendar = named
	}
	switch {
	case l.eras != 0:
	case tag == "ja" || strings.HasPrefix(tag, "ja-"):
		l.eras = japanese
	case tag == "zh-tw":
		l.eras = taiwanese
	}
	l.gannen = strings.HasSuffix(tag, "-x-gannen")
}

// readCalendarCode takes one of the codes that other calendars add, and returns its length, or 0.
func (s *section) readCalendarCode(code string) int {
	c := code[0] | 0x20
	if !strings.ContainsRune("abegr", rune(c)) {
		return 0
	}
	n := len(code) - len(strings.TrimLeft(code, string([]byte{c, c &^ 0x20})))
	switch {
	case c == 'b' && len(code) > 1 && (code[1] == '1' || code[1] == '2'):
		if s.calendar <= buddhist {
			s.calendar = map[byte]calendar{'1': gregorian, '2': hijri}[code[1]]
		}
		return 2
	case c == 'e' && (s.date || s.eras != 0) && !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.is("0") || p.is("#") }):
		// It is a year even before a dash, which would otherwise make it an exponent.
	case c == 'g' && (s.eras != 0 || s.date || strings.HasPrefix(strings.ToLower(code[n:]), "e")) && !strings.HasPrefix(strings.ToLower(code), "general"):
	case c == 'r' && s.eras == japanese, c == 'b' && n > 1:
	case c == 'a' && n > 2:
		s.pieces, s.date = append(s.pieces, piece{true, strings.Repeat("w", n)}), true
		return n
	default:
		return 0
	}
	s.pieces, s.date = append(s.pieces, piece{true, strings.ToLower(code[:n])}), true
	return n
}

func (s *section) has(letters string) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return p.code && p.text != "general" && strings.Contains(letters, p.text[:1]) })
}

// showable reports whether a day is known in the section's calendar. The Hebrew, Persian and lunar
// calendars are not, nor Umm al-Qura, nor an era that is left to the reader's region.
func (s *section) showable(year int) bool {
	return s.calendar <= buddhist && (s.eras != 0 || !s.has("g")) && (s.eras != taiwanese || year+taiwaneseYears > 0 || !s.has("ger")) ||
		s.has("hs[") && !s.has("ydegbr")
}

// inGregorian returns a section that writes the same moment in a way that nobody misreads.
func (s *section) inGregorian() *section {
	code := "yyyy-mm-dd"
	if s.has("s") {
		code += " h:mm:ss"
	} else if s.has("h") {
		code += " h:mm"
	}
	return &Parse(code).sections[0]
}

// A civilDate is a date in the Gregorian calendar.
type civilDate struct {
	year  int
	month time.Month
	day   int
}

// era returns the short, middle and full names of a day's era, and its year in that.
func (l locale) era(d civilDate) (names [3]string, year int) {
	switch l.eras {
	case taiwanese:
		return [3]string{"民國", "民國", "中華民國"}, d.year + taiwaneseYears
	case japanese:
		for _, era := range [...]struct {
			first int
			names [3]string
		}{
			{2019_05_01, [3]string{"R", "令", "令和"}}, {1989_01_08, [3]string{"H", "平", "平成"}}, {1926_12_25, [3]string{"S", "昭", "昭和"}},
			{1912_07_30, [3]string{"T", "大", "大正"}}, {1868_01_01, [3]string{"M", "明", "明治"}},
		} {
			if d.year*10000+int(d.month)*100+d.day >= era.first {
				return era.names, d.year - era.first/10000 + 1
			}
		}
	}
	return names, d.year
}

// year writes one of the codes y, e, b, g and r.
func (s *section) year(code string, d civilDate) string {
	names, inEra := s.era(d)
	year := d.year
	switch c := code[0]; {
	case c == 'g':
		return names[min(len(code), len(names))-1]
	case c == 'r' && len(code) > 1:
		return names[2] + s.year("ee", d)
	case c == 'r':
		return s.year("ee", d)
	case c == 'e' && s.gannen && inEra == 1:
		return "元"
	case c == 'e' && s.eras != 0, c == 'y' && s.calendar == s.eras && s.has("g"):
		return fmt.Sprintf("%0*d", min(len(code), 2), inEra)
	case c == 'b', s.calendar == buddhist:
		year += buddhistYears
	case s.calendar == korean:
		year += koreanYears
	case s.calendar == hijri:
		year, _, _ = d.inHijri()
	case s.calendar == japanese || s.calendar == taiwanese:
		return strconv.Itoa(year) // Two digits would be taken for a year of the era.
	}
	if len(code) <= 2 && code[0] != 'e' {
		return fmt.Sprintf("%02d", year%100)
	}
	return strconv.Itoa(year)
}

var hijriMonths = [...]string{
	"Muharram", "Safar", "Rabi I", "Rabi II", "Jumada I", "Jumada II", "Rajab", "Shaban", "Ramadan", "Shawwal", "Dhu al-Qadah", "Dhu al-Hijjah",
}

// inHijri follows the tabular calendar of Windows, which has 11 leap years in 30.
func (d civilDate) inHijri() (year, month, dayOfMonth int) {
	const daysBefore1970, daysIn30Years = 492149, 10631
	days := int(time.Date(d.year, d.month, d.day, 0, 0, 0, 0, time.UTC).Unix()/86400) + daysBefore1970
	year = (30*days + 10646) / daysIn30Years
	days -= (year-1)*354 + (3+11*year)/30
	month = min(12, 2*days/59+1)
	return year, month, days - (59*(month-1)+1)/2 + 1
}

// weekdayName writes the code aaa, or with more letters the full name.
func (l locale) weekdayName(weekday time.Weekday, full bool) string {
	switch {
	case l.eras == japanese && full:
		return l.weekdayName(weekday, false) + "曜日"
	case l.eras == japanese:
		return string([]rune("日月火水木金土")[weekday])
	case full:
		return weekday.String()
	}
	return weekday.String()[:3]
}
