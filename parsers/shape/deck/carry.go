package deck

import (
	"slices"

	"docket/parsers/doc"
)

// Carry works out how to make the changes of text in one comparison in the new version of
// another, which starts from the same deck. Paragraphs and cells merge, and words do not.
// It passes over all other kinds of change.
func Carry(ours, theirs *Diff) ([]Rewrite, []doc.Clash) {
	current := map[*Slide]*SlideDiff{}
	for _, s := range theirs.Slides {
		current[s.Before] = s
	}
	var c carrier
	for _, slide := range ours.Slides {
		for _, shape := range slide.Shapes {
			if slide.Both() && shape.retexted() {
				c.shape(slide, shape, current[slide.Before])
			}
		}
	}
	return slices.DeleteFunc(c.rewrites, func(r Rewrite) bool { return !r.changes() }), c.clashes
}

func (s *ShapeDiff) retexted() bool {
	switch kind := s.Shape().Kind; {
	case kind == KindNotes:
		return s.Op != ""
	case s.Op != doc.OpChange, kind == KindChart, kind == KindComments:
		return false
	}
	return s.After.Table != nil || !(Cell{Paragraphs: s.Before.Paragraphs}).Same(Cell{Paragraphs: s.After.Paragraphs})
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

func (c *carrier) shape(slide *SlideDiff, ours *ShapeDiff, now *SlideDiff) {
	base, edited := ours.Before, ours.After
	var theirs *ShapeDiff
	if ours.Shape().Kind == KindNotes {
		if base, edited = slide.Before.notes(), slide.After.notes(); now.After != nil {
			theirs = &ShapeDiff{After: now.After.notes()}
		}
	} else if i := slices.IndexFunc(now.Shapes, func(s *ShapeDiff) bool { return s.Before == base }); now.Shapes[i].After != nil {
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

func (c *carrier) cells(place Place, ours, theirs *ShapeDiff) {
	byOld := func(lines []Line) map[int]Line {
		found := map[int]Line{}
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
func (c *carrier) merge(r Rewrite, base, ours []Paragraph, why string) {
	merged, ok := mergeParagraphs(base, ours, r.Old)
	if !ok {
		text := func(p []Paragraph) string { return Cell{Paragraphs: p}.Text() }
		c.clash(why, text(base), text(ours), text(r.Old))
		return
	}
	if r.New = merged; len(merged) == 0 {
		r.New = []Draft{{From: min(0, len(r.Old)-1)}}
	}
	c.rewrites = append(c.rewrites, r)
}

// A revision is what became of some paragraphs. Slot 2i+1 holds the version of
// paragraph i, if it has one, and slot 2i what was put before it.
type revision [][]Draft

// reviseOf numbers each draft by its index in the new version.
func reviseOf(base, version []Paragraph) revision {
	if !hasText(version) {
		version = nil
	}
	r, gap := make(revision, 2*len(base)+1), 0
	for _, p := range alignParagraphs(base, version) {
		slot := gap
		if p.Before != None {
			slot, gap = 2*p.Before+1, 2*p.Before+2
		}
		if p.After != None {
			r[slot] = append(r[slot], Draft{version[p.After].Text, version[p.After].Level, p.After})
		}
	}
	return r
}

func sameDrafts(a, b []Draft) bool {
	return slices.EqualFunc(a, b, func(x, y Draft) bool { return x.Text == y.Text && (x.Level == y.Level || x.Text == "") })
}

// puts reports whether a revision has some text anywhere.
func (r revision) puts(text string) bool {
	return slices.ContainsFunc(r, func(slot []Draft) bool {
		return slices.ContainsFunc(slot, func(d Draft) bool { return d.Text == text })
	})
}

// mergeParagraphs returns drafts that refer to theirs.
func mergeParagraphs(base, ours, theirs []Paragraph) (merged []Draft, ok bool) {
	if !hasText(base) {
		base = nil
	}
	was, a, b := reviseOf(base, base), reviseOf(base, ours), reviseOf(base, theirs)
	if slices.EqualFunc(a, b, sameDrafts) {
		return slices.Concat(b...), true
	}
	for slot, old := range was {
		switch {
		case sameDrafts(a[slot], old):
			merged = append(merged, b[slot]...)
		case sameDrafts(a[slot], b[slot]):
			// A paragraph that both took from here may have been moved by either.
			if len(a[slot]) == 0 && old[0].Text != "" && (a.puts(old[0].Text) || b.puts(old[0].Text)) {
				return nil, false
			}
			merged = append(merged, b[slot]...)
		case sameDrafts(b[slot], old):
			for _, d := range a[slot] {
				if d.From = None; len(old) > 0 {
					d.From = b[slot][0].From
				}
				merged = append(merged, d)
			}
		default:
			return nil, false
		}
	}
	// Text for a blank shape takes the look of its empty paragraph.
	if len(merged) > 0 && len(theirs) > 0 && !hasText(theirs) {
		merged[0].From = 0
	}
	return merged, true
}
