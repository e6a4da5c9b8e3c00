package docx

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/hidden"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

// A script is a class of characters, for which a run has a font of its own.
type script uint8

const (
	latin script = iota
	eastAsian
	// complexRun is all of a run that is marked as complex, and complexText is such letters in any other.
	complexRun
	complexText
	scripts
)

// A runLook is what a run's properties come to, under the styles around it.
type runLook struct {
	effective       *ooxml.Node
	written, basis  sum
	behind          []color.NRGBA
	style           notation.Style
	bold, underline bool
	// vanishes is set if it is marked as hidden.
	vanishes, complex, hintsEastAsian bool
	symbols                           *symbolfont.Font
	measure                           *measure

	drawn   [scripts][2]*drawn
	markers [numbers + 1]*blocks.Look
	// sign is the look of a note's number, and frame that of a drawing in the line.
	sign, frame *blocks.Look
}

// drawn is how a run's text of one script is drawn.
type drawn struct {
	look   *blocks.Look
	hidden hidden.Reason
}

func isTrackedMark(n *ooxml.Node) bool { return tracks(n) != blocks.Untracked }

// runLook works out the look of a run or, if skip leaves its tracked changes out, of a paragraph's mark.
func (r *reader) runLook(p *paragraphLook, rPr *ooxml.Node, skip func(*ooxml.Node) bool) *runLook {
	r.looks.key = spelled(r.looks.key[:0], rPr, skip)
	if known := p.runs[string(r.looks.key)]; known != nil {
		return known
	}
	key, own := string(r.looks.key), r.theme.normal(rPr)
	if skip != nil && own != nil {
		own.Children = slices.DeleteFunc(own.Children, skip)
	}
	character := inherit("rPr", r.styles.layers(r.styles.chain("character", val(own.Child("rStyle"))), "rPr")...)
	n := inherit("Run", r.styles.run, p.around.run, p.run, character, own)
	for _, name := range []string{"b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "outline", "shadow", "emboss", "imprint", "vanish"} {
		// Each style that has one of these on turns it over.
		if n.Child(name) != nil && own.Child(name) == nil {
			turned := on(p.around.run.Child(name)) != on(p.run.Child(name)) != on(character.Child(name))
			if byDefault := on(r.styles.run.Child(name)); !byDefault && turned != on(n.Child(name)) {
				put(n, element(name, "val", map[bool]string{true: "1", false: "0"}[turned]))
			}
		}
	}
	n.TakeEach("rStyle", "noProof")
	l := &runLook{
		effective: n, written: sum(0).with(key), basis: p.around.basis.withNodes(r.styles.run, p.run, character, own), behind: p.behind,
		bold: on(n.Child("b")), underline: on(n.Child("u")), vanishes: on(n.Child("vanish")),
		complex: on(n.Child("rtl")) || on(n.Child("cs")), hintsEastAsian: n.Child("rFonts").Attr("hint") == "eastAsia",
		symbols: symbolfont.Named(n.Child("rFonts").Attr("ascii")),
		measure: &measure{size: fontSize(n.Child("sz")), rise: drawingml.Number(n.Child("position"), "val") / 2},
	}
	l.style.Struck = on(n.Child("strike")) || on(n.Child("dstrike"))
	l.style.Level = map[string]notation.Level{"superscript": notation.Raised, "subscript": notation.Lowered}[val(n.Child("vertAlign"))]
	p.runs[key] = l
	return l
}

// fontSize is in points.
func fontSize(sz *ooxml.Node) float64 {
	const wordsDefault = 10
	if sz == nil {
		return wordsDefault
	}
	return max(drawingml.Number(sz, "val")/2, 0.5)
}

func (l *runLook) scriptOf(r rune) script {
	switch {
	case l.complex:
		return complexRun
	case r <= unicode.MaxASCII || symbolfont.IsPrivate(r):
		return latin
	case r >= 0x590 && r < 0x10a0 || r >= 0xfb1d && r < 0xfe00 || r >= 0xfe70 && r < 0xff00:
		return complexText
	case r >= 0x1100 && r < 0x1200 || r >= 0x2e80 && r < 0xe000 || r >= 0xf900 && r < 0xfb00 || r >= 0xfe30 && r < 0xfff0 || r >= 0x20000 && r < 0x40000:
		return eastAsian
	case l.hintsEastAsian && (r < 0xc0 || r >= 0x2b0):
		return eastAsian
	}
	return latin
}

// inScript returns the properties that take effect on text of a script.
func (l *runLook) inScript(s script) *ooxml.Node {
	n := inherit("Run", l.effective)
	switch s {
	case latin:
		dropAttrs(n, "rFonts", "hint", "eastAsia", "cs")
		dropAttrs(n, "lang", "eastAsia", "bidi")
		n.TakeEach("szCs", "bCs", "iCs")
	case eastAsian:
		dropAttrs(n, "rFonts", "hint", "ascii", "hAnsi", "cs")
		dropAttrs(n, "lang", "val", "bidi")
		n.TakeEach("szCs", "bCs", "iCs")
	case complexRun:
		dropAttrs(n, "rFonts", "hint", "ascii", "hAnsi", "eastAsia")
		dropAttrs(n, "lang", "val", "eastAsia")
		n.TakeEach("sz", "b", "i")
	default:
		dropAttrs(n, "rFonts", "hint", "eastAsia")
		dropAttrs(n, "lang", "eastAsia")
	}
	if kern := n.Child("kern"); kern != nil {
		// It is the least size that is kerned.
		if n.TakeEach("kern"); intVal(kern, 0) > 0 && fontSize(kern) <= fontSize(cmp.Or(n.Child("sz"), n.Child("szCs"))) {
			n.With(element("kern"))
		}
	}
	if c := n.Child("color"); c == nil || val(c) == "auto" {
		put(n, element("color", "val", hexOf(automaticInk(shadedBy(l.behind, n.Child("shd"))))))
	}
	return n
}

// automaticInk is black or, on a dark background, white.
func automaticInk(behind []color.NRGBA) color.NRGBA {
	const darkest = 75
	if len(behind) > 0 && (299*int(behind[0].R)+587*int(behind[0].G)+114*int(behind[0].B))/1000 < darkest {
		return drawingml.White
	}
	return drawingml.Black
}

// draw works out how text of a script is drawn. Unless its level is spelled in the text, that is part of its look.
func (r *reader) draw(l *runLook, s script, levelSpelled bool) *drawn {
	slot := &l.drawn[s][0]
	if levelSpelled {
		slot = &l.drawn[s][1]
	}
	if *slot != nil {
		return *slot
	}
	n := l.inScript(s)
	n.TakeEach("vanish", "strike")
	if levelSpelled {
		n.TakeEach("vertAlign")
	}
	for _, slot := range []string{"ascii", "hAnsi", "eastAsia", "cs"} {
		r.looks.fonts[n.Child("rFonts").Attr(slot)] = true
	}
	m := &measure{size: fontSize(cmp.Or(n.Child("sz"), n.Child("szCs"))), rise: l.measure.rise, inks: r.inks(n), wide: s == eastAsian}
	text := hidden.Text{Size: m.size, Inks: m.inks, Behind: shadedBy(l.behind, n.Child("shd")), Spacing: drawingml.Number(n.Child("spacing"), "val") / perPoint}
	if scale := n.Child("w"); scale != nil {
		text.Stretch = max(drawingml.Number(scale, "val"), 1) / 100
	}
	highlight, highlighted := highlightOf(val(n.Child("highlight")))
	if highlighted {
		text.Behind = []color.NRGBA{highlight}
	}
	m.onPage = slices.Equal(text.Behind, r.looks.page.behind)
	d := &drawn{hidden: text.Why()}
	const farthestRise = 720 // Ten inches take text off any page.
	switch fit := n.Child("fitText"); {
	case l.vanishes:
		d.hidden = hidden.Marked
	case math.Abs(m.rise) > farthestRise:
		d.hidden = hidden.OffPage
	case fit != nil && d.hidden == "":
		d.hidden = hidden.InRoom(m.size, drawingml.Number(fit, "val")/perPoint, math.Inf(1))
	}
	meanings := []blocks.Prop{means(kindTextColour, prose.Colour(m.inks[0])), means(kindShading, shadingName(n.Child("shd"), l.behind))}
	if highlighted {
		meanings = append(meanings, means(kindHighlight, prose.Colour(highlight)))
	}
	basis := l.basis
	if l.style.Level != notation.Baseline {
		basis = basis.with(onIf(levelSpelled))
	}
	d.look = r.newLook(n, basis, m, meanings...)
	*slot = d
	return d
}

// inks are the colours that draw a run, the one that fills its letters first.
func (r *reader) inks(n *ooxml.Node) []color.NRGBA {
	own, valid := parseColour(val(n.Child("color")))
	if !valid {
		own = drawingml.Black
	}
	inks := []color.NRGBA{own}
	for _, name := range []string{"textFill", "textOutline", "textShadow", "glow"} {
		effect := n.Child(name)
		paint, ok := r.theme.Paint(effect)
		if !ok {
			paint.Color, ok = r.theme.Colour(effect)
		}
		for range effect.Find("alpha") { // Word's is how transparent a colour is, not how opaque.
			paint.Color.A = 255 - paint.Color.A
			break
		}
		if ok && name == "textFill" {
			inks[0] = paint.Color
		} else if ok {
			inks = append(inks, paint.Color)
		}
	}
	if on(n.Child("emboss")) || on(n.Child("imprint")) || on(n.Child("shadow")) {
		inks = append(inks, color.NRGBA{R: 128, G: 128, B: 128, A: 255})
	}
	return inks
}

func highlightOf(name string) (color.NRGBA, bool) {
	if name == "" {
		return color.NRGBA{}, false
	}
	plain, dark := strings.CutPrefix(strings.ToLower(name), "dark")
	hex := map[string]string{
		"black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF", "red": "FF0000", "yellow": "FFFF00",
		"white": "FFFFFF", "lightgray": "C0C0C0", "gray": "FFFFFF",
	}[plain]
	if dark {
		hex = strings.ReplaceAll(hex, "FF", "80")
	}
	return parseColour(hex)
}

// signLook is the look of a run that draws a sign which is not text, such as a note's number.
func (r *reader) signLook(l *runLook) *blocks.Look {
	if l.sign == nil {
		l.sign = r.newLook(l.inScript(latin), l.basis, nil)
	}
	return l.sign
}

// frameLook is the look of a run that holds a drawing.
func (r *reader) frameLook(l *runLook) *blocks.Look {
	if l.frame == nil {
		n := l.inScript(latin)
		keepOnly(n, "position", "bdr", "shd", "highlight")
		l.frame = r.newLook(n, l.basis, nil)
	}
	return l.frame
}
