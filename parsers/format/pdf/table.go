package pdf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// These are in sizes of the text.
const (
	// leastGutter is wider than the spaces of justified text.
	leastGutter = 1
	// mostRowGap is the most that may lie between two rows of a table.
	mostRowGap = 3
)

const (
	cellSeparator = " | "
	// mostColumns bounds the empty cells that are spelled out.
	mostColumns = 128
	// mostLinesBetween is how many lines with one cell, as of wrapped text, may part two rows.
	mostLinesBetween = 8
)

var listMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^\pL\pN]|o|[(\[]?(?:\d{1,3}|\pL|[ivxIVX]{1,4})[.)\]]|\d{1,2}(?:\.\d{1,2}){2,}\.?)$`)
})

// A cell is words of a line that stand together.
type cell struct {
	box
	words  line
	column *column
}

// A row is a line as cells, from left to right. It has none if its words run in several ways.
type row []*cell

// A column is the width that some cells share.
type column struct {
	box
	cells []*cell
}

// written spells each line, and those of a table with a bar between each two columns.
func (s *scene) written(lines []line) []string {
	texts, rows := make([]string, len(lines)), make([]row, len(lines))
	for i, l := range lines {
		texts[i], rows[i] = l.text(), s.rowOf(l)
	}
	for i := 0; i < len(rows); i++ {
		table := tableAt(rows[i:])
		if columns := columnsOf(table); columns != nil {
			for j, r := range table {
				texts[i+j] = r.text(columns)
			}
		}
		i += max(0, len(table)-1)
	}
	return texts
}

func (s *scene) rowOf(l line) row {
	var r row
	cellOf := make(map[*word]*cell, len(l))
	for _, w := range l.leftToRight() {
		if len(r) == 0 || s.parted(r[len(r)-1].box, w) {
			r = append(r, &cell{box: w.upright()})
		}
		c := r[len(r)-1]
		c.box, cellOf[w] = c.union(w.upright()), c
	}
	if r == nil {
		return nil
	}
	for _, w := range l {
		cellOf[w].words = append(cellOf[w].words, w)
	}
	// A list's marker belongs to its item, and a currency's sign to the amount at the other side of its cell.
	for i := 0; i+1 < len(r) && len(r) <= 2*mostColumns; i++ {
		text := r[i].words.text()
		if sign := []rune(text); i == 0 && len(r) == 2 && listMarker().MatchString(text) || len(sign) == 1 && unicode.Is(unicode.Sc, sign[0]) {
			r[i+1].words[0].space = " "
			r[i].box, r[i].words = r[i].union(r[i+1].box), append(r[i].words, r[i+1].words...)
			r = slices.Delete(r, i+1, i+2)
		}
	}
	return r
}

// parted reports whether a wide gap or a rule stands between a cell and the next word.
func (s *scene) parted(before box, w *word) bool {
	b := w.upright()
	size, middle := max(w.size, b.height(), before.height()), (b.bottom+b.top)/2
	if gap := b.left - before.right; gap > leastGutter*size || gap < leastSpace*size {
		return gap > leastGutter*size
	}
	for p := range s.paints.touching(box{before.right, middle, b.left, middle}.turned((4 - w.turn) % 4)) {
		if rule := p.turned(w.turn); rule.left >= before.right && rule.right <= b.left && rule.height() >= size {
			return true
		}
	}
	return false
}

// tableAt returns the rows of the table that starts at the first, if one does.
func tableAt(rows []row) []row {
	if len(rows[0]) < 2 {
		return nil
	}
	end := 1
	for i := 1; i < len(rows) && i <= end+mostLinesBetween && len(rows[i]) > 0; i++ {
		above, next := rows[i-1][0], rows[i][0]
		size := max(above.height(), next.height())
		// The next cell of a row starts higher than the last line of one whose text is wrapped.
		gap := above.bottom - next.top
		if above.words[0].turn != next.words[0].turn || gap > mostRowGap*size || next.bottom > rows[0][0].top {
			break
		}
		if len(rows[i]) == 1 && spansColumns(next, rows[end-1]) {
			break
		}
		// A line of its own is the table's last only if it stands under a later column.
		if len(rows[i]) > 1 || i == end && next.left > rows[0][0].right && gap < size {
			end = i + 1
		}
	}
	return rows[:end]
}

func spansColumns(c *cell, above row) bool {
	under := 0
	for _, other := range above {
		if c.apart(other.box) < 0 {
			under++
		}
	}
	return under > 1
}

// columnsOf gives each cell its column, and returns them in the order of reading, or nil if the rows are no table.
func columnsOf(table []row) []*column {
	var columns []*column
	// The fullest rows come first, so that a cell across two columns does not join them.
	for _, r := range slices.SortedStableFunc(slices.Values(table), func(a, b row) int { return cmp.Compare(len(b), len(a)) }) {
		for i, c := range r {
			var met []*column
			for _, candidate := range columns {
				if c.apart(candidate.box) < 0 {
					met = append(met, candidate)
				}
			}
			if i > 0 && len(met) > 1 && met[0] == r[i-1].column {
				met = met[1:]
			}
			if met == nil {
				met = []*column{{box: c.box}}
				at, _ := slices.BinarySearchFunc(columns, c.left, func(k *column, left float64) int { return cmp.Compare(k.left, left) })
				if columns = slices.Insert(columns, at, met[0]); len(columns) > mostColumns {
					return nil
				}
			}
			if c.column = met[0]; len(met) == 1 {
				c.column.box = c.column.union(c.box)
			}
			c.column.cells = append(c.column.cells, c)
		}
	}
	if len(table) < 2 {
		return nil
	}
	columns = joinHeadings(columns, table[0])
	shared := slices.DeleteFunc(slices.Clone(columns), func(k *column) bool { return len(k.cells) < 2 })
	if len(shared) < 2 {
		return nil
	}
	if readFromTheRight(table) {
		slices.Reverse(columns)
	}
	return columns
}

// joinHeadings puts a heading with a column beside it that has none, as when
// it is at the left of its cell and the figures are at the right.
func joinHeadings(columns []*column, headings row) []*column {
	for _, h := range headings {
		if len(h.column.cells) > 1 || !strings.ContainsFunc(h.words.text(), unicode.IsLetter) {
			continue
		}
		at := slices.Index(columns, h.column)
		// The one on the right goes first: a heading at the left of its cell is nearer to the figures before it.
		for _, i := range [...]int{at + 1, at - 1} {
			if i >= 0 && i < len(columns) && h.column == columns[at] && !slices.ContainsFunc(headings, func(c *cell) bool { return c.column == columns[i] }) {
				h.column = columns[i]
			}
		}
		if h.column != columns[at] {
			h.column.cells = append(h.column.cells, h)
			columns = slices.Delete(columns, at, at+1)
		}
	}
	return columns
}

func readFromTheRight(table []row) bool {
	lead := 0
	for _, r := range table {
		for _, c := range r {
			for _, letter := range c.words.text() {
				if rightToLeft(letter) {
					lead++
				} else if unicode.IsLetter(letter) {
					lead--
				}
			}
		}
	}
	return lead > 0
}

func (r row) text(columns []*column) string {
	cells := make([]string, len(columns))
	for _, c := range r {
		i := slices.Index(columns, c.column)
		cells[i] = strings.TrimPrefix(cells[i]+" "+c.words.text(), " ")
	}
	return strings.TrimSpace(strings.Join(cells, cellSeparator))
}
