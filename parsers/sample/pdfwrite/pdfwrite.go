// Package pdfwrite writes small A4 PDFs in Helvetica. The same Document always
// gives the same bytes.
//
//	data := pdfwrite.Document{Title: "Quote", Pages: []pdfwrite.Page{
//		{Lines: []string{"# Quote 1042", "", "Hosting, 12 months:\t19,150"}},
//	}}.Bytes()
package pdfwrite

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A Document is what to write. Its text is limited to the Windows-1252 letters.
type Document struct {
	Title string
	Pages []Page
}

// A Page has its lines from the top, and under them its fields.
type Page struct {
	// Lines do not wrap. One that starts with "# " is a heading, and a tab moves to the next column.
	Lines  []string
	Fields []Field
	// Drawing is PDF's own operators, run after the lines. The font is /F1.
	Drawing string
	// Annotations are dictionaries, in PDF's own syntax.
	Annotations []string
}

// A Field is a box of a form, filled in with text.
type Field struct{ Name, Value string }

const (
	margin, top, leading, column = 60, 780, 18, 130
	// The objects that come before those of the pages.
	catalogID, pagesID, fontID, boldID, infoID = 1, 2, 3, 4, 5
)

func literal(text string) string {
	encoded, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(text)
	return "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(encoded) + ")"
}

func (p Page) content() string {
	var b strings.Builder
	for i, line := range p.Lines {
		font := "/F1 11"
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			line, font = heading, "/F2 15"
		}
		for j, cell := range strings.Split(line, "\t") {
			if cell != "" {
				fmt.Fprintf(&b, "BT %s Tf %d %d Td %s Tj ET\n", font, margin+j*column, top-i*leading, literal(cell))
			}
		}
	}
	return b.String() + p.Drawing
}

// Bytes returns the document as a .pdf file.
func (d Document) Bytes() []byte {
	objects := make([]string, infoID)
	add := func(format string, args ...any) string {
		objects = append(objects, fmt.Sprintf(format, args...))
		return fmt.Sprintf("%d 0 R ", len(objects))
	}
	var pages, fields string
	for _, p := range d.Pages {
		annotations := ""
		for i, f := range p.Fields {
			y := top - (len(p.Lines)+1+2*i)*leading
			ref := add("<</Type/Annot/Subtype/Widget/FT/Tx/F 4/DA(/F1 11 Tf 0 g)/T%s/V%s/Rect[%d %d %d %d]>>", literal(f.Name), literal(f.Value), margin, y, margin+2*column, y+leading)
			annotations, fields = annotations+ref, fields+ref
		}
		for _, a := range p.Annotations {
			annotations += add("%s", a)
		}
		content := add("<</Length %d>>\nstream\n%s\nendstream", len(p.content()), p.content())
		pages += add("<</Type/Page/Parent %d 0 R/Contents %s/Annots[%s]>>", pagesID, content, annotations)
	}
	fonts := fmt.Sprintf("<</Font<</F1 %d 0 R/F2 %d 0 R>>>>", fontID, boldID)
	form := ""
	if fields != "" {
		form = fmt.Sprintf("/AcroForm<</NeedAppearances true/Fields[%s]/DR%s>>", fields, fonts)
	}
	objects[catalogID-1] = fmt.Sprintf("<</Type/Catalog/Pages %d 0 R%s>>", pagesID, form)
	objects[pagesID-1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 595 842]/Resources%s>>", len(d.Pages), pages, fonts)
	objects[fontID-1] = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
	objects[boldID-1] = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>"
	objects[infoID-1] = "<</Title" + literal(d.Title) + ">>"

	var file, table bytes.Buffer
	file.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root %[3]d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n",
		len(objects)+1, table.Bytes(), catalogID, infoID, file.Len())
	return file.Bytes()
}
