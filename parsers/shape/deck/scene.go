package deck

import (
	"image/color"
	"iter"

	"docket/parsers/ooxml/drawingml"
)

// A Fill is what covers an area. The zero value covers nothing.
type Fill struct {
	Color color.NRGBA
	// Blend has the colours of a gradient or a pattern, whose mean is Color.
	Blend []color.NRGBA
	// Unknown is set if the fill could not be worked out.
	Unknown bool
	Image   *Image
	// Crop is the share cut off Image's left, top, right and bottom.
	Crop [4]float64
}

// Empty reports whether the fill covers nothing.
func (f Fill) Empty() bool { return f.Color.A == 0 && f.Image == nil }

// Paint is the fill's colour, for comparing.
func (f Fill) Paint() drawingml.Paint {
	if f.Image != nil || f.Unknown {
		return drawingml.Paint{Color: drawingml.Unknown}
	}
	return drawingml.Paint{Color: f.Color, Blended: f.Blend != nil}
}

// Align is where text is set, across or down.
type Align uint8

// The alignments.
const (
	Start Align = iota
	Middle
	End
)

// A Style is how a shape is drawn.
type Style struct {
	Form Form
	Fill Fill
	Line color.NRGBA
	// LineWidth is in points.
	LineWidth float64
	Dashed    bool
	// Paths are the shape's edges in shares of its frame. With none it is a rectangle.
	Paths [][]Point
	// Open paths are lines, and enclose nothing.
	Open bool
	// Heads name the arrowheads at the start of a line and at its end, or are "".
	Heads  [2]string
	Anchor Align
	// Unwrapped text may be wider than its shape.
	// Clipped text is cut off at the shape's edges, Turned text does not run across, and a Fitted shape takes the size of its text.
	Unwrapped, Clipped, Turned, Fitted bool
	// Shrinks is set if the text is made smaller to fit.
	Shrinks bool
	// Insets are the margins of the text: left, top, right and bottom.
	Insets [4]float64
}

// A Span is where something is written: the bytes of an element in a part's XML.
// It is zero where that is not known.
type Span struct{ Start, End int }

// Layers yields all that a slide shows from back to front, starting with what its
// master and its layout put on it. Groups and hidden shapes are left out.
func (s *Slide) Layers() iter.Seq[*Shape] {
	return func(yield func(*Shape) bool) {
		for _, t := range s.ShownTemplates {
			for shape := range t.Walk() {
				if shape.drawn() && !yield(shape) {
					return
				}
			}
		}
		for shape := range s.Walk() {
			if shape.drawn() && !yield(shape) {
				return
			}
		}
	}
}

func (s *Shape) drawn() bool { return s.Placed && !s.Hidden && s.Kind != KindGroup }
