package pairing

import (
	"slices"
)

// A Key stands for a cell's content. Equal keys are only a hint: the caller
// compares the cells that were matched.
type Key uint32

// KeyOf returns the key of a hash. A weak cell, such as a formula that every row
// has, says little about which row it is in.
func KeyOf(hash uint64, weak bool) Key {
	key := Key(Mix(hash)>>32)&^1 | 2
	if weak {
		key |= 1
	}
	return key
}

func (k Key) weight() float64 {
	if k&1 == 1 {
		return 0.25
	}
	return 1
}

// Mix scrambles a number.
func Mix(x uint64) uint64 {
	x = (x ^ x>>31 + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>29) * 0x94d049bb133111eb
	return x ^ x>>32
}

// Hash sums up a text, the same way in every run.
func Hash(s string) uint64 {
	h := uint64(len(s))
	for ; len(s) >= 8; s = s[8:] {
		h = Mix(h) ^ (uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56)
	}
	var tail uint64
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return Mix(h) ^ tail
}

// An Entry is a cell that is not empty.
type Entry struct {
	Col int32
	Key Key
}

// A Table is the cells of one version. Row i is Entries[Starts[i]:Starts[i+1]],
// in the order of its columns.
type Table struct {
	Entries []Entry
	Starts  []int32
	Width   int
	// Content describes a cell that is not empty. It is asked of few.
	Content func(row, col int) Content
	// counts and weak are how many cells, and weak cells, each column has.
	counts, weak []int
	// mostCells is the largest of counts.
	mostCells int
}

func (t *Table) height() int       { return max(0, len(t.Starts)-1) }
func (t *Table) row(i int) []Entry { return t.Entries[t.Starts[i]:t.Starts[i+1]] }

// keyAt is 0 for an empty cell.
func keyAt(row []Entry, col int32) Key {
	if col >= 0 && int(col) < len(row) && row[col].Col == col {
		return row[col].Key
	}
	if i, found := slices.BinarySearchFunc(row, col, func(e Entry, col int32) int { return int(e.Col - col) }); found {
		return row[i].Key
	}
	return 0
}

// Strings matches the rows and the columns of two tables of text.
func Strings(before, after [][]string) Matching {
	var tables [2]Table
	for side, texts := range [2][][]string{before, after} {
		t := &tables[side]
		t.Starts, t.Content = []int32{0}, func(row, col int) Content { return Describe(texts[row][col]) }
		for _, row := range texts {
			for col, text := range row {
				if text != "" {
					t.Entries = append(t.Entries, Entry{int32(col), KeyOf(Hash(text), false)})
				}
			}
			t.Starts, t.Width = append(t.Starts, int32(len(t.Entries))), max(t.Width, len(row))
		}
	}
	return Match(&tables[Old], &tables[New])
}

// A Matching is what became of a table's rows and columns.
type Matching struct {
	Rows, Columns *Axis
	// Displaced has, by their cells in the new version, the values that parted from their labels.
	Displaced map[Cell]Displacement
}

// Match pairs the rows and the columns of two tables. Rows can only be compared
// once columns are paired, and columns once rows are, so it tries a few guesses
// at the columns and keeps the one that leaves the least to explain. Labels then overrule it.
func Match(before, after *Table) Matching {
	tables := [2]*Table{before, after}
	if len(before.Entries) == 0 || len(after.Entries) == 0 {
		return Matching{Rows: Straight(before.height(), after.height()), Columns: Straight(before.Width, after.Width)}
	}
	var best *matcher
	var tried []*Axis
	try := func(cols *Axis) {
		if slices.ContainsFunc(tried, cols.equal) {
			return
		}
		tried = append(tried, cols)
		m := &matcher{tables: tables, cols: cols}
		m.matchRows()
		if best == nil || m.cost() < best.cost() {
			best = m
		}
	}
	const small = 2000
	straight, byValues := Straight(before.Width, after.Width), columnsByValues(tables)
	if len(before.Entries) < small || straight.edits() == 0 && byValues.edits() <= 4 {
		try(straight)
	}
	try(byValues)
	if best.cost()*4 > float64(before.height()) {
		try(straight)
	}
	for range 2 {
		try(best.columnsByRows())
	}
	if len(before.Entries) < small && best.cost() > 1 {
		// In a small table, what was typed in place can look like a shift.
		if m := (&matcher{tables: tables, cols: straight, rows: Straight(before.height(), after.height())}); m.cost() <= best.cost() {
			best = m
		}
	}
	labelled := best.followLabels(byValues)
	return Matching{best.rows, best.cols, labelled.displaced()}
}

// A matcher is one guess at the columns, and the rows that follow from it.
type matcher struct {
	tables     [2]*Table
	rows, cols *Axis
	// sums stand for each row's cells in paired columns; 0 is a row with none.
	sums   [2][]uint64
	costed bool
	costOf float64
}

// A likeness is how two rows compare in the paired columns.
type likeness struct {
	share     float64
	differing int
	// label is set if the rows start with the same cell.
	label bool
}

func (m *matcher) compare(i, j int) (l likeness) {
	before, after := m.tables[Old].row(i), m.tables[New].row(j)
	var same, all float64
	shared := 0
	for _, e := range before {
		col := m.cols.other[Old][e.Col]
		if col == None {
			continue
		}
		key := keyAt(after, col)
		if key != 0 {
			shared++
		}
		if key == e.Key {
			l.label = l.label || all == 0 && key.weight() == 1
			same += key.weight()
		} else {
			l.differing++
		}
		all += e.Key.weight()
	}
	for _, e := range after {
		if !m.cols.free(New, int(e.Col)) {
			shared--
			if shared < 0 {
				l.differing++
				all++
			}
		}
	}
	if all > 0 {
		l.share = same / all
	}
	return l
}

// cost is about the number of changes that the matching gives, and more where
// rows or columns with much in them are left unexplained.
func (m *matcher) cost() float64 {
	if m.costed {
		return m.costOf
	}
	const perCell = 0.3
	cost := float64(m.rows.edits() + m.cols.edits())
	for side, t := range m.tables {
		lopsided := slices.Contains(m.cols.other[side], None)
		for i := range t.height() {
			if m.rows.free(side, i) {
				cost += perCell * float64(len(t.row(i)))
				continue
			}
			if j := m.rows.Other(side, i); side == Old && (m.sums[Old] == nil || m.sums[Old][i] != m.sums[New][j]) {
				cost += float64(m.compare(i, j).differing)
			}
			if !lopsided {
				continue
			}
			for _, e := range t.row(i) {
				if m.cols.free(side, int(e.Col)) {
					cost += perCell
				}
			}
		}
	}
	m.costed, m.costOf = true, cost
	return cost
}
