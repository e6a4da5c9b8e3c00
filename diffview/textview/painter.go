package textview

import (
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/parsers/shape/text"
)

// A Painter draws single lines of a text as this package's view does, for a view
// that has text among other things. It is not safe for concurrent use.
type Painter struct {
	document *text.Document
	syntax   *highlighter
}

// NewPainter returns a painter with the syntax colours of a language, such as
// "python". An unknown language, or "", has none.
func NewPainter(d *text.Document, language string) *Painter {
	p := &Painter{document: d}
	if language != "" {
		p.syntax = &highlighter{document: d, lexer: sync.OnceValue(func() chroma.Lexer { return lexers.Get(language) })}
	}
	return p
}

// Line returns an unchanged line, counted from 0.
func (p *Painter) Line(i int) styled.Line {
	line := p.document.At(i)
	c := &comparedLine{text: [2]string{newSide: line}, trailing: [2]int{newSide: len(line)}}
	return paintSpan(c, newSide, align.Span{End: len(line)}, p.syntax.tokens(i)).line
}

// Changed returns a line that was removed, if old is set, or else added, with
// some of its words picked out.
func (p *Painter) Changed(i int, old bool, words []align.Span) styled.Line {
	s, line := newSide, p.document.At(i)
	if old {
		s = oldSide
	}
	c := &comparedLine{}
	c.text[s], c.words[s], c.trailing[s] = line, words, len(line)
	return paintSpan(c, s, align.Span{End: len(line)}, p.syntax.tokens(i)).line
}
