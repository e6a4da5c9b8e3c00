package griddiff_test

import (
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

const (
	figures    = "a|1\nb|2\nc|3"
	sheetRels  = "xl/worksheets/_rels/sheet1.xml.rels"
	bookRels   = "xl/_rels/workbook.xml.rels"
	relSpace   = `xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"`
	validation = `<dataValidations><dataValidation type="whole" operator="greaterThan" allowBlank="1" showErrorMessage="1" sqref="B1:B3"><formula1>0</formula1></dataValidation></dataValidations>`
)

// furnished adds a chart, a pivot table, macros and a validation.
func furnished(t *testing.T, p ooxmltest.Parts) ooxmltest.Parts {
	t.Helper()
	return with(t, p, validation+`<drawing r:id="rId1"/>`).
		With(sheetRels, xlsxtest.Rels("drawing", "../drawings/drawing1.xml", "pivotTable", "../pivotTables/pivotTable1.xml")).
		With("xl/drawings/drawing1.xml", `<wsDr `+relSpace+`><twoCellAnchor><from><col>3</col><row>0</row></from><graphicFrame><graphic><graphicData><chart r:id="rId1"/></graphicData></graphic></graphicFrame></twoCellAnchor></wsDr>`).
		With("xl/drawings/_rels/drawing1.xml.rels", xlsxtest.Rels("chart", "../charts/chart1.xml")).
		With("xl/charts/chart1.xml", `<chartSpace><chart><plotArea><barChart><gapWidth val="50"/><ser><val><numRef><f>S!$B$1:$B$3</f></numRef></val></ser></barChart></plotArea></chart></chartSpace>`).
		With("xl/pivotTables/pivotTable1.xml", `<pivotTableDefinition name="Costs"><location ref="A1:B2"/></pivotTableDefinition>`).
		With("xl/vbaProject.bin", "code").
		Replace(t, bookRels, "</Relationships>", `<Relationship Id="vba" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vbaProject.bin"/></Relationships>`)
}

func TestWhatALibraryDropsIsListed(t *testing.T) {
	expect(t, compare(t, furnished(t, one(figures)), one(figures)),
		"remove macro : → [macro content-lost]",
		"remove validation S!B1:B3: a whole number greater than 0 → [content-lost]",
		"remove pivot S!A1:B2: → [content-lost]",
		"remove chart S!D1: column chart of S!$B$1:$B$3 → [content-lost]")
}

func TestWhatIsNotComparedIsUnseen(t *testing.T) {
	before := furnished(t, one(figures))
	d := compare(t, before, before.With("xl/vbaProject.bin", "other code").Replace(t, "xl/charts/chart1.xml", `val="50"`, `val="90"`))
	expect(t, d, "change macro : → [macro]")
	if unseen := d.Unseen(); len(unseen) != 2 || unseen[0].Part != "xl/vbaProject.bin" || unseen[1].Part != "xl/charts/chart1.xml" {
		t.Errorf("unseen: %v", unseen)
	}
}

func TestAChartFromOffice2016IsKnownByItsCells(t *testing.T) {
	waterfall := func(area, copied string) ooxmltest.Parts {
		return furnished(t, one(figures)).
			Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><definedNames><definedName name="_xlchart.v1.0" hidden="1">S!`+area+`</definedName></definedNames>`).
			With("xl/charts/chart1.xml", `<chartSpace><chartData><data id="0"><numDim type="val"><f>_xlchart.v1.0</f><lvl><pt idx="0">`+copied+`</pt></lvl></numDim></data></chartData>`+
				`<chart><title><tx><txData><v>Bridge</v></txData></tx></title><plotArea><plotAreaRegion><series layoutId="waterfall"><dataId val="0"/></series></plotAreaRegion></plotArea></chart></chartSpace>`)
	}
	d := compare(t, waterfall("$B$1:$B$3", "1"), waterfall("$B$2:$B$3", "2"))
	expect(t, d, "change chart S!D1: waterfall chart “Bridge” of S!$B$1:$B$3 → waterfall chart “Bridge” of S!$B$2:$B$3")
	if len(d.Unseen()) > 0 {
		t.Errorf("unseen: %v", d.Unseen())
	}
}

func TestFeaturesThatFollowTheirCellsAreNoChange(t *testing.T) {
	merged := func(area string) string { return `<mergeCells><mergeCell ref="` + area + `"/></mergeCells>` }
	before := with(t, one(figures), merged("A3:B3")+validation)
	expect(t, compare(t, before, with(t, one("Title\n"+figures), merged("A4:B4")+strings.Replace(validation, "B1:B3", "B2:B4", 1))), "add row S!A1:B1: → Title")
	expect(t, compare(t, with(t, one(figures), merged("A2:B2")), one("a|1\nc|3")), "remove row S!A2:B2: b | 2 →")
}

func TestEachFeatureIsCompared(t *testing.T) {
	plain := one(figures)
	commented := func(text string) ooxmltest.Parts {
		return plain.With(sheetRels, xlsxtest.Rels("comments", "../comments1.xml")).
			With("xl/comments1.xml", `<comments><commentList><comment ref="B2"><text><t>`+text+`</t></text></comment></commentList></comments>`)
	}
	linked := func(to string) ooxmltest.Parts {
		return with(t, plain, `<hyperlinks><hyperlink ref="A1" r:id="rId1"/></hyperlinks>`).With(sheetRels, xlsxtest.Rels("hyperlink", to))
	}
	table := func(area string) ooxmltest.Parts {
		return plain.With(sheetRels, xlsxtest.Rels("table", "../tables/table1.xml")).
			With("xl/tables/table1.xml", `<table displayName="Costs" ref="`+area+`"><tableColumns><tableColumn name="a"/></tableColumns></table>`)
	}
	expect(t, compare(t, commented("ask"), commented("agreed")), "change comment S!B2: ask → agreed")
	expect(t, compare(t, commented("ask"), plain), "remove comment S!B2: ask →")
	expect(t, compare(t, linked("https://a.example/"), linked("https://b.example/")), "change hyperlink S!A1: https://a.example/ → https://b.example/ [external-link]")
	expect(t, compare(t, table("A1:A3"), table("A1:A2")), "change table S!A1:A2: A1:A3 → A1:A2")
	expect(t, compare(t, plain, with(t, plain, `<mergeCells><mergeCell ref="A1:B1"/></mergeCells>`)), "add merge S!A1:B1: →", "change format S!B1: shown → covered by something else [hidden]")
	expect(t, compare(t, with(t, plain, `<sheetProtection sheet="1"/>`), plain), "remove protection S: the sheet is locked →")
	expect(t, compare(t, with(t, plain, validation), with(t, plain, strings.Replace(validation, ">0<", ">5<", 1))),
		"change validation S!B1:B3: a whole number greater than 0 → a whole number greater than 5")
	expect(t, compare(t, plain, with(t, plain, `<conditionalFormatting sqref="B1:B3"><cfRule type="cellIs" operator="lessThan"><formula>2</formula></cfRule></conditionalFormatting>`)),
		"add conditional-format S!B1:B3: → the value is less than 2")
	expect(t, compare(t, plain, plain.Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><calcPr calcMode="manual"/>`)), "change setting : automatic → manual")
}

func TestFormattingIsSummedUp(t *testing.T) {
	d := compare(t, one(figures), one("{bold}a|{bold}1\n{bold}b|{bold}2\nc|{percent}3"))
	expect(t, d, "change format S!A1:B2: →", "change format S!B3: General → 0%")
	if detail := changes(d)[0].Detail; detail != "Formatting changed on S: font of A1:B2 (now bold)." {
		t.Errorf("the sentence is %q", detail)
	}
}

func TestPercentagesAndDatesReadAsShown(t *testing.T) {
	expect(t, compare(t, one("a|{percent}0.25|{date}45292|{percent}0.251"), one("a|{percent}0.3|{date}45293|{percent}0.252")),
		"change cell S!B1: 25% → 30%", "change cell S!C1: 2024-01-01 → 2024-01-02", "change cell S!D1: 25% (0.251) → 25% (0.252)")
}
