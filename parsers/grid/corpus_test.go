package grid_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"docket/parsers/calc"
	"docket/parsers/formula"
	"docket/parsers/grid"
	"docket/parsers/xlsx"
	"docket/testdata/corpus"
)

// realWorkbooks returns every workbook of the corpus that opens, by its path.
func realWorkbooks(t *testing.T) map[string][]byte {
	t.Helper()
	singles, _ := filepath.Glob(corpus.Path(t, "xlsx", "*"))
	paired, _ := filepath.Glob(corpus.Path(t, "pairs", "xlsx-*", "*"))
	books := map[string][]byte{}
	for _, path := range append(singles, paired...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(path) != "password.xlsx" {
			books[filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))] = data
		}
	}
	return books
}

func parse(t testing.TB, data []byte) *grid.Book {
	t.Helper()
	book, err := xlsx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestNoFormulaOfTheCorpusIsWorkedOutWrong(t *testing.T) {
	var worked, declined int
	used := map[string]int{}
	for name, data := range realWorkbooks(t) {
		for trial := range grid.Trials(parse(t, data)) {
			got, want := trial.Answer.Value, trial.Stored
			switch {
			case trial.Declined:
				declined++
			case got.Kind != want.Kind || got.Str != want.Str || math.Abs(got.Num-want.Num) > 1e-12*math.Abs(want.Num):
				t.Errorf("%s %s: %s gives %q, and the file stores %q", name, trial.Locator, trial.Formula, got, want)
			default:
				worked++
				for token := range formula.Tokens(trial.Formula) {
					if token.Kind == formula.Function {
						used[formula.FunctionName(token.Text)]++
					}
				}
			}
		}
	}
	t.Logf("%d formula cells were worked out, and %d declined", worked, declined)
	if worked < 4*declined {
		t.Errorf("only %d of %d formula cells were worked out", worked, worked+declined)
	}
	for _, name := range calc.ProvenFunctions() {
		if used[name] == 0 {
			t.Errorf("%s is listed as proven, but no formula of the corpus proves it", name)
		}
	}
}
