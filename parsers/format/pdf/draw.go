package pdf

import (
	"errors"
	"image"
	"image/draw"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/shape/blocks"
)

const (
	// The longer side of a drawn page, if it has text and if it has none.
	textPixels, scanPixels = 800, 1600
	// drawingTime is the limit for one page, comparingTime for all that a file's comparisons draw.
	drawingTime, comparingTime = 20 * time.Second, 20 * time.Second
	// idleTime is how long a file stays open after a page was drawn.
	idleTime = 2 * time.Second
)

var errNoTime = errors.New("there was no time to draw so many pages")

// A pageRenderer draws the pages of one file when they are asked for.
type pageRenderer struct {
	mutex    sync.Mutex
	session  session
	timeLeft time.Duration
	idle     *time.Timer
}

func (a *pageRenderer) of(index int, scanned bool) *blocks.Picture {
	pixels := textPixels
	if scanned {
		pixels = scanPixels
	}
	sum := func(backdrop bool) func() (string, error) {
		return sync.OnceValues(func() (string, error) {
			img, err := a.draw(index, pixels, backdrop, true)
			if err != nil {
				return "", err
			}
			return digest(img.Rect.String(), string(img.Pix)), nil
		})
	}
	return &blocks.Picture{Sum: sum(false), SumWithoutText: sum(true), Load: func() (image.Image, error) {
		img, err := a.draw(index, pixels, false, false)
		if err != nil {
			return nil, err
		}
		return img, nil
	}}
}

// draw leaves out the text, the comments and the form for a backdrop. What is metered uses up the allowance.
func (a *pageRenderer) draw(index, pixels int, backdrop, metered bool) (img *image.RGBA, err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if metered {
		if a.timeLeft <= 0 {
			return nil, errNoTime
		}
		defer func(start time.Time) { a.timeLeft -= time.Since(start) }(time.Now())
	}
	err = a.session.run(drawingTime, func() {
		p := a.session.load(index)
		flags := enums.FPDF_RENDER_FLAG_ANNOT
		if backdrop {
			flags = 0
			p.scene().hideTexts()
		}
		img = p.render(pixels, flags)
		p.unload()
	})
	if a.idle != nil {
		a.idle.Stop()
	}
	a.idle = time.AfterFunc(idleTime, func() {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		a.session.close()
	})
	return img, err
}

// render draws the page on white.
func (p page) render(pixels int, flags enums.FPDF_RENDER_FLAG) *image.RGBA {
	drawn := must(p.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.ref, Width: pixels, Height: pixels, RenderFlags: flags}))
	defer drawn.Cleanup()
	// The pixels are PDFium's own memory, and their colours are not multiplied by their opacity.
	from := drawn.Result.RenderedImage
	if rgba, ok := from.(*image.RGBA); ok && drawn.Result.HasTransparency {
		from = &image.NRGBA{Pix: rgba.Pix, Stride: rgba.Stride, Rect: rgba.Rect}
	}
	img := image.NewRGBA(from.Bounds())
	op := draw.Src
	if drawn.Result.HasTransparency {
		draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
		op = draw.Over
	}
	draw.Draw(img, img.Rect, from, image.Point{}, op)
	return img
}
