package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// relinkTable gives a table its new area and columns, or removes it if all its cells are deleted.
func (d *draft) relinkTable(w *writer, sheet *grid.Sheet, rel ooxml.Rel) {
	i := slices.IndexFunc(sheet.Features, func(f grid.Feature) bool { return f.Table != nil && f.Part == rel.Target && len(f.Areas) == 1 })
	if i < 0 {
		return
	}
	table := &sheet.Features[i]
	old := table.Areas[0]
	area, left := d.moves.Table(sheet, table)
	if !left {
		w.Unlink(sheet.Part, rel)
		w.editSheet(sheet.Part, nil, func(x treeEditor, root *ooxml.Node) {
			relinker{treeEditor: x}.prune(root.Child("tableParts"), func(n *ooxml.Node) bool { return n.RelID("id") != rel.ID }, true)
		})
		return
	}
	w.editTree(rel.Target, func(x treeEditor, root *ooxml.Node) {
		r, filtered := relinker{x, w, d.moves, sheet, rel.Target}, area
		if area != old {
			x.set(root, "ref", area.String())
		}
		if table.Table.Totals > 0 && d.moves.Lines(sheet, grid.Rows).Position(old.Bottom) == gridshift.None {
			x.set(root, "totalsRowCount", "")
		} else {
			filtered.Bottom -= table.Table.Totals
		}
		r.prune(root, func(n *ooxml.Node) bool {
			switch n.Name {
			case "autoFilter":
				if area == old {
					filtered, _ = formula.ParseArea(n.Attr("ref"))
				}
				r.filter(n, filtered)
			case "tableColumns":
				r.tableColumns(n, table, area, root.Attr("tableType") == "queryTable")
			default:
				return r.element(n)
			}
			return true
		}, false)
	})
}

func (r relinker) tableColumns(list *ooxml.Node, table *grid.Feature, area formula.Area, queried bool) {
	old, columns := table.Areas[0], slices.Collect(list.All("tableColumn"))
	taken, lastID := map[string]bool{}, 0
	top := area.Top + table.Table.Headers
	for i, n := range columns {
		taken[strings.ToLower(n.Attr("name"))], lastID = true, max(lastID, integer(n.Attr("id")))
		for _, f := range n.Children {
			if !strings.HasSuffix(f.Name, "Formula") {
				continue
			}
			// A column's formula is written for its first row, which may be another one now.
			code, first := f.Text, grid.Point{Row: int32(old.Top + table.Table.Headers), Col: int32(old.Left + i)}
			row := max(r.moves.Lines(r.sheet, grid.Rows).ID(top), int(first.Row))
			if f.Name == "calculatedColumnFormula" {
				code = string(formula.Parse(code, int(first.Row), 0).Append(nil, row, 0))
				first.Row = int32(row)
				code = string(formula.Parse(r.formula(code, gridshift.Site{Cell: &first}), r.moves.Lines(r.sheet, grid.Rows).Nearest(row), 0).Append(nil, top, 0))
			} else {
				code = r.formula(code, gridshift.Site{})
			}
			r.setText(f, code)
		}
	}
	content, same := "", area.Right-area.Left == old.Right-old.Left
	for col, n := area.Left, 1; col <= area.Right; col++ {
		i := r.moves.Lines(r.sheet, grid.Columns).ID(col) - old.Left
		if same = same && i == col-area.Left; i >= 0 && i < len(columns) {
			edited, _ := r.Edited(columns[i]) // Its edits are to separate children.
			content += edited
			continue
		}
		for taken[fmt.Sprint("column", n)] {
			n++
		}
		taken[fmt.Sprint("column", n)], lastID = true, lastID+1
		content += fmt.Sprintf(`<%stableColumn id="%d" name="Column%d"/>`, r.Prefix(list), lastID, n)
	}
	if !same && queried {
		r.w.Err = cmp.Or(r.w.Err, fmt.Errorf("the columns of the table %s come from a query, and cannot be changed here", table.Name))
	} else if !same {
		r.Revert(list)
		r.ReplaceNode(list, r.filled(list, content, "count", strconv.Itoa(area.Right-area.Left+1)))
	}
}
