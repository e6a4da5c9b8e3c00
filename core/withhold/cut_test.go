package withhold

import (
	"strings"
	"testing"
)

func TestACutLeavesNoPartOfWhatCouldBeRedacted(t *testing.T) {
	for _, secret := range []string{"ann.lee@example.com", "4111 1111 1111 1111", "+44 20 7946 0958"} {
		text := "Reach " + secret + " today"
		for limit := range len(text) + 1 {
			kept := Cut(text, limit)
			if inside := limit > len("Reach ") && limit < len("Reach "+secret); inside && kept != "Reach " || !inside && kept != text[:limit] {
				t.Errorf("%q cut at %d is %q", text, limit, kept)
			}
		}
	}
	if sums := strings.Repeat("1,250 ", 40); Cut(sums, 100) != sums[:100] {
		t.Error("ordinary figures were cut short")
	}
}
