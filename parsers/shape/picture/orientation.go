package picture

import (
	"encoding/binary"
	"image"
	"image/draw"
	"slices"
)

// upright is the Exif orientation of pixels that are stored as they are shown.
const upright = 1

// orientation reads how a camera was held, from 1 to 8.
func orientation(extras []metadata) int {
	const header, entry, tag = 8, 12, 0x0112
	i := slices.IndexFunc(extras, func(e metadata) bool { return e.part == partExif })
	if i < 0 || len(extras[i].data) < header {
		return upright
	}
	tiff := extras[i].data
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return upright
	}
	entries := tiff[start+2:]
	for count := order.Uint16(tiff[start:]); count > 0 && len(entries) >= entry; count, entries = count-1, entries[entry:] {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return value
		}
	}
	return upright
}

// orient returns a picture as it is shown, with its corner at 0, 0.
func orient(img image.Image, orientation int) image.Image {
	bounds := img.Bounds()
	if orientation == upright && bounds.Min == (image.Point{}) {
		return img
	}
	width, height := bounds.Dx(), bounds.Dy()
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	sideways := orientation >= 5
	if sideways {
		out.Rect, out.Stride = image.Rect(0, 0, height, width), 4*height
	}
	flipX, flipY := slices.Contains([]int{2, 3, 7, 8}, orientation), slices.Contains([]int{3, 4, 6, 7}, orientation)
	row := image.NewRGBA(image.Rect(0, 0, width, 1))
	for y := range height {
		draw.Draw(row, row.Rect, img, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range width {
			to := image.Pt(x, y)
			if flipX {
				to.X = width - 1 - x
			}
			if flipY {
				to.Y = height - 1 - y
			}
			if sideways {
				to.X, to.Y = to.Y, to.X
			}
			copy(out.Pix[out.PixOffset(to.X, to.Y):], row.Pix[4*x:4*x+4])
		}
	}
	return out
}
