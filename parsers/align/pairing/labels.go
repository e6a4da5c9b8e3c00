package pairing

import "slices"

// heading returns the row that labels the columns, or None.
func (t *Table) heading() int {
	const top = 12
	widest := 0
	for i := range min(t.height(), top) {
		widest = max(widest, len(t.row(i)))
	}
	for i := range min(t.height()-1, top) {
		if len(t.row(i))*2 > widest {
			if t.isHeading(i) {
				return i
			}
			break
		}
	}
	return None
}

// isHeading reports whether a row has no figures but years, or numbers that count from 1.
func (t *Table) isHeading(i int) bool {
	labels, counted := 0, 0
	for _, e := range t.row(i) {
		switch c := t.Content(i, int(e.Col)); {
		case c.Kind == Other:
			continue
		case c.Kind != Figure || c.year():
		case c.Number == float64(counted+1):
			counted++
		default:
			return false
		}
		labels++
	}
	return labels >= 2 && labels*2 > len(t.row(i)) && (counted == 0 || counted > 2)
}

// headsMost reports whether no other table starts in the upper half of the rows below a heading.
func (t *Table) headsMost(heading int) bool {
	for i := heading + 3; i <= (heading+t.height())/2; i++ {
		if len(t.row(i-1)) == 0 && t.isHeading(i) && !slices.Equal(t.row(i)[1:], t.row(heading)[1:]) {
			return false
		}
	}
	return true
}

// sampleRows is how many rows show what a column is.
const sampleRows = 256

// A column is what the first rows below a heading have in one.
type column struct {
	kind     Kind
	contents []Content
}

func (t *Table) column(heading, col int) (c column) {
	var kinds [Figure + 1]int
	years := 0
	for i := heading + 1; i < min(t.height(), heading+1+sampleRows); i++ {
		if keyAt(t.row(i), int32(col)) != 0 {
			content := t.Content(i, col)
			c.contents = append(c.contents, content)
			kinds[content.Kind]++
			if content.year() {
				years++
			}
		}
	}
	c.kind = Kind(slices.Index(kinds[:], slices.Max(kinds[:])))
	// A row of totals may stand among numbers.
	c.contents = slices.DeleteFunc(c.contents, func(content Content) bool { return c.kind == Figure && content.Kind != Figure })
	if c.kind == Figure && years == kinds[Figure] {
		c.kind = Date
	}
	return c
}

// counts reports whether a column numbers its rows from 0 or 1, as "3" or "Step 3" does.
func (c column) counts() bool {
	numbered := slices.DeleteFunc(slices.Clone(c.contents), func(content Content) bool { return !content.Numbered })
	for i, content := range numbered {
		if content.Number != numbered[0].Number+float64(i) {
			return false
		}
	}
	return len(numbered)*2 > len(c.contents) && (numbered[0].Number == 0 || numbered[0].Number == 1)
}

// identifies reports whether a column's figures look like labels: whole numbers that rise or,
// under a heading, are codes of one length.
func (c column) identifies(headed bool) bool {
	rises, alike := true, headed
	digits := func(x float64) (n int) {
		for ; x >= 1; x /= 10 {
			n++
		}
		return n
	}
	for i, content := range c.contents {
		if !content.whole() {
			return false
		}
		rises = rises && (i == 0 || content.Number > c.contents[i-1].Number)
		alike = alike && content.Number >= 100 && digits(content.Number) == digits(c.contents[0].Number)
	}
	return len(c.contents) > 2 && (rises || alike)
}

// labelOf sums up a row's cells in some columns. It is 0 if they are empty.
func labelOf(row []Entry, cols []int) (label uint64) {
	for i, col := range cols {
		if key := keyAt(row, int32(col)); key != 0 && key.weight() == 1 {
			label += Mix(uint64(i)<<32 | uint64(key))
		}
	}
	return label
}

// tellsApart reports whether few rows share their label. Tables that stand under each other may repeat theirs.
func (t *Table) tellsApart(heading int, cols []int) bool {
	seen, labelled, repeated := map[uint64]bool{}, 0, 0
	for i := heading + 1; i < min(t.height(), heading+1+sampleRows); i++ {
		if len(t.row(i)) == 0 && len(seen) > 2 {
			clear(seen)
		} else if label := labelOf(t.row(i), cols); label != 0 {
			labelled++
			if seen[label] {
				repeated++
			}
			seen[label] = true
		}
	}
	return labelled >= 2 && repeated*4 <= labelled
}

// labelColumns returns the columns, before the figures, that tell the rows apart: one of words or else
// of dates, several together, or one of numbers. If that only counts the rows, counter is set.
func (t *Table) labelColumns(heading int) (cols []int, counter bool) {
	const most = 4
	var words, dates, numbers []int
	for col, met := 0, 0; col < t.Width && met < most; col++ {
		if !t.filled(col) {
			continue
		}
		met++
		c := t.column(heading, col)
		if c.kind == Figure && met > 1 {
			break
		}
		switch counts := c.counts(); {
		case met == 1 && (counts || c.kind == Figure && c.identifies(heading != None)):
			numbers, counter = []int{col}, counts
		case c.kind == Words:
			words = append(words, col)
		case c.kind == Date:
			dates = append(dates, col)
		}
	}
	all := slices.Concat(words, dates)
	for _, col := range all {
		if t.tellsApart(heading, []int{col}) {
			return []int{col}, false
		}
	}
	switch slices.Sort(all); {
	case len(all) > 1 && t.tellsApart(heading, all):
		return all, false
	case numbers != nil && t.tellsApart(heading, numbers):
		return numbers, counter
	}
	return t.laterLabels(heading), false
}

// laterLabels returns the first column of words that tells the rows apart, even after figures, or nil.
func (t *Table) laterLabels(heading int) []int {
	const most = 12
	for col := range min(t.Width, most) {
		if t.filled(col) && t.column(heading, col).kind == Words && t.tellsApart(heading, []int{col}) {
			return []int{col}
		}
	}
	return nil
}

// filled is false for a margin, or a column with only the titles of sections.
func (t *Table) filled(col int) bool { return t.counts[col]*4 >= min(t.mostCells, 2*sampleRows) }
