package prose

import (
	"image/color"
	"testing"
)

func TestColoursAreNamed(t *testing.T) {
	for rgb, want := range map[uint32]string{
		0xFF0000: "red", 0x9C0006: "dark red", 0xFFC7CE: "light red", 0x008000: "green", 0x00B050: "green", 0xC6EFCE: "light green", 0xFFC000: "orange",
		0xFFFF00: "yellow", 0x4472C4: "blue", 0x7030A0: "purple", 0xFEFEFE: "white", 0xD9D9D9: "light grey", 0x808080: "grey", 0x000000: "black",
	} {
		if got := Colour(color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}); got != want {
			t.Errorf("%06X is %s, not %s", rgb, got, want)
		}
	}
}
