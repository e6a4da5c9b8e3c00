package demo

import (
	"slices"
	"testing"

	"docket/parsers"
)

func TestTheDeckEditChangesAChart(t *testing.T) {
	diff := parsers.Compare(parsers.Parse("board.pptx", boardDeck(false, false), parsers.Options{}), parsers.Parse("board.pptx", boardDeck(true, false), parsers.Options{}), false, parsers.Options{})
	var got []string
	for c := range diff.Changes() {
		if c.What == "chart" {
			got = append(got, c.Detail)
		}
	}
	if want := []string{"Revenue · Q3: 412 is now 431.", "Revenue · Q4: 428 is now 440."}; !slices.Equal(got, want) || len(diff.Unseen()) > 0 {
		t.Errorf("got %q, with %v unseen", got, diff.Unseen())
	}
}
