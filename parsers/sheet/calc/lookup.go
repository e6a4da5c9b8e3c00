package calc

import (
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

func lookup(name string) function {
	switch name {
	case "VLOOKUP", "HLOOKUP":
		return whole(3, 4, func(a *arguments) formula.Value { return tableLookup(a, name == "VLOOKUP") })
	case "MATCH":
		return whole(2, 3, func(a *arguments) formula.Value {
			want, list, order := a.value(0), a.table(1), a.whole(2, 1)
			if i := a.find(want, list, order, true); i >= 0 {
				return number(float64(i + 1))
			}
			return errNA()
		})
	case "XLOOKUP":
		return function{least: 3, most: 6, whole: crossLookup}
	case "INDEX":
		return function{least: 2, most: 3, whole: index}
	case "OFFSET":
		return function{least: 3, most: 5, whole: offset}
	case "INDIRECT":
		return function{least: 1, most: 2, whole: indirect}
	case "CHOOSE":
		return function{least: 2, most: many, whole: func(a *arguments) operand {
			if i := a.whole(0, 0); i >= 1 && i < a.len() {
				return a.eval(a.nodes[i])
			}
			return of(errValue())
		}}
	case "ROWS":
		return whole(1, 1, func(a *arguments) formula.Value { return number(float64(a.cells(0).rows())) })
	case "COLUMNS":
		return whole(1, 1, func(a *arguments) formula.Value { return number(float64(a.cells(0).cols())) })
	case "ROW", "COLUMN":
		return whole(0, 1, func(a *arguments) formula.Value {
			area := formula.CellAt(a.row, a.col)
			if a.len() > 0 {
				area = a.cells(0).Area
			}
			if !area.Single() || a.len() == 0 && a.formula.Array != nil {
				return a.decline()
			} else if name == "ROW" {
				return number(float64(area.Top + 1))
			}
			return number(float64(area.Left + 1))
		})
	}
	return function{}
}

// find returns the index in a row or column of a value, or -1. With an order other than 0 it takes the last
// that is not past the value, and declines if the list is not in that order.
func (a *arguments) find(want formula.Value, list operand, order int, patterns bool) int {
	a.fail(list.value)
	if a.failed.Kind == formula.Error {
		return -1
	}
	if list.plain() || list.rows() > 1 && list.cols() > 1 || want.Kind == formula.Empty && (order != 0 || !patterns) {
		a.decline()
	}
	rows, cols := a.used(list)
	found, order := -1, max(-1, min(order, 1))
	var previous formula.Value
	for i := 0; i < rows*cols && !a.declined; i++ {
		switch v := a.at(list, i/cols, i%cols); {
		case v.Kind != want.Kind || v.Kind == formula.Empty:
		case order == 0 && (v.Kind == formula.Text && patterns && a.wildcard(want.Str, v.Str) || v.Num == want.Num && strings.EqualFold(v.Str, want.Str)):
			return i
		case order == 0:
		case previous.Kind != formula.Empty && (a.order(previous, v)*order > 0 || order < 0 && a.equal(previous, v)):
			a.decline()
		default:
			previous = v
			if a.order(v, want)*order <= 0 {
				found = i
			}
		}
	}
	return found
}

// part is a row or a column of an operand, or one cell; -1 takes them all.
func (r *run) part(o operand, row, col int) operand {
	area := formula.Area{Top: max(row, 0), Left: max(col, 0), Bottom: row, Right: col}
	if row < 0 {
		area.Bottom = o.rows() - 1
	}
	if col < 0 {
		area.Right = o.cols() - 1
	}
	if o.isRange {
		o.Area = formula.Area{Top: o.Top + area.Top, Left: o.Left + area.Left, Bottom: o.Top + area.Bottom, Right: o.Left + area.Right}
		return o
	}
	array := operand{width: area.Right - area.Left + 1}
	for k := range area.Size() {
		array.values = append(array.values, r.at(o, area.Top+k/array.width, area.Left+k%array.width))
	}
	return array
}

func tableLookup(a *arguments, down bool) formula.Value {
	want, table, n, order := a.value(0), a.table(1), a.whole(2, 0), 1
	if a.len() > 3 && !a.truth(3) {
		order = 0
	}
	a.fail(table.value)
	if table.plain() && a.failed.Kind != formula.Error || n < 1 || down && n > table.cols() || !down && n > table.rows() {
		if a.failed.Kind != formula.Error {
			a.decline() // Which error comes first depends on whether the value is found.
		}
		return errRef()
	}
	keys := a.part(table, 0, -1)
	if down {
		keys = a.part(table, -1, 0)
	}
	switch i := a.find(want, keys, order, true); {
	case i < 0:
		return errNA()
	case down:
		return a.at(table, i, n-1)
	default:
		return a.at(table, n-1, i)
	}
}

func crossLookup(a *arguments) operand {
	given := func(i int) bool { return i < a.len() && a.nodes[i].kind != omittedNode }
	want, keys, results := a.value(0), a.table(1), a.table(2)
	down := keys.cols() == 1
	if given(4) && a.number(4) != 0 || given(5) && a.number(5) != 1 || keys.size() == 1 || down && keys.rows() != results.rows() || !down && keys.cols() != results.cols() {
		return of(a.decline())
	}
	switch i := a.find(want, keys, 0, false); {
	case i < 0 && given(3):
		return a.eval(a.nodes[3])
	case i < 0:
		return of(errNA())
	case down:
		return a.part(results, i, -1)
	default:
		return a.part(results, -1, i)
	}
}

func index(a *arguments) operand {
	table, row, col := a.table(0), a.whole(1, 0), a.whole(2, 0)
	a.fail(table.value)
	if a.len() == 2 && table.rows() == 1 {
		row, col = 0, row
	} else if a.len() == 2 && table.cols() > 1 {
		return of(a.decline())
	}
	switch {
	case row < 0 || col < 0:
		return of(errValue())
	case row > table.rows() || col > table.cols():
		return of(errRef())
	}
	return a.part(table, row-1, col-1)
}

func offset(a *arguments) operand {
	o := a.cells(0)
	if slices.ContainsFunc(a.nodes[3:], func(n *node) bool { return n.kind == omittedNode }) {
		return of(a.decline())
	}
	top, left, rows, cols := o.Top+a.whole(1, 0), o.Left+a.whole(2, 0), a.whole(3, o.rows()), a.whole(4, o.cols())
	switch {
	case rows < 0 || cols < 0:
		return of(a.decline())
	case rows == 0 || cols == 0 || top < 0 || left < 0 || top+rows > formula.MaxRows || left+cols > formula.MaxCols:
		return of(errRef())
	}
	o.Area = formula.Area{Top: top, Left: left, Bottom: top + rows - 1, Right: left + cols - 1}
	return o
}

func indirect(a *arguments) operand {
	address := a.text(0)
	if a.failed.Kind == formula.Error {
		return of(a.failed)
	}
	tokens := slices.Collect(formula.Tokens(address))
	if a.len() > 1 && !a.truth(1) || len(tokens) != 1 || tokens[0].Kind != formula.Reference {
		return of(a.decline())
	}
	area, _ := formula.ParseArea(tokens[0].Text)
	return a.reference(tokens[0].Scope(), area)
}
