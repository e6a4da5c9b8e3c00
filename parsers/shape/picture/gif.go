package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/gif"
	"slices"
)

type animation struct{ *gif.GIF }

func (p *Picture) decodeGIF() error {
	config, err := gif.DecodeConfig(bytes.NewReader(p.data))
	if err != nil {
		return err
	}
	var frames int64
	frames, p.metadata = scanGIF(p.data)
	// Each frame is laid on the whole canvas, and has a palette of its own.
	const leastFrame = 4096
	area := int64(config.Width) * int64(config.Height)
	if err := within(min(area, 1) * max(area, leastFrame) * max(frames, 1)); err != nil {
		return err
	}
	all, err := gif.DecodeAll(bytes.NewReader(p.data))
	if err != nil {
		return err
	}
	p.animation = &animation{all}
	p.Image = p.frameReader().next()
	return nil
}

// scanGIF counts frames without decoding them.
func scanGIF(data []byte) (frames int64, extras []metadata) {
	const header, descriptor, extension, frame, control = 13, 10, 0x21, 0x2c, 0xf9
	skip := func(n int) { data = data[min(n, len(data)):] }
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	blocks := func() []byte {
		start := data
		for len(data) > 0 && data[0] != 0 {
			skip(1 + int(data[0]))
		}
		skip(1)
		return start[:len(start)-len(data)]
	}
	for skip(header + palette(data[10])); len(data) > 1; {
		switch {
		case data[0] == extension:
			label := data[1]
			skip(2)
			if body := blocks(); label != control && !loops(body) {
				extras = append(extras, metadata{"text", whatDetails, body})
			}
		case data[0] == frame && len(data) > descriptor:
			frames++
			skip(descriptor + palette(data[descriptor-1]) + 1)
			blocks()
		default:
			return frames, trailer(extras, data[1:])
		}
	}
	return frames, extras
}

// loops reports whether an extension holds only how often the animation repeats.
func loops(body []byte) bool {
	const size = 17
	return len(body) == size && bytes.HasPrefix(body, []byte("\x0bNETSCAPE2.0")) && binary.BigEndian.Uint16(body[12:]) == 0x0301
}

// A frameReader gives the frames of a picture as they are seen, one after another.
type frameReader struct {
	picture *Picture
	canvas  *image.RGBA
	index   int
}

func (p *Picture) frameReader() *frameReader { return &frameReader{picture: p} }

func (p *frameReader) next() image.Image {
	a := p.picture.animation
	if a == nil {
		return p.picture.Image
	}
	if p.canvas == nil {
		p.canvas = image.NewRGBA(image.Rect(0, 0, a.Config.Width, a.Config.Height))
	}
	frame := a.Image[p.index]
	shown := &image.RGBA{Pix: slices.Clone(p.canvas.Pix), Stride: p.canvas.Stride, Rect: p.canvas.Rect}
	draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	switch a.Disposal[p.index] {
	case gif.DisposalPrevious:
	case gif.DisposalBackground:
		draw.Draw(p.canvas, frame.Rect, image.Transparent, image.Point{}, draw.Src)
	default:
		copy(p.canvas.Pix, shown.Pix)
	}
	p.index++
	return shown
}

func sameTiming(a, b *animation) bool {
	return a == nil || b == nil || len(a.Image) != len(b.Image) || len(a.Image) == 1 || a.LoopCount == b.LoopCount && slices.Equal(a.Delay, b.Delay)
}
