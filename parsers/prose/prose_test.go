package prose_test

import (
	"strings"
	"testing"

	"docket/parsers/prose"
)

func TestWording(t *testing.T) {
	letters := strings.Fields("a b c d")
	for _, c := range [][2]string{
		{prose.Capital("row 2"), "Row 2"}, {prose.Capital("été"), "été"}, {prose.Capital(""), ""},
		{prose.Count(1, "cell"), "1 cell"}, {prose.Count(0, "cell"), "0 cells"},
		{prose.Series(nil, 2), ""}, {prose.Series(letters[:1], 2), "a"},
		// To count one thing would take longer than to name it.
		{prose.Series(letters[:3], 2), "a, b and c"}, {prose.Series(letters, 2), "a, b and 2 more"},
		{prose.List(letters, 4), "a, b, c, d"}, {prose.List(letters, 3), "a, b, c and 1 more"},
		{prose.Quote("terms"), "“terms”"}, {prose.Quote(strings.Repeat("é", 61)), "“" + strings.Repeat("é", 60) + "…”"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
