package griddiff_test

import (
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

// Each case makes one change to two workbooks. It takes effect in the first, and is a trace of saving in the second.
func TestATraceIsAChangeWhereItTakesEffect(t *testing.T) {
	const book, chart = "xl/workbook.xml", "xl/charts/chart1.xml"
	named := func(cells string) ooxmltest.Parts {
		return one(cells).Replace(t, book, "</workbook>", `<definedNames><definedName name="_xlnm._FilterDatabase" localSheetId="0" hidden="1">S!$A$1:$A$2</definedName></definedNames></workbook>`)
	}
	charted := func(cells string) ooxmltest.Parts {
		return furnished(t, one(figures)).Replace(t, chart, "S!$B$1:$B$3</f>", cells+`</f><numCache><pt idx="0"><v>41</v></pt></numCache>`)
	}
	tabs := func(ratio string) ooxmltest.Parts {
		return one(figures).Replace(t, book, "<sheets>", `<bookViews><workbookView tabRatio="`+ratio+`"/></bookViews><sheets>`)
	}
	scrolled := func(pane string) ooxmltest.Parts {
		return one(figures).Replace(t, xlsxtest.Sheet1, "<sheetData>", `<sheetViews><sheetView topLeftCell="A1">`+pane+`</sheetView></sheetViews><sheetData>`)
	}
	stored := func(result string) ooxmltest.Parts { return one(result + "\n=A1→" + result) }
	spaced := func(text string) ooxmltest.Parts {
		return one("Ann").Replace(t, xlsxtest.Sheet1, "<t>Ann", `<t xml:space="preserve">`+text)
	}
	for name, c := range map[string]struct {
		matters, idle         ooxmltest.Parts
		part, old, with, want string
	}{
		"a filter's name":        {named("1\n2\n=SUM(_xlnm._FilterDatabase)"), named("1\n2"), book, "$A$2", "$A$1", "_FilterDatabase"},
		"a copy of #REF!":        {charted("S!#REF!"), charted("S!$B$1"), chart, ">41<", ">14<", "from 41 to 14"},
		"a copy of a lost sheet": {charted("Old!$B$1"), charted("s!$B$1"), chart, ">41<", ">14<", "from 41 to 14"},
		"the width of the tabs":  {tabs("500"), tabs("5000"), book, `"500`, `"5`, "row of tabs"},
		"the scroll position":    {scrolled(`<pane ySplit="1" state="frozen"/>`), scrolled(`<pane xSplit="1" state="frozen"/>`), xlsxtest.Sheet1, `Cell="A1"`, `Cell="A3"`, "cut off (A1:B2)"},
		"a result's last digits": {stored("52000000000.25"), stored("0.520000000000025"), xlsxtest.Sheet1, "25</v></c></row></sheetData>", "35</v></c></row></sheetData>", "52000000000.35"},
		"the keeping of spaces":  {spaced("Ann "), spaced("Ann Lee"), xlsxtest.Sheet1, ` xml:space="preserve"`, "", "that Excel drops"},
	} {
		if got := said(compare(t, c.matters, c.matters.Replace(t, c.part, c.old, c.with))); !strings.Contains(strings.ReplaceAll(got, ",", ""), c.want) {
			t.Errorf("%s: it says %q", name, got)
		}
		if got := said(compare(t, c.idle, c.idle.Replace(t, c.part, c.old, c.with))); got != "" {
			t.Errorf("%s, to no effect: it says %q", name, got)
		}
	}
}
