package griddiff_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

// said is all that a comparison tells but the traces of saving, a line for each change and each unseen entry.
func said(d doc.Comparison) string {
	var lines []string
	for _, c := range changes(d) {
		lines = append(lines, strings.TrimSpace(c.Detail+" "+strings.Join(c.Flags, " ")))
	}
	for _, u := range d.Unseen() {
		lines = append(lines, "? "+u.Why)
	}
	return strings.Join(lines, "\n")
}

func expectSaid(t *testing.T, before, after ooxmltest.Parts, want ...string) {
	t.Helper()
	if got := said(compare(t, before, after)); got != strings.Join(want, "\n") {
		t.Errorf("it says\n\t%s\nand should say\n\t%s", strings.ReplaceAll(got, "\n", "\n\t"), strings.Join(want, "\n\t"))
	}
}

// styled gives the cells that are marked {bold} another font and fill.
func styled(t *testing.T, cells, font, fill string) ooxmltest.Parts {
	t.Helper()
	if !strings.Contains(font, "<sz") {
		font += `<sz val="11"/>`
	}
	pattern := `<patternFill patternType="none"/>`
	if fill != "" {
		pattern = `<patternFill patternType="solid"><fgColor ` + fill + `/></patternFill>`
	}
	return one(cells).Replace(t, xlsxtest.Styles, `<b/><sz val="11"/>`, font).Replace(t, xlsxtest.Styles, "</fills>", "<fill>"+pattern+"</fill></fills>").
		Replace(t, xlsxtest.Styles, `fontId="1"`, `fontId="1" fillId="1"`)
}

// drawn lays objects over the sheet, each from the corner of one cell to that of another.
func drawn(t *testing.T, p ooxmltest.Parts, objects ...string) ooxmltest.Parts {
	t.Helper()
	return with(t, p, `<drawing r:id="d"/>`).Relate(sheetRels, "d", "drawing", "../drawings/drawing1.xml").
		With("xl/drawings/drawing1.xml", `<wsDr `+relSpace+` xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">`+strings.Join(objects, "")+`</wsDr>`)
}

func anchored(top, left, bottom, right int, object string) string {
	return fmt.Sprintf(`<twoCellAnchor><from><col>%d</col><colOff>0</colOff><row>%d</row></from><to><col>%d</col><row>%d</row></to>%s</twoCellAnchor>`, left, top, right, bottom, object)
}

func shape(form, rgb string) string {
	return `<sp><spPr><a:prstGeom prst="` + form + `"/><a:solidFill><a:srgbClr val="` + rgb + `"/></a:solidFill></spPr></sp>`
}

func TestStrikingOutAndRaisingAreChanges(t *testing.T) {
	const cells = "Tea|4\n{bold}Milk|2\nJam|3"
	plain, struck := styled(t, cells, "", ""), styled(t, cells, "<strike/>", "")
	d := compare(t, plain, struck)
	expect(t, d, "change cell S!A2: Milk → ~~Milk~~")
	expectSaid(t, struck, plain, "A2 is no longer struck out.")
	if _, fate := d.Follow("S!A2"); fate != doc.Altered {
		t.Error("a citation of the struck cell stays intact")
	}
	if _, fate := d.Follow("S!A3"); fate != doc.Kept {
		t.Error("a citation of another cell goes stale")
	}
	runs := func(look string) ooxmltest.Parts {
		return one(figures).Replace(t, xlsxtest.Sheet1, "<t>b</t>", `<r><t>Area m</t></r><r><rPr><sz val="11"/>`+look+`</rPr><t>2</t></r>`)
	}
	expect(t, compare(t, runs(`<vertAlign val="superscript"/>`), runs("")), "change cell S!A2: Area m² → Area m2")
	expect(t, compare(t, runs(""), runs("<strike/>")), "change cell S!A2: Area m2 → Area m~~2~~")
	expectSaid(t, runs(""), runs("<i/>"), "Formatting changed on S: font of A2 (now italic).")
	expectSaid(t, runs(""), one("a|1\nArea m2|2\nc|3"))
	many := lines(1, 9, func(n int) string { return fmt.Sprintf("{bold}item %d|%[1]d", n) })
	expectSaid(t, styled(t, many, "", ""), styled(t, many, "<strike/>", ""), "Each of 9 cells is now struck out (A1:A9).")
}

func TestALightThatChangesColourIsAChange(t *testing.T) {
	lit := func(colour string) ooxmltest.Parts { return styled(t, "Site|State\nNorth|{bold}late", "", colour) }
	expectSaid(t, lit(`rgb="FFFF0000"`), lit(`indexed="17"`), "B2 changed its fill from red (#FF0000) to green (#008000).")
	expectSaid(t, lit(`rgb="FFFF0000"`), lit(`rgb="FFE00000"`), "Formatting changed on S: fill of B2 (fill from red (#FF0000) to red (#E00000)).")
	expectSaid(t, lit(`theme="4" tint="0.79998168889431442"`), lit(`rgb="FFDCE6F2"`))
}

func TestRulesAreToldWithTheirEffect(t *testing.T) {
	ruled := func(rules string) ooxmltest.Parts {
		return with(t, one(figures), `<conditionalFormatting sqref="B1:B3">`+rules+`</conditionalFormatting>`).Replace(t, xlsxtest.Styles, "</styleSheet>",
			`<dxfs><dxf><fill><patternFill><bgColor rgb="FFFF0000"/></patternFill></fill></dxf><dxf><font><color rgb="FF008000"/></font></dxf><dxf><font><color theme="0"/></font></dxf></dxfs></styleSheet>`)
	}
	below := func(limit, format, rank int) string {
		return fmt.Sprintf(`<cfRule type="cellIs" operator="lessThan" dxfId="%d" priority="%d"><formula>%d</formula></cfRule>`, format, rank, limit)
	}
	both := ruled(below(2, 0, 1) + below(9, 1, 2))
	expectSaid(t, both, ruled(below(2, 0, 5)+below(9, 1, 2)), "The order of conditional formats at S!B1:B3 changed: “the value is less than 9; text colour: green (#008000)” "+
		"now comes before “the value is less than 2; fill: red (#FF0000)”, and wins where both hold.")
	expectSaid(t, both, ruled(below(9, 1, 8)+below(2, 0, 7)))
	expectSaid(t, ruled(below(2, 1, 1)), ruled(below(2, 2, 1)), "B1 can no longer be made out: it is too close to the colour behind it. hidden",
		"A conditional format at S!B1:B3 (the value is less than 2) changed: text colour from green (#008000) to white. It hides the values that it applies to. hidden")
	icons := func(attrs string) ooxmltest.Parts {
		return ruled(`<cfRule type="iconSet" priority="1"><iconSet iconSet="3Arrows"` + attrs + `><cfvo type="percent" val="0"/><cfvo type="num" val="2"/><cfvo type="num" val="3"/></iconSet></cfRule>`)
	}
	expectSaid(t, icons(""), icons(` reverse="1"`), "A conditional format at S!B1:B3 (icons that change at 2 and 3) changed: now has its icons reversed. "+
		"High values now get the icon that low ones had, and low values that of high ones.")
}

func TestPrintingIsToldWithItsEffect(t *testing.T) {
	plain := one(figures)
	broken := func(row string) ooxmltest.Parts {
		return with(t, plain, `<rowBreaks><brk id="`+row+`" man="1"/></rowBreaks>`)
	}
	expectSaid(t, broken("1"), broken("2"), "A page break on S moved from before row 2 to before row 3. Printed pages now end at other rows.")
	expectSaid(t, broken("1"), with(t, one("Title\n"+figures), `<rowBreaks><brk id="2" man="1"/></rowBreaks>`), "")
	area := func(ref string) ooxmltest.Parts {
		return plain.Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><definedNames><definedName name="_xlnm.Print_Area" localSheetId="0">S!`+ref+`</definedName></definedNames>`)
	}
	expectSaid(t, area("$A$1:$B$3"), area("$A$1:$B$2"), "The print area on S changed from =S!$A$1:$B$3 to =S!$A$1:$B$2. Only those cells are printed, or put in a PDF.")
	expectSaid(t, area("$A$1:$B$3"), area("$A1:$B3"))
	expectSaid(t, with(t, plain, `<headerFooter><oddHeader>&amp;C&amp;BDraft&amp;RPage &amp;P</oddHeader></headerFooter>`), plain,
		"The printed header on S was removed: “Draft”, “Page [page]” on the right. Printed pages no longer say that.")
	expectSaid(t, plain, with(t, plain, `<pageSetup errors="blank" orientation="landscape"/>`),
		"The page setup on S changed: printing of errors from displayed to blank.", "Formatting changed on S: page from portrait to landscape.")
}

func TestATableThatLosesItsHeadingRowSaysSo(t *testing.T) {
	table := func(attrs string) ooxmltest.Parts {
		return with(t, one("Name|Pay\nAnn|2"), `<tableParts><tablePart r:id="t"/></tableParts>`).Relate(sheetRels, "t", "table", "../tables/table1.xml").
			With("xl/tables/table1.xml", `<table displayName="Staff" ref="A1:B2"`+attrs+`><tableColumns><tableColumn name="Name"/><tableColumn name="Pay"/></tableColumns></table>`)
	}
	expectSaid(t, table(""), table(` headerRowCount="0"`),
		"A table (Staff) at S!A1:B2 changed: now has no heading row. Its first row now counts as data in formulas, sorting and filters, and its columns show no names.")
}

func TestShapesAreToldByFormColourAndPlace(t *testing.T) {
	over := func(objects ...string) ooxmltest.Parts { return drawn(t, one(figures), objects...) }
	arrow := anchored(0, 4, 2, 5, shape("upArrow", "00B050"))
	expectSaid(t, over(arrow), over(anchored(0, 4, 2, 5, shape("downArrow", "FF0000"))),
		"A shape at S!E1 changed: form from up arrow to down arrow; fill from green (#00B050) to red (#FF0000).")
	expectSaid(t, over(arrow), over(strings.Replace(arrow, "<colOff>0", "<colOff>3600", 1)))
	expectSaid(t, over(anchored(1, 1, 1, 1, shape("rect", "FFFFFF"))), over(anchored(1, 1, 3, 2, shape("rect", "FFFFFF"))),
		"A shape at S!B2 changed: now over B2:B3 instead of B2, and 1.7 × 1.1 cm instead of 0.0 × 0.0 cm. It lies over 2 cells that hold something, in B2:B3.",
		"Each of 2 cells can no longer be made out: it is covered by something else (B2:B3). hidden")
	box := anchored(1, 4, 3, 6, shape("rect", "000000"))
	expectSaid(t, over(box, arrow), over(arrow, box), "The order of what lies over the cells at S!E2 changed: a shape at E2 now lies on top of a shape at E1.")
}

func TestAChartsScaleAndTypedLabelsAreCompared(t *testing.T) {
	before := furnished(t, one(figures)).Replace(t, "xl/charts/chart1.xml", "</plotArea>", `<valAx><scaling></scaling></valAx></plotArea>`)
	expect(t, compare(t, before, before.Replace(t, "xl/charts/chart1.xml", "<scaling>", `<scaling><min val="0.9"/>`)), "change chart S!D1: → 0.9")
	typed := before.Replace(t, "xl/charts/chart1.xml", "<val>", `<dLbls><dLbl><idx val="1"/><tx><rich><p><r><t>20</t></r></p></rich></tx></dLbl></dLbls><val>`)
	if got := said(compare(t, before, typed)); !strings.Contains(got, "typed label at point 2 of “Series 1” went from none to 20") {
		t.Error(got)
	}
}

func TestAChangedStoredResultIsAlwaysTold(t *testing.T) {
	asks := func(total string) ooxmltest.Parts {
		return one("a|5\nb|7\nSum|=B1+B2"+total).Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><calcPr fullCalcOnLoad="1"/>`)
	}
	const effect = ", where the formula gives 12. A preview, and a program that does not calculate, shows what is stored."
	expectSaid(t, asks("→12"), asks("→9"), "The file stores another result for 1 formula: S!B3 from 12 to 9"+effect)
	expectSaid(t, asks(""), asks("→9"), "The file stores another result for 1 formula: S!B3 from nothing to 9"+effect)
	expectSaid(t, asks("→0"), asks("→12"), "The file stores another result for 1 formula: S!B3 from 0 to 12. That is what the formula gives. derived")
	expectSaid(t, asks(""), asks("→12"))
}

func TestAReplySaysWhatItAnswers(t *testing.T) {
	thread := func(more string) ooxmltest.Parts {
		return one(figures).Relate(sheetRels, "c", "threadedComment", "../threads.xml").Relate(bookRels, "p", "person", "persons.xml").
			With("xl/persons.xml", `<personList><person id="i" displayName="Ida"/><person id="r" displayName="Raf"/></personList>`).
			With("xl/threads.xml", `<ThreadedComments><threadedComment ref="B2" id="1" personId="i"><text>Too low?</text></threadedComment>`+more+`</ThreadedComments>`)
	}
	expect(t, compare(t, thread(""), thread(`<threadedComment ref="B2" id="2" parentId="1" personId="r"><text>No.</text></threadedComment>`)),
		"change comment S!B2: Ida: Too low? → Ida: Too low? Raf, in reply to Ida (“Too low?”): No.")
}

func TestUnlockingMattersOnlyOnAProtectedSheet(t *testing.T) {
	unlock := func(p ooxmltest.Parts) ooxmltest.Parts {
		return p.Replace(t, xlsxtest.Styles, `fontId="1"/>`, `fontId="1"><protection locked="0"/></xf>`)
	}
	open := one("Rate|{bold}4")
	locked := with(t, open, `<sheetProtection sheet="1"/>`)
	expectSaid(t, locked, unlock(locked), "B1 can now be edited, though the sheet is protected.")
	expectSaid(t, open, unlock(open), "Formatting changed on S: locking of B1 (now unlocked).")
}
