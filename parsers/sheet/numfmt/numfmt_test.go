package numfmt

import (
	"testing"
	"time"
)

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		code string
		x    float64
		want string
	}{
		{"General", 0.30000000000000004, "0.3"}, {"0%", 0.255, "26%"}, {"0.00", 2.675, "2.68"}, {"#,##0", -1234567.5, "-1,234,568"},
		{"#,##0.00_);(#,##0.00)", -5, "(5.00)"}, {`#,##0,"k"`, 412345, "412k"}, {"00000", 501, "00501"}, {"0.00E+00", 12345, "1.23E+04"},
		{`[$€-407]#,##0.00`, 9.5, "€9.50"}, {`[Red]0;[Blue]-0;"nil"`, 0, "nil"}, {`[>=1000]0,"k";0`, 2000, "2k"}, {";;;", 7, ""}, {"# ?/?", 1.5, "1 1/2"},
		{`_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_)`, 0, "$-"},
		{"yyyy-mm-dd", 45292, "2024-01-01"}, {"d mmm yy", 60, "29 Feb 00"}, {"dddd", 45292, "Monday"}, {"h:mm AM/PM", 0.75, "6:00 PM"}, {"[h]:mm:ss", 1.5, "36:00:00"},
	} {
		if got := Parse(c.code).Number(c.x, false); got != c.want {
			t.Errorf("%v as %s is %q, not %q", c.x, c.code, got, c.want)
		}
	}
}

func FuzzFormat(f *testing.F) {
	f.Add(`[>=1]#,##0.0?%;yy-m [h]:mm:ss.00;# ??/16;"x"@`, 45292.5)
	f.Fuzz(func(t *testing.T, code string, x float64) {
		if x-x != 0 { // No cell holds an infinity or a NaN.
			return
		}
		format := Parse(code)
		if shown := format.Number(x, false) + format.Text("t"); len(shown) > 1000+400*len(code) {
			t.Errorf("%q shows %v in %d bytes", code, x, len(shown))
		}
	})
}

func TestNeedlessBackslashesMakeNoOtherFormat(t *testing.T) {
	for codes, want := range map[[2]string]bool{
		{`yyyy-mm-dd`, `yyyy\-mm\-dd`}: true, {`0 ;(0)`, `0\ ;\(0\)`}: true, {`0"-"`, `0"\-"`}: false, {`0%`, `0\%`}: false, {`0`, `[White]0`}: false,
	} {
		if Parse(codes[0]).Like(Parse(codes[1])) != want {
			t.Errorf("%s like %s: want %t", codes[0], codes[1], want)
		}
	}
}

func TestDaysCountFrom1900WithItsFalseLeapDayOrFrom1904(t *testing.T) {
	for _, c := range []struct {
		day      float64
		date1904 bool
		want     string
	}{{1, false, "1900-01-01"}, {59, false, "1900-02-28"}, {61, false, "1900-03-01"}, {0, true, "1904-01-01"}, {43830, true, "2024-01-01"}} {
		date, _ := time.Parse(time.DateOnly, c.want)
		if got := Parse("yyyy-mm-dd").Number(c.day, c.date1904); got != c.want || Serial(date, c.date1904) != c.day {
			t.Errorf("day %v is %s, and %s is day %v", c.day, got, c.want, Serial(date, c.date1904))
		}
	}
}

func TestLettersInQuotesOrBracketsMakeNoDate(t *testing.T) {
	for code, want := range map[string]bool{"d/m/yy": true, "h:mm": true, `0 "days"`: false, "[Red]0": false, `0\m`: false, "General": false} {
		if Parse(code).IsDate() != want {
			t.Errorf("%s: a date is not %v", code, want)
		}
	}
}

func TestATextIsShownByItsOwnSection(t *testing.T) {
	for code, want := range map[string]string{"0.00": "Ann", `0;0;0;"by "@`: "by Ann", ";;;": ""} {
		if got := Parse(code).Text("Ann"); got != want {
			t.Errorf("%s shows %q", code, got)
		}
	}
}
