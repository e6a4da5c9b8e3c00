package griddiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/hidden"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A featureReport is a change to a feature. Its Detail is made of the subject, where, said, and the effects.
type featureReport struct {
	doc.Change
	home                 *SheetDiff
	subject, where, said string
	effects              []string
	flags                Flags
	// at is where the grid shows it, if onGrid is set.
	at     Spot
	onGrid bool
	// member names it among others that are told together.
	member string
}

// reportFeature tells of a feature that differs, or that one version lacks. What is not put in words goes to the ledger.
func (c *featureComparer) reportFeature(home *SheetDiff, before, after *grid.Feature) {
	f, side, op := after, New, doc.OpChange
	if before == nil {
		op = doc.OpAdd
	} else if after == nil {
		f, side, op = before, Old, doc.OpRemove
	}
	r := featureReport{Change: doc.Change{Op: op, What: f.What}, home: home, subject: featureNoun(f)}
	var at account.Place
	if home != nil {
		place := home.Sheets[side].All()
		if len(f.Areas) > 0 && f.What != grid.WhatBreak {
			place = grid.Place{Sheet: place.Sheet, Area: f.Areas[0]}
		}
		r.Locator = place.Locator()
		r.where, at = map[bool]string{true: " on ", false: " at " + r.Locator + moreAreas(f)}[place.Whole], account.Place{Locator: r.Locator, Name: place.Sheet.Name}
		if place.Whole {
			r.where += r.Locator
		}
	}
	var told bool
	switch op {
	case doc.OpAdd:
		told = c.added(&r, f, at)
	case doc.OpRemove:
		told = c.removed(&r, f)
	default:
		told = c.changed(&r, before, after, at)
	}
	if !told {
		return
	}
	outOfSight := home != nil && home.Both() && home.Sheet().Visibility != grid.Visible
	r.flags |= when(f.What == grid.WhatMacro, FlagMacro) | when(f.What == grid.WhatLink || after != nil && f.Outside, FlagExternal) | when(after != nil && (f.Hidden || outOfSight), FlagHidden)
	r.effects = append(r.effects, featureEffect(f, op), featureWarning(r.flags, f, after != nil, outOfSight))
	if r.onGrid = onCells(f) && r.flags&FlagLost == 0 && len(home.Pairs[grid.Rows]) > 0 && len(home.Pairs[grid.Columns]) > 0; r.onGrid {
		r.at = home.SpotOf(side, f.Areas[0].Top, f.Areas[0].Left)
	}
	if r.member = r.Locator; f.What == grid.WhatTable || f.What == grid.WhatName && strings.HasPrefix(r.subject, "the name ") {
		r.member = f.Name
	} else if home == nil {
		r.member = cmp.Or(f.Text, f.Name)
	}
	c.reports = append(c.reports, r)
}

func (c *featureComparer) added(r *featureReport, f *grid.Feature, at account.Place) bool {
	rest := f.Rest
	if f.Chart != nil {
		rest = account.Join(rest, f.Chart.Rest())
	}
	left := c.ledger.Alone(doc.OpAdd, rest)
	// Every chart says which axes its series are on, and whether it draws hidden cells. Only a change in that tells anything.
	left.Findings = slices.DeleteFunc(left.Findings, func(found account.Finding) bool {
		return f.Chart != nil && (found.Name == "axes" || found.Name == "plotVisOnly")
	})
	c.ledger.Add(at, left)
	arrived := !c.Both() || r.home != nil && !r.home.Both()
	if f.What == grid.WhatLayout || arrived && (f.What == grid.WhatMerge || f.What == grid.WhatSetting && (r.home == nil || f.Text == "")) {
		return false
	}
	r.After = describe(f)
	r.said = " was added" + colon(r.After)
	if f.Box != nil {
		r.effects = append(r.effects, overCells(r.home.Sheets[New], f.Box))
	}
	if f.What == grid.WhatCondition && !arrived && c.countFeatures(Old, f.What) > 0 {
		r.effects = append(r.effects, outranks(r.home.Sheets[New], f))
	}
	return true
}

// outranks says whether a new rule wins over others.
func outranks(sheet *grid.Sheet, rule *grid.Feature) string {
	const mostSearched = 2000
	for i := range sheet.Features[:min(len(sheet.Features), mostSearched)] {
		if other := &sheet.Features[i]; other.What == grid.WhatCondition && other.Rank > rule.Rank {
			if _, meet := sharedArea(rule.Areas, other.Areas); meet {
				return "It comes before other rules on those cells, and wins where they hold too."
			}
		}
	}
	return ""
}

func (c *featureComparer) removed(r *featureReport, f *grid.Feature) bool {
	home := r.home
	wentWithCells := !floats(f) && len(f.Areas) > 0 && !slices.ContainsFunc(f.Areas, func(a formula.Area) bool { _, ok := home.CarryArea(a); return ok })
	if f.What == grid.WhatLayout || wentWithCells && f.What == grid.WhatMerge {
		return false
	}
	wentWithText := (f.What == grid.WhatHyperlink || f.What == grid.WhatImage && !floats(f)) && len(f.Areas) > 0 && home.cleared(home.SpotOf(Old, f.Areas[0].Top, f.Areas[0].Left))
	lost := !wentWithCells && !wentWithText && c.countsAsLost(f)
	r.Before, r.flags = describe(f), when(lost, FlagLost)
	r.said = map[bool]string{true: " is gone", false: " was removed"}[lost] + colon(r.Before)
	return true
}

func (c *featureComparer) changed(r *featureReport, before, after *grid.Feature, at account.Place) bool {
	left := c.ledger.Compare(before.Rest, after.Rest)
	told := c.putInWords(r, before, after, &left)
	if told { // How it is written follows from that.
		left.Traces = nil
	}
	c.ledger.add(at, left)
	return told
}

// putInWords reports whether there is a change to tell. Left has the differences that it has no words for.
func (c *featureComparer) putInWords(r *featureReport, before, after *grid.Feature, left *account.Differences) bool {
	home, said := r.home, c.traitChanges(r, before, after)
	if after.Chart != nil && before.Chart != nil {
		differences, more := chart.Compare(before.Chart, after.Chart, c.ledger.Ledger)
		left.Findings, left.Traces = slices.Concat(left.Findings, more.Findings), slices.Concat(left.Traces, more.Traces)
		for _, d := range differences {
			said = append(said, strings.TrimSuffix(strings.Replace(d.Detail, "The chart's", "its", 1), "."))
			r.flags |= when(slices.Contains(d.Flags, hidden.Label), FlagHidden)
		}
		if len(differences) == 1 && len(said) == 1 {
			r.Before, r.After = differences[0].Before, differences[0].After
		}
	}
	moved, reworded := !c.samePlaces(home, before, after), !c.sameWords(home, before, after)
	if moved || reworded {
		if behind, flags := c.leftBehind(home, "", before, after); behind != "" {
			r.Before, r.After, r.said, r.flags = describe(before), describe(after), behind, r.flags|flags
			r.effects = append(r.effects, alsoChanged(said))
			return true
		}
	}
	if moved && before.Box == nil && !reworded && said == nil && r.effects == nil {
		r.Before, r.After = areasText(before), areasText(after)
		r.said = movedText(before, after)
		return true
	}
	if moved && before.Box == nil {
		said = append(said, "it was at "+areasText(before)+" before")
	}
	unworded := left.AnyContent() && (after.What == grid.WhatMacro || after.What == grid.WhatLink)
	if !reworded && said == nil && r.effects == nil && !unworded {
		return false
	}
	if r.Before+r.After == "" || reworded {
		r.Before, r.After = describe(before), describe(after)
	}
	switch {
	case before.Author != after.Author && strings.TrimPrefix(before.Text, before.Author+": ") == strings.TrimPrefix(after.Text, after.Author+": "):
		r.said = fmt.Sprintf(" changed its author from %s to %s.", cmp.Or(before.Author, "nobody"), cmp.Or(after.Author, "nobody"))
		r.effects = append(r.effects, alsoChanged(said))
	case reworded:
		r.said = fmt.Sprintf(" changed from %s to %s.", brief(before.Words()), brief(after.Words()))
		r.effects = slices.Insert(r.effects, 0, alsoChanged(said))
	case said != nil && after.What == grid.WhatCondition:
		r.said = " (" + brief(after.Words()) + ") changed: " + strings.Join(said, "; ") + "."
	case said != nil:
		r.said = " changed: " + strings.Join(said, "; ") + "."
	default:
		r.said = " changed."
	}
	return true
}

// traitChanges returns the changes to a feature's traits and its box that are more than formatting, and notes the others.
func (c *featureComparer) traitChanges(r *featureReport, before, after *grid.Feature) (said []string) {
	changes, rounded := grid.CompareTraits(before.Traits, after.Traits)
	if rounded {
		c.ledger.trace(account.TraceRounding)
	}
	formatting := func(text string) {
		if after.What != grid.WhatLayout && after.What != grid.WhatSetting && after.What != grid.WhatTable {
			text = featureNoun(after) + " at " + areasText(after) + " (" + text + ")"
		}
		r.home.restyling.others = append(r.home.restyling.others, text)
	}
	for _, change := range changes {
		if paper := change.After.Value; change.Before.Name == grid.TraitPaper && change.Before.Usual && (paper == "A4" || paper == "Letter") {
			c.ledger.trace(grid.TracePaper)
			c.paper = paper
			continue
		}
		if change.Look() && r.home != nil {
			formatting(change.String())
			continue
		}
		if said = append(said, change.String()); change.After.Effect != "" {
			r.effects = append(r.effects, change.After.Effect)
		}
	}
	if text, slight := r.home.boxChange(before.Box, after.Box); slight {
		formatting(text)
	} else if text != "" {
		said, r.effects = append(said, text), append(r.effects, overCells(r.home.Sheets[New], after.Box))
		if len(said) == 1 {
			r.Before, r.After = before.Box.Area().String()+", "+boxSize(before.Box), after.Box.Area().String()+", "+boxSize(after.Box)
		}
	}
	if after.Hidden && !before.Hidden && after.What == grid.WhatShape && said == nil && before.Text == after.Text {
		said = append(said, "its text can no longer be made out")
	}
	return said
}

func alsoChanged(said []string) string {
	if said == nil {
		return ""
	}
	return "Also changed: " + strings.Join(said, "; ") + "."
}

func movedText(before, after *grid.Feature) string {
	lost, few := grid.Without(before.Areas, after.Areas)
	gained, alsoFew := grid.Without(after.Areas, before.Areas)
	if after.What == grid.WhatBreak && len(lost)+len(gained) > 0 {
		text := func(areas []formula.Area) string {
			return areasText(&grid.Feature{What: after.What, Name: after.Name, Areas: areas})
		}
		switch {
		case len(lost) == 0:
			return " was added: " + text(gained) + "."
		case len(gained) == 0:
			return " was removed: " + text(lost) + "."
		}
		return " moved from " + text(lost) + " to " + text(gained) + "."
	}
	if len(before.Areas)+len(after.Areas) <= 2 || !few || !alsoFew || len(lost)+len(gained) == 0 {
		return " was at " + areasText(before) + " before."
	}
	var said []string
	for i, areas := range [2][]formula.Area{lost, gained} {
		if len(areas) > 0 {
			said = append(said, [2]string{"no longer covers ", "now also covers "}[i]+areasText(&grid.Feature{Areas: areas}))
		}
	}
	return " " + strings.Join(said, ", and ") + "."
}

// countsAsLost reports whether people would miss a feature that is gone. Comments and
// links are removed on purpose every day, so they count only if all of them went.
func (c *featureComparer) countsAsLost(f *grid.Feature) bool {
	switch f.What {
	case grid.WhatComment, grid.WhatHyperlink:
		return c.countFeatures(New, f.What) == 0 && c.countFeatures(Old, f.What) > 1
	case grid.WhatLink:
		return f.Name != "" && f.Name[0] != '[' // A query, and not a workbook that formulas may have stopped reading.
	}
	return floats(f) || slices.Contains([]string{grid.WhatValidation, grid.WhatCondition, grid.WhatTable, grid.WhatPivot, grid.WhatSparkline, grid.WhatMacro, grid.WhatImage, grid.WhatRest}, f.What)
}

func (c *featureComparer) countFeatures(side int, what string) int {
	if c.counts[side] == nil {
		c.counts[side] = map[string]int{}
		for _, s := range c.Books[side].Sheets {
			for i := range s.Features {
				c.counts[side][s.Features[i].What]++
			}
		}
	}
	return c.counts[side][what]
}

// tellReports makes changes of the reports. Several that say the same, or that lose one kind of thing, become one with all their places.
func (c *featureComparer) tellReports() {
	type likeness struct {
		op                  doc.Op
		what, subject, said string
		flags               Flags
	}
	likenessOf := func(r *featureReport) likeness {
		if r.flags&FlagLost != 0 && r.What != grid.WhatRest {
			return likeness{r.Op, r.What, featureNoun(&grid.Feature{What: r.What}), " is gone.", r.flags}
		}
		subject := r.subject
		if r.What == grid.WhatTable || r.What == grid.WhatPivot {
			subject = featureNoun(&grid.Feature{What: r.What})
		}
		if r.Op == doc.OpRemove && (r.What == grid.WhatName && strings.HasPrefix(subject, "the name ") || r.What == grid.WhatLink) {
			return likeness{r.Op, r.What, map[string]string{grid.WhatName: "a name", grid.WhatLink: subject}[r.What], " was removed.", r.flags}
		}
		return likeness{r.Op, r.What, subject, sentences(append([]string{r.said}, r.effects...)...), r.flags}
	}
	alike := map[likeness][]*featureReport{}
	for i := range c.reports {
		key := likenessOf(&c.reports[i])
		alike[key] = append(alike[key], &c.reports[i])
	}
	for i := range c.reports {
		r := &c.reports[i]
		key := likenessOf(r)
		r.Flags, r.Detail = r.flags.Names(), sentences(append([]string{prose.Capital(r.subject) + r.where + r.said}, r.effects...)...)
		// The grid shows so many where they are.
		few := 3
		if r.Op == doc.OpAdd {
			few = map[bool]int{true: 12, false: len(c.reports)}[r.What == grid.WhatMerge]
		}
		switch group := alike[key]; {
		case len(group) > 1 && (!r.onGrid || len(group) > few && !r.home.WentWithText(r.edit())):
			if r == group[0] {
				c.notes = append(c.notes, together(group, key.subject, key.said))
			}
		case r.onGrid:
			r.home.lineAndFeatureEdits = append(r.home.lineAndFeatureEdits, *r.edit())
		default:
			c.notes = append(c.notes, r.Change)
		}
	}
}

func (r *featureReport) edit() *Edit {
	return &Edit{Op: r.Op, What: r.What, From: r.at, To: r.at, Flags: r.flags, worded: &r.Change}
}

func together(group []*featureReport, subject, said string) doc.Change {
	const mostPlaces = 20
	c, members := group[0].Change, make([]string, len(group))
	for i, r := range group {
		members[i] = r.member
		if r.Before != c.Before || r.After != c.After {
			c.Before, c.After = "", ""
		}
	}
	c.Detail = fmt.Sprintf("In %d places (%s), %s%s", len(group), prose.Series(slices.Compact(members), mostPlaces), subject, said)
	if group[0].flags&FlagLost != 0 && c.What != grid.WhatRest {
		c.Detail = sentences(c.Detail, group[0].effects[len(group[0].effects)-1])
	}
	return c
}
