package deck

import (
	"bytes"
	"fmt"
	"image"
	"path"
	"strings"
	"sync"

	"golang.org/x/image/draw"

	"docket/parsers/doc"
	"docket/parsers/shape/picture"
)

// An Image is a picture stored in a deck. It is read only when it is asked for.
type Image struct {
	Part string
	Sum  doc.Sum
	Size int64
	Read func() ([]byte, error)

	described, decoded sync.Once
	text               string
	readable           bool
	preview            image.Image
}

// Text describes the picture, as in "PNG, 640 × 480, 12 kB".
func (m *Image) Text() string {
	m.described.Do(func() {
		kind, size := strings.TrimPrefix(path.Ext(m.Part), "."), ""
		if data, err := m.Read(); err == nil {
			if c, name, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && int64(c.Width)*int64(c.Height) <= picture.MaxPixels {
				kind, size, m.readable = name, fmt.Sprintf(", %d × %d", c.Width, c.Height), true
			}
		}
		m.text = fmt.Sprintf("%s%s, %d kB", strings.ToUpper(kind), size, (m.Size+999)/1000)
	})
	return m.text
}

// Readable reports whether the picture is of a kind and a size that can be drawn.
func (m *Image) Readable() bool {
	m.Text()
	return m.readable
}

// Preview is a small copy of the picture, or nil if it cannot be decoded.
func (m *Image) Preview() image.Image {
	m.decoded.Do(func() {
		if data, err := m.Read(); err == nil {
			if p, err := picture.Parse(data); err == nil {
				m.preview = shrink(p.Image)
			}
		}
	})
	return m.preview
}

// opaque reports whether nothing shows through the picture. One that cannot be decoded may let it.
func (m *Image) opaque() bool {
	if name := strings.ToLower(m.Part); strings.HasSuffix(name, ".jpg") || strings.HasSuffix(name, ".jpeg") {
		return true
	}
	preview, ok := m.Preview().(*image.RGBA)
	return ok && preview.Opaque()
}

// shrink keeps enough pixels for any terminal, so that a deck of photos stays small in memory.
func shrink(img image.Image) image.Image {
	const most = 400
	size := img.Bounds().Size()
	small := image.NewRGBA(image.Rect(0, 0, min(size.X, most), min(size.Y, most)))
	draw.NearestNeighbor.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}
