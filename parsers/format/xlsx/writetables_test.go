package xlsx

import (
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

const tablePart = "xl/table.xml"

// orders has a table in A1:C3 with a calculated column, a filter and two rules, and its sum in E1.
func orders(t *testing.T, under string) ooxmltest.Parts {
	t.Helper()
	return xlsxtest.Book("S", "Item|Net|Gross||=SUM(Orders[Gross])→60\nink|10|=B2*2→20\npen|{bold}20|=B3*2→40\n"+under).
		Replace(t, xlsxtest.Sheet1, "</worksheet>", `<conditionalFormatting sqref="B2:B3 E2:E3"><cfRule type="expression" priority="1"><formula>B2&lt;0</formula></cfRule></conditionalFormatting>`+
			`<extLst><ext><dataValidations><dataValidation><sqref>A2:A3</sqref></dataValidation></dataValidations></ext></extLst></worksheet>`).
		With("xl/worksheets/_rels/sheet1.xml.rels", xlsxtest.Rels("table", "../table.xml")).
		With(tablePart, `<table name="Orders" ref="A1:C3"><autoFilter ref="A1:C3"/><tableColumns><tableColumn name="Item"/><tableColumn name="Net"/>`+
			`<tableColumn name="Gross"><calculatedColumnFormula>B2*2</calculatedColumnFormula></tableColumn></tableColumns></table>`)
}

// setAll takes each cell of the sheet S and then what is typed in it.
func setAll(data []byte, cellsAndTexts ...string) ([]byte, error) {
	var all []doc.Assignment
	for i := 0; i < len(cellsAndTexts); i += 2 {
		v := label(cellsAndTexts[i+1])
		switch {
		case v.Text == "":
			v.Kind = doc.EmptyValue
		case v.Text[0] == '=':
			v.Kind = doc.FormulaValue
		case strings.Trim(v.Text, "-.0123456789") == "":
			v.Kind = doc.NumberValue
		}
		all = append(all, doc.Assignment{Locator: "S!" + cellsAndTexts[i], Value: v})
	}
	return set(data, all)
}

func mustSetAll(t *testing.T, data []byte, cellsAndTexts ...string) []byte {
	t.Helper()
	out, err := setAll(data, cellsAndTexts...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func wantIn(t *testing.T, data []byte, part string, pieces ...string) {
	t.Helper()
	xml := ooxmltest.Unzip(t, data)[part]
	for _, piece := range pieces {
		if !strings.Contains(xml, piece) {
			t.Errorf("%s lacks %s:\n%s", part, piece, xml)
		}
	}
}

func TestATableGrowsOverTheRowsThatAreSetUnderIt(t *testing.T) {
	data := mustSetAll(t, orders(t, "").Zip(t), "A5", "mug", "B5", "1", "C5", "=[@Net]*3", "A4", "cap", "B4", "5", "A7", "a note")
	wantIn(t, data, tablePart, `<table name="Orders" ref="A1:C5"><autoFilter ref="A1:C5"/>`)
	wantIn(t, data, xlsxtest.Sheet1, `<c r="B4" s="3">`, `<f>B4*2</f><v>10</v>`, `<f>Orders[[#This Row],[Net]]*3</f><v>3</v>`, `<f>SUM(Orders[Gross])</f><v>73</v>`,
		`sqref="B2:B5 E2:E3"`, `<sqref>A2:A5</sqref>`)
}

func TestATableDoesNotGrowOverWhatIsNoRecord(t *testing.T) {
	for name, c := range map[string]struct {
		under string
		set   []string
	}{
		"a total":            {set: []string{"A4", "All", "B4", "=SUM(B2:B3)"}},
		"a total by name":    {set: []string{"B4", "=SUM(Orders[Net])"}},
		"a row that is used": {"a note", []string{"B4", "1"}},
		"a cell beside it":   {set: []string{"D4", "1"}},
	} {
		if data := mustSetAll(t, orders(t, c.under).Zip(t), c.set...); !strings.Contains(ooxmltest.Unzip(t, data)[tablePart], `"Orders" ref="A1:C3"`) {
			t.Errorf("the table took in %s", name)
		}
	}
}

func TestATablesNewRowIsMergedAndTrimmedWithIt(t *testing.T) {
	base := orders(t, "").Zip(t)
	ours := mustSetAll(t, base, "A4", "cap", "B4", "5", "A2", "Ink")
	merged, clashes, err := Editor().Merge(base, ours, mustSetAll(t, base, "B2", "11"))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	wantIn(t, merged, tablePart, `"Orders" ref="A1:C4"`)
	wantIn(t, merged, xlsxtest.Sheet1, `<c r="B4" s="3">`, `<v>72</v>`)
	trimmed, err := Editor().Trim(base, ours, []string{"S!A4:C4"})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, trimmed, tablePart, `"Orders" ref="A1:C3"`)
	wantIn(t, trimmed, xlsxtest.Sheet1, `<v>60</v>`, `sqref="B2:B3 E2:E3"`, "Ink")
}

func TestATablesColumnsKeepDistinctNames(t *testing.T) {
	base := orders(t, "").Zip(t)
	wantIn(t, mustSetAll(t, base, "A1", "Net", "B1", "Item"), tablePart, `<tableColumn name="Net"/><tableColumn name="Item"/>`)
	for _, set := range [][]string{{"A1", "Same", "B1", "SAME"}, {"A1", ""}, {"A1", `="x"`}, {"A1", strings.Repeat("𝄞", 128)}} {
		if _, err := setAll(base, set...); err == nil || !strings.Contains(err.Error(), "heading") {
			t.Errorf("%.20q: %v", set, err)
		}
	}
}

func TestAFormulaThatUsesWhatIsNotThereIsRefused(t *testing.T) {
	base := orders(t, "\n=ADDIN(1)→2").Zip(t)
	for typed, why := range map[string]string{
		"=1+VLOKUP(1,A:B,2)": "the nearest is VLOOKUP (at character 4", "=Order[Net]": "the workbook has Orders", "=Orders[Tax]": "has only Item, Net and Gross",
		"=Costs!A1": "the sheets are S", "=IF(A1=yes,1)": "the name yes", "=[other.xlsx]S!A1": "no link", "=SUM (A1)": "right after SUM",
	} {
		if _, err := setAll(base, "G1", typed); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: %v", typed, err)
		}
	}
	mustSetAll(t, base, "G1", "=ADDIN(2)")
}

func TestALongCodeKeepsItsDigitsAndALongTextIsRefused(t *testing.T) {
	base := xlsxtest.Book("S", "'4000000000000002").Zip(t)
	data := mustSetAll(t, base, "A2", "4111111111111110", "B1", "-1001234567890123456", "B2", "123456789012345", "B3", "2000000000000000000", "B4", "0.30000000000000004")
	wantIn(t, data, xlsxtest.Sheet1, ">4111111111111110</t>", ">-1001234567890123456</t>", "<v>123456789012345</v>", "<v>2000000000000000000</v>", "<v>0.30000000000000004</v>")
	mustSetAll(t, base, "A1", strings.Repeat("é", 32767))
	if _, err := setAll(base, "A1", strings.Repeat("𝄞", 16384)); err == nil || !strings.Contains(err.Error(), "32768") {
		t.Error(err)
	}
}
