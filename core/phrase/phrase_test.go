package phrase

import (
	"strings"
	"testing"
)

func TestAPreviewIsOneShortLineThatSaysWhenItIsCut(t *testing.T) {
	for text, want := range map[string]string{
		"Two\n\tlines":                                 "Two lines",
		strings.Repeat("é", 100):                       strings.Repeat("é", 60) + "…",
		"a" + strings.Repeat(" ", 2000) + "b":          "a…",
		strings.Repeat("x", 110) + " ann@example.com!": strings.Repeat("x", 110) + " …",
	} {
		if got := Preview(text); got != want {
			t.Errorf("%.20q gave %q, want %q", text, got, want)
		}
	}
}
