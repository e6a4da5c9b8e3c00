package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

// storedResults tells of the results that the file stores differently, where no mark does: as when it asks to be
// calculated on opening. A preview, a protected view and any program that only reads still show what is stored.
func (d *Diff) storedResults() (notes []doc.Change) {
	const most = 6
	var listed [2][]string
	var first [2]doc.Change
	for _, s := range d.Sheets {
		for _, p := range slices.Concat(s.restated, s.stored) {
			at := s.SpotOf(New, int(p.Row), int(p.Col))
			a, _ := s.Cell(Old, at)
			b, _ := s.Cell(New, at)
			before, after, now := s.Sheets[Old], s.Sheets[New], s.Result(New, at)
			was, is := before.Value(a), after.Value(b)
			m, _ := s.MarkAt(at)
			right := now.State != grid.Unknown && nearly(is, now.Value)
			if m.Kind == Typed || m.Kind == Derived && now.State != grid.Unknown || nearly(was, is) || a.Content == grid.Nothing && (right || now.State == grid.Unknown) {
				continue
			}
			c := doc.Change{Op: doc.OpChange, What: WhatCell, Locator: after.Locator(s.AreaOf(New, at, at)), Before: before.ShowExactly(a, was), After: after.ShowExactly(b, is)}
			k := map[bool]int{true: 1}[right]
			text := fmt.Sprintf("%s from %s to %s", c.Locator, brief(c.Before), brief(c.After))
			if now.State != grid.Unknown && !right {
				text += ", where the formula gives " + brief(after.ShowExactly(b, now.Value))
			}
			if listed[k] = append(listed[k], text); len(listed[k]) == 1 {
				first[k] = c
			}
		}
	}
	for k, effect := range [2]string{"A preview, and a program that does not calculate, shows what is stored.", "That is what the formula gives."} {
		if listed[k] == nil {
			continue
		}
		c, n := first[k], len(listed[k])
		c.Flags = when(k == 1, FlagDerived).Names()
		c.Detail = fmt.Sprintf("The file stores another result for %s: %s. %s", prose.Count(n, "formula"), prose.Series(listed[k], most), effect)
		notes = append(notes, c)
	}
	if !slices.ContainsFunc(d.notes, func(c doc.Change) bool { return c.What == doc.WhatSaving }) && slices.ContainsFunc(d.Sheets, (*SheetDiff).droppedForNoReason) {
		name := grid.TraceResults.Name
		notes = append(notes, doc.Change{Op: doc.OpChange, What: doc.WhatSaving, Traces: []string{name}, Flags: []string{}, Detail: "Saving the file changed " + name + "."})
	}
	return notes
}

// droppedForNoReason reports whether a formula lost its stored result, though no change reaches it.
func (s *SheetDiff) droppedForNoReason() bool {
	return slices.ContainsFunc(s.dropped, func(p grid.Point) bool {
		return !s.diff.results.Outdated(s.Sheets[New], s.Sheets[New].IndexOf(int(p.Row), int(p.Col)))
	})
}
