package styled_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/diffview/styled"
)

func TestASCIIKeepsWordsApartAndWidthsTrue(t *testing.T) {
	styled.UseASCII(true)
	defer styled.UseASCII(false)
	for text, want := range map[string]string{
		"┌─┬┐│ ▸ ✓ “a” ≈ → ╭": `+-++| > v "a" = > +`,
		"résumé":           "r<e'>sum<e'>",
		"e\u0301":          "e<U+0301>",
		"£5 €5 ß":          "<GBP>5 <EUR>5 <ss>",
		"p\u0430y 中🙂":      "p<U+0430>y <U+4E2D><U+1F642>",
		"a\u00a0b":         "a<U+00A0>b",
		"\x1b\n\u202e\xff": `<ESC>\<U+202E><xFF>`,
		"wait…":            "wait...",
	} {
		if line := styled.Plain(text); line.String() != want || line.Width() != len(want) || styled.Width(text) != len(want) || styled.Safe(text) != want {
			t.Errorf("%q is %q, %d wide; want %q", text, line.String(), line.Width(), want)
		}
	}
	if got := styled.Plain("12,345").Truncate(4).String(); got != "12,>" {
		t.Errorf("a cut row is %q", got)
	}
}

func TestEverySignThatIsDrawnHasAStandIn(t *testing.T) {
	styled.UseASCII(true)
	defer styled.UseASCII(false)
	var sources []string
	for _, pattern := range []string{"tui/*.go", "tui/*/*.go", "diffview/*.go", "diffview/*/*.go", "cli/*.go"} {
		found, _ := filepath.Glob("../../" + pattern)
		sources = append(sources, found...)
	}
	if len(sources) < 50 {
		t.Fatalf("only %d files were found", len(sources))
	}
	for _, name := range sources {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "styled") {
			continue
		}
		for _, r := range string(text) {
			// The full-width forms are only ever looked for.
			if r > 0x7f && r < 0xff00 && strings.HasPrefix(styled.Safe(string(r)), "<U+") {
				t.Errorf("%s draws %c, which needs a place in standIn", name, r)
			}
		}
	}
}
