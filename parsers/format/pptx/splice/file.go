package splice

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// A file collects the edits to a package's parts.
type file struct {
	pkg   *ooxml.Package
	parts map[string]*part
	// err is the first failure to read a part.
	err error
	// notesMaster is set once one has been added.
	notesMaster string
}

// A part is XML with the edits that are to be made to it.
type part struct {
	data []byte
	root *ooxml.Node
	// nodes are by where they start.
	nodes map[int]*ooxml.Node
	edits []edit
	added bool
}

// An edit puts text in the place of some bytes.
type edit struct {
	start, end int
	text       string
}

func (f *file) part(name string) *part {
	if f.parts[name] == nil {
		data, err := f.pkg.Read(name)
		f.err = cmp.Or(f.err, err)
		f.open(name, data)
	}
	return f.parts[name]
}

func (f *file) open(name string, data []byte) *part {
	root, err := ooxml.ParseXML(data)
	f.err = cmp.Or(f.err, err)
	p := &part{data: data, root: cmp.Or(root, &ooxml.Node{}), nodes: map[int]*ooxml.Node{}}
	p.index(p.root)
	f.parts[name] = p
	return p
}

func (f *file) has(name string) bool { return f.parts[name] != nil || f.pkg.Has(name) }

func (p *part) index(n *ooxml.Node) {
	p.nodes[n.Start] = n
	for _, child := range n.Children {
		p.index(child)
	}
}

func (p *part) spliceable() bool { return p.root.End > 0 }

// repeats reports whether a branch that PowerPoint does not read has a copy of a shape.
func (p *part) repeats(shape *deck.Shape) bool {
	for _, n := range p.nodes {
		for _, branch := range n.Unread {
			for about := range branch.Find("cNvPr") {
				if about.Attr("id") == shape.ID {
					return true
				}
			}
		}
	}
	return false
}

// raw is an element as it is written, or "" for nil.
func (p *part) raw(n *ooxml.Node) string {
	if n == nil {
		return ""
	}
	return string(p.data[n.Start:n.End])
}

// name is an element's name with its prefix.
func (p *part) name(n *ooxml.Node) string {
	tag := p.data[n.Start+1 : n.End]
	return string(tag[:bytes.IndexAny(tag, " \t\r\n/>")])
}

func (p *part) prefix(n *ooxml.Node) string { return strings.TrimSuffix(p.name(n), n.Name) }

func (p *part) replace(start, end int, text string) {
	p.edits = append(p.edits, edit{start, end, text})
}

// insert puts XML in an element, before its first child with one of some names or else at its end.
func (p *part) insert(n *ooxml.Node, text string, before ...string) {
	if i := slices.IndexFunc(n.Children, func(c *ooxml.Node) bool { return slices.Contains(before, c.Name) }); i >= 0 {
		p.replace(n.Children[i].Start, n.Children[i].Start, text)
		return
	}
	if !bytes.HasSuffix(p.data[:n.End], []byte("/>")) {
		end := bytes.LastIndexByte(p.data[:n.End], '<')
		p.replace(end, end, text)
		return
	}
	if opening := (edit{n.End - len("/>"), n.End - len(">"), ">"}); !slices.Contains(p.edits, opening) {
		p.edits = append(p.edits, opening, edit{opening.end, n.End, "</" + p.name(n) + ">"})
	}
	p.replace(n.End-len(">"), n.End-len(">"), text)
}

// bytes makes the edits. Those at one place keep their order.
func (f *file) bytes() ([]byte, error) {
	contents := map[string][]byte{}
	for name, p := range f.parts {
		if len(p.edits) == 0 && !p.added {
			continue
		}
		slices.SortStableFunc(p.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
		var out []byte
		at := 0
		for _, e := range p.edits {
			if e.start < at {
				return nil, fmt.Errorf("%w: two shapes keep their text at one place in %s", doc.ErrDamaged, name)
			}
			out, at = append(append(out, p.data[at:e.start]...), e.text...), e.end
		}
		contents[name] = append(out, p.data[at:]...)
	}
	if f.err != nil {
		return nil, f.err
	}
	return f.pkg.Rewrite(contents)
}
