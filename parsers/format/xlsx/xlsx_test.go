package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid"
)

// withRows is a workbook whose one sheet, S, has the given XML for its rows.
func withRows(xml string) ooxmltest.Parts {
	return xlsxtest.Book("S", "").With(xlsxtest.Sheet1, "<worksheet><sheetData>"+xml+"</sheetData></worksheet>")
}

func records(t testing.TB, data []byte, locator string) string {
	t.Helper()
	book, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	selection, err := book.Select(locator)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for r := range selection.Records {
		all = append(all, strings.Join(slices.DeleteFunc(append([]string{r.Locator, r.Text, r.Raw, r.Formula}, r.Labels...), func(s string) bool { return s == "" }), " "))
	}
	return strings.Join(all, "; ")
}

func TestCellsAsProgramsWriteThem(t *testing.T) {
	for rows, want := range map[string]string{
		`<row><c><v>1</v></c><c t="b"><v>1</v></c></row><row><c t="e"><v>#N/A</v></c></row>`:                                                                "S!A1 1; S!B1 TRUE; S!A2 #N/A",
		`<row r="1"><c r="A1" s="1"><v>0.25</v></c><c r="B1" s="2"><v>45292</v></c></row>`:                                                                  "S!A1 25% 0.25; S!B1 2024-01-01 45292",
		`<row r="1"><c r="A1" s="2" t="d"><v>2024-01-01T00:00:00</v></c></row>`:                                                                             "S!A1 2024-01-01 45292",
		`<x:row r='1'><x:c t='inlineStr' r='B1'><x:is><x:r><x:t>a&amp;</x:t></x:r><x:r><x:t>b</x:t></x:r><x:rPh><x:t>no</x:t></x:rPh></x:is></x:c></x:row>`: "S!B1 a&b",
		`<row r="1"><c r="A1" t="str"><v>_x005F_x000D_</v></c></row>`:                                                                                       "S!A1 _x000D_",
		`<row r="1" hidden="1"><c r="A1"><f>1+1</f></c></row>`:                                                                                              "S!A1 2 =1+1 hidden worked-out",
		`<row r="1"><c r="A1"><f>NOW()</f></c></row>`:                                                                                                       "S!A1 =NOW() needs-recalculation",
		`<row r="2"><c r="A2"><v>2</v></c></row><row r="1"><c r="A1"><v>1</v></c></row>`:                                                                    "S!A1 1; S!A2 2",
		`<row r="1"><c r="A1"><f t="shared" si="0" ref="A1:B1">$C1+D$2</f><v>1</v></c><c r="B1"><f t="shared" si="0"/><v>2</v></c></row>`:                   "S!A1 1 =$C1+D$2; S!B1 2 =$C1+E$2",
	} {
		if got := records(t, withRows(rows).Zip(t), ""); got != want {
			t.Errorf("%s\nreads as %q, not %q", rows, got, want)
		}
	}
}

func TestDatesFrom1904(t *testing.T) {
	parts := xlsxtest.Book("S", "{date}43830").Replace(t, xlsxtest.Workbook, "<sheets>", `<workbookPr date1904="true"/><sheets>`)
	if got := records(t, parts.Zip(t), "s!a1"); got != "S!A1 2024-01-01 43830" {
		t.Error(got)
	}
}

func TestLocators(t *testing.T) {
	book, err := Parse(xlsxtest.Book("Q3 plan", "1|2\n3|4").Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	for locator, want := range map[string]string{"Q3 plan!b2": "'Q3 plan'!B2", "'Q3 plan'!B2:A1": "'Q3 plan'!A1:B2", "q3 PLAN": "'Q3 plan'", "Q3 plan!B:B": "'Q3 plan'!B1:B2"} {
		if selection, err := book.Select(locator); err != nil || selection.Locator != want {
			t.Errorf("%s is %q, %v", locator, selection.Locator, err)
		}
	}
	for locator, want := range map[string]error{"Q4!A1": doc.ErrNoPlace, "A1": doc.ErrNoPlace, "Q3 plan!Z99": doc.ErrNoPlace, "Q3 plan!here": doc.ErrBadLocator} {
		if _, err := book.Select(locator); !errors.Is(err, want) {
			t.Errorf("%s gives %v", locator, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for cause, parts := range map[string]ooxmltest.Parts{
		"listed but not stored":           xlsxtest.Book("S", "1").Without(xlsxtest.Sheet1),
		"listed twice":                    xlsxtest.Book("S", "1", "s", "2"),
		"a text that is not there":        withRows(`<row><c t="s"><v>7</v></c></row>`),
		"shares a formula that is not":    withRows(`<row><c><f t="shared" si="3"/></c></row>`),
		"past the edge":                   withRows(`<row><c r="XFE1"><v>1</v></c></row>`),
		"closes <sheetData>":              withRows(`<row>`),
		"nested more than 256 levels":     withRows(strings.Repeat("<a>", 300)),
		"longer than 16 MiB, in its part": withRows(`<row><c t="str"><v>` + strings.Repeat("x", 34<<20) + `</v></c></row>`),
	} {
		if _, err := Parse(parts.Zip(t)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error with %q, got %v", cause, err)
		}
	}
}

func TestTooManyCellsAreRefused(t *testing.T) {
	var spent atomic.Int64
	spent.Store(doc.MaxCells - 10)
	_, err := scanSheet(strings.NewReader("<worksheet><sheetData><row>"+strings.Repeat("<c><v>1</v></c>", 11)+"</row></sheetData></worksheet>"), 0, false, &spent)
	if !errors.Is(err, doc.ErrLimit) || !strings.Contains(err.Error(), "20 million cells") {
		t.Error(err)
	}
}

func TestAZipThatClaimsTooMuchIsRefusedUnread(t *testing.T) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for name, content := range xlsxtest.Book("S", "1") {
		header := &zip.FileHeader{Name: name, CompressedSize64: uint64(len(content)), UncompressedSize64: 1 << 30}
		w, err := archive.CreateRaw(header)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(w, content); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Parse(b.Bytes()); !errors.Is(err, doc.ErrLimit) {
		t.Error(err)
	}
}

func TestASheetThatTwoVersionsShareIsReadOnce(t *testing.T) {
	var books [2]*grid.Book
	for i := range books {
		var err error
		if books[i], err = Parse(xlsxtest.Book("Same", "a|1", "Edited", fmt.Sprint(i)).Zip(t)); err != nil {
			t.Fatal(err)
		}
	}
	if books[0].Sheets[0].Cells != books[1].Sheets[0].Cells || books[0].Sheets[1].Cells == books[1].Sheets[1].Cells {
		t.Error("only the sheet that is the same should be shared")
	}
}
