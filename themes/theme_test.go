package themes

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func start(theme *Theme, s Style) string {
	var b strings.Builder
	if theme.Start(&b, s) != (b.Len() > 0) {
		return "Start misreports what it wrote"
	}
	return b.String()
}

func TestSequences(t *testing.T) {
	style := Style{Ink: Added, Paper: AddedWord, Bold: true}
	for depth, want := range map[Depth]string{
		None:      "",
		Mono:      "\x1b[1;4;1m",
		Colors16:  "\x1b[92;1;4;1m",
		Colors256: "\x1b[38;5;114;48;5;22;1m",
		TrueColor: "\x1b[38;2;111;221;139;48;2;31;92;51;1m",
	} {
		theme := New(true, depth)
		if got := start(theme, style); got != want {
			t.Errorf("depth %d: got %q, want %q", depth, got, want)
		}
		if got := start(theme, Style{}); got != "" || theme.Escapes() != (depth != None) {
			t.Errorf("depth %d: plain text starts with %q, and Escapes is %v", depth, got, theme.Escapes())
		}
	}
}

func TestWhatCarriesMeaningShowsAtEveryDepth(t *testing.T) {
	for _, darkBackground := range []bool{true, false} {
		for depth := Mono; depth <= TrueColor; depth++ {
			for _, paper := range []Paper{AddedWord, RemovedWord, Cursor, IdleCursor, Selection, Match, Alert} {
				if start(New(darkBackground, depth), Style{Paper: paper}) == "" {
					t.Errorf("paper %d is invisible at depth %d", paper, depth)
				}
			}
		}
	}
}

// luminance is the relative luminance of a colour, as WCAG defines it.
func luminance(t *testing.T, rgb string) float64 {
	var channels [3]int
	if _, err := fmt.Sscanf(rgb, "#%02x%02x%02x", &channels[0], &channels[1], &channels[2]); err != nil {
		t.Fatalf("colour %q: %v", rgb, err)
	}
	total := 0.0
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		v := float64(channels[i]) / 255
		linear := math.Pow((v+0.055)/1.055, 2.4)
		if v <= 0.04045 {
			linear = v / 12.92
		}
		total += weight * linear
	}
	return total
}

func TestEveryInkCanBeReadOnEveryPaper(t *testing.T) {
	for _, c := range []struct {
		colors      palette
		text, plain string
	}{{dark, "#e0e0e0", "#1e1e1e"}, {light, "#1e1e1e", "#ffffff"}, {colorBlind(dark, true), "#e0e0e0", "#1e1e1e"}, {colorBlind(light, false), "#1e1e1e", "#ffffff"}} {
		c.colors.inks[Text].rgb, c.colors.papers[Plain].rgb = c.text, c.plain
		for ink := range inkCount {
			for paper := range paperCount {
				// Whole lines need the contrast of body text; a word picked out, less.
				least := 2.5
				if ink == Text || paper == Plain || paper == AddedLine || paper == RemovedLine || paper == Bar {
					least = 4.5
				}
				a, b := luminance(t, c.colors.inks[ink].rgb)+0.05, luminance(t, c.colors.papers[paper].rgb)+0.05
				if contrast := max(a, b) / min(a, b); contrast < least && ink != Border {
					t.Errorf("on %s, ink %d on paper %d has a contrast of %.1f", c.plain, ink, paper, contrast)
				}
			}
		}
	}
}
