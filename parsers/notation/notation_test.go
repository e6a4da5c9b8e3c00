package notation

import (
	"slices"
	"strings"
	"testing"
)

// spans reads "10|^2|-gone": | parts the spans, and ^, _ and - at the start of one raise, lower and strike it.
func spans(source string) (all []Span) {
	for text := range strings.SplitSeq(source, "|") {
		var s Span
		text, s.Struck = strings.CutPrefix(text, "-")
		if rest, ok := strings.CutPrefix(text, "^"); ok {
			text, s.Level = rest, Raised
		} else if rest, ok := strings.CutPrefix(text, "_"); ok {
			text, s.Level = rest, Lowered
		}
		s.Text = text
		all = append(all, s)
	}
	return all
}

func TestWrite(t *testing.T) {
	for source, want := range map[string]string{
		"10|^2| m": "10² m", "H|_2|O": "H₂O", "10|^−|^3": "10⁻³", "fee|^a": "fee^(a)", "x|_i|_j": "x_(ij)", "7|^1,2 |so": "7^(1,2) so",
		"1|^st| May": "1st May", "Acme|^®": "Acme®", "a|^st": "a^(st)", "5|^ |6": "5 6",
		"shall |-not |go": "shall ~~not~~ go", "-10|-^2": "~~10²~~", "-x|-^n| y": "~~x^(n)~~ y", "a|- |b": "a b",
	} {
		if got := Write(spans(source)); got != want {
			t.Errorf("%s is written %q, want %q", source, got, want)
		}
	}
	if got := Pieces(spans("a |-b||-c")); !slices.Equal(got, []string{"a ", "~~b", "", "c~~"}) {
		t.Errorf("pieces: %q", got)
	}
}

func TestRead(t *testing.T) {
	for _, c := range [][3]string{
		{"10|^6| units", "10⁷ units", "10|^7| units"},
		{"10|^6| units", "106 units", "106 units"},
		{"10|^−6| of m²", "20⁻⁶ of m²", "20|^−6| of m²"},
		{"fee|^a)| due", "fees^(a)) due", "fees|^a)| due"},
		{"x|_i| (so)", "y_(j(k)) (so)", "y|_j(k)| (so)"},
		{"1|^st| and 4th", "22nd and 4th", "22|^nd| and 4th"},
		{"Acme|^®| Ltd", "Apex® Ltd", "Apex|^®| Ltd"},
		{"shall |-not |go", "must ~~not~~ go", "must |-not |go"},
		{"shall |-not |go", "shall not go", "shall not go"},
		{"shall |-not |go", "~~shall~~ not go", "-shall| not go"},
		{"a ~~b~~ |-c", "a ~~b~~ ~~d~~", "a ~~b~~ |-d"},
		{"plain", "~~a~~ 2^(n) m²", "~~a~~ 2^(n) m²"},
		{"m|^2", "~~m~~²", "~~m~~|^2"},
	} {
		if got := Read(spans(c[0]), c[1]); !slices.Equal(got, spans(c[2])) {
			t.Errorf("%q over %s reads %v, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestParts(t *testing.T) {
	text := "5² ~~9^(a)~~"
	var got []string
	for _, p := range Parts(text) {
		if !p.Sign {
			got = append(got, Write([]Span{{Plain(text[p.Start:p.End]), p.Style}}))
		}
	}
	if want := []string{"5", "²", " ", "~~9~~", "~~^(a)~~"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for text, want := range map[string]string{text: "52 9a", "a ~~ b ~~ c^(": "a ~~ b ~~ c^(", "~~~~~~": "~~~~~~"} {
		if got := Plain(text); got != want {
			t.Errorf("%q is plainly %q, want %q", text, got, want)
		}
	}
}

func FuzzWhatIsSetReadsBack(f *testing.F) {
	f.Add("a |-b |^2|_i", "a ~~bc~~ ³_(j)")
	f.Fuzz(func(t *testing.T, source, text string) {
		old := spans(strings.ToValidUTF8(source, ""))
		if got := Write(Read(old, Write(old))); got != Write(old) {
			t.Errorf("%q reads back as %q", Write(old), got)
		}
		Read(old, text)
		Parts(text)
	})
}
