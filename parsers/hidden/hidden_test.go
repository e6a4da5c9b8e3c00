package hidden

import (
	"image/color"
	"math"
	"testing"
)

func rgba(values ...uint32) (colours []color.NRGBA) {
	for _, v := range values {
		colours = append(colours, color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)})
	}
	return colours
}

func TestWhyTextIsNotSeen(t *testing.T) {
	white := rgba(0xFFFFFFFF)
	for name, c := range map[string]struct {
		text Text
		want Reason
	}{
		"nothing known":               {Text{}, ""},
		"a pale caption":              {Text{Size: 8, Inks: rgba(0xD9D9D9FF), Behind: white}, ""},
		"yellow on white":             {Text{Inks: rgba(0xFFFF00FF), Behind: white}, ""},
		"red on a green as light":     {Text{Inks: rgba(0xFF0000FF), Behind: rgba(0x009400FF)}, ""},
		"white on a picture":          {Text{Inks: white}, ""},
		"white with an outline":       {Text{Inks: rgba(0xFFFFFFFF, 0x000000FF), Behind: white}, ""},
		"white on a gradient to blue": {Text{Inks: white, Behind: rgba(0xFFFFFFFF, 0x003399FF)}, ""},
		"a watermark":                 {Text{Inks: rgba(0x00000033), Behind: white}, ""},
		"fine print":                  {Text{Size: 4}, ""},
		"condensed":                   {Text{Size: 11, Stretch: 0.5, Spacing: -0.5}, ""},
		"nearly white":                {Text{Inks: rgba(0xF2F2F2FF), Behind: white}, Faint},
		"cream":                       {Text{Inks: rgba(0xFFFFCCFF), Behind: white}, Faint},
		"nearly black on black":       {Text{Inks: rgba(0x101010FF), Behind: rgba(0x000000FF)}, Faint},
		"white on a clear fill":       {Text{Inks: white, Behind: rgba(0x00000008)}, Faint},
		"thin grey":                   {Text{Inks: rgba(0x80808018), Behind: white}, Faint},
		"clear on a picture":          {Text{Inks: rgba(0x00000005)}, Invisible},
		"tiny":                        {Text{Size: 2}, Small},
		"squeezed":                    {Text{Size: 11, Stretch: 0.05}, Narrow},
		"piled up":                    {Text{Size: 11, Spacing: -5}, Narrow},
	} {
		if got := c.text.Why(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhereTextIsNotSeen(t *testing.T) {
	for i, c := range [][2]Reason{
		{InRoom(11, 3, 15), Narrow}, {InRoom(11, math.Inf(1), 2), Narrow}, {InRoom(11, 14, 9), ""},
		{Under(0.95), Covered}, {Under(0.5), ""}, {OnPage(0.1), OffPage}, {OnPage(0.8), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %q, want %q", i, c[0], c[1])
		}
	}
}
