package stop

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTextBytes bounds a summary, a note or a comment.
const MaxTextBytes = 1 << 20

// CheckText refuses a text over MaxTextBytes.
func CheckText(what, text string) error {
	if len(text) > MaxTextBytes {
		return Errorf(CodeLimit, "%s has %d bytes; the limit is 1 MiB", what, len(text))
	}
	return nil
}

// CheckLabel keeps a name fit to be a key, and to stand in a printed command.
func CheckLabel(what, label string) error {
	const longest = 200
	if strings.TrimSpace(label) == "" || len(label) > longest || !utf8.ValidString(label) ||
		strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return Errorf(CodeUsage, "%s must be 1 to %d bytes of visible text, not %q", what, longest, label[:min(len(label), longest)])
	}
	return nil
}
