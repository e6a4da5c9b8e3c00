package splice

import (
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// importSlide inserts a slide of another version. Its comments follow as operations of their own.
func (d *draft) importSlide(op ops.Op, at int) error {
	c, from, err := d.origin(op)
	if err != nil {
		return err
	}
	name := c.part(from.Slide.Part)
	d.dropComments(name)
	id, _ := strconv.Atoi(from.Slide.ID) // One that is no number gives way to a new one.
	d.list(name, at, id)
	return nil
}

// importShape inserts a shape of another version in a slide or a group, behind the shape To or in front of all.
func (d *draft) importShape(op ops.Op, at place) error {
	c, from, err := d.origin(op)
	if err != nil {
		return err
	}
	var before place
	if op.To != "" {
		if before, err = d.find(op.To); err != nil {
			return err
		}
	}
	p := d.edit(at)
	parent := p.root.Child("cSld", "spTree")
	if at.Shape != nil {
		parent = p.element(at.Shape)
	}
	markup := c.shape(from, at.slide, nil)
	if before.Shape != nil && slices.Contains(parent.Children, p.element(before.Shape)) {
		p.Insert(p.outer(p.element(before.Shape), parent).Start, markup)
	} else {
		p.AddChild(parent, markup, "extLst")
	}
	return nil
}

// shape copies a shape for a slide, with ids that are free there. It takes the id of the element that it replaces, if any.
func (c *copier) shape(from deck.Place, to *slide, replaces *ooxml.Node) string {
	source, p := c.from.part(from.Slide.Part), c.draft.part(to.part)
	n := source.element(from.Shape)
	taken, ids, free := map[string]bool{}, map[string]string{}, max(p.freeID(), source.freeID())
	if c.deck == nil {
		free = p.freeID()
	}
	walk(p.root, func(n *ooxml.Node) { taken[n.Attr("id")] = taken[n.Attr("id")] || n.Name == "cNvPr" })
	if replaces != nil {
		ids[about(n).Attr("id")] = about(replaces).Attr("id")
	}
	walk(n, func(inner *ooxml.Node) {
		if id := inner.Attr("id"); inner.Name == "cNvPr" && ids[id] == "" && id != "0" && (taken[id] || c.deck == nil) {
			ids[id], free = strconv.Itoa(free), free+1
		}
	})
	return c.element(from.Slide.Part, source.outer(n, source.parentOf(n)), to.part, ids)
}

// importLook gives a place what a derived operation names of its version in another file.
func (d *draft) importLook(op ops.Op, at place) error {
	c, from, err := d.origin(op)
	if err != nil {
		return err
	}
	p, source, name := d.edit(at), c.from.part(from.Slide.Part), at.slide.part
	swap := func(own, other *ooxml.Node) {
		if own != nil && other != nil {
			d.release(name, own)
			p.ReplaceNode(own, c.element(from.Slide.Part, other, name, map[string]string{from.Shape.ID: at.Shape.ID}))
		}
	}
	switch {
	case at.Shape == nil:
		return c.importBackground(from.Slide, at)
	case at.Shape.Kind == deck.KindNotes:
		d.unrelate(name, func(r *rel) bool { return r.Type == "notesSlide" })
		if c.made[from.Slide.Part] = name; from.Shape.TextPart != "" {
			d.relate(name, "notesSlide", c.part(from.Shape.TextPart))
		}
	case op.What == deckedit.WhatBox && at.Shape.Kind == deck.KindTable:
		offset := transformOf(source.element(from.Shape)).Child("off")
		p.setAttrs(transformOf(p.element(at.Shape)).Child("off"), "x", offset.Attr("x"), "y", offset.Attr("y"))
	case op.What == deckedit.WhatBox:
		markup := ""
		if transform := transformOf(source.element(from.Shape)); transform != nil {
			markup = c.element(from.Slide.Part, transform, name, nil)
		}
		p.setTransform(p.element(at.Shape), markup)
	case at.Shape.Kind == deck.KindGroup:
		swap(description(p.element(at.Shape)), description(source.element(from.Shape)))
		swap(p.element(at.Shape).Child("grpSpPr"), source.element(from.Shape).Child("grpSpPr"))
	default:
		n := p.element(at.Shape)
		old := p.outer(n, p.parentOf(n))
		d.release(name, old)
		p.ReplaceNode(old, c.shape(from, at.slide, n))
	}
	return nil
}

// importBackground gives a slide the layout and the background of another.
func (c *copier) importBackground(from *deck.Slide, at place) error {
	p, name := c.draft.part(at.slide.part), at.slide.part
	if from.LayoutName() != at.Slide.LayoutName() {
		layout, err := c.layoutLike(from.Layout)
		if err != nil {
			return err
		}
		c.unrelate(name, func(r *rel) bool { return r.Type == "slideLayout" })
		c.relate(name, "slideLayout", layout)
	}
	c.release(name, p.root.Child("cSld", "bg"))
	p.remove(p.root.Child("cSld", "bg"))
	if bg := c.from.part(from.Part).root.Child("cSld", "bg"); bg != nil {
		p.addAfter(p.root.Child("cSld"), c.element(from.Part, bg, name, nil))
	}
	return nil
}
