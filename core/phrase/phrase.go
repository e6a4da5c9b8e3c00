// Package phrase has the small pieces of wording that messages share.
package phrase

import (
	"fmt"
	"strings"

	"docket/core/withhold"
)

// Plural returns "1 file" or "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Preview is the start of a text, on one line.
func Preview(text string) string {
	const longest = 120
	line := strings.Join(strings.Fields(withhold.Cut(text, 8*longest)), " ")
	if len(line) > longest || len(text) > 8*longest {
		return withhold.Cut(line, longest) + "…"
	}
	return line
}
