package griddiff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A reach is a feature, with the cells that it reads or lies on.
type reach struct {
	*grid.Feature
	home   *grid.Sheet
	places []span
}

// A span is a range of a feature or, if joined, several that lie side by side, as a chart's series do.
type span struct {
	grid.Place
	joined bool
}

// reachesOf lists the features that are meant to cover all of a list or a series.
func reachesOf(b *grid.Book) (all []reach) {
	add := func(home *grid.Sheet, features []grid.Feature) {
		for i := range features {
			r := reach{Feature: &features[i], home: home}
			switch {
			case r.What == grid.WhatCondition, r.What == grid.WhatValidation, r.Table != nil && r.Table.Totals == 0:
				for _, area := range r.Areas {
					r.places = append(r.places, span{Place: grid.Place{Sheet: home, Area: area}})
				}
			case r.What == grid.WhatName && !r.Hidden && r.Name != "Print_Titles", r.What == grid.WhatChart, r.What == grid.WhatPivot, r.What == grid.WhatSparkline:
			default:
				continue
			}
			for _, code := range r.Formulas {
				r.places = appendRead(r.places, b, home, code)
			}
			all = append(all, r)
		}
	}
	add(nil, b.Features)
	for _, s := range b.Sheets {
		add(s, s.Features)
	}
	return all
}

// appendRead adds the ranges that a formula names itself.
func appendRead(places []span, b *grid.Book, home *grid.Sheet, code *formula.Formula) []span {
	const recent = 4
	row, col := code.Origin()
	for i, r := range code.Refs {
		next := grid.Place{Sheet: home, Area: code.Area(i, row, col)}
		if r.Scope != nil {
			next.Sheet = b.Sheet(r.Scope.Sheet)
		}
		if next.Sheet == nil || next.Area.Single() || code.Traits&(formula.Indirect|formula.External) != 0 {
			continue
		}
		for _, p := range places[max(0, len(places)-recent):] {
			if both := p.Area.Union(next.Area); p.Sheet == next.Sheet && !p.Area.Meets(next.Area) && both.Size() == p.Area.Size()+next.Area.Size() {
				places = append(places, span{grid.Place{Sheet: p.Sheet, Area: both}, true})
			}
		}
		places = append(places, span{Place: next})
	}
	return places
}

func (r reach) covers(p grid.Place) bool {
	return slices.ContainsFunc(r.places, func(own span) bool { return own.Sheet == p.Sheet && own.Area.Meets(p.Area) })
}

// A miss is a new row or column that continues a range, and is not in it.
type miss struct {
	covered, missed grid.Place
	direction       int
}

// noteMissedLines tells of the charts, names, rules and their like that stop short of a new row or column.
// Those of one kind that miss the same one are told of together.
func (d *Diff) noteMissedLines() {
	if !d.Both() || !slices.ContainsFunc(d.Sheets, (*SheetDiff).grew) {
		return
	}
	type group struct {
		what            string
		sheet           *grid.Sheet
		direction, line int
	}
	var order []group
	first, subjects := map[group]miss{}, map[group][]string{}
	before, after := reachesOf(d.Books[Old]), reachesOf(d.Books[New])
	for _, r := range after {
		m, ok := d.missOf(r, before, after)
		if !ok {
			continue
		}
		g := group{r.What, m.missed.Sheet, m.direction, [2]int{m.missed.Area.Top, m.missed.Area.Left}[m.direction]}
		if subjects[g] == nil {
			order, first[g] = append(order, g), m
		}
		if subject := r.subject(); !slices.Contains(subjects[g], subject) {
			subjects[g] = append(subjects[g], subject)
		}
	}
	for _, g := range order {
		m, n := first[g], len(subjects[g])
		line := strings.TrimSpace(linesName(g.direction, g.line, g.line) + " " + inBrackets(lineLabel(g.sheet, g.direction, m.missed.Area.Top, m.missed.Area.Left)))
		detail := fmt.Sprintf("%s %s the new %s, and %s at %s. %s", prose.Capital(prose.Series(subjects[g], 3)), prose.Plural(n, "misses", "miss"), line,
			prose.Plural(n, "stops", "stop"), spellArea(g.sheet, m.lastLine(), nil), effectOfMiss(g.what))
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: g.what, Locator: m.missed.Locator(), Flags: (FlagRange | FlagDerived).Names(), Detail: strings.TrimSpace(detail)})
	}
}

// grew reports whether a sheet has a cell where it had none.
func (s *SheetDiff) grew() bool {
	return s.Both() && (s.Axes[grid.Rows].Added+s.Axes[grid.Columns].Added > 0 || slices.ContainsFunc(s.typed, func(m Mark) bool { c, _ := s.Cell(Old, m.Spot); return c.Empty() }))
}

func (m miss) lastLine() formula.Area {
	a := m.missed.Area
	return formula.CellAt(min(max(a.Top, m.covered.Area.Top), m.covered.Area.Bottom), min(max(a.Left, m.covered.Area.Left), m.covered.Area.Right))
}

func inBrackets(label string) string {
	if label == "" {
		return ""
	}
	return "(" + brief(label) + ")"
}

func (r reach) subject() string {
	switch {
	case r.Name == "Print_Area":
		return "the print area of " + r.places[0].Sheet.Name
	case r.Name != "" || r.home == nil:
		return featureNoun(r.Feature)
	case len(r.Areas) == 0:
		return featureNoun(r.Feature) + " on " + r.home.Name
	}
	return featureNoun(r.Feature) + " at " + r.home.Locator(r.Areas[0])
}

func effectOfMiss(what string) string {
	return map[string]string{
		grid.WhatChart:      "The new figures are not plotted.",
		grid.WhatSparkline:  "The new figures are not plotted.",
		grid.WhatPivot:      "A refresh will not bring it in.",
		grid.WhatTable:      "Formulas and filters that use the table miss it.",
		grid.WhatCondition:  "The rule does not count or colour it.",
		grid.WhatValidation: "The rule does not check or offer what is in it.",
	}[what]
}

// missOf looks past the ends of a feature's ranges.
func (d *Diff) missOf(r reach, before, after []reach) (miss, bool) {
	for _, p := range r.places {
		on := d.Of(New, p.Sheet)
		for _, step := range steps {
			m, ok := on.continuation(p, step)
			if !ok || r.covers(m.missed) || r.namesWholePeriod(m) {
				continue
			}
			// A range that the edit chose, or whose new line has a feature of its own, is as it was meant.
			if d.hadRange(before, r, p.Place) && !slices.ContainsFunc(after, func(other reach) bool {
				return other.What == r.What && other.covers(m.missed) && (onCells(r.Feature) || r.Table != nil || !other.covers(p.Place))
			}) {
				return m, true
			}
		}
	}
	return miss{}, false
}

func (d *Diff) hadRange(before []reach, r reach, p grid.Place) bool {
	on := d.Of(New, p.Sheet)
	return slices.ContainsFunc(before, func(old reach) bool {
		return old.What == r.What && old.Name == r.Name && slices.ContainsFunc(old.places, func(q span) bool { return q.Sheet == on.Sheets[Old] && on.SameArea(q.Area, p.Area) })
	})
}

var wholePeriodPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^a-z])(?:(q[1-4])|(h[12])|(fy ?\d\d|20\d\d))`)
})

// namesWholePeriod reports whether a feature is called after a quarter, a half or a year, and has all of it.
func (r reach) namesWholePeriod(m miss) bool {
	a := m.covered.Area
	count := [2]int{a.Bottom - a.Top, a.Right - a.Left}[m.direction] + 1
	match := wholePeriodPattern().FindStringSubmatch(r.Name + " " + r.Text)
	return match != nil && (match[1] != "" && count == 3 || match[2] != "" && count == 6 || match[3] != "" && (count == 4 || count == 12))
}
