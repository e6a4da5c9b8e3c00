package docxedit

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
)

// mainTypes has the type of the main part, by which Word tells a document from a template.
var mainTypes = map[string]string{
	".docx": wordType + "document.main+xml", ".dotx": wordType + "template.main+xml",
	".docm": "application/vnd.ms-word.document.macroEnabled.main+xml", ".dotm": "application/vnd.ms-word.template.macroEnabledTemplate.main+xml",
}

func create(op ops.Op) (data []byte, err error) {
	if op.Name != "" {
		return nil, errors.New(`create takes no "name" in a Word document`)
	} else if op.Source != nil {
		data = op.Source.Data
	} else if data, err = blank(); err != nil {
		return nil, err
	}
	f, err := open(data)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be the template of a Word document: %w", op.From, err)
	}
	if err := f.nameAs(op.Path); err != nil {
		return nil, err
	}
	return f.bytes()
}

// nameAs makes the file of the type that a name says. Word does not open it otherwise.
func (f *file) nameAs(name string) error {
	extension := strings.ToLower(path.Ext(name))
	wanted := mainTypes[extension]
	if wanted == "" || wanted == f.pkg.ContentType(f.pkg.Main()) {
		return nil
	} else if strings.HasSuffix(extension, "x") && f.related(f.pkg.Main(), "vbaProject") != "" {
		return fmt.Errorf("the document has macros, which a %s file cannot hold: name the new file .docm", extension)
	}
	for _, e := range f.types().Find(":Override") {
		if strings.EqualFold(e.Attr("PartName"), "/"+f.pkg.Main()) {
			e.Remove()
		}
	}
	entry(f.types(), `<Override PartName="/%s" ContentType="%s"/>`, f.pkg.Main(), wanted)
	return nil
}

// blank is an A4 document of one empty paragraph, with styles for a title, headings and lists.
func blank() ([]byte, error) {
	const (
		space   = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`
		relType = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	)
	types, rels := "", ""
	for _, name := range []string{"styles", "numbering", "settings"} {
		types += `<Override PartName="/word/` + name + `.xml" ContentType="` + wordType + name + `+xml"/>`
		rels += `<Relationship Id="` + name + `" Type="` + relType + name + `" Target="` + name + `.xml"/>`
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{ooxml.ContentTypesPart, `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/word/document.xml" ContentType="` + mainTypes[".docx"] + `"/>` + types + `</Types>`},
		{"_rels/.rels", `<Relationships xmlns="` + relsSpace + `"><Relationship Id="rId1" Type="` + relType + `officeDocument" Target="word/document.xml"/></Relationships>`},
		{"word/_rels/document.xml.rels", `<Relationships xmlns="` + relsSpace + `">` + rels + `</Relationships>`},
		{"word/document.xml", `<w:document` + space + `><w:body><w:p/><w:sectPr><w:pgSz w:w="11906" w:h="16838"/>` +
			`<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/></w:sectPr></w:body></w:document>`},
		{"word/styles.xml", `<w:styles` + space + `>` + blankStyles() + `</w:styles>`},
		{"word/numbering.xml", `<w:numbering` + space + `>` + blankList(1, "ListBullet", "bullet", "•") + blankList(2, "ListNumber", "decimal", "%1.") +
			`<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num></w:numbering>`},
		{"word/settings.xml", `<w:settings` + space + `><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`},
	} {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part[0], Method: zip.Deflate, Modified: epoch})
		if err == nil {
			_, err = w.Write([]byte(declaration + part[1]))
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// epoch dates a part as Office does, so that a new file always has the same bytes.
var epoch = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

func blankList(id int, style, format, text string) string {
	return fmt.Sprintf(`<w:abstractNum w:abstractNumId="%d"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="%s"/><w:pStyle w:val="%s"/><w:lvlText w:val="%s"/>`+
		`<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="567" w:hanging="340"/></w:pPr></w:lvl></w:abstractNum>`, id, format, style, text)
}

func blankStyles() string {
	styles := `<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>` +
		`<w:pPrDefault><w:pPr><w:spacing w:after="160" w:line="259" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>` +
		`<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>`
	add := func(id, name, next, pPr, rPr string) {
		styles += fmt.Sprintf(`<w:style w:type="paragraph" w:styleId="%s"><w:name w:val="%s"/><w:basedOn w:val="Normal"/><w:next w:val="%s"/><w:qFormat/>`+
			`<w:pPr>%s</w:pPr><w:rPr>%s</w:rPr></w:style>`, id, name, next, pPr, rPr)
	}
	add("Title", "Title", "Normal", `<w:keepNext/><w:spacing w:after="240"/>`, `<w:sz w:val="52"/>`)
	for level, size := range []int{32, 26, 24} {
		add(fmt.Sprint("Heading", level+1), fmt.Sprint("heading ", level+1), "Normal",
			fmt.Sprintf(`<w:keepNext/><w:spacing w:before="240" w:after="80"/><w:outlineLvl w:val="%d"/>`, level), fmt.Sprintf(`<w:b/><w:sz w:val="%d"/>`, size))
	}
	for i, kind := range []string{"Bullet", "Number"} {
		add("List"+kind, "List "+kind, "List"+kind, fmt.Sprintf(`<w:numPr><w:numId w:val="%d"/></w:numPr><w:contextualSpacing/>`, i+1), "")
	}
	return styles
}
