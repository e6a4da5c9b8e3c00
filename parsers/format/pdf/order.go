package pdf

import (
	"cmp"
	"slices"
)

// A band is lines between two gaps that cross the page, by their place in the drawing order.
type band struct {
	lines       []int
	first, last int
	bottom      float64
}

// inReadingOrder sorts a page's bands from top to bottom, as when a footer is drawn
// first. Bands that are drawn by turns are columns, and keep the order of drawing,
// which tells a column from a table better than any measurement does.
func inReadingOrder(lines []line) []line {
	var upright []int
	var others []line
	boxes := make([]box, len(lines))
	for i, l := range lines {
		if boxes[i] = l[0].box.union(l[len(l)-1].box); l[0].of.upright {
			upright = append(upright, i)
		} else {
			others = append(others, l)
		}
	}
	if len(others) >= len(upright) {
		return lines
	}
	slices.SortStableFunc(upright, func(a, b int) int { return cmp.Compare(boxes[b].top, boxes[a].top) })
	var bands []band
	for _, i := range upright {
		if n := len(bands) - 1; n >= 0 && boxes[i].top >= bands[n].bottom {
			bands[n].absorb(band{[]int{i}, i, i, boxes[i].bottom})
		} else {
			bands = append(bands, band{[]int{i}, i, i, boxes[i].bottom})
		}
	}
	var merged []band
	for _, b := range bands {
		for {
			from := slices.IndexFunc(merged, func(m band) bool { return m.first < b.last && b.first < m.last })
			if from < 0 {
				break
			}
			rest := append(slices.Clone(merged[from+1:]), b)
			b, merged = merged[from], merged[:from]
			for _, m := range rest {
				b.absorb(m)
			}
		}
		merged = append(merged, b)
	}
	ordered := make([]line, 0, len(lines))
	for _, b := range merged {
		slices.Sort(b.lines)
		for _, i := range b.lines {
			ordered = append(ordered, lines[i])
		}
	}
	return append(ordered, others...)
}

func (b *band) absorb(other band) {
	b.lines = append(b.lines, other.lines...)
	b.first, b.last, b.bottom = min(b.first, other.first), max(b.last, other.last), min(b.bottom, other.bottom)
}
