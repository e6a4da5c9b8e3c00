package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// A paragraph is a w:p being read. Like a story it is passed by value; its builder is shared.
type paragraph struct {
	story
	*paragraphBuilder
	style string
	// link is the target of the link that the text is in.
	link string
	look *look
	// inMath is set in an equation, and inField in a w:fldSimple.
	inMath, inField bool
}

type paragraphBuilder struct {
	block  *blocks.Block
	text   strings.Builder
	own    props
	fields []*field
	// counter is the field of a page number whose result is being read, if any.
	counter *field
	origin  *origin
}

func (s story) paragraph(n *ooxml.Node) *blocks.Block {
	b := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph"}
	if s.body {
		b.Place = s.place(unitPara)
	}
	pPr := n.Child("pPr")
	p := paragraph{story: s, paragraphBuilder: &paragraphBuilder{block: b, origin: s.recordOrigin(b, n)}, style: cmp.Or(val(pPr.Child("pStyle")), s.styles.normal)}
	p.tinted = p.tinted || shaded(cmp.Or(pPr.Child("shd"), s.styles.find(p.style, "pPr", "shd")))
	p.look = p.lookOf(nil)
	deleted := pPr.Child("rPr", "del") != nil || pPr.Child("rPr", "moveFrom") != nil
	b.Number, b.Indent = s.numbering.next(pPr, p.style, deleted)
	b.Heading = s.styles.heading(pPr, p.style)
	if b.Heading > 0 {
		p.own.add(blocks.Reported, blocks.PropHeading, strconv.Itoa(b.Heading))
	}
	s.part.rest(&p.own, n)
	p.inline(n.Children)
	for _, f := range p.fields {
		p.endCode(f)
	}
	b.Text, b.Props = p.text.String(), p.own
	return b
}

func (p paragraph) properties(pPr *ooxml.Node) {
	p.part.rest(&p.own, pPr)
	for _, n := range pPr.Children {
		switch {
		case isBookkeeping(n):
		case n.Name == "sectPr":
			p.section(n, &p.own)
		case n.Name == "rPr":
			p.paragraphMark(n)
		default:
			p.trackedFormat(n)
			p.own.add(blocks.Format, formatName(n), p.part.digest(n))
		}
	}
}

func (p paragraph) paragraphMark(rPr *ooxml.Node) {
	p.part.rest(&p.own, rPr)
	for _, n := range rPr.Children {
		if track := tracks(n); track != blocks.Untracked {
			p.own = append(p.own, trackedProp(blocks.PropTrackedBreak, track, n.Attr("author")))
			p.part.rest(&p.own, n, "author")
		} else if !isBookkeeping(n) {
			p.own.add(blocks.Format, propertyName("rPr"), p.part.digest(n))
		}
	}
}

// trackedFormat says once for each author that they changed the formatting.
func (p paragraph) trackedFormat(n *ooxml.Node) {
	if n == nil || !strings.HasSuffix(n.Name, "PrChange") {
		return
	}
	prop := blocks.Prop{Name: "tracked formatting", Value: "by " + n.Attr("author"), Flag: blocks.FlagTracked}
	if !slices.Contains(p.own, prop) {
		p.own = append(p.own, prop)
	}
}

// inline reads the content of a paragraph or of a run.
func (p paragraph) inline(nodes []*ooxml.Node) {
	for _, n := range nodes {
		inner := p
		switch n.Name {
		case "pPr":
			p.properties(n)
		case "r":
			p.run(n)
		case "rPr": // Read with its run.
		case "t", "delText":
			p.characters(n)
		case "hyperlink":
			p.hyperlink(n)
		case "fldSimple", "fldChar", "instrText", "delInstrText":
			p.field(n)
		case "drawing", "pict", "object":
			p.drawing(n)
		case "footnoteReference", "endnoteReference", "commentReference":
			p.reference(n)
		case "footnoteRef", "endnoteRef", "annotationRef": // A note's own number.
		case "oMath", "oMathPara":
			p.own.add(blocks.Minor, "the layout of an equation", p.part.digest(n))
			inner.inMath = true
			inner.math(n)
		case "ruby":
			p.own.add(blocks.Minor, "a phonetic guide", p.part.digest(n))
			for base := range n.All("rubyBase") {
				p.inline(base.Children)
			}
		default:
			if inner.enter(n, &p.own) {
				inner.inline(n.Children)
			} else if !p.sign(n) {
				p.unshown(n)
			}
		}
	}
}

// unshown is other, with the element's place in the text.
func (p paragraph) unshown(n *ooxml.Node) {
	from := len(p.own)
	p.other(n, &p.own)
	for i := from; i < len(p.own); i++ {
		if p.own[i].Class == blocks.Minor {
			p.own[i].Value += "@" + strconv.Itoa(p.text.Len())
		}
	}
}

func (p paragraph) run(n *ooxml.Node) {
	var rPr *ooxml.Node
	for child := range n.All("rPr") {
		if !strings.HasPrefix(child.Space, "officeDocument/math") && rPr == nil {
			rPr = child
		} else {
			p.own.add(blocks.Minor, "a setting of the text", p.part.digest(child))
		}
	}
	p.look = p.lookOf(rPr)
	p.trackedFormat(rPr.Child("rPrChange"))
	p.part.rest(&p.own, n)
	length := p.text.Len()
	p.inline(n.Children)
	// An empty run is noise, but the look of a note's number or of a field is not.
	if p.text.Len() == length && len(p.look.props) > 0 && slices.ContainsFunc(n.Children, func(c *ooxml.Node) bool {
		return c.Name != "rPr" && c.Name != "t" && !isBookkeeping(c)
	}) {
		p.own.add(blocks.Minor, "the look of a field, a note's number or a picture", p.part.digest(rPr))
	}
}

func (p paragraph) characters(n *ooxml.Node) {
	text := p.unlessPageNumber(n.Text)
	p.writeFrom(text, n, text == n.Text && n.Space == p.part.root.Space)
	p.part.restOfAttrs(&p.own, n, "space")
	if n.Attr("space") != "preserve" && strings.Trim(n.Text, " ") != n.Text {
		p.own.add(blocks.Minor, "whether Word keeps some spaces", n.Text)
	}
	for _, child := range n.Children {
		p.other(child, &p.own)
	}
}

// write adds text that no one element holds, such as the brackets of an equation.
func (p paragraph) write(text string) { p.writeFrom(text, nil, false) }

// writeFrom adds the text of an element, which is editable if changing the element changes just that.
func (p paragraph) writeFrom(text string, n *ooxml.Node, editable bool) {
	if text == "" {
		return
	}
	if p.origin != nil && !p.track.Gone() {
		p.origin.pieces = append(p.origin.pieces, piece{
			node: n, text: text, editable: editable && !p.inMath, tracked: p.track != blocks.Untracked, author: p.author,
			special: p.link != "" || p.look.hidden != "" || len(p.fields) > 0 || p.inField,
		})
	}
	p.text.WriteString(text)
	run := blocks.Run{
		End: p.text.Len(), Bold: p.look.bold, Underline: p.look.underline || p.link != "", Look: p.look.props,
		Mark: blocks.Mark{Track: p.track, Author: p.author, Hidden: p.look.hidden, Struck: p.look.struck},
	}
	if p.link != "" {
		run.Look = append(slices.Clip(run.Look), blocks.Prop{Class: blocks.Minor, Name: "the words that a link is on"})
	}
	if last := len(p.block.Runs) - 1; last >= 0 && p.block.Runs[last].Mark == run.Mark && slices.Equal(p.block.Runs[last].Look, run.Look) {
		p.block.Runs[last].End = run.End
		return
	}
	p.block.Runs = append(p.block.Runs, run)
}

func (p paragraph) pin(label string) {
	p.block.Pins = append(p.block.Pins, blocks.Pin{At: p.text.Len(), Label: label})
}

// sign writes an element that stands for one character, and reports whether n is one.
func (p paragraph) sign(n *ooxml.Node) bool {
	switch kind := n.Attr("type"); n.Name {
	case "tab", "ptab":
		p.writeFrom("\t", n, true)
	case "br", "cr":
		if kind != "page" && kind != "column" {
			p.writeFrom("\n", n, true)
			break
		}
		p.pin(kind + " break")
		p.own.add(blocks.Format, "page breaks", kind)
		p.own.add(blocks.Minor, "the place of a page break", strconv.Itoa(p.text.Len()))
	case "noBreakHyphen":
		p.writeFrom("‑", n, true)
	case "softHyphen":
		p.writeFrom("\u00ad", n, true)
	case "sym":
		p.writeFrom(symbol(n.Attr("font"), n.Attr("char")), n, true)
	default:
		return false
	}
	p.part.rest(&p.own, n)
	return true
}

// symbol returns the character that a symbol font draws for a code, or else its name.
func symbol(font, code string) string {
	n, err := strconv.ParseUint(code, 16, 16)
	const privateUse = 0xf000
	if err == nil && n > 0xff && n < 0xd800 {
		return string(rune(n))
	}
	known := map[string]map[uint64]string{
		"Wingdings": {0x6f: "☐", 0xa8: "☐", 0xfb: "✗", 0xfc: "✓", 0xfd: "☒", 0xfe: "☑", 0xdf: "←", 0xe0: "→"},
		"Symbol":    {0x6d: "μ", 0xa3: "≤", 0xb0: "°", 0xb1: "±", 0xb3: "≥", 0xb4: "×", 0xb7: "•"},
	}
	return cmp.Or(known[font][n&^privateUse], "["+font+" "+code+"]")
}
