package chart

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
)

// A Difference is one change to a chart, in words.
type Difference struct {
	Op doc.Op
	// Label is as in "value axis start" or "colour of “North”". Before or After is empty if the thing was not given.
	Label, Before, After string
	// Detail is a sentence.
	Detail string
	Flags  []string
}

// Compare puts in words all but the data in which two versions of a chart differ. What it does
// not put in words it returns for the ledger, which it uses only to compare.
//
// Series that come or go are left to the caller, who meets them in CompareData or the Ranges.
func Compare(before, after *Chart, ledger *account.Ledger) ([]Difference, account.Differences) {
	if before.damaged || after.damaged {
		return nil, ledger.Compare(before.Rest(), after.Rest())
	}
	c := comparer{ledger: ledger}
	c.facts(before.Facts, after.Facts, "")
	c.leave(ledger.Compare(before.rest, after.rest))
	if (before.Title == "") == (after.Title == "") {
		c.leave(ledger.Compare(before.untitled, after.untitled))
	}
	partners := pairSeries(before.Series, after.Series)
	for j := range after.Series {
		b := &after.Series[j]
		of := " of “" + b.Name + "”"
		if partners[j] < 0 {
			c.facts(nil, slices.DeleteFunc(slices.Clone(b.Facts), func(f Fact) bool { return f.Label == "labels" || f.Label == labelDrawn }), of)
			c.leave(ledger.Alone(doc.OpAdd, b.rest))
			continue
		}
		a := &before.Series[partners[j]]
		c.facts(a.Facts, b.Facts, of)
		c.paints(a, b, of)
		c.leave(ledger.Compare(a.rest, b.rest))
	}
	if len(c.told) > 0 || c.left.Any() {
		c.left.Traces = nil // What was changed is written differently too.
	}
	return c.told, c.left
}

type comparer struct {
	ledger *account.Ledger
	told   []Difference
	left   account.Differences
}

func (c *comparer) leave(d account.Differences) {
	c.left.Findings, c.left.Traces = append(c.left.Findings, d.Findings...), append(c.left.Traces, d.Traces...)
}

func (c *comparer) tell(label, before, after, absent string) {
	d := Difference{Op: doc.OpChange, Label: label, Before: before, After: after}
	if before == "" {
		d.Op = doc.OpAdd
	} else if after == "" {
		d.Op = doc.OpRemove
	}
	d.Detail = fmt.Sprintf("The chart's %s went from %s to %s.", label, cmp.Or(before, absent), cmp.Or(after, absent))
	c.told = append(c.told, d)
}

func (c *comparer) facts(before, after []Fact, of string) {
	waiting := map[string][]Fact{}
	for _, f := range before {
		waiting[f.Label] = append(waiting[f.Label], f)
	}
	for _, f := range after {
		var was Fact
		if queue := waiting[f.Label]; len(queue) > 0 {
			was, waiting[f.Label] = queue[0], queue[1:]
		}
		if was.Text != f.Text {
			c.tell(f.Label+of, was.Text, f.Text, f.absent)
		}
	}
	for _, f := range before {
		if queue := waiting[f.Label]; len(queue) > 0 {
			waiting[f.Label] = queue[1:]
			c.tell(f.Label+of, queue[0].Text, "", f.absent)
		}
	}
}

// paints compares the colour of a series, and of each point that has its own in either version.
func (c *comparer) paints(a, b *Series, of string) {
	byPoint := func(s *Series) map[string]paint {
		found := map[string]paint{}
		for _, p := range s.paints {
			found[p.point] = p
		}
		return found
	}
	was, is, done := byPoint(a), byPoint(b), map[string]bool{}
	for _, p := range slices.Concat(b.paints, a.paints) {
		if done[p.point] {
			continue
		}
		done[p.point] = true
		x, y := a.paintOf(was, p.point), b.paintOf(is, p.point)
		tell, lesser := x.Compare(y.Paint)
		label := "colour" + of
		if p.point != "" {
			label += " at " + p.point
		}
		switch {
		case !tell:
			c.leave(lesser)
		case x.guessed && y.guessed || a.Plot != b.Plot || (a.varied || b.varied) && p.point == "":
			c.left.Findings = append(c.left.Findings, account.Finding{Kind: kindLook, Op: doc.OpChange})
		default:
			c.tell(label, x.String(), y.String(), "")
		}
	}
}

func (s *Series) paintOf(own map[string]paint, point string) paint {
	if p, ok := own[point]; ok {
		return p
	}
	p := own[""]
	if s.varied && p.guessed {
		i := slices.Index(s.Categories.Texts, point)
		if _, err := fmt.Sscanf(point, "point %d", &i); err == nil {
			i--
		}
		if i >= 0 && i < len(s.Colors) {
			p.Color = s.Colors[i]
		}
	}
	return p
}

// pairSeries gives each new series the index of its old one, or -1: by name, then by its cells, then in order.
func pairSeries(before, after []Series) []int {
	partners, paired := slices.Repeat([]int{-1}, len(after)), make([]bool, len(before))
	for _, key := range []func(*Series) string{
		func(s *Series) string { return s.Name + "\x00" + s.source },
		func(s *Series) string { return s.Name },
		func(s *Series) string { return s.source },
		func(*Series) string { return "" },
	} {
		waiting := map[string][]int{}
		for i := range before {
			if !paired[i] {
				waiting[key(&before[i])] = append(waiting[key(&before[i])], i)
			}
		}
		for j := range after {
			if queue := waiting[key(&after[j])]; partners[j] < 0 && len(queue) > 0 {
				partners[j], paired[queue[0]], waiting[key(&after[j])] = queue[0], true, queue[1:]
			}
		}
	}
	return partners
}
