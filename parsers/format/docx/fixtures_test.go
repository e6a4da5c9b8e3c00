package docx

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

func body(t testing.TB, xml string) ooxmltest.Parts {
	return ooxmltest.Unzip(t, docxwrite.Document{Blocks: []block{{XML: xml}}}.Bytes())
}

func withStyles(t testing.TB, parts ooxmltest.Parts, styles string) ooxmltest.Parts {
	return parts.Replace(t, "word/styles.xml", "</w:styles>", styles+"</w:styles>")
}

func styledPara(pPr, content string) string {
	return "<w:p><w:pPr>" + pPr + "</w:pPr>" + content + "</w:p>"
}

func cell(tcPr, text string) string {
	return "<w:tc><w:tcPr>" + tcPr + "</w:tcPr>" + para(run(text)) + "</w:tc>"
}

func complexField(code, result string) string {
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	return mark("begin") + `<w:r><w:instrText>` + code + `</w:instrText></w:r>` + mark("separate") + run(result) + mark("end")
}

// A floating is a shape that hangs from its paragraph. Its lengths are in points.
type floating struct {
	preset, fill, turn, text string
	x, y, w, h               int
	behind                   bool
}

func (f floating) String() string {
	const emu = 12700
	fill, text := "<a:noFill/>", ""
	if f.fill != "" {
		fill = `<a:solidFill><a:srgbClr val="` + f.fill + `"/></a:solidFill>`
	}
	if f.text != "" {
		text = "<wps:txbx><w:txbxContent>" + f.text + "</w:txbxContent></wps:txbx>"
	}
	const shapes = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
	return fmt.Sprintf(`<w:r><w:drawing xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:wps="%[1]s" `+
		`xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><wp:anchor behindDoc="%t">`+
		`<wp:positionH relativeFrom="column"><wp:posOffset>%d</wp:posOffset></wp:positionH><wp:positionV relativeFrom="paragraph"><wp:posOffset>%d</wp:posOffset></wp:positionV>`+
		`<wp:extent cx="%d" cy="%d"/><wp:wrapNone/><a:graphic><a:graphicData uri="%[1]s"><wps:wsp><wps:spPr><a:xfrm %[7]s/><a:prstGeom prst="%s"/>%s</wps:spPr>%s</wps:wsp>`+
		`</a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>`, shapes, f.behind, f.x*emu, f.y*emu, f.w*emu, f.h*emu, f.turn, f.preset, fill, text)
}

// told is all that a comparison says but for traces of saving, a line for each thing.
func told(t *testing.T, before, after ooxmltest.Parts) string {
	t.Helper()
	d := blockdiff.Compare(read(t, before.Zip(t)), read(t, after.Zip(t)))
	lines, i := blockstest.Changes(t, d), 0
	for c := range d.Changes() {
		lines[i] = strings.TrimSpace(lines[i] + " " + c.Detail)
		i++
	}
	for _, note := range d.Notes() {
		if note.What != doc.WhatSaving {
			lines = append(lines, note.Detail)
		}
	}
	for _, part := range d.Unseen() {
		lines = append(lines, "? "+part.Why)
	}
	return strings.Join(lines, "\n")
}

// An edited case has the same body before and after, but for one piece of its XML.
type edited struct{ xml, old, new, want string }

func checkEdits(t *testing.T, cases map[string]edited) {
	t.Helper()
	for name, c := range cases {
		before := body(t, c.xml)
		if got := told(t, before, before.Replace(t, mainPart, c.old, c.new)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func checkRecords(t *testing.T, parts ooxmltest.Parts, want ...string) {
	t.Helper()
	blockstest.Equal(t, blockstest.Records(t, read(t, parts.Zip(t)), ""), want...)
}
