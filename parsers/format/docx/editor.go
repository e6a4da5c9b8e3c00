package docx

import (
	"errors"
	"fmt"
	"slices"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

// An origin is where in the file a paragraph or a table is.
type origin struct {
	part *account.Part
	node *ooxml.Node
	// pieces make up a paragraph's current text.
	pieces []piece
	// mark has the style of a paragraph's mark, and font is that of its plain text.
	mark piece
	font string
}

// A piece is the text of one element: a w:t, or a sign such as a tab.
type piece struct {
	node *ooxml.Node
	// text has no notation, and is what any symbol font draws.
	text     string
	style    notation.Style
	symbols  *symbolfont.Font
	editable bool
	tracked  bool
	author   string
	// special is set in a link, a field or hidden text, which new words beside it do not join.
	special bool
}

func (p piece) plain() bool { return p.editable && !p.tracked && !p.special }

func (s story) recordOrigin(b *blocks.Block, n *ooxml.Node) *origin {
	if s.origins == nil {
		return nil
	}
	s.origins[b] = &origin{part: s.part, node: n}
	return s.origins[b]
}

// An editor gathers changes to one document. They all refer to it as it was opened.
type editor struct {
	*reader
	document    *blocks.Document
	data        []byte
	partEditors map[*account.Part]*partEditor
}

func edit(data []byte) (*editor, error) {
	r := &reader{origins: map[*blocks.Block]*origin{}}
	document, err := r.parse(data)
	return &editor{reader: r, document: document, data: data, partEditors: map[*account.Part]*partEditor{}}, err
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

// A partEditor is the XML of a part, and the changes to it.
type partEditor struct {
	*ooxml.Splicer
	root    *ooxml.Node
	parents map[*ooxml.Node]*ooxml.Node
}

// open returns a block's origin, with the editor of its part.
func (e *editor) open(b *blocks.Block) (*origin, *partEditor, error) {
	o := e.origins[b]
	switch {
	case o == nil:
		return nil, nil, errors.New("its text is part of a drawing, or of a document that was imported")
	case o.node.End == 0:
		return nil, nil, errors.New("the document is not stored as UTF-8; save it from Word first")
	}
	if e.partEditors[o.part] == nil {
		xml, err := e.pkg.Read(o.part.Name)
		if err != nil {
			return nil, nil, err
		}
		s := &partEditor{Splicer: ooxml.NewSplicer(xml), root: o.part.Root, parents: map[*ooxml.Node]*ooxml.Node{}}
		s.indexParents(s.root)
		e.partEditors[o.part] = s
	}
	return o, e.partEditors[o.part], nil
}

func (s *partEditor) indexParents(n *ooxml.Node) {
	for _, child := range n.Children {
		s.parents[child] = n
		s.indexParents(child)
	}
}

// updateFallbacks copies each changed text box over the second form that Word stores for older programs.
func (s *partEditor) updateFallbacks(n *ooxml.Node) error {
	for _, child := range n.Children {
		if err := s.updateFallbacks(child); err != nil {
			return err
		}
	}
	if len(n.Unread) == 0 {
		return nil
	}
	read, unread := slices.Collect(n.Find("txbxContent")), slices.Collect((&ooxml.Node{Children: n.Unread}).Find("txbxContent"))
	for i := 0; len(unread) > 0 && i < len(read); i++ {
		now, err := s.Edited(read[i])
		if err != nil {
			return err
		}
		if now != s.Raw(read[i]) && len(read) != len(unread) {
			return errors.New("a text box has a copy for older programs that does not match it, and would keep the old text")
		} else if now != s.Raw(read[i]) {
			s.ReplaceNode(unread[i], now)
		}
	}
	return nil
}

// remove takes an element out, with any changes that were made to it.
func (s *partEditor) remove(n *ooxml.Node) {
	s.Revert(n)
	s.ReplaceNode(n, "")
}

// bytes returns the changed file.
func (e *editor) bytes() (data []byte, err error) {
	parts := map[string][]byte{}
	for p, s := range e.partEditors {
		if !s.Changed() {
			continue
		}
		if err = s.updateFallbacks(s.root); err == nil {
			parts[p.Name], err = s.Bytes()
		}
		if err != nil {
			return nil, fmt.Errorf("its part %s cannot be changed: %w", p.Name, err)
		}
	}
	if len(parts) == 0 {
		return e.data, nil
	}
	return e.pkg.Rewrite(parts)
}
