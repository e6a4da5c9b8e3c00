package xlsx

import (
	"errors"
	"fmt"
	"strings"

	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

func (d *draft) styleList() *styleList {
	if d.styles == nil {
		d.styles = readStyleList(d.book)
	}
	return d.styles
}

func (d *draft) format(op ops.Op) error {
	if namesObject(op.At) {
		return d.placeObject(op)
	}
	at, err := d.place(op.At)
	if err == nil {
		err = d.settleTables(&at)
	}
	cells := op.Look
	cells.Width, cells.Hidden = nil, nil
	switch {
	case err != nil:
		return err
	case op.Box != nil:
		return fmt.Errorf(`"box" is for a chart, such as %s!chart:1`, formula.QuoteSheet(at.Sheet.Name))
	case at.Whole && (op.Hidden != nil && op.Look == ops.Look{Hidden: op.Hidden} || op.Copy != nil):
		return d.hideSheet(op)
	case at.Whole:
		return op.NotFor("cells, rows or columns, like " + at.Sheet.Locator(formula.Area{Right: 4}) + `. A sheet takes only "hidden"`)
	case op.Copy != nil:
		return d.copyLook(op, at)
	case op.Hidden != nil && !at.lines:
		return fmt.Errorf(`"hidden" is for whole rows or columns, like %s, or a sheet`, gridshift.Locator(at.Sheet, grid.Rows, at.Area.Top, at.Area.Bottom))
	case op.Width != nil && at.lines && at.direction == grid.Rows:
		return fmt.Errorf(`"width" is for columns, like %s`, gridshift.Locator(at.Sheet, grid.Columns, 1, 1))
	}
	if err := d.check(op.At, at.Place); err != nil {
		return err
	}
	if err := d.sizeLines(op, at); err != nil || cells == (ops.Look{}) && op.Like == "" {
		return err
	}
	if err := permit(op, at.Sheet, "format cells"); err != nil {
		return err
	} else if op.Like != "" {
		return d.formatLike(op, at)
	}
	styles, made := d.styleList(), map[uint16]uint16{}
	restyle := func(style uint16) uint16 {
		if _, known := made[style]; !known {
			made[style] = styles.withLook(style, cells)
		}
		return made[style]
	}
	s := d.sheet(at.Sheet)
	return errors.Join(s.restyle(at, func(id cellID, _, _ int) uint16 { return restyle(s.style(id)) },
		func(line grid.Line, _ int) grid.Line { line.Style = restyle(line.Style); return line }), styles.err)
}

func (d *draft) sizeLines(op ops.Op, at place) error {
	if op.Width == nil && op.Hidden == nil {
		return nil
	}
	s, direction := d.sheet(at.Sheet), at.direction
	if op.Width != nil {
		direction = grid.Columns
	}
	for i, last := gridshift.Span(at.Area, direction); i <= last; i++ {
		id := s.lines[direction].ID(i)
		line := s.line(direction, id)
		if op.Width != nil {
			line.Size, line.Sized = storedWidth(*op.Width), true
		}
		if op.Hidden != nil {
			if line.Hidden = *op.Hidden; !line.Hidden && line.Size < 1 {
				line.Size, line.Sized = 0, false
			}
		}
		s.settings[direction][id] = line
	}
	return permit(op, at.Sheet, "format "+lineNames[direction]+"s")
}

// storedWidth adds the padding that Excel does not count when it shows a width: 5 pixels, where a digit has 7.
func storedWidth(characters float64) float32 {
	return float32(int(min(255, characters+5.0/7)*256)) / 256
}

// restyle gives each cell of a place a style and, for whole rows or columns, each line its settings. Both are told how far into the place they are.
func (s *sheetDraft) restyle(at place, cell func(id cellID, down, across int) uint16, settings func(line grid.Line, i int) grid.Line) error {
	area := at.Area
	if at.lines {
		area = gridshift.WithSpan(area, 1-at.direction, 0, s.used[1-at.direction]-1)
	}
	if area.Size() > 4*mostCells {
		return errors.New("it is more than 4 million cells: format whole columns, or fewer cells")
	}
	type change struct {
		id    cellID
		style uint16
	}
	var changes []change
	columns := make([]int, area.Right-area.Left+1)
	for i := range columns {
		columns[i] = s.lines[grid.Columns].ID(area.Left + i)
	}
	for row := area.Top; row <= area.Bottom; row++ {
		id := s.lines[grid.Rows].ID(row)
		for across, col := range columns {
			changes = append(changes, change{cellID{id, col}, cell(cellID{id, col}, row-area.Top, across)})
		}
	}
	if at.lines {
		first, last := gridshift.Span(area, at.direction)
		for i := first; i <= last; i++ {
			id := s.lines[at.direction].ID(i)
			s.settings[at.direction][id] = settings(s.line(at.direction, id), i-first)
		}
	}
	for _, c := range changes {
		if s.style(c.id) != c.style {
			s.setStyle(c.id, c.style)
		}
	}
	if !at.lines {
		s.reach(area.Bottom, area.Right, false)
	}
	return nil
}

// formatLike repeats the look of another place over this one, as Excel's format painter does.
func (d *draft) formatLike(op ops.Op, at place) error {
	like, err := d.place(op.Like)
	if err != nil {
		return err
	} else if like.Whole {
		return fmt.Errorf(`"like" must be cells, rows or columns, such as %s`, like.Sheet.Locator(formula.CellAt(1, 1)))
	}
	s, from, a := d.sheet(at.Sheet), d.sheet(like.Sheet), like.Area
	if at.lines && like.lines {
		s.used[1-at.direction] = max(s.used[1-at.direction], from.used[1-at.direction])
	}
	return s.restyle(at, func(_ cellID, down, across int) uint16 {
		return from.style(from.id(a.Top+down%(a.Bottom-a.Top+1), a.Left+across%(a.Right-a.Left+1)))
	}, func(line grid.Line, i int) grid.Line {
		if first, last := gridshift.Span(a, at.direction); like.lines && like.direction == at.direction {
			model := from.line(at.direction, from.lines[at.direction].ID(first+i%(last-first+1)))
			if line.Style = model.Style; !model.Hidden {
				line.Size, line.Sized = model.Size, model.Sized
			}
		} else if a.Single() {
			line.Style = from.style(from.id(a.Top, a.Left))
		}
		return line
	})
}

// copyLook takes what a derived operation names of a cell's style, or of a line's settings, from another version.
func (d *draft) copyLook(op ops.Op, at place) error {
	from, err := placeIn(op.Copy.Doc.(*grid.Book), op.Copy.Locator)
	if err != nil {
		return err
	}
	s, styles, aspects := d.sheet(at.Sheet), d.styleList(), gridedit.AspectsOf(op.What)
	if !at.lines {
		id := s.id(at.Area.Top, at.Area.Left)
		s.setStyle(id, styles.withAspects(s.style(id), from.Sheet.Book, from.Sheet.StyleAt(from.Area.Top, from.Area.Left), aspects))
		return styles.err
	}
	i, _ := gridshift.Span(at.Area, at.direction)
	k, _ := gridshift.Span(from.Area, at.direction)
	id := s.lines[at.direction].ID(i)
	line, model := s.line(at.direction, id), from.Sheet.Lines[at.direction][k]
	for setting := range strings.FieldsSeq(op.What) {
		switch setting {
		case gridedit.Size:
			line.Size, line.Sized = model.Size, model.Sized
		case gridedit.Hidden:
			line.Hidden = model.Hidden
		case gridedit.Level:
			line.Level = model.Level
		}
	}
	if aspects != 0 {
		line.Style = styles.withAspects(line.Style, from.Sheet.Book, model.Style, aspects)
	}
	s.settings[at.direction][id] = line
	return styles.err
}
