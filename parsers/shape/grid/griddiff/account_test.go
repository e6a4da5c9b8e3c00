package griddiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

func TestWhatNobodyThoughtOfIsUnseenWithItsPlace(t *testing.T) {
	plain := furnished(t, one(figures))
	for name, c := range map[string]struct{ part, old, with, place string }{
		"on a cell":      {xlsxtest.Sheet1, `<c r="B2"`, `<c r="B2" glow="1"`, "S!B2"},
		"in a cell":      {xlsxtest.Sheet1, `<v>3</v>`, `<v>3</v><glow/>`, "S!B3"},
		"in a text":      {xlsxtest.Sheet1, `<t>b</t>`, `<t>b</t><glow/>`, "S!A2"},
		"on a row":       {xlsxtest.Sheet1, `<row r="2"`, `<row r="2" glow="1"`, "S!A2:B2"},
		"among the rows": {xlsxtest.Sheet1, `<row r="2"`, `<glow/><row r="2"`, "S"},
		"on a sheet":     {xlsxtest.Sheet1, `</sheetData>`, `</sheetData><glow on="1"/>`, "S"},
		"in a style":     {xlsxtest.Styles, `<font><sz`, `<font><glow/><sz`, "S!A1"},
	} {
		t.Run(name, func(t *testing.T) {
			d := compare(t, plain, plain.Replace(t, c.part, c.old, c.with).Replace(t, xlsxtest.Sheet1, "<v>1</v>", "<v>8</v>"))
			if u := d.Unseen(); len(u) != 1 || !strings.Contains(u[0].Why, "does not know (“glow”)") || !slices.Contains(u[0].Places, c.place) {
				t.Errorf("unseen: %v", u)
			}
		})
	}
}

func TestThousandsOfUnseenDifferencesAreCounted(t *testing.T) {
	before := one(lines(1, 3000, func(n int) string { return fmt.Sprint(n) }))
	u := compare(t, before, before.With(xlsxtest.Sheet1, strings.ReplaceAll(before[xlsxtest.Sheet1], "<c ", `<c glow="1" `))).Unseen()
	if len(u) != 1 || u[0].Count != 3000 {
		t.Errorf("unseen: %v", u)
	}
}

func TestAPartThatDoesNotParseIsUnseenWithTheCause(t *testing.T) {
	before := furnished(t, one(figures))
	for _, part := range []string{"xl/drawings/drawing1.xml", "xl/charts/chart1.xml", "xl/pivotTables/pivotTable1.xml"} {
		got := said(compare(t, before, before.With(part, before[part][:40]).Replace(t, xlsxtest.Sheet1, "<v>1</v>", "<v>8</v>")))
		if !strings.Contains(got, "? a part that cannot be read (") || !strings.Contains(got, "XML") {
			t.Errorf("%s: %s", part, got)
		}
	}
}

func TestWhatHasNoEffectIsOneLine(t *testing.T) {
	plain := with(t, one("a|531.13242410738349\n{bold}b|2\nc|=B2*2→4"), validation).Replace(t, xlsxtest.Sheet1, "<sheetData>", `<cols><col min="1" max="2" width="20.7109375" customWidth="1"/></cols><sheetData>`)
	sheet := func(old, with string) ooxmltest.Parts { return plain.Replace(t, xlsxtest.Sheet1, old, with) }
	rule := strings.TrimSuffix(strings.TrimPrefix(validation, "<dataValidations>"), "</dataValidations>")
	for name, after := range map[string]ooxmltest.Parts{
		"15 digits":            sheet("531.13242410738349", "531.132424107384"),
		"defaults spelled out": sheet(`<row r="1"`, `<row r="1" hidden="false" customFormat="false" ht="15" outlineLevel="0"`),
		"a width rounded":      sheet(`min="1" max="2" width="20.7109375" customWidth="1"/>`, `min="1" max="1" width="20.71" customWidth="true"/><col min="2" max="2" width="20.71" customWidth="true"/>`),
		"a rule cut in two":    sheet(rule, strings.Replace(rule, "B1:B3", "B1", 1)+strings.Replace(rule, "B1:B3", "B2:B3", 1)),
		"an unused margin":     sheet("</worksheet>", `<pageMargins header="0.51" footer="0.51"/><headerFooter><oddHeader/></headerFooter></worksheet>`),
		"a default paper":      sheet("</worksheet>", `<pageSetup paperSize="9" horizontalDpi="300"/></worksheet>`),
		"the selection":        sheet("<cols>", `<sheetViews><sheetView tabSelected="1"><selection activeCell="B2"/></sheetView></sheetViews><cols>`),
		"styles renumbered":    sheet(`s="3"`, `s="4"`).Replace(t, xlsxtest.Styles, "</cellXfs>", `<xf fontId="2"/></cellXfs>`).Replace(t, xlsxtest.Styles, "</fonts>", `<font><sz val="11.0"/><b val="true"/><color rgb="FF000000"/></font></fonts>`),
		"a style not in use":   plain.Replace(t, xlsxtest.Styles, `numFmtId="14"`, `numFmtId="15"`),
	} {
		t.Run(name, func(t *testing.T) {
			d := compare(t, plain, after)
			if notes := d.Notes(); said(d) != "" || d.Stat().Total() != 0 || len(notes) != 1 || notes[0].What != doc.WhatSaving {
				t.Errorf("it says %q, with the notes %v", said(d), notes)
			}
		})
	}
	expect(t, compare(t, one("a|531.132424107383"), one("a|531.132424107384")), "change cell S!B1: 531.132424107383 → 531.132424107384")
}

func TestOnlyADefaultPaperPassesForATrace(t *testing.T) {
	paper := func(size string) ooxmltest.Parts { return with(t, one(figures), `<pageSetup paperSize="`+size+`"/>`) }
	if notes := compare(t, one(figures), paper("9")).Notes(); len(notes) != 1 || !strings.HasSuffix(notes[0].Detail, "Sheets that named no paper now name A4.") {
		t.Error(notes)
	}
	expectSaid(t, paper("1"), paper("9"), "Formatting changed on S: paper from Letter to A4.")
	expectSaid(t, one(figures), paper("11"), "Formatting changed on S: paper from the printer's own to A5.")
}

func TestWhatAProgramLosesIsToldOnceForEachKind(t *testing.T) {
	rules := lines(1, 3, func(n int) string {
		return fmt.Sprintf(`<dataValidation type="list" sqref="B%d"><formula1>"%[1]d"</formula1></dataValidation>`, n)
	})
	expectSaid(t, with(t, one(figures), "<dataValidations>"+rules+`</dataValidations><scenarios><scenario name="Low"/></scenarios>`), one(figures),
		"In 3 places (S!B1, S!B2 and S!B3), a rule for what may be typed is gone. Programs that do not know this kind of content drop it when they save. content-lost",
		"A what-if scenario on S is gone. Programs that do not know this kind of content drop it when they save. content-lost")
	expectSaid(t, one("a|{date}45292.583333333333\nb|{date}45293.3333333333"), one("a|{date}45292.58333333\nb|{date}45293.33333333"),
		"The time in 2 cells moved by less than a millisecond, as when a library saves: S!B1 and S!B2. derived")
	two := func(cells string) ooxmltest.Parts { return xlsxtest.Book("S", cells, "T", cells) }
	expectSaid(t, two("a|1"), two("{bold}a|1"), "Formatting changed on S and T: font of A1 (now bold).")
}

func TestEmptyTextsThatBecomeEmptyCellsAreNoChange(t *testing.T) {
	const rows = "Name|a|b|c|d\n'|'|'|0|'\n'|'|'|0|'\nend|1|2|3|4"
	expectSaid(t, one(rows), one(strings.ReplaceAll(rows, "'", "")))
}

func TestCommentsThatLoseTheirAuthorAreToldOnce(t *testing.T) {
	signed := func(author string) ooxmltest.Parts {
		notes := lines(1, 4, func(n int) string {
			return fmt.Sprintf(`<comment ref="A%d" authorId="0"><text><t>note %[1]d</t></text></comment>`, n)
		})
		return one("a\nb\nc\nd").Relate(sheetRels, "c", "comments", "../comments1.xml").
			With("xl/comments1.xml", "<comments><authors><author>"+author+"</author></authors><commentList>"+notes+"</commentList></comments>")
	}
	expectSaid(t, signed("Ida"), signed(""), "In 4 places (S!A1, S!A2, S!A3 and S!A4), a comment changed its author from Ida to nobody.")
}

func TestAnEmptyCellThatIsListedTwiceIsUnseen(t *testing.T) {
	const cell = `<c r="C1" s="3"/>`
	before := one(figures).Replace(t, xlsxtest.Sheet1, "</row>", cell+"</row>")
	expectSaid(t, before, before.Replace(t, xlsxtest.Sheet1, cell, cell+cell), "? a cell or row that is listed twice or out of order was added (S); not compared")
}

func TestADroppedResultIsToldBesideAnotherEdit(t *testing.T) {
	notes := compare(t, one("a|5|=B1*2→10\nb|1"), one("a|5|=B1*2\nb|2")).Notes()
	if len(notes) != 1 || !strings.Contains(notes[0].Detail, "The stored results of 1 formula were dropped") {
		t.Error(notes)
	}
}
