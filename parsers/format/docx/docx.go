// Package docx reads a Word document as blocks.
//
// Every element and attribute of the parts that it reads ends up as text, as a
// prop, or on the short list of what saving leaves behind (see digest.go).
package docx

import (
	"cmp"
	"fmt"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// Version names this parser in records and caches.
const Version = "docx/1"

// The units of a document's places.
const (
	unitPara     = "para"
	unitTable    = "table"
	unitTextBox  = "textbox"
	unitFootnote = "footnote"
	unitEndnote  = "endnote"
	unitComment  = "comment"
	unitHeader   = "header"
	unitFooter   = "footer"
)

// A reader holds what all the parts of one document share.
type reader struct {
	pkg       *ooxml.Package
	main      *part
	parts     []*part
	compared  map[string]bool
	styles    styles
	numbering numbering
	looks     map[string]*look
	notes     map[string]*notes // by unit
	threads   map[string]*ooxml.Node
	sections  []*ooxml.Node
	counts    map[string]int
	props     props
	err       error
	// origins is kept only for a document that is to be changed.
	origins map[*blocks.Block]*origin
}

// Parse reads a Word document. The error wraps a sentinel of doc or ooxml.
func Parse(data []byte) (*blocks.Document, error) { return (&reader{}).parse(data) }

func (r *reader) parse(data []byte) (*blocks.Document, error) {
	pkg, err := ooxml.Open(data, ooxml.WordDocument)
	if err != nil {
		return nil, err
	}
	r.pkg, r.compared, r.looks, r.counts = pkg, map[string]bool{}, map[string]*look{}, map[string]int{}
	content := r.read()
	if r.err != nil {
		return nil, r.err
	}
	return blocks.New(blocks.Source{
		Blocks: content, Props: r.props, Data: data, Part: pkg.Main(),
		Office: ooxml.Side{Package: pkg, Compared: r.compared},
		Forms:  "para:12, para:12-15, table:1, footnote:1, endnote:1, comment:1, textbox:1, header:1 or footer:1",
		Units: []blocks.Unit{
			{Word: unitPara, Noun: "paragraph"}, {Word: unitTable, Noun: "table"}, {Word: unitTextBox, Noun: "text box"},
			{Word: unitFootnote, Noun: "footnote"}, {Word: unitEndnote, Noun: "endnote"}, {Word: unitComment, Noun: "comment"},
			{Word: unitHeader, Noun: "header"}, {Word: unitFooter, Noun: "footer"},
		},
	}), nil
}

func (r *reader) read() []*blocks.Block {
	r.main = r.open(r.pkg.Main())
	if r.err != nil {
		return nil
	}
	r.styles = readStyles(r.beside("styles"))
	r.numbering = readNumbering(r.beside("numbering"), r.styles)
	r.readNotes()
	r.readSettings()

	root := r.main.root
	body := root.Child("body")
	if body == nil {
		r.fail(fmt.Errorf("%w: the document has no body", doc.ErrDamaged))
		return nil
	}
	r.main.rest(&r.props, root, "conformance")
	for _, n := range root.Children {
		if n != body {
			r.props.add(blocks.Format, "the page's background", r.main.digest(n))
		}
	}
	s := story{reader: r, part: r.main, body: true, tinted: root.Child("background") != nil}
	r.main.rest(&r.props, body)
	content := s.blocks(body.Children, &r.props)
	content = append(content, r.margins()...)
	content = append(content, r.strayNotes()...)
	for _, p := range r.parts {
		p.unusedRels(&r.props)
	}
	return content
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) place(unit string) blocks.Place {
	r.counts[unit]++
	return blocks.Place{Unit: unit, N: r.counts[unit]}
}

// beside returns the root of a part that the document leans on and that is not
// compared here, or nil.
func (r *reader) beside(relType string) *ooxml.Node {
	rel, ok := r.main.rels.First(relType)
	if !ok || !r.pkg.Has(rel.Target) {
		return nil
	}
	root, err := r.pkg.Tree(rel.Target)
	r.fail(err)
	return root
}

// A part is one whose content is compared, with its relationships.
type part struct {
	name string
	pkg  *ooxml.Package
	root *ooxml.Node
	rels ooxml.Rels
	byID map[string]ooxml.Rel
	used map[ooxml.Rel]bool
}

func (r *reader) open(name string) *part {
	root, err := r.pkg.Tree(name)
	r.fail(err)
	rels, err := r.pkg.Rels(name)
	r.fail(err)
	p := &part{name: name, pkg: r.pkg, root: cmp.Or(root, &ooxml.Node{}), rels: rels, byID: map[string]ooxml.Rel{}, used: map[ooxml.Rel]bool{}}
	for _, rel := range rels {
		if _, taken := p.byID[rel.ID]; !taken {
			p.byID[rel.ID] = rel
		}
	}
	r.compared[name], r.compared[ooxml.RelsPart(name)] = true, true
	r.parts = append(r.parts, p)
	return p
}

// openRelated opens the main part's relation of a type, or returns nil.
func (r *reader) openRelated(relType string) *part {
	rel, ok := r.main.rels.First(relType)
	if !ok || !r.pkg.Has(rel.Target) {
		return nil
	}
	r.main.used[rel] = true
	return r.open(rel.Target)
}

// follow returns a relationship, which then counts as compared.
func (p *part) follow(id string) (ooxml.Rel, bool) {
	rel, ok := p.byID[id]
	p.used[rel] = true
	return rel, ok
}

func (p *part) unusedRels(into *props) {
	var inner []string
	for _, rel := range p.rels {
		switch {
		case p.used[rel]:
		case rel.External:
			into.add(blocks.Opaque, "a link to something outside the file", rel.Type+" "+rel.Target)
		default:
			inner = append(inner, rel.Type+" "+rel.Target)
		}
	}
	into.addSorted(blocks.Minor, "the list of supporting parts (notes, styles and the like)", inner)
}
