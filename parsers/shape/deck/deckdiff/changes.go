package deckdiff

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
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

// Resaved is the note on two files that differ in nothing that anyone sees.
const Resaved = "The deck was saved again: only its packing and bookkeeping (internal ids, spelling marks) differ."

// Notes implements doc.Comparison: changes to masters, layouts and properties or, if
// there is nothing else to say of two different files, why.
func (d *Diff) Notes() []doc.Change {
	note := doc.Change{Op: doc.OpChange, What: "format", Flags: []string{}}
	switch {
	case len(d.changes)+len(d.unseen)+len(d.notes) > 0 || d.Before == nil && d.After == nil:
		return d.notes
	case d.Before == nil:
		note.Op, note.Detail = doc.OpAdd, "The deck has no slides."
	case d.After == nil:
		note.Op, note.Detail = doc.OpRemove, "The deck had no slides."
	case d.Before.Bytes == d.After.Bytes:
		return nil
	default:
		note.Detail = Resaved
	}
	return []doc.Change{note}
}

// linksOf says where the links in new shapes lead, which their text does not.
func linksOf(shapes ...*deck.Shape) string {
	var targets []string
	for _, s := range shapes {
		for _, f := range s.Facts {
			if f.What == deck.FactLink {
				targets = append(targets, f.Text)
			}
		}
	}
	if targets == nil {
		return ""
	}
	return " It links to " + strings.Join(slices.Compact(targets), ", ") + "."
}

func (s *SlideDiff) changes() []doc.Change {
	slide := s.Slide()
	own := doc.Change{What: "slide", Locator: slide.Locator(), Flags: deck.Labels(slide.Hidden)}
	switch {
	case s.Before == nil:
		shapes := make([]*deck.Shape, len(s.Shapes))
		for i, shape := range s.Shapes {
			shapes[i] = shape.After
		}
		own.Op, own.After, own.Flags = doc.OpAdd, slide.Text(), deck.Labels(slide.Hidden, shapes...)
		own.Detail = fmt.Sprintf("Slide %d was added.%s", slide.Number, linksOf(shapes...))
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
	if s.HiddenChanged() {
		c := own
		c.Op, c.Before, c.After, c.Flags = doc.OpChange, deck.HiddenOrShown(s.Before.Hidden), deck.HiddenOrShown(slide.Hidden), deck.Labels(true)
		c.Detail = fmt.Sprintf("Slide %d is now %s.", slide.Number, c.After)
		changes = append(changes, c)
	}
	if s.LayoutChanged() {
		c := own
		c.Op, c.What, c.Before, c.After = doc.OpChange, "layout", s.Before.LayoutName(), slide.LayoutName()
		c.Detail = fmt.Sprintf("Slide %d now has %s.", slide.Number, c.After)
		changes = append(changes, c)
	}
	for _, shape := range s.Shapes {
		if shape.Op != "" {
			changes = append(changes, shape.changes(s.Before.Place(shape.Before), s.Place(shape))...)
		}
	}
	return changes
}

// PastTense spells an operation, as in "was added".
func PastTense(op doc.Op) string {
	switch op {
	case doc.OpAdd:
		return "was added"
	case doc.OpRemove:
		return "was removed"
	}
	return "changed"
}

func (s *ShapeDiff) changes(old, place deck.Place) []doc.Change {
	shape := s.Shape()
	c := doc.Change{Op: s.Op, What: "shape", Locator: place.Locator(), Before: s.Before.Text(), After: s.After.Text(),
		Flags: deck.Labels(place.Slide.Hidden, shape)}
	switch shape.Kind {
	case deck.KindNotes:
		c.What = "notes"
	case deck.KindComments:
		c.What = "comment"
	}
	if s.Before == nil || s.After == nil {
		if links := linksOf(shape); !shape.HasText() || links != "" && s.After != nil {
			c.Detail = fmt.Sprintf("%s %s.%s", describeShape(shape), PastTense(s.Op), links)
		}
		return []doc.Change{c}
	}
	c.Op = doc.OpChange
	changes := slices.Concat(s.placeChanges(c), s.factChanges(c), s.textChanges(c))
	for i, change := range changes {
		if change.Op == doc.OpRemove {
			changes[i].Locator = old.Locator()
		}
	}
	return changes
}

// placeChanges tells of a move, and of the shape going out of sight or coming into it.
func (s *ShapeDiff) placeChanges(c doc.Change) []doc.Change {
	was, is := s.Before.Visibility(), s.After.Visibility()
	if was != is {
		c.Flags = deck.Labels(slices.Contains(c.Flags, deck.LabelHidden), s.Before, s.After)
	}
	switch {
	case s.Moved:
		c.Op, c.Before, c.After = doc.OpMove, s.Before.Frame.String(), s.After.Frame.String()
		if s.Before.Frame.Resized(s.After.Frame) {
			c.Op = doc.OpChange
		}
		c.Detail = fmt.Sprintf("%s was %s.", describeShape(s.After), s.Move())
		if was != is {
			c.Detail += " It is now " + is + "."
		}
	case was != is:
		c.Before, c.After, c.Detail = was, is, fmt.Sprintf("%s is now %s.", describeShape(s.After), is)
	default:
		return nil
	}
	return []doc.Change{c}
}

func (s *ShapeDiff) factChanges(c doc.Change) []doc.Change {
	var changes []doc.Change
	for _, f := range s.Facts {
		if f.Op == "" {
			continue
		}
		c.Op, c.What, c.Before, c.After = f.Op, f.Fact().What, s.Before.Value(f.Before), s.After.Value(f.After)
		c.Detail = fmt.Sprintf("The %s %s.", f.Fact().Name(), PastTense(f.Op))
		if f.Op == doc.OpChange && c.What == deck.FactPicture {
			c.Detail = "The picture was replaced."
		}
		changes = append(changes, c)
	}
	return changes
}

func (s *ShapeDiff) textChanges(c doc.Change) []doc.Change {
	switch {
	case s.Rows != nil || s.Columns != nil:
		return s.tableChanges(c)
	case c.Before != c.After:
		return []doc.Change{c}
	case s.After.HasText() && !slices.EqualFunc(s.Before.Paragraphs, s.After.Paragraphs, deck.Paragraph.Same):
		c.Detail = "The same text is broken into paragraphs or indented differently."
		return []doc.Change{c}
	}
	return nil
}

func describeShape(s *deck.Shape) string {
	kind := "The " + strings.ToLower(string(s.Kind))
	if s.Name == "" {
		return kind
	}
	return kind + " “" + s.Name + "”"
}
