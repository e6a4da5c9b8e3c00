package styled

import (
	"math/rand/v2"
	"strings"
	"testing"

	"docket/themes"

	"github.com/charmbracelet/x/ansi"
)

func TestAFragmentMeasuresTheSameAsItsLine(t *testing.T) {
	theme, random := themes.New(true, themes.TrueColor), rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields("a 中 e\u0301 1\ufe0f\u20e3 कि क्षि กำ ☰ ❤\ufe0f 🇩🇪 👨\u200d👩\u200d👧 🙂 \x1b[2J \u202e \xff")
	for range 2000 {
		var text string
		for range 1 + random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		line := Plain(text)
		fragment := line.Fragment(theme)
		if loose, pinned := ansi.StringWidth(fragment), ansi.StringWidth(Pin(fragment)); loose != line.Width() || pinned != loose {
			t.Fatalf("%q takes %d cells, its fragment %d, and that pinned %d", text, line.Width(), loose, pinned)
		}
	}
}

func TestPinCountsColumnsFromTheStartOfTheRow(t *testing.T) {
	theme := themes.New(true, themes.Mono)
	row := "left│" + Plain("a🙂b").Fragment(theme)
	if got, want := Pin(row), "left│a\x1b[2X\x1b[7G🙂\x1b[9Gb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Pin(ansi.Truncate(row, 6, "")); got != "left│a" {
		t.Errorf("a glyph that was cut off left %q", got)
	}
}
