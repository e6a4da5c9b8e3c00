package numfmt

import (
	"testing"
	"time"
)

func TestDatesKeepTheirEra(t *testing.T) {
	for _, c := range [][3]string{
		{`[$-411]ggge"年"m"月"d"日"`, "2019-04-30", "平成31年4月30日"}, {`[$-411]ggge"年"m"月"d"日"`, "2019-05-01", "令和1年5月1日"},
		{`[$-ja-JP-x-gannen]ggge"年"m"月"`, "2019-05-01", "令和元年5月"}, {`[$-411]gee\.mm\.dd(aaa)`, "1989-01-07", "S64.01.07(土)"},
		{`[$-411]gge-m-d`, "1926-12-24", "大15-12-24"}, {`[$-411]rr/m`, "2025-12-09", "令和07/12"}, {`[$-411]yy/m`, "2025-12-09", "25/12"},
		{`[$-404]e/m/d`, "2024-02-29", "113/2/29"}, {`[$-zh-TW]gge"年"`, "1912-01-01", "民國1年"},
		{`[$-107041E]d/m/yyyy`, "2024-02-29", "29/2/2567"}, {`[$-th-TH,107]d mmm yy`, "2024-02-29", "29 Feb 67"}, {`d/m/bbbb`, "2000-01-01", "1/1/2543"},
		{`[$-50412]yyyy-m-d`, "2025-12-09", "4358-12-9"},
		{`B2dd/mm/yyyy`, "2025-12-09", "19/06/1447"}, {`[$-1060401]d mmmm yyyy`, "2023-07-18", "1 Muharram 1445"}, {`[$-60401]d/m/yy`, "2024-07-06", "30/12/45"},
		{`B1d/m/yyyy`, "2025-12-09", "9/12/2025"}, {`e/m/d`, "2025-12-09", "2025/12/9"},

		// What cannot be shown in its own calendar is shown plainly in the Gregorian.
		{`[$-1170401]B2dd/mm/yy`, "2025-12-09", "2025-12-09"}, {`[$-8040D]d/m/yy h:mm`, "2025-12-09", "2025-12-09 0:00"}, {`[$-fa-IR,16]mmmm`, "2025-12-09", "2025-12-09"},
		{`ggge"年"`, "2025-12-09", "2025-12-09"}, {`[$-404]e/m/d`, "1905-03-04", "1905-03-04"}, {`[$-30411]yy/m/d`, "2025-12-09", "2025/12/9"},
		{Builtin(57), "2025-12-09", "2025-12-09"}, {Builtin(81), "2025-12-09", "2025-12-09"},
	} {
		date, _ := time.Parse(time.DateOnly, c[1])
		for _, date1904 := range []bool{false, true} {
			if got := Parse(c[0]).Number(Serial(date, date1904), date1904); got != c[2] || !Parse(c[0]).IsDate() {
				t.Errorf("%s as %s is %q, not %q", c[1], c[0], got, c[2])
			}
		}
	}
}

func TestALocaleMakesNoDateOfANumber(t *testing.T) {
	for code, want := range map[string]string{
		`[$¥-411]#,##0.0`: "¥0.5", `[$-411]General`: "0.5", `[$-411]0.0E+00`: "5.0E-01", `0.0 kg`: "0.5 kg", `[$-1170401]h:mm`: "12:00", Builtin(55): "12:00:00",
	} {
		if got := Parse(code).Number(0.5, false); got != want {
			t.Errorf("%s shows %q, not %q", code, got, want)
		}
	}
}
