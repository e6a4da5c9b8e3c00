package gridview

import (
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/diffview/view/viewtest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

func TestEveryChangedCellCanBeBroughtOnScreen(t *testing.T) {
	t.Parallel()
	viewtest.ShowsAll(t, func() view.View { return New(wide(t)) }, "first", "second")
	viewtest.ShowsAll(t, func() view.View { return New(budget(t)) }, "15", "Support", "Old")
	sameValue := griddiff.Compare(book(t, "A", "x|1\ny|=B1*4→4"), book(t, "A", "z|1\ny|=B1+3→4"))
	viewtest.ShowsAll(t, func() view.View { return New(sameValue) }, "B1+3")
	grown := griddiff.Compare(table(t, 30, 20, nil), table(t, 60, 22, nil))
	viewtest.ShowsAll(t, func() view.View { return New(grown) }, "r45c11", "r59c21", "r7c21")
	sheets := griddiff.Compare(book(t, "A", "x", "Gone", "y|z"), book(t, "A", "x", "New", "one|two\nthree|four", "Blank", ""))
	viewtest.ShowsAll(t, func() view.View { return New(sheets) }, "four")
}

func TestALongCellCanBeReadInFull(t *testing.T) {
	t.Parallel()
	cell := func(word string) *grid.Book {
		return table(t, 3, 3, map[[2]int]string{{1, 1}: word + strings.Repeat(" filler", 400) + " " + word + "most"})
	}
	v := newModel(griddiff.Compare(cell("inner"), cell("outer")), false)
	var all strings.Builder
	for _, line := range v.Detail(60) {
		all.WriteString(line.String())
	}
	if strings.Contains(screen(v), "outermost") || !strings.Contains(all.String(), "innermost") || !strings.Contains(all.String(), "outermost") {
		t.Errorf("the frame is:\n%s\nand the detail:\n%s", screen(v), all.String())
	}
}
