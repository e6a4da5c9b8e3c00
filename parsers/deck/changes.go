package deck

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// Changes implements doc.Comparison. An added or removed slide is one change,
// whatever is on it.
func (d *Diff) Changes() iter.Seq[doc.Change] { return slices.Values(d.changes) }

// Stat implements doc.Comparison.
func (d *Diff) Stat() doc.Stat {
	var stat doc.Stat
	for _, c := range d.changes {
		stat.Count(c.Op)
	}
	return stat
}

// Unseen implements doc.Comparison.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }

// Notes implements doc.Comparison. It has a note only if there is nothing else to
// say of two different files.
func (d *Diff) Notes() []doc.Change {
	note := doc.Change{Op: doc.OpChange, What: "format", Flags: []string{}}
	switch {
	case len(d.changes) > 0 || len(d.unseen) > 0 || d.Before == nil && d.After == nil:
		return nil
	case d.Before == nil:
		note.Op, note.Detail = doc.OpAdd, "The deck has no slides."
	case d.After == nil:
		note.Op, note.Detail = doc.OpRemove, "The deck had no slides."
	case d.Before.Bytes == d.After.Bytes:
		return nil
	default:
		note.Detail = "The deck was saved again: only its packing and bookkeeping (internal ids, spelling marks) differ."
	}
	return []doc.Change{note}
}

func flags(hidden bool) []string {
	if hidden {
		return []string{labelHidden}
	}
	return []string{}
}

func visibility(hidden bool) string {
	if hidden {
		return "hidden"
	}
	return "shown"
}

func (s *SlideDiff) changes() []doc.Change {
	slide := s.Slide()
	own := doc.Change{What: "slide", Locator: slide.Locator(), Flags: flags(slide.Hidden)}
	switch {
	case s.Before == nil:
		own.Op, own.After, own.Detail = doc.OpAdd, slide.Text(), fmt.Sprintf("Slide %d was added.", slide.Number)
		return []doc.Change{own}
	case s.After == nil:
		own.Op, own.Before, own.Detail = doc.OpRemove, slide.Text(), fmt.Sprintf("Slide %d was removed.", slide.Number)
		return []doc.Change{own}
	}
	var changes []doc.Change
	if s.Moved {
		c := own
		c.Op, c.From, c.Before, c.After = doc.OpMove, s.Before.Locator(), s.Before.Title(), slide.Title()
		c.Detail = fmt.Sprintf("Slide %d was moved, and is now slide %d.", s.Before.Number, slide.Number)
		changes = append(changes, c)
	}
	if s.Toggled() {
		c := own
		c.Op, c.Before, c.After, c.Flags = doc.OpChange, visibility(s.Before.Hidden), visibility(slide.Hidden), flags(true)
		c.Detail = fmt.Sprintf("Slide %d is now %s.", slide.Number, c.After)
		changes = append(changes, c)
	}
	for _, shape := range s.Shapes {
		if shape.Op != "" {
			changes = append(changes, shape.changes(s.Before.Place(shape.Before), s.Place(shape))...)
		}
	}
	return changes
}

func (s *ShapeDiff) changes(old, place Place) []doc.Change {
	shape := s.Shape()
	c := doc.Change{Op: s.Op, What: "shape", Locator: place.Locator(), Before: s.Before.Text(), After: s.After.Text(),
		Flags: flags(place.Slide.Hidden || shape.Hidden)}
	if shape.Kind == KindNotes {
		c.What = "notes"
	}
	if s.Op != doc.OpChange {
		if !shape.HasText() {
			c.Detail = fmt.Sprintf("%s was %s.", shape.describe(), map[doc.Op]string{doc.OpAdd: "added", doc.OpRemove: "removed"}[s.Op])
		}
		return []doc.Change{c}
	}
	var changes []doc.Change
	if s.Before.Hidden != shape.Hidden {
		toggle := c
		toggle.Before, toggle.After, toggle.Flags = visibility(s.Before.Hidden), visibility(shape.Hidden), flags(true)
		toggle.Detail = fmt.Sprintf("%s is now %s.", shape.describe(), toggle.After)
		changes = append(changes, toggle)
	}
	switch {
	case s.Rows != nil || s.Columns != nil:
		for _, change := range s.tableChanges(c) {
			if change.Op == doc.OpRemove {
				change.Locator = old.Locator()
			}
			changes = append(changes, change)
		}
	case c.Before != c.After:
		changes = append(changes, c)
	case shape.HasText() && !slices.EqualFunc(s.Before.Paragraphs, shape.Paragraphs, Paragraph.Same):
		c.Detail = "The same text is broken into paragraphs or indented differently."
		changes = append(changes, c)
	}
	return changes
}

func (s *Shape) describe() string {
	kind := "The " + strings.ToLower(string(s.Kind))
	if s.Name == "" {
		return kind
	}
	return kind + " “" + s.Name + "”"
}
