package slideview

import (
	"slices"
	"sort"
)

// changedParts lists, in order, the stops on headings and each part that changed.
// To see that a slide is removed is to have seen that change.
func (v *slideView) changedParts() []position {
	if v.changed != nil {
		return v.changed
	}
	v.changed = []position{}
	for i, slide := range v.diff.Slides {
		if _, stop := slices.BinarySearchFunc(v.stops, position{i, heading, 0}, position.compare); stop {
			v.changed = append(v.changed, position{i, heading, 0})
		}
		for block, shape := range slide.Shapes {
			if slide.After == nil || slide.Both() && shape.Op == "" || plain(slide, shape) {
				continue
			}
			for k, part := range partsOf(shape) {
				if part.op != "" && (slide.Both() || !automatic(shape)) {
					v.changed = append(v.changed, position{i, block, k})
				}
			}
		}
	}
	return v.changed
}

// rowsOf returns the rows of a part.
func (p *page) rowsOf(at position) (from, to int) {
	from, end := p.extent(at.block)
	skip := sort.Search(end-from, func(i int) bool { return p.rows[from+i].part >= at.part })
	length := sort.Search(end-from, func(i int) bool { return p.rows[from+i].part > at.part })
	return from + skip, from + length
}

// noteDrawn tallies a row of a page.
func (v *slideView) noteDrawn(p *page, row int) {
	at := position{p.slide, p.rows[row].block, p.rows[row].part}
	if _, changed := slices.BinarySearchFunc(v.changedParts(), at, position.compare); changed {
		from, to := p.rowsOf(at)
		v.shown.Draw(at, row == from, row == to-1)
	}
}

func (v *slideView) Unshown() (int, string) { return v.shown.Left(), "change" }

func (v *slideView) ToUnshown() bool {
	at, begun, found := v.shown.Next()
	if !found {
		return false
	}
	goesOn := begun && v.cursor == at
	if !goesOn {
		v.jumpAndUnfold(at)
	}
	p := v.page()
	from, to := p.rowsOf(at)
	if below := v.top + v.pageRows(); goesOn && below > from && below < to {
		from = below
	}
	v.top = max(0, min(from, len(p.rows)-v.pageRows()))
	return true
}
