package check_test

import (
	"archive/zip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/item"
	"docket/core/stored"
	"docket/parsers/format/xlsx/xlsxtest"
)

func workbook(t *testing.T, cells string) string {
	t.Helper()
	return string(xlsxtest.Book("S", cells).Zip(t))
}

// staged stages new content for a file, which is new if before is empty.
func staged(t *testing.T, path, before, after string) *item.Item {
	t.Helper()
	w := coretest.New(t)
	if before != "" {
		w.Write(path, before)
	}
	_, staging := w.Agent("bot").Stage(w.Put(path, after))
	it, err := w.Reviewer.Item("e1", 0)
	if err != nil {
		t.Fatal(err, staging)
	}
	return it
}

func named(it *item.Item, name string) stored.Check {
	return it.Checks[slices.IndexFunc(it.Checks, func(c stored.Check) bool { return c.Name == name })]
}

func TestNoNewErrorsPassesOnlyWhatItWorkedOut(t *testing.T) {
	for rest, want := range map[string][2]string{
		"=7*6→42": {"pass", "no formula affected"},
		"=A1+1→3|=B1*2→6|=BESSELJ(1,1)→0.44":    {"pass", "2 formulas checked"},
		"=MIN(A1,-1)→-1|=BESSELJ(B1,1)→-0.44":   {"pass", "2 formulas checked"},
		"=TODAY()-A1→45000|=B1/7→6428":          {"pass", "2 formulas tried for today's date"},
		"=BESSELJ(A1,-1)→#NUM!":                 {"pass", "1 formula checked"},
		"=10/A1→5":                              {"fail", "#DIV/0!"},
		"=10/A1→5|=BESSELJ(A1,1)→0.58":          {"fail", "#DIV/0!"},
		"=IFERROR(1/A1,MATCH(A1,D1:D2,0))→0.5":  {"fail", "#N/A"},
		"=TODAY()/A1→22500":                     {"unfinished", "gave #DIV/0! when it was tried"},
		"=BESSELJ(A1,1)→0.58|=1/B1→1.7":         {"unfinished", "S!B1 in m.xlsx uses BESSELJ, which Docket does not work out. That leaves 2 of 2 affected results"},
		"=A1+C1→2|=B1→2":                        {"unfinished", "circular reference"},
		"=A1*[1]Rates!A1→4":                     {"unfinished", "reads another workbook"},
		"=A1*3→7":                               {"unfinished", "cannot reproduce"},
		"=A1+SUM(_xlfn.SEQUENCE(99999,9999))→1": {"unfinished", "more than two million values"},
	} {
		it := staged(t, "m.xlsx", workbook(t, "2|"+rest), workbook(t, "0|"+rest))
		if c := named(it, "no-new-errors"); c.Status != want[0] || !strings.Contains(c.Detail, want[1]) {
			t.Errorf("%s: %s: %s", rest, c.Status, c.Detail)
		}
		if blocked := len(it.Blockers) == 1 && it.Blockers[0].Kind == stored.CheckFailed; blocked != (want[0] != "pass") {
			t.Errorf("%s: the blockers are %v", rest, it.Blockers)
		}
	}
}

func TestAnErrorAtTheEndOfManyLookupsIsFound(t *testing.T) {
	const n = 6000
	book := func(last int) string {
		var b strings.Builder
		for row := 1; row <= n; row++ {
			fmt.Fprintf(&b, "%d|%d|=12/INDEX(B:B,MATCH(A%d,A:A,0))+SUMIF(A:A,A%[3]d,B:B)*0→4\n", 7*row, map[bool]int{false: 3, true: last}[row == n], row)
		}
		return workbook(t, b.String())
	}
	if c := named(staged(t, "m.xlsx", book(3), book(0)), "no-new-errors"); c.Status != stored.CheckFail || !strings.HasPrefix(c.Detail, "S!C6000 in") {
		t.Errorf("%s: %s", c.Status, c.Detail)
	}
}

func TestEveryErrorOfANewOrMendedWorkbookIsNew(t *testing.T) {
	for _, before := range []string{"", "not a workbook"} {
		if c := named(staged(t, "m.xlsx", before, workbook(t, "0|=1/A1")), "no-new-errors"); c.Status != stored.CheckFail {
			t.Errorf("after %q: %s: %s", before, c.Status, c.Detail)
		}
	}
}

func TestEveryPassSaysWhatItCovered(t *testing.T) {
	it := staged(t, "m.xlsx", workbook(t, "1"), workbook(t, "2"))
	for _, c := range it.Checks {
		if c.Status != stored.CheckPass || c.Detail == "" {
			t.Errorf("%+v", c)
		}
	}
}

func TestAFileThatCannotBeReadLeavesEveryCheckUnfinishedAndOneBlocker(t *testing.T) {
	locked := func(part string) string {
		const encrypted = 1
		var b strings.Builder
		z := zip.NewWriter(&b)
		if _, err := z.CreateHeader(&zip.FileHeader{Name: part, Flags: encrypted}); err != nil || z.Close() != nil {
			t.Fatal(err)
		}
		return b.String()
	}
	it := staged(t, "m.xlsx", locked("old"), locked("new"))
	for _, c := range it.Checks {
		if c.Status != stored.CheckUnfinished || !strings.HasPrefix(c.Detail, "m.xlsx was not read") {
			t.Errorf("%+v", c)
		}
	}
	if len(it.Checks) < 6 || len(it.Blockers) != 1 {
		t.Errorf("%d checks, and the blockers %v", len(it.Checks), it.Blockers)
	}
}

func TestASecretIsFoundInACellAFormulaOrAResult(t *testing.T) {
	const start, rest = "AKIA", "QWERTYUIOPASDFGH"
	for _, cells := range []string{start + rest, `=LEN("` + start + rest + `")→20`, `="` + start + `"&"` + rest + `"`} {
		if c := named(staged(t, "m.xlsx", workbook(t, "1"), workbook(t, "1|"+cells)), "no-secrets"); c.Status != stored.CheckFail {
			t.Errorf("%s: %+v", cells, c)
		}
	}
}
