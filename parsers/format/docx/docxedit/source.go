package docxedit

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// A source is another version that content is copied from, into one file. It is what a derived operation has as its Copy's document.
type source struct {
	*blocks.Document
	file *file
	// twins has the paths of its notes and text boxes that the file has too.
	twins map[*wml.Elem]string
	// known has what each of its ids and names has become, and taken the content controls that have been copied.
	known map[[2]string]string
	taken map[*wml.Elem]bool
	// bookmarks has the name of each of its own by key, and the id of each of the file's by name.
	bookmarks map[string]string
}

func newSource(f *file) *source {
	return &source{Document: f.doc, file: f, twins: map[*wml.Elem]string{}, known: map[[2]string]string{}, taken: map[*wml.Elem]bool{}}
}

// once returns what something of a kind has become, which find works out the first time.
func (s *source) once(kind, name string, find func() string) string {
	key := [2]string{kind, name}
	if _, known := s.known[key]; !known {
		s.known[key] = name // It may lead to itself.
		s.known[key] = find()
	}
	return s.known[key]
}

// A copier copies from one part of a source to one of the file, with all that the copies refer to.
type copier struct {
	*file
	source   *source
	from, to string
	// replaced is what the copies take the place of, if anything.
	replaced *wml.Elem
	err      error
}

// copies returns copies of a source's elements that are fit to stand at or beside one of the file.
func (f *file) copies(s *source, beside *wml.Elem, elems ...*wml.Elem) ([]*wml.Elem, error) {
	if len(elems) == 0 {
		return nil, nil
	}
	c := &copier{file: f, source: s, from: s.file.partOf(elems[0]), to: f.partOf(beside), replaced: beside}
	copies := c.copyAll(elems)
	return copies, c.err
}

func (f *file) copiesFrom(s *source, from, to string, elems []*wml.Elem) ([]*wml.Elem, error) {
	c := &copier{file: f, source: s, from: from, to: to}
	copies := c.copyAll(elems)
	return copies, c.err
}

func (c *copier) copyAll(elems []*wml.Elem) []*wml.Elem {
	copies := make([]*wml.Elem, len(elems))
	for i, e := range elems {
		copies[i] = e.Clone()
		c.declare(e, copies[i])
		c.adapt(e, copies[i])
	}
	return copies
}

// spaceAt is what a prefix means at an element of the source.
func (c *copier) spaceAt(e *wml.Elem, prefix string) string {
	for ; e != nil && e.Parent != nil; e = e.Parent {
		if space := e.Declarations()[prefix]; space != "" {
			return space
		}
	}
	return c.source.file.parts[c.from].Declared(prefix)
}

// declare makes each prefix in a copy mean what it did.
func (c *copier) declare(original, twin *wml.Elem) {
	from, to := c.source.file.parts[c.from], c.parts[c.to]
	for _, prefix := range twin.Prefixes() {
		want, have := c.spaceAt(original, prefix), to.Declared(prefix)
		if want == from.Space {
			want = to.Space
		} else if strings.HasSuffix(want, "/relationships") {
			want = c.space("officeDocument/relationships")
		}
		switch {
		case want == have || want == "":
		case prefix == "":
			twin.Set("xmlns", want)
		case have != "":
			twin.Set("xmlns:"+prefix, want)
		default:
			to.Declare(prefix, want, slices.Contains(strings.Fields(from.Root.Attr("Ignorable")), prefix))
		}
	}
}

func (c *copier) adapt(original, e *wml.Elem) {
	switch key := e.RangeKey(); {
	case e.Is("txbxContent") && c.source.twins[original] != "":
		// Its text has changes of its own. Putting it back marks it, so that its second form is written again.
		box := c.at(c.source.twins[original])
		e.Replace(box.Append())
		return
	case e.Is("footnoteReference", "endnoteReference", "commentReference"):
		e.Set("w:id", c.note(noteUnit(e), e.Attr("id")))
	case e.Is("commentRangeStart", "commentRangeEnd"):
		e.Set("w:id", c.note(unitComment, e.Attr("id")))
	case key != "":
		e.Set("w:id", c.source.once("range", key, func() string { return c.rangeID(key) }))
	case e.Is("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link", "numStyleLink", "styleLink"):
		e.Set("w:val", c.style(e.Val()))
	case e.Is("numId"):
		e.Set("w:val", c.list(e.Val()))
	case e.Is(":docPr") && c.drawingTaken(e.Attr("id")):
		e.Set("id", c.newID())
	}
	for i, n := 0, len(slices.Collect(e.Attributes())); i < n; i++ {
		if a := slices.Collect(e.Attributes())[i]; a.Value != "" && a.Prefix != "" && a.Prefix != "xmlns" && a.Prefix != "w" && (a.Name == "relid" || strings.HasSuffix(c.spaceAt(original, a.Prefix), "/relationships")) {
			e.Change(a, c.relationship(a.Value))
		}
	}
	for i, child := range e.List() {
		c.adapt(original.Children[i], child)
	}
}

// drawingTaken reports whether a drawing that is to stay has an id.
func (c *copier) drawingTaken(id string) bool {
	return slices.ContainsFunc(c.parts[c.to].Root.Find(":docPr"), func(e *wml.Elem) bool { return e.Attr("id") == id && !e.Within(c.replaced) })
}

// rangeID is that of the file's bookmark of the same name, or of the same range in what is replaced, or else new.
func (c *copier) rangeID(key string) string {
	s := c.source
	if s.bookmarks == nil {
		s.bookmarks = map[string]string{}
		for _, e := range s.file.everywhere("bookmarkStart") {
			s.bookmarks[e.RangeKey()] = "name " + e.Attr("name")
		}
		for _, e := range c.everywhere("bookmarkStart") {
			s.bookmarks["name "+e.Attr("name")] = e.Attr("id")
		}
	}
	id := s.bookmarks[s.bookmarks[key]]
	c.replaced.Walk(func(e *wml.Elem) bool {
		if s.bookmarks[key] == "" && e.RangeKey() == key {
			id = e.Attr("id")
		}
		return true
	})
	if id == "" {
		return c.newID()
	}
	return id
}

// everywhere finds elements in all the parts that are open.
func (f *file) everywhere(names ...string) (found []*wml.Elem) {
	for _, part := range f.parts {
		found = append(found, part.Root.Find(names...)...)
	}
	return found
}

// copyInto returns a copy of an element of the source's part of a type, and the root of the file's such part. They are nil if that fails.
func (c *copier) copyInto(relType string, e *wml.Elem) (twin, root *wml.Elem) {
	root, err := c.ensure(relType)
	if c.err = cmp.Or(c.err, err); err != nil {
		return nil, nil
	}
	copies, err := c.copiesFrom(c.source, c.source.file.partOf(e), c.partOf(root), []*wml.Elem{e})
	c.err = cmp.Or(c.err, err)
	return copies[0], root
}

// note returns the id of a note's twin, or of a new copy.
func (c *copier) note(unit, id string) string {
	return c.source.once(unit, id, func() string {
		note := c.source.file.notes(unit)[id]
		if path := c.source.twins[note]; note == nil {
			return c.newID()
		} else if path != "" {
			return c.at(path).Attr("id")
		}
		first := c.beside(unit+"s") == nil
		for _, rule := range note.Parent.List() {
			if first && rule.Attr("type") != "" && rule.Attr("type") != "normal" {
				if twin, list := c.copyInto(unit+"s", rule); twin != nil {
					list.Append(twin)
					c.newID()
					c.lastID = max(c.lastID, twin.Int("id"))
				}
			}
		}
		twin, list := c.copyInto(unit+"s", note)
		if twin == nil {
			return id
		}
		c.copyThread(note)
		return c.addNote(list, twin)
	})
}

// copyThread copies what says which comment one answers, and whether it is resolved.
func (c *copier) copyThread(note *wml.Elem) {
	const list = "commentsExtended"
	for _, e := range c.source.file.beside(list).List() {
		if c.beside(list) != nil && slices.ContainsFunc(note.Find("p"), func(p *wml.Elem) bool { return p.Attr("paraId") == e.Attr("paraId") }) {
			twin, root := c.copyInto(list, e)
			root.Append(twin)
		}
	}
}

// relationship returns the id of one that leads to the same thing, which is added if need be.
func (c *copier) relationship(id string) string {
	return c.source.once(c.from+" "+c.to, id, func() string {
		rels := c.source.file.rels(c.from)
		i := slices.IndexFunc(rels, func(rel *wml.Elem) bool { return rel.Attr("Id") == id })
		if i < 0 {
			return "missing" + id
		}
		rel, to := rels[i], rels[i].Attr("Target")
		for _, own := range c.rels(c.to) {
			if path.Base(own.Attr("Type")) == path.Base(rel.Attr("Type")) && isExternal(own) == isExternal(rel) &&
				(isExternal(rel) && own.Attr("Target") == to || !isExternal(rel) && c.samePart(target(c.from, rel), target(c.to, own))) {
				return own.Attr("Id")
			}
		}
		if !isExternal(rel) {
			to = c.copyPart(target(c.from, rel))
		}
		return c.relate(c.to, rel.Attr("Type"), to, isExternal(rel))
	})
}

// samePart reports whether a part of the source, and all that it leads to, is as one of the file.
func (c *copier) samePart(theirs, own string) bool {
	from := c.source.file
	if !c.pkg.Has(own) || from.pkg.Size(theirs) != c.pkg.Size(own) {
		return false
	}
	return c.source.once("same as "+own, theirs, func() string {
		a, _ := from.pkg.Read(theirs) // What cannot be read is copied, which fails.
		b, err := c.pkg.Read(own)
		if err != nil || !bytes.Equal(a, b) || !slices.EqualFunc(from.rels(theirs), c.rels(own), func(x, y *wml.Elem) bool {
			return wml.Spelling(x) == wml.Spelling(y) && (isExternal(x) || c.samePart(target(theirs, x), target(own, y)))
		}) {
			return ""
		}
		return own
	}) != ""
}

// copyPart copies a part, and all that it leads to, and returns its new name.
func (c *copier) copyPart(name string) string {
	key, from := [2]string{"part", name}, c.source.file
	if known := c.source.known[key]; known != "" || !from.pkg.Has(name) {
		return cmp.Or(known, name)
	}
	data, err := from.pkg.Read(name)
	if err != nil {
		c.err = cmp.Or(c.err, fmt.Errorf("a part cannot be copied: %w", err))
		return name
	}
	own := c.reserve(name, from.pkg.ContentType(name))
	c.source.known[key], c.added[own] = own, data
	if rels := from.rels(name); rels != nil {
		list := c.newPart(ooxml.RelsPart(own), `<Relationships xmlns="`+relsSpace+`"/>`).Root
		for _, rel := range rels {
			twin := entry(list, `<Relationship Id="%s" Type="%s" Target="%s"/>`, rel.Attr("Id"), rel.Attr("Type"), rel.Attr("Target"))
			if isExternal(rel) {
				twin.Set("TargetMode", "External")
			} else {
				twin.Set("Target", "/"+c.copyPart(target(name, rel)))
			}
		}
	}
	return own
}
