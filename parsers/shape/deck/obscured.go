package deck

import (
	"image/color"
	"slices"
	"strings"
)

// An Obscured is why people at the show would miss a shape that is not marked hidden.
type Obscured string

// The reasons, in words that follow "is".
const (
	OffSlide    Obscured = "off the slide"
	TooSmall    Obscured = "set too small to read"
	LowContrast Obscured = "set in the colour of its background"
	CoveredUp   Obscured = "covered by another shape"
)

// Labels of records, which are also flags of changes.
const (
	LabelHidden   = "hidden"
	LabelOffSlide = "off-slide"
)

const (
	// legible is the least size of text, in points.
	legible = 4
	// whole is the share of a shape that counts as all of it.
	whole = 0.98
	// maxLayers bounds how many shapes behind or before another are looked at.
	maxLayers = 256
)

// Visibility is "shown", "hidden" or why the shape cannot be seen.
func (s *Shape) Visibility() string {
	if s.Obscured != "" && !s.Hidden {
		return string(s.Obscured)
	}
	return HiddenOrShown(s.Hidden)
}

func (s *Shape) labels() []string {
	switch {
	case s == nil:
	case s.Obscured == OffSlide && !s.Hidden:
		return []string{LabelOffSlide}
	case s.Hidden || s.Obscured != "":
		return []string{LabelHidden}
	}
	return nil
}

// FindObscured sets Obscured on each shape, as the last step of building a slide. Where
// it cannot tell, as with text on a picture, it takes the text to be seen.
func (s *Slide) FindObscured() {
	page := Frame{Width: s.Size.X, Height: s.Size.Y}
	layers := slices.Collect(s.Layers())
	own := map[*Shape]bool{}
	for shape := range s.Walk() {
		own[shape] = true
	}
	for i, shape := range layers {
		worded := shape.HasText()
		switch share := shape.Frame.fractionWithin(page); {
		case !own[shape]:
		case worded && share < 0.5, share == 0 && shape.Kind == KindPicture:
			shape.Obscured = OffSlide
		case !worded || shape.Kind == KindChart || shape.Kind == KindSmartArt:
		case shape.anyRun(Fill{}, func(r Run, _ Fill) bool { return r.Size > 0 && r.Size < legible }):
			shape.Obscured = TooSmall
		case shape.anyRun(s.behind(shape, layers[max(0, i-maxLayers):i]), faint):
			shape.Obscured = LowContrast
		case s.Covered(layers, i):
			shape.Obscured = CoveredUp
		}
	}
}

// Covered reports whether one of the slide's layers is wholly behind another, all through the show.
func (s *Slide) Covered(layers []*Shape, i int) bool {
	hides := func(over *Shape) bool { return over.covers(layers[i]) }
	return !s.Animated && slices.ContainsFunc(layers[i+1:min(len(layers), i+maxLayers)], func(over *Shape) bool {
		return hides(over) || slices.ContainsFunc(over.Pieces, hides)
	})
}

func (s *Shape) covers(other *Shape) bool {
	opaque := s.Style.Fill.Color.A == 255 || s.Style.Fill.Image != nil && s.Style.Fill.Image.photo()
	return opaque && s.Style.Paths == nil && s.Frame.Angle == 0 && other.Frame.fractionWithin(s.Frame) >= whole
}

// photo reports whether the picture is of a kind that has no transparency.
func (m *Image) photo() bool {
	name := strings.ToLower(m.Part)
	return strings.HasSuffix(name, ".jpg") || strings.HasSuffix(name, ".jpeg")
}

// behind is the fill under a shape's text, which is empty if there is more than one.
func (s *Slide) behind(shape *Shape, under []*Shape) Fill {
	if !shape.Style.Fill.Empty() {
		return shape.Style.Fill
	}
	for _, other := range slices.Backward(under) {
		bare := other.Style.Fill.Empty() && other.Table == nil && other.Pieces == nil && other.Kind != KindObject
		if bare || shape.Frame.fractionWithin(other.Frame) < 1-whole {
			continue
		}
		if other.covers(shape) {
			return other.Style.Fill
		}
		return Fill{}
	}
	return s.Background
}

// anyRun reports whether a test holds for some visible characters and the fill behind them.
func (s *Shape) anyRun(ground Fill, test func(Run, Fill) bool) bool {
	in := func(paragraphs []Paragraph, ground Fill) bool {
		for _, p := range paragraphs {
			at := 0
			for _, r := range p.Runs {
				at += r.Len
				if test(r, ground) && strings.TrimSpace(p.Text[at-r.Len:at]) != "" {
					return true
				}
			}
		}
		return false
	}
	if s.Table == nil {
		return in(s.Paragraphs, ground)
	}
	return slices.ContainsFunc(s.Table.Rows, func(row Row) bool {
		return slices.ContainsFunc(row.Cells, func(c Cell) bool {
			if c.Fill.Empty() {
				return in(c.Paragraphs, ground)
			}
			return in(c.Paragraphs, c.Fill)
		})
	})
}

func faint(r Run, ground Fill) bool {
	const leastAlpha = 13
	return !r.Decorated && (r.Color.A < leastAlpha || ground.solid() && nearly(r.Color, ground.Color))
}

func nearly(a, b color.NRGBA) bool {
	const step = 10
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= step
}

// Labels says why an audience would miss some shapes, any of which may be nil.
func Labels(hidden bool, shapes ...*Shape) []string {
	flags := []string{}
	if hidden {
		flags = append(flags, LabelHidden)
	}
	for _, s := range shapes {
		flags = append(flags, s.labels()...)
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// HiddenOrShown is "hidden" or "shown".
func HiddenOrShown(hidden bool) string {
	if hidden {
		return "hidden"
	}
	return "shown"
}
