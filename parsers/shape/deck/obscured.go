package deck

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/hidden"
)

// Labels of records, which are also flags of changes.
const (
	LabelHidden   = hidden.Label
	LabelOffSlide = "off-slide"
)

// maxLayers bounds how many shapes behind or before another are looked at.
const maxLayers = 256

// Visibility is "shown", "hidden" or why the shape cannot be seen.
func (s *Shape) Visibility() string {
	switch {
	case s.Obscured == "" || s.Hidden:
		return HiddenOrShown(s.Hidden)
	case s.Obscured == hidden.OffPage:
		return "off the slide"
	case s.Partly:
		return "in part " + string(s.Obscured)
	}
	return string(s.Obscured)
}

func (s *Shape) labels() []string {
	switch {
	case s == nil:
	case s.Obscured == hidden.OffPage && !s.Hidden:
		return []string{LabelHidden, LabelOffSlide}
	case s.Hidden || s.Obscured != "":
		return []string{LabelHidden}
	}
	return nil
}

// FindObscured sets Obscured on each shape, as the last step of building a slide. Where
// it cannot tell, as with text on a picture, it takes the text to be seen.
func (s *Slide) FindObscured() {
	layers := slices.Collect(s.Layers())
	i := len(layers)
	for shape := range s.Walk() {
		if shape.drawn() {
			i--
		}
	}
	for shape := range s.Walk() {
		switch {
		case shape.drawn():
			s.judge(shape, layers[max(0, i-maxLayers):i], layers[i+1:min(len(layers), i+maxLayers)])
			i++
		case !shape.Hidden && shape.Kind != KindGroup:
			s.judge(shape, nil, nil)
		}
	}
}

func (s *Slide) judge(shape *Shape, under, over []*Shape) {
	page := Frame{Width: s.Size.X, Height: s.Size.Y}
	if shape.Kind == KindChart || shape.Kind == KindSmartArt || !shape.HasText() {
		switch share := shape.Frame.fractionWithin(page); {
		case !shape.Placed || shape.Animated:
		case shape.HasText():
			shape.Obscured = cmp.Or(hidden.OnPage(share), hidden.InRoom(0, shape.Frame.Width, shape.Frame.Height), covered(shape.Frame, over))
		case shape.Kind == KindPicture && share == 0:
			shape.Obscured = hidden.OffPage
		}
		return
	}
	seen := false
	for _, p := range shape.patches() {
		var whole hidden.Reason
		if p.merged {
			whole = hidden.Covered
		} else if shape.Placed {
			whole = hidden.OnPage(p.fractionWithin(page))
			seen = seen || whole != "" && s.runsOff(p)
		}
		if whole == "" && shape.Placed && !shape.Animated {
			whole = cmp.Or(covered(p.Frame, over), covered(shape.Frame, over))
		}
		var behind []color.NRGBA
		if shape.Placed || !p.fill.Empty() {
			behind = s.behind(p, under)
		}
		for _, paragraph := range p.paragraphs {
			for _, r := range paragraph.Runs {
				if strings.TrimSpace(r.Plain) == "" {
					continue
				}
				why := cmp.Or(whole, r.why(behind))
				if shape.Placed {
					why = cmp.Or(why, hidden.InRoom(float64(r.Size), p.room.X, p.room.Y))
				}
				shape.Obscured, seen = cmp.Or(shape.Obscured, why), seen || why == ""
			}
		}
	}
	shape.Partly = seen && shape.Obscured != ""
}

// runsOff reports whether some text starts on the slide, and is only too long for it.
func (s *Slide) runsOff(p patch) bool {
	return p.X >= 0 && p.Y >= 0 && p.X+p.Width <= s.Size.X && p.Y < s.Size.Y*0.9
}

func (r Run) why(behind []color.NRGBA) hidden.Reason {
	if r.Face == nil {
		return ""
	}
	if r.Face.Highlight.A == 255 {
		behind = []color.NRGBA{r.Face.Highlight}
	}
	return hidden.Text{Size: float64(r.Size), Spacing: r.Face.Spacing, Inks: r.Face.Inks, Behind: behind}.Why()
}

// Covered reports whether the text of one of the slide's layers is behind others, all through the show.
func Covered(layers []*Shape, i int) bool {
	area := layers[i].Frame
	if layers[i].Table == nil {
		area = layers[i].textFrame()
	}
	over := layers[i+1 : min(len(layers), i+maxLayers)]
	return !layers[i].Animated && (covered(area, over) != "" || covered(layers[i].Frame, over) != "")
}

// covered judges an area by all the shapes in front of it together.
func covered(area Frame, over []*Shape) hidden.Reason {
	var covers, strokes []*Shape
	add := func(s *Shape) {
		if s.strokeMayCover(area) {
			strokes = append(strokes, s)
		}
		if !s.Style.Fill.Empty() && s.Style.Form.fillsOutline() && s.Frame.Overlaps(area) {
			covers = append(covers, s)
		}
	}
	for _, s := range over {
		if s.Animated {
			continue
		}
		add(s)
		for _, piece := range s.Pieces {
			add(piece)
		}
	}
	share := func() float64 {
		return area.share(func(p Point) bool {
			return slices.ContainsFunc(covers, func(s *Shape) bool { return s.holds(p) }) || slices.ContainsFunc(strokes, func(s *Shape) bool { return s.strokeHolds(p) })
		})
	}
	// Only a picture that would hide the area is worth decoding.
	if covers == nil && strokes == nil || hidden.Under(share()) == "" {
		return ""
	}
	covers = slices.DeleteFunc(covers, func(s *Shape) bool { return !s.Style.Fill.opaque() })
	return hidden.Under(share())
}

// nearlyOpaque is the least alpha through which nothing can be read.
const nearlyOpaque = 242

func (f Fill) opaque() bool {
	if f.Image != nil {
		return !f.Unknown && f.Image.opaque()
	}
	return !f.Unknown && f.Color.A >= nearlyOpaque && !slices.ContainsFunc(f.Blend, func(c color.NRGBA) bool { return c.A < nearlyOpaque })
}

// behind has the colours under some text, at its ends and its middle. It is nil if one is not known.
func (s *Slide) behind(p patch, under []*Shape) (colours []color.NRGBA) {
	var near []*Shape
	for _, other := range slices.Backward(under) {
		if (!other.Style.Fill.Empty() || other.content()) && other.Frame.Overlaps(p.Frame) {
			near = append(near, other)
		}
	}
	for _, across := range []float64{0.5, 0.1, 0.9} {
		at, stack := p.At(Point{across, 0.5}), []Fill{p.fill}
		for _, other := range near {
			switch {
			case !other.holds(at):
			case other.content() || other.Animated || !other.Style.Form.fillsOutline():
				stack = append(stack, Fill{Unknown: true})
			default:
				stack = append(stack, other.Style.Fill)
			}
		}
		found := through(append(stack, s.Background))
		if found == nil {
			return nil
		}
		if colours = append(colours, found...); near == nil {
			break
		}
	}
	return colours
}

// through has the colours that some fills come to, the first of which is in front.
func through(stack []Fill) []color.NRGBA {
	if len(stack) == 0 {
		return []color.NRGBA{hidden.Paper}
	}
	top := stack[0]
	if top.Unknown || top.Image != nil {
		return nil
	}
	own := top.Blend
	if own == nil {
		own = []color.NRGBA{top.Color}
	}
	if !slices.ContainsFunc(own, func(c color.NRGBA) bool { return c.A < 255 }) {
		return own
	}
	const mostColours = 16
	var colours []color.NRGBA
	for _, under := range through(stack[1:]) {
		for _, c := range own {
			colours = append(colours, hidden.Over(c, under))
		}
	}
	if len(colours) > mostColours {
		return nil
	}
	return colours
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
