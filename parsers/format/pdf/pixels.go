package pdf

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/hidden"
)

const (
	// pixelsPerPoint gives the strokes of small print about a pixel, up to a page of mostPixels.
	pixelsPerPoint, mostPixels = 1.5, 2400
	// mostLayers bounds how often a page is drawn for texts that lie on each other.
	mostLayers = 4
)

// judgeByDrawing draws the page with no text, which shows what is behind each suspect. Those
// still in doubt are then drawn on it, and are hidden if that changes nothing.
func (s *scene) judgeByDrawing(suspects []suspect, edge box) {
	area := nowhere
	for _, w := range suspects {
		area = area.union(w.box)
	}
	s.hideTexts()
	backdrop := s.drawArea(area, edge)
	var doubted []suspect
	for _, w := range suspects {
		behind := backdrop.extremes(w.box)
		switch faint := (hidden.Text{Inks: w.of.inks, Behind: behind}).Why(); {
		case behind == nil:
		case (!w.of.painted() || w.underScan) && backdrop.hasPrint(w.word):
		case !w.of.painted():
			w.hidden = hidden.Invisible
		case len(w.of.inks) > 0 && (faint != "" || w.reason != ""):
			if w.reason != hidden.Covered {
				w.reason = cmp.Or(faint, w.reason)
			}
			doubted = append(doubted, w)
		}
	}
	for _, layer := range inLayers(doubted) {
		for _, w := range layer {
			s.show(w.of, true)
		}
		drawn := s.drawArea(area, edge)
		for _, w := range layer {
			s.show(w.of, false)
			if !drawn.shows(w.word, backdrop) {
				w.hidden = w.reason
			}
		}
	}
}

func (s *scene) hideTexts() {
	for _, t := range s.texts {
		s.show(t, false)
	}
}

func (s *scene) show(t *textObject, shown bool) {
	must(s.FPDFPageObj_SetIsActive(&requests.FPDFPageObj_SetIsActive{PageObject: t.ref, Active: shown}))
}

// inLayers parts the texts that lie on each other, so that one is not taken for the other.
func inLayers(suspects []suspect) (layers [][]suspect) {
	var placed index[*word]
	for _, w := range suspects {
		placed.add(w.box, w.word)
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(a.of.order, b.of.order) })
	layerOf := map[*textObject]int{}
	for _, w := range suspects {
		for other := range placed.touching(w.box) {
			if other.of.order < w.of.order && max(other.box.shareIn(w.box), w.box.shareIn(other.box)) > 0.25 {
				layerOf[w.of] = min(mostLayers-1, max(layerOf[w.of], layerOf[other.of]+1))
			}
		}
	}
	for _, w := range suspects {
		for len(layers) <= layerOf[w.of] {
			layers = append(layers, nil)
		}
		layers[layerOf[w.of]] = append(layers[layerOf[w.of]], w)
	}
	return layers
}

// A drawing is a part of a page, drawn on white.
type drawing struct {
	// pixels has blue, green, red and an unused byte for each.
	pixels   []byte
	bounds   image.Rectangle
	toPixels matrix
}

func (s *scene) drawArea(area, edge box) drawing {
	width, height := s.size()
	scale := min(pixelsPerPoint, mostPixels/max(width, height))
	whole := image.Rect(0, 0, max(1, int(width*scale)), max(1, int(height*scale)))
	corner := func(x, y float64) (float64, float64) {
		at := must(s.FPDF_PageToDevice(&requests.FPDF_PageToDevice{Page: s.ref, SizeX: whole.Dx(), SizeY: whole.Dy(), PageX: x, PageY: y}))
		return float64(at.DeviceX), float64(at.DeviceY)
	}
	x, y := corner(edge.left, edge.bottom)
	rightX, rightY := corner(edge.right, edge.bottom)
	topX, topY := corner(edge.left, edge.top)
	d := drawing{bounds: whole, toPixels: matrix{a: 1, d: 1, e: -edge.left, f: -edge.bottom}.then(
		matrix{(rightX - x) / edge.width(), (rightY - y) / edge.width(), (topX - x) / edge.height(), (topY - y) / edge.height(), x, y})}
	const margin = 8
	if d.bounds = d.rectangle(area.intersect(edge)).Inset(-margin).Intersect(whole); d.bounds.Empty() {
		return d
	}
	size := d.bounds.Size()
	bitmap := must(s.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: size.X, Height: size.Y})).Bitmap
	must(s.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: size.X, Height: size.Y, Color: 0xffffffff}))
	must(s.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: s.ref, StartX: -d.bounds.Min.X, StartY: -d.bounds.Min.Y, SizeX: whole.Dx(), SizeY: whole.Dy(), Flags: enums.FPDF_RENDER_FLAG_ANNOT,
	}))
	d.pixels = slices.Clone(must(s.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})).Buffer)
	must(s.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}))
	return d
}

func (d drawing) rectangle(b box) image.Rectangle {
	b = d.toPixels.box(b)
	return image.Rect(int(b.left+0.5), int(b.bottom+0.5), int(b.right+0.5), int(b.top+0.5)).Intersect(d.bounds)
}

// within yields the offset of each pixel in a box.
func (d drawing) within(b box) iter.Seq[int] {
	return func(yield func(int) bool) {
		r := d.rectangle(b).Sub(d.bounds.Min)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(4 * (y*d.bounds.Dx() + x)) {
					return
				}
			}
		}
	}
}

func (d drawing) at(offset int) color.NRGBA {
	return color.NRGBA{R: d.pixels[offset+2], G: d.pixels[offset+1], B: d.pixels[offset], A: 255}
}

func lightness(c color.NRGBA) int { return (3*int(c.R) + 6*int(c.G) + int(c.B)) / 10 }

// extremes returns a dark and a light colour of a box, leaving out specks and rules, or nil if it has no pixel.
func (d drawing) extremes(b box) []color.NRGBA { return d.ranked(b, 0.2) }

// ranked returns the colours that a share of a box's pixels are darker and lighter than.
func (d drawing) ranked(b box, share float64) []color.NRGBA {
	var counts [256]int
	var samples [256]color.NRGBA
	total := 0
	for offset := range d.within(b) {
		c := d.at(offset)
		counts[lightness(c)]++
		samples[lightness(c)], total = c, total+1
	}
	if total == 0 {
		return nil
	}
	from := func(level, step int) color.NRGBA {
		for left := int(share*float64(total)) - counts[level]; left >= 0; left -= counts[level] {
			level += step
		}
		return samples[level]
	}
	return []color.NRGBA{from(0, 1), from(len(counts)-1, -1)}
}

// hasPrint reports whether there is something like writing where a word is, or as near as a scanner may put it.
func (d drawing) hasPrint(w *word) bool {
	const leastStep = 32
	slack := min(w.box.width(), w.box.height()) / 4
	ends := d.ranked(box{w.box.left - slack, w.box.bottom - slack, w.box.right + slack, w.box.top + slack}, 0.005)
	return ends != nil && lightness(ends[1])-lightness(ends[0]) >= leastStep
}

// shows reports whether a word is to be seen in a drawing, beside the one that lacks it.
func (d drawing) shows(w *word, backdrop drawing) bool {
	step := func(a, b color.NRGBA) int {
		return int(max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B)))
	}
	// The edges are left out, where a neighbour's ink may reach.
	b := w.upright()
	inset := min(b.width(), b.height()) / 5
	b = box{b.left + inset, b.bottom, b.right - inset, b.top}.turned((4 - max(0, w.turn)) % 4)
	size := d.rectangle(b).Size()
	needed := size.X * size.Y / 100
	for offset := range d.within(b) {
		now, behind := d.at(offset), backdrop.at(offset)
		if now == behind {
			continue
		}
		// A thin stroke gives a pixel only a part of its colour.
		full := hidden.Over(w.of.inks[0], behind)
		if hidden.Distinct(now, behind) || 4*step(now, behind) >= step(full, behind) && hidden.Distinct(full, behind) {
			if needed--; needed < 0 {
				return true
			}
		}
	}
	return min(size.X, size.Y) < 2
}
