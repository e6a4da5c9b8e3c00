package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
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
		own := make([]line, len(b.lines))
		for i, at := range b.lines {
			own[i] = lines[at]
		}
		ordered = append(ordered, acrossColumns(own)...)
	}
	return append(ordered, others...)
}

func (b *band) absorb(other band) {
	b.lines = append(b.lines, other.lines...)
	b.first, b.last, b.bottom = min(b.first, other.first), max(b.last, other.last), min(b.bottom, other.bottom)
}

// acrossColumns joins the lines of a band into rows if it is a table that was drawn a column at a time.
// That is told from columns of prose by short lines, with figures beside them on the same baselines.
func acrossColumns(lines []line) []line {
	const mostWords, hair = 5, 0.2
	if len(lines) < 4 {
		return lines
	}
	words := 0
	for _, l := range lines {
		if l[0].turn != 0 {
			return lines
		}
		words += 1 + strings.Count(l.text(), " ")
	}
	if words > mostWords*len(lines) {
		return lines
	}
	var rows [][]line
	for _, l := range slices.SortedStableFunc(slices.Values(lines), func(a, b line) int { return cmp.Compare(b[0].of.baseline, a[0].of.baseline) }) {
		if n := len(rows) - 1; n >= 0 && rows[n][0][0].of.baseline-l[0].of.baseline < hair*l[0].size {
			rows[n] = append(rows[n], l)
		} else {
			rows = append(rows, []line{l})
		}
	}
	withFigures := 0
	for _, r := range rows {
		slices.SortStableFunc(r, func(a, b line) int { return cmp.Compare(a[0].box.left, b[0].box.left) })
		if slices.ContainsFunc(r[1:], line.isFigure) {
			withFigures++
		}
	}
	if withFigures < 2 || 2*withFigures < len(rows) {
		return lines
	}
	joined := make([]line, len(rows))
	for i, r := range rows {
		for _, l := range r {
			l[0].space = " "
		}
		joined[i] = slices.Concat(r...)
	}
	return joined
}

// isFigure allows for the letters of a currency or a unit.
func (l line) isFigure() bool {
	const mostLetters = 3
	text := l.text()
	letters := slices.DeleteFunc([]rune(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(letters) <= mostLetters && strings.ContainsFunc(text, unicode.IsDigit)
}
