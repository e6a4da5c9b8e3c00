package splice

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/sheet/formula"
)

// write puts text in a shape, SmartArt or the notes, or values in a table. Words that stay keep their
// formatting, and new ones take that of the words they replace.
func (d *draft) write(op ops.Op) error {
	at, err := d.locateText(op.At, op.Rows())
	if err != nil {
		return err
	}
	if name := fmt.Sprint(at.Locator(), at.cells); op.Short && d.assigned[name] {
		return deckedit.CannotSet(at.Place, "it is given two values")
	} else if op.Short {
		d.assigned[name] = true
	}
	switch {
	case op.Copy != nil:
		return d.importText(op, at)
	case at.cells != nil, at.Shape != nil && at.Shape.Kind == deck.KindTable && op.Values != nil:
		return d.writeCells(op, at, op.Rows())
	}
	texts, err := op.Texts()
	if err != nil {
		return err
	}
	return d.setText(at, strings.Join(texts, "\n"))
}

// locateText finds a place to write some rows at. It reads the slide again only if that text was rewritten before.
func (d *draft) locateText(locator string, rows [][]ops.Value) (place, error) {
	at, err := d.locate(locator, d.job.Shown != nil)
	if err != nil || at.Shape == nil {
		return at, err
	}
	again := at.slide.rewritten[at.Shape.Element] || at.Shape.Table != nil && len(at.slide.rewritten) > 0
	if at.cells != nil && at.cells.Single() && len(rows) == 1 && len(rows[0]) == 1 && at.within(locator) == nil {
		again = at.slide.rewritten[at.Shape.Table.Rows[at.cells.Top].Cells[at.cells.Left].Element]
	}
	if again {
		at, err = d.locate(locator, true)
	}
	if err == nil {
		err = d.check(locator, at)
	}
	return at, err
}

func (d *draft) setText(at place, text string) error {
	rewrites, err := deckedit.SetText(at.Place, text)
	if err != nil {
		return err
	}
	return d.rewriteAll(at.slide, rewrites)
}

func (d *draft) fill(op ops.Op) error {
	at, err := d.find(op.At)
	if err != nil {
		return err
	} else if at.Shape == nil || at.Shape.Kind != deck.KindTable {
		return op.NotFor("cells of a table, like slide:3/shape:7!B2:B5")
	} else if err := d.check(op.At, at); err != nil {
		return err
	}
	area := at.area()
	rows := make([][]ops.Value, area.Bottom-area.Top+1)
	for y := range rows {
		rows[y] = slices.Repeat([]ops.Value{*op.Value}, area.Right-area.Left+1)
		for x, cell := range at.Shape.Table.Rows[area.Top+y].Cells[area.Left : area.Right+1] {
			if cell.Hidden {
				rows[y][x] = ops.Value{}
			}
		}
	}
	return d.writeCells(op, at, rows)
}

func (d *draft) writeCells(op ops.Op, at place, rows [][]ops.Value) error {
	area, table := at.area(), at.Shape.Table
	var rewrites []deckedit.Rewrite
	for i, row := range rows {
		for k, value := range row {
			y, x := area.Top+i, area.Left+k
			switch name := formula.CellAt(y, x).String(); {
			case y >= len(table.Rows) || x >= len(table.Columns):
				return fmt.Errorf("the values reach %s, and %s. Insert rows or columns first, at a place like %s!%[4]d:%[4]d", name, at.extent(), at.Locator(), len(table.Rows)+1)
			case !area.Single() && !area.Has(y, x):
				return fmt.Errorf("the values reach past %s: name only the top left cell", op.At)
			case table.Rows[y].Cells[x].Hidden && value.Text != "":
				return fmt.Errorf("%s is covered by a merged cell: write to the top left one, and give null for this", name)
			case !table.Rows[y].Cells[x].Hidden:
				rewrites = append(rewrites, deckedit.SetCell(at.Place, table.Rows[y].Cells[x], value.Text)...)
			}
		}
	}
	return d.rewriteAll(at.slide, rewrites)
}

// importText writes merged paragraphs or, in a cell that is new, the whole cell of another version.
func (d *draft) importText(op ops.Op, at place) error {
	c, from, err := d.origin(op)
	if err != nil {
		return err
	}
	r, source := deckedit.Rewrite{Place: at.Place, Element: at.Shape.Element, Old: at.Shape.Paragraphs}, from.Shape.Paragraphs
	if at.cells != nil {
		if err := at.within(op.At); err != nil {
			return err
		}
		_, name := deckedit.CutCells(op.Copy.Locator)
		area, _ := formula.ParseArea(name)
		own, other := at.Shape.Table.Rows[at.cells.Top].Cells[at.cells.Left], from.Shape.Table.Rows[area.Top].Cells[area.Left]
		if p := d.part(at.slide.part); op.What == deckedit.WhatCell && own.Element != (deck.Span{}) && other.Element != (deck.Span{}) {
			p.ReplaceNode(p.nodes[own.Element.Start], c.element(from.Slide.Part, c.from.part(from.Slide.Part).nodes[other.Element.Start], at.slide.part, nil))
			at.slide.note(own.Element)
			return nil
		}
		r.Element, r.Old, source = own.Element, own.Paragraphs, other.Paragraphs
	}
	return d.rewriteAll(at.slide, r.To(op.Text, source))
}

func (s *slide) note(rewritten deck.Span) {
	if s.rewritten == nil {
		s.rewritten = map[deck.Span]bool{}
	}
	s.rewritten[rewritten] = true
}

func (d *draft) rewriteAll(s *slide, rewrites []deckedit.Rewrite) error {
	for _, r := range rewrites {
		why := shownTwice
		if !slices.ContainsFunc(d.slides, func(other *slide) bool { return other != s && shares(other, r.Place) }) {
			why = d.rewrite(r)
		}
		if s.note(r.Element); why != "" {
			return deckedit.CannotSet(r.Place, why)
		}
	}
	return nil
}

// shares reports whether a slide has its text from the same part as a place on another.
func shares(s *slide, place deck.Place) bool {
	return s.part == place.Slide.Part || s.model != nil && s.model.Notes != nil && s.model.Notes.TextPart == place.Shape.TextPart
}
