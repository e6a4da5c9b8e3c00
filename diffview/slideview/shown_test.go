package slideview

import (
	"testing"

	"docket/diffview/view"
	"docket/diffview/view/viewtest"
)

func TestEveryChangeCanBeBroughtOnScreen(t *testing.T) {
	t.Parallel()
	viewtest.ShowsAll(t, func() view.View { return New(revision(t)) }, "431k", "11%", "renewal", "engineers", "71,950", "hidden", "removed")
	viewtest.ShowsAll(t, func() view.View { return New(tall(t)) }, "innermost", "outermost")
	viewtest.ShowsAll(t, func() view.View { return New(awkward(t)) }, "omega")
}
