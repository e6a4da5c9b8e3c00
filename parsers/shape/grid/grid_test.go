package grid_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridtest"
	"docket/parsers/sheet/formula"
)

func TestCellsMayComeInAnyOrderAndTheLaterOfTwoStands(t *testing.T) {
	cells := grid.NewCells(0, 0)
	for _, c := range [][3]int{{2, 1, 1}, {0, 3, 2}, {2, 0, 3}, {2, 1, 4}} {
		cells.Put(c[0], grid.Cell{Col: uint16(c[1]), Content: grid.Number(float64(c[2]))})
	}
	if cells.Finish(); cells.Count() != 3 || cells.Height() != 3 || cells.Width() != 4 || cells.At(2, 1).Content != grid.Number(4) || !cells.At(1, 1).Empty() {
		t.Errorf("the last row is %v, of %d cells", cells.Row(2), cells.Count())
	}
}

func TestALocatorNamesCellsThatAreThere(t *testing.T) {
	book := gridtest.Book(t, "Last year", "1|2\n3|4")
	for locator, want := range map[string]string{"last year!b2": "'Last year'!B2", "'Last year'": "'Last year'", "Last year!A:A": "'Last year'!A1:A2"} {
		if place, err := book.Find(locator); err != nil || place.Locator() != want {
			t.Errorf("%s: got %+v, %v", locator, place.Area, err)
		}
	}
	for locator, want := range map[string]error{"Last year!C9": doc.ErrNoPlace, "B2": doc.ErrNoPlace, "Last year!2B": doc.ErrBadLocator} {
		if _, err := book.Find(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v", locator, err)
		}
	}
}

func TestARecordSaysWhereItsResultComesFrom(t *testing.T) {
	all, _ := gridtest.Book(t, "S", "{percent}0.25|=A1*8→7|=B1+1|=BESSELJ(A1,1)|=E1").Select("")
	var got []string
	for r := range all.Records {
		got = append(got, fmt.Sprint(r.Text, r.Labels))
	}
	if want := "25%[] 7[] 8[worked-out] [needs-recalculation] [needs-recalculation]"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestDownstreamFollowsFillsAndOtherSheetsAndEndsInACycle(t *testing.T) {
	book := gridtest.Book(t, "S", "1|=A1*2\n2|=A2*2\n3|=A3*2", "T", "=SUM(S!B1:B3)+B1|=A1|=S!A1")
	var got []string
	book.Downstream([]grid.Place{{Sheet: book.Sheets[0], Area: formula.CellAt(1, 0)}}, func(*formula.Formula) bool { return false },
		func(s *grid.Sheet, i int, _ bool) { got = append(got, fmt.Sprint(s.Name, i)) })
	slices.Sort(got)
	if strings.Join(got, " ") != "S3 T0 T1" {
		t.Errorf("the cells reached, by index, are %v", got)
	}
}

func TestAFigureIsReadAsPeopleWriteIt(t *testing.T) {
	for _, c := range []struct {
		text  string
		comma bool
		want  float64
	}{{"-1,234.5", false, -1234.5}, {"1.234,5", true, 1234.5}, {"1 234", false, 1234}, {"1,23", false, 0}, {"01,234", false, 0}, {"12a", false, 0}} {
		if got, ok := grid.ParseFigure(c.text, c.comma); got != c.want || ok != (c.want != 0) {
			t.Errorf("%s is %v, %v", c.text, got, ok)
		}
	}
}

func TestTheHeadingIsTheFirstWideRowIfItIsWords(t *testing.T) {
	for cells, want := range map[string]int{"Budget\nitem|Jan|Feb\nrent|1|2": 1, "1|2|3\n4|5|6": -1} {
		if got := gridtest.Book(t, "S", cells).Sheets[0].Heading(); got != want {
			t.Errorf("%q has its heading in row %d", cells, got)
		}
	}
}
