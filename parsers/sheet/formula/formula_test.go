package formula

import (
	"strings"
	"testing"
)

func TestFillingMovesWhatIsNotFixed(t *testing.T) {
	for code, want := range map[string]string{
		"SUM(Sheet1:Sheet3!A1,A1:S!A2)":    "=SUM(Sheet1:Sheet3!B3,B3:S!B4)",
		"A1+$A1+A$1+$A$1":                  "=B3+$A3+B$1+$A$1",
		"SUM('Q3 plan'!A1:B2,C:C,4:4)":     "=SUM('Q3 plan'!B3:C4,D:D,6:6)",
		`LOG10(A1)&"A1"&Sales[A1]&Rate_1`:  `=LOG10(B3)&"A1"&Sales[A1]&Rate_1`,
		"_xlfn.XLOOKUP(A1,Jan:Dec!A1,1E5)": "=XLOOKUP(B3,Jan:Dec!B3,1E5)",
	} {
		if got := Parse(code, 0, 0).Text(2, 1); got != want {
			t.Errorf("%s fills as %s, not %s", code, got, want)
		}
	}
}

func TestLike(t *testing.T) {
	f := Parse("SUM(A1:B1)*$C$1", 0, 3)
	if !f.Like(Parse("sum( a5:b5 ) * $C$1", 4, 3)) || f.Like(Parse("SUM(A5:B5)*$C$5", 4, 3)) || f.Like(Parse("SUM(A5:B5)+$C$1", 4, 3)) {
		t.Error("only a filled copy is like its formula")
	}
}

func TestTableItems(t *testing.T) {
	if got := strings.Join(TableItems("T[[#This Row],[a'[1']]:[b]]"), "|"); got != "#This Row|a[1]|b" {
		t.Error(got)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add(`IF('a''b'!$A$1>=1e-3,[1]S!B:B,T[[#All],[x]])&"q""q"&#REF!A1`)
	f.Fuzz(func(t *testing.T, code string) {
		var joined strings.Builder
		for token := range Tokens(code) {
			joined.WriteString(token.Prefix + token.Text)
		}
		Parse(code, 5, 5).Text(9, 1)
		if joined.String() != code {
			t.Errorf("the tokens of %q join as %q", code, joined.String())
		}
	})
}
