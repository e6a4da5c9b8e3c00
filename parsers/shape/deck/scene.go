package deck

import (
	"image/color"
	"iter"
)

// A Fill is what covers an area. The zero value covers nothing.
type Fill struct {
	Color color.NRGBA
	// Blended is set for a gradient or a pattern, whose mean is Color.
	Blended bool
	Image   *Image
	// Crop is the share cut off Image's left, top, right and bottom.
	Crop [4]float64
}

// Empty reports whether the fill covers nothing.
func (f Fill) Empty() bool { return f.Color.A == 0 && f.Image == nil }

func (f Fill) solid() bool { return f.Color.A == 255 && !f.Blended && f.Image == nil }

// Align is where text is set, across or down.
type Align uint8

// The alignments.
const (
	Start Align = iota
	Middle
	End
)

// A Style is how a shape is drawn. It is not compared: traces stand for it.
type Style struct {
	Fill Fill
	Line color.NRGBA
	// Paths are the shape's edges in shares of its frame. With none it is a rectangle.
	Paths [][]Point
	// Open paths are lines, and enclose nothing.
	Open bool
	// Arrows say whether an open path has a head at its start, and at its end.
	Arrows [2]bool
	Anchor Align
	// Unwrapped text may be wider than its shape.
	Unwrapped bool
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
				if shape.drawn() && !shape.Placeholder && !yield(shape) {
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
