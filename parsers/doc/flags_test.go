package doc_test

import (
	"strings"
	"testing"

	"docket/parsers/doc"
)

func TestEveryFlagNeedsAttentionButDerivedAndTracked(t *testing.T) {
	for flags, want := range map[string]bool{
		"": false, "derived": false, "tracked": false,
		"hidden": true, "untracked": true, "tracked-accepted": true, "a-flag-of-tomorrow": true,
		"derived new-error": true, "tracked hidden": true,
	} {
		if got := (doc.Change{Flags: strings.Fields(flags)}).NeedsAttention(); got != want {
			t.Errorf("flags %q: needs attention is %v", flags, got)
		}
	}
}
