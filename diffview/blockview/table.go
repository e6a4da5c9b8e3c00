package blockview

import (
	"fmt"
	"slices"

	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/themes"
)

const (
	rule = " │ "
	// ruleWidth is that of rule. A table whose columns would be narrower than
	// narrowest is shown one cell to a row.
	ruleWidth, narrowest = 3, 6
	// measuredRows is how many unchanged rows decide the widths of the columns.
	measuredRows = 200
)

type tableKey struct {
	table *blockdiff.Pair
	width int
}

// slotOf returns which of the table's aligned columns a cell starts in.
func slotOf(table *blockdiff.Pair, s side, column int) int {
	return slices.IndexFunc(table.Columns, func(c blockdiff.Column) bool { return [2]int{c.Old, c.New}[s] == column })
}

// columnWidths shares a width among the columns of both versions, or returns nil
// if they do not fit.
func (m *model) columnWidths(table *blockdiff.Pair, width int) []int {
	key := tableKey{table, width}
	if widths, ok := m.columns[key]; ok {
		return widths
	}
	widths := slices.Repeat([]int{1}, len(table.Columns))
	for i, row := range table.Children {
		if i >= measuredRows && (!row.Differs || !row.Both()) {
			continue
		}
		for _, cell := range row.Children {
			for _, s := range [2]side{oldSide, newSide} {
				if b := blockOn(cell, s); b != nil && b.Span <= 1 {
					slot := slotOf(table, s, b.Column)
					for _, line := range m.cell(cell, s, false, 0) {
						widths[slot] = max(widths[slot], line.Width())
					}
				}
			}
		}
	}
	for _, row := range table.Children[:min(len(table.Children), measuredRows)] {
		widenForMerged(table, row, widths)
	}
	m.columns[key] = squeeze(widths, width-ruleWidth*(len(widths)-1))
	return m.columns[key]
}

// widenForMerged gives a merged cell room, where the cells under it are narrow or none.
func widenForMerged(table, row *blockdiff.Pair, widths []int) {
	for _, cell := range row.Children {
		if b := cell.Block(); b.Span > 1 {
			s := newSide
			if cell.New == nil {
				s = oldSide
			}
			for column := b.Column; column < b.Column+b.Span; column++ {
				if slot := slotOf(table, s, column); slot != none {
					widths[slot] = max(widths[slot], (styled.Width(b.Content())+ruleWidth+b.Span-1)/b.Span-ruleWidth)
				}
			}
		}
	}
}

// squeeze narrows the widest columns until all fit.
func squeeze(widths []int, room int) []int {
	for limit := room; limit >= narrowest; limit-- {
		total := 0
		for _, w := range widths {
			total += min(w, limit)
		}
		if total <= room {
			for i := range widths {
				widths[i] = min(widths[i], limit)
			}
			return widths
		}
	}
	return nil
}

// cell returns the text of a cell. In a row that stays, what was added or removed is picked out.
func (m *model) cell(cell *blockdiff.Pair, s side, rowStays bool, width int) []styled.Line {
	var rows []styled.Line
	for _, p := range cell.Children {
		b := blockOn(p, s)
		switch {
		case b == nil || p.MovedAway && s == newSide || p.Moved && s == oldSide:
		case b.Kind != blocks.Paragraph:
			rows = append(rows, m.wrap(styled.New("["+b.Name()+", below]", themes.Muted.Style()), width)...)
		case rowStays && (!p.Both() || p.Moved || p.MovedAway):
			rows = append(rows, m.paragraph(b, []align.Span{{End: len(b.Text)}}, width)...)
		default:
			rows = append(rows, m.paragraph(b, differing(p, s), width)...)
		}
	}
	return rows
}

// row returns the screen rows of a table's row in one version.
func (m *model) row(it *item, s side, width int) []styled.Line {
	cells := make([]*blockdiff.Pair, len(it.table.Columns))
	for _, cell := range it.pair.Children {
		if b := blockOn(cell, s); b != nil {
			cells[slotOf(it.table, s, b.Column)] = cell
		}
	}
	if width == 0 {
		return []styled.Line{m.plainRow(cells, s)}
	}
	widths := m.columnWidths(it.table, width)
	if widths == nil {
		return m.stackedRow(it, cells, s, width)
	}
	var rows []styled.Line
	var blank styled.Line
	for slot := 0; slot < len(cells); slot++ {
		cell, w := cells[slot], widths[slot]
		var text []styled.Line
		if cell != nil {
			b := blockOn(cell, s)
			for last := slotOf(it.table, s, b.Column+max(1, b.Span)-1); slot < last && cells[slot+1] == nil; {
				slot++
				w += ruleWidth + widths[slot]
			}
			text = m.cell(cell, s, it.pair.Both(), max(w, 2))
		}
		for len(rows) < max(1, len(text)) {
			rows = append(rows, blank)
		}
		var after styled.Line
		if slot < len(cells)-1 {
			after = styled.New(rule, themes.Border.Style())
		}
		for y, line := range styled.Block(text, w, len(rows)) {
			rows[y] = styled.Join(rows[y], line, after)
		}
		blank = styled.Join(blank, styled.Space(w, themes.Plain), after)
	}
	return rows
}

func (m *model) plainRow(cells []*blockdiff.Pair, s side) styled.Line {
	var b styled.Builder
	for _, cell := range cells {
		if cell == nil {
			continue
		}
		b.Add("| ", themes.Border.Style())
		for i, line := range m.cell(cell, s, false, 0) {
			if i > 0 {
				b.Add(" ↵ ", themes.Muted.Style())
			}
			b.Append(line)
		}
		b.Add(" ", themes.Style{})
	}
	b.Add("|", themes.Border.Style())
	return b.Line()
}

// stackedRow shows each cell on rows of its own, after its column's heading.
func (m *model) stackedRow(it *item, cells []*blockdiff.Pair, s side, width int) []styled.Line {
	const longestLabel = 16
	row := blockOn(it.pair, s)
	rows := m.wrap(styled.New("Row "+row.Title, themes.Muted.Bold()), width)
	header, labelWidth := row.Parent().Children[0], min(longestLabel, width/3)
	for _, cell := range cells {
		if cell == nil {
			continue
		}
		column := blockOn(cell, s).Column
		name := fmt.Sprint("column ", column+1)
		if i := slices.IndexFunc(header.Children, func(b *blocks.Block) bool { return b.Column == column }); i >= 0 && header != row {
			if text := header.Children[i].Content(); text != "" {
				name = oneLine(text)
			}
		}
		label := styled.New(" "+name, themes.Muted.Style()).Truncate(max(0, labelWidth-1)).Fit(labelWidth)
		for _, line := range m.cell(cell, s, it.pair.Both(), width-labelWidth) {
			rows, label = append(rows, styled.Join(label, line)), styled.Space(labelWidth, themes.Plain)
		}
	}
	return rows
}
