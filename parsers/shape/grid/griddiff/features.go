package griddiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// A featureComparer compares all that two workbooks hold besides their cells.
type featureComparer struct {
	*Diff
	ledger  accountant
	reports []featureReport
	counts  [2]map[string]int
	// paper is what a program gave the sheets that had no page setup.
	paper string
}

func (d *Diff) compareFeaturesAndParts() {
	if d.Books[Old] == d.Books[New] {
		return
	}
	d.compareDialects()
	c := &featureComparer{Diff: d, ledger: d.newAccountant()}
	if before, after := d.Books[Old], d.Books[New]; d.Both() && before.File != nil && after.File != nil {
		c.compareFeatures(nil, [2][]grid.Feature{before.Features, after.Features})
		c.checkRest(nil, before.Rest, after.Rest)
		c.checkTheme(before, after)
	} else if after != nil {
		c.compareFeatures(nil, [2][]grid.Feature{New: after.Features})
		c.ledger.Whole(wholeFile, doc.OpAdd, after.Rest)
	}
	for _, s := range d.Sheets {
		if s.Sheets[New] == nil {
			continue
		}
		features := [2][]grid.Feature{New: s.Sheets[New].Features}
		if s.Both() {
			features[Old] = s.Sheets[Old].Features
		}
		c.compareFeatures(s, features)
		s.compareCellRests()
		c.checkSheet(s)
	}
	c.tellReports()
	d.noteRoundedTimes()
	if note, ok := d.formattingNote(); ok {
		d.notes = append(d.notes, note)
	}
	told := len(d.notes) > 0 || slices.ContainsFunc(d.Sheets, func(s *SheetDiff) bool { return len(s.typed)+len(s.lineAndFeatureEdits)+len(s.restated) > 0 })
	account := c.ledger.Close(told)
	if c.paper != "" {
		account.Notes[len(account.Notes)-1].Detail += " Sheets that named no paper now name " + c.paper + "."
	}
	d.notes, d.unseen, d.unseenContent = append(d.notes, account.Notes...), account.Unseen, account.Content
}

// compareFeatures pairs the features of a sheet or, with no home, of the workbook, and reports those that differ.
func (c *featureComparer) compareFeatures(home *SheetDiff, features [2][]grid.Feature) {
	var left [2][]*grid.Feature
	for side := range features {
		for i := range features[side] {
			left[side] = append(left[side], &features[side][i])
		}
	}
	placed := func(a, b *grid.Feature) bool { return c.samePlaces(home, a, b) }
	worded := func(a, b *grid.Feature) bool { return c.sameWords(home, a, b) }
	alike := func(a, b *grid.Feature) bool { return worded(a, b) && sameTraits(a, b) }
	equal := func(a, b *grid.Feature) bool { return a.Rest.Sum() == b.Rest.Sum() && placed(a, b) && alike(a, b) }
	var pairs [][2]*grid.Feature
	round := func(byPlace bool, test func(a, b *grid.Feature) bool) {
		pairFeatures(&left, func(side int, f *grid.Feature) featureKey { return keyOf(home, side, f, byPlace) }, func(a, b *grid.Feature) bool {
			match := test(a, b)
			if match {
				pairs = append(pairs, [2]*grid.Feature{a, b})
			}
			return match
		})
	}
	// Each round pairs what is left by a looser test. The key keeps thousands of merges or links quick.
	round(true, equal)
	round(true, func(a, b *grid.Feature) bool { return placed(a, b) && alike(a, b) })
	round(false, func(a, b *grid.Feature) bool { return placed(a, b) && alike(a, b) })
	recut := c.dropRecut(home, &left)
	round(true, func(a, b *grid.Feature) bool { return placed(a, b) && worded(a, b) })
	round(false, func(a, b *grid.Feature) bool { return alike(a, b) && (floats(a) || overlaps(home, a, b)) })
	round(false, stayed)
	round(true, placed)
	round(false, placed)
	round(false, func(a, b *grid.Feature) bool {
		return a.Name != "" && a.Name == b.Name && a.What != grid.WhatImage || a.What == grid.WhatPivot && overlaps(home, a, b) || floats(a) && (a.Text == b.Text || a.Chart != nil && b.Chart != nil && worded(a, b))
	})
	for _, pair := range pairs {
		c.reportFeature(home, pair[Old], pair[New])
	}
	for _, f := range left[Old] {
		c.reportFeature(home, f, nil)
	}
	for _, f := range left[New] {
		c.reportFeature(home, nil, f)
	}
	if home != nil {
		c.compareOrder(home, slices.Concat(pairs, recut))
	}
}
