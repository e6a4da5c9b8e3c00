package slideview

import (
	"slices"
	"strings"
	"unicode"

	"docket/diffview/styled"
	"docket/themes"
)

const (
	separator      = " │ "
	separatorWidth = 3
	// narrowest is the least that a column is squeezed to.
	narrowest = 6
)

// A column is how one column of a table is set, the same in both versions.
type column struct {
	width int
	// figures are set to the right.
	figures bool
}

// columns fits a table's columns to a width by squeezing the widest. It returns
// nil if they cannot fit.
func columns(parts []part, width int) []column {
	var fitted []column
	header, worded := true, map[int]bool{}
	for _, part := range parts {
		if !part.row {
			continue
		}
		if fitted == nil {
			fitted = slices.Repeat([]column{{width: 1}}, max(len(part.before), len(part.after)))
		}
		for _, pieces := range [][]piece{part.before, part.after} {
			for i, p := range pieces {
				for line := range strings.SplitAfterSeq(p.text, "\n") {
					fitted[i].width = max(fitted[i].width, styled.Width(strings.ReplaceAll(line, "\t", "  ")))
				}
				if !header && p.text != "" {
					worded[i] = worded[i] || !figure(p.text)
					fitted[i].figures = !worded[i]
				}
			}
		}
		header = false
	}
	limit := width
	for total(fitted, limit) > width {
		limit--
		if limit < narrowest {
			return nil
		}
	}
	for i := range fitted {
		fitted[i].width = min(fitted[i].width, limit)
	}
	return fitted
}

func total(columns []column, limit int) int {
	width := separatorWidth * (len(columns) - 1)
	for _, c := range columns {
		width += min(c.width, limit)
	}
	return width
}

// figure reports whether text is a number, with at most a short unit.
func figure(text string) bool {
	const longestUnit = 2
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters == 0 || letters <= longestUnit && !unicode.IsLetter([]rune(text)[0])
}

// tableRow sets cells in their columns or, with no columns, one after another.
func tableRow(pieces []piece, cells [][]styled.Line, columns []column, width int) []styled.Line {
	if columns == nil {
		return wrap([]styled.Line{runOn(pieces, cells)}, width)
	}
	height := 1
	for i := range cells {
		cells[i] = wrap(cells[i], columns[i].width)
		height = max(height, len(cells[i]))
	}
	rows := make([]styled.Line, height)
	for y := range rows {
		var b styled.Builder
		for i, cell := range cells {
			if i > 0 {
				b.Add(separator, themes.Border.Style())
			}
			var line styled.Line
			if pieces[i].absent {
				line = styled.New(strings.Repeat("╌", columns[i].width), themes.Border.Style())
			} else if y < len(cell) {
				line = cell[y]
			}
			if columns[i].figures {
				line = line.FitRight(columns[i].width)
			}
			b.Append(line.Fit(columns[i].width))
		}
		rows[y] = b.Line()
	}
	return rows
}

func runOn(pieces []piece, cells [][]styled.Line) styled.Line {
	var b styled.Builder
	started := false
	for i, cell := range cells {
		if pieces[i].absent {
			continue
		}
		if started {
			b.Add(" | ", themes.Muted.Style())
		}
		started = true
		for y, line := range cell {
			if y > 0 && !strings.HasSuffix(cell[y-1].String(), "↵") {
				b.Add("↵", themes.Muted.Style())
			}
			b.Append(line)
		}
	}
	return b.Line()
}
