package styled

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"docket/themes"
)

var samples = []struct {
	text, safe string
	width      int
}{
	{"plain", "plain", 5},
	{"\x1b[2J", "‹ESC›[2J", 8},
	{"\u009b2J", "‹U+009B›2J", 10},
	{"a\r\nb\t", "a‹CR›↵b⇥", 8},
	{"\x00\x7f", "‹^@›‹U+007F›", 12},
	{"\xff\xe4\xb8", "‹xFF›‹xE4›‹xB8›", 15},
	{"a\u202eb", "a‹U+202E›b", 10},
	{"a\u200bb\u00ad", "a‹U+200B›b‹U+00AD›", 18},
	{"a\u200db", "a‹U+200D›b", 10},
	{"a\U000e0041", "a‹U+E0041›", 10},
	{"a\ufe0f", "a‹U+FE0F›", 9},
	{"\u3164", "‹U+3164›", 8},
	{"\u0301a", "‹U+0301›a", 9},
	{"e" + strings.Repeat("\u0301", 10), "e" + strings.Repeat("\u0301", 9) + "‹U+0301›", 9},
	{"cafe\u0301", "cafe\u0301", 4},
	{"中文한글", "中文한글", 8},
	{"👩\u200d💻🇩🇪👍🏽❤\ufe0f", "👩\u200d💻🇩🇪👍🏽❤\ufe0f", 8},
	{"a⸺b", "a⸺b", 3},
}

func TestSafe(t *testing.T) {
	for _, c := range samples {
		if got, width := Safe(c.text), Width(c.text); got != c.safe || width != c.width {
			t.Errorf("%+q: got %q, %d wide; want %q, %d wide", c.text, got, width, c.safe, c.width)
		}
	}
}

func TestTheQuickWayAgreesWithTheFullOne(t *testing.T) {
	for r := range rune(0x10000) {
		if width := commonWidth(r); width > 0 {
			g, _ := firstGlyph(string(r))
			if g != (glyph{text: string(r), width: width}) || uniseg.GraphemeClusterCount("a"+string(r)+"a") != 3 {
				t.Errorf("%U is %+v, or joins its neighbours", r, g)
			}
		}
	}
}

func texts(rows []Line) []string {
	out := make([]string, len(rows))
	for i, r := range rows {
		out[i] = r.String()
	}
	return out
}

func TestFitting(t *testing.T) {
	line := Plain("ab").Add("中文", themes.Added.Style())
	for _, c := range []struct {
		got  Line
		want string
	}{
		{line.Cut(1, 4), "b中"},
		{line.Cut(3, 5), "  "},
		{line.Cut(4, 99), "文"},
		{line.Truncate(4), "ab …"},
		{line.Truncate(0), ""},
		{line.Fit(8), "ab中文  "},
		{line.FitRight(8), "  ab中文"},
		{Spread(line, Plain("x"), 9), "ab中文  x"},
		{Spread(line, Plain("x"), 5), "ab… x"},
		{line.Fit(9).TrimRight(), "ab中文"},
		{line.Fit(7).On(themes.Bar).TrimRight(), "ab中文 "},
	} {
		if c.got.String() != c.want || c.got.Width() != Width(c.want) {
			t.Errorf("got %q, %d wide; want %q", c.got, c.got.Width(), c.want)
		}
	}
	if got := texts(Block([]Line{line}, 3, 2)); !slices.Equal(got, []string{"ab…", "   "}) {
		t.Errorf("got block %q", got)
	}
}

func TestWrapping(t *testing.T) {
	for text, want := range map[string][]string{
		"":              {""},
		"one two three": {"one two ", "three"},
		"abcdefghij":    {"abcdefgh", "ij"},
		"a 一二三四五":       {"a 一二三", "四五"},
		"一二三word":       {"一二三", "word"},
		"a\r\n\nb":      {"a", "", "b"},
	} {
		if got := texts(Paragraphs(text, themes.Style{}, 8)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestHighlight(t *testing.T) {
	for _, c := range [][3]string{
		{"Total total", "TOTAL", "[Total] [total]"},
		{"İİ x", "x", "İİ [x]"},
		{"e\u0301中文中文中文e", "e", "[e\u0301]中文中文中文[e]"},
		{"a\x1bb", "\x1b", "a[‹ESC›]b"},
		{"abc", "x", "abc"},
	} {
		got := ""
		for _, s := range Plain(c[0]).Highlight(c[1]).spans {
			if s.style.Paper == themes.Match {
				s.text = "[" + s.text + "]"
			}
			got += s.text
		}
		if got != c[2] {
			t.Errorf("%q in %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestLinesAreValues(t *testing.T) {
	base := Plain("a").Add("b", themes.Style{}).Add("c", themes.Style{})
	first := base.Add("1", themes.Style{})
	base.Add("2", themes.Style{})
	base.On(themes.Bar)
	if first.String() != "abc1" || base.spans[0].style != (themes.Style{}) {
		t.Errorf("got %+v from %+v", first, base)
	}
}

func TestRender(t *testing.T) {
	line := Plain("a").Add("👍", themes.Text.Bold()).Add("\a", themes.Style{})
	for depth, want := range map[themes.Depth]string{
		themes.None:     "a👍‹^G›",
		themes.Colors16: "a\x1b[1m\x1b[2X👍\x1b[4G\x1b[0m\x1b[93m‹^G›\x1b[0m",
	} {
		if got := line.Render(themes.New(true, depth)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// checkText holds what is true of any text, however it is cut, wrapped or lit.
func checkText(t *testing.T, text, query string, size uint8) {
	t.Helper()
	safe, line, width := Safe(text), Plain(text), 2+int(size%20)
	unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	if !utf8.ValidString(safe) || strings.ContainsFunc(safe, unsafe) || (safe == "") != (text == "") {
		t.Fatalf("%+q is made safe as %+q", text, safe)
	}
	if line.String() != safe || line.Width() != Width(text) {
		t.Fatalf("%+q makes the line %+q, %d wide", text, line, line.Width())
	}
	if lit := line.Highlight(query); lit.String() != safe || lit.Width() != line.Width() {
		t.Fatalf("lighting %+q in %+q gives %+q", query, text, lit)
	}
	if fitted := line.Cut(int(size/20), line.Width()).Fit(width); fitted.Width() != width || !utf8.ValidString(fitted.String()) {
		t.Fatalf("%+q is fitted to %d as %+q", text, width, fitted)
	}
	rows := line.Wrap(width)
	if whole := Join(rows...); whole.String() != safe || whole.Width() != line.Width() ||
		slices.ContainsFunc(rows, func(r Line) bool { return r.Width() > width }) {
		t.Fatalf("%+q is wrapped to %d as %+q", text, width, texts(rows))
	}
}

func TestAnyMixOfSamples(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	piece := func() string {
		text := samples[r.IntN(len(samples))].text + " "
		from := r.IntN(len(text))
		return text[from : from+1+r.IntN(len(text)-from)]
	}
	for range 5000 {
		query := piece()
		checkText(t, piece()+query+piece()+piece(), query, uint8(r.Uint32()))
	}
}

func FuzzSafe(f *testing.F) {
	for i, c := range samples {
		f.Add(c.text, "a", uint8(i))
	}
	f.Fuzz(checkText)
}
