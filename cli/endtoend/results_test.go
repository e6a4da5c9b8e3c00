//go:build unix

package endtoend_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func modelWith(t *testing.T, formula string) string {
	t.Helper()
	return bookWith(t, func(book *excelize.File) error {
		return errors.Join(book.SetCellValue("Sheet1", "A1", 4), book.SetCellFormula("Sheet1", "B1", formula))
	})
}

func TestAResultIsWrittenIntoTheApprovedFile(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"m.xlsx": modelWith(t, `TEXT(CEILING(A1*1000,300),"#,##0")`)})
	w.json(0, "stage", "-m", "More", "--set", w.cite("m.xlsx", "Sheet1!A1")+"=5").has("checks.1.name", "no-new-errors", "checks.1.detail", "1 formula checked")
	w.run(0, "approve", "e1", "--reviewer", "rita")
	book, err := excelize.OpenFile(w.path("m.xlsx"))
	w.check(err)
	if got, _ := book.GetCellValue("Sheet1", "B1"); got != "5,100" {
		t.Errorf("another program reads %q", got)
	}
}

func TestAFormulaWithoutEndLeavesItsCheckUnfinished(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"m.xlsx": modelWith(t, "A1*2")})
	w.json(3, "stage", "-m", "Loop", "--set", w.cite("m.xlsx", "Sheet1!B1")+"==LET(f,LAMBDA(g,g(g)),f(f))").has("checks.1.status", "unfinished", "blockers.0.kind", "check-failed")
	if said := w.run(3, "approve", "e1", "--reviewer", "rita"); !strings.Contains(said, "did not finish: Sheet1!B1 in m.xlsx calls itself without end") {
		t.Error(said)
	}
	w.run(0, "approve", "e1", "--reviewer", "rita", "--override", "Seen in Excel")
}
