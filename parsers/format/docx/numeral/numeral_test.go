package numeral

import "testing"

func TestNumbersAreSpelled(t *testing.T) {
	for _, c := range []struct {
		n            int
		format, want string
	}{
		{28, "lowerLetter", "bb"}, {3, "upperLetter", "C"}, {1994, "upperRoman", "MCMXCIV"}, {0, "lowerRoman", "0"}, {7, "decimalZero", "07"},
		{7, "001, 002, 003, ...", "007"}, {112, "ordinal", "112th"}, {22, "ordinal", "22nd"}, {121, "cardinalText", "One hundred twenty-one"},
		{12, "ordinalText", "Twelfth"}, {40, "ordinalText", "Fortieth"}, {6, "chicago", "††"}, {3, "decimalEnclosedCircle", "③"}, {21, "decimalEnclosedCircle", "21"},
		{4, "russianUpper", "Г"}, {2, "Α, Β, Γ, ...", "Β"}, {15, "hebrew1", "טו"}, {23, "decimalFullWidth", "２３"}, {20, "chineseCounting", "二十"},
		{115, "chineseCountingThousand", "一百一十五"}, {1005, "chineseCountingThousand", "一千〇五"}, {115, "japaneseCounting", "百十五"},
		{12, "chineseLegalSimplified", "壹拾贰"}, {3, "ideographTraditional", "丙"}, {15, "ganada", "가"}, {2, "irohaFullWidth", "ロ"}, {5, "none", ""},
	} {
		if got, known := Spell(c.n, c.format); got != c.want || !known {
			t.Errorf("%d in %s: got %q, %v, want %q", c.n, c.format, got, known, c.want)
		}
	}
	if got, known := Spell(5, "bahtText"); got != "5" || known {
		t.Errorf("an unknown format gave %q, %v", got, known)
	}
}
