package docx

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockstest"
)

type (
	block = docxwrite.Block
	runs  = []docxwrite.Run
)

const mainPart = "word/document.xml"

func read(t testing.TB, data []byte) *blocks.Document {
	t.Helper()
	d, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func build(t testing.TB, content ...block) *blocks.Document {
	t.Helper()
	return read(t, docxwrite.Document{Blocks: content}.Bytes())
}

func para(content string) string { return "<w:p>" + content + "</w:p>" }

// textOf marks spaces at the ends of a text, which Word otherwise drops.
func textOf(text string) string {
	if strings.TrimSpace(text) != text {
		return `<w:t xml:space="preserve">` + text + "</w:t>"
	}
	return "<w:t>" + text + "</w:t>"
}

func run(text string) string { return "<w:r>" + textOf(text) + "</w:r>" }

func looking(look, text string) string {
	return "<w:r><w:rPr>" + look + "</w:rPr>" + textOf(text) + "</w:r>"
}

func table(cell string) string { return "<w:tbl><w:tr><w:tc>" + cell + "</w:tc></w:tr></w:tbl>" }

// textBox is stored twice, as Word stores it.
func textBox(text string) string {
	content := "<w:txbxContent>" + para(run(text)) + "</w:txbxContent>"
	return `<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" ` +
		`xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><mc:Choice Requires="wps"><w:drawing><wps:txbx>` + content +
		`</wps:txbx></w:drawing></mc:Choice><mc:Fallback><w:pict>` + content + `</w:pict></mc:Fallback></mc:AlternateContent></w:r>`
}

func contract() docxwrite.Document {
	return docxwrite.Document{Header: "Acme Ltd", Footer: "Confidential", Blocks: []block{
		{Heading: 1, Text: "Agreement"},
		{Clause: 1, Text: "Fees are due in 30 days.", Footnote: "From the invoice date."},
		{Clause: 2, Text: "Interest is ", Runs: runs{{Text: "2%", DeletedBy: "Ann"}, {Text: "4%", InsertedBy: "Ann"}}},
		{Clause: 1, Text: "See ", Runs: runs{{Text: "our terms", Link: "https://example.com/terms"}}, Comment: "Check this.", CommentBy: "Bo"},
		{Table: [][]string{{"Item", "Cost"}, {"Hosting", "18,400"}}},
		{XML: para(run("Signed") + textBox("Draft only"))},
		{XML: table(para(run("Outer")) + table(para(run("Inner"))) + para(""))},
		{Text: "Shown", Runs: runs{{Text: " and not", Hidden: true}}},
	}}
}

func TestRecords(t *testing.T) {
	blockstest.Equal(t, blockstest.Records(t, read(t, contract().Bytes()), ""),
		"para:1 Agreement [heading 1]",
		"para:2 Fees are due in 30 days. [list 1.; footnote:1]",
		"footnote:1 From the invoice date.",
		"para:3 Interest is 4% [list 1.1; tracked; deleted by Ann: “2%”; inserted by Ann: “4%”]",
		"para:4 See our terms [list 2.; comment:1]",
		"comment:1 Check this. [by Bo]",
		"para:5 Item [table 1, row 1, column 1]", "para:6 Cost [table 1, row 1, column 2]",
		"para:7 Hosting [table 1, row 2, column 1]", "para:8 18,400 [table 1, row 2, column 2]",
		"para:9 Signed [textbox:1]", "textbox:1 Draft only",
		"para:10 Outer [table 2, row 1, column 1]", "para:11 Inner [table 3, row 1, column 1]",
		"para:13 Shown and not [hidden]",
		"header:1 Acme Ltd", "footer:1 Confidential")
}

func TestLocators(t *testing.T) {
	d := read(t, contract().Bytes())
	for locator, want := range map[string]string{"PARA:02": "para:2", "para:2-2": "para:2", "para:2-para:4": "para:2-4", "table:1": "table:1"} {
		if got, err := d.Select(locator); err != nil || got.Locator != want {
			t.Errorf("%s: got %q, %v", locator, got.Locator, err)
		}
	}
	for locator, want := range map[string]error{
		"para:14": doc.ErrNoPlace, "endnote:1": doc.ErrNoPlace, "para:99999999999999999999": doc.ErrNoPlace,
		"para:0": doc.ErrBadLocator, "para:4-2": doc.ErrBadLocator, "page:1": doc.ErrBadLocator, "para:": doc.ErrBadLocator,
	} {
		if _, err := d.Select(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", locator, err, want)
		}
	}
}

func TestText(t *testing.T) {
	field := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	for content, want := range map[string]string{
		`<w:sdt><w:sdtContent><w:smartTag>` + run("deep") + `</w:smartTag></w:sdtContent></w:sdt>`:                    "deep",
		field("begin") + `<w:r><w:instrText>DATE</w:instrText></w:r>` + field("separate") + run("May") + field("end"): "May [field DATE: “May”]",
		`<w:moveFrom w:author="Cy">` + run("gone") + `</w:moveFrom>` + run("here"):                                    "here [tracked; moved away by Cy: “gone”]",
		`<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>`:                 "a\tb\n✓",
		`<w:oMath><w:f><w:num>` + run("a") + `</w:num><w:den>` + run("2") + `</w:den></w:f></w:oMath>`:                "(a)/(2)",
		looking(`<w:vanish w:val="0"/>`, "seen"):                                                                      "seen",
		looking(`<w:color w:val="FFFFFF"/>`, "white"):                                                                 "white [hidden]",
		looking(`<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>`, "on blue"):                                       "on blue",
		looking(`<w:sz w:val="2"/>`, "tiny"):                                                                          "tiny [hidden]",
	} {
		blockstest.Equal(t, blockstest.Records(t, build(t, block{XML: para(content)}), "para:1"), "para:1 "+want)
	}
}

func TestTextHiddenByAStyle(t *testing.T) {
	parts := ooxmltest.Unzip(t, docxwrite.Document{Blocks: []block{{XML: para(looking(`<w:rStyle w:val="Quiet"/>`, "secret"))}}}.Bytes()).
		Replace(t, "word/styles.xml", "</w:styles>", `<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>`+
			`<w:style w:styleId="Quiet"><w:basedOn w:val="Base"/></w:style></w:styles>`)
	blockstest.Equal(t, blockstest.Records(t, read(t, parts.Zip(t)), ""), "para:1 secret [hidden]")
}

func TestWhatHangsFromHiddenTextIsHidden(t *testing.T) {
	parts := ooxmltest.Unzip(t, contract().Bytes())
	reference := regexp.MustCompile(`<w:r>(<w:rPr>(<w:\w+ [^>]*/>)*</w:rPr>)?<w:footnoteReference`).FindString(parts[mainPart])
	if reference == "" {
		t.Fatal("the contract has no footnote")
	}
	document := read(t, parts.Replace(t, mainPart, reference, "<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference").Zip(t))
	if got := fmt.Sprint(blockstest.Records(t, document, "footnote:1")); !strings.Contains(got, "[hidden") {
		t.Errorf("the footnote is %s", got)
	}
}

func TestListNumbers(t *testing.T) {
	parts := ooxmltest.Unzip(t, docxwrite.Document{Blocks: []block{
		{Clause: 1, Text: "a"}, {Clause: 2, Text: "b"}, {Clause: 2, Text: "c"}, {Text: "d"}, {Clause: 1, Text: "e"}, {Clause: 2, Text: "f"},
	}}.Bytes()).Replace(t, "word/numbering.xml", `<w:start w:val="1"/><w:numFmt w:val="decimal"/>`, `<w:start w:val="4"/><w:numFmt w:val="upperRoman"/>`)
	blockstest.Equal(t, blockstest.Records(t, read(t, parts.Zip(t)), ""),
		"para:1 a [list IV.]", "para:2 b [list IV.1]", "para:3 c [list IV.2]", "para:4 d", "para:5 e [list V.]", "para:6 f [list V.1]")
}

func TestBadInput(t *testing.T) {
	whole := contract().Bytes()
	parts := ooxmltest.Unzip(t, whole)
	ole := func(stream string) []byte {
		data := append([]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), make([]byte, 1016)...)
		for i := range len(stream) {
			data[512+2*i] = stream[i]
		}
		data[512+64] = byte(2*len(stream) + 2)
		return data
	}
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":           {nil, doc.ErrEmpty},
		"truncated":       {whole[:len(whole)/2], doc.ErrDamaged},
		"encrypted":       {ole("EncryptedPackage"), doc.ErrEncrypted},
		"legacy":          {ole("WordDocument"), ooxml.ErrLegacy},
		"rich text":       {[]byte(`{\rtf1 hello}`), ooxml.ErrNotOffice},
		"broken XML":      {parts.Replace(t, mainPart, "</w:body>", "").Zip(t), doc.ErrDamaged},
		"a broken footer": {parts.With("word/footer.xml", "<w:ftr").Zip(t), nil},
		"no body":         {parts.With(mainPart, "<document/>").Zip(t), doc.ErrDamaged},
		"too deep":        {parts.Replace(t, mainPart, "<w:body>", "<w:body>"+strings.Repeat("<w:sdt>", 999)+strings.Repeat("</w:sdt>", 999)).Zip(t), doc.ErrLimit},
		"missing parts":   {parts.Without("word/styles.xml").Without("word/footnotes.xml").Without("word/header.xml").Zip(t), nil},
	} {
		if _, err := Parse(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
