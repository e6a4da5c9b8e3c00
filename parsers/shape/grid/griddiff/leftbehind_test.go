package griddiff_test

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

// warned checks the changes that need attention: each has a flag, and then words that its Detail holds.
func warned(t *testing.T, d doc.Comparison, flagsAndWords ...string) {
	t.Helper()
	got := slices.DeleteFunc(changes(d), func(c doc.Change) bool { return !c.NeedsAttention() })
	if len(got)*2 != len(flagsAndWords) {
		t.Fatalf("the warnings are %+v", got)
	}
	for i, c := range got {
		if !slices.Contains(c.Flags, flagsAndWords[2*i]) || !strings.Contains(c.Detail, flagsAndWords[2*i+1]) {
			t.Errorf("warning %d is %v %s", i+1, c.Flags, c.Detail)
		}
	}
}

func named(t *testing.T, p ooxmltest.Parts, name, cells string) ooxmltest.Parts {
	t.Helper()
	return p.Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><definedNames><definedName name="`+name+`">`+cells+`</definedName></definedNames>`)
}

func charted(t *testing.T, cells string, series ...string) ooxmltest.Parts {
	t.Helper()
	return furnished(t, one(cells)).Replace(t, xlsxtest.Sheet1, validation, "").
		Replace(t, "xl/charts/chart1.xml", "S!$B$1:$B$3", strings.Join(series, "</f></numRef></val></ser><ser><val><numRef><f>"))
}

func coloured(t *testing.T, cells, area string) ooxmltest.Parts {
	t.Helper()
	return with(t, one(cells), `<conditionalFormatting sqref="`+area+`"><cfRule type="cellIs" operator="lessThan"><formula>0</formula></cfRule></conditionalFormatting>`)
}

const (
	staff     = "Team|Heads|Cost\nops|4|40\nlegal|2|31\nsales|9|77"
	twoMonths = "Line|Jan 25|Feb 25|Plan\nfees|10|11|40\nrent|5|6|18"
)

func TestAFormulaThatItsCellsLeftBehindIsFlagged(t *testing.T) {
	for name, c := range map[string]struct{ before, after, reads, readsNow, words string }{
		"a row inserted":   {staff, strings.Replace(staff, "legal", "audit|1|12\nlegal", 1), "=S!C3", "", "still reads S!C3, which is now “audit, Cost”. What was there, “legal, Cost”, is now in S!C4."},
		"a row deleted":    {staff, strings.Replace(staff, "legal|2|31\n", "", 1), "=S!C3", "", "What was there, “legal, Cost”, was removed."},
		"one out, one in":  {staff, strings.Replace(staff, "ops|4|40\n", "", 1) + "\naudit|1|12", "=S!C3", "", "is now in S!C2."},
		"a whole column":   {staff, "Team|Site|Heads|Cost\nops|x|4|40\nlegal|y|2|31\nsales|z|9|77", "=SUM(S!C:C)", "", "“Cost”, is now in S!D:D."},
		"half mended":      {staff, "Team|Site|Heads|Cost\nops|x|4|40\nlegal|y|2|31\nsales|z|9|77", "=S!C2&S!B2", "=S!D2&S!B2", "still reads S!B2"},
		"mended":           {staff, strings.Replace(staff, "legal", "audit|1|12\nlegal", 1), "=S!C3", "=S!C4", ""},
		"a roomy range":    {staff, strings.Replace(staff, "legal", "audit|1|12\nlegal", 1), "=SUM(S!C2:C99)", "", ""},
		"sorted":           {staff, "Team|Heads|Cost\nsales|9|77\nops|4|40\nlegal|2|31", "=S!C2", "", ""},
		"written over":     {staff, strings.Replace(staff, "legal|2|31", "audit|1|12", 1), "=S!C3", "", ""},
		"a rolling window": {"x|Jan|Feb|Mar\na|1|2|3\nb|5|6|7", "x|Feb|Mar|Apr\na|2|3|4\nb|6|7|8", "=S!D2", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if c.readsNow == "" {
				c.readsNow = c.reads
			}
			d := compare(t, xlsxtest.Book("S", c.before, "Out", c.reads), xlsxtest.Book("S", c.after, "Out", c.readsNow))
			if c.words == "" {
				warned(t, d)
			} else {
				warned(t, d, "not-adjusted", c.words)
			}
		})
	}
}

func TestAFeatureThatItsCellsLeftBehindIsFlagged(t *testing.T) {
	const march = "Line|Jan 25|Feb 25|Mar 25|Plan\nfees|10|11|12|40\nrent|5|6|7|18"
	warned(t, compare(t, coloured(t, twoMonths, "D2:D3"), coloured(t, march, "D2:D3")), "not-adjusted", "still on D2:D3, which is now “Mar 25”. What was there, “Plan”, is now in E2:E3.")
	warned(t, compare(t, coloured(t, twoMonths, "D2:D3"), coloured(t, march, "E2:E3")))
	warned(t, compare(t, named(t, one(twoMonths), "Plan", "S!$D$2"), named(t, one(march), "Plan", "S!$D$2")), "not-adjusted", "The name Plan was not adjusted")
	warned(t, compare(t, charted(t, twoMonths, "S!$D$2:$D$3"), charted(t, march, "S!$D$2:$D$3")), "not-adjusted", "is now in S!E2:E3")
	chart := charted(t, twoMonths, "S!$D$2:$D$3")
	warned(t, compare(t, chart, chart.Replace(t, xlsxtest.Workbook, `name="S"`, `name="Sales"`)), "not-adjusted", "still reads the sheet S, which was renamed")
	array := func(cells string) ooxmltest.Parts {
		return one(cells+"|=x").Replace(t, xlsxtest.Sheet1, "<f>x", `<f t="array" ref="D4">SUM({1,2}*3)`)
	}
	warned(t, compare(t, array(staff), array(strings.Replace(staff, "legal", "audit|1|12\nlegal", 1))), "not-adjusted", "still says that it fills D4")
}

func TestWhatStopsShortOfANewRowOrColumnIsFlagged(t *testing.T) {
	const months = "Line|Jan|Feb\nfees|10|11\nrent|5|6"
	beside := func(cells, heading string) string {
		rows := strings.Split(cells, "\n")
		return rows[0] + "|" + heading + "\n" + strings.Join(rows[1:], "|8\n") + "|9"
	}
	chart := func(before, after string, series ...string) doc.Comparison {
		return compare(t, charted(t, before, series...), charted(t, after, series...))
	}
	warned(t, chart(months, beside(months, "Mar"), "S!$B$2:$C$2"), "range-not-extended", "misses the new column D (Mar), and stops at S!C2. The new figures are not plotted.")
	warned(t, chart(months, beside(months, "Mar"), "S!$B$2:$B$3", "S!$C$2:$C$3"), "range-not-extended", "column D (Mar)")
	warned(t, chart(staff, staff+"\naudit|1|12", "S!$C$2:$C$4"), "range-not-extended", "row 5 (audit)")
	warned(t, compare(t, coloured(t, staff, "C2:C4"), coloured(t, staff+"\naudit|1|12", "C2:C4")), "range-not-extended", "A conditional format at S!C2:C4 misses the new row 5")
	warned(t, compare(t, named(t, one(staff), "Teams", "S!$A$2:$A$4"), named(t, one(staff+"\naudit|1|12"), "Teams", "S!$A$2:$A$4")), "range-not-extended", "The name Teams misses")

	warned(t, compare(t, charted(t, months, "S!$B$2:$C$2"), charted(t, beside(months, "Mar"), "S!$B$2:$D$2")))
	for _, heading := range []string{"Budget", "Q1", "Total"} {
		warned(t, chart(months, beside(months, heading), "S!$B$2:$C$2"))
	}
	for _, row := range []string{"Total|15|148", "All|=SUM(B2:B4)|=SUM(C2:C4)", "Checked in May", "spare||=C4-C3"} {
		warned(t, chart(staff, staff+"\n"+row, "S!$A$2:$A$4", "S!$C$2:$C$4"))
	}
	warned(t, chart(staff, beside(staff, "Desks"), "S!$B$2:$B$4", "S!$C$2:$C$4"))
	warned(t, chart(months, strings.Replace(months, "rent", "tips|1|2\nrent", 1), "S!$B$1:$C$1", "S!$B$2:$C$2"))
	quarter := beside(months, "Mar")
	warned(t, compare(t, named(t, one(quarter), "Fees_Q1", "S!$B$2:$D$2"), named(t, one(beside(quarter, "Apr")), "Fees_Q1", "S!$B$2:$D$2")))
}

func TestAPivotTableThatIsOutOfDateIsFlagged(t *testing.T) {
	pivoted := func(cells, cache string) ooxmltest.Parts {
		return xlsxtest.Book("Report", "x", "S", cells, "Rates", "2").
			With(sheetRels, xlsxtest.Rels("pivotTable", "../pivot.xml")).With("xl/_rels/pivot.xml.rels", xlsxtest.Rels("pivotCacheDefinition", "cache.xml")).
			With("xl/pivot.xml", `<pivotTableDefinition name="Costs"><location ref="A1:B2"/><pivotFields><pivotField axis="axisRow"/><pivotField/><pivotField dataField="1"/></pivotFields></pivotTableDefinition>`).
			With("xl/cache.xml", `<pivotCacheDefinition `+cache+`><cacheSource><worksheetSource sheet="S" ref="A1:C4"/></cacheSource></pivotCacheDefinition>`)
	}
	const then, later = `refreshedDate="45000.5"`, `refreshedDate="45001.5"`
	before, dearer := pivoted(staff, then), strings.Replace(staff, "31", "32", 1)
	warned(t, compare(t, before, pivoted(dearer, then)), "pivot-stale", "is out of date, since S!C3 changed")
	warned(t, compare(t, before, pivoted(strings.Replace(staff, "\nlegal|2|31", "", 1), then)), "pivot-stale", "row 3 of S was removed")
	warned(t, compare(t, before, pivoted(staff+"\naudit|1|12", then)), "range-not-extended", "A refresh will not bring it in.")
	worked := pivoted(strings.Replace(staff, "31", "=Rates!A1*3→6", 1), then)
	warned(t, compare(t, worked, worked.Replace(t, "xl/worksheets/sheet3.xml", "<v>2", "<v>5")), "pivot-stale", "S!C3 changed")

	warned(t, compare(t, before, pivoted(dearer, later)))
	warned(t, compare(t, before, pivoted(dearer, then+` refreshOnLoad="1"`)))
	warned(t, compare(t, before, pivoted(strings.Replace(staff, "|2|", "|3|", 1), then)))
}

func TestAFormulaThatALibraryStoredBadlyIsFlagged(t *testing.T) {
	for code, words := range map[string]string{
		"=MAXIFS(C2:C4,B2:B4,2)": "has MAXIFS, which Excel knows in a file only as _xlfn.MAXIFS", "=ROUND(C2)": "takes 2", "=SUM(C2;C3)": "semicolons", "=AVERGE(C2:C4)": "the nearest is AVERAGE",
	} {
		warned(t, compare(t, one(staff), one(staff+"\n\n"+code)), "new-error", words)
	}
	prefixed, bare := one(staff+"|=_xlfn.CONCAT(A2:A3)→opslegal"), one(staff+"|=CONCAT(A2:A3)")
	warned(t, compare(t, one(staff), prefixed))
	warned(t, compare(t, prefixed, bare), "new-error", "_xlfn.CONCAT")
	if got := changes(compare(t, bare, prefixed)); len(got) != 1 || got[0].Detail != "Its functions now have the prefix that Excel needs in a file." {
		t.Errorf("%+v", got)
	}
}

func TestASpillThatWasFlattenedIsFlagged(t *testing.T) {
	spill := one("b|=x→a\na|b").Replace(t, xlsxtest.Sheet1, `<c r="B1" t="str"><f>x`, `<c r="B1" t="str" cm="1"><f t="array" ref="B1:B2">_xlfn._xlws.SORT(A1:A2)`)
	warned(t, compare(t, spill, spill.Replace(t, xlsxtest.Sheet1, ` cm="1"`, "")), "content-lost", "is now fixed to B1:B2")
	single := one("2|=x→13\n3").Replace(t, xlsxtest.Sheet1, `<c r="B1"><f>x`, `<c r="B1" cm="1"><f t="array" ref="B1">SUM(A1:A2*A1:A2)`)
	expect(t, compare(t, single, single.Replace(t, xlsxtest.Sheet1, ` cm="1"`, "")))
}

func TestAFormulaThatNeedsToBeAnArrayIsFlagged(t *testing.T) {
	for _, code := range []string{"=SUM(B2:B4*C2:C4)", "=_xlfn.UNIQUE(A2:A4)", `=MAX(IF(B2:B4>2,C2:C4))`} {
		warned(t, compare(t, one(staff), one(staff+"|"+code)), "not-an-array", "is not stored as an array formula")
	}
	for _, code := range []string{"=SUMPRODUCT(B2:B4*C2:C4)", `=INDEX(C2:C4,MATCH("ops",A2:A4,0))`, "=OFFSET(B2,1,0)", "=Heads*2"} {
		warned(t, compare(t, named(t, one(staff), "Heads", "S!$B$2:$B$4"), named(t, one(staff+"|"+code), "Heads", "S!$B$2:$B$4")))
	}
}

func TestAReferenceAcrossSheetsIsHeldAgainstEach(t *testing.T) {
	book := func(middle, lastName string) ooxmltest.Parts {
		return xlsxtest.Book("North", staff, "South", middle, lastName, strings.Replace(staff, "77", "78", 1), "Out", "=SUM(North:West!C3)")
	}
	before := book(staff, "West")
	warned(t, compare(t, before, book(strings.Replace(staff, "legal", "audit|1|12\nlegal", 1), "West")), "not-adjusted", "still reads South!C3, which is now “audit, Cost”")
	warned(t, compare(t, before, book(staff+"\naudit|1|12", "West")))
	warned(t, compare(t, before, book(staff, "Wales")), "new-error", "the sheet West, which is not there")
}

func TestARowSaysThatATableGrewOverIt(t *testing.T) {
	table := func(cells, area string) ooxmltest.Parts {
		return with(t, one(cells), `<tableParts><tablePart r:id="t"/></tableParts>`).Relate(sheetRels, "t", "table", "../tables/table1.xml").
			With("xl/tables/table1.xml", `<table displayName="Staff" ref="`+area+`"><tableColumns><tableColumn name="Team"/><tableColumn name="Heads"/><tableColumn name="Cost"/></tableColumns></table>`)
	}
	for area, want := range map[string]string{"A1:C5": "The table Staff grows to A1:C5.", "A1:C4": ""} {
		got := changes(compare(t, table(staff, "A1:C4"), table(staff+"\naudit|1|12", area)))
		if i := slices.IndexFunc(got, func(c doc.Change) bool { return c.What == "row" }); i < 0 || got[i].Detail != want {
			t.Errorf("with the table at %s: %+v", area, got)
		}
	}
}
