package slidedraw

import (
	"image"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/thumbnail"
	"docket/parsers/align"
	"docket/parsers/shape/deck"
	"docket/themes"
)

// A Mark makes a shape stand out.
type Mark struct {
	Shape *deck.Shape
	// Sign is set into the outline, unless it is 0.
	Sign rune
	Ink  themes.Ink
	// Cursor doubles the outline.
	Cursor bool
	// Words holds, by paragraph, the text to pick out on Paper, and Cells the rows and
	// columns of a table or of a chart's data.
	Words map[int][]align.Span
	Cells map[[2]int]bool
	Paper themes.Paper
	// Scale is another version of a chart, to draw on the same scale as. It may be nil.
	Scale *deck.Shape
}

// Fit returns the most cells, within a limit, that have the shape of a slide.
func Fit(page deck.Point, maxWidth, maxHeight int) (width, height int) {
	return thumbnail.Fit(image.Pt(int(page.X), int(page.Y)), maxWidth, maxHeight)
}

// Draw returns exactly height rows of exactly width cells. Later marks are drawn over earlier ones.
func Draw(slide *deck.Slide, width, height int, marks []Mark) []styled.Line {
	if width <= 0 || height <= 0 {
		return nil
	}
	c := newCanvas(slide.Size, width, height)
	marked := map[*deck.Shape]Mark{}
	for _, m := range marks {
		marked[m.Shape] = m
	}
	c.cover(deck.Frame{Width: slide.Size.X, Height: slide.Size.Y}, c.area(), deck.Style{Fill: slide.Background})
	clear(c.glyphs)
	c.backdrop = slices.Clone(c.pixels)
	layers := slices.Collect(slide.Layers())
	for i, shape := range layers {
		c.shape(shape, marked[shape], shape.HasText() && deck.Covered(layers, i))
	}
	c.outlines(marks, layers)
	return c.lines()
}

func (c *canvas) shape(s *deck.Shape, m Mark, covered bool) {
	if !c.cellsOf(s.Frame).Inset(-1).Overlaps(c.cells()) {
		return
	}
	c.body(s)
	switch {
	case s.Chart != nil && s.Table != nil:
		c.chart(s, m)
	case s.Table != nil:
		c.table(s, m)
	case s.Pieces != nil:
		for _, piece := range s.Pieces {
			c.shape(piece, Mark{}, false)
		}
	case s.HasText() && !covered:
		c.text(s, m)
	case s.Kind == deck.KindChart || s.Kind == deck.KindSmartArt || s.Kind == deck.KindObject && s.Style.Fill.Image == nil:
		c.drawPlaceholder(c.cellsOf(s.Frame), string(s.Kind))
	}
}

// ShapeAt returns the smallest of a slide's own shapes at a cell of its drawing, or nil.
func ShapeAt(slide *deck.Slide, width, height int, at image.Point) *deck.Shape {
	c := newCanvas(slide.Size, width, height)
	var found *deck.Shape
	for s := range slide.Walk() {
		if s.Placed && at.In(c.cellsOf(s.Frame)) && (found == nil || s.Frame.Width*s.Frame.Height <= found.Frame.Width*found.Frame.Height) {
			found = s
		}
	}
	return found
}
