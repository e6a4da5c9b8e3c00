package diffview_test

import (
	"os"
	"path/filepath"
	"testing"

	"docket/diffview"
	"docket/diffview/view"
	"docket/diffview/view/viewtest"
	"docket/parsers"
	"docket/testdata/corpus"
)

func TestEveryChangeOfARealPairCanBeBroughtOnScreen(t *testing.T) {
	t.Parallel()
	pairs, _ := filepath.Glob(corpus.Path(t, "pairs", "*"))
	for _, pair := range pairs {
		t.Run(filepath.Base(pair), func(t *testing.T) {
			t.Parallel()
			version := func(name string) *parsers.File {
				found, _ := filepath.Glob(filepath.Join(pair, name+".*"))
				data, err := os.ReadFile(found[0])
				if err != nil {
					t.Fatal(err)
				}
				return parsers.Parse(filepath.Base(found[0]), data, parsers.Options{})
			}
			diff := parsers.Compare(version("before"), version("after"), false, parsers.Options{})
			open := func() view.View { return diffview.New(diff, "", "") }
			if _, stops := open().Position(); stops == 0 {
				t.Skip("only the way that it is saved differs")
			}
			viewtest.ShowsAll(t, open)
		})
	}
}
