package griddiff

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// extent is the cells that a rule covers, or that a chart, picture or shape lies over.
func extent(f *grid.Feature) []formula.Area {
	if f.Box != nil {
		return []formula.Area{f.Box.Area()}
	}
	return f.Areas
}

// compareOrder tells of the rules, and of the things that float, that share a cell and have changed places.
func (c *featureComparer) compareOrder(home *SheetDiff, pairs [][2]*grid.Feature) {
	for _, ofRules := range []bool{true, false} {
		ranked := slices.DeleteFunc(slices.Clone(pairs), func(p [2]*grid.Feature) bool {
			return ofRules && p[New].What != grid.WhatCondition || !ofRules && p[New].Box == nil
		})
		slices.SortStableFunc(ranked, func(a, b [2]*grid.Feature) int { return cmp.Compare(a[Old].Rank, b[Old].Rank) })
		if slices.IsSortedFunc(ranked, func(a, b [2]*grid.Feature) int { return cmp.Compare(a[New].Rank, b[New].Rank) }) {
			continue
		}
		c.ledger.trace(grid.TraceRanges)
		c.findSwaps(home, ranked, ofRules)
	}
}

// findSwaps takes pairs in their old order. Of two rules that do the same, it makes no difference which wins.
func (c *featureComparer) findSwaps(home *SheetDiff, ranked [][2]*grid.Feature, ofRules bool) {
	budget := 1 << 22
	for j, later := range ranked {
		for _, earlier := range ranked[:j] {
			a, b := earlier[New], later[New]
			budget -= 1 + len(a.Areas)*len(b.Areas)
			if budget < 0 {
				c.reports = append(c.reports, featureReport{home: home, subject: "the order of rules or shapes", said: " changed.",
					Change: doc.Change{Op: doc.OpChange, What: b.What, Locator: home.Sheet().All().Locator()}})
				return
			}
			shared, meet := sharedArea(extent(a), extent(b))
			if a.Rank <= b.Rank || !meet || ofRules && !a.Relative && a.Rest.Sum() == b.Rest.Sum() && sameTraits(a, b) {
				continue
			}
			r := featureReport{home: home, subject: "the order of conditional formats", Change: doc.Change{Op: doc.OpChange, What: b.What, Locator: home.Sheet().Locator(shared)}}
			r.Before, r.After, r.where = a.Describe(), b.Describe(), " at "+r.Locator
			r.said = fmt.Sprintf(" changed: “%s” now comes before “%s”, and wins where both hold.", brief(r.After), brief(r.Before))
			if !ofRules {
				r.subject, r.said = "the order of what lies over the cells", fmt.Sprintf(" changed: %s now lies on top of %s.", named(a), named(b))
			}
			c.reports = append(c.reports, r)
			break
		}
	}
}

func sharedArea(these, those []formula.Area) (formula.Area, bool) {
	for _, a := range these {
		for _, b := range those {
			if a.Meets(b) {
				return formula.Area{Top: max(a.Top, b.Top), Left: max(a.Left, b.Left), Bottom: min(a.Bottom, b.Bottom), Right: min(a.Right, b.Right)}, true
			}
		}
	}
	return formula.Area{}, false
}

// named tells something that floats from the others.
func named(f *grid.Feature) string {
	name := featureNoun(f) + " at " + f.Areas[0].String()
	if f.What == grid.WhatShape && f.Text != "" {
		name += " (" + brief(f.Words()) + ")"
	}
	return name
}
