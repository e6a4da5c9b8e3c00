package withhold

import (
	"strings"

	"docket/parsers"
)

// Cut returns at most limit bytes from the start of a text. It never ends inside
// something that a policy could redact, since half of that would not be recognised.
func Cut(text string, limit int) string {
	const reach = 256 // An email address is shorter.
	kept := parsers.Prefix(text, limit)
	from := max(0, len(kept)-reach)
	around := text[from:min(len(text), len(kept)+reach)]
	if len(kept) == len(text) || !strings.ContainsAny(around, "@0123456789") {
		return kept
	}
	for _, pattern := range patterns() {
		for _, at := range pattern.find.FindAllStringSubmatchIndex(around, -1) {
			if start, end := from+at[2], from+at[3]; start < len(kept) && len(kept) < end && pattern.confirm(text[start:end]) {
				kept = text[:start]
			}
		}
	}
	return kept
}
