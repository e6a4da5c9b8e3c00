package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"slices"
)

const (
	// faint is the most that a channel, out of 255, moves when a picture is compressed again.
	faint = 40
	// tiles is how many squares the longer side is cut into. Differences in
	// squares that touch are one region.
	tiles = 24
	// maxRegions is the most that are listed one by one.
	maxRegions = 8
)

// A pixelDiff is where two pictures of one size differ.
type pixelDiff struct {
	pixels int
	all    image.Rectangle
	// marked holds, for each tile, the bounds of its pixels that differ more than faintly.
	marked       []image.Rectangle
	side, across int
}

func compareImages(a, b image.Image) *pixelDiff {
	size := a.Bounds().Size()
	s := &pixelDiff{side: (max(size.X, size.Y) + tiles - 1) / tiles}
	s.across = (size.X + s.side - 1) / s.side
	s.marked = make([]image.Rectangle, s.across*((size.Y+s.side-1)/s.side))
	rowA, rowB := image.NewRGBA(image.Rect(0, 0, size.X, 1)), image.NewRGBA(image.Rect(0, 0, size.X, 1))
	for y := range size.Y {
		draw.Draw(rowA, rowA.Rect, a, image.Pt(0, y), draw.Src)
		draw.Draw(rowB, rowB.Rect, b, image.Pt(0, y), draw.Src)
		if !bytes.Equal(rowA.Pix, rowB.Pix) {
			s.row(y, rowA.Pix, rowB.Pix)
		}
	}
	return s
}

func (s *pixelDiff) row(y int, a, b []byte) {
	first, last := -1, 0
	for x := range len(a) / 4 {
		gap := uint8(0)
		for i := 4 * x; i < 4*x+4; i++ {
			gap = max(gap, max(a[i], b[i])-min(a[i], b[i]))
		}
		if gap == 0 {
			continue
		}
		s.pixels, last = s.pixels+1, x
		if first < 0 {
			first = x
		}
		if gap > faint {
			tile := &s.marked[y/s.side*s.across+x/s.side]
			*tile = tile.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	s.all = s.all.Union(image.Rect(first, y, last+1, y+1))
}

// regions returns the clear differences in reading order.
func (s *pixelDiff) regions() []image.Rectangle {
	var regions []image.Rectangle
	for _, r := range s.marked {
		if r.Empty() {
			continue
		}
		for {
			i := slices.IndexFunc(regions, r.Inset(-s.side).Overlaps)
			if i < 0 {
				break
			}
			r, regions = r.Union(regions[i]), slices.Delete(regions, i, i+1)
		}
		regions = append(regions, r)
	}
	if len(regions) > maxRegions {
		return []image.Rectangle{union(regions)}
	}
	slices.SortFunc(regions, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
	return regions
}

func union(regions []image.Rectangle) (all image.Rectangle) {
	for _, r := range regions {
		all = all.Union(r)
	}
	return all
}

// hiddenDifference reports whether two pictures that look the same store other
// colours: under transparency, or finer than a screen shows.
func hiddenDifference(a, b image.Image) bool {
	stored := func(img image.Image) []byte {
		switch img := img.(type) {
		case *image.NRGBA:
			return img.Pix
		case *image.NRGBA64:
			return img.Pix
		case *image.RGBA64:
			return img.Pix
		case *image.Gray16:
			return img.Pix
		}
		return nil
	}
	x, y := stored(a), stored(b)
	return len(x) == len(y) && !bytes.Equal(x, y)
}
