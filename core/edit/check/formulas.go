package check

import (
	"fmt"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/parsers/shape/grid/griddiff"
)

// formulasCovered counts the formulas that an edit reaches, and names those whose results are not known.
func formulasCovered(files []item.FileDiff) (covered string, left []string) {
	var reached, saved, tried int
	for _, f := range files {
		diff, ok := f.Diff.Content.(*griddiff.Diff)
		if !ok {
			continue
		}
		c := diff.Coverage()
		reached, saved, tried = reached+c.Reached, saved+c.Saved, tried+c.Tried
		if c.Unknown == 0 {
			continue
		}
		var causes []string
		for _, gap := range c.Gaps {
			causes = append(causes, place.Name(f.Path, gap.Locator())+" "+gap.Reason)
		}
		left = append(left, fmt.Sprintf("%s. That leaves %d of %s for the reviewer to check in a spreadsheet program",
			strings.Join(causes, "; "), c.Unknown, phrase.Plural(c.Reached, "affected result")))
	}
	var parts []string
	add := func(n int, how string) {
		if n > 0 {
			parts = append(parts, phrase.Plural(n, "formula")+" "+how)
		}
	}
	add(reached-saved-tried, "checked")
	add(saved, "as a spreadsheet program saved them")
	add(tried, "tried for today's date, or one random draw, only")
	if reached == 0 {
		return "no formula affected", left
	}
	return strings.Join(parts, "; "), left
}
