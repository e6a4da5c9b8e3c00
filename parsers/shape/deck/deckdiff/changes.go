package deckdiff

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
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

// Notes implements doc.Comparison: changes to masters, layouts and properties, and the traces of saving.
func (d *Diff) Notes() []doc.Change {
	note := doc.Change{Op: doc.OpAdd, What: "format", Flags: []string{}, Detail: "The deck has no slides."}
	switch {
	case len(d.changes)+len(d.unseen)+len(d.notes) > 0 || (d.Before == nil) == (d.After == nil):
		return d.notes
	case d.After == nil:
		note.Op, note.Detail = doc.OpRemove, "The deck had no slides."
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

// tellings are the slide's own changes, then those of its shapes.
func (s *SlideDiff) tellings() []telling {
	told := plainly(s.changes())
	if !s.Both() {
		return told
	}
	own := doc.Change{Locator: s.After.Locator(), Flags: deck.Labels(s.After.Hidden)}
	for _, e := range s.OwnEffects() {
		told = append(told, e.telling(own, fmt.Sprint("Slide ", s.After.Number), "slide"))
	}
	for _, shape := range s.Shapes {
		told = append(told, shape.tellings(s)...)
	}
	for i := range told {
		told[i].slide = s.After.Number
	}
	return told
}

// OwnEffects are the slide's Effects, after that of a new layout.
func (s *SlideDiff) OwnEffects() []Effect {
	if !s.LayoutChanged() {
		return s.Effects
	}
	e := Effect{Op: doc.OpChange, What: "layout", Before: s.Before.LayoutName(), After: s.After.LayoutName(), Said: "now has " + s.After.LayoutName()}
	if s.brings != nil {
		e.Said += ", which says " + prose.Series(s.brings, len(s.brings))
	}
	return append([]Effect{e}, s.Effects...)
}

func plainly(changes []doc.Change) []telling {
	told := make([]telling, len(changes))
	for i, c := range changes {
		told[i].Change = c
	}
	return told
}

func (e Effect) telling(c doc.Change, subject, noun string) telling {
	c.Op, c.What, c.Before, c.After, c.Flags = e.Op, e.What, e.Before, e.After, append(slices.Clip(c.Flags), e.Flags...)
	c.Detail = cmp.Or(e.Sentence, subject+" "+e.String()+".")
	return telling{Change: c, said: e.Said, noun: noun, whole: e.Where == ""}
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
		own.Detail = fmt.Sprintf("Slide %d was added.%s", slide.Number, linksOf(shapes...)+unseenBy(shapes...))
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

func (s *ShapeDiff) tellings(slide *SlideDiff) []telling {
	if s.Op == "" {
		return nil
	}
	old, place := slide.Before.Place(s.Before), slide.Place(s)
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
		if more := linksOf(shape) + unseenBy(shape) + s.covering(); !shape.HasText() || more != "" && s.After != nil {
			c.Detail = fmt.Sprintf("%s %s.%s", describeShape(shape), PastTense(s.Op), more)
		}
		return []telling{{Change: c}}
	}
	c.Op = doc.OpChange
	told := slices.Concat(s.placeChanges(c), plainly(s.factChanges(c)))
	for _, e := range s.Effects {
		t := e.telling(c, describeShape(shape), "shape")
		if t.name = shape.Name; shape.Kind == deck.KindTable && e.What == "table" {
			t.noun = "table"
		}
		told = append(told, t)
	}
	if covering := s.covering(); covering != "" && len(told) == 0 {
		c := c
		c.Before, c.After, c.Detail = "", "", describeShape(shape)+strings.TrimPrefix(covering, " It")
		told = append(told, telling{Change: c})
	} else if covering != "" {
		told[0].Detail, told[0].said = told[0].Detail+covering, ""
	}
	told = append(told, plainly(s.textChanges(c))...)
	for i, t := range told {
		if t.Op == doc.OpRemove {
			told[i].Locator = old.Locator()
		}
	}
	return told
}

func (s *ShapeDiff) covering() string {
	if s.Covers == nil {
		return ""
	}
	return " It " + strings.Join(s.Covers, ", and ") + "."
}

// unseenBy says why an audience would miss the text of some new shapes.
func unseenBy(shapes ...*deck.Shape) (sentences string) {
	const most = 3
	for _, s := range shapes {
		if s.Obscured != "" && strings.Count(sentences, " is ") < most {
			subject := describeShape(s)
			if len(shapes) == 1 {
				subject = "It"
			}
			sentences += " " + subject + " is " + s.Visibility() + "."
		}
	}
	return sentences
}

// placeChanges tells of a move, and of the shape going out of sight or coming into it.
func (s *ShapeDiff) placeChanges(c doc.Change) []telling {
	was, is, said := s.Before.Visibility(), s.After.Visibility(), ""
	if was != is {
		c.Flags = deck.Labels(slices.Contains(c.Flags, deck.LabelHidden), s.Before, s.After)
	}
	switch {
	case s.Moved:
		c.Op, c.Before, c.After = doc.OpMove, s.Before.Frame.String(), s.After.Frame.String()
		if s.Before.Frame.Resized(s.After.Frame) || s.turn() != "" {
			c.Op = doc.OpChange
		}
		c.Detail = fmt.Sprintf("%s was %s.", describeShape(s.After), s.Move())
		if was != is {
			c.Detail += " It is now " + is + "."
		} else {
			said = "was " + s.Move()
		}
	case was != is:
		c.Before, c.After, c.Detail = was, is, fmt.Sprintf("%s is now %s.", describeShape(s.After), is)
	default:
		return nil
	}
	return []telling{{Change: c, said: said, noun: "shape"}}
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
	case !s.retyped:
		return nil
	case c.Before != c.After:
		return []doc.Change{c}
	case s.Before.Automatic != nil || s.After.Automatic != nil:
		c.Before, c.After = deck.Cell{Paragraphs: s.Before.Automatic}.Text(), deck.Cell{Paragraphs: s.After.Automatic}.Text()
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
