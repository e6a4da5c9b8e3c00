package docx

import (
	"cmp"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

// An Origin is where in the file a paragraph or a table is.
type Origin struct {
	Part string
	// Start is the offset of its element in the part.
	Start int
	// Pieces make up a paragraph's text, with what tracked changes delete. Mark has the style of its mark.
	Pieces []Piece
	Mark   Piece
}

// A Piece is the text of one element: a w:t, or a sign such as a tab.
type Piece struct {
	// Start is the offset of the element or, for text that none holds, of one just before it.
	Start int
	// Text has no notation, and is what any symbol font draws.
	Text    string
	Style   notation.Style
	Symbols *symbolfont.Font
	// Font is that of the paragraph's plain text.
	Font string
	// Editable is set if changing the element changes just this text.
	Editable bool
	// Special is set in a link, a field or hidden text, which new words beside it do not join.
	Special bool
}

// An origin is an Origin that is being read.
type origin struct {
	part   *account.Part
	node   *ooxml.Node
	pieces []piece
	mark   piece
	font   string
	// reached is the last element of the paragraph that the reader came to.
	reached *ooxml.Node
}

type piece struct {
	node              *ooxml.Node
	text              string
	style             notation.Style
	symbols           *symbolfont.Font
	editable, special bool
}

func (s story) recordOrigin(b *blocks.Block, n *ooxml.Node) *origin {
	if s.origins == nil {
		return nil
	}
	s.origins[b] = &origin{part: s.part, node: n}
	return s.origins[b]
}

func (o *origin) reach(n *ooxml.Node) {
	if o != nil {
		o.reached = n
	}
}

func (o *origin) add(p piece) {
	p.node = cmp.Or(p.node, o.reached, o.node)
	o.pieces = append(o.pieces, p)
}

// Locate is Parse, with the origin of each paragraph and table that can be changed in place.
// One has none if it is part of a drawing, of a document that was imported, or of a part that is not in UTF-8.
func Locate(data []byte) (*blocks.Document, map[*blocks.Block]Origin, error) {
	r := &reader{origins: map[*blocks.Block]*origin{}}
	document, err := r.parse(data)
	origins := make(map[*blocks.Block]Origin, len(r.origins))
	for b, o := range r.origins {
		if o.node.End == 0 {
			continue
		}
		pieces := make([]Piece, len(o.pieces))
		for i, p := range o.pieces {
			pieces[i] = Piece{p.node.Start, p.text, p.style, p.symbols, o.font, p.editable, p.special}
		}
		origins[b] = Origin{o.part.Name, o.node.Start, pieces, Piece{Style: o.mark.style, Symbols: o.mark.symbols, Font: o.font, Editable: true}}
	}
	return document, origins, err
}
