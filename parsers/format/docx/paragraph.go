package docx

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"docket/parsers/equation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

// A paragraph is a w:p being read. Like a story it is passed by value; its builder is shared.
type paragraph struct {
	story
	*paragraphBuilder
	look   *runLook
	inMath bool
}

type paragraphBuilder struct {
	block *blocks.Block
	style *paragraphLook
	spans []span
	// Until the text is put together, the At of an anchor or a pin counts spans.
	anchors []blocks.Anchor
	origin  *origin
}

func (s story) paragraph(n *ooxml.Node) *blocks.Block {
	b := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph", Props: s.waitingProps}
	if s.body {
		b.Place = s.place(unitPara)
	}
	pPr := n.Claim().Child("pPr").HandOver()
	p := paragraph{story: s, paragraphBuilder: &paragraphBuilder{block: b, style: s.paragraphLook(pPr), spans: s.spare, anchors: s.waiting, origin: s.recordOrigin(b, n)}}
	s.current, s.waiting, s.waitingProps = p.paragraphBuilder, nil, nil
	mark := s.runLook(p.style, pPr.Child("rPr"), isTrackedMark)
	p.look, s.spelling = mark, s.spelling.plus(p.style.written).plus(mark.written)
	if p.origin != nil {
		p.origin.mark = piece{style: mark.style, symbols: mark.symbols}
		p.origin.font = s.runLook(p.style, nil, nil).effective.Child("rFonts").Attr("ascii")
	}
	s.bookkeeping(n)
	s.trackedMarks(b, blocks.PropTrackedBreak, pPr.Child("rPr"))
	p.trackedFormat(pPr.Child("pPrChange"))
	if b.Heading = p.style.heading; b.Heading > 0 {
		s.addProp(blocks.Prop{Name: blocks.PropHeading, Value: strconv.Itoa(b.Heading)})
	}
	if p.style.list != nil {
		p.number(mark, pPr.Child("rPr", "del") != nil || pPr.Child("rPr", "moveFrom") != nil)
	}
	p.inline(n.Children)
	for _, f := range s.open {
		p.endCode(f)
	}
	if section := pPr.Child("sectPr"); section != nil {
		p.sectionBreak(section)
	}
	eastAsian := p.finish()
	b.Look = s.lookOfParagraph(p.style, contents{eastAsian, b.Number != "" || strings.Contains(b.Text, "\t")})
	switch {
	case b.Number != "":
		b.Marker = s.markerLook(p.style, mark, numbers)
	case b.Text == "":
		b.Marker = s.markerLook(p.style, mark, standsAlone)
	default:
		b.Marker = s.markerLook(p.style, mark, endsText)
	}
	if !allClaimed(n.HandOver()) {
		b.Rest = account.Join(b.Rest, s.part.Take(n, nil))
	}
	b.Written, s.spare = account.Written(traceText, s.spelling.String()), p.spans[:0]
	s.current, s.last, s.spelling = nil, b, 0
	return b
}

// allClaimed is a quick way to know that nothing is left of an element, as is so of most paragraphs.
func allClaimed(n *ooxml.Node) bool {
	return n.Claimed() && n.Space == wordSpace && (n.Text == "" || n.TextClaimed()) && n.Requires == "" && len(n.Unread) == 0 &&
		!slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return !a.Claimed || a.Space != wordSpace && ooxml.Foreign(a.Space) }) &&
		!slices.ContainsFunc(n.Children, func(child *ooxml.Node) bool {
			return child.Space != wordSpace || !child.HandedOver() && !allClaimed(child)
		})
}

// bookkeeping claims the ids that Word gives a paragraph or a run.
func (s story) bookkeeping(n *ooxml.Node) {
	for i, a := range n.Attrs {
		if strings.HasPrefix(a.Name, "rsid") || a.Name == "paraId" || a.Name == "textId" {
			n.Attrs[i].Claimed, s.spelling = true, s.spelling.with(a.Name, a.Value)
		}
	}
}

func (p paragraph) number(mark *runLook, deleted bool) {
	l, b := p.style.list, p.block
	b.Number, b.Count = l.next(p.style.level, deleted)
	b.Indent = p.style.level
	if own := l.levels[b.Indent].Child("rPr", "vanish"); on(own) || own == nil && mark.vanishes && !on(mark.effective.Child("specVanish")) {
		b.Number = ""
		b.Count.Pattern += " hidden"
	}
}

// trackedFormat says once for each author that they changed the formatting.
func (p paragraph) trackedFormat(change *ooxml.Node) {
	if change == nil {
		return
	}
	prop := blocks.Prop{Name: blocks.PropTrackedFormat, Value: "by " + change.Attr("author"), Flag: blocks.FlagTracked}
	if !slices.Contains(p.block.Props, prop) {
		p.addProp(prop)
	}
}

// inline reads the content of a paragraph or of a run.
func (p paragraph) inline(nodes []*ooxml.Node) {
	for _, n := range nodes {
		if n.HandedOver() {
			continue
		}
		p.origin.reach(n)
		switch n.Name {
		case "r":
			p.run(n)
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
		case "annotationRef":
			p.spelling = p.spelling.with(n.Claim().Name)
		case "footnoteRef", "endnoteRef":
			p.start(blocks.Anchor{Kind: kindNoteNumber, Key: n.Claim().Name, Look: p.signLook(p.look)})
		case "separator", "continuationSeparator":
			p.start(blocks.Anchor{Kind: kindSeparator, Key: n.Claim().Name})
		case "oMath", "oMathPara":
			p.equation(n)
		case "ruby":
			if base := n.Claim().Child("rubyBase").Claim(); base != nil {
				p.inline(base.Children)
			}
			p.start(blocks.Anchor{Kind: kindRuby, Key: n.Name, Look: lookOf(p.part.Take(n, kindRuby))})
		default:
			if !p.sign(n) {
				p.other(n)
			}
		}
	}
}

func (p paragraph) other(n *ooxml.Node) {
	if !p.wrapped(n, func(s story, inside []*ooxml.Node) { p.story = s; p.inline(inside) }) {
		p.mark(n)
	}
}

func (p paragraph) run(n *ooxml.Node) {
	var rPr *ooxml.Node
	for _, child := range n.Claim().Children {
		if child.Name == "rPr" && child.Space != wordSpace {
			child.Claim()
		} else if child.Name == "rPr" && rPr == nil {
			rPr = child.HandOver()
		}
	}
	p.look = p.runLook(p.style, rPr, nil)
	p.spelling = p.spelling.plus(p.look.written)
	p.bookkeeping(n)
	p.trackedFormat(rPr.Child("rPrChange"))
	if len(n.Unread) == 0 {
		p.inline(n.Children)
		return
	}
	fallbacks, from := p.fallbacks(n), len(p.block.Children)
	p.inline(n.Children)
	fallbacks.attachTo(p.block, from)
}

func (p paragraph) characters(n *ooxml.Node) {
	stored := n.UseText()
	p.spelling = p.spelling.with(n.Name, n.Use("space")).plus(sum(len(stored)))
	if n.Attr("space") != "preserve" && n.Space == wordSpace && p.part.Root.Attr("space") != "preserve" {
		stored = strings.Trim(stored, " \t\r\n") // Word drops them.
	}
	text := p.unlessPageNumber(stored)
	editable := text == stored && n.Space == p.part.Root.Space
	if text = p.look.symbols.Decode(text); isSign(text) {
		code, _ := utf8.DecodeRuneInString(text)
		text = symbolfont.Sign(p.look.effective.Child("rFonts").Attr("ascii"), code)
	}
	p.writeFrom(text, n, editable)
}

// isSign reports whether a text is one code of a symbol font, as a w:sym is.
func isSign(text string) bool {
	code, size := utf8.DecodeRuneInString(text)
	return size == len(text) && symbolfont.IsPrivate(code)
}

func (p paragraph) pin(label string) {
	p.block.Pins = append(p.block.Pins, blocks.Pin{At: len(p.spans), Label: label})
}

// sign writes an element that stands for one character, and reports whether n is one.
func (p paragraph) sign(n *ooxml.Node) bool {
	text := ""
	switch n.Name {
	case "tab", "ptab":
		text = "\t"
	case "cr":
		text = "\n"
	case "br":
		if kind := n.Attr("type"); kind == "page" || kind == "column" {
			p.pageBreak(n.Use("type"))
		} else if text = "\n"; kind == "textWrapping" {
			p.spelling = p.spelling.with(n.Use("type"))
		}
	case "noBreakHyphen":
		text = "‑"
	case "softHyphen":
		text = "\u00ad"
	case "sym":
		code, err := strconv.ParseUint(n.Attr("char"), 16, 16)
		if err != nil {
			return false
		}
		text, p.spelling = symbolfont.Sign(n.Use("font"), rune(code)), p.spelling.with(n.Attr("font"), n.Use("char"))
	default:
		return false
	}
	p.spelling = p.spelling.with(n.Claim().Name)
	if n.Name == "ptab" || n.Attr("clear") != "" {
		if rest := p.part.Take(n, nil); !rest.Empty() {
			p.start(blocks.Anchor{Kind: kindTabs, Key: n.Name, WithText: true, Look: lookOf(rest)})
		} else {
			p.spelling = p.spelling.withNodes(n)
		}
	}
	p.writeFrom(text, n, true)
	return true
}

func (p paragraph) pageBreak(kind string) {
	prop := blocks.Prop{Name: kind + " break", Value: blocks.On, Effect: "The text after it starts a new " + kind, Loss: "The text now runs on"}
	if p.track != blocks.Untracked {
		prop = trackedProp(prop.Name, p.track, p.author)
	} else if p.look.vanishes {
		prop.Value, prop.Effect, prop.Loss = "hidden", "It breaks nothing", ""
	}
	p.pin(prop.Name)
	p.addProp(prop)
	p.start(blocks.Anchor{Kind: kindBreak, Name: "place of a " + prop.Name, Key: prop.Value, Told: true})
}

func (p paragraph) equation(n *ooxml.Node) {
	p.inMath, p.settings.hasEquations = true, true
	at := len(p.anchors)
	p.start(blocks.Anchor{Kind: kindEquation, Key: n.Name, WithText: true})
	equation.Write(n, equationWriter(p))
	p.anchors[at].Look = lookOf(p.part.Take(n, nil))
}

type equationWriter paragraph

func (w equationWriter) Sign(text string) { paragraph(w).writeFrom(text, nil, false) }

func (w equationWriter) Run(r *ooxml.Node) { paragraph(w).run(r) }

func (w equationWriter) Enter(n *ooxml.Node) equation.Writer {
	if !w.enterTracked(n) {
		w.mark(n)
	}
	return w
}
