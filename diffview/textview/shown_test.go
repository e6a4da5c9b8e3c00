package textview

import (
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/diffview/view/viewtest"
)

func TestEveryChangedLineCanBeBroughtOnScreen(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("word ", 600)
	d := compare(t, "gone\n"+numbered(100)+"old end\n", numbered(100)+strings.Repeat("added\n", 60)+"buried\n"+long+"midway "+long+"tail\nnew end\n")
	viewtest.ShowsAll(t, func() view.View { return New(d, "a.txt") }, "gone", "buried", "midway", "tail", "new end")
}
