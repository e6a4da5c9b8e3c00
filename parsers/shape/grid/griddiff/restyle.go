package griddiff

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A restyler compares the looks of one sheet's cells.
type restyler struct {
	*SheetDiff
	styles *grid.StyleMatcher
	fonts  map[[2]*grid.Font]*grid.StyleChange
	// sorted has what each change of style comes to.
	sorted map[sortKey]*sortedChange
	locked bool
}

type sortKey struct {
	*grid.StyleChange
	aspects grid.Aspects
	// reread is set if what the cell reads as is told apart.
	reread bool
}

// A sortedChange is a change of style, divided into what means something and what is only formatting.
type sortedChange struct {
	meanings []meaning
	aspects  grid.Aspects
}

func newRestyler(s *SheetDiff) *restyler {
	return &restyler{SheetDiff: s, styles: grid.NewStyleMatcher(s.Sheets[Old].Book, s.Sheets[New].Book), fonts: map[[2]*grid.Font]*grid.StyleChange{}, sorted: map[sortKey]*sortedChange{},
		locked: slices.ContainsFunc(s.Sheets[New].Features, func(f grid.Feature) bool { return f.What == grid.WhatProtection })}
}

// cell compares the looks of a cell that holds something in both versions. Same says whether that is the same.
func (r *restyler) cell(at Spot, row int, a, b grid.Cell, same bool) {
	before, after := r.Sheets[Old], r.Sheets[New]
	change, rich := r.styles.Match(a.Style, b.Style), !b.Content.IsNumber() && (before.Rich(a) != nil || after.Rich(b) != nil)
	if !rich && (change == nil || change.Aspects == 0 && change.Left.Findings == nil) {
		if change != nil {
			r.left.trace(change.Left.Traces...)
		}
		return
	}
	address := Spot{Row: int32(row), Col: int32(b.Col)}
	v := cmp.Or(after.Value(b), before.Value(a), formula.Value{Kind: formula.Text, Str: "…"})
	then, now := before.Show(a, v), after.Show(b, v)
	aspects := grid.Aspects(0)
	if change != nil {
		aspects = change.Aspects
	}
	reread := (rich && same || !rich && aspects&grid.AspectFont != 0) && r.reread(at, a, b, now)
	if rich {
		r.compareRuns(address, a, b, same, reread)
	}
	if change == nil {
		return
	}
	if rich && same { // Its runs have said all about its font.
		aspects &^= grid.AspectFont
		r.left.trace(grid.TraceCells)
	}
	switch {
	case aspects&grid.AspectNumber == 0:
	case now == "" && then != "":
		r.typed, aspects = append(r.typed, Mark{at, Reformatted, FlagHidden}), aspects&^grid.AspectNumber
	case then != now && !fixesRegion(before.Book.Style(a.Style), after.Book.Style(b.Style)):
		r.typed, aspects = append(r.typed, Mark{Spot: at, Kind: Reformatted}), aspects&^grid.AspectNumber
	default:
		r.restyling.sayFormat(before.Book.Style(a.Style), after.Book.Style(b.Style))
	}
	r.note(address, sortKey{change, aspects, reread}, true)
}

// fixesRegion reports whether a date that followed the reader's region now has one region's format, or the reverse.
func fixesRegion(p, q *grid.Style) bool {
	parts := func(s *grid.Style) (found [4]bool) {
		for i, code := range [...]string{"yy", "m", "d", "h"} {
			found[i] = strings.Contains(strings.ToLower(s.Format.Code), code)
		}
		return found
	}
	return p.Regional != q.Regional && p.Format.IsDate() && q.Format.IsDate() && parts(p) == parts(q)
}

// reread notes a cell that holds what it did and reads differently, and reports whether it does.
func (r *restyler) reread(at Spot, a, b grid.Cell, shown string) bool {
	before, after := r.Sheets[Old], r.Sheets[New]
	then, now := before.Marked(a, shown), after.Marked(b, shown)
	if then == now || before.HoldsPicture(a) || after.HoldsPicture(b) {
		return false
	}
	m := meaning{what: WhatCell, said: "reads differently, since what is raised, lowered or drawn as a symbol changed"}
	switch was, is := before.Struck(a, shown), after.Struck(b, shown); {
	case !was && is && now == "~~"+then+"~~":
		m.said = "is now struck out"
	case !was && is:
		m.said = "now has words that are struck out"
	case was && !is:
		m.said = "is no longer struck out"
	case is && strings.ReplaceAll(then, "~~", "") == strings.ReplaceAll(now, "~~", ""):
		m.said = "has other words struck out"
	}
	r.restyling.mean(m, at)
	r.restyling.reread = append(r.restyling.reread, at)
	return true
}

// compareRuns compares the fonts within two texts, of which one at least has several.
func (r *restyler) compareRuns(address Spot, a, b grid.Cell, same, reread bool) {
	before, after := r.Sheets[Old], r.Sheets[New]
	x, y := cmp.Or(before.Rich(a), &grid.Rich{}), cmp.Or(after.Rich(b), &grid.Rich{})
	r.left.rests(address, x.Rest, y.Rest)
	if same && x.Guide != y.Guide {
		r.left.guide(address, x.Guide, y.Guide)
	}
	olds, news := before.Pieces(a, before.Value(a).Str), after.Pieces(b, after.Value(b).Str)
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	if !same { // The text is told. Only a font that it did not have, or the loss of all but one, is more.
		for _, p := range news {
			if !slices.ContainsFunc(olds, func(q grid.Piece) bool { return r.matchFonts(q.Font, p.Font).Aspects == 0 }) {
				r.note(address, sortKey{r.matchFonts(olds[0].Font, p.Font), grid.AspectFont, true}, true)
			}
		}
		for i := 0; i < len(olds) && y.Runs == nil; i++ {
			change := r.matchFonts(olds[i].Font, news[0].Font)
			r.note(address, sortKey{change, change.Aspects, true}, true)
		}
		return
	}
	if len(olds) != len(news) {
		r.left.trace(grid.TraceCells)
	}
	for len(olds) > 0 && len(news) > 0 {
		change, length := r.matchFonts(olds[0].Font, news[0].Font), min(len(olds[0].Text), len(news[0].Text))
		r.note(address, sortKey{change, change.Aspects, reread}, true)
		for _, pieces := range []*[]grid.Piece{&olds, &news} {
			if (*pieces)[0].Text = (*pieces)[0].Text[length:]; (*pieces)[0].Text == "" {
				*pieces = (*pieces)[1:]
			}
		}
	}
}

func (r *restyler) matchFonts(p, q *grid.Font) *grid.StyleChange {
	change := r.fonts[[2]*grid.Font{p, q}]
	if change == nil {
		change = &grid.StyleChange{}
		change.Compare(0, &p.Aspect, &q.Aspect)
		r.fonts[[2]*grid.Font{p, q}] = change
	}
	return change
}

// note records a change of style at an address of the new version.
func (r *restyler) note(address Spot, key sortKey, filled bool) {
	r.left.add(address, key.Left)
	if key.aspects == 0 {
		return
	}
	sorted := r.sorted[key]
	if sorted == nil {
		sorted = r.sort(key)
		r.sorted[key] = sorted
	}
	aspects := sorted.aspects
	if at := r.SpotOf(New, int(address.Row), int(address.Col)); filled || r.AreaOf(New, at, at) == formula.CellAt(int(address.Row), int(address.Col)) {
		for _, m := range sorted.meanings {
			r.restyling.mean(m, at)
		}
	} else {
		aspects = key.aspects
	}
	if aspects != 0 {
		r.restyling.cells, r.restyling.aspects = append(r.restyling.cells, address), r.restyling.aspects|aspects
	}
}

func (r *restyler) sort(key sortKey) *sortedChange {
	sorted := &sortedChange{aspects: key.aspects & grid.AspectNumber}
	for i, changes := range key.Traits {
		for _, c := range changes {
			m := meaning{what: WhatFormat, before: c.Before.Value, after: c.After.Value}
			switch name := c.After.Name; {
			case key.aspects&(1<<i) == 0, key.reread && (name == grid.TraitStruck || name == grid.TraitLevel):
				continue
			case (name == grid.TraitFill || name == grid.TraitInk) && signals(c):
				m.said = "changed its " + c.String()
			case name == grid.TraitLocked && r.locked:
				m.said = map[bool]string{true: "can no longer be edited while the sheet is protected", false: "can now be edited, though the sheet is protected"}[c.After.Usual]
			case name == grid.TraitSecret && r.locked:
				m.said = map[bool]string{true: "now shows its formula", false: "now keeps its formula from being seen"}[c.After.Usual]
			default:
				sorted.aspects |= 1 << i
				r.restyling.say(c.String())
				continue
			}
			sorted.meanings = append(sorted.meanings, m)
		}
	}
	return sorted
}

// signals reports whether a colour came, went or changed that people read as a warning or as its lack.
func signals(c grid.TraitChange) bool {
	hue := func(t *grid.Trait) string {
		if t.Measure == nil {
			return ""
		}
		return prose.Hue(color.NRGBA{R: uint8(t.Measure[0]), G: uint8(t.Measure[1]), B: uint8(t.Measure[2])})
	}
	was, is, lights := hue(c.Before), hue(c.After), []string{"red", "orange", "yellow", "green"}
	return was != is && (slices.Contains(lights, was) || slices.Contains(lights, is))
}
