package read

import (
	"slices"
	"strings"

	"docket/core/place"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A Table is a grid's cells as rows of text, or as many as fit.
type Table struct {
	Path string      `json:"path"`
	Hash stored.Hash `json:"hash"`
	// Cite covers all that was asked for.
	Cite string `json:"cite"`
	// FirstRow is the number of the first of Rows, and Columns are the letters of their cells.
	FirstRow int        `json:"first_row"`
	Columns  []string   `json:"columns"`
	Rows     [][]string `json:"rows"`
	// Formulas, Raw and Labels are by address, as in "B4". Raw has the numbers of which Rows shows only some digits.
	Formulas map[string]string   `json:"formulas"`
	Raw      map[string]string   `json:"raw,omitempty"`
	Labels   map[string][]string `json:"labels,omitempty"`
	Withheld []string            `json:"withheld,omitempty"`
	Warning  string              `json:"warning,omitempty"`
	// Next is the cursor for the rest, or "".
	Next string `json:"next"`
}

// ReadTable returns a sheet, a range, a CSV file or a table in a document or on a slide, and logs the reading.
func (s *Service) ReadTable(typed string, limit reply.Limit, cursor string) (*Table, error) {
	filter, p, from, err := s.resume(typed, cursor)
	if err != nil {
		return nil, err
	}
	v, file, selection, err := filter.SelectPlace(p)
	if err != nil {
		return nil, err
	}
	t := &Table{Path: v.Path, Hash: v.Hash, Rows: [][]string{}, Formulas: map[string]string{}, Raw: map[string]string{}, Labels: map[string][]string{}, Warning: file.Notice()}
	if t.Withheld, err = filter.Withheld(v); err != nil {
		return nil, err
	}
	view, err := filter.View(v, file)
	if err != nil {
		return nil, err
	}
	next := 0
	if book, ok := file.Doc.(*grid.Book); ok {
		var at grid.Place
		if at, err = placeIn(book, selection.Locator); err == nil {
			next = t.takeCells(view, at, from.record, s.ws.Budget(limit))
		}
	} else if rows := textsOf(file, selection.Locator); rows == nil {
		err = stop.Errorf(stop.CodeInvalid, "%s is no table, so read it in the usual form. A table is a sheet, a range, a CSV file, or one such as table:1 or slide:3/shape:7", place.Name(v.Path, selection.Locator))
	} else if shown, _ := view.Select(selection.Locator); len(t.Withheld) > 0 && !slices.EqualFunc(slices.Collect(selection.Records), slices.Collect(shown.Records), sameText) {
		err = stop.Errorf(stop.CodeInvalid, "some of %s is kept from agents, so read it in the usual form", place.Name(v.Path, selection.Locator))
	} else {
		next = t.takeTexts(rows, from.record, s.ws.Budget(limit))
	}
	if err != nil {
		return nil, &place.Error{Cite: place.Cite(v.Path, v.Hash, ""), Err: err}
	} else if next > 0 {
		t.Next = readCursor{hash: v.Hash.Short(), record: next}.String()
	}
	source, err := s.noteRead(v, selection.Locator, file.Parser)
	t.Cite = source.Cite
	return t, err
}

func sameText(a, b doc.Record) bool { return a.Text == b.Text }

// placeIn takes a whole workbook for its sheet, if it has only one.
func placeIn(book *grid.Book, locator string) (grid.Place, error) {
	if locator != "" {
		return book.Find(locator)
	} else if len(book.Sheets) == 1 {
		return book.Sheets[0].All(), nil
	}
	var names []string
	for _, s := range book.Sheets {
		if s.Visibility == grid.Visible {
			names = append(names, formula.QuoteSheet(s.Name))
		}
	}
	return grid.Place{}, stop.Errorf(stop.CodeBadPlace, "a table is one sheet: name one after #. The sheets are %s", prose.Series(names, 20))
}

func (t *Table) setColumns(first, last int) {
	t.Columns = []string{}
	for col := first; col <= last; col++ {
		t.Columns = append(t.Columns, formula.Column(col))
	}
}

// takeCells starts at the first row from one on that has anything, and ends before a long gap. It returns the row to go on from, or 0.
func (t *Table) takeCells(view *parsers.File, at grid.Place, from int, space *reply.Budget) (next int) {
	const longestGap = 50
	sheet, area := at.Sheet, at.Area
	area.Right = min(area.Right, sheet.Width()-1)
	t.setColumns(area.Left, area.Right)
	space.Bytes -= 6 * len(t.Columns)
	t.FirstRow = max(area.Top, from) + 1
	for row := max(area.Top, from); row <= min(area.Bottom, sheet.Height()-1); row++ {
		if len(sheet.Between(row, area.Left, area.Right)) == 0 {
			continue
		}
		selection, _ := view.Select(sheet.Locator(formula.Area{Top: row, Bottom: row, Left: area.Left, Right: area.Right})) // It has cells.
		records, gap := slices.Collect(selection.Records), row+1-t.FirstRow-len(t.Rows)
		if len(records) == 0 {
			continue
		} else if len(t.Rows) == 0 {
			t.FirstRow, gap = row+1, 0
		}
		size := (gap + 1) * (3*len(t.Columns) + 2)
		for i := range records {
			r := &records[i]
			r.Locator = r.Locator[strings.LastIndexByte(r.Locator, '!')+1:]
			if cell, _ := formula.ParseArea(r.Locator); r.Raw != "" && (digitsOf(r.Raw) == digitsOf(r.Text) || sheet.FormatAt(row, cell.Left).IsDate()) {
				r.Raw = ""
			}
			size += len(r.Text)
			for _, more := range append([]string{r.Formula, r.Raw}, r.Labels...) {
				size += min(len(more), 1)*(len(r.Locator)+8) + len(more)
			}
		}
		if gap > longestGap || !space.Take(size) {
			return row
		}
		for range gap + 1 {
			t.Rows = append(t.Rows, make([]string, len(t.Columns)))
		}
		for _, r := range records {
			t.put(r, area.Left)
		}
	}
	return 0
}

func (t *Table) put(r doc.Record, left int) {
	cell, _ := formula.ParseArea(r.Locator)
	if t.Rows[len(t.Rows)-1][cell.Left-left] = r.Text; r.Formula != "" {
		t.Formulas[r.Locator] = r.Formula
	}
	if r.Raw != "" {
		t.Raw[r.Locator] = r.Raw
	}
	if len(r.Labels) > 0 {
		t.Labels[r.Locator] = r.Labels
	}
}

// digitsOf are a number's digits, without the zeros at either end.
func digitsOf(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text), "0")
}

func (t *Table) takeTexts(rows [][]string, from int, space *reply.Budget) (next int) {
	t.setColumns(0, len(rows[0])-1)
	t.FirstRow = from + 1
	for i := from; i < len(rows); i++ {
		if !space.Take(len(strings.Join(rows[i], `","`)) + 5) {
			return i
		}
		t.Rows = append(t.Rows, rows[i])
	}
	return 0
}

// textsOf returns the cells of a table in a document or on a slide, or of a chart's data, and else nil.
func textsOf(file *parsers.File, locator string) (rows [][]string) {
	switch d := file.Doc.(type) {
	case *deck.Deck:
		if at, err := d.Find(locator); err == nil && at.Shape != nil && at.Shape.Table != nil && len(at.Shape.Table.Rows) > 0 {
			return at.Shape.Table.Texts()
		}
	case *blocks.Document:
		_, found, err := d.Find(locator)
		if err != nil || len(found) != 1 || found[0].Kind != blocks.Table {
			return nil
		}
		width := blocks.Width(found[0].Children)
		for _, row := range found[0].Children {
			texts := make([]string, width)
			for _, cell := range row.Children {
				texts[cell.Column] = cell.Content()
			}
			rows = append(rows, texts)
		}
	}
	return rows
}
