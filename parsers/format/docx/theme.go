package docx

import (
	"cmp"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
)

// A theme gives the colours and fonts that properties name.
type theme struct {
	drawingml.Palette
	// languages choose among its fonts for East Asian and complex scripts.
	languages *ooxml.Node
}

func (r *reader) readTheme(mapping, languages *ooxml.Node) {
	rel, _ := r.main.Rels.First("theme")
	r.theme = theme{drawingml.ReadPalette(r.pkg, rel.Target), languages}
	r.theme.Names = element("clrMap")
	if mapping != nil {
		for _, a := range mapping.Attrs {
			setAttr(r.theme.Names, themeColourName(a.Name), themeColourName(a.Value))
		}
	}
}

// themeColourName is DrawingML's name for one of Word's.
func themeColourName(name string) string {
	for _, pair := range [][2]string{{"dark", "dk"}, {"light", "lt"}, {"text", "tx"}, {"t", "tx"}, {"background", "bg"}, {"hyperlink", "hlink"}, {"followedHyperlink", "folHlink"}} {
		if number, ok := strings.CutPrefix(name, pair[0]); ok {
			return pair[1] + number
		}
	}
	return name
}

func parseColour(hex string) (color.NRGBA, bool) {
	value, err := strconv.ParseUint(hex, 16, 24)
	return color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255}, err == nil && len(hex) == len("RRGGBB")
}

func hexOf(c color.NRGBA) string { return fmt.Sprintf("%02X%02X%02X", c.R, c.G, c.B) }

// resolveColour leaves in one attribute the colour that it and those for a theme's colour come to.
func (t theme) resolveColour(n *ooxml.Node, own, named, tint, shade string) {
	// hair is the most by which programs differ in working out a tint.
	const hair = 3
	stored, valid := parseColour(n.Attr(own))
	if c := t.Named(themeColourName(n.Attr(named))); n.Attr(named) != "" && t.Theme != nil && c != drawingml.Unknown {
		c = tinted(c, n.Attr(tint), n.Attr(shade))
		apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		if !valid || max(apart(c.R, stored.R), apart(c.G, stored.G), apart(c.B, stored.B)) > hair {
			stored, valid = c, true
		}
	}
	if valid {
		setAttr(n, own, hexOf(stored))
	}
	for _, name := range []string{named, tint, shade} {
		setAttr(n, name, "")
	}
}

func tinted(c color.NRGBA, tint, shade string) color.NRGBA {
	share, err := strconv.ParseUint(cmp.Or(tint, shade), 16, 8)
	if err != nil {
		return c
	}
	h, s, l := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Hsl()
	if l *= float64(share) / 255; tint != "" {
		l += 1 - float64(share)/255
	}
	c.R, c.G, c.B = colorful.Hsl(h, s, l).Clamped().RGB255()
	return c
}

func (t theme) resolveBorder(n *ooxml.Node) {
	if val(n) == "nil" || val(n) == "none" {
		n.Attrs = nil
		return
	}
	t.resolveColour(n, "color", "themeColor", "themeTint", "themeShade")
	if c := n.Attr("color"); c == "" || c == "auto" {
		setAttr(n, "color", "000000")
	}
}

// resolveShading leaves a w:shd with nothing, with one colour, or with a pattern and its two colours.
func (t theme) resolveShading(n *ooxml.Node) {
	t.resolveColour(n, "color", "themeColor", "themeTint", "themeShade")
	t.resolveColour(n, "fill", "themeFill", "themeFillTint", "themeFillShade")
	for _, name := range []string{"color", "fill"} {
		if n.Attr(name) == "auto" {
			setAttr(n, name, "")
		}
	}
	pattern := val(n)
	if pattern == "solid" {
		pattern = "pct100"
	}
	digits, isShare := strings.CutPrefix(pattern, "pct")
	share, err := strconv.ParseUint(digits, 10, 8)
	switch {
	case pattern == "nil":
		setAttr(n, "fill", "")
	case isShare && err == nil && share <= 100:
		ink, _ := parseColour(cmp.Or(n.Attr("color"), "000000"))
		paper, _ := parseColour(cmp.Or(n.Attr("fill"), "FFFFFF"))
		ink.A = uint8(share * 255 / 100)
		setAttr(n, "fill", hexOf(hidden.Over(ink, paper)))
	case pattern != "clear" && pattern != "":
		return
	}
	setAttr(n, "val", "")
	setAttr(n, "color", "")
}

// shadedBy returns what is behind text once a normal w:shd is laid on what was.
func shadedBy(behind []color.NRGBA, shd *ooxml.Node) []color.NRGBA {
	if fill, ok := parseColour(shd.Attr("fill")); ok {
		behind = []color.NRGBA{fill}
	}
	if val(shd) != "" && behind != nil {
		stripes, _ := parseColour(cmp.Or(shd.Attr("color"), "000000"))
		return []color.NRGBA{behind[0], stripes}
	}
	return behind
}

// shadingName names the colour of a normal w:shd, unless it cannot be told from what is behind it.
func shadingName(shd *ooxml.Node, behind []color.NRGBA) string {
	fill, ok := parseColour(shd.Attr("fill"))
	if !ok || prose.Hue(fill) == "" && len(behind) > 0 && !hidden.Distinct(fill, behind[0]) {
		return ""
	}
	return prose.Colour(fill)
}

func (t theme) resolveFonts(n *ooxml.Node) {
	for _, pair := range [][2]string{{"ascii", "asciiTheme"}, {"hAnsi", "hAnsiTheme"}, {"eastAsia", "eastAsiaTheme"}, {"cs", "cstheme"}} {
		if name := n.Attr(pair[1]); name != "" {
			setAttr(n, pair[0], t.font(name))
			setAttr(n, pair[1], "")
		}
	}
}

// font gives the typeface for a name such as "minorHAnsi", or else the name.
func (t theme) font(name string) string {
	const setLength = len("minor")
	if len(name) < setLength {
		return name
	}
	fonts, typeface, language := t.Theme.Child("fontScheme", name[:setLength]+"Font"), "latin", ""
	switch name[setLength:] {
	case "EastAsia":
		typeface, language = "ea", t.languages.Attr("eastAsia")
	case "Bidi":
		typeface, language = "cs", t.languages.Attr("bidi")
	}
	for font := range fonts.All("font") {
		if language != "" && font.Attr("script") == scriptOf(language) {
			return font.Attr("typeface")
		}
	}
	return cmp.Or(fonts.Child(typeface).Attr("typeface"), name)
}

func scriptOf(language string) string {
	switch code, region, _ := strings.Cut(language, "-"); {
	case code == "zh" && (region == "CN" || region == "SG"):
		return "Hans"
	default:
		return map[string]string{"zh": "Hant", "ja": "Jpan", "ko": "Hang", "he": "Hebr", "ar": "Arab", "fa": "Arab", "ur": "Arab", "th": "Thai", "hi": "Deva"}[code]
	}
}
