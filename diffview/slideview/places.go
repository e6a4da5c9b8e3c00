package slideview

import (
	"slices"
	"strings"

	"docket/diffview/view"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// A listedShapes says which of a slide's shapes are listed.
type listedShapes struct {
	shapes []bool
	// folded counts those that the fold's row stands for.
	folded int
}

// plain reports whether a shape has nothing to show but that it exists.
func plain(slide *deckdiff.SlideDiff, s *deckdiff.ShapeDiff) bool {
	if s.Unseen || s.Op != "" && slide.Both() || s.Shape().HasText() || len(s.Facts) > 0 {
		return false
	}
	switch s.Shape().Kind {
	case deck.KindChart, deck.KindPicture, deck.KindObject, deck.KindSmartArt, deck.KindTable:
		return false
	}
	return true
}

// automatic shapes are on most slides, and not worth a fold.
func automatic(s *deckdiff.ShapeDiff) bool {
	return s.Shape().Kind == deck.KindNumber || s.Shape().Kind == deck.KindDate
}

func changed(s *deckdiff.ShapeDiff) bool { return s.Op != "" || s.Unseen }

// hasChangedShapes reports whether some of the shapes on a slide changed, and so the rest are folded.
func hasChangedShapes(slide *deckdiff.SlideDiff) bool {
	return slide.Both() && slices.ContainsFunc(slide.Shapes, changed)
}

// fold leaves only the changed shapes of a busy slide. Of another it leaves out plain
// shapes, but keeps a group around any that is listed.
func fold(slide *deckdiff.SlideDiff) listedShapes {
	s := listedShapes{shapes: make([]bool, len(slide.Shapes))}
	depthOfNext, busy := 0, hasChangedShapes(slide)
	for i, shape := range slices.Backward(slide.Shapes) {
		s.shapes[i] = pick(busy, changed(shape), !plain(slide, shape) || depthOfNext > shape.Depth)
		if s.shapes[i] {
			depthOfNext = shape.Depth
		} else if !automatic(shape) {
			s.folded++
		}
	}
	return s
}

func (v *slideView) showing(index int) listedShapes {
	slide := v.diff.Slides[index]
	s := fold(slide)
	if v.unfolded[index] || v.source || v.paneSplit == onlyWords {
		s.folded = 0
		for i, shape := range slide.Shapes {
			s.shapes[i] = s.shapes[i] || v.unfolded[index] || !automatic(shape)
		}
	}
	return s
}

// Unfold opens the fold under the cursor. Elsewhere it goes round three balances: both
// drawings and words, large drawings, and words alone with nothing folded.
func (v *slideView) Unfold() error {
	if v.empty() {
		return view.ErrNothingFolded
	}
	slide := v.diff.Slides[v.cursor.slide]
	switch {
	case v.cursor.block == len(slide.Shapes):
		v.unfolded[v.cursor.slide] = true
		v.cursor.block = slices.Index(fold(slide).shapes, false)
	case v.paneSplit != onlyWords:
		v.paneSplit++
	default:
		v.paneSplit = balanced
		clear(v.unfolded)
		if v.cursor.block != heading && !v.showing(v.cursor.slide).shapes[v.cursor.block] {
			v.cursor = position{v.cursor.slide, heading, 0}
		}
	}
	v.cached, v.lost = nil, true
	return nil
}

// jumpAndUnfold jumps to a position, and unfolds it if it is folded.
func (v *slideView) jumpAndUnfold(p position) {
	if p.block != heading && !v.showing(p.slide).shapes[p.block] {
		v.unfolded[p.slide], v.cached = true, nil
	}
	v.jump(p)
}

func (v *slideView) Select(on bool) {
	v.selected, v.highlighted = nil, nil
	if start := v.cursor; on {
		v.selected = &start
	}
}

// Cursor gives, for a range, the smallest place that holds all of it.
func (v *slideView) Cursor() view.Anchor {
	at := v.cursor
	if v.empty() || v.selected != nil && v.selected.slide != at.slide {
		return view.Anchor{Old: v.diff.After == nil}
	}
	slide := v.diff.Slides[at.slide]
	if at.block == heading || at.block == len(slide.Shapes) || v.selected != nil && v.selected.block != at.block {
		return view.Anchor{Locator: slide.Slide().Locator(), Old: slide.After == nil}
	}
	shape := slide.Shapes[at.block]
	return view.Anchor{Locator: slide.Place(shape).Locator(), Old: shape.After == nil}
}

// find returns the blocks of a place: a whole slide, a group with its shapes, or one shape.
func (v *slideView) find(a view.Anchor) (stretch, bool) {
	version := v.diff.After
	if a.Old {
		version = v.diff.Before
	}
	if version == nil {
		return stretch{}, false
	}
	place, err := version.Find(a.Locator)
	if err != nil {
		return stretch{}, false
	}
	i := slices.IndexFunc(v.diff.Slides, func(s *deckdiff.SlideDiff) bool { return s.Before == place.Slide || s.After == place.Slide })
	shapes := v.diff.Slides[i].Shapes
	if place.Shape == nil {
		return stretch{position{i, heading, 0}, position{i, len(shapes), 0}}, true
	}
	first := slices.IndexFunc(shapes, func(s *deckdiff.ShapeDiff) bool { return s.Before == place.Shape || s.After == place.Shape })
	last := first
	for last+1 < len(shapes) && shapes[last+1].Depth > shapes[first].Depth {
		last++
	}
	return stretch{position{i, first, 0}, position{i, last, 0}}, true
}

func (v *slideView) GoTo(a view.Anchor) bool {
	if a.Locator == "" {
		v.highlighted = nil
		v.enter(0)
		return true
	}
	found, ok := v.find(a)
	if ok {
		v.selected, v.highlighted = nil, &found
		v.jumpAndUnfold(found.from)
	}
	return ok
}

func (v *slideView) Mark(anchors []view.Anchor) {
	v.commented, v.commentedSlides = map[position]bool{}, map[int]bool{}
	for _, a := range anchors {
		if found, ok := v.find(a); ok {
			v.commented[found.from], v.commentedSlides[found.from.slide] = true, true
		}
	}
}

func (v *slideView) Search(query string, backward bool) bool {
	if query != v.query {
		v.query, v.cached, v.lost = query, nil, true
	}
	if query == "" {
		return false
	}
	matches := v.matches(strings.ToLower(query))
	if len(matches) == 0 {
		return false
	}
	i, here := slices.BinarySearchFunc(matches, v.cursor, position.compare)
	if backward {
		i += len(matches) - 1
	} else if here {
		i++
	}
	v.jumpAndUnfold(matches[i%len(matches)])
	return true
}

func (v *slideView) matches(query string) []position {
	var found []position
	has := func(p piece) bool { return !p.remark && strings.Contains(strings.ToLower(p.text), query) }
	for i, slide := range v.diff.Slides {
		for block, shape := range slide.Shapes {
			for k, part := range partsOf(shape) {
				if slices.ContainsFunc(part.before, has) || slices.ContainsFunc(part.after, has) {
					found = append(found, position{i, block, k})
				}
			}
		}
	}
	return found
}
