package slideview

import (
	"slices"

	"docket/diffview/view"
	"docket/parsers/shape/deck/deckdiff"
)

// stops lists each slide that is added, removed, moved, hidden or shown, each run
// of changed paragraphs or rows, each slide with content that was not compared, and the
// first slide that a changed template reaches. If there are none, it lists the slides whose look changed.
func stops(d *deckdiff.Diff) []position {
	var found, looks []position
	reached := map[string]bool{}
	for i, s := range d.Slides {
		known := len(reached)
		for _, name := range s.ChangedTemplateNames {
			reached[name] = true
		}
		if !s.Both() || s.Moved || s.HiddenChanged() || s.LayoutChanged() || s.Effects != nil || s.Altered && !s.Edited() || len(reached) > known {
			found = append(found, position{i, heading, 0})
		} else if len(s.Unseen) > 0 {
			looks = append(looks, position{i, heading, 0})
		}
		for block, shape := range s.Shapes {
			if !s.Both() || shape.Op == "" {
				continue
			}
			parts := partsOf(shape)
			for k, part := range parts {
				if part.op != "" && (k == 0 || parts[k-1].op == "") {
					found = append(found, position{i, block, k})
				}
			}
		}
	}
	if len(found) == 0 {
		return looks
	}
	return found
}

// stopFrom is the index of the first stop at or after a position.
func (v *slideView) stopFrom(p position) int {
	i, _ := slices.BinarySearchFunc(v.stops, p, position.compare)
	return i
}

func (v *slideView) Position() (change, total int) {
	next := v.cursor
	next.part++
	return v.stopFrom(next), len(v.stops)
}

func (v *slideView) jump(p position) { v.cursor, v.lost = p, true }

func (v *slideView) Move(m view.Motion) bool {
	if v.empty() {
		return false
	}
	v.page()
	cursor, top := v.cursor, v.top
	last := len(v.diff.Slides) - 1
	switch m {
	case view.Down:
		v.down()
	case view.Up:
		v.up()
	case view.HalfPageDown:
		v.halfPage(v.down, 1)
	case view.HalfPageUp:
		v.halfPage(v.up, -1)
	case view.Top:
		v.jump(position{0, heading, 0})
		v.page()
		v.top = 0
	case view.Bottom:
		v.enterFromBelow(last)
	case view.Left, view.PrevSection:
		if cursor.slide > 0 {
			v.enter(cursor.slide - 1)
		}
	case view.Right, view.NextSection:
		if cursor.slide < last {
			v.enter(cursor.slide + 1)
		}
	case view.NextChange:
		if i, _ := v.Position(); i < len(v.stops) {
			v.jump(v.stops[i])
		}
	case view.PrevChange:
		if i := v.stopFrom(cursor); i > 0 {
			v.jump(v.stops[i-1])
		}
	}
	v.page()
	return v.cursor != cursor || v.top != top
}

func (v *slideView) enter(slide int) { v.jump(position{slide, heading, 0}) }

func (v *slideView) enterFromBelow(slide int) {
	v.enter(slide)
	p := v.page()
	v.top = max(0, len(p.rows)-v.pageRows())
	v.landOn(p, len(p.rows)-1)
}

// landOn puts the cursor on a row and scrolls no further than it must. In a block
// that fits the pane, the cursor takes the first change.
func (v *slideView) landOn(p *page, row int) {
	v.cursor = position{p.slide, p.rows[row].block, p.rows[row].part}
	from, to := p.extent(v.cursor.block)
	if to-from > v.pageRows() {
		v.top = max(min(v.top, row), row+1-v.pageRows())
		return
	}
	v.jump(v.cursor.start())
	if i := v.stopFrom(v.cursor); i < len(v.stops) && v.stops[i].start() == v.cursor {
		v.cursor = v.stops[i]
	}
}

// down scrolls through a tall block before it leaves it.
func (v *slideView) down() {
	p := v.page()
	switch _, to := p.extent(v.cursor.block); {
	case to > v.top+v.pageRows():
		v.landOn(p, v.top+v.pageRows())
	case to < len(p.rows):
		if p.rows[to].spacer {
			to++
		}
		v.landOn(p, to)
	case v.cursor.slide+1 < len(v.diff.Slides):
		v.enter(v.cursor.slide + 1)
	}
}

func (v *slideView) up() {
	p := v.page()
	switch from, _ := p.extent(v.cursor.block); {
	case from < v.top:
		v.landOn(p, v.top-1)
	case from > 0:
		if p.rows[from-1].spacer {
			from--
		}
		v.landOn(p, from-1)
	case v.cursor.slide > 0:
		v.enterFromBelow(v.cursor.slide - 1)
	}
}

// halfPage takes steps until they add up to half a pane or reach another slide.
func (v *slideView) halfPage(step func(), direction int) {
	slide := v.cursor.slide
	for left := max(1, v.pageRows()/2); left > 0 && v.cursor.slide == slide; {
		block := v.cursor.block
		step()
		left--
		if from, to := v.page().extent(v.cursor.block); (v.cursor.block-block)*direction > 0 && to-from <= v.pageRows() {
			left -= to - from - 1
		}
	}
}

func (v *slideView) Click(x, y int) {
	if v.empty() || x < 0 || y < 0 || x >= v.width || y >= v.height {
		return
	}
	p := v.page()
	if y < v.stripRows() {
		if slide, ok := v.tabAt(x); ok {
			v.enter(slide)
		}
		return
	}
	y -= v.stripRows()
	if y < v.drawings.rows() {
		if block := v.drawings.shapeAt(v.diff.Slides[p.slide], v.cursorShape(), x, y); block >= 0 {
			v.jumpAndUnfold(position{p.slide, block, 0})
		}
	} else if row := v.top + y - v.drawings.rows(); row < len(p.rows) && !p.rows[row].spacer {
		v.landOn(p, row)
	}
}
