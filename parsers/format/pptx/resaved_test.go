package pptx

import (
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func TestWhatShapesHadAlikeIsToldTogether(t *testing.T) {
	light := func(id int, hex string) string { return box(id, at(10*id, 200, 9, 9, "", "")+solid(hex), "") }
	before := lone(t, light(60, "FF0000")+light(61, "FF0000"))
	after := lone(t, light(60, "00B050")+light(61, "00B050")).
		Replace(t, outlookPart, `name="Title"`, `name="Heading"`).Replace(t, outlookPart, run("Two"), marked(`u="sng"`, "", "Two")).
		Relate("_rels/.rels", "more", "custom-properties", "docProps/custom.xml").
		With("docProps/custom.xml", `<Properties><property pid="2" name="Slides"><r8>2</r8></property></Properties>`)
	expect(t, strings.Split(sentences(t, before, after), " / "),
		"Each of 2 shapes (“Aside” on slide 2) changed its fill from red (#FF0000) to green (#00B050).",
		"bold, italics or underlining changed (slide 2); the name of a shape changed (slide 2); not compared", resaved)
	if got := sentences(t, after, after.Replace(t, "docProps/custom.xml", "Slides", "Owner")); !strings.Contains(got, "custom document properties") {
		t.Errorf("a property that is no statistic: got %s", got)
	}
}

func TestADateThatSavingBroughtUpToDateIsATrace(t *testing.T) {
	dated := func(stored string) ooxmltest.Parts {
		parts := lone(t, box(60, at(100, 200, 300, 40, "", ""), run("As of ")+`<a:fld type="datetime1"><a:t>`+stored+`</a:t></a:fld>`))
		if parts["docProps/core.xml"] == "" {
			parts = parts.With("_rels/.rels", strings.Replace(parts["_rels/.rels"], "</Relationships>", `<Relationship Id="core" Target="docProps/core.xml" `+
				`Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"/></Relationships>`, 1))
		}
		return parts.With("docProps/core.xml", "<coreProperties><modified>2025-03-04T10:00:00Z</modified></coreProperties>")
	}
	for _, stored := range []string{"3/4/2025", "04.03.25", "4 March 2025"} {
		expect(t, []string{sentences(t, dated("1/2/24"), dated(stored))}, resaved)
	}
}

// merged is a table of one row, whose first cell covers the second if the attributes say so.
func merged(id, properties, first, second, fill string) string {
	cell := func(attributes, text, fill string) string {
		return `<a:tc ` + attributes + `><a:txBody><a:p>` + text + `</a:p></a:txBody><a:tcPr>` + solid(fill) + `</a:tcPr></a:tc>`
	}
	return `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="` + id + `" name="Table ` + id + `"/></p:nvGraphicFramePr>` +
		`<p:xfrm><a:off x="0" y="` + id + `0000"/><a:ext cx="2000000" cy="400000"/></p:xfrm>` +
		`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr ` + properties + `/>` +
		`<a:tblGrid><a:gridCol w="1000000"/><a:gridCol w="1000000"/></a:tblGrid><a:tr h="400000">` +
		cell(first, run("Plan "+id), "FFFFFF") + cell(second, "", fill) + `</a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>`
}

func TestTheColourOfACoveredCellIsATrace(t *testing.T) {
	covered := func(fill string) ooxmltest.Parts {
		return lone(t, merged("300", "", `gridSpan="2"`, `hMerge="1"`, fill))
	}
	expect(t, []string{sentences(t, covered("FF0000"), covered("00B050"))}, resaved)
	shown := func(fill string) ooxmltest.Parts { return lone(t, merged("300", "", "", "", fill)) }
	expect(t, []string{sentences(t, shown("FF0000"), shown("00B050"))},
		"The table “Table 300” changed its fill from red (#FF0000) to green (#00B050) in row 1, column 2.")
}

func TestTablesThatLoseTheirHeadingRowsAreNamed(t *testing.T) {
	tables := func(properties string) ooxmltest.Parts {
		return lone(t, merged("300", properties, "", "", "FFFFFF")+merged("400", properties, "", "", "FFFFFF"))
	}
	expect(t, []string{sentences(t, tables(`firstRow="1"`), tables(""))},
		"Each of 2 tables (“Table 300” and “Table 400” on slide 2) lost its heading row: its first row is no longer marked as one.")
}
