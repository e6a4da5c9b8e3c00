package xlsx

import (
	"strings"
	"testing"

	"docket/testdata/corpus"
)

func TestEveryRealFormulaIsStoredAgainAsItWas(t *testing.T) {
	checked := 0
	for _, entry := range corpus.Expected(t, "xlsx") {
		book, err := Parse(corpus.Read(t, entry.File))
		if err != nil {
			continue
		}
		for _, s := range book.Sheets {
			seen := map[uint32]bool{}
			for row, c := range s.FormulaCells() {
				if f := s.Formulas[c.Formula]; !seen[c.Formula] && !c.Content.IsError() {
					seen[c.Formula], checked = true, checked+1
					again, err := s.FormulaContext(s.TableAt(row, int(c.Col)), book).Stored(f.Text(f.Origin()))
					if again != strings.TrimSpace(f.Source()) {
						t.Errorf("%s: %s is stored as %s, %v", entry.File, f.Source(), again, err)
					}
				}
			}
		}
	}
	if checked == 0 {
		t.Error("the corpus has no formulas")
	}
}
