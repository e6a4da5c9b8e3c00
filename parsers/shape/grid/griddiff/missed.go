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
		detail := fmt.Sprintf("%s %s at %s, and so %s out the new %s. %s", prose.Capital(prose.Series(subjects[g], 3)), prose.Plural(n, "stops", "stop"),
			spellArea(g.sheet, m.lastLine(), nil), prose.Plural(n, "leaves", "leave"), line, effectOfMiss(g.what))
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
		grid.WhatChart:      "It is not plotted.",
		grid.WhatSparkline:  "It is not plotted.",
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

// continuation returns the cells one step past a range, if they are new and are one more of its rows or columns.
func (s *SheetDiff) continuation(p span, step grid.Point) (miss, bool) {
	const mostAcross = 64
	sheet, a, down, right := p.Sheet, p.Area, int(step.Row), int(step.Col)
	m, next := miss{covered: p.Place}, a
	if down != 0 {
		next.Top = map[int]int{-1: a.Top - 1, 1: a.Bottom + 1}[down]
		next.Bottom, next.Right = next.Top, min(a.Right, a.Left+mostAcross)
	} else {
		next.Left = map[int]int{-1: a.Left - 1, 1: a.Right + 1}[right]
		m.direction, next.Right, next.Bottom = grid.Columns, next.Left, min(a.Bottom, a.Top+mostAcross)
	}
	if !s.Both() || next.Top < 0 || next.Left < 0 || down != 0 && a.Top == a.Bottom || right != 0 && a.Left == a.Right {
		return m, false
	}
	for row := next.Top; row <= next.Bottom; row++ {
		for _, c := range sheet.Between(row, next.Left, next.Right) {
			if !s.NewlyFilled(row, int(c.Col)) || totalsOver(sheet.Formulas[c.Formula], row, int(c.Col), grid.Point{Row: -step.Row, Col: -step.Col}) && !followsFill(sheet, row, int(c.Col), step) {
				return m, false
			}
			if m.missed.Sheet == nil {
				m.missed = grid.Place{Sheet: sheet, Area: formula.CellAt(row, int(c.Col))}
			}
		}
	}
	if m.missed.Sheet == nil {
		return m, false
	}
	row, col := m.missed.Area.Top, m.missed.Area.Left
	periodAt := func(back int) period {
		return periodOf(sheet, labelCell(sheet, m.direction, row-back*down, col-back*right))
	}
	switch last := periodAt(1); {
	case isSummary(lineLabel(sheet, m.direction, row, col)):
		return m, false
	case last != noPeriod && last == periodAt(2):
		return m, periodAt(0) == last
	case p.joined:
		return m, false // A chart need not have a series for each subject.
	case m.direction == grid.Columns:
		// Beside a list, a new column is another subject. Along one row of figures, it is one more of them.
		return m, a.Top == a.Bottom && sheet.At(row, col).Content.IsNumber() && followsFill(sheet, row, col, step) && sheet.FormatAt(row, col).Code == sheet.FormatAt(row, col-right).Code
	}
	return m, isRecord(sheet, row, col, step)
}

// followsFill reports whether a cell is of the kind of the one a step back: the same formula, or a value of the same type.
func followsFill(s *grid.Sheet, row, col int, step grid.Point) bool {
	c, inner := s.At(row, col), s.At(row-int(step.Row), col-int(step.Col))
	return !c.Empty() && s.Formulas[c.Formula].Like(s.Formulas[inner.Formula]) && (c.Formula != 0 || s.Value(c).Kind == s.Value(inner).Kind)
}

// isRecord reports whether a cell's row is like the one a step back: in that cell, and in most of the list's columns round it.
func isRecord(s *grid.Sheet, row, col int, step grid.Point) bool {
	inner, alike, all := row-int(step.Row), 0, 0
	left := col
	for !s.At(inner, left-1).Empty() {
		left--
	}
	for ; !s.At(inner, left+all).Empty(); all++ {
		if followsFill(s, row, left+all, step) {
			alike++
		}
	}
	return followsFill(s, row, col, step) && (2*alike > all || s.At(row, col).Content.IsNumber())
}
