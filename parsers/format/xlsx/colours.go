package xlsx

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
)

// The colours that a file names by number: those of the theme, and those of the palette, as Excel has them if the file gives none.
const (
	themeRoles   = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink"
	usualTheme   = "FFFFFF 000000 EEECE1 1F497D 4F81BD C0504D 9BBB59 8064A2 4BACC6 F79646 0000FF 800080"
	usualPalette = `000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF
		800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF
		000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99
		3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333`
)

// parseRGB leaves aside the first of four bytes, as Excel does.
func parseRGB(text string) (color.NRGBA, bool) {
	value, err := strconv.ParseUint(text, 16, 32)
	return color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: math.MaxUint8}, err == nil && (len(text) == len("RRGGBB") || len(text) == len("AARRGGBB"))
}

func coloursOf(list string) (colours []color.NRGBA) {
	for text := range strings.FieldsSeq(list) {
		c, _ := parseRGB(text)
		colours = append(colours, c)
	}
	return colours
}

func (r *reader) readTheme(main *openPart) {
	r.themeColours, r.book.Palette = coloursOf(usualTheme), coloursOf(usualPalette)
	rel, ok := main.FollowType("theme")
	if !ok {
		scheme := drawingml.Element("clrScheme")
		for i, rgb := range strings.Fields(usualTheme) {
			scheme.With(drawingml.Element(strings.Fields(themeRoles)[i]).With(drawingml.Element("srgbClr", "val", rgb)))
		}
		r.palette.Theme = drawingml.Element("themeElements").With(scheme)
		if missing, listed := main.Rels.First("theme"); listed {
			r.book.Theme = main.Linked(missing, nil)
		}
		return
	}
	r.palette, r.book.Theme = drawingml.ReadPalette(r.pkg, rel.Target), main.Linked(rel, nil)
	for i, role := range strings.Fields(themeRoles) {
		if c := r.palette.Named(role); c != drawingml.Unknown {
			r.themeColours[i] = c
		}
	}
}

func (p *openPart) readPalette() {
	list := p.Root.Child("colors").Claim().Child("indexedColors")
	for i, n := range slices.Collect(list.All("rgbColor")) {
		if c, ok := parseRGB(n.Attr("rgb")); ok && i < len(p.book.Palette) {
			p.book.Palette[i] = c
		}
	}
	p.own.written(traceStyles, list, p.Root.Child("colors", "mruColors"))
}

// colour works out the colour of an element such as <color> or <fgColor>.
func (r *reader) colour(g *facts, n *ooxml.Node, automatic color.NRGBA) color.NRGBA {
	const windowColour = 65
	if n == nil {
		return automatic
	}
	c, spelling := automatic, []string{n.Claim().Name}
	use := func(attr string) { spelling = append(spelling, attr, n.Use(attr)) }
	// Of several ways to give it, Excel takes the last of these.
	if _, ok := ooxml.ParseBool(n.Attr("auto")); ok {
		use("auto")
	}
	if index := parseInt([]byte(n.Attr("indexed"))); index >= 0 {
		if use("indexed"); index < len(r.book.Palette) {
			c = r.book.Palette[index]
		} else if index == windowColour {
			c = drawingml.White
		}
	}
	if given, ok := parseRGB(n.Attr("rgb")); ok {
		use("rgb")
		c = given
	}
	if index := parseInt([]byte(n.Attr("theme"))); index >= 0 && index < len(r.themeColours) {
		use("theme")
		c = r.themeColours[index]
	}
	if tint, err := strconv.ParseFloat(n.Attr("tint"), 64); err == nil && math.Abs(tint) <= 1 {
		use("tint")
		c = tinted(c, tint)
	}
	g.colours = append(g.colours, spelling...)
	return c
}

// tinted moves a colour's lightness towards white or, for less than 0, black.
func tinted(c color.NRGBA, tint float64) color.NRGBA {
	if tint == 0 {
		return c
	}
	hue, saturation, lightness := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Hsl()
	c.R, c.G, c.B = colorful.Hsl(hue, saturation, lightness*(1-math.Abs(tint))+max(0, tint)).Clamped().RGB255()
	return c
}

// themeFont is the typeface that a font of the theme is drawn in. Name is what the file gives beside that.
func (r *reader) themeFont(scheme, name string) string {
	fonts := r.palette.Theme.Child("fontScheme", scheme+"Font")
	if fonts.Child("latin").Attr("typeface") == "" {
		return name
	}
	// The theme has one for each script, and the file names that of its author's.
	for _, n := range fonts.Children {
		if name != "" && n.Attr("typeface") == name {
			return name
		}
	}
	return fonts.Child("latin").Attr("typeface")
}
