package docx

import (
	"math/rand/v2"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

func TestWhatHasTheSameEffectIsOnlyATrace(t *testing.T) {
	heading := styledPara(`<w:pStyle w:val="Heading1"/>`, run("Terms"))
	border := func(side string) string {
		return `<w:` + side + ` w:val="single" w:sz="4" w:space="0" w:color="999999"/>`
	}
	grid := `<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr><w:tr>` + cell("", "a") + "</w:tr></w:tbl>"
	checkEdits(t, map[string]edited{
		"defaults spelled out":       {heading, "</w:pPr>", `<w:keepNext w:val="true"/><w:widowControl/><w:jc w:val="start"/><w:spacing w:after="6pt"/></w:pPr>`, ""},
		"a size rounded":             {styledPara(`<w:ind w:left="720"/>`, run("a")), "720", "721", ""},
		"a font for no text":         {para(looking("<w:b/>", "a")), "<w:b/>", `<w:rFonts w:cs="Arial"/><w:b/><w:bCs/>`, ""},
		"a style flattened":          {grid, `<w:tblStyle w:val="Grid"/></w:tblPr><w:tr><w:tc><w:tcPr>`, "</w:tblPr><w:tr><w:tc><w:tcPr><w:tcBorders>" + border("top") + border("start") + border("bottom") + border("end") + "</w:tcBorders>", ""},
		"a field in one piece":       {para(complexField("DATE", "May")), complexField("DATE", "May"), `<w:fldSimple w:instr=" date ">` + run("May") + "</w:fldSimple>", ""},
		"tracked formatting settled": {para(looking(`<w:b/><w:rPrChange w:author="Ann"/>`, "a")), `<w:rPrChange w:author="Ann"/>`, "", "Formatting changed: a tracked change of formatting (para:1)."},
		"a size that is not":         {styledPara(`<w:ind w:left="720"/>`, run("a")), "720", "1440", "Formatting changed: indents (para:1)."},
		"something new, beside new words": {para(looking("<w:b/>", "Pay now")), "<w:b/></w:rPr><w:t>Pay", "<w:b/><w:blink/></w:rPr><w:t>Sign",
			`change paragraph para:1 "Pay now">"Sign now"` + "\n? a feature that Docket does not know (“blink”) was added (para:1); not compared"},
	})
	before := body(t, heading)
	renamed := before.Replace(t, mainPart, "Heading1", "Titre1").Replace(t, "word/styles.xml", `"Heading1"`, `"Titre1"`)
	if got := told(t, before, renamed); got != "" {
		t.Errorf("a style renamed: %s", got)
	}
}

func TestANewRowDoesNotChangeTheBandsAfterIt(t *testing.T) {
	version := func(rows ...string) ooxmltest.Parts {
		xml := `<w:tbl><w:tblPr><w:tblStyle w:val="Bands"/></w:tblPr>`
		for _, row := range rows {
			xml += "<w:tr>" + cell("", row) + "</w:tr>"
		}
		return withStyles(t, body(t, xml+"</w:tbl>"), `<w:style w:type="table" w:styleId="Bands"><w:tblStylePr w:type="band1Horz"><w:tcPr><w:shd w:fill="9999FF"/></w:tcPr></w:tblStylePr></w:style>`)
	}
	if got := told(t, version("a", "b"), version("new", "a", "b")); got != `add row para:1 "">"new" Table 1, row 1.` {
		t.Error(got)
	}
}

func TestAPartThatDoesNotParseIsUnseen(t *testing.T) {
	before := body(t, para(run("a")))
	for _, part := range []string{"word/styles.xml", "word/numbering.xml", "word/footer.xml", "word/footnotes.xml"} {
		if got := told(t, before, before.With(part, "<w:cut")); !strings.Contains(got, "? a part that cannot be read") || !strings.Contains(got, "damaged") {
			t.Errorf("%s: %s", part, got)
		}
	}
}

func TestNeverSilent(t *testing.T) {
	parts := ooxmltest.Unzip(t, contract().Bytes())
	before, names := read(t, parts.Zip(t)), []string{mainPart, mainPart, mainPart, "word/styles.xml", "word/numbering.xml", "word/footnotes.xml", "word/comments.xml", "word/header.xml"}
	var mutator ooxmltest.Mutator
	for _, name := range names {
		mutator.Learn(parts[name], ooxmltest.Elements(parts[name]))
	}
	random := rand.New(rand.NewPCG(6, 6))
	for range 300 {
		name := names[random.IntN(len(names))]
		m := mutator.Mutate(random, parts[name], ooxmltest.Elements(parts[name]))
		if after, err := Parse(parts.With(name, m.Apply(parts[name])).Zip(t)); err == nil && len(blockstest.Account(t, blockdiff.Compare(before, after))) == 0 {
			t.Errorf("%s, %s: %s went untold", name, m.Path, m.How)
		}
	}
}
