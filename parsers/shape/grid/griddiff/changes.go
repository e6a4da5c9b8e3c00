package griddiff

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

// Changes yields every sheet's Edits in words.
func (d *Diff) Changes() iter.Seq[doc.Change] {
	return func(yield func(doc.Change) bool) {
		for _, s := range d.Sheets {
			for i := range s.Edits {
				if !yield(s.Change(&s.Edits[i])) {
					return
				}
			}
		}
	}
}

// Change puts an edit in words.
func (s *SheetDiff) Change(e *Edit) (c doc.Change) {
	direction, from, to, isLine := e.Line()
	switch {
	case e.worded != nil:
		c = *e.worded
	case isLine:
		c = s.lineChange(e.Op, direction, from, to)
	case e.What == WhatFormat:
		c = doc.Change{Locator: s.Sheets[New].Locator(s.AreaOf(New, e.From, e.To)), Before: s.formatAt(Old, e.From), After: s.formatAt(New, e.From)}
		c.Detail = s.Explain(e.From)
	default:
		c = s.cellChange(e)
	}
	c.Op, c.What, c.Flags = e.Op, e.What, e.Flags.Names()
	if e.Flags.NeedAttention() && (e.What == WhatSheet || isLine && e.worded == nil) {
		c.Detail = sentences(c.Detail, s.explainWithin(e))
	}
	return c
}

// Sentence is an edit's Detail, with words for a row or column that its cells speak for elsewhere.
func (s *SheetDiff) Sentence(e *Edit) string {
	direction, from, to, isLine := e.Line()
	if !isLine || e.worded != nil || e.Op == doc.OpMove {
		return s.Change(e).Detail
	}
	side, verb, growth := New, " added.", ""
	if e.Op == doc.OpRemove {
		side, verb = Old, " removed."
	} else if direction == grid.Rows {
		growth = s.explainGrowth(s.Pairs[direction][from][New], s.Pairs[direction][to][New])
	}
	name := linesName(direction, s.Pairs[direction][from][side], s.Pairs[direction][to][side])
	return sentences(prose.Capital(name)+prose.Plural(to-from+1, " was", " were")+verb, growth, s.explainWithin(e))
}

func (s *SheetDiff) lineChange(op doc.Op, direction, from, to int) (c doc.Change) {
	pairs := s.Pairs[direction]
	place := func(side int) string {
		return s.Sheets[side].Locator(s.Sheets[side].LinesArea(direction, pairs[from][side], pairs[to][side]))
	}
	name := func(side int) string { return linesName(direction, pairs[from][side], pairs[to][side]) }
	switch op {
	case doc.OpAdd:
		c.Locator, c.After = place(New), s.Sheets[New].LineText(direction, pairs[from][New])
		if c.After == "" {
			c.Detail = "Blank " + name(New) + prose.Plural(to-from+1, " was", " were") + " inserted."
		}
		if direction == grid.Rows {
			c.Detail = sentences(c.Detail, s.explainGrowth(pairs[from][New], pairs[to][New]))
		}
	case doc.OpRemove:
		c.Locator, c.Before = place(Old), s.Sheets[Old].LineText(direction, pairs[from][Old])
		if c.Before == "" {
			c.Detail = "Blank " + name(Old) + prose.Plural(to-from+1, " was", " were") + " removed."
		}
	default:
		c = doc.Change{Locator: place(New), From: place(Old), Before: name(Old), After: name(New), Detail: prose.Capital(name(Old)) + " moved to " + name(New) + "."}
	}
	return c
}

func (s *SheetDiff) cellChange(e *Edit) doc.Change {
	side := New
	if e.Op == doc.OpRemove {
		side = Old
	}
	area := s.AreaOf(side, e.From, e.To)
	c := doc.Change{Locator: s.Sheets[side].Locator(area), Before: s.blockText(Old, e), After: s.blockText(New, e), Detail: s.Explain(e.From)}
	a, f := s.Cell(Old, e.From)
	b, g := s.Cell(New, e.From)
	if v, w := s.Sheets[Old].Value(a), s.Sheets[New].Value(b); c.Before == c.After && f == nil && g == nil && v.Kind == w.Kind {
		c.Before, c.After = c.Before+" ("+v.String()+")", c.After+" ("+w.String()+")"
	}
	switch first := s.AreaOf(side, e.From, e.From); {
	case area.Single():
	case e.mixed:
		c.Detail = s.explainWithin(e)
	case e.Flags&FlagDerived != 0:
		c.Detail = sentences(fmt.Sprintf("%d results follow from other changes.", area.Size()), "In "+first.String()+": "+c.Detail)
	default:
		c.Detail = sentences(fmt.Sprintf("One formula fills %d cells; in %s it is %s.", area.Size(), first, c.After), c.Detail)
	}
	return c
}

// blockText is a version's first formula in an edit's cells, or else their first few values.
func (s *SheetDiff) blockText(side int, e *Edit) string {
	const most = 8
	var texts []string
	for at := range e.Spots() {
		c, f := s.Cell(side, at)
		row, _, _ := s.Address(side, at)
		switch r := s.Result(side, at); {
		case e.mixed && !c.Empty():
			texts = append(texts, s.Sheets[side].Typed(row, c))
		case len(texts) == most:
			return strings.Join(texts, " | ") + " | …"
		case e.Flags&FlagDerived != 0 && r.State == grid.Unknown:
			texts = append(texts, NeedsRecalculation)
		case e.Flags&FlagDerived != 0 && side == New && r.State == grid.Worked && c.Content != grid.Nothing && r.Value == s.Result(Old, at).Value:
			texts = append(texts, s.Sheets[side].ShowExactly(c, s.Sheets[side].Value(c))) // Only what the file stores has changed.
		case e.Flags&FlagDerived != 0:
			texts = append(texts, s.spellResult(side, at, e.From != e.To))
		case f != nil || c.Empty():
			return s.Sheets[side].Typed(row, c)
		default:
			texts = append(texts, s.Sheets[side].Typed(row, c))
		}
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return text != NeedsRecalculation }) {
		return NeedsRecalculation
	}
	return strings.Join(texts, " | ")
}

// spellResult gives a result with all its digits. Among several, a percentage is left as
// its cell shows it, unless that would hide the change.
func (s *SheetDiff) spellResult(side int, at Spot, among bool) string {
	shown := func(side int) string {
		c, _ := s.Cell(side, at)
		return s.Sheets[side].Show(c, s.Result(side, at).Value)
	}
	c, _ := s.Cell(side, at)
	if among && strings.HasSuffix(shown(side), "%") && shown(Old) != shown(New) {
		return shown(side)
	}
	return s.Sheets[side].ShowExactly(c, s.Result(side, at).Value)
}
