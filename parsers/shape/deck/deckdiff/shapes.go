package deckdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/deck"
)

// shapes compares two versions of a shape, but for where it stands. Either may be nil.
func (c *comparer) shapes(before, after *deck.Shape) *ShapeDiff {
	s := &ShapeDiff{Before: before, After: after}
	none := &deck.Shape{}
	a, b := cmp.Or(before, none), cmp.Or(after, none)
	both := before != nil && after != nil
	s.Facts = compareFacts(a.Facts, b.Facts, c.newSlides)
	text := textComparer{comparer: c, shape: s, old: a, both: both}
	s.Paragraphs = text.paragraphs(a.Paragraphs, b.Paragraphs, a.Automatic, b.Automatic)
	if a.Table != nil || b.Table != nil {
		text.tables(a.Table, b.Table)
	}
	s.noteUndrawable()
	if !both {
		s.Op, s.reworded = doc.OpAdd, true
		if after == nil {
			s.Op = doc.OpRemove
		}
		add(&s.found, c.alone(allOf(a), allOf(b)))
		return s
	}
	add(&s.found, c.ledger.Compare(a.Rest, b.Rest))
	add(&s.found, c.ledger.Compare(a.Look, b.Look))
	if (a.HasText() || a.Automatic != nil) == (b.HasText() || b.Automatic != nil) {
		add(&s.found, c.ledger.Compare(a.Box, b.Box))
	} else {
		add(&s.found, c.alone(a.Box, b.Box))
	}
	s.retyped = text.differs
	s.reworded = c.charts(s) || text.differs || a.Visibility() != b.Visibility() || s.factChanged("")
	s.compareStyles()
	s.compareFields()
	if a.Placed != b.Placed {
		note(&s.found, unseenPlace)
	}
	if s.reworded || s.Effects != nil {
		s.Op = doc.OpChange
	}
	return s
}

func allOf(s *deck.Shape) *account.Rest {
	if s.Chart != nil {
		return account.Join(s.Rest, s.Look, s.Chart.Rest())
	}
	return account.Join(s.Rest, s.Look, s.Box)
}

// charts compares all but the data of a shape's chart, and reports whether it put anything in words.
func (c *comparer) charts(s *ShapeDiff) bool {
	a, b := s.Before.Chart, s.After.Chart
	if a == nil || b == nil {
		if a != b {
			note(&s.found, unseenChart)
		}
		return false
	}
	told, left := chart.Compare(a, b, c.ledger)
	add(&s.found, left)
	for _, d := range told {
		s.Effects = append(s.Effects, Effect{Op: d.Op, What: "chart", Before: d.Before, After: d.After, Sentence: d.Detail})
	}
	return told != nil
}

// settle sums up what was found in a shape, once all is.
func (s *ShapeDiff) settle() {
	if s.Op == "" && (s.Effects != nil || s.Covers != nil) {
		s.Op = doc.OpChange
	}
	s.Differs, s.altered = s.found.Any(), s.found.AnyContent()
	s.Unseen = slices.ContainsFunc(s.found.Findings, func(f account.Finding) bool { return f.Weight() != account.Setting })
	if s.Op != "" || s.Differs {
		s.found.Traces = nil // What was changed is written differently too.
	}
}
