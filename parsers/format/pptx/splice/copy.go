package splice

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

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
