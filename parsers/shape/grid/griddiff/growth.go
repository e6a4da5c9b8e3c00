package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/shape/grid"
)

// explainGrowth names the tables that were there before, and now end in some added rows.
// Such a table still holds its old cells, and so is no change of its own.
func (s *SheetDiff) explainGrowth(first, last int) string {
	if !s.Both() {
		return ""
	}
	var said []string
	for _, table := range s.diff.Books[New].Definitions() {
		if table.Sheet != s.Sheets[New] || table.Table == nil || table.Areas[0].Bottom < first || table.Areas[0].Bottom > last {
			continue
		}
		if slices.ContainsFunc(s.Sheets[Old].Features, func(old grid.Feature) bool {
			return old.Table != nil && old.Name == table.Name && s.SameArea(old.Areas[0], table.Areas[0])
		}) {
			said = append(said, fmt.Sprintf("The table %s grows to %s.", table.Name, table.Areas[0]))
		}
	}
	slices.Sort(said)
	return sentences(said...)
}
