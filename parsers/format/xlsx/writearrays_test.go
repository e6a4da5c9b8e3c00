package xlsx

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
)

const (
	stock        = "ink|2|5\npen|0|7\ncap|4|1"
	metadataPart = "xl/metadata.xml"
)

// inStock has a formula in E1 that spills over E1:E2.
func inStock(t *testing.T) []byte {
	t.Helper()
	return mustSetAll(t, xlsxtest.Book("S", stock).Zip(t), "E1", "=FILTER(A1:A4,B1:B4>0)", "G1", "=COUNTA(E1#)", "H1", "=COUNTA(E1:E9)")
}

func TestAFormulaIsStoredInTheFormThatItNeeds(t *testing.T) {
	data := mustSetAll(t, xlsxtest.Book("S", stock).Zip(t), "E1", "=SUM(B1:B3*C1:C3)", "F1", "=SUMPRODUCT(B1:B3,C1:C3)", "G2", "=SORT(A1:B3)")
	wantIn(t, data, xlsxtest.Sheet1, `<c r="E1"><f t="array" ref="E1">SUM(B1:B3*C1:C3)</f><v>14</v>`, `<f>SUMPRODUCT(B1:B3,C1:C3)</f>`,
		`<c r="G2" cm="1" t="str"><f t="array" ref="G2:H4">_xlfn._xlws.SORT(A1:B3)</f><v>cap</v></c><c r="H2"><v>4</v></c>`, `<row r="4"><c r="G4" t="str"><v>pen</v></c><c r="H4"><v>0</v></c></row>`)
	wantIn(t, data, metadataPart, `name="XLDAPR"`, `fDynamic="1"`, `<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>`)
	wantIn(t, data, ooxml.ContentTypesPart, `PartName="/xl/metadata.xml"`)
	wantIn(t, data, "xl/_rels/workbook.xml.rels", `relationships/sheetMetadata" Target="metadata.xml"`)
	if again := mustSetAll(t, data, "K1", "=B1:B2"); ooxmltest.Unzip(t, again)[metadataPart] != ooxmltest.Unzip(t, data)[metadataPart] {
		t.Error("a second formula changed the metadata")
	}
	if same := mustSetAll(t, data, "G2", "=sort(A1:B3)"); !slices.Equal(same, data) {
		t.Error("the same formula changed the file")
	}
}

func TestOtherMetadataKeepsItsPlace(t *testing.T) {
	data := xlsxtest.Book("S", stock).Relate("xl/_rels/workbook.xml.rels", "m", "sheetMetadata", "metadata.xml").With(metadataPart,
		`<metadata><metadataTypes count="1"><metadataType name="XLRICHVALUE"/></metadataTypes><futureMetadata name="XLRICHVALUE" count="1"><bk/></futureMetadata>`+
			`<valueMetadata count="1"><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>`).Zip(t)
	wantIn(t, mustSetAll(t, data, "E1", "=A1:A2"), metadataPart, `<metadataTypes count="2"><metadataType name="XLRICHVALUE"/><metadataType name="XLDAPR"`,
		`<bk/></futureMetadata><futureMetadata name="XLDAPR"`, `<rc t="2" v="0"/></bk></cellMetadata><valueMetadata count="1"><bk><rc t="1" v="0"/>`)
}

func TestASpillFollowsItsInputs(t *testing.T) {
	base := inStock(t)
	grown := mustSetAll(t, base, "B2", "1", "A4", "mug", "B4", "3")
	wantIn(t, grown, xlsxtest.Sheet1, `ref="E1:E4"`, `<c r="E2" t="str"><v>pen</v>`, `<c r="E4" t="str"><v>mug</v>`, `(E1))</f><v>4</v>`, `E9)</f><v>4</v>`)
	shrunk := mustSetAll(t, base, "B1", "0")
	wantIn(t, shrunk, xlsxtest.Sheet1, `ref="E1">`, `</f><v>cap</v>`, `<c r="E2"></c>`, `(E1))</f><v>1</v>`, `E9)</f><v>1</v>`)
	for _, after := range [][]byte{shrunk, mustSetAll(t, base, "B2", "1")} {
		if typed := typedChanges(t, base, after); len(typed) != 1 {
			t.Errorf("results count as typed: %+v", typed)
		}
	}
	blocked := mustSetAll(t, base, "B2", "1", "E3", "mine")
	if got := records(t, blocked, "S!E1:E3"); !strings.Contains(got, "#SPILL!") || strings.Contains(got, "cap") || !strings.Contains(got, "mine") {
		t.Error(got)
	}
	wantIn(t, mustSetAll(t, blocked, "E3", ""), xlsxtest.Sheet1, `ref="E1:E3"`)
}

func TestASpillIsChangedThroughItsFirstCell(t *testing.T) {
	base := inStock(t)
	wantIn(t, mustSetAll(t, base, "E1", "=A1"), xlsxtest.Sheet1, `cm="1" t="str"><f t="array" ref="E1">A1</f>`, `<c r="E2"/>`)
	wantIn(t, mustSetAll(t, base, "E1", ""), xlsxtest.Sheet1, `<c r="E1"/>`, `<c r="E2"/>`)
	for why, set := range map[string][]string{
		"Set E1 instead": {"E2", "1"}, "need D1:E3, and E1 is not empty": {"D1", "=A1:B3"}, "past the edge": {"K2", "=Z:Z"},
	} {
		if _, err := setAll(base, set...); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%v: %v", set, err)
		}
	}
	if _, err := setAll(orders(t, "").Zip(t), "C2", "=B2:B3"); err == nil || !strings.Contains(err.Error(), "in the table Orders") {
		t.Error(err)
	}
}

func TestAnArrayFormulaStaysOne(t *testing.T) {
	base := xlsxtest.Book("S", "1|=x→2|=y→3\n2|4").Replace(t, xlsxtest.Sheet1, "<f>x", `<f t="array" ref="B1:B2">A1:A2*2`).Replace(t, xlsxtest.Sheet1, "<f>y", `<f t="array" ref="C1">SUM(A1:A2)`).Zip(t)
	wantIn(t, mustSetAll(t, base, "B1", "=A1:A2*5", "C1", "=MAX(A1:A2)"), xlsxtest.Sheet1,
		`<c r="B1"><f t="array" ref="B1:B2">A1:A2*5</f><v>5</v>`, `<c r="B2"><v>10</v>`, `<f t="array" ref="C1">MAX(A1:A2)</f><v>2</v>`)
	wantIn(t, mustSetAll(t, base, "B1", "7", "B2", "8"), xlsxtest.Sheet1, `<c r="B1"><v>7</v></c>`)
	if _, err := setAll(base, "B1", "7"); err == nil || !strings.Contains(err.Error(), "set all of those cells") {
		t.Error(err)
	}
}

func TestASpillIsMergedAndTrimmed(t *testing.T) {
	base := xlsxtest.Book("S", stock).Zip(t)
	ours := mustSetAll(t, base, "E3", "=FILTER(A1:A3,B1:B3>0)", "C1", "6")
	merged, clashes, err := Editor().Merge(base, ours, mustSetAll(t, base, "B2", "1"))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	wantIn(t, merged, xlsxtest.Sheet1, `cm="1" t="str"><f t="array" ref="E3:E5">`, `<c r="E4" t="str"><v>pen</v>`)
	trimmed, err := Editor().Trim(base, ours, []string{"S!E3"})
	if err != nil {
		t.Fatal(err)
	} else if got := records(t, trimmed, ""); strings.Contains(got, "S!E") {
		t.Error(got)
	}
	base = inStock(t)
	merged, clashes, err = Editor().Merge(base, mustSetAll(t, base, "B2", "1"), mustSetAll(t, base, "A4", "mug", "B4", "3"))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	wantIn(t, merged, xlsxtest.Sheet1, `ref="E1:E4"`)
	if trimmed, err = Editor().Trim(base, mustSetAll(t, base, "B2", "1", "C1", "6"), []string{"S!B2"}); err != nil {
		t.Fatal(err)
	}
	wantIn(t, trimmed, xlsxtest.Sheet1, `ref="E1:E2"`, `<c r="E2" t="str"><v>cap</v>`)
}
