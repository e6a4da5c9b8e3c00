// Package drawingml reads what the shapes and charts of all Office formats have in common: colours,
// fills and themes. It works out what takes effect, and has the rules that account for the rest.
package drawingml

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

// The file's units.
const (
	PerPoint  = 12700
	PerDegree = 60000
)

// A Palette gives the colours, fonts and fills that names stand for. The zero Palette knows black and white.
type Palette struct {
	// Theme is a theme's themeElements, and Names the map from roles such as tx1 to its colours. Either may be nil.
	Theme, Names *ooxml.Node
}

// ReadPalette reads a theme without claiming it. A part that is missing or damaged gives the zero Palette.
func ReadPalette(pkg *ooxml.Package, theme string) Palette {
	root, _ := pkg.Tree(theme) // Whoever accounts for the part tells of its damage.
	return Palette{Theme: root.Child("themeElements")}
}

// Overridden is the palette within a slide, a layout or a chart, which may map the roles in its own way.
func (p Palette) Overridden(root *ooxml.Node) Palette {
	own := root.Child("clrMapOvr")
	if own.Attr("tx1") == "" {
		own = own.Child("overrideClrMapping")
	}
	p.Names = cmp.Or(own, p.Names)
	return p
}

// Named is the colour of a role, such as "tx1" or "accent2", or else Unknown.
func (p Palette) Named(name string) color.NRGBA {
	c, _ := p.named(name)
	return c
}

func (p Palette) named(name string) (c color.NRGBA, known bool) {
	switch mapped := p.Names.Attr(name); {
	case mapped != "":
		name = mapped
	case name == "tx1" || name == "tx2":
		name = "dk" + name[2:]
	case name == "bg1" || name == "bg2":
		name = "lt" + name[2:]
	}
	if n := colourIn(p.Theme.Child("clrScheme", name)); n != nil {
		return Palette{}.colour(n, Unknown)
	}
	switch name {
	case "dk1":
		return Black, true
	case "lt1":
		return White, true
	}
	return Unknown, false
}

// font gives the typeface for a name such as "+mn-lt". Any other name is its own.
func (p Palette) font(name string) string {
	set, script, _ := strings.Cut(name, "-")
	if set != "+mn" && set != "+mj" {
		return name
	}
	if script == "lt" {
		script = "latin"
	}
	fonts := p.Theme.Child("fontScheme", "minorFont")
	if set == "+mj" {
		fonts = p.Theme.Child("fontScheme", "majorFont")
	}
	if fonts.Child(script) == nil {
		return name
	}
	return fonts.Child(script).Attr("typeface")
}

// Styled returns the theme's fill, line or effect that a reference such as a fillRef picks, with the
// reference's colour put in. The result is a copy, and nil if the reference picks none.
func (p Palette) Styled(ref *ooxml.Node) *ooxml.Node {
	const firstBackground = 1000
	index, list := int(Number(ref, "idx")), "fillStyleLst"
	switch {
	case index <= 0:
		return nil
	case ref.Name == "lnRef":
		list = "lnStyleLst"
	case ref.Name == "effectRef":
		list = "effectStyleLst"
	case index > firstBackground:
		index, list = index-firstBackground, "bgFillStyleLst"
	}
	var style *ooxml.Node
	switch styles, plain := p.Theme.Child("fmtScheme", list), Element("solidFill").With(Element("schemeClr", "val", "phClr")); {
	case styles != nil && index <= len(styles.Children):
		style = styles.Children[index-1].Copy()
	case ref.Name == "effectRef":
		return nil
	case ref.Name == "lnRef":
		style = Element("ln").With(plain)
	default:
		style = plain
	}
	if given := colourIn(ref); given != nil {
		substitute(style, given)
	}
	return style
}

func substitute(n, given *ooxml.Node) {
	for i, child := range n.Children {
		if child.Name == "schemeClr" && child.Attr("val") == "phClr" {
			n.Children[i] = given.Copy().With(child.Children...)
		} else {
			substitute(child, given)
		}
	}
}

// Number reads an attribute, which is 0 if it is absent or is no finite number.
func Number(n *ooxml.Node, name string) float64 { return parseNumber(n.Attr(name)) }

func parseNumber(text string) float64 {
	const largest = 1e12
	if text == "" {
		return 0
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) {
		return 0
	}
	return max(-largest, min(value, largest))
}

// Share reads a percentage, which Strict files spell "50%" and others "50000", as a share of 1.
func Share(n *ooxml.Node, name string) float64 {
	if digits, ok := strings.CutSuffix(n.Attr(name), "%"); ok {
		return parseNumber(digits) / 100
	}
	return Number(n, name) / 100_000
}
