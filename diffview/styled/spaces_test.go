package styled

import (
	"testing"

	"docket/themes"
)

func TestAChangedSpaceOfAnotherKindCanBeSeen(t *testing.T) {
	if got := Revealed("1\u2009m"); got != "1‹U+2009›m" {
		t.Errorf("got %q", got)
	}
	var b Builder
	b.Add("a\u00a0b ", themes.Style{})
	b.AddChanged("c\u00a0d\u202fe\u2011f\u200bg\u00adh i", themes.Style{})
	if got, want := b.Line().String(), "a\u00a0b c‹U+00A0›d‹U+202F›e‹U+2011›f‹U+200B›g‹U+00AD›h i"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
