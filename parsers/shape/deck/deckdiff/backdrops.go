package deckdiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// A backdrop is the comparison of the shapes that a master and a layout put behind some slides.
type backdrop struct {
	diff      *SlideDiff
	templates []*deck.Template
	users     []*SlideDiff
}

// shapesOf is a slide with some of the outermost shapes of templates.
func shapesOf(keep func(*deck.Shape) bool, templates ...*deck.Template) *deck.Slide {
	slide := &deck.Slide{}
	for _, t := range templates {
		slide.Part = t.Part
		for _, shape := range t.Shapes {
			if keep(shape) {
				slide.Shapes = append(slide.Shapes, shape)
			}
		}
	}
	return slide
}

// backdrop compares what is behind a slide, however its master and its layout share the shapes out.
func (c *comparer) backdrop(s *SlideDiff) *backdrop {
	var key [4]*deck.Template
	copy(key[:2], s.Before.ShownTemplates)
	copy(key[2:], s.After.ShownTemplates)
	if c.behindOf[key] == nil {
		shown := func(shape *deck.Shape) bool { return !shape.Hidden }
		b := &backdrop{templates: slices.Concat(s.Before.ShownTemplates, s.After.ShownTemplates)}
		b.diff = c.slides(shapesOf(shown, s.Before.ShownTemplates...), shapesOf(shown, s.After.ShownTemplates...))
		c.behind, c.behindOf[key] = append(c.behind, b), b
	}
	return c.behindOf[key]
}

// backdrops tells of each change behind the slides once, as a note. It returns the templates whose shapes it compared.
func (c *comparer) backdrops() map[*deck.Template]bool {
	for _, s := range c.Slides {
		if s.Both() && !s.LayoutChanged() {
			b := c.backdrop(s)
			b.users = append(b.users, s)
		}
	}
	type finding struct {
		template *deck.Template
		change   doc.Change
		slides   []int
	}
	var findings []*finding
	compared, byWords := map[*deck.Template]bool{}, map[[5]string]*finding{}
	for _, b := range c.behind {
		if b.users == nil {
			continue
		}
		owners := map[*deck.Shape]*deck.Template{}
		for _, t := range b.templates {
			compared[t] = true
			for shape := range t.Walk() {
				owners[shape] = t
			}
		}
		var names []string
		for _, shape := range b.diff.Shapes {
			owner := owners[cmp.Or(shape.Before, shape.After)]
			if (shape.Op != "" || shape.Unseen) && !slices.Contains(names, owner.Name) {
				names = append(names, owner.Name)
			}
			for _, t := range shape.tellings(b.diff) {
				words := [5]string{owner.Key, t.Locator, t.Before, t.After, t.Detail}
				if byWords[words] == nil {
					byWords[words] = &finding{template: owner, change: t.Change}
					findings = append(findings, byWords[words])
				}
				for _, s := range b.users {
					byWords[words].slides, c.altered = append(byWords[words].slides, s.After.Number), true
				}
			}
		}
		c.record(b.diff, cmp.Or(strings.Join(names, " and "), b.users[0].After.LayoutName()), false)
		for _, s := range b.users {
			if names != nil {
				s.ChangedTemplateNames, s.Backdrop = names, b.diff
			}
		}
	}
	for _, f := range findings {
		c.notes = append(c.notes, templateNote(f.template, slices.Compact(slices.Sorted(slices.Values(f.slides))), f.change))
	}
	return compared
}
