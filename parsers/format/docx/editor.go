package docx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// An origin is where in the file a paragraph or a table is.
type origin struct {
	part *part
	node *ooxml.Node
	// pieces make up a paragraph's current text.
	pieces []piece
}

// A piece is the text of one element: a w:t, or a sign such as a tab.
type piece struct {
	node     *ooxml.Node
	text     string
	editable bool
	tracked  bool
	author   string
	// special is set in a link, a field or hidden text, which new words beside it do not join.
	special bool
}

func (p piece) plain() bool { return p.editable && !p.tracked && !p.special }

func (s story) trace(b *blocks.Block, n *ooxml.Node) *origin {
	if s.origins == nil {
		return nil
	}
	s.origins[b] = &origin{part: s.part, node: n}
	return s.origins[b]
}

// An editor gathers changes to one document. They all refer to it as it was opened.
type editor struct {
	*reader
	document *blocks.Document
	data     []byte
	sheets   map[*part]*sheet
}

func edit(data []byte) (*editor, error) {
	r := &reader{origins: map[*blocks.Block]*origin{}}
	document, err := r.parse(data)
	return &editor{reader: r, document: document, data: data, sheets: map[*part]*sheet{}}, err
}

// editAll opens the base, the staged version and, if it is given, the current one.
func editAll(versions ...[]byte) (editors []*editor, err error) {
	for i, data := range versions {
		e, err := edit(data)
		if err != nil {
			return nil, fmt.Errorf("in the %s version, %w", [3]string{"base", "staged", "current"}[i], err)
		}
		editors = append(editors, e)
	}
	return editors, nil
}

// A sheet is the XML of a part, and the changes to it.
type sheet struct {
	xml     []byte
	root    *ooxml.Node
	parents map[*ooxml.Node]*ooxml.Node
	splices []splice
}

// A splice replaces the bytes from start up to end.
type splice struct {
	start, end int
	with       string
}

// open returns a block's origin, with the sheet that it is on.
func (e *editor) open(b *blocks.Block) (*origin, *sheet, error) {
	o := e.origins[b]
	switch {
	case o == nil:
		return nil, nil, errors.New("its text is part of a drawing")
	case o.node.End == 0:
		return nil, nil, errors.New("the document is not stored as UTF-8; save it from Word first")
	}
	if e.sheets[o.part] == nil {
		xml, err := e.pkg.Read(o.part.name)
		if err != nil {
			return nil, nil, err
		}
		s := &sheet{xml: xml, root: o.part.root, parents: map[*ooxml.Node]*ooxml.Node{}}
		s.adopt(s.root)
		e.sheets[o.part] = s
	}
	return o, e.sheets[o.part], nil
}

func (s *sheet) adopt(n *ooxml.Node) {
	for _, child := range n.Children {
		s.parents[child] = n
		s.adopt(child)
	}
}

func (s *sheet) raw(n *ooxml.Node) string { return string(s.xml[n.Start:n.End]) }

// prefix is what the element's name is written with: "w:".
func (s *sheet) prefix(n *ooxml.Node) string {
	name := s.xml[n.Start+1 : n.End]
	name = name[:bytes.IndexAny(name, " \t\r\n/>")]
	return string(name[:bytes.IndexByte(name, ':')+1])
}

func (s *sheet) replace(n *ooxml.Node, with string) {
	s.splices = append(s.splices, splice{n.Start, n.End, with})
}

func (s *sheet) insert(at int, markup string) { s.splices = append(s.splices, splice{at, at, markup}) }

// appendTo adds markup at the end of an element, which may be written as <w:p/>.
func (s *sheet) appendTo(n *ooxml.Node, markup string) {
	if raw := s.raw(n); strings.HasSuffix(raw, "/>") {
		s.splices = append(s.splices, splice{n.End - len("/>"), n.End, ">" + markup + "</" + s.prefix(n) + n.Name + ">"})
	} else {
		s.insert(n.Start+strings.LastIndexByte(raw, '<'), markup)
	}
}

// spliced returns a stretch of the XML with its changes. One within another is dropped with what that replaces.
func (s *sheet) spliced(start, end int) []byte {
	slices.SortStableFunc(s.splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(min(1, a.end-a.start), min(1, b.end-b.start)), cmp.Compare(b.end, a.end))
	})
	var out []byte
	for _, change := range s.splices {
		if change.start >= start && change.start < end && change.end <= end {
			out, start = append(append(out, s.xml[start:change.start]...), change.with...), change.end
		}
	}
	return append(out, s.xml[start:end]...)
}

// mirror copies each changed text box over the second form that Word stores for older programs.
func (s *sheet) mirror(n *ooxml.Node) {
	for _, child := range n.Children {
		s.mirror(child)
	}
	if len(n.Unread) == 0 {
		return
	}
	read, unread := slices.Collect(n.Find("txbxContent")), slices.Collect((&ooxml.Node{Children: n.Unread}).Find("txbxContent"))
	for i := 0; len(read) == len(unread) && i < len(read); i++ {
		if now := string(s.spliced(read[i].Start, read[i].End)); now != s.raw(read[i]) {
			s.replace(unread[i], now)
		}
	}
}

// bytes returns the changed file.
func (e *editor) bytes() ([]byte, error) {
	parts := map[string][]byte{}
	for p, s := range e.sheets {
		if len(s.splices) > 0 {
			s.mirror(s.root)
			parts[p.name] = s.spliced(0, len(s.xml))
		}
	}
	if len(parts) == 0 {
		return e.data, nil
	}
	return e.pkg.Rewrite(parts)
}
