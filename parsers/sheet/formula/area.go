// Package formula reads spreadsheet formulas and addresses. Rows and columns are
// counted from 0.
package formula

import (
	"strconv"
	"strings"
)

// The size of an Excel sheet.
const (
	MaxRows = 1 << 20
	MaxCols = 1 << 14
)

// An Area is a rectangle of cells, its last row and column included.
type Area struct{ Top, Left, Bottom, Right int }

// CellAt returns the area of one cell.
func CellAt(row, col int) Area { return Area{row, col, row, col} }

// Single reports whether the area is one cell.
func (a Area) Single() bool { return a.Top == a.Bottom && a.Left == a.Right }

// Size is the number of cells.
func (a Area) Size() int { return (a.Bottom - a.Top + 1) * (a.Right - a.Left + 1) }

// Has reports whether a cell is in the area.
func (a Area) Has(row, col int) bool {
	return a.Top <= row && row <= a.Bottom && a.Left <= col && col <= a.Right
}

// Meets reports whether two areas share a cell.
func (a Area) Meets(b Area) bool {
	return a.Top <= b.Bottom && b.Top <= a.Bottom && a.Left <= b.Right && b.Left <= a.Right
}

// Union is the smallest area that holds both.
func (a Area) Union(b Area) Area {
	return Area{min(a.Top, b.Top), min(a.Left, b.Left), max(a.Bottom, b.Bottom), max(a.Right, b.Right)}
}

// String spells the area as B4 or B4:D9.
func (a Area) String() string {
	b := appendAddress(nil, a.Top, a.Left)
	if !a.Single() {
		b = appendAddress(append(b, ':'), a.Bottom, a.Right)
	}
	return string(b)
}

func appendAddress(b []byte, row, col int) []byte {
	return strconv.AppendInt(appendColumn(b, col), int64(row)+1, 10)
}

// Column returns a column's letters.
func Column(col int) string { return string(appendColumn(nil, col)) }

func appendColumn(b []byte, col int) []byte {
	if col >= 26 {
		b = appendColumn(b, col/26-1)
	}
	return append(b, byte('A'+col%26))
}

// ParseArea reads B4, B4:D9, B:D or 4:9, in either letter case, with or without
// $ signs. It takes addresses past the edge of an Excel sheet, as a CSV file has.
func ParseArea(text string) (Area, bool) {
	first, second, ranged := strings.Cut(text, ":")
	if !ranged {
		second = first
	}
	p, n := scanPoint(first)
	q, m := scanPoint(second)
	if n == 0 || m == 0 || n < len(first) || m < len(second) || !p.sameForm(q) || !ranged && (p.Row < 0 || p.Col < 0) {
		return Area{}, false
	}
	return span(p, q), true
}

// A Point is one end of a reference. Row is -1 in a whole column, Col in a whole row.
type Point struct {
	Row, Col           int32
	FixedRow, FixedCol bool
}

func (p Point) sameForm(q Point) bool { return p.Row < 0 == (q.Row < 0) && p.Col < 0 == (q.Col < 0) }

func (p Point) onSheet() bool { return p.Row < MaxRows && p.Col < MaxCols }

func span(p, q Point) Area {
	a := Area{int(min(p.Row, q.Row)), int(min(p.Col, q.Col)), int(max(p.Row, q.Row)), int(max(p.Col, q.Col))}
	if a.Top < 0 {
		a.Top, a.Bottom = 0, MaxRows-1
	}
	if a.Left < 0 {
		a.Left, a.Right = 0, MaxCols-1
	}
	return a
}

// scanPoint reads the $B$4, B or 4 that starts a text, and returns its length.
func scanPoint(s string) (Point, int) {
	const mostLetters, mostDigits = 5, 9
	p, i := Point{Row: -1, Col: -1}, 0
	fixed := strings.HasPrefix(s, "$")
	if fixed {
		i++
	}
	end, col := 0, int32(0)
	for start := i; i < len(s) && isLetter(s[i]) && i-start < mostLetters; i++ {
		col = col*26 + int32(s[i]|0x20-'a') + 1
	}
	if col > 0 {
		p.Col, p.FixedCol, end = col-1, fixed, i
		fixed = i < len(s) && s[i] == '$'
		if fixed {
			i++
		}
	}
	row := int32(0)
	for start := i; i < len(s) && isDigit(s[i]) && i-start < mostDigits; i++ {
		row = row*10 + int32(s[i]-'0')
	}
	if row > 0 {
		p.Row, p.FixedRow, end = row-1, fixed, i
	}
	return p, end
}

// shifted moves the parts that are not fixed, wrapping round the sheet as Excel does.
func (p Point) shifted(rows, cols int) Point {
	if p.Row >= 0 && !p.FixedRow {
		p.Row = (p.Row + int32(rows)) & (MaxRows - 1)
	}
	if p.Col >= 0 && !p.FixedCol {
		p.Col = (p.Col + int32(cols)) & (MaxCols - 1)
	}
	return p
}

func (p Point) append(b []byte) []byte {
	if p.Col >= 0 {
		if p.FixedCol {
			b = append(b, '$')
		}
		b = appendColumn(b, int(p.Col))
	}
	if p.Row >= 0 {
		if p.FixedRow {
			b = append(b, '$')
		}
		b = strconv.AppendInt(b, int64(p.Row)+1, 10)
	}
	return b
}

// QuoteSheet returns a sheet's name as it stands before a "!".
func QuoteSheet(name string) string {
	for i := range len(name) {
		if c := name[i]; !isLetter(c) && !isDigit(c) && c != '_' && c != '.' && c < 0x80 {
			return "'" + strings.ReplaceAll(name, "'", "''") + "'"
		}
	}
	return name
}

// UnquoteSheet is the inverse of QuoteSheet.
func UnquoteSheet(text string) string {
	if len(text) < 2 || text[0] != '\'' || text[len(text)-1] != '\'' {
		return text
	}
	return strings.ReplaceAll(text[1:len(text)-1], "''", "'")
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
