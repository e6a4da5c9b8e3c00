package deckdiff

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

func (c *textComparer) tables(a, b *deck.Table) {
	s := c.shape
	a, b = cmp.Or(a, &deck.Table{}), cmp.Or(b, &deck.Table{})
	s.alignTables(a, b)
	reshaped := func(l Line) bool { return l.Moved || !l.Both() }
	c.differs = c.differs || slices.ContainsFunc(s.Rows, reshaped) || slices.ContainsFunc(s.Columns, reshaped)
	c.relaid = c.differs || a.Style != b.Style
	for _, l := range s.Rows {
		if l.Both() {
			c.check(a.Rows[l.Before].Rest, b.Rows[l.After].Rest)
		} else if l.After != None {
			c.leave(c.alone(nil, b.Rows[l.After].Rest))
		}
	}
	for _, l := range s.Columns {
		if l.Both() {
			c.check(a.Columns[l.Before].Rest, b.Columns[l.After].Rest)
		}
	}
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			switch x, y := s.Cells(row, column); {
			case y == nil:
			case x == nil:
				if c.leave(c.alone(nil, account.Join(y.Rest, y.Look))); c.both && (!c.knows(y.Own) || y.Hidden || y.Across+y.Down > 0) {
					note(&s.found, unseenNewText)
				}
				c.paragraphs(nil, y.Paragraphs, nil, nil)
			default:
				c.cells(x, y, row, column)
			}
		}
	}
	if c.both {
		c.sizes(a, b)
		c.marks("heading row", "first", a.Heading, b.Heading)
		c.marks("total row", "last", a.Total, b.Total)
	}
}

func (c *textComparer) cells(x, y *deck.Cell, row, column Line) {
	var effects []Effect
	if !c.relaid || x.Own != y.Own {
		var found account.Differences
		effects = compareFills("fill", x.Fill, y.Fill, true, &found)
		// A picture is content even where it is not drawn.
		if x.Hidden && y.Hidden && x.Fill.Image == nil && y.Fill.Image == nil && (effects != nil || found.Any()) {
			effects, found = nil, account.Differences{Traces: []*account.Trace{deck.TraceCovered}}
		}
		c.leave(found)
		c.check(x.Look, y.Look)
	}
	c.check(x.Rest, y.Rest)
	if before, after := mergeOf(x), mergeOf(y); before != after {
		effects = append(effects, Effect{Op: doc.OpChange, What: "merge", Before: before, After: after, Said: "has a cell that was " + before + " and is now " + after})
	}
	for _, e := range effects {
		e.Where = fmt.Sprintf("in row %d, column %d", row.After+1, column.After+1)
		c.effect(e, "")
	}
	c.paragraphs(x.Paragraphs, y.Paragraphs, nil, nil)
}

func mergeOf(cell *deck.Cell) string {
	switch {
	case cell.Hidden:
		return "covered by a merged cell"
	case cell.Across+cell.Down == 0:
		return "by itself"
	}
	return fmt.Sprintf("merged over %d × %d cells", cell.Across+1, cell.Down+1)
}

// marks tells of a row that is no longer set apart from the data, or now is.
func (c *textComparer) marks(what, which string, before, after bool) {
	e := Effect{Op: doc.OpChange, What: "table", Before: what, After: "no " + what, Said: fmt.Sprintf("lost its %s: its %s row is no longer marked as one", what, which)}
	if after {
		e.Before, e.After, e.Said = e.After, e.Before, fmt.Sprintf("now has its %s row marked as a %s", which, what)
	}
	if before != after {
		c.shape.Effects = append(c.shape.Effects, e)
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
