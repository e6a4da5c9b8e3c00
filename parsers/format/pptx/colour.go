package pptx

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	// unknown stands for a colour that cannot be worked out. It is like no usual background.
	unknown = color.NRGBA{R: 117, G: 123, B: 139, A: 255}
)

// A palette gives the colours and fills that a slide's names stand for.
type palette struct {
	// theme is the themeElements, and names the map from roles such as tx1 to its colours.
	theme, names *ooxml.Node
}

// number reads an attribute, which is 0 if it is absent or is no finite number.
func number(n *ooxml.Node, name string) float64 {
	const largest = 1e12
	value, err := strconv.ParseFloat(strings.TrimSpace(n.Attr(name)), 64)
	if err != nil || math.IsNaN(value) {
		return 0
	}
	return max(-largest, min(value, largest))
}

// percentage reads a percentage, which Strict files spell "50%" and others "50000".
func percentage(n *ooxml.Node, name string) float64 {
	if digits, ok := strings.CutSuffix(n.Attr(name), "%"); ok {
		return number(&ooxml.Node{Attrs: []ooxml.Attr{{Name: name, Value: digits}}}, name) / 100
	}
	return number(n, name) / 100_000
}

func hex(text string) color.NRGBA {
	value, err := strconv.ParseUint(text, 16, 24)
	if err != nil {
		return unknown
	}
	return color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255}
}

func (p palette) named(name string) color.NRGBA {
	usual := map[string]string{"tx1": "dk1", "tx2": "dk2", "bg1": "lt1", "bg2": "lt2"}
	name = cmp.Or(p.names.Attr(name), usual[name], name)
	if c, ok := (palette{}).colour(p.theme.Child("clrScheme", name), unknown); ok {
		return c
	}
	switch name {
	case "dk1":
		return black
	case "lt1":
		return white
	}
	return unknown
}

// colour reads the colour within a node. Given is what a theme's "phClr" stands for.
func (p palette) colour(parent *ooxml.Node, given color.NRGBA) (color.NRGBA, bool) {
	if parent == nil {
		return color.NRGBA{}, false
	}
	for _, n := range parent.Children {
		c := unknown
		switch value := n.Attr("val"); {
		case n.Name == "srgbClr":
			c = hex(value)
		case n.Name == "schemeClr" && value == "phClr":
			c = given
		case n.Name == "schemeClr":
			c = p.named(value)
		case n.Name == "scrgbClr":
			c = fromColorful(colorful.LinearRgb(percentage(n, "r"), percentage(n, "g"), percentage(n, "b")), 1)
		case n.Name == "hslClr":
			c = fromColorful(colorful.Hsl(number(n, "hue")/perDegree, percentage(n, "sat"), percentage(n, "lum")), 1)
		case value == "white" || value == "window":
			c = white
		case value == "black" || value == "windowText":
			c = black
		case n.Name == "sysClr":
			c = hex(n.Attr("lastClr"))
		case n.Name != "prstClr":
			continue
		}
		return adjust(c, n.Children), true
	}
	return color.NRGBA{}, false
}

func fromColorful(c colorful.Color, alpha float64) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: uint8(math.Round(255 * clampUnit(alpha)))}
}

func clampUnit(v float64) float64 { return max(0, min(v, 1)) }

func adjust(base color.NRGBA, steps []*ooxml.Node) color.NRGBA {
	if len(steps) == 0 {
		return base
	}
	c, alpha := colorful.Color{R: float64(base.R) / 255, G: float64(base.G) / 255, B: float64(base.B) / 255}, float64(base.A)/255
	for _, step := range steps {
		by := percentage(step, "val")
		h, s, l := c.Hsl()
		r, g, b := c.LinearRgb()
		switch step.Name {
		case "alpha":
			alpha = by
		case "lumMod":
			c = colorful.Hsl(h, s, clampUnit(l*by))
		case "lumOff":
			c = colorful.Hsl(h, s, clampUnit(l+by))
		case "satMod":
			c = colorful.Hsl(h, clampUnit(s*by), l)
		case "hueOff":
			c = colorful.Hsl(math.Mod(h+math.Mod(number(step, "val")/perDegree, 360)+360, 360), s, l)
		case "shade":
			c = colorful.LinearRgb(r*by, g*by, b*by).Clamped()
		case "tint":
			c = colorful.LinearRgb(1-(1-r)*by, 1-(1-g)*by, 1-(1-b)*by).Clamped()
		}
	}
	return fromColorful(c, alpha)
}

// fill reads the fill among a node's children, and reports whether there is one.
// Pictures are looked up in from, which may be nil.
func (p palette) fill(parent *ooxml.Node, given color.NRGBA, from *openPart) (deck.Fill, bool) {
	if parent == nil {
		return deck.Fill{}, false
	}
	for _, n := range parent.Children {
		var colours []*ooxml.Node
		switch n.Name {
		case "noFill":
			return deck.Fill{}, true
		case "solidFill":
			c, ok := p.colour(n, given)
			return deck.Fill{Color: c}, ok
		case "blipFill":
			crop := n.Child("srcRect")
			fill := deck.Fill{Image: from.image(n.Child("blip").RelID("embed")), Crop: [4]float64{percentage(crop, "l"), percentage(crop, "t"), percentage(crop, "r"), percentage(crop, "b")}}
			if fill.Image == nil {
				fill.Color, fill.Blended = cmp.Or(given, unknown), true
			}
			return fill, true
		case "gradFill":
			for stop := range n.Child("gsLst").All("gs") {
				colours = append(colours, stop)
			}
		case "pattFill":
			colours = []*ooxml.Node{n.Child("fgClr"), n.Child("bgClr")}
		}
		if colours != nil {
			return deck.Fill{Color: p.mean(colours, given), Blended: true}, true
		}
	}
	return deck.Fill{}, false
}

func (p palette) mean(holders []*ooxml.Node, given color.NRGBA) color.NRGBA {
	var r, g, b, a int
	for _, n := range holders {
		c, _ := p.colour(n, given)
		r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
	}
	n := len(holders)
	return color.NRGBA{R: uint8(r / n), G: uint8(g / n), B: uint8(b / n), A: uint8(a / n)}
}

// themed reads a fillRef or a bgRef, which picks one of the theme's fills.
func (p palette) themed(ref *ooxml.Node) deck.Fill {
	const firstBackground = 1000
	index, list := int(number(ref, "idx")), "fillStyleLst"
	if index >= firstBackground {
		index, list = index-firstBackground, "bgFillStyleLst"
	}
	given, ok := p.colour(ref, unknown)
	if index <= 0 || !ok {
		return deck.Fill{}
	}
	if styles := p.theme.Child("fmtScheme", list); styles != nil && index <= len(styles.Children) {
		if fill, ok := p.fill(&ooxml.Node{Children: styles.Children[index-1 : index]}, given, nil); ok {
			return fill
		}
	}
	return deck.Fill{Color: given}
}

// image returns the picture that a relationship leads to, or nil.
func (s *openPart) image(id string) *deck.Image {
	if s == nil {
		return nil
	}
	i, ok := s.byID[id]
	if !ok || s.rels[i].External || !s.pkg.Has(s.rels[i].Target) {
		return nil
	}
	part, pkg := s.rels[i].Target, s.pkg
	if s.images[part] == nil {
		s.images[part] = &deck.Image{Part: part, Sum: s.sum(part), Size: pkg.Size(part), Read: func() ([]byte, error) { return pkg.Read(part) }}
	}
	return s.images[part]
}
