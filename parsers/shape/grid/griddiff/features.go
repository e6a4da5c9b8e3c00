package griddiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// compareFeaturesAndParts compares all that the versions hold besides their cells.
func (d *Diff) compareFeaturesAndParts() {
	var features [2][]grid.Feature
	var parts [2]ooxml.Side
	for side, b := range d.Books {
		if b != nil {
			features[side], parts[side] = b.Features, b.Parts
		}
	}
	if d.Books[Old] == d.Books[New] {
		return
	}
	d.compareDialects()
	if layout := d.compareFeatures(nil, features); layout != nil {
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: WhatFormat, Flags: []string{}, Detail: "Formatting changed: " + prose.Series(layout, 3) + "."})
	}
	for _, s := range d.Sheets {
		if s.Sheets[New] == nil {
			continue
		}
		features = [2][]grid.Feature{New: s.Sheets[New].Features}
		if s.Both() {
			features[Old] = s.Sheets[Old].Features
		}
		if layout := d.compareFeatures(s, features); s.Both() && s.Sheet().Name != "" {
			if note, ok := s.formattingNote(layout); ok {
				d.notes = append(d.notes, note)
			}
		}
	}
	if parts[Old].Package != nil || parts[New].Package != nil {
		notes, unseen := ooxml.Account(parts[Old], parts[New])
		d.unseenContent = d.unseenContent || slices.ContainsFunc(unseen, func(u doc.Unseen) bool { return !ooxml.Upkeep(u.Part) })
		d.notes, d.unseen = append(d.notes, notes...), append(d.unseen, unseen...)
	}
}

// compareFeatures pairs the features of a sheet or, with no home, of the workbook, and reports those
// that differ. It returns the names of the aspects of layout that do.
func (d *Diff) compareFeatures(home *SheetDiff, features [2][]grid.Feature) (layout []string) {
	var left [2][]*grid.Feature
	for side := range features {
		for i := range features[side] {
			left[side] = append(left[side], &features[side][i])
		}
	}
	report := func(before, after *grid.Feature) {
		if f := cmp.Or(after, before); f.What != grid.WhatLayout {
			d.reportFeature(home, before, after)
		} else if before != nil && after != nil {
			layout = append(layout, f.Name)
		}
	}
	placed := func(a, b *grid.Feature) bool { return d.samePlaces(home, a, b) }
	worded := func(a, b *grid.Feature) bool { return d.sameWords(home, a, b) }
	equal := func(a, b *grid.Feature) bool { return a.Rest == b.Rest && worded(a, b) && placed(a, b) }
	// Each round pairs what is left by a looser test. The key keeps thousands of merges or links quick.
	for _, round := range []struct {
		byPlace bool
		test    func(a, b *grid.Feature) bool
	}{
		{true, equal},
		{false, equal},
		{false, func(a, b *grid.Feature) bool { return worded(a, b) && placed(a, b) }},
		{false, func(a, b *grid.Feature) bool {
			return a.Rest == b.Rest && worded(a, b) && (floats(a) || overlaps(home, a, b))
		}},
		{false, stayed},
		{false, placed},
		{false, func(a, b *grid.Feature) bool {
			return a.Name != "" || floats(a) && (a.Rest == b.Rest || a.Text == b.Text)
		}},
	} {
		pairFeatures(&left, func(side int, f *grid.Feature) featureKey { return keyOf(home, side, f, round.byPlace) }, func(a, b *grid.Feature) bool {
			match := round.test(a, b)
			if match && !equal(a, b) {
				report(a, b)
			}
			return match
		})
	}
	for _, f := range left[Old] {
		report(f, nil)
	}
	for _, f := range left[New] {
		report(nil, f)
	}
	return layout
}

type featureKey struct {
	what, name string
	row, col   int
}

func keyOf(home *SheetDiff, side int, f *grid.Feature, byPlace bool) featureKey {
	key := featureKey{what: f.What, name: f.Name}
	if f.What == grid.WhatLink && byPlace {
		key.name = ""
	}
	if byPlace && len(f.Areas) > 0 && home.Both() {
		at := formula.CellAt(f.Areas[0].Top, f.Areas[0].Left)
		if side == Old {
			at, _ = home.CarryArea(at)
		}
		key.row, key.col = at.Top, at.Left
	}
	return key
}

// pairFeatures takes out of left each pair with one key that join accepts.
func pairFeatures(left *[2][]*grid.Feature, key func(int, *grid.Feature) featureKey, join func(a, b *grid.Feature) bool) {
	const mostTries = 200
	waiting := map[featureKey][]int{}
	for i, f := range left[Old] {
		waiting[key(Old, f)] = append(waiting[key(Old, f)], i)
	}
	for j, f := range left[New] {
		queue := waiting[key(New, f)]
		for k, i := range queue[:min(len(queue), mostTries)] {
			if join(left[Old][i], f) {
				copy(queue[1:], queue[:k])
				left[Old][i], left[New][j], waiting[key(New, f)] = nil, nil, queue[1:]
				break
			}
		}
	}
	for side := range left {
		left[side] = slices.DeleteFunc(left[side], func(f *grid.Feature) bool { return f == nil })
	}
}
