package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
)

const (
	declaration   = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	officeType    = "application/vnd.openxmlformats-officedocument."
	sheetType     = officeType + "spreadsheetml."
	usualSpace    = "http://schemas.openxmlformats.org/"
	packageSpace  = usualSpace + "package/2006/"
	sheetSequence = "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges scenarios autoFilter sortState " +
		"dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks " + afterLinks
	plainSheet = `<sheetViews><sheetView workbookViewId="0"/></sheetViews><sheetFormatPr defaultRowHeight="15"/><sheetData/>` +
		`<pageMargins left="0.7" right="0.7" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>`
)

// space is a namespace, such as "drawingml/chart", as the workbook's own flavour spells it.
func (w *writer) space(name string) string {
	family, last := path.Split(name)
	if rels, _ := w.Read(ooxml.RelsPart("")); bytes.Contains(rels, []byte("purl.oclc.org/ooxml/officeDocument/relationships/officeDocument")) {
		return "http://purl.oclc.org/ooxml/" + name
	}
	return usualSpace + family + "2006/" + last
}

// document is a new part in the workbook's own namespace.
func (w *writer) document(root, content string) string {
	return fmt.Sprintf(`%s<%s xmlns="%s">%s</%[2]s>`, declaration, root, w.space("spreadsheetml/main"), content)
}

// relAttr spells an attribute that holds a relationship's id, whatever prefixes its part declares.
func (w *writer) relAttr(name, id string) string {
	return fmt.Sprintf(` xmlns:r="%s" r:%s="%s"`, w.space("officeDocument/relationships"), name, id)
}

// addPart adds one under a free name like a given one, in the workbook's folder, with a relationship from another part.
func (w *writer) addPart(source, relType, name, contentType, content string) (part, id string) {
	ext := path.Ext(name)
	stem := path.Join(path.Dir(w.Main()), strings.TrimSuffix(name, ext))
	for n := 1; part == "" || w.Has(part) || w.Changed[part] != nil; n++ {
		part = fmt.Sprint(stem, n, ext)
	}
	w.Changed[part] = []byte(content)
	w.editTree(ooxml.ContentTypesPart, func(x treeEditor, root *ooxml.Node) {
		x.AddChild(root, prefixed(x.Prefix(root), fmt.Sprintf(`<Override PartName="/%s" ContentType="%s"/>`, escapeAttr(part), contentType)))
	})
	list := ooxml.RelsPart(source)
	if !w.Has(list) && w.Changed[list] == nil {
		w.Changed[list] = []byte(declaration + `<Relationships xmlns="` + packageSpace + `relationships"/>`)
	}
	w.editTree(list, func(x treeEditor, root *ooxml.Node) {
		for n := len(root.Children) + 1; id == "" || slices.ContainsFunc(root.Children, func(r *ooxml.Node) bool { return r.Attr("Id") == id }); n++ {
			id = fmt.Sprint("rId", n)
		}
		x.AddChild(root, prefixed(x.Prefix(root), fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`,
			id, w.space("officeDocument/relationships"), relType, escapeAttr(relativeTo(source, part)))))
	})
	return part, id
}

func relativeTo(source, part string) (up string) {
	for dir := path.Dir(source); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, ok := strings.CutPrefix(part, dir+"/"); ok {
			return up + rest
		}
	}
	return up + part
}

// create makes a workbook with one empty sheet, or a copy of a template.
func create(op ops.Op) ([]byte, error) {
	mainType := map[string]string{".xltx": sheetType + "template.main+xml", ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.main+xml",
		".xltm": "application/vnd.ms-excel.template.macroEnabled.main+xml", ".xlam": "application/vnd.ms-excel.addin.macroEnabled.main+xml"}[strings.ToLower(path.Ext(op.Path))]
	mainType = cmp.Or(mainType, sheetType+"sheet.main+xml")
	if op.Source != nil {
		return fromTemplate(op, mainType)
	}
	name := cmp.Or(op.Name, "Sheet1")
	if err := checkSheetName(name); err != nil {
		return nil, err
	}
	const main, rels = usualSpace + "spreadsheetml/2006/main", usualSpace + "officeDocument/2006/relationships"
	rel := func(id int, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, id, rels, kind, target)
	}
	list := func(all string) string {
		return `<Relationships xmlns="` + packageSpace + `relationships">` + all + `</Relationships>`
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{ooxml.ContentTypesPart, `<Types xmlns="` + packageSpace + `content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="` + mainType + `"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + sheetType + `worksheet+xml"/><Override PartName="/xl/styles.xml" ContentType="` + sheetType + `styles+xml"/></Types>`},
		{"_rels/.rels", list(rel(1, "officeDocument", "xl/workbook.xml"))},
		{"xl/workbook.xml", `<workbook xmlns="` + main + `" xmlns:r="` + rels + `"><bookViews><workbookView/></bookViews><sheets><sheet name="` + ooxml.Escape(name) + `" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", list(rel(1, "worksheet", "worksheets/sheet1.xml") + rel(2, "styles", "styles.xml"))},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + main + `">` + plainSheet + `</worksheet>`},
		{"xl/styles.xml", `<styleSheet xmlns="` + main + `">` + plainStyles + `</styleSheet>`},
	} {
		into, err := archive.Create(part[0])
		if err == nil {
			_, err = into.Write([]byte(declaration + part[1]))
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func fromTemplate(op ops.Op, mainType string) ([]byte, error) {
	book, err := Parse(op.Source.Data)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be a workbook's template: %w", op.Source.Path, err)
	} else if op.Name != "" {
		return nil, errors.New(`a workbook from a template has that one's sheets: leave "name" out, and use rename`)
	}
	w := newWriter(book)
	if _, macros := w.related("vbaProject"); macros && !strings.Contains(mainType, "macroEnabled") {
		return nil, fmt.Errorf("%s has macros, which only an .xlsm file can hold", op.Source.Path)
	}
	w.editTree(ooxml.ContentTypesPart, func(x treeEditor, root *ooxml.Node) {
		for n := range root.All("Override") {
			if strings.EqualFold(n.Attr("PartName"), "/"+w.Main()) {
				x.set(n, "ContentType", mainType)
			}
		}
	})
	return w.Bytes(op.Source.Data)
}
