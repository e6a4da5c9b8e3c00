package drawingml

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"docket/parsers/ooxml"
)

// Colours that need no theme.
var (
	Black = color.NRGBA{A: 255}
	White = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	// Unknown stands for a colour that cannot be worked out. It is like no usual background.
	Unknown = color.NRGBA{R: 117, G: 123, B: 139, A: 255}
)

// resolved names the element that Resolve puts in a colour's place. No file can have the name.
const resolved = "(colour)"

func isColour(name string) bool {
	switch name {
	case "srgbClr", "schemeClr", "scrgbClr", "hslClr", "sysClr", "prstClr", resolved:
		return true
	}
	return false
}

func colourIn(parent *ooxml.Node) *ooxml.Node {
	if parent != nil {
		for _, n := range parent.Children {
			if isColour(n.Name) {
				return n
			}
		}
	}
	return nil
}

// Colour reads the colour within a node, which may be nil, and reports whether there is one.
func (p Palette) Colour(parent *ooxml.Node) (color.NRGBA, bool) {
	n := colourIn(parent)
	if n == nil {
		return color.NRGBA{}, false
	}
	c, _ := p.colour(n, Unknown)
	return c, true
}

// colour reports whether all of the colour could be worked out.
func (p Palette) colour(n *ooxml.Node, otherwise color.NRGBA) (c color.NRGBA, known bool) {
	switch value := n.Attr("val"); {
	case n.Name == resolved:
		return color.NRGBA{R: uint8(Number(n, "r")), G: uint8(Number(n, "g")), B: uint8(Number(n, "b")), A: uint8(Number(n, "a"))}, true
	case n.Name == "srgbClr":
		c, known = hex(value)
	case n.Name == "schemeClr":
		c, known = p.named(value)
	case n.Name == "scrgbClr":
		c, known = fromColorful(colorful.LinearRgb(Share(n, "r"), Share(n, "g"), Share(n, "b")), 1), true
	case n.Name == "hslClr":
		c, known = fromColorful(colorful.Hsl(Number(n, "hue")/PerDegree, Share(n, "sat"), Share(n, "lum")), 1), true
	case n.Name == "prstClr":
		c, known = preset(value)
	case value == "window":
		c, known = White, true
	case value == "windowText":
		c, known = Black, true
	default:
		c, _ = hex(n.Attr("lastClr")) // The system that shows it has the last word.
	}
	if c == (color.NRGBA{}) {
		c = otherwise
	}
	c, adjusted := adjust(c, n.Children)
	return c, known && adjusted
}

func hex(text string) (color.NRGBA, bool) {
	value, err := strconv.ParseUint(text, 16, 24)
	if err != nil || len(text) != len("RRGGBB") {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255}, true
}

// preset knows the names of the web's colours, which DrawingML also spells short.
func preset(name string) (color.NRGBA, bool) {
	for _, short := range [][2]string{{"dk", "dark"}, {"lt", "light"}, {"med", "medium"}} {
		if rest, ok := strings.CutPrefix(name, short[0]); ok && !strings.HasPrefix(name, "medium") {
			name = short[1] + rest
		}
	}
	c, ok := colornames.Map[strings.ToLower(name)]
	return color.NRGBA(c), ok
}

func fromColorful(c colorful.Color, alpha float64) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: uint8(math.Round(255 * unit(alpha)))}
}

func toColorful(c color.NRGBA) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

func unit(v float64) float64 { return max(0, min(v, 1)) }

// adjust reports whether it understood every step.
func adjust(base color.NRGBA, steps []*ooxml.Node) (adjusted color.NRGBA, known bool) {
	if len(steps) == 0 {
		return base, true
	}
	c, alpha, known := toColorful(base), float64(base.A)/255, true
	for _, step := range steps {
		_, err := strconv.ParseFloat(strings.TrimSuffix(step.Attr("val"), "%"), 64)
		known = known && err == nil && len(step.Attrs) == 1 && len(step.Children) == 0 && step.Text == "" && step.Space == Space
		by := Share(step, "val")
		h, s, l := c.Hsl()
		switch step.Name {
		case "alpha":
			alpha = by
		case "alphaMod":
			alpha *= by
		case "alphaOff":
			alpha += by
		case "lumMod":
			c = colorful.Hsl(h, s, unit(l*by))
		case "lumOff":
			c = colorful.Hsl(h, s, unit(l+by))
		case "satMod":
			c = colorful.Hsl(h, unit(s*by), l)
		case "satOff":
			c = colorful.Hsl(h, unit(s+by), l)
		case "hueOff":
			c = colorful.Hsl(math.Mod(h+math.Mod(Number(step, "val")/PerDegree, 360)+360, 360), s, l)
		case "shade":
			r, g, b := c.LinearRgb()
			c = colorful.LinearRgb(r*by, g*by, b*by).Clamped()
		case "tint":
			r, g, b := c.LinearRgb()
			c = colorful.LinearRgb(1-(1-r)*by, 1-(1-g)*by, 1-(1-b)*by).Clamped()
		default:
			known = false
		}
	}
	return fromColorful(c, alpha), known
}
