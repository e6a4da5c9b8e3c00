package pdf

import (
	"fmt"
	"image/color"
	"iter"

	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// A thumbnail has this many colours each way.
	thumbnailSide = 96
	// A picture gets none if it is larger than this, in points, or the file has so many already.
	largestPicture, mostThumbnails = 2000, 256
)

// A thumbnail is colours picked evenly from a picture, by rows from the top. With it, a
// background that many pages share is decoded once, and not for the text of each.
type thumbnail [thumbnailSide * thumbnailSide]color.NRGBA

type pictureLook struct {
	// thumbnail is nil if only drawing the page tells the picture's colours.
	thumbnail *thumbnail
	// shown is a part that no clip takes away.
	shown box
}

func (s *scene) pictureOf(p *paint) *pictureLook {
	if p.picture == nil {
		p.picture = &pictureLook{shown: nowhere}
		if c := s.clipOf(p.object); !c.shaped && !s.blended(p.object) {
			p.picture = &pictureLook{s.thumbnailOf(p), p.intersect(c.box)}
		}
	}
	return p.picture
}

// thumbnailOf returns nil for a picture that is too large, or that a form turns.
func (s *scene) thumbnailOf(p *paint) *thumbnail {
	m := p.in.toPage
	if m.b != 0 || m.c != 0 || m.a <= 0 || m.d <= 0 || max(p.width()/m.a, p.height()/m.d) > largestPicture {
		return nil
	}
	raw := optional(s.FPDFImageObj_GetImageDataRaw(&requests.FPDFImageObj_GetImageDataRaw{ImageObject: p.ref})).Data
	key := digest(string(raw), fmt.Sprint(s.matrixOf(p.object)))
	if known, ok := s.thumbnails[key]; ok || len(s.thumbnails) == mostThumbnails {
		return known
	}
	got, err := s.FPDFImageObj_GetRenderedBitmap(&requests.FPDFImageObj_GetRenderedBitmap{Document: s.document, Page: s.ref, ImageObject: p.ref})
	if err != nil {
		return nil
	}
	width := must(s.FPDFBitmap_GetWidth(&requests.FPDFBitmap_GetWidth{Bitmap: got.Bitmap})).Width
	height := must(s.FPDFBitmap_GetHeight(&requests.FPDFBitmap_GetHeight{Bitmap: got.Bitmap})).Height
	pixels := must(s.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: got.Bitmap})).Buffer
	var t thumbnail
	for i := range t {
		x, y := (2*(i%thumbnailSide)+1)*width/(2*thumbnailSide), (2*(i/thumbnailSide)+1)*height/(2*thumbnailSide)
		bgra := pixels[4*(y*width+x):]
		t[i] = color.NRGBA{R: bgra[2], G: bgra[1], B: bgra[0], A: bgra[3]}
	}
	must(s.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: got.Bitmap}))
	s.thumbnails[key] = &t
	return &t
}

// within yields the colours in a part of the picture, whose own box is whole.
func (t *thumbnail) within(part, whole box) iter.Seq[color.NRGBA] {
	return func(yield func(color.NRGBA) bool) {
		step := func(share float64) int { return min(max(int(share*thumbnailSide), 0), thumbnailSide-1) }
		for y := step((whole.top - part.top) / whole.height()); y <= step((whole.top-part.bottom)/whole.height()); y++ {
			for x := step((part.left - whole.left) / whole.width()); x <= step((part.right-whole.left)/whole.width()); x++ {
				if !yield(t[y*thumbnailSide+x]) {
					return
				}
			}
		}
	}
}
