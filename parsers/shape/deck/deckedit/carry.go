package deckedit

import (
	"slices"
	"strconv"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// A carrier makes some steps of ours in their version.
type carrier struct {
	ours   *edit
	theirs *alignment
	other  ops.Diff
	// derived is their edit, and between the comparison of their version with ours. Each is nil until it is needed.
	derived *edit
	between *alignment
	plan    order.Plan
	// places has the locator that each slide of ours will have.
	places []string
	// The operations run in the order of these lists.
	changes, removals, additions []ops.Op
	clashes                      []doc.Clash
}

// Carry puts the slides in order first, so that all else can name them as they will be.
func (e *edit) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	c := &carrier{ours: e, theirs: align(other.Comparison.(*deckdiff.Diff)), other: other}
	var changes []order.Change
	var shapes []string
	kept, dropped := map[string][]step{}, map[string]bool{}
	for i, s := range e.steps {
		if !keep[i] {
			dropped[s.Locator] = dropped[s.Locator] || s.aspect >= shapeText
		} else if s.aspect == slideOrder {
			changes = append(changes, s.change)
		}
	}
	c.slides(changes)
	for i, s := range e.steps {
		switch {
		case !keep[i] || s.aspect == slideOrder:
		case s.aspect == shapeLook && dropped[s.Locator]:
			c.clash(s, "it is bound up with a change of formatting: leave out the whole shape", "")
		case s.aspect >= shapeText:
			if kept[s.Locator] == nil {
				shapes = append(shapes, s.Locator)
			}
			kept[s.Locator] = append(kept[s.Locator], s)
		default:
			c.step(s)
		}
	}
	for _, locator := range shapes {
		c.shape(kept[locator])
	}
	slices.Reverse(c.removals)
	return slices.Concat(c.changes, c.removals, c.additions), c.clashes
}

// clash records one at a step's place in the base.
func (c *carrier) clash(s step, why, theirs string) {
	clash := doc.Clash{Locator: s.Locator, Why: why, Theirs: theirs}
	if s.shape != nil {
		if clash.Base, clash.Ours = s.shape.Before.Text(), s.shape.After.Text(); s.shape.Before != nil {
			clash.Locator = s.slide.Before.Place(s.shape.Before).Locator()
		}
	} else {
		if s.slide.Before != nil {
			clash.Locator, clash.Base = s.slide.Before.Locator(), s.slide.Before.Text()
		}
		if s.slide.After != nil {
			clash.Ours = s.slide.After.Text()
		}
	}
	c.clashes = append(c.clashes, clash)
}

func (c *carrier) copying(kind ops.Kind, at, what, from string) ops.Op {
	return ops.Op{Kind: kind, At: at, What: what, Text: c.places, Copy: &ops.Origin{Version: c.ours.versions.After, Locator: from}}
}

// compared is the comparison of their version with ours.
func (c *carrier) compared() *alignment {
	if c.between == nil {
		c.between = align(deckdiff.Compare(c.theirs.After, c.ours.After))
	}
	return c.between
}

func edited(s *deckdiff.SlideDiff) bool { return s.Edited() || s.Unseen != nil }

func (c *carrier) slides(changes []order.Change) {
	c.plan = order.Merge(c.ours.order, c.theirs.order, changes, func(ours, theirs int) bool {
		s := c.compared().slides[c.ours.After.Slides[ours]]
		return s.Before == c.theirs.After.Slides[theirs] && !edited(s)
	})
	for _, at := range c.plan.Ours {
		c.places = append(c.places, slideAt(at))
	}
	for _, change := range changes {
		s := step{slide: c.ours.slideOf(change)}
		s.Locator = s.slide.Slide().Locator()
		switch now := c.theirs.slides[s.slide.Before]; {
		case change.Kind == ops.Insert:
			if LayoutIn(c.theirs.After, s.slide.After.Layout) == nil {
				c.clash(s, s.slide.After.LayoutName()+" has since been removed", "")
			}
		case slices.Contains(c.plan.Clashes, change) && now.After == nil:
			c.clash(s, "the slide has since been removed", "")
		case slices.Contains(c.plan.Clashes, change):
			c.clash(s, "the slide has since been moved elsewhere", now.After.Text())
		case change.Kind == ops.Delete && now.After != nil && edited(now):
			c.clash(s, "the edit removes a slide that has since been changed", now.After.Text())
		}
	}
	for _, a := range c.plan.Actions {
		for i := range a.N {
			switch {
			case a.Kind == ops.Insert:
				slide := c.ours.After.Slides[a.Ours+i]
				c.changes = append(c.changes, c.copying(ops.Insert, slideAt(a.At+i), "", slide.Locator()))
				for k := range comments(slide) {
					c.comment(slide, k, c.plan.Ours[a.Ours+i])
				}
			case a.Kind == ops.Delete:
				c.changes = append(c.changes, ops.Op{Kind: ops.Delete, At: slideAt(a.At)})
			case a.To < a.At:
				c.changes = append(c.changes, ops.Op{Kind: ops.Move, At: slideAt(a.At + i), To: slideAt(a.To + i)})
			default:
				c.changes = append(c.changes, ops.Op{Kind: ops.Move, At: slideAt(a.At), To: slideAt(a.To + a.N - 1)})
			}
		}
	}
}

func (c *carrier) comment(slide *deck.Slide, index, at int) {
	op := c.copying(ops.Comment, slideAt(at), "", slide.Place(slide.Comments).Locator())
	op.Name = strconv.Itoa(index)
	c.additions = append(c.additions, op)
}

// slideFor returns their version of a step's slide and the index that it will have, or records a clash.
func (c *carrier) slideFor(s step) (*deckdiff.SlideDiff, int) {
	now := c.theirs.slides[s.slide.Before]
	if now.After == nil {
		if s.aspect != shapeRemoved && s.aspect != commentsRemoved {
			c.clash(s, "the slide has since been removed", "")
		}
		return nil, pairing.None
	}
	return now, c.plan.Theirs[now.After.Number-1]
}

// theirShape is their version of a shape of the base, or nil.
func (c *carrier) theirShape(now *deckdiff.SlideDiff, base *deck.Shape) *deckdiff.ShapeDiff {
	if base.Kind == deck.KindNotes {
		return notes(now)
	}
	if i := slices.IndexFunc(now.Shapes, func(s *deckdiff.ShapeDiff) bool { return s.Before == base && s.After != nil }); i >= 0 {
		return now.Shapes[i]
	}
	return nil
}

// step carries one that is not about a shape of both versions.
func (c *carrier) step(s step) {
	now, at := c.slideFor(s)
	if now == nil {
		return
	}
	switch s.aspect {
	case slideHidden:
		c.changes = append(c.changes, ops.Op{Kind: ops.Format, At: slideAt(at), Look: ops.Look{Hidden: &s.slide.After.Hidden}})
	case slideLook:
		if !relooked(now) {
			c.changes = append(c.changes, c.copying(ops.Format, slideAt(at), "", s.slide.After.Locator()))
		} else if same := c.compared().slides[now.After]; same.After != s.slide.After || relooked(same) {
			c.clash(s, "both changed the slide's background or layout", now.After.Text())
		}
	case commentAdded:
		added := comments(now.After)[min(len(comments(now.Before)), len(comments(now.After))):]
		if !slices.ContainsFunc(added, comments(s.slide.After)[s.index].Same) {
			c.comment(s.slide.After, s.index, at)
		}
	case commentsRemoved:
		if text := now.After.Comments.Text(); text == s.shape.Before.Text() {
			c.removals = append(c.removals, ops.Op{Kind: ops.Delete, At: on(at, s.shape.Before)})
		} else if text != "" {
			c.clash(s, "the edit removes comments that have since been changed", text)
		}
	case shapeRemoved:
		c.remove(s, now, at)
	default:
		c.add(s, now, at)
	}
}

func (c *carrier) remove(s step, now *deckdiff.SlideDiff, at int) {
	theirs := c.theirShape(now, s.shape.Before)
	if theirs == nil {
		return
	}
	within := map[*deck.Shape]bool{}
	deck.Walk([]*deck.Shape{theirs.After, theirs.Before}, 0, func(shape *deck.Shape, _ int) bool { within[shape] = true; return true })
	if slices.ContainsFunc(now.Shapes, func(shape *deckdiff.ShapeDiff) bool { return within[shape.Shape()] && differs(shape) }) {
		c.clash(s, "the edit removes a shape that has since been changed", theirs.After.Text())
	}
	c.removals = append(c.removals, ops.Op{Kind: ops.Delete, At: on(at, theirs.After)})
}

func (c *carrier) add(s step, now *deckdiff.SlideDiff, at int) {
	shape := s.shape.After
	if edited(now) {
		if twin := c.compared().shapes[shape]; twin != nil && c.theirs.shapes[twin.Before] == nil && !differs(twin) && len(shape.Children) == 0 {
			return
		}
	}
	op, siblings := c.copying(ops.Insert, slideAt(at), WhatShape, s.Locator), s.slide.After.Shapes
	if group := parents(s.slide.After)[shape]; group != nil {
		theirs := c.theirShape(now, c.ours.shapes[group].Before)
		if theirs == nil {
			c.clash(s, "its group has since been removed", "")
			return
		}
		op.At, siblings = on(at, theirs.After), group.Children
	}
	for _, next := range siblings[slices.Index(siblings, shape)+1:] {
		if pair := c.ours.shapes[next]; pair != nil && op.To == "" {
			if theirs := c.theirShape(now, pair.Before); theirs != nil {
				op.To = on(at, theirs.After)
			}
		}
	}
	c.additions = append(c.additions, op)
}

// shape carries the steps of one shape that is in both versions.
func (c *carrier) shape(steps []step) {
	s := steps[0]
	now, at := c.slideFor(s)
	if now == nil {
		return
	}
	theirs := c.theirShape(now, s.shape.Before)
	if theirs == nil {
		c.clash(s, "the shape has since been removed", "")
		return
	}
	m := shapeMerge{carrier: c, source: c.ours.versions.After, at: on(at, theirs.After), onto: theirs}
	if steps[len(steps)-1].aspect != shapeLook {
		m.steps(steps)
		return
	}
	// Our shape is copied whole, and what they did to it is then done to the copy.
	var others []step
	if theirs.After.Kind == deck.KindNotes && theirs.Before.Text() != theirs.After.Text() || differs(theirs) {
		if twin := c.compared().shapes[s.shape.After]; twin != nil && twin.Before == theirs.After && !differs(twin) {
			return
		}
		if c.derived == nil {
			c.derived = derive(c.other, c.ours.try)
		}
		name := now.Place(theirs).Locator()
		others = slices.DeleteFunc(slices.Clone(c.derived.steps), func(o step) bool { return o.Locator != name || o.aspect < shapeText })
	}
	if len(others) > 0 && others[len(others)-1].aspect == shapeLook {
		c.clash(s, "both changed the formatting of the shape", theirs.After.Text())
		return
	}
	c.changes = append(c.changes, c.copying(ops.Format, m.at, "", s.Locator))
	m.source, m.onto, m.reversed = c.other.After, s.shape, true
	m.steps(others)
}
