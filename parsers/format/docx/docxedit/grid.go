package docxedit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/prose"
)

// widest is Word's own limit on columns.
const widest = 63

// A grid is a table as rows and columns, and an area of it.
type grid struct {
	locator string
	table   *wml.Elem
	rows    []*wml.Elem
	// top and left count from 0, and bottom and right are one past the area.
	top, bottom, left, right int
	wholeRows, wholeColumns  bool
}

// A cell takes the columns from start up to end.
type cell struct {
	*wml.Elem
	start, end int
}

var corner = regexp.MustCompile(`^([a-z]{0,3})(\d{0,9})$`)

func gridOf(locator string, table *wml.Elem, area string) (*grid, error) {
	from, to, isRange := strings.Cut(strings.ReplaceAll(area, "$", ""), ":")
	if !isRange {
		to = from
	}
	a, b := corner.FindStringSubmatch(from), corner.FindStringSubmatch(to)
	if a == nil || b == nil || from == "" || (a[1] == "") != (b[1] == "") || (a[2] == "") != (b[2] == "") {
		return nil, doc.BadLocator(locator, forms)
	}
	g := &grid{locator: locator, table: table, rows: table.Rows(), wholeRows: a[1] == "", wholeColumns: a[2] == "", left: columnOf(a[1]) - 1, right: columnOf(b[1])}
	g.top, _ = strconv.Atoi(a[2])
	g.bottom, _ = strconv.Atoi(b[2])
	if g.top--; g.wholeColumns {
		g.top, g.bottom = 0, len(g.rows)
	} else if g.wholeRows {
		g.left, g.right = 0, g.width()
	}
	if g.top < 0 || g.bottom <= g.top || g.right <= g.left {
		return nil, doc.BadLocator(locator, forms)
	}
	return g, nil
}

func columnOf(letters string) (n int) {
	for _, letter := range letters {
		n = n*26 + int(letter-'a') + 1
	}
	return n
}

func cellName(row, column int) string {
	name := string(rune('A' + column%26))
	if column >= 26 {
		name = string(rune('A'+column/26-1)) + name
	}
	return name + strconv.Itoa(row+1)
}

func cellsOf(row *wml.Elem) (cells []cell) {
	column := max(0, min(widest, row.Child("trPr", "gridBefore").Int("val")))
	for _, e := range row.Cells() {
		cells = append(cells, cell{e, column, column + max(1, min(widest, e.Child("tcPr", "gridSpan").Int("val")))})
		column = cells[len(cells)-1].end
	}
	return cells
}

// at returns the cell that takes a column of a row. Its Elem is nil if there is none.
func (g *grid) at(row, column int) cell {
	if row >= 0 && row < len(g.rows) {
		for _, c := range cellsOf(g.rows[row]) {
			if c.start <= column && column < c.end {
				return c
			}
		}
	}
	return cell{}
}

// continues reports whether the cell is merged with the one above it.
func (c cell) continues() bool {
	merge := c.Child("tcPr", "vMerge")
	return merge != nil && merge.Val() != "restart"
}

func (g *grid) width() (width int) {
	for _, row := range g.rows {
		if cells := cellsOf(row); cells != nil {
			width = max(width, cells[len(cells)-1].end)
		}
	}
	return width
}

// missing is the error for an area that reaches outside the table.
func (g *grid) missing() error {
	return doc.NoPlace(g.locator, fmt.Sprintf("the table has %s and %s", prose.Count(len(g.rows), "row"), prose.Count(g.width(), "column")))
}

func (g *grid) exists() error {
	if g.bottom > len(g.rows) || g.right > g.width() {
		return g.missing()
	}
	return nil
}

// cells returns those that meet the area.
func (g *grid) cells() (found []*wml.Elem) {
	for _, row := range g.rows[min(g.top, len(g.rows)):min(g.bottom, len(g.rows))] {
		for _, c := range cellsOf(row) {
			if c.start < g.right && g.left < c.end {
				found = append(found, c.Elem)
			}
		}
	}
	return found
}

// partsRows refuses to part the table above each of some rows, if a merged cell lies across that line.
func (g *grid) partsRows(rows ...int) error {
	for _, row := range rows {
		for i := 0; row > 0 && row < len(g.rows) && i < len(cellsOf(g.rows[row])); i++ {
			if c := cellsOf(g.rows[row])[i]; c.continues() {
				return fmt.Errorf("%s would cut through the merged cell at %s: take all of its rows, or none", g.locator, cellName(row, c.start))
			}
		}
	}
	return nil
}

// partsColumns is partsRows for the line before each of some columns.
func (g *grid) partsColumns(columns ...int) error {
	for _, column := range columns {
		for row := range g.rows {
			if c := g.at(row, column); c.Elem != nil && (c.start < column || c.Child("tcPr", "hMerge") != nil && c.Child("tcPr", "hMerge").Val() != "restart") {
				return fmt.Errorf("%s would cut through the merged cell at %s: take all of its columns, or none", g.locator, cellName(row, c.start))
			}
		}
	}
	return nil
}
