package xlsx

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid/griddiff"
)

const (
	sharedPart = "xl/sharedStrings.xml"
	sheetRels  = "xl/worksheets/_rels/sheet1.xml.rels"
)

var cleared = doc.Value{Kind: doc.EmptyValue}

// withShared has a row for each index, with the shared text of that index in column A and 1 in column B.
func withShared(texts string, indexes ...string) ooxmltest.Parts {
	rows := ""
	for _, index := range indexes {
		rows += `<row><c t="s"><v>` + index + `</v></c><c><v>1</v></c></row>`
	}
	return withRows(rows).With(sharedPart, texts).Relate("xl/_rels/workbook.xml.rels", "texts", "sharedStrings", "sharedStrings.xml")
}

func requireGone(t *testing.T, data []byte, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if parts := ooxmltest.Unzip(t, data).Holding(text); len(parts) > 0 {
			t.Errorf("%q is still in %v", text, parts)
		}
	}
}

func TestAClearedSharedTextIsEmptiedInItsPlace(t *testing.T) {
	const rich = `<si><r><rPr><b/></rPr><t>sec</t></r><r><t>ret</t></r><rPh sb="0" eb="1"><t>guide</t></rPh></si>`
	const list = `<sst count="4" uniqueCount="5"><si><t>twice</t></si>` + rich + `<si><t>last</t></si><si><t>secret</t></si><si><t>stray</t></si></sst>`
	data := withShared(list, "0", "1", "0", "2").Zip(t)
	once := mustSet(t, mustSet(t, data, "S!A2", cleared), "S!A1", figure("7"))
	want := `<sst uniqueCount="5" count="2"><si><t>twice</t></si><si><t/></si><si><t>last</t></si><si><t/></si><si><t>stray</t></si></sst>`
	if got := ooxmltest.Unzip(t, once)[sharedPart]; got != want || records(t, once, "S!A:A") != "S!A1 7; S!A3 twice; S!A4 last" {
		t.Errorf("%s\n%s", got, records(t, once, ""))
	}
	requireGone(t, mustSet(t, once, "S!A3", label("new")), "twice")
	if got := ooxmltest.Unzip(t, mustSet(t, data, "S!B1", figure("2")))[sharedPart]; got != list {
		t.Errorf("setting a number changed the texts: %s", got)
	}
}

func TestTrimRebaseAndAmendmentLeaveNoClearedText(t *testing.T) {
	const list = `<sst><si><t>old</t></si><si><t>other</t></si><si><t>rumour</t></si></sst>`
	base, ours := withShared(strings.Replace(list, "rumour", "", 1), "0", "1").Zip(t), withShared(list, "2", "1").Zip(t)
	trimmed, err := Editor().Trim(base, mustSet(t, ours, "S!B2", figure("5")), []string{"S!A1"})
	if err != nil || records(t, trimmed, "S!A1") != "S!A1 old" {
		t.Fatal(err, records(t, trimmed, "S!A1"))
	}
	requireGone(t, trimmed, "rumour")
	merged, clashes, err := Editor().Merge(base, ours, mustSet(t, base, "S!B2", figure("5")))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	requireGone(t, merged, ">old<")
	amended, err := Editor().Scrub(ours, base)
	if err != nil || slices.ContainsFunc(typedChanges(t, base, amended), func(c doc.Change) bool { return c.What != doc.WhatSaving }) {
		t.Fatal(err)
	}
	requireGone(t, amended, "rumour")
}

func TestAClearedCellLosesItsLink(t *testing.T) {
	const links = `<hyperlinks><hyperlink ref="A1" r:id="a" display="Ann's page"/><hyperlink ref="A2" r:id="b" display="bob@example.com"/></hyperlinks>`
	data := xlsxtest.Book("S", "Ann's page|1\nbob@example.com|2\nend|3").Replace(t, xlsxtest.Sheet1, "</worksheet>", links+"</worksheet>").
		Relate(sheetRels, "a", "hyperlink", "https://example.com/ann").Relate(sheetRels, "b", "hyperlink", "mailto:bob@example.com").
		With("docProps/thumbnail.jpeg", "pixels").Relate("_rels/.rels", "p", "thumbnail", "docProps/thumbnail.jpeg").Zip(t)
	ours := mustSet(t, data, "S!A1", cleared)
	merged, clashes, err := Editor().Merge(data, ours, mustSet(t, data, "S!B3", figure("4")))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	for _, result := range [][]byte{ours, merged} {
		requireGone(t, result, "Ann", "/ann", "thumbnail", "pixels")
	}
	both := mustSet(t, ours, "S!A2", cleared)
	requireGone(t, both, "hyperlink")
	if slices.ContainsFunc(typedChanges(t, data, both), func(c doc.Change) bool { return slices.Contains(c.Flags, "content-lost") }) {
		t.Error("links that went with their text count as lost")
	}
	trimmed := both
	for _, locator := range []string{"S!A2", "S!A1"} {
		if trimmed, err = Editor().Trim(data, mustSet(t, trimmed, "S!B3", figure("4")), []string{locator}); err != nil {
			t.Fatal(err)
		}
	}
	if left := slices.DeleteFunc(typedChanges(t, data, trimmed), func(c doc.Change) bool { return c.What == doc.WhatSaving }); len(left) != 1 {
		t.Errorf("the links did not come back with their cells: %v", left)
	}
	reworded := mustSet(t, data, "S!A2", label("Write to us"))
	if parts := ooxmltest.Unzip(t, reworded).Holding("bob@"); !slices.Equal(parts, []string{sheetRels}) || copyNotes(t, data, reworded) != "Text that is gone from S!A2 remains in the address of its link." {
		t.Error(parts, copyNotes(t, data, reworded))
	}
}

func copyNotes(t *testing.T, before, after []byte) string {
	var said []string
	for _, note := range griddiff.Compare(mustParse(t, before), mustParse(t, after)).Notes() {
		if note.What == doc.WhatCopy {
			said = append(said, note.Detail)
		}
	}
	return strings.Join(said, " ")
}

func TestChartsAndTablesFollowTheirCells(t *testing.T) {
	points := func(a, b string) string {
		return `<ptCount val="2"/><pt idx="0"><v>` + a + `</v></pt><pt idx="1"><v>` + b + `</v></pt>`
	}
	data := xlsxtest.Book("S", "Name|Pay\nAnn|51234\nBob|=B2*2→102468\nAll staff|9").Replace(t, xlsxtest.Sheet1, "</worksheet>", `<drawing r:id="d"/></worksheet>`).
		Relate(sheetRels, "d", "drawing", "../drawing.xml").Relate(sheetRels, "t", "table", "../table.xml").
		With("xl/table.xml", `<table name="T" ref="A1:B4" totalsRowCount="1"><tableColumns><tableColumn name="Name" totalsRowLabel="All staff"/><tableColumn name="Pay"/></tableColumns></table>`).
		With("xl/drawing.xml", `<wsDr xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><oneCellAnchor><graphicFrame><graphic><graphicData><chart r:id="c"/></graphicData></graphic></graphicFrame></oneCellAnchor></wsDr>`).
		Relate("xl/_rels/drawing.xml.rels", "c", "chart", "chart.xml").
		With("xl/chart.xml", `<chartSpace><chart><plotArea><barChart><ser><cat><strRef><f>S!$A$2:$A$3</f><strCache>`+points("Ann", "Bob")+`</strCache></strRef></cat><val><numRef><f>S!$B$2:$B$3</f><numCache>`+points("51234", "102468")+
			`</numCache></numRef></val><tx><strRef><f>(S!$A$2,S!$A$3)</f><strCache>`+points("Ann", "Bob")+`</strCache></strRef></tx></ser></barChart></plotArea></chart></chartSpace>`).Zip(t)
	after, err := set(data, []doc.Assignment{{Locator: "S!A2", Value: label("Eve")}, {Locator: "S!B2", Value: figure("3")}, {Locator: "S!A4", Value: cleared}})
	if err != nil {
		t.Fatal(err)
	}
	requireGone(t, after, "Ann", "51234", "102468", "All staff")
	if chart := ooxmltest.Unzip(t, after)["xl/chart.xml"]; !strings.Contains(chart, points("Eve", "Bob")) || !strings.Contains(chart, points("3", "6")) || len(typedChanges(t, data, after)) != 3 {
		t.Error(chart, typedChanges(t, data, after))
	}
}

func TestCopiesThatStayAreNamed(t *testing.T) {
	data := xlsxtest.Book("S", "Name|Pay||x\nAnn|1\nBob|2\nBob|3").
		Replace(t, xlsxtest.Sheet1, "</worksheet>", `<autoFilter ref="A1:B4"><filterColumn colId="0"><filters><filter val="Ann"/><filter val="Bob"/></filters></filterColumn></autoFilter></worksheet>`).
		Relate(sheetRels, "p", "pivotTable", "../pivot.xml").With("xl/pivot.xml", `<pivotTableDefinition name="P"><location ref="F1:G3"/></pivotTableDefinition>`).
		Relate("xl/_rels/pivot.xml.rels", "c", "pivotCacheDefinition", "cache.xml").With("xl/cache.xml", `<d><cacheSource><worksheetSource sheet="S" ref="B1:B4"/></cacheSource></d>`).
		Relate("xl/_rels/workbook.xml.rels", "h", "revisionHeaders", "headers.xml").With("xl/headers.xml", "<headers/>").
		Relate("xl/_rels/headers.xml.rels", "l", "revisionLog", "log.xml").With("xl/log.xml", "<revisions><nc><is><t>Name</t></is></nc></revisions>").Zip(t)
	for locator, want := range map[string]string{
		"S!A1": "Text that is gone from S!A1 remains in the workbook's history of tracked changes.",
		"S!A2": "Text that is gone from S!A2 remains in the choices of a filter.", "S!A3": "", "S!D1": "",
		"S!B2": "The pivot table P on S is out of date, since S!B2 changed. It shows the old values, and the file holds them, until it is refreshed in a spreadsheet program.",
	} {
		if got := copyNotes(t, data, mustSet(t, data, locator, label("new"))); got != want {
			t.Errorf("%s: %q", locator, got)
		}
	}
}
