package item

import (
	"testing"

	"docket/core/figures"
	"docket/core/stored"
)

func TestAnEditWithADoubtfulFigureIsNotClean(t *testing.T) {
	it := &Item{Kind: stored.KindEdit, Status: stored.Pending, Edit: &Edit{Figures: &figures.Report{Traced: 2, Computed: 1}}}
	if why := it.WhyNotClean(); why != "" {
		t.Errorf("with none: %s", why)
	}
	if it.Figures.Doubtful = 1; it.WhyNotClean() != "a figure is doubtful" {
		t.Errorf("with one: %q", it.WhyNotClean())
	}
}
