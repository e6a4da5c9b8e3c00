package docx

import (
	"strings"
	"testing"
)

func TestWhatAFieldWillShowIsNoTraceOfSaving(t *testing.T) {
	date := func(code string) string {
		return para(`<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:rPr><w:lang w:val="fr-CA"/></w:rPr><w:instrText>` + code +
			`</w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>` + run("3/4/2031") + `<w:r><w:fldChar w:fldCharType="end"/></w:r>`)
	}
	checkEdits(t, map[string]edited{
		"a date's language":    {date("SAVEDATE"), "fr-CA", "en-GB", "? the language in which a field writes its date or number changed (para:1); not compared"},
		"any other's language": {date("TITLE"), "fr-CA", "en-GB", ""},
	})
	styled := func(code string) string {
		before := withStyles(t, body(t, para(complexField(code, "Scope"))), `<w:style w:styleId="A"><w:name w:val="Annex"/><w:aliases w:val="Part,Title of part"/></w:style>`)
		return told(t, before, before.Replace(t, "word/styles.xml", "Title of part", "Other"))
	}
	if asked, other := styled(`STYLEREF "Title of part"`), styled("STYLEREF Part"); !strings.Contains(asked, "a style that a field asks for") || other != "" {
		t.Errorf("an alias that is asked for: %q; another: %q", asked, other)
	}
	saver := func(code string) string {
		before := body(t, para(complexField(code, "Ann"))).Relate("_rels/.rels", "app", "extended-properties", "docProps/about.xml").
			With("docProps/about.xml", "<Properties><Template>Offer</Template></Properties>")
		return told(t, before, before.Replace(t, "docProps/about.xml", "Offer", "Void"))
	}
	if shown, other := saver("DOCPROPERTY Template"), saver("TITLE"); !strings.Contains(shown, "a property of the file that a field shows") || other != "" {
		t.Errorf("a property that is shown: %q; another: %q", shown, other)
	}
}

func TestABoundControlWillTakeItsDataBack(t *testing.T) {
	before := body(t, para(`<w:sdt><w:sdtPr><w:dataBinding w:xpath="/order/price"/></w:sdtPr><w:sdtContent>`+run("400")+`</w:sdtContent></w:sdt>`)).
		Relate("word/_rels/document.xml.rels", "data", "customXml", "../customXml/item1.xml").With("customXml/item1.xml", "<order><price>400</price></order>")
	after := before.Replace(t, mainPart, ">400<", ">650<")
	if got := told(t, before, after); !strings.Contains(got, "[field-result]") || !strings.Contains(got, "Word will put “400” in its place when the file is opened.") {
		t.Error(got)
	}
	if got := told(t, before, after.Replace(t, "customXml/item1.xml", "400", "650")); strings.Contains(got, "Word will") {
		t.Error(got)
	}
}
