package splice

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// A copier copies XML and the parts that it leads to, from the draft itself or from another version.
type copier struct {
	*draft
	from *file
	// made has the copy of each part.
	made map[string]string
	// deck is the other version, and places where each of its slides will be, as a derived operation gives them.
	deck   *deck.Deck
	places []string
}

// A jump is a copied link to a slide, which is known only once all slides are in their places.
type jump struct {
	source  string
	rel     *rel
	locator string
}

func (d *draft) copier(from *file) *copier {
	return &copier{draft: d, from: from, made: map[string]string{}}
}

// origin opens what a derived operation copies.
func (d *draft) origin(op ops.Op) (*copier, deck.Place, error) {
	version := op.Copy.Doc.(*deck.Deck)
	if d.sources[version] == nil {
		f, err := openFile(op.Copy.Data)
		if err != nil {
			return nil, deck.Place{}, err
		}
		d.sources[version] = f
	}
	c := d.copier(d.sources[version])
	c.deck, c.places = version, op.Text
	at, err := deckedit.Find(version, op.Copy.Locator)
	if err == nil && !c.from.part(at.Slide.Part).spliceable() {
		err = errors.New(at.Slide.Locator() + " cannot be copied: " + notUTF8)
	}
	return c, at, err
}

// part copies a part, and returns the copy's name. Its relationships keep their ids.
func (c *copier) part(name string) string {
	if c.made[name] != "" {
		return c.made[name]
	}
	made := c.addLike(name, c.from.contentType(name), c.from.read(name))
	c.made[name] = made
	for _, r := range c.from.relsOf(name).all {
		c.rel(name, made, r)
	}
	c.fail(c.from.err)
	return made
}

// rel gives a part the like of another's relationship, and returns its id.
func (c *copier) rel(from, to string, r *rel) string {
	made := c.relsOf(to).add(rel{r.Rel, c.from.uriOf(from, r)})
	shared := slices.Contains([]string{"image", "media", "audio", "video", "hdphoto"}, r.Type)
	switch {
	case r.External || !c.from.has(r.Target):
	case r.Type == "slide" && c.made[r.Target] != "" && c.from.target(r.Target, "notesSlide") == from:
		made.Target = c.made[r.Target]
	case c.deck == nil && (shared || slices.Contains([]string{"slide", "slideLayout", "notesMaster"}, r.Type)):
	case r.Type == "slide":
		j := jump{source: to, rel: made}
		if i := slices.IndexFunc(c.deck.Slides, func(s *deck.Slide) bool { return s.Part == r.Target }); i >= 0 && i < len(c.places) {
			j.locator = c.places[i]
		}
		made.Target, c.jumps = "", append(c.jumps, j)
	case r.Type == "slideLayout":
		var err error
		i := slices.IndexFunc(c.deck.Templates, func(t *deck.Template) bool { return t.Part == r.Target })
		made.Target, err = c.layoutLike(append([]*deck.Template{nil}, c.deck.Templates...)[i+1])
		c.fail(err)
	case r.Type == "notesMaster":
		if made.Target = c.target(c.pkg.Main(), r.Type); made.Target == "" {
			made.Target = c.part(r.Target)
			c.listNotesMaster(made.Target)
		}
	case shared && c.has(r.Target) && bytes.Equal(c.read(r.Target), c.from.read(r.Target)):
	default:
		made.Target = c.part(r.Target)
	}
	return made.ID
}

func (d *draft) resolveJumps() {
	for _, j := range d.jumps {
		if i, err := position(j.locator, len(d.slides)); err == nil {
			j.rel.Target = d.slides[i].part
		} else {
			d.dropLinks(j.source, func(r *rel) bool { return r == j.rel })
		}
	}
}

// element returns an element of one part as it must be written in another. ids gives shapes other ids.
func (c *copier) element(from string, n *ooxml.Node, to string, ids map[string]string) string {
	source, made := c.from.part(from), map[string]string{}
	carry := func(id string) string {
		if r := c.from.relsOf(from).byID(id); made[id] == "" && r != nil {
			made[id] = c.rel(from, to, r)
		}
		return cmp.Or(made[id], id)
	}
	markup := source.copyOf(n, func(p *part) {
		walk(n, func(n *ooxml.Node) {
			var pairs []string
			if id := ids[n.Attr("id")]; id != "" && slices.Contains([]string{"cNvPr", "stCxn", "endCxn"}, n.Name) {
				pairs = []string{"id", id}
			}
			for _, a := range n.Attrs {
				if a.IsRel() && a.Value != "" {
					pairs = append(pairs, p.written(n, a), carry(a.Value))
				}
			}
			if pairs != nil {
				p.setAttrs(n, pairs...)
			}
			// SmartArt's data names its drawing by a relationship of the slide.
			if r := c.relsOf(to).byID(made[n.RelID("dm")]); n.Name == "relIds" && r != nil && c.has(r.Target) {
				data := c.fresh(r.Target)
				for ext := range data.root.Find("dataModelExt") {
					data.setAttrs(ext, "relId", carry(ext.Attr("relId")))
				}
			}
		})
	})
	return c.draft.part(to).declare(markup, source.prefixes(n))
}

// written is the name of an attribute with its prefix.
func (p *part) written(n *ooxml.Node, a ooxml.Attr) string {
	for _, m := range attribute.FindAllStringSubmatch(p.startTag(n), -1) {
		if bytes.HasSuffix([]byte(m[1]), []byte(":"+a.Name)) {
			return m[1]
		}
	}
	return a.Name
}

// release removes the relationships that only an element, which is being taken out of a part, uses.
func (d *draft) release(name string, gone *ooxml.Node) {
	uses := map[string]int{}
	count := func(n *ooxml.Node, step int) {
		walk(n, func(n *ooxml.Node) {
			for _, a := range n.Attrs {
				if a.IsRel() {
					uses[a.Value] += step
				}
			}
			if r := d.relsOf(name).byID(n.RelID("dm")); n.Name == "relIds" && r != nil && d.has(r.Target) {
				for ext := range d.part(r.Target).root.Find("dataModelExt") {
					uses[ext.Attr("relId")] += step
				}
			}
		})
	}
	if count(gone, -1); len(uses) == 0 {
		return
	}
	count(d.part(name).root, 1)
	d.unrelate(name, func(r *rel) bool { left, used := uses[r.ID]; return used && left == 0 })
}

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
