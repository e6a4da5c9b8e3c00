package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A Time is a moment, or a date, which compares as the midnight that starts it.
type Time struct {
	At     time.Time
	IsDate bool
}

// Day is the length of the unit "d".
const Day = 24 * time.Hour

func (t Time) String() string {
	if t.IsDate {
		return t.At.Format(time.DateOnly)
	}
	return t.At.Format(time.RFC3339Nano)
}

// Date returns the day on which t falls, in its own zone.
func (t Time) Date() Time {
	year, month, day := t.At.Date()
	return Time{time.Date(year, month, day, 0, 0, 0, 0, t.At.Location()), true}
}

// InRange reports whether t is within the years 1 to 9999, as CEL's times are.
func (t Time) InRange() bool {
	year := t.At.UTC().Year()
	return 1 <= year && year <= 9999
}

// Add moves a time, and is false if that takes it out of range. A date moves by
// calendar days, whatever the clocks do between.
func (t Time) Add(d time.Duration) (Time, bool) {
	moved := Time{At: t.At.Add(d)}
	if t.IsDate && d%Day == 0 {
		moved = Time{t.At.AddDate(0, 0, int(d/Day)), true}
	}
	return moved, moved.InRange()
}

// Sub returns the time since u, and is false if that is over the 292 years that a
// duration holds. Two dates are a whole number of days apart.
func (t Time) Sub(u Time) (time.Duration, bool) {
	d := t.At.Sub(u.At)
	fits := u.At.Add(d).Equal(t.At)
	if t.IsDate && u.IsDate {
		d = d.Round(Day)
	}
	return d, fits
}

// ParseTime reads an ISO 8601 date or time. One with no offset is in zone, and
// the result is always given in zone.
func ParseTime(text string, zone *time.Location) (Time, bool) {
	if len(text) == len(time.DateOnly) {
		at, err := time.ParseInLocation(time.DateOnly, text, zone)
		return Time{at, true}, err == nil
	}
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{"2006-01-02T15:04:05", time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04", "2006-01-02T15:04Z07:00"} {
		if at, err := time.ParseInLocation(layout, text, zone); err == nil {
			return Time{At: at.In(zone)}, true
		}
	}
	return Time{}, false
}

// ParseDuration reads a duration such as 90s, 15m, 24h, 30d or 1d12h.
func ParseDuration(text string) (time.Duration, error) {
	bad := fmt.Errorf("%q is not a length of time; write one as 90s, 15m, 24h or 30d", Clip(text, 40))
	rest, negative := strings.CutPrefix(strings.ReplaceAll(text, " ", ""), "-")
	var total time.Duration
	if count, after, ok := strings.Cut(rest, "d"); ok {
		days, err := strconv.ParseUint(count, 10, 16)
		if err != nil {
			return 0, bad
		}
		total, rest = time.Duration(days)*Day, "0s"+after
	}
	d, err := time.ParseDuration(rest)
	if err != nil || d < 0 || d > math.MaxInt64-total {
		return 0, bad
	}
	if negative {
		return -total - d, nil
	}
	return total + d, nil
}

// FormatDuration writes a duration as ParseDuration reads it.
func FormatDuration(d time.Duration) string {
	var b strings.Builder
	if d < 0 {
		b.WriteByte('-')
		d = d.Abs()
	}
	for _, unit := range []struct {
		size time.Duration
		mark string
	}{{Day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}} {
		if d >= unit.size {
			fmt.Fprintf(&b, "%d%s", d/unit.size, unit.mark)
			d %= unit.size
		}
	}
	if d > 0 || b.Len() == 0 {
		b.WriteString(d.String())
	}
	return b.String()
}
