package wml

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/format/docx"
	"docket/parsers/notation"
)

// A Leaf is a piece of a paragraph's text, with its element.
type Leaf struct {
	docx.Piece
	*Elem
}

// Leaves returns the text of a paragraph, or of something in one, but for what tracked changes delete.
func (e *Elem) Leaves() (leaves []Leaf) {
	e.Walk(func(c *Elem) bool {
		if c.Is("del", "moveFrom", "txbxContent", "pPr", "rPr") {
			return false
		}
		for _, piece := range c.Pieces {
			leaves = append(leaves, Leaf{piece, c})
		}
		return true
	})
	return leaves
}

// Spans returns the text of some leaves.
func Spans(leaves []Leaf) []notation.Span {
	spans := make([]notation.Span, len(leaves))
	for i, l := range leaves {
		spans[i] = notation.Span{Text: l.Text, Style: l.Style}
	}
	return spans
}

// Wording is a paragraph's text as it is read.
func (e *Elem) Wording() string {
	if !e.known {
		e.text, e.known = notation.Write(Spans(e.Leaves())), true
	}
	return e.text
}

// Stored is a text as the font of a piece has it.
func Stored(like docx.Piece, text string) string {
	if like.Symbols == nil {
		return text
	}
	var stored strings.Builder
	for _, r := range text {
		code, _ := like.Symbols.Encode(string(r))
		stored.WriteString(cmp.Or(code, string(r)))
	}
	return stored.String()
}

// NewText spells a text as the content of a run like that of a piece.
func NewText(like docx.Piece, text string) (content []*Elem) {
	for text != "" {
		end := strings.IndexAny(text, "\t\n")
		var e *Elem
		switch {
		case end == 0 && text[0] == '\t':
			e, end = New("<w:tab/>"), 1
		case end == 0:
			e, end = New("<w:br/>"), 1
		case end < 0:
			end = len(text)
			fallthrough
		default:
			e = New(`<w:t xml:space="preserve">%s</w:t>`, Stored(like, text[:end]))
		}
		like.Text, text = text[:end], text[end:]
		e.Pieces, content = []docx.Piece{like}, append(content, e)
	}
	return content
}

// Cut makes a leaf's text part at an offset, and returns the elements before and after that. One of them may be nil.
func (l Leaf) Cut(offset int) (before, after *Elem) {
	switch offset {
	case 0:
		return nil, l.Elem
	case len(l.Text):
		return l.Elem, nil
	}
	head, rest := NewText(l.Piece, l.Text[:offset]), NewText(l.Piece, l.Text[offset:])
	l.Replace(slices.Concat(head, rest)...)
	return head[len(head)-1], rest[0]
}

// JoinTexts makes one of each row of new w:t elements in a paragraph's runs.
func (e *Elem) JoinTexts() {
	joins := func(c *Elem) bool {
		return c.Fresh && c.Is("t", "delText") && len(c.Pieces) == 1 && c.Attr("space") != ""
	}
	for _, run := range e.Find("r") {
		for i := len(run.Children) - 1; i > 0; i-- {
			if a, b := run.Children[i-1], run.Children[i]; joins(a) && joins(b) && a.Pieces[0].Special == b.Pieces[0].Special {
				a.tail, a.Pieces[0].Text = a.tail+b.tail, a.Pieces[0].Text+b.Pieces[0].Text
				b.Remove()
			}
		}
	}
}

// Isolate gives an element of a run a run of its own, and returns that.
func (e *Elem) Isolate() *Elem {
	e.SplitAfter(e.Parent)
	return e.SplitBefore(e.Parent)
}
