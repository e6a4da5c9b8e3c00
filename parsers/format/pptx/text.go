package pptx

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/equation"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
	"docket/parsers/symbolfont"
)

// readParagraphs reads a text body, which may be nil. Its links and fields become the shape's.
func (s *openPart) readParagraphs(shape *deck.Shape, body *ooxml.Node, style textStyle) []deck.Paragraph {
	var paragraphs []deck.Paragraph
	var numbers counter
	for n := range body.All("p") {
		if ooxml.Foreign(n.Space) {
			continue
		}
		level, _ := strconv.Atoi(n.Child("pPr").Attr("lvl"))
		p := deck.Paragraph{Level: min(max(level, 0), deck.Levels-1), At: spanOf(n)}
		inherited := s.paragraphStyle(style, n.Child("pPr"), p.Level)
		s.readRuns(shape, n, &p, inherited)
		numbers.next(&p, inherited.bullet)
		p.Align, p.Format, p.Rest = inherited.align, s.format(inherited, p.Runs[0], p.Text == ""), s.Take(n.Claim(), nil)
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

func (s *openPart) readRuns(shape *deck.Shape, n *ooxml.Node, p *deck.Paragraph, style *paragraphStyle) {
	for _, child := range n.Children {
		text, isRun := s.runText(shape, child)
		if !isRun {
			continue
		}
		s.written.runs = mix(s.written.runs, uint64(len(text)))
		properties := child.Child("rPr")
		if text == "" {
			s.inherited(properties)
			continue
		}
		run, known := s.run(style, properties, false), len(shape.Facts)
		run.At, run.Plain = spanOf(child), text
		if child.Name == "r" {
			run.Plain = decode(text, run.Face.Symbols, style.sym[run.Face])
		}
		for _, link := range properties.Elements() {
			if link.Name == "hlinkClick" || link.Name == "hlinkMouseOver" {
				run.Rest = account.Join(run.Rest, s.addLink(shape, link, run.Plain))
				run.Link += shape.Facts[len(shape.Facts)-1].Key
			}
		}
		if len(p.Runs) > 0 && p.Runs[len(p.Runs)-1].Link != "" {
			joinLinks(shape, known)
		}
		run.Rest = account.Join(run.Rest, s.Take(child, nil))
		p.Runs = append(p.Runs, run)
	}
	// The format of a paragraph's end shows only when the paragraph is empty.
	if end := n.Child("endParaRPr"); p.Runs == nil {
		p.Runs = []deck.Run{s.run(style, end, true)}
	} else {
		s.inherited(end)
	}
	if len(p.Runs) == 1 && p.Runs[0].Face.Style == (notation.Style{}) {
		p.Text, p.Runs[0].Len = p.Runs[0].Plain, len(p.Runs[0].Plain)
		return
	}
	pieces := notation.Pieces(p.Spans())
	for i, piece := range pieces {
		p.Runs[i].Len = len(piece)
	}
	p.Text = strings.Join(pieces, "")
}

// decode reads text in a symbol font. The second is that of private characters only.
func decode(text string, all, private *symbolfont.Font) string {
	if private == nil {
		return all.Decode(text)
	}
	return strings.Map(func(r rune) rune {
		if symbolfont.IsPrivate(r) {
			return private.Rune(r)
		}
		return all.Rune(r)
	}, text)
}

func (r *reader) runText(shape *deck.Shape, n *ooxml.Node) (text string, isRun bool) {
	if n.Name == "m" && !ooxml.Foreign(n.Space) {
		return equation.Text(n), true
	}
	if n.Space != drawingml.Space || !slices.Contains([]string{"r", "fld", "br"}, n.Name) {
		return "", false
	}
	if n.Claim().Name == "br" {
		return "\n", true
	}
	if t := n.Child("t"); t != nil && t.Space == drawingml.Space && len(t.Children) == 0 {
		text = ooxml.Unescape(t.UseText())
	}
	if sign := automatic(n); sign != "" {
		shape.Fields = append(shape.Fields, deck.Field{Sign: sign, Stored: text, Usual: r.usual(sign, text)})
		if sign == deck.NumberField {
			n.Claim("type")
		}
		return sign, true
	}
	return text, true
}

func plainParagraph(text string, level int) deck.Paragraph {
	return deck.Paragraph{Text: text, Level: level, Runs: []deck.Run{{Len: len(text), Plain: text, Color: drawingml.Unknown}}}
}
