package splice

import (
	"cmp"
	"fmt"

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
	*ooxml.Splicer
	root *ooxml.Node
	// nodes are by where they start.
	nodes map[int]*ooxml.Node
	added bool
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
	p := &part{Splicer: ooxml.NewSplicer(data), root: cmp.Or(root, &ooxml.Node{}), nodes: map[int]*ooxml.Node{}}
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

// bytes returns the file with its edits made.
func (f *file) bytes() (data []byte, err error) {
	contents := map[string][]byte{}
	for name, p := range f.parts {
		if !p.Changed() && !p.added {
			continue
		}
		if contents[name], err = p.Bytes(); err != nil {
			return nil, fmt.Errorf("%w: two shapes keep their text at one place in %s", doc.ErrDamaged, name)
		}
	}
	if f.err != nil {
		return nil, f.err
	}
	return f.pkg.Rewrite(contents)
}
