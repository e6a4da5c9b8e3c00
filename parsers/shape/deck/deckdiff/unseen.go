package deckdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// The kinds of difference that only a comparison finds.
var (
	unseenLink     = &account.Kind{Name: "the words that a link is on"}
	unseenChart    = &account.Kind{Name: "a chart"}
	unseenPicture  = &account.Kind{Name: "a picture that cannot be drawn here"}
	unseenPlace    = &account.Kind{Name: "the size, place or turn of a shape"}
	unseenStacking = &account.Kind{Name: "the order in which shapes overlap"}
	unseenMore     = &account.Kind{Name: "more colours or bullets than are told"}
	unseenNewText  = &account.Kind{Name: "the format of new text", Weight: account.Look}
	unseenNotes    = &account.Kind{Name: "the colour of text", Weight: account.Look}
	unseenLayout   = &account.Kind{Name: "which layout a slide has, to no effect on it", Weight: account.Setting}
	unseenSpacing  = &account.Kind{Name: "empty lines", Weight: account.Look}
	unseenFills    = &account.Kind{Name: "fills", Weight: account.Look}
	unseenFit      = &account.Kind{Name: "the size of a box that fits its text", Weight: account.Look}
	unseenOrder    = &account.Kind{Name: "the order in which shapes are read out", Weight: account.Setting}
	unseenGrouping = &account.Kind{Name: "the grouping of shapes", Weight: account.Setting}
	unseenBlanks   = &account.Kind{Name: "empty placeholders, which are not in the show", Weight: account.Setting}
)

func add(to *account.Differences, more account.Differences) {
	to.Findings = append(to.Findings, more.Findings...)
	for _, t := range more.Traces {
		if !slices.Contains(to.Traces, t) {
			to.Traces = append(to.Traces, t)
		}
	}
}

func note(to *account.Differences, kind *account.Kind) {
	if n := len(to.Findings); n == 0 || to.Findings[n-1].Kind != kind {
		to.Findings = append(to.Findings, account.Finding{Kind: kind, Op: doc.OpChange})
	}
}

func trace(to *account.Differences, t *account.Trace) {
	add(to, account.Differences{Traces: []*account.Trace{t}})
}

// alone has what may be content in two things, of which one is gone and the other is new.
func (c *comparer) alone(before, after *account.Rest) (found account.Differences) {
	if !before.Empty() {
		found = c.ledger.Alone(doc.OpRemove, before)
	}
	if !after.Empty() {
		add(&found, c.ledger.Alone(doc.OpAdd, after))
	}
	return found
}

// record gives the ledger all that was found on a slide or a template, and says it for the slide's view.
func (c *comparer) record(s *SlideDiff, name string, cited bool) {
	var all []account.Finding
	owners := map[string][]string{}
	enter := func(found account.Differences, shape *ShapeDiff) {
		if len(found.Findings)+len(found.Traces) == 0 {
			return
		}
		place, part := account.Place{Name: name}, s.Slide().Part
		if cited && s.After != nil {
			place.Locator = s.After.Locator()
		}
		if shape != nil && shape.After != nil && cited {
			place.Locator = s.Place(shape).Locator()
		}
		for i, f := range found.Findings {
			// What is worked out once for many shapes has the part of the first.
			if f.Part == "" || c.holdsSlide(f.Part) {
				found.Findings[i].Part = part
			}
			if shape != nil && f.Kind != nil {
				owners[f.Kind.Name] = append(owners[f.Kind.Name], cmp.Or(shape.Shape().Name, string(shape.Shape().Kind)))
			}
		}
		c.ledger.Add(place, found)
		all, c.leftUnseen, s.Altered = append(all, found.Findings...), c.leftUnseen || found.Any(), s.Altered || found.AnyContent()
	}
	for _, shape := range s.Shapes {
		enter(shape.found, shape)
		shape.found = account.Differences{}
	}
	enter(s.found, nil)
	s.found, s.Unseen = account.Differences{}, describe(all, owners)
}

func (c *comparer) holdsSlide(part string) bool {
	if c.slideParts == nil {
		c.slideParts = map[string]bool{}
		for _, d := range []*deck.Deck{c.Before, c.After} {
			for i := 0; d != nil && i < len(d.Slides); i++ {
				if c.slideParts[d.Slides[i].Part] = true; d.Slides[i].Notes != nil {
					c.slideParts[d.Slides[i].Notes.TextPart] = true
				}
			}
		}
	}
	return c.slideParts[part]
}

// describe says each kind of finding once, the weightiest first, naming the shapes that it is in.
func describe(findings []account.Finding, owners map[string][]string) (sentences []string) {
	nameOf := func(f account.Finding) string { return cmp.Or(f.Kind, &account.Kind{}).Name }
	slices.SortStableFunc(findings, func(a, b account.Finding) int { return cmp.Compare(a.Weight(), b.Weight()) })
	var names []string
	byName := map[string][]account.Finding{}
	for _, f := range findings {
		if byName[nameOf(f)] == nil {
			names = append(names, nameOf(f))
		}
		byName[nameOf(f)] = append(byName[nameOf(f)], f)
	}
	for _, name := range names {
		sentence := account.Describe(byName[name])[0]
		if in := slices.Compact(owners[name]); len(in) > 0 {
			sentence += " (" + prose.List(in, 3) + ")"
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}
