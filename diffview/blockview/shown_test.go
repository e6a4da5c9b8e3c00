package blockview

import (
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/diffview/view/viewtest"
	"docket/parsers/shape/blocks/blockdiff"
)

func TestEveryChangeCanBeBroughtOnScreen(t *testing.T) {
	t.Parallel()
	viewtest.ShowsAll(t, func() view.View { return New(contract(t)) }, "45", "order", "19,150", "protest", "leave")
	viewtest.ShowsAll(t, func() view.View { return New(notebook(t)) }, "rate = 3")
	long := strings.Repeat("word ", 600)
	d := blockdiff.Compare(word(t, filler(2)...), word(t, append(filler(60), block{Text: long + "midway " + long + "tail"})...))
	viewtest.ShowsAll(t, func() view.View { return New(d) }, "term 33", "midway", "tail")
}
