package gridedit

import (
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// TableHeading returns the table whose column a cell names, and that column, or nil.
func (w Write) TableHeading() (*grid.Feature, int) {
	return w.tableColumn(func(f *grid.Feature) bool { return f.Table.Headers > 0 && f.Areas[0].Top == w.Row })
}

// TableTotal is TableHeading for a cell in a table's row of totals.
func (w Write) TableTotal() (*grid.Feature, int) {
	return w.tableColumn(func(f *grid.Feature) bool { return f.Table.Totals > 0 && f.Areas[0].Bottom == w.Row })
}

func (w Write) tableColumn(inRow func(table *grid.Feature) bool) (*grid.Feature, int) {
	if f := w.Sheet.TableAt(w.Row, w.Col); f != nil && inRow(f) && w.Col-f.Areas[0].Left < len(f.Table.Columns) {
		return f, w.Col - f.Areas[0].Left
	}
	return nil, 0
}

// headingObstacle says why a write cannot name its table's column, once the plan's other writes have named theirs.
func (p *Plan) headingObstacle(w Write) string {
	const longest = 255
	table, col := w.TableHeading()
	if table == nil || w.Formula == "" && table.Table.Columns[col] == w.Value.Str {
		return ""
	}
	names := slices.Clone(table.Table.Columns)
	for _, other := range p.Writes {
		if other.Row != w.Row {
			continue
		}
		if same, i := other.TableHeading(); same == table {
			names[i] = other.Value.Str
		}
	}
	name := names[col]
	repeated := slices.ContainsFunc(slices.Delete(names, col, col+1), func(other string) bool { return strings.EqualFold(other, name) })
	switch {
	case w.Formula != "" || w.Value.Kind != formula.Text || name == "" || repeated:
		return "it heads a column of the table " + table.Name + ", and so must be a text that no other heading has"
	case formula.Length(name) > longest:
		return "a table's heading holds up to 255 characters"
	case !strings.EqualFold(name, table.Table.Columns[col]) && usesColumn(w.Sheet.Book, table, col):
		return "formulas know a column of the table " + table.Name + " by this heading"
	}
	return ""
}

func usesColumn(b *grid.Book, table *grid.Feature, col int) bool {
	for _, s := range b.Sheets {
		formulas := slices.Clone(s.Formulas[1:])
		for _, f := range slices.Concat(s.Features, b.Features) {
			formulas = append(formulas, f.Formulas...)
		}
		for _, f := range formulas {
			for _, t := range f.Names {
				if def, _ := s.LookUp(t); def.Feature == table && slices.ContainsFunc(formula.TableItems(t.Text), func(item string) bool { return table.Table.ColumnIndex(item) == col }) {
					return true
				}
			}
		}
	}
	return false
}
