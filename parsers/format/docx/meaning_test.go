package docx

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func TestMeaningIsPutInWords(t *testing.T) {
	const pageBreak = `<w:r><w:br w:type="page"/></w:r>`
	arrow := floating{preset: "upArrow", fill: "00B050", x: 400, w: 20, h: 20}
	status := "<w:tbl><w:tr><w:trPr><w:tblHeader/></w:trPr>" + cell("", "Status") + "</w:tr><w:tr>" + cell(`<w:shd w:fill="FF0000"/>`, "Audit") + "</w:tr></w:tbl>"
	link := `<w:hyperlink w:anchor="a">` + run("here") + `</w:hyperlink>`
	checkEdits(t, map[string]edited{
		"struck out": {para(run("We will ") + looking("<w:i/>", "not") + run(" pay")), "<w:i/>", "<w:i/><w:strike/>",
			`change paragraph para:1 "We will not pay">"We will ~~not~~ pay" “not” is struck out.`},
		"raised":        {para(run("10") + looking("<w:i/>", "3")), "<w:i/>", `<w:i/><w:vertAlign w:val="superscript"/>`, `change paragraph para:1 "103">"10³"`},
		"a red light":   {status, "FF0000", "00B050", `change shading para:2 "red">"green"`},
		"another red":   {status, "FF0000", "F01010", "Formatting changed: shading (table:1)."},
		"a heading row": {status, "<w:tblHeader/>", "", `remove heading row para:1 "on">"" Table 1, row 1. The row is no longer repeated at the top of each page.`},
		"a colour, beside new words": {para(run("It is ") + looking(`<w:color w:val="FF0000"/>`, "late")), `FF0000"/></w:rPr><w:t>late`, `00B050"/></w:rPr><w:t>early`,
			`change paragraph para:1 "It is late">"It is early"` + "\n" + `change text colour para:1 "red">"green" On “early”.`},
		"a highlight":  {para(looking(`<w:highlight w:val="red"/>`, "Risk")), `"red"`, `"green"`, `change highlighting para:1 "red">"green" On “Risk”.`},
		"an arrow":     {para(arrow.String()), "<a:xfrm ", `<a:xfrm flipV="1"`, `change direction para:1 "pointing up">"pointing down"`},
		"a break lost": {para(run("One") + pageBreak + run(" two")), pageBreak, "", `remove page break para:1 "on">"" The text now runs on.`},
		"a break moved": {para(run("One") + pageBreak + run(" two") + run(" three")), pageBreak + run(" two"), run(" two") + pageBreak,
			`change place of a page break para:1 "after “One”">"after “One two”"`},
		"a break before": {styledPara("<w:keepNext/>", run("Annex")), "<w:keepNext/>", "<w:keepNext/><w:pageBreakBefore/>",
			`add page break before para:1 "">"on" The paragraph starts a new page.`},
		"a link that takes in more, beside new words": {para(run("Do pay ") + link + run(" now")), run("Do pay ") + link + run(" now"),
			run("Please pay ") + strings.Replace(link, "here", "here now", 1),
			`change paragraph para:1 "Do pay here now">"Please pay here now"` + "\n" + `change end of a link para:1 "after “Do pay here”">"the end of the paragraph"`},
		"a no-break space": {para(run("New York")), "New York", "New\u00a0York", `change paragraph para:1 "New York">"New\u00a0York" A space is now a no-break space (U+00A0).`},
		"a field's result": {para(complexField("DOCPROPERTY Price", "400")), "400", "650", `change paragraph para:1 "400">"650" [field-result] ` +
			"“650” is the result of the field DOCPROPERTY Price. The field will put its own value back when it is updated."},
	})
}

func TestAnEmptyCellThatComesOrGoes(t *testing.T) {
	table := func(more string) ooxmltest.Parts {
		return body(t, "<w:tbl><w:tr>"+cell("", "Item")+cell("", "Cost")+"</w:tr><w:tr>"+cell("", "Audit")+more+"</w:tr></w:tbl>")
	}
	short, full := table(""), table("<w:tc><w:p/></w:tc>")
	if got := told(t, short, full); !strings.Contains(got, "An empty cell was added in table 1, row 2, column 2.") {
		t.Error(got)
	}
	if got := told(t, full, short); !strings.Contains(got, "An empty cell was removed from table 1, row 2, column 2.") {
		t.Error(got)
	}
}

func TestAChangeOfStyleIsToldOnce(t *testing.T) {
	before := withStyles(t, body(t, strings.Repeat(styledPara(`<w:pStyle w:val="Risk"/>`, run("Open")), 6)), `<w:style w:styleId="Risk"><w:rPr><w:color w:val="FF0000"/></w:rPr></w:style>`)
	if got := told(t, before, before.Replace(t, "word/styles.xml", "FF0000", "00B050")); got != "Text colour changed from red to green in 6 places (para:1-6)." {
		t.Error(got)
	}
}

func TestAHeaderTakenOffASection(t *testing.T) {
	const reference = `<w:headerReference w:type="default" r:id="header"/>`
	before := ooxmltest.Unzip(t, contract().Bytes()).Replace(t, mainPart, "<w:body>", "<w:body>"+styledPara("<w:sectPr>"+reference+"</w:sectPr>", run("Cover")))
	const want = `change pages shown on header:1 "every page">"every page of section 2, and no page of section 1"`
	if got := told(t, before, before.Replace(t, mainPart, reference, "")); got != want {
		t.Error(got)
	}
}

func TestNumberingThatStartsAgainIsToldAfterAnotherChange(t *testing.T) {
	list := func(items ...string) ooxmltest.Parts {
		var xml string
		for _, item := range items {
			xml += styledPara(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%c"/><w:numId w:val="%c"/></w:numPr>`, item[1], item[0]), run(item[2:]))
		}
		return body(t, xml).Replace(t, "word/numbering.xml", "</w:numbering>",
			`<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`)
	}
	before := list("10Scope", "11Goods", "10Fees", "11Rates", "10Law")
	for want, after := range map[string]ooxmltest.Parts{
		`add paragraph para:1 "">"Terms"` + "\n" + `change list number para:4 "2.">"1." The numbering starts again here, and 2 later items change with it.`: list(
			"10Terms", "10Scope", "11Goods", "20Fees", "11Rates", "10Law"),
		`remove paragraph para:3 "Fees">""`: list("10Scope", "11Goods", "11Rates", "10Law"),
		`add paragraph para:2 "">"Tools"`:   list("10Scope", "11Tools", "11Goods", "10Fees", "11Rates", "10Law"),
	} {
		if got := told(t, before, after); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestListNumbersThatGoOutOfSight(t *testing.T) {
	item := styledPara(`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>`, run("Scope"))
	before := body(t, item+item)
	for look, want := range map[string]string{
		"<w:vanish/>":               `remove list number para:1 "1.">"" 1 later item changes with it.`,
		`<w:color w:val="FEFEFE"/>`: "too close to the colour behind it",
	} {
		if got := told(t, before, before.Replace(t, "word/numbering.xml", "</w:lvl>", "<w:rPr>"+look+"</w:rPr></w:lvl>")); !strings.Contains(got, want) {
			t.Errorf("%s: %s", look, got)
		}
	}
}
