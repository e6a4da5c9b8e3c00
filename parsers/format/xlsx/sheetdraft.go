package xlsx

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// A cellID is the ids of a cell's row and column.
type cellID [2]int

// A sheetDraft is what is pending on one sheet. All of it is kept by the ids of rows and columns, and so follows them.
type sheetDraft struct {
	*grid.Sheet
	lines  [2]*gridshift.Lines
	blocks *gridshift.Blocks
	// locks is set once its protection has been found to bind an operation.
	hasTables, locks bool
	// filled is how many rows and columns there are up to the last cell with content, and used up to the last with anything.
	filled, used [2]int
	// models has the original line that each new one looks like, if any, and asked the new rows that were not derived.
	models [2]map[int]int
	asked  map[int]bool
	// settings are those of the lines that are new or changed, and styles those of cells, by row and then column.
	settings [2]map[int]grid.Line
	styles   map[int]map[int]uint16
	writes   map[cellID]pendingWrite
	comments map[cellID]note
	// threads is nil until a comment needs it.
	threads map[cellID]bool
}

func (d *draft) sheet(s *grid.Sheet) *sheetDraft {
	if d.sheets[s] == nil {
		filled := [2]int{s.Height(), s.Width()}
		d.sheets[s] = &sheetDraft{Sheet: s, lines: [2]*gridshift.Lines{d.moves.Lines(s, grid.Rows), d.moves.Lines(s, grid.Columns)},
			hasTables: slices.ContainsFunc(s.Features, func(f grid.Feature) bool { return f.Table != nil }),
			blocks:    gridshift.BlocksOf(s), filled: filled, used: usedExtent(s), models: [2]map[int]int{{}, {}}, asked: map[int]bool{},
			settings: [2]map[int]grid.Line{{}, {}}, styles: map[int]map[int]uint16{}, writes: map[cellID]pendingWrite{}, comments: map[cellID]note{}}
	}
	return d.sheets[s]
}

func usedExtent(s *grid.Sheet) [2]int {
	used := gridedit.Extent(s)
	for _, f := range s.Features {
		for _, a := range f.Areas {
			used = [2]int{max(used[grid.Rows], a.Top+1), max(used[grid.Columns], a.Left+1)}
		}
	}
	return used
}

func (s *sheetDraft) id(row, col int) cellID {
	return cellID{s.lines[grid.Rows].ID(row), s.lines[grid.Columns].ID(col)}
}

func (s *sheetDraft) position(id cellID) (row, col int, ok bool) {
	row, col = s.lines[grid.Rows].Position(id[grid.Rows]), s.lines[grid.Columns].Position(id[grid.Columns])
	return row, col, row != gridshift.None && col != gridshift.None && row < formula.MaxRows && col < formula.MaxCols
}

// model is the original line that gives one its look, or None.
func (s *sheetDraft) model(direction, id int) int {
	if id >= 0 {
		return id
	} else if model, ok := s.models[direction][id]; ok {
		return model
	}
	return gridshift.None
}

func (s *sheetDraft) line(direction, id int) grid.Line {
	if line, ok := s.settings[direction][id]; ok {
		return line
	}
	return s.Lines[direction][id]
}

// lineStyle is the style of a cell that has none of its own.
func (s *sheetDraft) lineStyle(id cellID) uint16 {
	if style := s.line(grid.Rows, id[grid.Rows]).Style; style != 0 {
		return style
	}
	return s.line(grid.Columns, id[grid.Columns]).Style
}

func (s *sheetDraft) ownStyle(id cellID) (uint16, bool) {
	if style, ok := s.styles[id[grid.Rows]][id[grid.Columns]]; ok {
		return style, true
	}
	row, col := s.model(grid.Rows, id[grid.Rows]), s.model(grid.Columns, id[grid.Columns])
	if row == gridshift.None || col == gridshift.None {
		return 0, false
	}
	return gridedit.OwnStyle(s.Sheet, row, col)
}

func (s *sheetDraft) style(id cellID) uint16 {
	if style, ok := s.ownStyle(id); ok {
		return style
	}
	return s.lineStyle(id)
}

func (s *sheetDraft) setStyle(id cellID, style uint16) {
	if s.styles[id[grid.Rows]] == nil {
		s.styles[id[grid.Rows]] = map[int]uint16{}
	}
	s.styles[id[grid.Rows]][id[grid.Columns]] = style
}

// lookLike gives a new line the look that another has now. It is in sight even if that one is not.
func (s *sheetDraft) lookLike(direction, id, other int) {
	line := s.line(direction, other)
	if line.Hidden && line.Size < 1 {
		line.Size, line.Sized = 0, false
	}
	line.Hidden = false
	s.models[direction][id], s.settings[direction][id] = s.model(direction, other), line
	if direction == grid.Rows && s.styles[other] != nil {
		s.styles[id] = maps.Clone(s.styles[other])
	} else if direction == grid.Columns {
		for _, row := range s.styles {
			if style, ok := row[other]; ok {
				row[id] = style
			}
		}
	}
}

// reach notes that a cell is in use.
func (s *sheetDraft) reach(row, col int, content bool) {
	s.used = [2]int{max(s.used[grid.Rows], row+1), max(s.used[grid.Columns], col+1)}
	if content {
		s.filled = [2]int{max(s.filled[grid.Rows], row+1), max(s.filled[grid.Columns], col+1)}
	}
}

// originals yields the pieces of an area that were there before any change, where they were.
func (s *sheetDraft) originals(a formula.Area) iter.Seq[formula.Area] {
	return func(yield func(formula.Area) bool) {
		for top, bottom := range s.lines[grid.Rows].Originals(a.Top, a.Bottom) {
			for left, right := range s.lines[grid.Columns].Originals(a.Left, a.Right) {
				if piece := (formula.Area{Top: top, Left: left, Bottom: min(bottom, s.Height()-1), Right: min(right, s.Width()-1)}); top <= piece.Bottom && left <= piece.Right && !yield(piece) {
					return
				}
			}
		}
	}
}

// A place is one that an operation names. If it is whole rows or columns, direction says which.
type place struct {
	grid.Place
	lines     bool
	direction int
}

func (d *draft) place(locator string) (place, error) { return placeIn(d.book, locator) }

func placeIn(book *grid.Book, locator string) (place, error) {
	found, address, err := book.ParsePlace(locator)
	at := place{Place: found}
	switch first, _, _ := strings.Cut(address, ":"); {
	case err != nil:
		return at, err
	case at.Whole:
		at.Area = gridshift.Whole(grid.Rows, 0, formula.MaxRows-1)
	case at.Area.Bottom >= formula.MaxRows || at.Area.Right >= formula.MaxCols:
		return at, doc.NoPlace(locator, "it is past the edge of a sheet, whose last cell is XFD1048576")
	case at.Sheet.Chart:
		return at, doc.NoPlace(locator, "its sheet holds a chart, and no cells")
	case !strings.ContainsAny(first, "0123456789"):
		at.lines, at.direction = true, grid.Columns
	case strings.Trim(first, "$0123456789") == "":
		at.lines = true
	}
	return at, nil
}

// namesCells reports whether a locator is meant for cells, and not as the name of a sheet.
func namesCells(locator string) bool {
	_, ok := formula.ParseArea(locator[strings.LastIndexByte(locator, '!')+1:])
	return ok && strings.ContainsAny(locator, "!:")
}

// check refuses a place that holds what the actor may not see.
func (d *draft) check(locator string, at grid.Place) error {
	return d.job.Check(locator, func(yield func(doc.Record) bool) {
		for piece := range d.sheet(at.Sheet).originals(at.Area) {
			selection, _ := d.book.Select(at.Sheet.Locator(piece)) // The piece is within the sheet's cells.
			for r := range selection.Records {
				if !yield(r) {
					return
				}
			}
		}
	})
}

// permit refuses an action, such as "insert rows", that a sheet's protection does not allow.
func permit(op ops.Op, s *grid.Sheet, action string) error {
	i := slices.IndexFunc(s.Features, func(f grid.Feature) bool { return f.What == grid.WhatProtection })
	if i < 0 || !given(op) {
		return nil
	} else if _, allowed, _ := strings.Cut(s.Features[i].Text, "allows:"); strings.Contains(allowed, action) {
		return nil
	}
	return fmt.Errorf("the sheet %s is protected, and does not let anyone %s. Ask a person to unprotect it", s.Name, action)
}
