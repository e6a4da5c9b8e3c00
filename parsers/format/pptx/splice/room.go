package splice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

// A room is where a new shape goes.
type room struct {
	deck.Frame
	// takes is the empty placeholder whose place it is, or nil.
	takes *deck.Shape
}

// roomFor is the box that an operation gives. What that leaves open is taken from an empty
// placeholder, or else from the largest space that is free. least is the height that the shape needs.
func (d *draft) roomFor(op ops.Op, at place, least float64) (r room, err error) {
	p, kinds := d.part(at.slide.part), map[string]string{ops.WhatPicture: "pic", ops.WhatTable: "tbl", ops.WhatChart: "chart"}
	for _, shape := range at.Slide.Shapes {
		kind := placeholderOf(p.element(shape)).Attr("type")
		fits := kinds[op.What] != "" && (kind == "" || kind == "obj" || kind == kinds[op.What])
		if shape.Kind == deck.KindContent && shape.Placed && !shape.HasText() && fits && op.Box == nil {
			return room{shape.Frame, shape}, nil
		}
	}
	r.Frame = freeSpace(at.Slide, least)
	if op.Box == nil || op.Box.X == nil || op.Box.Y == nil {
		if r.Width == 0 {
			return r, fmt.Errorf(`%s has no room for it. Give "box", as in {"x":2,"y":4,"width":12,"height":8}, in centimetres on a slide of %s`,
				at.Locator(), deck.Frame{Width: at.Slide.Size.X, Height: at.Slide.Size.Y}.SizeText())
		}
	} else {
		size := at.Slide.Size
		r.Width = max(size.X*(1-margin)-*op.Box.X*pointsPerCentimetre, size.X*margin)
		r.Height = max(size.Y*(1-2*margin)-*op.Box.Y*pointsPerCentimetre, least)
	}
	r.Frame, err = boxed(r.Frame, op.Box)
	return r, err
}

// freeSpace is the largest frame of some height within a slide's margins that nothing stands in, or the zero Frame.
func freeSpace(s *deck.Slide, least float64) (best deck.Frame) {
	const gap, narrowest, most = 10, 140, 60
	left, right, top, bottom := s.Size.X*margin, s.Size.X*(1-margin), s.Size.Y*margin, s.Size.Y*(1-1.5*margin)
	var taken []deck.Frame
	shapes := slices.Clone(s.Shapes)
	for _, t := range s.ShownTemplates {
		shapes = append(shapes, t.Shapes...)
	}
	for _, shape := range shapes {
		f := shape.Frame.Bounds()
		backdrop := f.Width*f.Height > s.Size.X*s.Size.Y/2 && !shape.HasText() && !shape.Placeholder && shape.Kind != deck.KindGroup
		if !shape.Placed || shape.Hidden || backdrop {
			continue
		}
		if shape.Kind == deck.KindTitle {
			if f.X > 0 && f.X < s.Size.X/4 {
				left, right = f.X, s.Size.X-f.X
			}
			if f.Y < s.Size.Y/4 {
				top = f.Y
			}
		}
		if shape.Kind == deck.KindContent && shape.HasText() && shape.Style.Anchor == deck.Start {
			f.Height = min(f.Height, textHeight(shape.Paragraphs, f.Width))
		}
		taken = append(taken, deck.Frame{X: f.X - gap, Y: f.Y - gap, Width: f.Width + 2*gap, Height: f.Height + 2*gap})
	}
	lefts, tops := []float64{left}, []float64{top}
	for _, f := range taken[:min(len(taken), most)] {
		lefts, tops = append(lefts, max(left, f.X+f.Width)), append(tops, max(top, f.Y+f.Height))
	}
	slices.SortFunc(taken, func(a, b deck.Frame) int { return cmp.Compare(a.Y, b.Y) })
	for _, x := range lefts {
		for _, y := range tops {
			end := right
			consider := func(foot float64) {
				if f := (deck.Frame{X: x, Y: y, Width: end - x, Height: min(foot, bottom) - y}); f.Width >= narrowest && f.Height >= least && f.Width*f.Height > best.Width*best.Height {
					best = f
				}
			}
			for _, f := range taken {
				if f.Y+f.Height > y && f.X+f.Width > x && f.X < end {
					consider(f.Y)
					end = f.X
				}
			}
			consider(bottom)
		}
	}
	return best
}

// textHeight is a generous guess at the height of some paragraphs in a box of some width.
func textHeight(paragraphs []deck.Paragraph, width float64) float64 {
	height := 8.0
	for _, p := range paragraphs {
		size := 18.0
		if len(p.Runs) > 0 && p.Runs[0].Size > 0 {
			size = float64(p.Runs[0].Size)
		}
		for line := range strings.SplitSeq(p.Text, "\n") {
			height += 1.2 * size * max(1, math.Ceil(float64(utf8.RuneCountInString(line))*size*0.55/max(width-14, size)))
		}
		if p.Bullet != "" {
			height += size / 2
		}
	}
	return height
}
