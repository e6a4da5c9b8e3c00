package deckdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// compareFacts pairs equal facts, then those of one label, then links whose words alone changed.
func compareFacts(a, b []deck.Fact, newSlides map[*deck.Slide]*deck.Slide) []FactDiff {
	if len(a)+len(b) == 0 {
		return nil
	}
	// An old link is known by the new version of the slide that it leads to.
	was := slices.Clone(a)
	for i, f := range was {
		was[i].Slide = cmp.Or(newSlides[f.Slide], f.Slide)
	}
	diffs := make([]FactDiff, len(b))
	for j := range b {
		diffs[j] = FactDiff{After: &b[j], Op: doc.OpAdd}
	}
	paired := make([]bool, len(a))
	for _, key := range []func(deck.Fact) (deck.Fact, bool){
		func(f deck.Fact) (deck.Fact, bool) {
			return deck.Fact{What: f.What, Label: f.Label, Key: f.Key, Slide: f.Slide}, true
		},
		func(f deck.Fact) (deck.Fact, bool) { return deck.Fact{What: f.What, Label: f.Label}, true },
		func(f deck.Fact) (deck.Fact, bool) {
			return deck.Fact{What: f.What, Key: f.Key, Slide: f.Slide}, f.What == deck.FactLink
		},
	} {
		waiting := map[deck.Fact][]int{}
		for i, f := range was {
			if k, ok := key(f); ok && !paired[i] {
				waiting[k] = append(waiting[k], i)
			}
		}
		for j, f := range b {
			k, _ := key(f)
			if queue := waiting[k]; diffs[j].Before == nil && len(queue) > 0 {
				diffs[j].Before, diffs[j].Op, paired[queue[0]], waiting[k] = &a[queue[0]], "", true, queue[1:]
				if was[queue[0]].Key != f.Key || was[queue[0]].Slide != f.Slide {
					diffs[j].Op = doc.OpChange
				}
			}
		}
	}
	for i := range a {
		if !paired[i] {
			diffs = append(diffs, FactDiff{Before: &a[i], Op: doc.OpRemove})
		}
	}
	return diffs
}

// factChanged reports whether a fact of one kind, or for "" of any, differs.
func (s *ShapeDiff) factChanged(what string) bool {
	return slices.ContainsFunc(s.Facts, func(f FactDiff) bool { return f.Op != "" && (what == "" || f.Fact().What == what) })
}

// noteUndrawable notes a picture that differs and cannot be shown.
func (s *ShapeDiff) noteUndrawable() {
	for _, f := range s.Facts {
		if f.Op != "" && f.After != nil && f.After.What == deck.FactPicture && !s.After.Style.Fill.Image.Readable() {
			s.found.Findings = append(s.found.Findings, account.Finding{Kind: unseenPicture, Op: f.Op, Part: s.After.Style.Fill.Image.Part})
		}
	}
}
