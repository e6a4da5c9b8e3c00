package xlsx

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
)

func mustApply(t *testing.T, data []byte, objects ...string) []byte {
	t.Helper()
	out, err := opstest.Apply(Editor(), ops.Job{Author: "ana"}, data, objects...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// model has a chart, a rule, a name, a comment and a table, all of which refer to cells.
func model(t *testing.T) []byte {
	t.Helper()
	return mustApply(t, xlsxtest.Book("S", "Line|Jul|Aug|Sum\nSales|50|51|=SUM(B2:C2)→101\nCosts|30|{percent}31|=SUM(B3:C3)→61\nRent|2|3|=SUM(B4:C4)→5\nAll|=SUM(B2:B4)→82", "T", "Sales|=S!D2→101").
		Replace(t, xlsxtest.Sheet1, "</worksheet>", `<mergeCells><mergeCell ref="A7:B8"/></mergeCells><conditionalFormatting sqref="D2:D4"><cfRule type="expression" priority="1"><formula>D2&lt;0</formula></cfRule></conditionalFormatting>`+
			`<rowBreaks count="1" manualBreakCount="1"><brk id="20" man="1"/></rowBreaks></worksheet>`).Zip(t),
		`{"op":"insert","at":"S!A10","what":"chart","categories":"B1:C1","series":[{"name":"Costs","values":"B3:C3"}]}`, `{"op":"rename","at":"S!B3:C3","name":"Costs"}`,
		`{"op":"comment","at":"S!C4","text":"checked"}`, `{"op":"insert","at":"T!A3","what":"table","name":"Orders","values":[["Item","Qty"],["a",1],["b",2]]}`, `{"op":"write","at":"T!D1","value":"=SUM(Orders[Qty])"}`)
}

func TestReferencesFollowAndTheDiffShowsOnlyTheOperation(t *testing.T) {
	base := model(t)
	for object, c := range map[string]struct{ change, markup string }{
		`{"op":"insert","at":"S!D:D","values":[["Sep",52,32,4]],"extend":true}`: {"add column",
			`<f>SUM(B2:D2)</f><v>153</v>|<f>S!E2</f><v>153</v>|>S!$B$3:$D$3</definedName>|<c:f>S!$B$3:$D$3</c:f>|<c:v>Sep</c:v>|sqref="E2:E4"|E2&lt;0|<c r="D3" s="1">`},
		`{"op":"insert","at":"S!5:5","values":[["Fuel",1]]}`:             {"add row", `<f>SUM(B2:B4)</f>|ref="A8:B9"|<brk id="21"|<xdr:row>10</xdr:row>`},
		`{"op":"insert","at":"S!3:3","values":[["Fuel",1]]}`:             {"add row", `<f>SUM(B2:B5)</f><v>83</v>|<comment ref="C5"|<x:Row>4</x:Row>|sqref="D2:D5"`},
		`{"op":"move","at":"S!4:4","to":"S!2:2"}`:                        {"move row", `<f>SUM(B2:B4)</f>|<f>S!D3</f>|<comment ref="C2"|<c:f>S!$B$4:$C$4</c:f>`},
		`{"op":"rename","at":"S","name":"Q3"}`:                           {"change sheet", `<f>'Q3'!D2</f>|<c:f>'Q3'!$B$3:$C$3</c:f>|>'Q3'!$B$3:$C$3</definedName>`},
		`{"op":"insert","at":"T!5:5","values":[["c",4]]}`:                {"add row", `<autoFilter ref="A3:B6"/>|<v>7</v>`},
		`{"op":"delete","at":"T!4:4"}`:                                   {"remove row", `<autoFilter ref="A3:B4"/>|SUM(Orders[Qty])</f><v>2</v>`},
		`{"op":"insert","at":"Accruals","values":[["Audit","=S!B2*2"]]}`: {"add sheet", `<f>S!B2*2</f><v>100</v>`},
	} {
		after := mustApply(t, base, object)
		var changes []string
		for _, change := range typedChanges(t, base, after) {
			if change.What != doc.WhatSaving {
				changes = append(changes, strings.Join(append([]string{string(change.Op), change.What}, change.Flags...), " "))
			}
		}
		if got := strings.Join(changes, "; "); strings.TrimSuffix(got, " range-not-extended") != c.change {
			t.Errorf("%s shows as %s", object, got)
		}
		for markup := range strings.SplitSeq(c.markup, "|") {
			if len(ooxmltest.Unzip(t, after).Holding(markup)) == 0 {
				t.Errorf("%s: no part has %s", object, markup)
			}
		}
	}
}

func TestWhatIsDeletedLeavesTheFileAndItsReferencesBreak(t *testing.T) {
	after := mustApply(t, model(t), `{"op":"delete","at":"S!2:2"}`, `{"op":"delete","at":"S!3:3"}`, `{"op":"delete","at":"T!B:B"}`)
	requireGone(t, after, "Rent", "checked", "Qty")
	if got := records(t, after, "T!C1") + "; " + records(t, after, "S!B3"); got != "T!C1 #REF! =SUM(#REF!); S!B3 30 =SUM(B2:B2)" {
		t.Error(got)
	}
	after = mustApply(t, model(t), `{"op":"delete","at":"S"}`)
	requireGone(t, after, "Jul", "checked", "chartSpace")
	if got := records(t, after, "T!B1"); got != "T!B1 #REF! =#REF!" {
		t.Error(got)
	}
}

func TestASharedFormulaIsWrittenOutWhereItNoLongerFits(t *testing.T) {
	data := withRows(`<row><c><v>1</v></c></row><row><c><v>2</v></c><c><f t="shared" ref="B2:B4" si="0">A1+A2</f><v>3</v></c></row>` +
		`<row><c><v>4</v></c><c><f t="shared" si="0"/><v>6</v></c></row><!-- </row> --><row><c><v>8</v></c><c><f t="shared" si="0"/><v>12</v></c></row>`).Zip(t)
	if got := records(t, mustApply(t, data, `{"op":"insert","at":"S!3:3"}`), "S!B:B"); got != "S!B2 3 =A1+A2; S!B4 6 =A2+A4; S!B5 12 =A4+A5" {
		t.Error(got)
	}
}

func TestAnOperationThatCannotBeDoneSaysWhy(t *testing.T) {
	array := xlsxtest.Book("S", "1|=1\n2|2").Replace(t, xlsxtest.Sheet1, "<f>1</f>", `<f t="array" ref="B1:B2">A1:A2</f>`).Zip(t)
	locked := xlsxtest.Book("S", "1").Replace(t, xlsxtest.Sheet1, "</worksheet>", `<sheetProtection sheet="1"/></worksheet>`).Zip(t)
	base := model(t)
	for _, c := range []struct {
		data          []byte
		object, cause string
	}{
		{array, `{"op":"insert","at":"S!2:2"}`, "cut through the array formula in S!B1:B2"},
		{array, `{"op":"delete","at":"S"}`, "only sheet in sight"},
		{locked, `{"op":"insert","at":"S!1:1"}`, "is protected"},
		{locked, `{"op":"write","at":"S!A1","value":2}`, "is protected"},
		{mustApply(t, array, `{"op":"write","at":"S!A1048576","value":1}`), `{"op":"insert","at":"S!9:9"}`, "past row 1048576"},
		{base, `{"op":"delete","at":"S!8:8"}`, "cut through the merged cells in S!A7:B8"},
		{base, `{"op":"delete","at":"S!99:99"}`, "the sheet ends at row"},
		{base, `{"op":"delete","at":"T!3:3"}`, "take the headings from the table Orders"},
		{base, `{"op":"insert","at":"PL!3:3"}`, "the sheets are S and T"},
		{base, `{"op":"insert","at":"S!3:3","values":[[1],[2]]}`, "insert at S!3:4"},
		{base, `{"op":"write","at":"S!B2","value":"=SUM("}`, "operation 1 (write): S!B2 cannot be set"},
		{base, `{"op":"rename","at":"S!B2","name":"Q3"}`, "cannot be a name"},
		{base, `{"op":"delete","at":"S!chart:2"}`, "the sheet has 1 chart"},
	} {
		if _, err := opstest.Apply(Editor(), ops.Job{}, c.data, c.object); !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("%s: want %q, got %v", c.object, c.cause, err)
		}
	}
}

func TestWhatIsWithheldCannotBeChanged(t *testing.T) {
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) { return r, r.Text != "Rent" }}
	for _, object := range []string{`{"op":"delete","at":"S!5:5"}`, `{"op":"write","at":"S!A5","value":1}`, `{"op":"format","at":"S!A:A","bold":true}`, `{"op":"delete","at":"S"}`} {
		if _, err := opstest.Apply(Editor(), job, model(t), `{"op":"insert","at":"S!2:2"}`, object); !strings.Contains(fmt.Sprint(err), "keeps from agents") {
			t.Errorf("%s: %v", object, err)
		}
	}
}

func TestTwoRowsAboveATotalMergeAndOneCanBeTrimmed(t *testing.T) {
	base := model(t)
	add := func(data []byte, label string, n int) []byte {
		return mustApply(t, data, fmt.Sprintf(`{"op":"insert","at":"S!5:5","values":[[%q,%d]],"extend":true}`, label, n))
	}
	merged, clashes, err := Editor().Merge(base, add(base, "Fuel", 100), add(base, "Tax", 1000))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	} else if got := records(t, merged, "S!B5:B7"); got != "S!B5 1000; S!B6 100; S!B7 1182 =SUM(B2:B6)" || len(ooxmltest.Unzip(t, merged).Holding(`sqref="D2:D6"`)) == 0 {
		t.Error(got)
	}
	trimmed, err := Editor().Trim(base, merged, []string{"S!6:6"})
	if err != nil {
		t.Fatal(err)
	} else if differences := opstest.Differences(t, Editor(), add(base, "Tax", 1000), trimmed); differences != nil {
		t.Error(differences)
	}
}

func TestRecordsThatBothAppendedAreBothKept(t *testing.T) {
	base := model(t)
	add := func(item string) []byte {
		return mustApply(t, base, fmt.Sprintf(`{"op":"write","at":"T!A6","values":[[%q,10]]}`, item))
	}
	merged, clashes, err := Editor().Merge(base, add("c"), add("d"))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	} else if got := records(t, merged, "T!A6:A7") + "; " + records(t, merged, "T!D1"); got != "T!A6 d; T!A7 c; T!D1 23 =SUM(Orders[Qty])" {
		t.Error(got)
	}
}

func TestANewWorkbookTakesOperations(t *testing.T) {
	data := mustApply(t, nil, `{"op":"create","name":"PL"}`, `{"op":"fill","at":"PL!A1:A2","value":"=ROW()*1000"}`, `{"op":"format","at":"PL!A:A","number_format":"#,##0"}`,
		`{"op":"replace","at":"PL!A2","find":"1000","with":"2000"}`)
	if got := records(t, data, ""); got != "PL!A1 1,000 1000 =ROW()*1000; PL!A2 4,000 4000 =ROW()*2000" {
		t.Error(got)
	}
}

func TestAChartGrowsWithItsTable(t *testing.T) {
	data := mustApply(t, model(t), `{"op":"insert","at":"T","what":"chart","categories":"A4:A5","series":[{"name":"Qty","values":"B4:B5"}]}`, `{"op":"write","at":"T!A6","values":[["c",9]]}`)
	if parts := ooxmltest.Unzip(t, data); len(parts.Holding("T!$B$4:$B$6")) == 0 || len(parts.Holding(`<c:pt idx="2"><c:v>9</c:v>`)) == 0 {
		t.Error(parts.Holding("T!$B$4"))
	}
}

func TestReapplyLeavesOutWhatALibraryDoesUnasked(t *testing.T) {
	plain := xlsxtest.Book("S", "Title|{bold}\nRate|5")
	base := plain.Replace(t, xlsxtest.Sheet1, "<sheetData>", `<cols><col min="3" max="3" width="9.14" style="1"/></cols><sheetData>`).Zip(t)
	data, left, err := Editor().Reapply(base, xlsxtest.Book("S", "Title\nRate|{percent}6").Zip(t))
	if err != nil || len(left) != 2 || len(typedChanges(t, mustApply(t, base, `{"op":"write","at":"S!B2","value":6}`, `{"op":"format","at":"S!B2","number_format":"0%"}`), data)) > 1 {
		t.Error(left, err)
	} else if got := records(t, data, "S!B2"); got != "S!B2 600% 6" || mustParse(t, data).Sheets[0].StyleAt(0, 1) != 3 {
		t.Error(got)
	}
}

func TestATotalThatLeavesOutItsTableKeepsNoOldResult(t *testing.T) {
	data := xlsxtest.Book("S", "Item|Qty\na|1\nAll|=SUBTOTAL(109,[Qty])→1").With("xl/worksheets/_rels/sheet1.xml.rels", xlsxtest.Rels("table", "../table.xml")).
		With("xl/table.xml", `<table name="T" ref="A1:B3" totalsRowCount="1"><tableColumns><tableColumn name="Item"/><tableColumn name="Qty"/></tableColumns></table>`).Zip(t)
	if got := stored(t, mustApply(t, data, `{"op":"insert","at":"S!3:3","values":[["b",5]]}`)); got != "B4=none" && got != "B4=6" {
		t.Error(got)
	}
}

func TestAStyleThatRunsToTheLastColumnIsNoChangeWhenOneIsInserted(t *testing.T) {
	base := xlsxtest.Book("S", costs).Replace(t, xlsxtest.Sheet1, "<sheetData>", `<cols><col min="3" max="16384" width="9" style="3"/></cols><sheetData>`).Zip(t)
	for _, c := range typedChanges(t, base, mustApply(t, base, `{"op":"insert","at":"S!B:B","values":[["Code"],["t"]]}`)) {
		if c.What != "column" && c.What != doc.WhatSaving {
			t.Error(c)
		}
	}
}
