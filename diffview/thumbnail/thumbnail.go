// Package thumbnail draws a picture in terminal cells, two pixels to a cell.
package thumbnail

import (
	"image"
	"image/color"
	"math"
	"strings"

	"docket/diffview/styled"
	"docket/themes"
)

// Fit returns the most cells, within a limit, that have the shape of a picture.
// A cell is taken to be twice as tall as it is wide.
func Fit(size image.Point, maxWidth, maxHeight int) (width, height int) {
	if size.X <= 0 || size.Y <= 0 || maxWidth <= 0 || maxHeight <= 0 {
		return 0, 0
	}
	height = (maxWidth*size.Y + size.X) / (2 * size.X)
	if height <= maxHeight {
		return maxWidth, max(height, 1)
	}
	return max(1, min(maxWidth, (4*maxHeight*size.X+size.Y)/(2*size.Y))), maxHeight
}

// Lines draws a picture as large as fits in a number of cells, keeping its shape.
// The rows are all as wide as each other. The cost follows the number of cells,
// not of pixels, but is too much to pay on every frame.
func Lines(img image.Image, maxWidth, maxHeight int) []styled.Line {
	width, height := Fit(img.Bounds().Size(), maxWidth, maxHeight)
	return Draw(img, img.Bounds(), width, height)
}

// Draw stretches a part of a picture over exactly a number of cells.
func Draw(img image.Image, part image.Rectangle, width, height int) []styled.Line {
	if width <= 0 || height <= 0 {
		return nil
	}
	pixels := Sample(img, part, width, 2*height)
	ground := groundFor(pixels)
	lines := make([]styled.Line, height)
	for y := range lines {
		cell := func(x int) themes.Paint {
			return themes.Paint{Mode: themes.PaintPixels, Fore: Over(pixels.RGBAAt(x, 2*y), ground), Back: Over(pixels.RGBAAt(x, 2*y+1), ground)}
		}
		var b styled.Builder
		for x := 0; x < width; {
			paint, start := cell(x), x
			for x++; x < width && cell(x) == paint; {
				x++
			}
			b.Add(strings.Repeat(themes.Shading(paint.Fore, paint.Back, false), x-start), themes.Style{Paint: paint})
		}
		lines[y] = b.Line()
	}
	return lines
}

// paperLight is the least sum of a pixel's colours that counts as white.
const paperLight = 3 * 0xf000

// maxSamples is how many pixels, each way, are averaged into one.
const maxSamples = 8

// Sample scales a part of a picture to a size in pixels. What lies outside the
// picture is transparent.
func Sample(img image.Image, part image.Rectangle, width, height int) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	if part.Empty() || out.Rect.Empty() {
		return out
	}
	at := func(x, y int) color.RGBA64 {
		r, g, b, a := img.At(x, y).RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
	}
	if direct, ok := img.(image.RGBA64Image); ok {
		at = direct.RGBA64At
	}
	bounds := img.Bounds()
	across, down := min(maxSamples, (part.Dx()+width-1)/width), min(maxSamples, (part.Dy()+height-1)/height)
	for y := range height {
		for x := range width {
			var r, g, b, a int
			var darkest color.RGBA64
			lowest, highest := math.MaxInt, 0
			for j := range down {
				py := part.Min.Y + (2*(y*down+j)+1)*part.Dy()/(2*height*down)
				for i := range across {
					if px := part.Min.X + (2*(x*across+i)+1)*part.Dx()/(2*width*across); image.Pt(px, py).In(bounds) {
						c := at(px, py)
						r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
						light := int(c.R) + int(c.G) + int(c.B)
						highest = max(highest, light)
						if light < lowest {
							darkest, lowest = c, light
						}
					}
				}
			}
			n := across * down << 8
			// An average washes out the thin lines of a chart or a scan, so ink on white counts for more.
			if count := across * down; a == count*0xffff && highest > paperLight && lowest < highest {
				share := float64(highest*count-r-g-b) / float64((highest-lowest)*count)
				pull := (math.Sqrt(share) - share) / (1 - share)
				toward := func(sum int, ink uint16) int { return sum + int(pull*float64(int(ink)*count-sum)) }
				r, g, b = toward(r, darkest.R), toward(g, darkest.G), toward(b, darkest.B)
			}
			out.SetRGBA(x, y, color.RGBA{R: uint8(r / n), G: uint8(g / n), B: uint8(b / n), A: uint8(a / n)})
		}
	}
	return out
}

// Over lays a pixel on a ground.
func Over(c color.RGBA, ground themes.Color) themes.Color {
	mix := func(top, under uint8) uint8 { return uint8(min(255, int(top)+int(under)*(255-int(c.A))/255)) }
	return themes.Color{R: mix(c.R, ground.R), G: mix(c.G, ground.G), B: mix(c.B, ground.B)}
}

// groundFor is what shows through a picture: white, unless the picture would be lost on it.
func groundFor(pixels *image.RGBA) themes.Color {
	const pale = 225
	light, cover, dark := 0, 0, 0
	for p := pixels.Pix; len(p) > 0; p = p[4:] {
		luma := themes.Color{R: p[0], G: p[1], B: p[2]}.Luma()
		light, cover = light+luma, cover+int(p[3])
		if 2*luma < int(p[3]) {
			dark++
		}
	}
	// A chart is mostly white, but its dark labels stand on the transparent margin.
	if light*255 > cover*pale && dark*50 < len(pixels.Pix)/4 {
		return themes.Color{R: 96, G: 96, B: 96}
	}
	return themes.Color{R: 255, G: 255, B: 255}
}
