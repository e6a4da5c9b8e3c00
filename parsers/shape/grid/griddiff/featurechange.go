package griddiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// reportFeature tells of a feature that differs, or that one version lacks.
func (d *Diff) reportFeature(home *SheetDiff, before, after *grid.Feature) {
	f, side, op := after, New, doc.OpChange
	if before == nil {
		op = doc.OpAdd
	} else if after == nil {
		f, side, op = before, Old, doc.OpRemove
	}
	arrived := !d.Both() || home != nil && !home.Both()
	wentWithCells := after == nil && !floats(f) && len(f.Areas) > 0 && !slices.ContainsFunc(f.Areas, func(a formula.Area) bool { _, ok := home.CarryArea(a); return ok })
	if arrived && (f.What == grid.WhatMerge || f.What == grid.WhatSetting && home == nil || f.What == grid.WhatRest && f.Hidden) || wentWithCells && f.What == grid.WhatMerge || d.Books[New] == nil {
		return
	}
	c := doc.Change{Op: op, What: f.What, Before: before.Describe(), After: after.Describe()}
	subject := featureNoun(f)
	if home != nil {
		place := home.Sheets[side].All()
		if len(f.Areas) > 0 {
			place = grid.Place{Sheet: place.Sheet, Area: f.Areas[0]}
		}
		c.Locator = place.Locator()
		subject += map[bool]string{true: " on ", false: " at "}[place.Whole] + c.Locator + moreAreas(f)
	}
	wentWithText := after == nil && f.What == grid.WhatHyperlink && len(f.Areas) > 0 && home.cleared(home.SpotOf(Old, f.Areas[0].Top, f.Areas[0].Left))
	lost := after == nil && !wentWithCells && !wentWithText && d.countsAsLost(f)
	flags := when(lost, FlagLost) | when(f.What == grid.WhatMacro, FlagMacro) | when(f.What == grid.WhatLink || after != nil && f.Outside, FlagExternal) |
		when(after != nil && f.What != grid.WhatRest && (f.Hidden || home != nil && home.Both() && home.Sheet().Visibility != grid.Visible), FlagHidden)
	if after != nil && (before == nil && partlyCompared(f) || before != nil && before.Rest != after.Rest) {
		d.unseenContent = d.unseenContent || f.What != grid.WhatRest || !f.Hidden
		d.addUnseen(doc.Unseen{Part: cmp.Or(f.Part, c.Locator, f.What), Why: unseenReason(f, subject, op)})
	}
	moved := op == doc.OpChange && !d.samePlaces(home, before, after)
	reworded := op == doc.OpChange && !d.sameWords(home, before, after)
	behind, behindFlags := "", Flags(0)
	if moved || reworded {
		behind, behindFlags = d.leftBehind(home, subject, before, after)
	}
	switch {
	case f.What == grid.WhatRest && !lost:
		if after == nil {
			d.addUnseen(doc.Unseen{Part: f.Part, Why: subject + " was removed"})
		}
		return
	case op == doc.OpChange && !moved && !reworded && flags&(FlagMacro|FlagExternal) == 0:
		return
	case op == doc.OpAdd:
		c.Detail = prose.Capital(subject) + " was added" + colon(c.After)
	case op == doc.OpRemove:
		c.Detail = prose.Capital(subject) + map[bool]string{true: " is gone", false: " was removed"}[lost] + colon(c.Before)
	case behind != "":
		c.Detail, flags = behind, flags|behindFlags
	case reworded && c.Before != c.After:
		c.Detail = fmt.Sprintf("%s changed from %s to %s.", prose.Capital(subject), brief(c.Before), brief(c.After))
	case moved:
		c.Before, c.After, c.Detail = areasText(before), areasText(after), prose.Capital(subject)+" was at "+areasText(before)+" before."
	default:
		c.Detail = prose.Capital(subject) + " changed."
	}
	c.Flags, c.Detail = flags.Names(), sentences(c.Detail, featureWarning(flags, after != nil))
	if !onCells(f) || lost || len(home.Pairs[grid.Rows]) == 0 || len(home.Pairs[grid.Columns]) == 0 {
		d.notes = append(d.notes, c)
		return
	}
	at := home.SpotOf(side, f.Areas[0].Top, f.Areas[0].Left)
	home.lineAndFeatureEdits = append(home.lineAndFeatureEdits, Edit{Op: op, What: f.What, From: at, To: at, Flags: flags, worded: &c})
}

func (d *Diff) addUnseen(u doc.Unseen) {
	if n := len(d.unseen); n == 0 || d.unseen[n-1].Part != u.Part || d.unseen[n-1].Why != u.Why {
		d.unseen = append(d.unseen, u)
	}
}

func unseenReason(f *grid.Feature, subject string, op doc.Op) string {
	switch {
	case op == doc.OpAdd && f.What == grid.WhatRest:
		return subject + " was added; not compared"
	case op == doc.OpAdd:
		return subject + " was added, and is not shown here"
	case f.What == grid.WhatRest || f.What == grid.WhatImage || f.What == grid.WhatMacro:
		return subject + " changed; not compared"
	}
	return "the look or settings of " + subject + " changed; not compared"
}

func featureWarning(flags Flags, present bool) string {
	switch {
	case flags&FlagMacro != 0 && present:
		return "Macros are programs that can run when the file is opened, and Docket does not read their code."
	case flags&FlagLost != 0:
		return "Programs that do not know this kind of content drop it when they save."
	case flags&FlagExternal != 0 && present:
		return "It leads outside this workbook."
	case flags&FlagHidden != 0:
		return "It is out of sight when the file is opened."
	}
	return ""
}

// countsAsLost reports whether people would miss a feature that is gone. Comments and
// links are removed on purpose every day, so they count only if all of them went.
func (d *Diff) countsAsLost(f *grid.Feature) bool {
	switch f.What {
	case grid.WhatComment, grid.WhatHyperlink:
		return d.countFeatures(New, f.What) == 0 && d.countFeatures(Old, f.What) > 1
	case grid.WhatRest:
		return !f.Hidden
	case grid.WhatLink:
		return f.Name != "" && f.Name[0] != '[' // A query, and not a workbook that formulas may have stopped reading.
	}
	return floats(f) || slices.Contains([]string{grid.WhatValidation, grid.WhatCondition, grid.WhatTable, grid.WhatPivot, grid.WhatSparkline, grid.WhatMacro}, f.What)
}

// countFeatures counts a version's features of a kind, up to two.
func (d *Diff) countFeatures(side int, what string) int {
	if d.counts[side] == nil {
		d.counts[side] = map[string]int{}
		for _, s := range d.Books[side].Sheets {
			for i := range s.Features {
				d.counts[side][s.Features[i].What]++
			}
		}
	}
	return min(2, d.counts[side][what])
}

func onCells(f *grid.Feature) bool {
	return len(f.Areas) > 0 && slices.Contains([]string{grid.WhatMerge, grid.WhatComment, grid.WhatHyperlink, grid.WhatValidation, grid.WhatCondition}, f.What)
}

// partlyCompared reports whether a feature holds more than its words say.
func partlyCompared(f *grid.Feature) bool {
	return f.What == grid.WhatChart || f.What == grid.WhatImage || f.What == grid.WhatPivot || f.What == grid.WhatMacro || f.What == grid.WhatRest
}

func featureNoun(f *grid.Feature) string {
	switch f.What {
	case grid.WhatRest, grid.WhatSetting:
		return f.Name
	case grid.WhatName:
		return "the name " + f.Name
	}
	noun := cmp.Or(map[string]string{
		grid.WhatMerge: "a merge of cells", grid.WhatHyperlink: "a link", grid.WhatValidation: "a rule for what may be typed", grid.WhatCondition: "a conditional format",
		grid.WhatProtection: "protection", grid.WhatPivot: "a pivot table", grid.WhatImage: "a picture", grid.WhatSparkline: "a set of sparklines",
		grid.WhatMacro: "the code of macros", grid.WhatLink: "a link to outside data",
	}[f.What], "a "+f.What)
	if f.Name != "" && f.Name[0] != '[' {
		return noun + " (" + f.Name + ")"
	}
	return noun
}

func areasText(f *grid.Feature) string {
	texts := make([]string, len(f.Areas))
	for i, a := range f.Areas {
		texts[i] = a.String()
	}
	return prose.Series(texts, 6)
}

func moreAreas(f *grid.Feature) string {
	if len(f.Areas) < 2 {
		return ""
	}
	return " and " + prose.Count(len(f.Areas)-1, "more range")
}

func colon(text string) string {
	if text == "" {
		return "."
	}
	return ": " + strings.TrimSuffix(brief(text), ".") + "."
}

// brief puts a text on one line.
func brief(text string) string { return cmp.Or(strings.Join(strings.Fields(text), " "), "nothing") }
