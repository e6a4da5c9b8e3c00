// Package picture reads PNG, JPEG and GIF files, and finds where two pictures differ.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"docket/parsers/doc"
)

// Version changes whenever the same bytes could give other records.
const Version = "picture/1"

// MaxPixels is the most that is decoded, counting every frame of an animation.
const MaxPixels = 64_000_000

// ErrNotPicture is a file that starts like none of the three kinds.
var ErrNotPicture = errors.New("it is not a PNG, JPEG or GIF picture")

// A Picture is one version of a picture. It implements doc.Document.
type Picture struct {
	// Image is the picture the right way up, with its corner at 0, 0. Of an
	// animation it is the first frame.
	Image image.Image
	// Kind is "PNG", "JPEG" or "GIF", by the content and whatever the file's name.
	Kind string
	// Bytes is the size of the file.
	Bytes int

	data     []byte
	metadata []metadata
	// animation is nil unless this is a GIF.
	animation *animation
}

// FromImage returns a picture that has no file, such as a drawn page.
func FromImage(img image.Image) *Picture { return &Picture{Image: orient(img, upright)} }

// Parse decodes a picture. One of more than MaxPixels is refused before it is
// decoded, with an error that wraps doc.ErrLimit. data must not be changed afterwards.
func Parse(data []byte) (*Picture, error) {
	p := &Picture{Kind: kindOf(data), Bytes: len(data), data: data}
	var err error
	switch p.Kind {
	case "PNG":
		p.metadata = pngMetadata(data)
		p.Image, err = decode(data, png.DecodeConfig, png.Decode)
	case "JPEG":
		p.metadata = jpegMetadata(data)
		p.Image, err = decode(data, jpeg.DecodeConfig, jpeg.Decode)
	case "GIF":
		err = p.decodeGIF()
	default:
		return nil, ErrNotPicture
	}
	var unsupportedJPEG jpeg.UnsupportedError
	switch {
	case errors.Is(err, doc.ErrLimit):
		return nil, err
	case errors.As(err, &unsupportedJPEG):
		return nil, fmt.Errorf("%w: it is a rare kind of JPEG (%s)", doc.ErrLimit, string(unsupportedJPEG))
	case err != nil:
		return nil, fmt.Errorf("the %s picture is damaged or cut short (%w)", p.Kind, err)
	}
	p.Image = orient(p.Image, orientation(p.metadata))
	return p, nil
}

func kindOf(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
		return "PNG"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return "JPEG"
	case bytes.HasPrefix(data, []byte("GIF87a")), bytes.HasPrefix(data, []byte("GIF89a")):
		return "GIF"
	}
	return ""
}

func decode(data []byte, config func(io.Reader) (image.Config, error), pixels func(io.Reader) (image.Image, error)) (image.Image, error) {
	c, err := config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := within(int64(c.Width) * int64(c.Height)); err != nil {
		return nil, err
	}
	return pixels(bytes.NewReader(data))
}

func within(pixels int64) error {
	switch {
	case pixels > MaxPixels:
		return fmt.Errorf("%w: it has more than %d million pixels", doc.ErrLimit, MaxPixels/1_000_000)
	case pixels <= 0:
		return errors.New("it has no pixels")
	}
	return nil
}

// Size is the width and height in pixels.
func (p *Picture) Size() image.Point { return p.Image.Bounds().Size() }

// Frames is 1 for a still picture.
func (p *Picture) Frames() int {
	if p.animation == nil {
		return 1
	}
	return len(p.animation.Image)
}

// Text describes the picture, as in "PNG, 640 × 480". The picture may be nil.
func (p *Picture) Text() string {
	if p == nil {
		return ""
	}
	text := dimensions(p.Size())
	if p.Kind != "" {
		text = p.Kind + ", " + text
	}
	if p.Frames() > 1 {
		text += fmt.Sprintf(", %d frames", p.Frames())
	}
	return text
}

func dimensions(size image.Point) string { return fmt.Sprintf("%d × %d", size.X, size.Y) }

// Select implements doc.Document. The only place is the whole picture.
func (p *Picture) Select(locator string) (doc.Selection, error) {
	if locator != "" {
		return doc.Selection{}, doc.NoPlace(locator, "a picture is named as a whole, with no locator")
	}
	return doc.Selection{Records: slices.Values([]doc.Record{{Text: "Picture: " + p.Text()}})}, nil
}
