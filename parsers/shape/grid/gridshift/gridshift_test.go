package gridshift

import (
	"testing"

	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/grid"
)

func TestFormulasFollowTheirCells(t *testing.T) {
	change := func(kind ops.Kind, at, n, to int, extend bool) Change {
		return Change{Action: order.Action{Kind: kind, At: at, N: n, To: to}, Extend: extend}
	}
	for _, c := range []struct {
		change     Change
		code, want string
	}{
		{change(ops.Insert, 2, 2, 0, false), `SUM(B2:B4)+$B$3+B2+"B3"+T!B3+[1]S!B3+SUM(B:B,3:3)`, `SUM(B2:B6)+$B$5+B2+"B3"+T!B3+[1]S!B3+SUM(B:B,5:5)`},
		{change(ops.Insert, 4, 1, 0, false), "SUM(B2:B4)", "SUM(B2:B4)"},
		{change(ops.Insert, 4, 1, 0, true), "SUM(B2:B4)+SUM(B4:D4)+B4+SUM(B4:B4)", "SUM(B2:B5)+SUM(B4:D4)+B4+SUM(B4:B5)"},
		{change(ops.Insert, 9, 1, 0, true), "SUM(B$2:B9)+SUM(B2:B1048576)", "SUM(B$2:B9)+SUM(B2:B1048576)"},
		{change(ops.Delete, 1, 2, 0, false), "SUM(B2:B4)+S!B3+SUM(B2:C3)+B5", "SUM(B2:B2)+S!#REF!+SUM(#REF!)+B3"},
		{change(ops.Move, 3, 1, 1, false), "SUM(B2:B4)+B4+B2+SUM(B4:B6)", "SUM(B2:B4)+B2+B3+SUM(B5:B6)"},
	} {
		book := &grid.Book{Sheets: []*grid.Sheet{{Name: "S"}, {Name: "T", Index: 1}}}
		m := New(book)
		m.Do(book.Sheets[0], grid.Rows, c.change)
		if got, _ := m.Formula(c.code, Site{Sheet: book.Sheets[0], Cell: &grid.Point{Row: 8, Col: 6}}); got != c.want {
			t.Errorf("%+v makes %s of %s, not %s", c.change, got, c.code, c.want)
		}
	}
}

func TestReferencesFollowTheirSheets(t *testing.T) {
	book := &grid.Book{}
	for i, name := range []string{"Jan", "Feb", "Mar"} {
		book.Sheets = append(book.Sheets, &grid.Sheet{Book: book, Name: name, Index: i})
	}
	m := New(book)
	m.Names[book.Sheets[0]], m.Names[book.Sheets[2]] = "", "Q1"
	if got, whole := m.Formula("SUM(Jan:Mar!B2)+mar!B2+Jan!B2", Site{}); got != "SUM('Feb:Q1'!B2)+'Q1'!B2+#REF!" || whole {
		t.Error(got, whole)
	}
}
