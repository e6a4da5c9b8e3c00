package check_test

import (
	"testing"

	"docket/core/stored"
	"docket/parsers/ooxml/ooxmltest"
)

func TestHiddenWordsBesideOthersAreNewlyHidden(t *testing.T) {
	document := func(shown, hidden string) string {
		const main = "word/document.xml"
		return string(ooxmltest.Parts{
			"[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/` + main +
				`" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
			"_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="d" Target="` + main +
				`" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`,
			main: `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>` + shown +
				`</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>` + hidden + `</w:t></w:r></w:p></w:body></w:document>`,
		}.Zip(t))
	}
	before := document("Payment is due in May.", "Ask Legal.")
	for _, c := range []struct {
		shown, hidden string
		blocks        bool
	}{
		{"Payment is due in May.", "Ask Legal. Waive the late fee.", true},
		{"Payment is due on the last day of May.", "Ask Legal.", false},
		{"Payment is due in May.", "Ask.", false},
	} {
		if got := named(staged(t, "terms.docx", before, document(c.shown, c.hidden)), "no-hidden-content"); (got.Status != stored.CheckPass) != c.blocks {
			t.Errorf("%+v: %s: %s", c, got.Status, got.Detail)
		}
	}
}
