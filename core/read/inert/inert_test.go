package inert_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"io"
	"strings"
	"testing"

	"docket/core/read/inert"
)

// office returns a package with these parts: a name, then its content.
func office(parts ...string) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	if len(parts) == 0 || parts[0] != "[Content_Types].xml" {
		parts = append(parts, "[Content_Types].xml", `<Types><Default Extension="xml" ContentType="application/xml"/></Types>`)
	}
	for i := 0; i < len(parts); i += 2 {
		part, _ := archive.Create(parts[i])
		_, _ = io.WriteString(part, parts[i+1])
	}
	_ = archive.Close()
	return b.String()
}

func external(kind, target string) string {
	return office("word/_rels/x.rels", `<Relationships><Relationship Type="urn:x/`+kind+`" Target="`+target+`" TargetMode="External"/></Relationships>`)
}

func packedPDF(objects string) string {
	var b bytes.Buffer
	packer := zlib.NewWriter(&b)
	_, _ = io.WriteString(packer, strings.Repeat("<</Type/Page>>", 20)+objects)
	_ = packer.Close()
	return "%PDF-1.7\n1 0 obj <</Type/ObjStm/Filter/FlateDecode>>\nstream\r\n" + b.String() + "\nendstream"
}

func TestOrdinaryFilesOpen(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.XLSX", office("xl/media/a.png", "\x89PNG\x00"), ".xlsx"},
		{"a.ppsx", office(), ".pptx"},
		{"a.docx", external("hyperlink", "https://example.com"), ".docx"},
		{"a.docx", external("attachedTemplate", `file:///C:\Users\ana\Letter.dotx`), ".docx"},
		{"a.docx", office("word/document.xml", `<d><t>DDE is old</t><instrText>PAGE</instrText></d>`), ".docx"},
		{"a.docx", office("customXml/item1.xml", "\xff\xfe<\x00a\x00/\x00>\x00"), ".docx"},
		{"a.pptx", external("oleObject", "https://example.com/figures.xlsx"), ".pptx"},
		{"a.ipynb", `{"outputs": ["<table>"]}`, ".txt"},
		{"a.pdf", packedPDF("<</S/URI>>"), ".pdf"},
		{"a.png", "\x89PNG\r\n\x1a\n", ".png"},
		{"a.csv", "item,cost,mail\nrefund,-12.5,ana@example.com\n-,+44 20,\n", ".csv"},
		{"a.csv", "item,cost\ntotal,\"=SUM(B1:B2)\"\n", ".txt"},
		{"a.csv", "item;cost\ntotal;+SUM(B1)\n", ".txt"},
		{"a.csv", "sep=:\na:b\n", ".txt"},
		{"a.tsv", "\xff\xfea\x00\t\x00=\x001\x00", ".txt"},
		{"a.md", "# Plan\ncaf\xe9 < 3\n", ".txt"},
		{"a.bat", "echo hello\n", ".txt"},
		{"a.py", "print(1)\n", ".txt"},
		{"Makefile", "", ".txt"},
	} {
		if got, err := inert.Extension(c.name, []byte(c.data)); got != c.want || err != nil {
			t.Errorf("%s holding %.50q: got %q and %v, want %q", c.name, c.data, got, err, c.want)
		}
	}
}

func TestWhatCouldRunIsRefused(t *testing.T) {
	for _, c := range []struct{ name, data, why string }{
		{"a.xlsm", office(), "macros"},
		{"a.doc", "text", "macros"},
		{"a.xlsx", office("[Content_Types].xml", `<Types><Override ContentType="application/vnd.ms-office.vbaProject"/></Types>`), "macros"},
		{"a.xlsx", office("xl/externalLinks/a.xml", `<externalLink><ddeLink/></externalLink>`), "another program"},
		{"a.docx", office("word/document.xml", `<d><fldChar/><instrText> DD</instrText><instrText>EAUTO a b</instrText></d>`), "another program"},
		{"a.docx", external("attachedTemplate", "https://example.com/a.dotm"), "from elsewhere"},
		{"a.pptx", external("oleObject", "https://example.com/a.html"), "from elsewhere"},
		{"a.pptx", office("ppt/slides/a.xml", `<s><hlinkClick action="ppaction://program"/></s>`), "another program"},
		{"a.docx", "plain text", "cannot be checked"},
		{"a.docx", office("word/document.xml", "<d><"), "cannot be checked"},
		{"a.pdf", "%PDF-1.4\n<</S/J#61vaScript>>", "scripts"},
		{"a.pdf", packedPDF("<</S/Launch>>"), "another program"},
		{"a.pdf", "%PDF-1.7\n<</Type/ObjStm>>stream\n????", "cannot be checked"},
		{"a.png", "<html>", "not that of a .png"},
		{"a.html", "<p>Hello</p>", "web page"},
		{"a.txt", "Hello\n<script></script>", "web page"},
		{"a.sh", "#!/bin/sh\n", "script"},
		{"a.desktop", "[Desktop Entry]\n", "script"},
		{"a.exe", "MZ\x00\x00", "cannot tell"},
		{"a.zip", office(), "cannot tell"},
	} {
		if _, err := inert.Extension(c.name, []byte(c.data)); err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%s holding %.50q: got %v, want %q", c.name, c.data, err, c.why)
		}
	}
}
