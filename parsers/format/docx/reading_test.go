package docx

import (
	"testing"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockstest"
)

const (
	mainRels = "word/_rels/document.xml.rels"
	raised   = `<w:vertAlign w:val="superscript"/>`
	lowered  = `<w:vertAlign w:val="subscript"/>`
	greek    = `<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>`
)

func TestTextIsReadAsItIsDrawn(t *testing.T) {
	for content, want := range map[string]string{
		run("CO") + looking(lowered, "2") + run(" up 8") + looking(raised, "1") + looking(raised, "4"): "CO₂ up 8¹⁴",
		run("£90") + looking(`<w:position w:val="8"/>`, "3"):                                           "£90³",
		run("Pets ") + looking("<w:dstrike/>", "not") + run(" allowed"):                                "Pets ~~not~~ allowed [struck out]",
		run("20 ") + looking(greek, "W"):                                                               "20 Ω",
		`<w:r><w:t>un </w:t><w:t> able</w:t></w:r>`:                                                    "unable",
		complexField(`REF Fee \h`, "9"):                                                                "9 [field REF Fee: “9”]",
	} {
		checkRecords(t, body(t, para(content)), "para:1 "+want)
	}
}

func TestLegalNumbersAndOverrides(t *testing.T) {
	item := func(list, level string) string {
		return styledPara(`<w:numPr><w:ilvl w:val="`+level+`"/><w:numId w:val="`+list+`"/></w:numPr>`, run("x"))
	}
	checkRecords(t, body(t, item("7", "0")+item("7", "1")+item("8", "0")+item("7", "0")).Replace(t, "word/numbering.xml", "</w:numbering>",
		`<w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:start w:val="2"/><w:numFmt w:val="ordinalText"/><w:lvlText w:val="%1:"/></w:lvl>`+
			`<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:isLgl/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>`+
			`<w:num w:numId="7"><w:abstractNumId w:val="7"/></w:num>`+
			`<w:num w:numId="8"><w:abstractNumId w:val="7"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num></w:numbering>`),
		"para:1 x [list Second:]", "para:2 x [list 2.1]", "para:3 x [list Ninth:]", "para:4 x [list Tenth:]")
}

func TestAnImportedDocumentIsRead(t *testing.T) {
	version := func(mediaType, content string) ooxmltest.Parts {
		return body(t, para(run("Before"))+`<w:altChunk r:id="chunk"/>`).With("word/chunk.dat", content).Relate(mainRels, "chunk", "aFChunk", "chunk.dat").
			Replace(t, ooxml.ContentTypesPart, "</Types>", `<Default Extension="dat" ContentType="`+mediaType+`"/></Types>`)
	}
	page := version("text/html", `<p>Rent is <a href="a">700</a></p>`)
	checkRecords(t, page, "para:1 Before", "para:2 Rent is 700 [imported]")
	checkRecords(t, version("application/zip", string(docxwrite.Document{Blocks: []block{{Text: "Inner"}}}.Bytes())), "para:1 Before", "para:2 Inner [imported]")
	checkRecords(t, version("application/pdf", "%PDF"), "para:1 Before", "para:2 [An imported document that is not read: its type is not one that Docket reads] [imported]")
	blockstest.Equal(t, []string{
		told(t, page, page.Replace(t, "word/chunk.dat", "700", "900")),
		told(t, page, page.Replace(t, "word/chunk.dat", `"a"`, `"b"`)),
		told(t, version("application/pdf", "%PDF"), version("application/pdf", "%PDF-2")),
	}, `change paragraph para:2 "Rent is 700">"Rent is 900"`,
		"? the formatting, links and pictures of an imported document changed; not compared",
		"? a document within the document changed (para:2); not compared")
}

func TestAReplySaysWhatItAnswers(t *testing.T) {
	version := func(parent string) ooxmltest.Parts {
		parts := ooxmltest.Unzip(t, docxwrite.Document{Blocks: []block{
			{Text: "a", Comment: "Why?", CommentBy: "Ann"}, {Text: "b", Comment: "When?", CommentBy: "Ann"}, {Text: "c", Comment: "Never.", CommentBy: "Bo"},
		}}.Bytes())
		for _, id := range []string{"1", "2", "3"} {
			parts = parts.Replace(t, "word/comments.xml", "<w:p>", `<w:p w:paraId="`+id+`">`)
		}
		return parts.With("word/threads.xml", `<commentsEx xmlns="http://schemas.microsoft.com/office/word/2012/wordml"><commentEx paraId="3" paraIdParent="`+parent+`"/></commentsEx>`).
			Relate(mainRels, "threads", "commentsExtended", "threads.xml")
	}
	blockstest.Equal(t, blockstest.Records(t, read(t, version("1").Zip(t)), "comment:3"), "comment:3 Never. [reply to comment:1; by Bo]")
	blockstest.Equal(t, []string{told(t, version("1"), version("2"))}, `change the comment that it answers comment:3 "comment 1, “Why?”">"comment 2, “When?”"`)
}
