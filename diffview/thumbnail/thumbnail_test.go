package thumbnail

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"docket/themes"
)

func TestFitKeepsTheShape(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{100, 100}: {20, 10}, {400, 100}: {40, 5}, {1, 900}: {1, 10}, {900, 1}: {40, 1}, {0, 5}: {}} {
		if w, h := Fit(size, 40, 10); image.Pt(w, h) != want {
			t.Errorf("%v: got %d×%d, want %v", size, w, h, want)
		}
	}
}

func TestAPictureReadsAtEveryDepth(t *testing.T) {
	img := image.NewRGBA(image.Rect(10, 10, 50, 30))
	draw.Draw(img, image.Rect(10, 10, 30, 20), image.NewUniform(color.RGBA{B: 200, A: 255}), image.Point{}, draw.Src)
	lines := Lines(img, 4, 9)
	for depth, want := range map[themes.Depth]string{
		themes.None:      "▀▀  ",
		themes.Mono:      "▄▄██",
		themes.Colors16:  "\x1b[34;107m▀▀\x1b[0m\x1b[97;107m  \x1b[0m",
		themes.Colors256: "\x1b[38;5;20;48;5;231m▀▀\x1b[0m\x1b[38;5;231;48;5;231m  \x1b[0m",
	} {
		if got := lines[0].TrimRight().Render(themes.New(true, depth)); len(lines) != 1 || got != want {
			t.Errorf("depth %d: %d rows, %q; want %q", depth, len(lines), got, want)
		}
	}
}

func TestAWhiteLogoIsNotLost(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 4, 2))
	draw.Draw(img, image.Rect(0, 0, 2, 2), image.White, image.Point{}, draw.Src)
	if got := Lines(img, 4, 1)[0].String(); strings.TrimSpace(got) == "" {
		t.Errorf("got %q", got)
	}
}

func TestAThinLineOnWhiteStaysVisible(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 16, 8))
	for i := range img.Pix {
		if i >= 8 {
			img.Pix[i] = 0xff
		}
	}
	const plainAverage = 223
	if got := Sample(img, img.Rect, 2, 1); got.RGBAAt(0, 0).R > plainAverage-40 || got.RGBAAt(1, 0).R != 0xff {
		t.Errorf("got %v", got.Pix)
	}
}
