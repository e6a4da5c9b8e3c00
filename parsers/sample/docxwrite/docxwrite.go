// Package docxwrite writes small documents that open in Word and LibreOffice. The
// same Document always gives the same bytes.
//
//	data := docxwrite.Document{Footer: "Confidential", Blocks: []docxwrite.Block{
//		{Heading: 1, Text: "Hosting agreement"},
//		{Clause: 1, Text: "Fees are due in 30 days.", Footnote: "From the invoice date."},
//		{Clause: 2, Text: "Interest is ", Runs: []docxwrite.Run{{Text: "2%", DeletedBy: "Ann"}, {Text: "4%", InsertedBy: "Ann"}}},
//		{Table: [][]string{{"Item", "Cost"}, {"Hosting", "18,400"}}},
//	}}.Bytes()
package docxwrite

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"time"
)

// A Document is what to write.
type Document struct {
	Header, Footer string
	Blocks         []Block
}

// A Block is a paragraph or, if it has a Table, that.
type Block struct {
	// Heading is 1 or 2 for a heading. Clause is 1 for a paragraph numbered 1., and 2 for 1.1.
	Heading, Clause int
	// Text comes before Runs.
	Text string
	Runs []Run
	// Footnote and Comment hang from the paragraph's end.
	Footnote, Comment, CommentBy string
	// Table's first row is its header.
	Table [][]string
	// XML, if set, is written in the paragraph's place as it is.
	XML string
}

// A Run is text that looks alike.
type Run struct {
	Text, Link            string
	Bold, Hidden          bool
	InsertedBy, DeletedBy string
}

const (
	relBase  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	spaces   = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="` + relBase + `"`
	prologue = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	date     = `w:date="2025-01-01T09:00:00Z"`
)

type writer struct {
	body, footnotes, comments, rels strings.Builder
	ids                             int
}

func (w *writer) id() int {
	w.ids++
	return w.ids
}

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text))
	return b.String()
}

func (w *writer) run(r Run) string {
	if r.Text == "" {
		return ""
	}
	look, element := "", "w:t"
	if r.Bold {
		look += "<w:b/>"
	}
	if r.Hidden {
		look += "<w:vanish/>"
	}
	if look != "" {
		look = "<w:rPr>" + look + "</w:rPr>"
	}
	if r.DeletedBy != "" {
		element = "w:delText"
	}
	s := fmt.Sprintf(`<w:r>%s<%s xml:space="preserve">%s</%[2]s></w:r>`, look, element, escape(r.Text))
	for _, track := range [][2]string{{"del", r.DeletedBy}, {"ins", r.InsertedBy}} {
		if track[1] != "" {
			s = fmt.Sprintf(`<w:%s w:id="%d" w:author="%s" %s>%s</w:%[1]s>`, track[0], w.id(), escape(track[1]), date, s)
		}
	}
	if r.Link != "" {
		id := w.id()
		fmt.Fprintf(&w.rels, `<Relationship Id="link%d" Type="%s/hyperlink" Target="%s" TargetMode="External"/>`, id, relBase, escape(r.Link))
		s = fmt.Sprintf(`<w:hyperlink r:id="link%d">%s</w:hyperlink>`, id, s)
	}
	return s
}

func (w *writer) plain(text string) string { return "<w:p>" + w.run(Run{Text: text}) + "</w:p>" }

func (w *writer) paragraph(b Block) {
	w.body.WriteString("<w:p>")
	if b.Heading > 0 {
		fmt.Fprintf(&w.body, `<w:pPr><w:pStyle w:val="Heading%d"/></w:pPr>`, b.Heading)
	} else if b.Clause > 0 {
		fmt.Fprintf(&w.body, `<w:pPr><w:numPr><w:ilvl w:val="%d"/><w:numId w:val="1"/></w:numPr></w:pPr>`, b.Clause-1)
	}
	for _, r := range append([]Run{{Text: b.Text}}, b.Runs...) {
		w.body.WriteString(w.run(r))
	}
	const raised = `<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>`
	if b.Footnote != "" {
		id := w.id()
		fmt.Fprintf(&w.footnotes, `<w:footnote w:id="%d"><w:p><w:r>%s<w:footnoteRef/></w:r>%s</w:p></w:footnote>`, id, raised, w.run(Run{Text: b.Footnote}))
		fmt.Fprintf(&w.body, `<w:r>%s<w:footnoteReference w:id="%d"/></w:r>`, raised, id)
	}
	if b.Comment != "" {
		id := w.id()
		fmt.Fprintf(&w.comments, `<w:comment w:id="%d" w:author="%s" %s>%s</w:comment>`, id, escape(b.CommentBy), date, w.plain(b.Comment))
		fmt.Fprintf(&w.body, `<w:r><w:commentReference w:id="%d"/></w:r>`, id)
	}
	w.body.WriteString("</w:p>")
}

func (w *writer) table(rows [][]string) {
	w.body.WriteString(`<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr><w:tblGrid>`)
	w.body.WriteString(strings.Repeat(`<w:gridCol w:w="2000"/>`, len(rows[0])) + "</w:tblGrid>")
	for i, row := range rows {
		w.body.WriteString("<w:tr>")
		for _, cell := range row {
			w.body.WriteString("<w:tc><w:p>" + w.run(Run{Text: cell, Bold: i == 0}) + "</w:p></w:tc>")
		}
		w.body.WriteString("</w:tr>")
	}
	w.body.WriteString("</w:tbl>")
}

// Bytes returns the document as a .docx file.
func (d Document) Bytes() []byte {
	w := &writer{}
	for _, b := range d.Blocks {
		switch {
		case b.XML != "":
			w.body.WriteString(b.XML)
		case len(b.Table) > 0:
			w.table(b.Table)
		default:
			w.paragraph(b)
		}
	}
	w.body.WriteString(`<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/>` +
		`<w:pgSz w:w="11906" w:h="16838"/></w:sectPr>`)
	return w.pack([]part{
		{"document", "document", "<w:body>" + w.body.String() + "</w:body>"},
		{"styles", "styles", styles()}, {"numbering", "numbering", numbering()}, {"settings", "settings", ""},
		{"footnotes", "footnotes", separators + w.footnotes.String()}, {"comments", "comments", w.comments.String()},
		{"header", "hdr", w.plain(d.Header)}, {"footer", "ftr", w.plain(d.Footer)},
	})
}

const separators = `<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>` +
	`<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>`

func styles() string {
	var b strings.Builder
	b.WriteString(`<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>` +
		`<w:pPrDefault><w:pPr><w:spacing w:after="120"/></w:pPr></w:pPrDefault></w:docDefaults>` +
		`<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>`)
	for level, size := range []int{36, 26} {
		fmt.Fprintf(&b, `<w:style w:type="paragraph" w:styleId="Heading%d"><w:name w:val="heading %[1]d"/><w:basedOn w:val="Normal"/>`+
			`<w:pPr><w:keepNext/><w:spacing w:before="240"/><w:outlineLvl w:val="%d"/></w:pPr><w:rPr><w:b/><w:sz w:val="%d"/></w:rPr></w:style>`, level+1, level, size)
	}
	b.WriteString(`<w:style w:type="table" w:styleId="Grid"><w:name w:val="Table Grid"/><w:tblPr><w:tblBorders>`)
	for _, edge := range strings.Fields("top left bottom right insideH insideV") {
		fmt.Fprintf(&b, `<w:%s w:val="single" w:sz="4" w:color="999999"/>`, edge)
	}
	return b.String() + "</w:tblBorders></w:tblPr></w:style>"
}

func numbering() string {
	levels := ""
	for level, pattern := range []string{"%1.", "%1.%2"} {
		levels += fmt.Sprintf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%s"/>`+
			`<w:pPr><w:ind w:left="%d" w:hanging="500"/></w:pPr></w:lvl>`, level, pattern, 500*(level+1))
	}
	return `<w:abstractNum w:abstractNumId="0">` + levels + `</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`
}

// A part is word/<kind>.xml, and its kind is also the id of its relationship.
type part struct{ kind, root, content string }

func (w *writer) pack(parts []part) []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	// Writing to memory cannot fail.
	put := func(name, content string) {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)})
		_, _ = file.Write([]byte(prologue + content))
	}
	types := `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>`
	for i, p := range parts {
		kind := p.kind
		if i == 0 {
			kind += ".main"
		} else {
			fmt.Fprintf(&w.rels, `<Relationship Id="%s" Type="%s/%[1]s" Target="%[1]s.xml"/>`, p.kind, relBase)
		}
		types += `<Override PartName="/word/` + p.kind + `.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.` + kind + `+xml"/>`
	}
	const rels = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	put("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`+types+"</Types>")
	put("_rels/.rels", rels+`<Relationship Id="rId1" Type="`+relBase+`/officeDocument" Target="word/document.xml"/></Relationships>`)
	put("word/_rels/document.xml.rels", rels+w.rels.String()+"</Relationships>")
	for _, p := range parts {
		put("word/"+p.kind+".xml", "<w:"+p.root+spaces+">"+p.content+"</w:"+p.root+">")
	}
	_ = archive.Close()
	return buffer.Bytes()
}
