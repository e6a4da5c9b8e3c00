package deckdiff

import (
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

func (c *textComparer) tables(s *ShapeDiff, a, b *deck.Table) {
	if a == nil {
		a = &deck.Table{}
	}
	if b == nil {
		b = &deck.Table{}
	}
	s.alignTables(a, b)
	c.lines(s.Rows, func(i int) doc.Sum { return a.Rows[i].Look }, func(j int) doc.Sum { return b.Rows[j].Look })
	c.lines(s.Columns, func(i int) doc.Sum { return a.Columns[i] }, func(j int) doc.Sum { return b.Columns[j] })
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			switch x, y := s.Cells(row, column); {
			case y == nil:
			case x == nil:
				c.expect(c.known[y.Look])
				c.paragraphs(nil, y.Paragraphs)
			default:
				c.expect(x.Look == y.Look)
				c.paragraphs(x.Paragraphs, y.Paragraphs)
			}
		}
	}
}

func (c *textComparer) lines(lines []Line, before, after func(int) doc.Sum) {
	for _, l := range lines {
		c.differs = c.differs || l.Moved || !l.Both()
		if l.Both() {
			c.expect(before(l.Before) == after(l.After))
		} else if l.After != None {
			c.expect(c.known[after(l.After)])
		}
	}
}

func (s *ShapeDiff) alignTables(a, b *deck.Table) {
	before := a.Texts()
	matching := pairing.Strings(before, b.Texts())
	s.displaced = make(map[pairing.Cell]string, len(matching.Displaced))
	for at, d := range matching.Displaced {
		s.displaced[at] = d.Sentence(func(label pairing.Cell) string { return before[label[0]][label[1]] })
	}
	lines := func(axis *pairing.Axis) []Line {
		var all []Line
		for _, p := range axis.Pairs() {
			pair := Pair{p[pairing.Old], p[pairing.New]}
			all = append(all, Line{Pair: pair, Moved: pair.Both() && axis.Moved(pair.After)})
		}
		return all
	}
	s.Rows, s.Columns = lines(matching.Rows), lines(matching.Columns)
}

// Displaced says whose value a cell now has, if the value has parted from its label, and is "" otherwise.
func (s *ShapeDiff) Displaced(row, column Line) string {
	return s.displaced[pairing.Cell{row.After, column.After}]
}

// flagDisplaced adds that to the change of a cell.
func (s *ShapeDiff) flagDisplaced(c *doc.Change, row, column Line) {
	if sentence := s.Displaced(row, column); sentence != "" {
		c.Detail, c.Flags = c.Detail+" "+sentence, append(slices.Clip(c.Flags), doc.FlagFiguresMoved)
	}
}
