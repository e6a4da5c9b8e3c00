package grid

import "docket/parsers/sheet/formula"

// Without returns the parts of some areas that lie in none of some others. It reports false if there are too many to tell.
func Without(areas, others []formula.Area) (left []formula.Area, ok bool) {
	budget := 1 << 22
	for _, other := range others {
		if budget -= len(areas); budget < 0 {
			return nil, false
		}
		left = nil
		for _, a := range areas {
			left = appendWithout(left, a, other)
		}
		areas = left
	}
	return areas, true
}

func appendWithout(to []formula.Area, a, cut formula.Area) []formula.Area {
	if !a.Meets(cut) {
		return append(to, a)
	}
	top, bottom := max(a.Top, cut.Top), min(a.Bottom, cut.Bottom)
	for _, part := range [...]formula.Area{
		{Top: a.Top, Bottom: top - 1, Left: a.Left, Right: a.Right},
		{Top: top, Bottom: bottom, Left: a.Left, Right: cut.Left - 1},
		{Top: top, Bottom: bottom, Left: cut.Right + 1, Right: a.Right},
		{Top: bottom + 1, Bottom: a.Bottom, Left: a.Left, Right: a.Right},
	} {
		if part.Top <= part.Bottom && part.Left <= part.Right {
			to = append(to, part)
		}
	}
	return to
}
