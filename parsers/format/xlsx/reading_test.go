package xlsx

import (
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid/griddiff"
)

func runs(looksAndTexts ...string) ooxmltest.Parts {
	xml := ""
	for i := 0; i < len(looksAndTexts); i += 2 {
		look := looksAndTexts[i]
		if look != "" {
			look = "<rPr>" + look + "</rPr>"
		}
		xml += "<r>" + look + "<t>" + looksAndTexts[i+1] + "</t></r>"
	}
	return withShared("<sst><si>"+xml+"</si></sst>", "0")
}

const raised, lowered = `<vertAlign val="superscript"/>`, `<vertAlign val="subscript"/>`

func TestACellReadsAsAPersonReadsIt(t *testing.T) {
	struck := xlsxtest.Book("S", "{bold}48").Replace(t, xlsxtest.Styles, "<b/>", "<strike/>")
	for want, parts := range map[string]ooxmltest.Parts{
		"$500² a month":               runs("", "$500", raised, "2", "", " a month"),
		"CO₂":                         runs("", "CO", lowered, "2"),
		"shall ~~not~~ go struck out": runs("", "shall ", "<strike/>", "not ", "", "go"),
		"5 μg":                        runs("", "5 ", `<rFont val="Symbol"/>`, "m", "", "g"),
		"~~48~~ 48 struck out":        struck,
	} {
		if got := records(t, parts.Zip(t), "S!A1"); strings.ReplaceAll(got, "µ", "μ") != "S!A1 "+want {
			t.Errorf("it reads %q, not %q", got, want)
		}
	}
}

func TestSetKeepsWhatIsRaisedStruckOrASymbol(t *testing.T) {
	for _, c := range []struct {
		parts       ooxmltest.Parts
		text, holds string
	}{
		{runs("<b/>", "10", raised, "6", "", " cells"), "10⁷ cells", `<b/></rPr><t xml:space="preserve">10</t></r><r><rPr>` + raised + `</rPr><t xml:space="preserve">7<`},
		{runs("", "10", raised, "6"), "106", `>106<`},
		{runs("", "pay ", "<strike/>", "900", "", " 750"), "pay ~~900~~ 700", `<strike/></rPr><t xml:space="preserve">900<`},
		{runs("", "5 ", `<rFont val="Symbol"/>`, "m", "", "g"), "7 μg", `<rFont val="Symbol"/></rPr><t xml:space="preserve">m<`},
		{xlsxtest.Book("S", "{bold}old").Replace(t, xlsxtest.Styles, "<b/>", "<strike/>"), "~~new~~", `<is><t xml:space="preserve">new<`},
		{xlsxtest.Book("S", "plain"), "m² ~~as typed~~", `>m² ~~as typed~~<`},
	} {
		after := mustSet(t, c.parts.Zip(t), "S!A1", label(c.text))
		if got, xml := records(t, after, "S!A1"), ooxmltest.Unzip(t, after)[xlsxtest.Sheet1]; !strings.HasPrefix(got, "S!A1 "+c.text) || !strings.Contains(xml, c.holds) {
			t.Errorf("%s reads %q, from %s", c.text, got, xml)
		}
	}
}

func TestARebaseCarriesARaisedDigit(t *testing.T) {
	base := runs("", "10", raised, "6").Zip(t)
	merged, clashes, err := Editor().Merge(base, mustSet(t, base, "S!A1", label("10⁹")), mustSet(t, base, "S!B1", figure("2")))
	if err != nil || clashes != nil || records(t, merged, "S") != "S!A1 10⁹; S!B1 2" {
		t.Error(clashes, err)
	}
}

func TestAPictureInACellIsAPicture(t *testing.T) {
	const links = "xl/_rels/workbook.xml.rels"
	holding := func(pixels string) []byte {
		return withRows(`<row><c><v>1</v></c><c t="e" vm="1"><v>#VALUE!</v></c><c t="e"><v>#VALUE!</v></c></row>`).
			Relate(links, "m", "sheetMetadata", "metadata.xml").Relate(links, "v", "rdRichValue", "values.xml").
			Relate(links, "s", "rdRichValueStructure", "kinds.xml").Relate(links, "l", "richValueRel", "list.xml").Relate("xl/_rels/list.xml.rels", "p", "image", "media/p.png").
			With("xl/metadata.xml", `<metadata><metadataTypes><metadataType name="XLRICHVALUE"/></metadataTypes><futureMetadata name="XLRICHVALUE"><bk><extLst><ext><rvb i="0"/></ext></extLst></bk>`+
				`</futureMetadata><valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>`).
			With("xl/values.xml", `<rvData><rv s="0"><v>0</v><v>Our seal</v></rv></rvData>`).
			With("xl/kinds.xml", `<rvStructures><s t="_localImage"><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></rvStructures>`).
			With("xl/list.xml", `<richValueRels xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><rel r:id="p"/></richValueRels>`).
			With("xl/media/p.png", pixels).Zip(t)
	}
	if got := records(t, holding("one"), "S!B1:C1"); got != "S!B1 [picture] Our seal picture; S!C1 #VALUE!" {
		t.Error(got)
	}
	told := griddiff.Compare(mustParse(t, holding("one")), mustParse(t, holding("two"))).Notes()
	if len(told) != 1 || told[0].Detail != "A picture in a cell at S!B1 changed: another picture." {
		t.Error(told)
	}
}
