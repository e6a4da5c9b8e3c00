package prose

import (
	"image/color"

	"github.com/lucasb-eyer/go-colorful"
)

// hues names the colours by the angle at which each ends.
var hues = [...]struct {
	end  float64
	name string
}{{15, "red"}, {47, "orange"}, {70, "yellow"}, {165, "green"}, {187, "turquoise"}, {255, "blue"}, {310, "purple"}, {338, "pink"}, {361, "red"}}

// Hue is the family of a colour, such as "red". It is "" for white, grey and black.
func Hue(c color.NRGBA) string {
	const leastChroma = 12
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < leastChroma {
		return ""
	}
	angle, _, _ := hsl(c)
	i := 0
	for angle >= hues[i].end {
		i++
	}
	return hues[i].name
}

// Colour names a colour in a word or two, such as "dark red". Its opacity is left aside.
func Colour(c color.NRGBA) string {
	_, _, lightness := hsl(c)
	name := Hue(c)
	switch {
	case name == "" && lightness > 0.98:
		return "white"
	case name == "" && lightness < 0.08:
		return "black"
	case name == "":
		name = "grey"
	}
	switch {
	case lightness > 0.72:
		return "light " + name
	case lightness < 0.24 || lightness < 0.33 && name != "green":
		return "dark " + name
	}
	return name
}

func hsl(c color.NRGBA) (hue, saturation, lightness float64) {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Hsl()
}
