package slidedraw

import (
	"image"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/thumbnail"
	"docket/parsers/align"
	"docket/parsers/deck"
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
	for shape := range slide.Layers() {
		c.shape(shape, marked[shape])
	}
	for _, m := range marks {
		c.outline(m)
	}
	return c.lines()
}

func (c *canvas) shape(s *deck.Shape, m Mark) {
	if !c.cellsOf(s.Frame).Inset(-1).Overlaps(c.cells()) {
		return
	}
	c.body(s)
	switch {
	case s.Chart != nil:
		c.chart(s, m)
	case s.Table != nil:
		c.table(s, m)
	case s.Pieces != nil:
		for _, piece := range s.Pieces {
			c.shape(piece, Mark{})
		}
	case s.HasText() && s.Veil != deck.VeilCovered:
		c.text(s, m)
	case s.Kind == deck.KindChart || s.Kind == deck.KindSmartArt || s.Kind == deck.KindObject && s.Style.Fill.Image == nil:
		c.standIn(c.cellsOf(s.Frame), string(s.Kind))
	}
}

// outline goes round a shape, or along the edge of the slide that it is beyond.
func (c *canvas) outline(m Mark) {
	if !m.Shape.Placed {
		return
	}
	around := c.cellsOf(m.Shape.Frame).Inset(-1)
	around.Min = image.Pt(max(0, min(around.Min.X, c.width-1)), max(0, min(around.Min.Y, c.height-1)))
	around.Max = image.Pt(max(1, min(around.Max.X, c.width)), max(1, min(around.Max.Y, c.height)))
	runes, g := "┏┓┗┛━┃", glyph{marker: true, ink: m.Ink}
	if m.Cursor {
		runes = "╔╗╚╝═║"
	}
	c.box(around, runes, g)
	if g.r = m.Sign; g.r == 0 {
		return
	}
	// The sign takes the first place on the outline that no text is over.
	for _, y := range []int{around.Min.Y, around.Max.Y - 1} {
		from := min(around.Min.X+1, around.Max.X-1)
		if i := slices.Index(c.lettered[y*c.width:][from:around.Max.X], false); i >= 0 {
			c.stroke(from+i, y, g)
			return
		}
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
