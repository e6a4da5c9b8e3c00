package docxedit

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockdiff"
)

const mainRels = "word/_rels/document.xml.rels"

// withBody has some paragraphs, and then two plain ones.
func withBody(t *testing.T, paragraphs string) ooxmltest.Parts {
	return ooxmltest.Unzip(t, docxwrite.Document{}.Bytes()).Replace(t, "word/document.xml", "<w:body>", "<w:body>"+paragraphs+para(run("Second"))+para(run("Third")))
}

func requireGone(t *testing.T, data []byte, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if parts := ooxmltest.Unzip(t, data).Holding(text); len(parts) > 0 {
			t.Errorf("%q is still in %v", text, parts)
		}
	}
}

func TestALinkGoesWithItsWords(t *testing.T) {
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	for _, link := range []string{
		`<w:hyperlink r:id="link">` + run("the offer") + `</w:hyperlink>`,
		`<w:fldSimple w:instr=" HYPERLINK &quot;https://example.com/secret&quot;">` + run("the offer") + `</w:fldSimple>`,
		mark("begin") + `<w:r><w:instrText>HYPERLINK "https://example.com/secret"</w:instrText></w:r>` + mark("separate") + run("the offer") + mark("end"),
	} {
		parts := withBody(t, para(run("See ")+link))
		if strings.Contains(link, "r:id") {
			parts = parts.Relate(mainRels, "link", "hyperlink", "https://example.com/secret")
		}
		base := parts.Zip(t)
		if len(ooxmltest.Unzip(t, set(t, base, "para:1", "See the")).Holding("secret")) != 1 {
			t.Errorf("a link that still has a word is gone: %s", link)
		}
		ours := set(t, base, "para:1", "See ")
		merged, clashes, err := editor.Merge(base, ours, set(t, base, "para:3", "Last"))
		if err != nil || clashes != nil {
			t.Fatal(clashes, err)
		}
		requireGone(t, ours, "secret")
		requireGone(t, merged, "secret")
	}
}

func TestATrimmedParagraphTakesItsLinkAlong(t *testing.T) {
	ours := withBody(t, para(`<w:hyperlink r:id="link">`+run("the offer")+`</w:hyperlink>`)).Relate(mainRels, "link", "hyperlink", "https://example.com/secret").Zip(t)
	trimmed, err := editor.Trim(withBody(t, "").Zip(t), set(t, ours, "para:3", "Third time"), []string{"para:1"})
	if err != nil {
		t.Fatal(err)
	}
	requireGone(t, trimmed, "secret", "offer")
}

func TestBoundDataGoesWithItsControlAndComesBack(t *testing.T) {
	const data = "customXml/item1.xml"
	control := func(path, text string) string {
		return para(`<w:sdt><w:sdtPr><w:dataBinding w:xpath="` + path + `"/></w:sdtPr><w:sdtContent>` + run(text) + `</w:sdtContent></w:sdt>`)
	}
	base := withBody(t, control("/a:order[1]/a:party[2]", "Acme")+control("/a:order[1]/@ref", "X17")+control("/order/party", "Twice")+control("/order/party", "Twice")).
		With(data, `<order ref='X17'><party>Twice</party><party>Acme</party></order>`).Relate(mainRels, "data", "customXml", "../"+data).Zip(t)
	ours := set(t, base, "para:1", "Apex", "para:2", "", "para:3", "Once")
	if got := ooxmltest.Unzip(t, ours)[data]; got != `<order ref=""><party>Twice</party><party></party></order>` {
		t.Error(got)
	}
	trimmed, err := editor.Trim(base, ours, []string{"para:1"})
	if err != nil {
		t.Fatal(err)
	}
	if got := ooxmltest.Unzip(t, trimmed)[data]; got != `<order ref=""><party>Twice</party><party>Acme</party></order>` {
		t.Error(got)
	}
}

func TestAHeadingLeavesTheStatisticsAndIsNamedInTheProperties(t *testing.T) {
	base := withBody(t, para(run("Plan to close Leeds"))).
		With("docProps/app.xml", `<Properties><TitlesOfParts><vector><lpstr>    Plan to close</lpstr><lpstr>Second</lpstr></vector></TitlesOfParts></Properties>`).
		With("docProps/core.xml", `<coreProperties><title>close Leeds</title></coreProperties>`).With("docProps/thumbnail.emf", "pixels").
		Relate("_rels/.rels", "app", "extended-properties", "docProps/app.xml").Relate("_rels/.rels", "core", "core-properties", "docProps/core.xml").
		Relate("_rels/.rels", "picture", "thumbnail", "docProps/thumbnail.emf").Zip(t)
	tracked := apply(t, base, `{"op":"write","at":"para:1","text":"Outlook","tracked":true}`)
	if ooxmltest.Unzip(t, tracked)["docProps/thumbnail.emf"] == "" {
		t.Error("the preview is gone, though the text is still there")
	}
	requireGone(t, apply(t, tracked, `{"op":"accept","at":"para:1"}`), "Plan", "pixels")
	ours := set(t, base, "para:1", "Outlook")
	requireGone(t, ours, "Plan", "thumbnail", "pixels")
	d := blockdiff.Compare(read(t, base), read(t, ours))
	if !slices.ContainsFunc(d.Notes(), func(c doc.Change) bool {
		return c.Detail == "Text that is gone from para:1 remains in the file's properties, as its title."
	}) || len(d.Unseen()) > 0 || !strings.Contains(ooxmltest.Unzip(t, ours)["docProps/app.xml"], "<lpstr/><lpstr>Second") {
		t.Error(d.Notes(), d.Unseen())
	}
	if _, clashes, err := editor.Merge(base, ours, set(t, base, "para:3", "Last")); err != nil || clashes != nil {
		t.Error(clashes, err)
	}
}
