package griddiff_test

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

// hiddenCells lists the cells whose records have the label that the read policy goes by.
func hiddenCells(t *testing.T, p ooxmltest.Parts) string {
	t.Helper()
	all, err := parse(t, p.Zip(t)).Select("")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for r := range all.Records {
		if slices.Contains(r.Labels, "hidden") {
			found = append(found, strings.TrimPrefix(r.Locator, "S!"))
		}
	}
	return strings.Join(found, " ")
}

func TestOneRuleSaysWhatCannotBeMadeOut(t *testing.T) {
	const cells = "Item|Cost|Note\nRent|{bold}48000|due\nFees|7"
	plain := styled(t, cells, "", "")
	sheet := func(old, with string) ooxmltest.Parts { return plain.Replace(t, xlsxtest.Sheet1, old, with) }
	columns := func(col string) ooxmltest.Parts { return sheet("<sheetData>", "<cols>"+col+"</cols><sheetData>") }
	format := func(code string) ooxmltest.Parts {
		return plain.Replace(t, xlsxtest.Styles, "<fonts>", `<numFmts><numFmt numFmtId="170" formatCode="`+code+`"/></numFmts><fonts>`).
			Replace(t, xlsxtest.Styles, `numFmtId="0" fontId="1"`, `numFmtId="170" fontId="1"`)
	}
	for name, c := range map[string]struct {
		book ooxmltest.Parts
		want string
	}{
		"white and bold":              {styled(t, cells, `<b/><color theme="0"/>`, ""), "B2"},
		"a tint that is nearly white": {styled(t, cells, `<color theme="4" tint="0.95"/>`, ""), "B2"},
		"one colour, named two ways":  {styled(t, cells, `<color indexed="18"/>`, `rgb="FF000080"`), "B2"},
		"automatic on black":          {styled(t, cells, "", `theme="1"`), "B2"},
		"white on navy":               {styled(t, cells, `<color theme="0"/>`, `indexed="18"`), ""},
		"grey":                        {styled(t, cells, `<color rgb="FFA6A6A6"/>`, ""), ""},
		"two points":                  {styled(t, cells, `<sz val="2"/>`, ""), "B2"},
		"a white number format":       {format("[Color 2]0"), "B2"},
		"white only below zero":       {format("0;[White]0"), ""},
		"a format that shows nothing": {format(";;;"), "B2"},
		"a white run":                 {sheet("<t>due</t>", `<r><t>d</t></r><r><rPr><color rgb="FFFFFFFF"/></rPr><t>ue</t></r>`), "C2"},
		"a low row":                   {sheet(`<row r="3"`, `<row r="3" ht="2" customHeight="1"`), "A3 B3"},
		"a narrow column":             {columns(`<col min="2" max="2" width="0.5" customWidth="1"/>`), "B1 B2 B3"},
		"a number that shows as ##":   {columns(`<col min="2" max="2" width="2.5" customWidth="1"/>`), "B2"},
		"text that runs on":           {columns(`<col min="3" max="3" width="0.5" customWidth="1"/>`), ""},
		"indented out of its cell": {plain.Replace(t, xlsxtest.Styles, "</cellXfs>", `<xf><alignment horizontal="left" indent="40"/></xf></cellXfs>`).
			Replace(t, xlsxtest.Sheet1, `s="3"`, `s="4"`), "B2"},
		"under a merge":                {with(t, plain, `<mergeCells><mergeCell ref="A2:B2"/></mergeCells>`), "B2"},
		"under a box":                  {drawn(t, plain, anchored(1, 1, 2, 2, shape("rect", "FFFFFF"))), "B2"},
		"under a box that has no fill": {drawn(t, plain, anchored(1, 1, 2, 2, `<sp><spPr><a:prstGeom prst="rect"/><a:noFill/></spPr></sp>`)), ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := hiddenCells(t, c.book); got != c.want {
				t.Errorf("the hidden cells are %q, not %q", got, c.want)
			}
			if got := said(compare(t, plain, c.book)); strings.Contains(got, "hidden") != (c.want != "") {
				t.Errorf("the diff says: %s", got)
			}
		})
	}
}

func TestNewContentThatCannotBeMadeOutIsFlagged(t *testing.T) {
	pale := func(cells string) ooxmltest.Parts { return styled(t, cells, `<color rgb="FFFAFAFA"/>`, "") }
	expect(t, compare(t, pale(figures), pale(figures+"\n{bold}d|{bold}4")), "add row S!A4:B4: → d | 4 [hidden]")
	expect(t, compare(t, pale("a|1\nb|{bold}2"), pale("a|1\nb|{bold}5")), "change cell S!B2: 2 → 5 [hidden]")
	expectSaid(t, pale("a|1\nb|{bold}2"), pale("a|3\nb|{bold}2"), "")
}

func TestAWhiteHeadingOnATablesStyleIsSeen(t *testing.T) {
	table := func(style string) ooxmltest.Parts {
		return with(t, styled(t, "{bold}Name\nAnn\n{bold}Bo", `<color theme="0"/>`, ""), `<tableParts><tablePart r:id="t"/></tableParts>`).Relate(sheetRels, "t", "table", "../table.xml").
			With("xl/table.xml", `<table displayName="T" ref="A1:A3"><tableColumns><tableColumn name="Name"/></tableColumns><tableStyleInfo name="`+style+`"/></table>`)
	}
	if dark, light := hiddenCells(t, table("TableStyleMedium2")), hiddenCells(t, table("TableStyleLight1")); dark != "A3" || light != "A1 A3" {
		t.Errorf("the hidden cells are %q and %q", dark, light)
	}
}

func TestARuleHidesTheCellsThatItPicks(t *testing.T) {
	const white, navy, blank = `<font><color theme="0"/></font>`, `<fill><patternFill><bgColor rgb="FF000080"/></patternFill></fill>`, `<numFmt numFmtId="170" formatCode=";;;"/>`
	plain := styled(t, "Rent|900\nFees|70\nTax|0\nAll|=B1+B2\nDue|{bold}800", "", `rgb="FF00A0A0"`).
		Replace(t, xlsxtest.Styles, "</styleSheet>", "<dxfs><dxf>"+white+"</dxf><dxf>"+navy+"</dxf><dxf>"+blank+"</dxf></dxfs></styleSheet>")
	rule := func(cells, attrs, code string) string {
		return `<conditionalFormatting sqref="` + cells + `"><cfRule ` + attrs + `><formula>` + code + `</formula></cfRule></conditionalFormatting>`
	}
	large := rule("B1:B9", `type="cellIs" operator="greaterThan" dxfId="0" priority="2"`, "100")
	for name, c := range map[string]struct{ rules, want string }{
		"white where large":    {large, "B1 B4"},
		"by another cell":      {rule("B1:B9", `type="expression" dxfId="2" priority="1"`, `$A1="Fees"`), "B2"},
		"between":              {rule("B1:B9", `type="cellIs" operator="between" dxfId="0" priority="1"`, "80</formula><formula>-5"), "B2"},
		"on another's fill":    {large + rule("B1", `type="expression" dxfId="1" priority="3"`, "TRUE"), "B4"},
		"stopped":              {large + rule("B4", `type="expression" stopIfTrue="1" priority="1"`, "TRUE"), "B1"},
		"not to be worked out": {rule("B1:B9", `type="expression" dxfId="0" priority="1"`, "UNHEARD(B1)"), ""},
	} {
		if got := hiddenCells(t, with(t, plain, c.rules)); got != c.want {
			t.Errorf("%s: the hidden cells are %q, not %q", name, got, c.want)
		}
	}
	before := with(t, plain, large)
	if got := said(compare(t, before, before.Replace(t, xlsxtest.Sheet1, "<v>70</v>", "<v>700</v>"))); !strings.Contains(got, "hidden") {
		t.Errorf("a value that the rule now picks: %s", got)
	}
}

func TestATablesOwnStyleCanHideItsBody(t *testing.T) {
	table := func(format string) ooxmltest.Parts {
		return with(t, one("Name\nAnn\nBo"), `<tableParts><tablePart r:id="t"/></tableParts>`).Relate(sheetRels, "t", "table", "../table.xml").
			With("xl/table.xml", `<table displayName="T" ref="A1:A3"><tableColumns><tableColumn name="Name"/></tableColumns><tableStyleInfo name="Own"/></table>`).
			Replace(t, xlsxtest.Styles, "</styleSheet>", `<dxfs><dxf><font><color theme="0"/></font>`+format+
				`</dxf></dxfs><tableStyles><tableStyle name="Own"><tableStyleElement type="wholeTable" dxfId="0"/></tableStyle></tableStyles></styleSheet>`)
	}
	if pale, dark := hiddenCells(t, table("")), hiddenCells(t, table(`<fill><patternFill><bgColor rgb="FF000080"/></patternFill></fill>`)); pale != "A2 A3" || dark != "" {
		t.Errorf("the hidden cells are %q and %q", pale, dark)
	}
}
