package numfmt

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// lastDay is 31 December 9999.
const lastDay = 2958465

// Date returns the date of a day number. The 1900 system has a day 0 of January,
// and a 29 February that never was.
func Date(day int, date1904 bool) (year int, month time.Month, dayOfMonth int) {
	switch {
	case date1904:
		day += 1462
	case day == 0:
		return 1900, time.January, 0
	case day == 60:
		return 1900, time.February, 29
	case day < 60:
		day++
	}
	return time.Date(1899, time.December, 30+day, 0, 0, 0, 0, time.UTC).Date()
}

// Serial is the day number of a moment, with its time of day as the fraction.
func Serial(t time.Time, date1904 bool) float64 {
	const unixDay = 25569
	_, offset := t.Zone()
	day := float64(t.Unix()+int64(offset))/86400 + float64(t.Nanosecond())/86400e9 + unixDay
	switch {
	case date1904:
		return day - 1462
	case day < 61:
		return day - 1
	}
	return day
}

// moment formats a date, a time or a length of time.
func (s *section) moment(x float64, date1904 bool) string {
	places, twelve := 0, false
	for _, p := range s.pieces {
		twelve = twelve || p.is("am/pm") || p.is("a/p")
		if p.is("0") && places < 3 {
			places++
		}
	}
	unit := int64(math.Pow10(places))
	ticks := int64(math.Round(x * 86400 * float64(unit)))
	seconds, part := ticks/unit, fmt.Sprintf("%0*d", places, ticks%unit)
	days := int(seconds / 86400)
	var date civilDate
	date.year, date.month, date.day = Date(days, date1904)
	if !s.showable(date.year) {
		return s.inGregorian().moment(x, date1904)
	}
	month, dayOfMonth := int(date.month), date.day
	if s.calendar == hijri {
		_, month, dayOfMonth = date.inHijri()
	}
	weekday := time.Weekday((days + 6) % 7)
	if date1904 {
		weekday = time.Weekday((days + 5) % 7)
	}
	var b strings.Builder
	for i, p := range s.pieces {
		n := len(p.text)
		number := func(v int64) { fmt.Fprintf(&b, "%0*d", min(n, 2), v) }
		name := func(full string) { b.WriteString(full[:[...]int{3: 3, 4: len(full), 5: 1, 6: len(full)}[min(n, 6)]]) }
		switch c := (p.text + " ")[0]; {
		case !p.code:
			b.WriteString(p.text)
		case c == '[':
			n--
			number(seconds / [...]int64{3600, 60, 1}[strings.IndexByte("hms", p.text[1])])
		case strings.IndexByte("yebgr", c) >= 0 && p.text != "general":
			b.WriteString(s.year(p.text, date))
		case c == 'w':
			b.WriteString(s.weekdayName(weekday, n > 3))
		case c == 'm' && n <= 2 && s.isMinute(i):
			number(seconds / 60 % 60)
		case c == 'm' && n <= 2:
			number(int64(month))
		case c == 'm' && s.calendar == hijri:
			b.WriteString(hijriMonths[month-1])
		case c == 'm':
			name(date.month.String())
		case c == 'd' && n <= 2:
			number(int64(dayOfMonth))
		case c == 'd':
			n = min(n, 4)
			name(weekday.String())
		case c == 'h' && twelve:
			number((seconds/3600+11)%12 + 1)
		case c == 'h':
			number(seconds / 3600 % 24)
		case c == 's':
			number(seconds % 60)
		case c == 'a':
			b.WriteString([...]string{"AM", "PM"}[seconds/43200%2][:n/2])
		case c == '0' && part != "":
			b.WriteByte(part[0])
			part = part[1:]
		default:
			b.WriteString(p.text)
		}
	}
	return b.String()
}

// isMinute reports whether an "m" comes after hours or before seconds.
func (s *section) isMinute(i int) bool {
	unit := func(step int) byte {
		for j := i + step; j >= 0 && j < len(s.pieces); j += step {
			if p := s.pieces[j]; p.code && strings.ContainsAny(p.text[:1], "ymdhs[") {
				return p.text[len(p.text)-1]
			}
		}
		return 0
	}
	return unit(-1) == 'h' || unit(1) == 's'
}
