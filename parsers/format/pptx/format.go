package pptx

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
	"docket/parsers/symbolfont"
)

// A textStyle is what a body's paragraphs and runs inherit.
type textStyle struct {
	textKey
	// list is the body's own list style, and styled the properties that a shape's or a table's style gives its runs.
	list, styled *ooxml.Node
}

// A textKey is equal for bodies that inherit the same.
type textKey struct {
	palette drawingml.Palette
	// lists are the list styles of the layout and the master, nearest first.
	lists [3]*ooxml.Node
	own   uint64
	// scale is how far the text was shrunk to fit, or 0.
	scale float64
}

func (s shapeReader) textStyle(l inheritance, scale float64) textStyle {
	style := textStyle{textKey: textKey{palette: s.palette, scale: scale}, list: l[0].Child("txBody", "lstStyle").Claim(), styled: fontOf(l.child("style", "fontRef"))}
	copy(style.lists[:2], l[1:].each("txBody", "lstStyle"))
	style.lists[2] = s.from.listStyle(placeholderOf(l[0]))
	if style.own = s.key(style.styled); style.list != nil {
		s.written.styles++
	}
	for _, level := range style.list.Elements() {
		if level.Name == "defPPr" || len(level.Name) == len("lvl1pPr") && level.Name[:3] == "lvl" {
			style.own = mix(style.own, s.inherited(level))
		}
	}
	return style
}

// fontOf makes a run's properties of a reference to one of the theme's fonts, with a colour. Both may be nil.
func fontOf(ref *ooxml.Node) *ooxml.Node {
	if ref == nil {
		return nil
	}
	n := drawingml.Element("defRPr")
	if _, ok := (drawingml.Palette{}).Colour(ref); ok {
		n.With(drawingml.Element("solidFill").With(ref.Children...))
	}
	if set, ok := map[string]string{"minor": "+mn", "major": "+mj"}[ref.Attr("idx")]; ok {
		n.With(drawingml.Element("latin", "typeface", set+"-lt"))
	}
	return n
}

type paragraphKey struct {
	textKey
	level int
	own   uint64
}

// A paragraphStyle is the properties of a paragraph as they take effect, with what has been worked out from them.
type paragraphStyle struct {
	textKey
	own uint64
	// run is what its runs inherit.
	properties, run *ooxml.Node
	align           deck.Align
	bullet          bullet
	formats         map[formatKey]deck.Format
	runs            map[runKey]deck.Run
	// sym is the symbol font of the private characters in each of runs.
	sym map[*deck.Face]*symbolfont.Font
}

type formatKey struct {
	size   float32
	colour color.NRGBA
	empty  bool
}

type runKey struct {
	own   uint64
	empty bool
}

func (s *openPart) paragraphStyle(style textStyle, own *ooxml.Node, level int) *paragraphStyle {
	key := paragraphKey{style.textKey, level, s.inherited(own)}
	if found := s.paragraphs[key]; found != nil {
		return found
	}
	own = drawingml.Inherit("pPr", own)
	if own.Attr("lvl") == strconv.Itoa(level) {
		split(own, "lvl")
	}
	name := "lvl" + strconv.Itoa(level+1) + "pPr"
	layers := inheritance{own, style.list.Child(name), style.list.Child("defPPr"), drawingml.Element("pPr").With(style.styled)}
	for _, list := range append(style.lists[:], s.defaultText) {
		layers = append(layers, list.Child(name), list.Child("defPPr"))
	}
	last := drawingml.Element("defRPr", "sz", "1800").With(drawingml.Element("solidFill").With(drawingml.Element("schemeClr", "val", "tx1")),
		drawingml.Element("latin", "typeface", "+mn-lt"), drawingml.Element("ea", "typeface", "+mn-ea"), drawingml.Element("cs", "typeface", "+mn-cs"))
	n := drawingml.Inherit("pPr", append(layers, drawingml.Element("pPr").With(last))...)
	found := &paragraphStyle{textKey: style.textKey, own: s.key(own), properties: n, run: drawingml.Inherit("defRPr", n.TakeEach("defRPr")...),
		align: alignOf(n.Attr("algn")), formats: map[formatKey]deck.Format{}, runs: map[runKey]deck.Run{}, sym: map[*deck.Face]*symbolfont.Font{}}
	style.palette.Resolve(n)
	found.bullet = takeBullet(n)
	s.paragraphs[key] = found
	return found
}

// format is what is left of a paragraph's properties, given its first run, which a bullet looks like.
func (s *openPart) format(p *paragraphStyle, first deck.Run, empty bool) deck.Format {
	key := formatKey{first.Size, first.Color, empty}
	if found, ok := p.formats[key]; ok {
		return found
	}
	n := p.properties.Copy()
	for _, name := range []string{"spcBef", "spcAft"} {
		if share := n.Child(name, "spcPct"); share != nil {
			share.Name = "spcPts"
			setAttr(share, "val", strconv.Itoa(int(math.Round(drawingml.Share(share, "val")*float64(first.Size)*100))))
		}
	}
	if c, ok := p.palette.Colour(n.Child("buClr")); ok && c == first.Color {
		n.TakeEach("buClr")
	}
	if n.Attr("fontAlgn") == "base" { // It is what "auto" comes to in text that runs across.
		split(n, "fontAlgn")
	}
	tabs, foreign := split(n, "defTabSz", "tabLst"), split(n, "eaLnBrk", "hangingPunct")
	found := deck.Format{Tabs: s.Left(tabs, nil), Foreign: s.Left(foreign, nil), Own: p.own}
	if empty { // Only its height shows.
		split(n, slices.Concat(bulletParts(), []string{"algn", "marL", "marR", "indent", "rtl", "fontAlgn", "latinLnBrk"})...)
	}
	found.Rest = s.Left(n, nil)
	p.formats[key] = found
	return found
}

// run returns a run with the look that some properties give it. For an empty paragraph's, only the size counts.
func (s *openPart) run(p *paragraphStyle, own *ooxml.Node, empty bool) deck.Run {
	key := runKey{s.inherited(own), empty}
	if found, ok := p.runs[key]; ok {
		return found
	}
	own = drawingml.Inherit("rPr", own)
	links := own.TakeEach("hlinkClick", "hlinkMouseOver")
	n := drawingml.Inherit("rPr", linkStyle(links), own, p.run)
	split(own, "lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId")
	p.palette.Resolve(n)
	size := drawingml.Number(n, "sz") / 100
	face := &deck.Face{Format: deck.Format{Own: s.key(own)}, Spacing: drawingml.Number(n, "spc") / 100, Symbols: symbolfont.Named(n.Child("latin").Attr("typeface"))}
	run := deck.Run{Size: float32(size * cmp.Or(p.scale, 1)), Bold: n.Bool("b"), Italic: n.Bool("i"), Face: face}
	if empty {
		face.Rest, p.runs[key] = s.Left(split(n, "sz"), nil), run
		return run
	}
	if size <= 0 { // A size of 0 would mean that it is not known.
		run.Size = math.SmallestNonzeroFloat32
	}
	p.sym[face] = symbolfont.Named(n.Child("sym").Attr("typeface"))
	face.Style = takeNotation(n)
	for _, name := range []string{"b", "i"} {
		if on, ok := ooxml.ParseBool(n.Attr(name)); ok && on == n.Bool(name) {
			split(n, name)
		}
	}
	readInks(face, n)
	// Pairs are kerned unless that is kept for larger text.
	if from := drawingml.Number(n, "kern"); from > 0 && from/100 <= size {
		split(n, "kern")
	}
	foreign := split(n, "ea", "cs", "sym", "kumimoji")
	face.Foreign = account.Join(s.Left(foreign, nil), account.Value(kindLanguage, "language", n.Attr("lang")))
	run.Color, face.Rest = face.Paint.Color, s.Left(n, nil)
	p.runs[key] = run
	return run
}

// linkStyle is how PowerPoint draws a link, whatever the run's own colour, unless an extension says otherwise.
func linkStyle(links []*ooxml.Node) *ooxml.Node {
	if len(links) == 0 {
		return nil
	}
	style := drawingml.Element("rPr", "u", "sng")
	for colour := range links[0].Find("hlinkClr") {
		if colour.Attr("val") == "tx" {
			return style
		}
	}
	return style.With(drawingml.Element("solidFill").With(drawingml.Element("schemeClr", "val", "hlink")))
}

// takeNotation reads what the text's notation shows, and leaves what it does not: a second stroke, or an unusual height.
func takeNotation(n *ooxml.Node) (style notation.Style) {
	const leastShift, raised, lowered = 0.1, 30000, -25000
	if strike := n.Attr("strike"); strike == "sngStrike" || strike == "dblStrike" {
		split(n, "strike")
		if style.Struck = true; strike == "dblStrike" {
			setAttr(n, finerPoints, strike)
		}
	}
	shift := drawingml.Number(n, "baseline")
	if math.Abs(drawingml.Share(n, "baseline")) < leastShift {
		return style
	}
	if style.Level = notation.Raised; shift < 0 {
		style.Level = notation.Lowered
	}
	if split(n, "baseline"); shift != raised && shift != lowered {
		setAttr(n, finerPoints, n.Attr(finerPoints)+strconv.Itoa(int(shift)))
	}
	return style
}

// finerPoints names the attribute for what takeNotation leaves. No file can have the name.
const finerPoints = "(notation)"

func readInks(face *deck.Face, n *ooxml.Node) {
	var resolved drawingml.Palette
	face.Paint, _ = resolved.UsePaint(n)
	face.Inks = []color.NRGBA{face.Paint.Color}
	if face.Paint.Blended {
		face.Inks = append(face.Inks, blend(drawingml.FillIn(n))...)
	}
	face.Highlight, _ = resolved.Colour(n.Child("highlight"))
	if line := n.Child("ln"); line != nil {
		if outline, _ := resolved.Paint(line); outline.Color.A > 0 {
			face.Inks = append(face.Inks, outline.Color)
		} else {
			dropUndrawn(line.Claim())
		}
	}
	for _, effect := range []string{"outerShdw", "glow"} {
		if c, ok := resolved.Colour(n.Child("effectLst", effect)); ok {
			face.Inks = append(face.Inks, c)
		}
	}
	if slices.Contains(face.Inks, drawingml.Unknown) {
		face.Inks = nil
	}
	if cmp.Or(n.Attr("u"), "none") == "none" {
		split(n, "uLn", "uLnTx", "uFill", "uFillTx")
	}
}
