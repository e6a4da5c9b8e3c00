package textview

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/text"
	"docket/themes"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

func parse(t testing.TB, data string) *text.Document {
	t.Helper()
	d, err := text.Parse([]byte(data), "")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func compare(t testing.TB, before, after string) *text.Diff {
	t.Helper()
	return text.Compare(parse(t, before), parse(t, after))
}

func open(t testing.TB, before, after string, width, height int, options view.Options) view.View {
	t.Helper()
	v := New(compare(t, before, after), "notes.txt")
	v.Layout(width, height, options)
	return v
}

func plain(rows []styled.Line) string {
	var b strings.Builder
	for _, r := range rows {
		b.WriteString(strings.TrimRight(r.String(), " ") + "\n")
	}
	return b.String()
}

func screen(v view.View) string { return plain(v.Render(true)) }

func printed(v view.View, width int) string {
	return plain(slices.Collect(v.Print(width, view.Options{})))
}

// cursorRow returns the screen row that the cursor is on.
func cursorRow(t testing.TB, v view.View) string {
	t.Helper()
	for row := range strings.Lines(screen(v)) {
		if strings.HasPrefix(row, "▸") {
			return row
		}
	}
	t.Fatalf("no cursor in\n%s", screen(v))
	return ""
}

// styledAs returns the cells of a frame whose style passes a test, with a space between stretches.
func styledAs(rows []styled.Line, test func(themes.Style) bool) string {
	var b strings.Builder
	for _, r := range rows {
		for x := range r.Width() {
			cell, passes := r.Cut(x, x+1), false
			cell.Restyle(func(s themes.Style) themes.Style { passes = test(s); return s })
			if passes {
				b.WriteString(cell.String())
			} else {
				b.WriteString(" ")
			}
		}
		b.WriteString(" ")
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

func onPaper(v view.View, paper themes.Paper) string {
	return styledAs(v.Render(true), func(s themes.Style) bool { return s.Paper == paper })
}

func numbered(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "item %d.\n", i+1)
	}
	return b.String()
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func wantIn(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func policy(t testing.TB) *text.Diff {
	const head = "# Travel policy\n\nApplies to all staff.\nOwner: Finance\nReviewed each year.\n\n## Hotels\n\n"
	middle := strings.Repeat("\n## Trains\n\nBook standard class.\n", 4)
	return compare(t,
		head+"Hotels may cost up to **180** a night, breakfast included, in every city but London, where the limit is 240.\n"+
			"酒店每晚最多一百八十元 🏨\nMinibar bills are repaid.\n"+middle+"\n\tTaxis need a receipt.\nAsk first.\n",
		head+"Book two weeks ahead.\nHotels may cost up to **195** a night, breakfast included, in every city but London, where the limit is 260.\n"+
			"酒店每晚最多一百九十五元 🏨\n"+middle+"\n    Taxis need a receipt.  \nAsk \x1b[8mfirst.\n")
}

func TestGoldenFrames(t *testing.T) {
	frame := func(width, height int, options view.Options) string {
		v := New(policy(t), "policy.md")
		v.Layout(width, height, options)
		v.Mark([]view.Anchor{{Locator: "L10"}, {Locator: "L11", Old: true}})
		return screen(v)
	}
	for name, got := range map[string]string{
		"split":   frame(100, 24, view.Options{Split: true, Wrap: true}),
		"unified": frame(78, 14, view.Options{}),
		"narrow":  frame(16, 10, view.Options{Split: true, Wrap: true}),
		"pipe":    printed(New(policy(t), "policy.md"), 0),
	} {
		path := filepath.Join("testdata", name+".golden")
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s (%v): got\n%s\nwant\n%s", name, err, got, want)
		}
	}
}

func TestWhatIsHardToSeeIsShown(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a", "a  ", "- 1 a\n+ 1 a··\n"},
		{"\ta", "    a", "- 1 →   a\n+ 1 ····a\n"},
		{"a b", "a  b", "- 1 a·b\n+ 1 a··b\n"},
		{"a b", "a\u00a0b", "- 1 a·b\n+ 1 a‹U+00A0›b\n"},
		{"ab\n", "a\rb\n", "- 1 ab\n+ 1 a‹CR›b\n"},
		{"", "\x1b[2J\u202e\u200b \n", "+ 1 ‹ESC›[2J‹U+202E›‹U+200B›·\n"},
		{"a\tb\nc", "a\tb\nd", "  1 a   b\n- 2 c\n+ 2 d\n"},
		{"a\r\n", "a\n", "The text of every line is the same.\n"},
		{"", "", "The file is empty.\n"},
	} {
		wantText(t, c.after, printed(New(compare(t, c.before, c.after), "a.txt"), 0), c.want)
	}
}

func TestAPaneWithNoChangedLineSaysSo(t *testing.T) {
	wantIn(t, screen(open(t, numbered(40), "\ufeff"+numbered(40), 60, 5, view.Options{})), "every line is the same", "⋯ 40 unchanged lines")
	wantIn(t, screen(NewSource(parse(t, ""), "a.txt")), "The file is empty.")
}

func TestChangedWordsArePickedOut(t *testing.T) {
	v := open(t, "Hosting costs 18,400 a year", "Hosting costs 19,150 a month", 100, 3, view.Options{Split: true})
	wantText(t, "old", onPaper(v, themes.RemovedWord), "18,400 year")
	wantText(t, "new", onPaper(v, themes.AddedWord), "19,150 month")
}

func TestBothSidesStayInLine(t *testing.T) {
	before := "中文字符 a\n👩\u200d💻 🇩🇪 a\ncafe\u0301 a\n\tx\ty a\n" + strings.Repeat("宽", 40) + "\n"
	for _, wrap := range []bool{false, true} {
		v := open(t, before, strings.ReplaceAll(before, " a", " b"), 61, 5, view.Options{Split: true, Wrap: wrap})
		for _, row := range v.Render(true) {
			if left, _, _ := strings.Cut(row.String(), "│"); styled.Width(left) != 30 {
				t.Errorf("the divider is at %d in %q", styled.Width(left), row)
			}
		}
	}
}

func TestOneVersionTakesTheWholeWidth(t *testing.T) {
	d := parse(t, "a\n")
	for want, v := range map[string]view.View{
		"▸ + 1 a\n": New(text.Compare(nil, d), "a.txt"),
		"▸ - 1 a\n": New(text.Compare(d, nil), "a.txt"),
		"▸ 1 a\n":   NewSource(d, "a.txt"),
	} {
		v.Layout(100, 1, view.Options{Split: true})
		wantText(t, "frame", screen(v), want)
	}
}

func TestAHugeLineOpensAtItsChange(t *testing.T) {
	for _, filler := range []string{"lorem ipsum ", "QUJDREVG", "文字没有空格"} {
		half := strings.Repeat(filler, 2_500_000/len(filler))
		before, after := half+"=apple="+half, half+"=melon="+half
		for _, options := range []view.Options{{}, {Wrap: true}, {Split: true}, {Split: true, Wrap: true}} {
			v := open(t, before, after, 100, 14, options)
			wantIn(t, cursorRow(t, v), "apple")
			wantIn(t, screen(v), "melon", "unchanged characters")
		}
		for _, width := range []int{0, 120} {
			out := printed(New(compare(t, before, after), "data.json"), width)
			wantIn(t, out, "apple", "melon", "unchanged characters")
			if len(out) > 1000 {
				t.Errorf("printed %d bytes", len(out))
			}
		}
	}
}
