package deckedit

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// Carry works out how to make the changes of text in one comparison in the new version of
// another, which starts from the same deck. Paragraphs and cells merge, and words do not.
// It passes over all other kinds of change.
func Carry(ours, theirs *deckdiff.Diff) ([]Rewrite, []doc.Clash) {
	current := map[*deck.Slide]*deckdiff.SlideDiff{}
	for _, s := range theirs.Slides {
		current[s.Before] = s
	}
	var c carrier
	for _, slide := range ours.Slides {
		for _, shape := range slide.Shapes {
			if slide.Both() && textChanged(shape) {
				c.shape(slide, shape, current[slide.Before])
			}
		}
	}
	return slices.DeleteFunc(c.rewrites, func(r Rewrite) bool { return !r.changes() }), c.clashes
}

func textChanged(s *deckdiff.ShapeDiff) bool {
	switch kind := s.Shape().Kind; {
	case kind == deck.KindNotes:
		return s.Op != ""
	case s.Op != doc.OpChange, kind == deck.KindChart, kind == deck.KindComments:
		return false
	}
	return s.After.Table != nil || !(deck.Cell{Paragraphs: s.Before.Paragraphs}).Same(deck.Cell{Paragraphs: s.After.Paragraphs})
}

type carrier struct {
	rewrites []Rewrite
	clashes  []doc.Clash
	// locator is the base's name for the shape at hand.
	locator string
}

func (c *carrier) clash(why, base, ours, theirs string) {
	c.clashes = append(c.clashes, doc.Clash{Locator: c.locator, Why: why, Base: base, Ours: ours, Theirs: theirs})
}

func (c *carrier) shape(slide *deckdiff.SlideDiff, ours *deckdiff.ShapeDiff, now *deckdiff.SlideDiff) {
	base, edited := ours.Before, ours.After
	var theirs *deckdiff.ShapeDiff
	if ours.Shape().Kind == deck.KindNotes {
		base, edited = notesOrEmpty(slide.Before), notesOrEmpty(slide.After)
		if now.After != nil {
			theirs = &deckdiff.ShapeDiff{After: notesOrEmpty(now.After)}
		}
	} else if i := slices.IndexFunc(now.Shapes, func(s *deckdiff.ShapeDiff) bool { return s.Before == base }); now.Shapes[i].After != nil {
		theirs = now.Shapes[i]
	}
	c.locator = slide.Before.Place(base).Locator()
	switch {
	case theirs == nil && base.Text() == edited.Text() && base.Table != nil:
	case theirs == nil:
		why := "the shape has since been removed"
		if now.After == nil {
			why = "the slide has since been removed"
		}
		c.clash(why, base.Text(), edited.Text(), "")
	case base.Table != nil:
		c.cells(now.Place(theirs), ours, theirs)
	default:
		r := Rewrite{Place: now.Place(theirs), Element: theirs.After.Element, Old: theirs.After.Paragraphs}
		c.merge(r, base.Paragraphs, edited.Paragraphs, "both changed the same paragraph")
	}
}

func (c *carrier) cells(place deck.Place, ours, theirs *deckdiff.ShapeDiff) {
	byOld := func(lines []deckdiff.Line) map[int]deckdiff.Line {
		found := map[int]deckdiff.Line{}
		for _, l := range lines {
			found[l.Before] = l
		}
		return found
	}
	rows, columns := byOld(theirs.Rows), byOld(theirs.Columns)
	for _, row := range ours.Rows {
		for _, column := range ours.Columns {
			base, edited := ours.Cells(row, column)
			if base == nil || edited == nil || base.Same(*edited) {
				continue
			}
			if _, now := theirs.Cells(rows[row.Before], columns[column.Before]); now == nil || now.Hidden && !base.Hidden {
				c.clash("the cell has since been removed", base.Text(), edited.Text(), "")
			} else {
				c.merge(Rewrite{Place: place, Element: now.Element, Old: now.Paragraphs}, base.Paragraphs, edited.Paragraphs, "both changed the same cell")
			}
		}
	}
}

// merge completes a rewrite, or records a clash.
func (c *carrier) merge(r Rewrite, base, ours []deck.Paragraph, why string) {
	merged, ok := mergeParagraphs(base, ours, r.Old)
	if !ok {
		text := func(p []deck.Paragraph) string { return deck.Cell{Paragraphs: p}.Text() }
		c.clash(why, text(base), text(ours), text(r.Old))
		return
	}
	r.New = merged
	if len(merged) == 0 {
		r.New = []NewParagraph{{From: min(0, len(r.Old)-1)}}
	}
	c.rewrites = append(c.rewrites, r)
}

// A paragraphSlots is what became of some paragraphs. Slot 2i+1 holds the version of
// paragraph i, if it has one, and slot 2i what was put before it.
type paragraphSlots [][]NewParagraph

// slotsOf numbers each paragraph by its index in the new version.
func slotsOf(base, version []deck.Paragraph) paragraphSlots {
	if !deck.AnyText(version) {
		version = nil
	}
	r, gap := make(paragraphSlots, 2*len(base)+1), 0
	for _, p := range deckdiff.AlignParagraphs(base, version) {
		slot := gap
		if p.Before != deckdiff.None {
			slot, gap = 2*p.Before+1, 2*p.Before+2
		}
		if p.After != deckdiff.None {
			r[slot] = append(r[slot], NewParagraph{version[p.After].Text, version[p.After].Level, p.After, version[p.After].Spans()})
		}
	}
	return r
}

func sameParagraphs(a, b []NewParagraph) bool {
	return slices.EqualFunc(a, b, func(x, y NewParagraph) bool { return x.Text == y.Text && (x.Level == y.Level || x.Text == "") })
}

// puts reports whether a revision has some text anywhere.
func (r paragraphSlots) puts(text string) bool {
	return slices.ContainsFunc(r, func(slot []NewParagraph) bool {
		return slices.ContainsFunc(slot, func(d NewParagraph) bool { return d.Text == text })
	})
}

// mergeParagraphs returns paragraphs that refer to theirs.
func mergeParagraphs(base, ours, theirs []deck.Paragraph) (merged []NewParagraph, ok bool) {
	if !deck.AnyText(base) {
		base = nil
	}
	was, a, b := slotsOf(base, base), slotsOf(base, ours), slotsOf(base, theirs)
	if slices.EqualFunc(a, b, sameParagraphs) {
		return slices.Concat(b...), true
	}
	for slot, old := range was {
		switch {
		case sameParagraphs(a[slot], old):
			merged = append(merged, b[slot]...)
		case sameParagraphs(a[slot], b[slot]):
			// A paragraph that both took from here may have been moved by either.
			if len(a[slot]) == 0 && old[0].Text != "" && (a.puts(old[0].Text) || b.puts(old[0].Text)) {
				return nil, false
			}
			merged = append(merged, b[slot]...)
		case sameParagraphs(b[slot], old):
			for _, d := range a[slot] {
				d.From = deckdiff.None
				if len(old) > 0 {
					d.From = b[slot][0].From
				}
				merged = append(merged, d)
			}
		default:
			return nil, false
		}
	}
	// Text for a blank shape takes the look of its empty paragraph.
	if len(merged) > 0 && len(theirs) > 0 && !deck.AnyText(theirs) {
		merged[0].From = 0
	}
	return merged, true
}
