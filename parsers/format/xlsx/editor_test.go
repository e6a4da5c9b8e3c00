package xlsx

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

func label(s string) doc.Value  { return doc.Value{Text: s} }
func figure(s string) doc.Value { return doc.Value{Kind: doc.NumberValue, Text: s} }
func code(s string) doc.Value   { return doc.Value{Kind: doc.FormulaValue, Text: s} }

func mustSet(t *testing.T, data []byte, locator string, v doc.Value) []byte {
	t.Helper()
	out, err := set(data, []doc.Assignment{{Locator: locator, Value: v}})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func mustParse(t *testing.T, data []byte) *grid.Book {
	t.Helper()
	book, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// typedChanges lists all that a comparison finds but for results, with what it could not compare.
func typedChanges(t *testing.T, before, after []byte) []doc.Change {
	t.Helper()
	d := griddiff.Compare(mustParse(t, before), mustParse(t, after))
	if len(d.Unseen()) > 0 {
		t.Errorf("not compared: %v", d.Unseen())
	}
	return slices.DeleteFunc(slices.AppendSeq(d.Notes(), d.Changes()), func(c doc.Change) bool { return slices.Contains(c.Flags, "derived") })
}

func TestSetWritesEachKindOfValue(t *testing.T) {
	day := doc.Value{Kind: doc.DateValue, Time: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)}
	data, err := set(xlsxtest.Book("S", "\n|{percent}0.1||{bold}old|gone\n\n|x").Zip(t), []doc.Assignment{
		{Locator: "S!B2", Value: figure("0.25")}, {Locator: "S!A2", Value: label(" <a> & _x0041_\x01")}, {Locator: "S!C2", Value: code("=ifs(B2>0,B2*4)")},
		{Locator: "S!D2", Value: day}, {Locator: "S!E2", Value: doc.Value{Kind: doc.EmptyValue}}, {Locator: "S!G2", Value: doc.Value{Kind: doc.BoolValue, Text: "TRUE"}},
		{Locator: "S!A1", Value: figure("1e21")}, {Locator: "S!C9", Value: label("=not a formula")}, {Locator: "S!A9", Value: day},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := "S!A1 1E+21; S!A2  <a> & _x0041_\x01; S!B2 25% 0.25; S!C2 1 =IFS(B2>0,B2*4); S!D2 2024-01-01 45292; S!G2 TRUE; S!B4 x; S!A9 2024-01-01 45292; S!C9 =not a formula"
	if got := records(t, data, ""); got != want {
		t.Errorf("the cells are\n%q, not\n%q", got, want)
	}
	oracle, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	id, _ := oracle.GetCellStyle("S", "D2")
	style, _ := oracle.GetStyle(id)
	if stored, _ := oracle.GetCellFormula("S", "C2"); stored != "_xlfn.IFS(B2>0,B2*4)" || style.NumFmt != 14 || !style.Font.Bold {
		t.Errorf("excelize finds the formula %s and the style %+v", stored, style)
	}
}

func TestSetCopesWithSharedFormulasAndTheChain(t *testing.T) {
	before := withRows(`<row><c><v>1</v></c><c><f t="shared" ref="B1:B2" si="0">A1*2</f><v>2</v></c></row><row><c><v>2</v></c><c><f t="shared" si="0"/><v>4</v></c></row><row/>`).
		With("xl/calcChain.xml", `<calcChain><c r="B1" i="1"/></calcChain>`).
		Replace(t, ooxml.ContentTypesPart, "</Types>", `<Override PartName="/xl/calcChain.xml" ContentType="x"/></Types>`).
		With("xl/_rels/workbook.xml.rels", xlsxtest.Rels("worksheet", "worksheets/sheet1.xml", "styles", "styles.xml", "calcChain", "calcChain.xml"))
	data := mustSet(t, mustSet(t, before.Zip(t), "S!B1", figure("7")), "S!B3", figure("8"))
	if got := records(t, data, ""); got != "S!A1 1; S!B1 7; S!A2 2; S!B2 4 =A2*2; S!B3 8" {
		t.Error(got)
	}
	after := ooxmltest.Unzip(t, data)
	if all := fmt.Sprint(after); strings.Contains(all, "calcChain") || !strings.Contains(after[xlsxtest.Workbook], `</sheets><calcPr fullCalcOnLoad="1" calcCompleted="1"/>`) {
		t.Error(all)
	}
}

func TestSetRefusesWhatWouldSpoilTheFile(t *testing.T) {
	data := xlsxtest.Book("S", "Cost|Tax|=SUM(T[Cost])\n1|2|merged\n=1|2").
		Replace(t, xlsxtest.Sheet1, "<f>1</f>", `<f t="array" ref="A3:B3">A2:B2</f>`).
		Replace(t, xlsxtest.Sheet1, "</worksheet>", `<mergeCells><mergeCell ref="C2:D2"/></mergeCells></worksheet>`).
		With("xl/worksheets/_rels/sheet1.xml.rels", xlsxtest.Rels("table", "../table.xml")).
		With("xl/table.xml", `<table name="T" ref="A1:B2"><tableColumns><tableColumn name="Cost"/><tableColumn name="Tax"/></tableColumns></table>`).Zip(t)
	for cause, a := range map[string]doc.Assignment{
		"one cell is set at a time": {Locator: "S!A2:B2"}, "the sheets are S": {Locator: "Other!A1"}, "past the edge": {Locator: "S!XFE1"},
		"array formula in A3:B3": {Locator: "S!B3", Value: figure("1")}, "merged into C2": {Locator: "S!D2", Value: figure("1")},
		"by this heading": {Locator: "S!A1", Value: label("Price")}, "no other heading": {Locator: "S!B1", Value: label("cost")},
		"ends early": {Locator: "S!A2", Value: code("=SUM(A1")}, "not semicolons": {Locator: "S!A2", Value: code("=IF(A1;1;2)")},
		"stray *": {Locator: "S!A2", Value: code("=1+*2")}, "needs an operator": {Locator: "S!A2", Value: code("=2 A1")}, "too large": {Locator: "S!A2", Value: figure("1e999")},
	} {
		if _, err := set(data, []doc.Assignment{a}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	if table := ooxmltest.Unzip(t, mustSet(t, data, "S!B1", label("VAT")))["xl/table.xml"]; !strings.Contains(table, `name="VAT"`) {
		t.Errorf("the table did not follow its heading: %s", table)
	}
}

func TestSetOnEveryRealWorkbookIsOneChange(t *testing.T) {
	for _, entry := range corpus.Expected(t, "xlsx") {
		if len(entry.Facts) == 0 {
			continue
		}
		data, where := corpus.Read(t, entry.File), entry.Facts[len(entry.Facts)-1].Where
		after, err := set(data, []doc.Assignment{{Locator: where, Value: label("set here")}})
		if place, _ := mustParse(t, data).Find(where); permit(ops.Op{Short: true}, place.Sheet, "set") != nil && strings.Contains(fmt.Sprint(err), "is protected") {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		if typed := typedChanges(t, data, after); len(typed) != 1 || strings.Trim(typed[0].After, "~") != "set here" {
			t.Errorf("%s: %v", entry.File, typed)
		}
		book := mustParse(t, data)
		place, _ := book.Find(where)
		free := map[string]bool{place.Sheet.Part: true, xlsxtest.Workbook: true, "xl/sharedStrings.xml": true}
		for _, sheet := range book.Sheets {
			free[sheet.Part] = free[sheet.Part] || len(sheet.Formulas) > 1
		}
		now := ooxmltest.Unzip(t, after)
		for name, content := range ooxmltest.Unzip(t, data) {
			if now[name] != content && !free[name] && !strings.Contains(name, "tables/") && !strings.Contains(name, "charts/chart") {
				t.Errorf("%s: its part %s changed", entry.File, name)
			}
		}
	}
}

func TestEveryRealFormulaMayBeSet(t *testing.T) {
	for _, name := range []string{"many-functions.xlsx", "large-model.xlsx", "array-formulas.xlsx", "table-structured-refs.xlsx", "xlookup.xlsx", "external-links.xlsx"} {
		book, err := Parse(corpus.Read(t, "xlsx", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, sheet := range book.Sheets {
			for _, f := range sheet.Formulas[1:] {
				if stored, err := formula.Stored(f.Source()); err != nil || stored != strings.TrimSpace(f.Source()) {
					t.Errorf("%s: %s gives %s, %v", name, f.Source(), stored, err)
				}
			}
		}
	}
}

const costs = "Item|Cost\ntea|1\ncake|2\npie|3\nTotal|=SUM(B2:B4)→6"

func TestMergeCarriesCellsThroughAnInsertedRow(t *testing.T) {
	base := xlsxtest.Book("S", costs, "T", "x").Zip(t)
	ours := mustSet(t, mustSet(t, mustSet(t, base, "S!B4", figure("30")), "S!D5", code("=$B$4/B5")), "T!A2", code("=SUM(S!B2:B4)"))
	theirs := xlsxtest.Book("Q3 plan", "Item|Cost\ntea|1\nbun|5\ncake|2\npie|3\nTotal|=SUM(B2:B5)→11", "T", "x").With("docProps/thumbnail.jpeg", "kept").Zip(t)
	merged, clashes, err := Editor().Merge(base, ours, theirs)
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	if got := records(t, merged, "Q3 plan!A5:D6") + "; " + records(t, merged, "T!A2"); got != "'Q3 plan'!A5 pie; 'Q3 plan'!B5 30; 'Q3 plan'!A6 Total; "+
		"'Q3 plan'!B6 38 =SUM(B2:B5); 'Q3 plan'!D6 0.789473684210526 =$B$5/B6; T!A2 38 =SUM('Q3 plan'!B2:B5)" {
		t.Error(got)
	}
	if ooxmltest.Unzip(t, merged)["docProps/thumbnail.jpeg"] != "kept" {
		t.Error("a part of the current file is gone")
	}
}

func TestMergeCarriesARowOrClashes(t *testing.T) {
	book := func(edits ...string) []byte {
		return xlsxtest.Book("S", strings.NewReplacer(edits...).Replace(costs)).Zip(t)
	}
	inserted := book("cake", "bun|5\ncake", "B4", "B5")
	if merged, clashes, err := Editor().Merge(book(), inserted, book("pie|3", "pie|4")); err != nil || clashes != nil || records(t, merged, "S!B3:B5") != "S!B3 5; S!B4 2; S!B5 4" {
		t.Error(clashes, err)
	}
	for why, versions := range map[string][2][]byte{
		"both changed this cell":                                                                  {book("pie|3", "pie|4"), book("pie|3", "pie|5")},
		"its row or column is gone from the current file":                                         {book("cake|2", "cake|4"), book("cake|2\n", "", "B4", "B3")},
		"the edit removes a row that has changed since":                                           {book("cake|2\n", "", "B4", "B3"), book("cake|2", "cake|4")},
		"its sheet is gone from the current file":                                                 {book("pie|3", "pie|4"), xlsxtest.Book("Other", "z").Zip(t)},
		"the cell cannot be carried over: its formula reads cells that were removed or reordered": {book("tea|1", "tea|=B3"), book("cake|2\n", "", "B4", "B3")},
	} {
		if merged, clashes, err := Editor().Merge(book(), versions[0], versions[1]); merged != nil || err != nil || len(clashes) != 1 || clashes[0].Why != why {
			t.Errorf("want %q, got %v, %v", why, clashes, err)
		}
	}
}

func TestTrim(t *testing.T) {
	base := xlsxtest.Book("S", costs).Zip(t)
	ours := xlsxtest.Book("S", "Item|Cost\ntea|9\nbun|5\ncake|2\npie|3\nTotal|19").Zip(t)
	trimmed, err := Editor().Trim(base, ours, []string{"S!B6"})
	if err != nil || records(t, trimmed, "S!B2") != "S!B2 9" || records(t, trimmed, "S!B6") != "S!B6 19 =SUM(B2:B5)" {
		t.Errorf("%v: %s", err, records(t, trimmed, ""))
	}
	if all, err := Editor().Trim(base, ours, []string{"S"}); err != nil || !bytes.Equal(all, base) {
		t.Errorf("trimming everything does not give the base: %v", err)
	}
	for locator, cause := range map[string]string{"S!A3": "part of a new row", "S!A1": "changes nothing", "S!B6": "only follows"} {
		if _, err := Editor().Trim(base, trimmed, []string{locator}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: want %q, got %v", locator, cause, err)
		}
	}
}

// set writes cells as --set does.
func set(data []byte, assignments []doc.Assignment) ([]byte, error) {
	book, err := Parse(data)
	if err != nil {
		return nil, err
	}
	var list []ops.Op
	for _, a := range assignments {
		list = append(list, ops.Op{Kind: ops.Write, At: a.Locator, Value: &ops.Value{Value: a.Value}, Short: true})
	}
	return Editor().Apply(ops.Version{Data: data, Doc: book}, list, ops.Job{})
}
