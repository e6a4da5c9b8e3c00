// Package xlsxtest writes small workbooks for tests, from a notation that reads like the sheet.
package xlsxtest

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sheet/formula"
)

// Parts of the workbooks that Book writes.
const (
	Workbook = "xl/workbook.xml"
	Sheet1   = "xl/worksheets/sheet1.xml"
	Styles   = "xl/styles.xml"
)

const (
	mainSpace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relSpace + `"`
	relSpace  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// Book takes each sheet's name and then its cells: rows on lines of their own, with "|"
// between cells. A cell is a number, a text ('100 if it looks like a number), an error, or
// "=formula", with its stored result after "→". Before it, {percent} or {date} gives it a format.
func Book(namesAndCells ...string) ooxmltest.Parts {
	parts := ooxmltest.Parts{"_rels/.rels": Rels("officeDocument", Workbook), "xl/styles.xml": `<styleSheet ` + mainSpace + `>` +
		`<fonts><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts><fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>` +
		`<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="0" fontId="1"/></cellXfs></styleSheet>`}
	override := func(part, kind string) string {
		return `<Override PartName="/` + part + `" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.` + kind + `+xml"/>`
	}
	list, types, rels := "", override(Workbook, "sheet.main")+override("xl/styles.xml", "styles"), []string{}
	for i := 0; i < len(namesAndCells); i += 2 {
		n := i/2 + 1
		part := fmt.Sprintf("xl/worksheets/sheet%d.xml", n)
		list += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, html.EscapeString(namesAndCells[i]), n)
		types, rels, parts[part] = types+override(part, "worksheet"), append(rels, "worksheet", strings.TrimPrefix(part, "xl/")), sheet(namesAndCells[i+1])
	}
	parts[Workbook] = `<workbook ` + mainSpace + `><sheets>` + list + `</sheets></workbook>`
	parts["xl/_rels/workbook.xml.rels"] = Rels(append(rels, "styles", "styles.xml")...)
	parts["[Content_Types].xml"] = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>` + types + `</Types>`
	return parts
}

// Rels takes each relationship's type and then its target. Their ids count from rId1.
func Rels(typesAndTargets ...string) string {
	text := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	for i := 0; i < len(typesAndTargets); i += 2 {
		mode := map[bool]string{true: ` TargetMode="External"`}[strings.Contains(typesAndTargets[i+1], "://")]
		text += fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"%s/>`, i/2+1, relSpace, typesAndTargets[i], typesAndTargets[i+1], mode)
	}
	return text + `</Relationships>`
}

func sheet(cells string) string {
	var b strings.Builder
	b.WriteString(`<worksheet ` + mainSpace + `><sheetData>`)
	for row, line := range strings.Split(cells, "\n") {
		fmt.Fprintf(&b, `<row r="%d">`, row+1)
		for col, text := range strings.Split(line, "|") {
			text = strings.TrimSpace(text)
			if text != "" {
				fmt.Fprintf(&b, `<c r="%s"%s</c>`, formula.CellAt(row, col), cell(text))
			}
		}
		b.WriteString(`</row>`)
	}
	return b.String() + `</sheetData></worksheet>`
}

func cell(text string) string {
	style, code := "", ""
	for i, name := range []string{"{percent}", "{date}", "{bold}"} {
		if rest, ok := strings.CutPrefix(text, name); ok {
			text, style = rest, fmt.Sprintf(` s="%d"`, i+1)
		}
	}
	if rest, ok := strings.CutPrefix(text, "="); ok {
		code, text, _ = strings.Cut(rest, "→")
		code = "<f>" + html.EscapeString(code) + "</f>"
	}
	_, err := strconv.ParseFloat(text, 64)
	switch escaped := html.EscapeString(strings.TrimPrefix(text, "'")); {
	case text == "":
		return style + ">" + code
	case err == nil:
		return style + ">" + code + "<v>" + text + "</v>"
	case text[0] == '#':
		return style + ` t="e">` + code + "<v>" + text + "</v>"
	case code != "":
		return style + ` t="str">` + code + "<v>" + escaped + "</v>"
	default:
		space := map[bool]string{true: ` xml:space="preserve"`}[strings.TrimSpace(escaped) != escaped]
		return style + ` t="inlineStr"><is><t` + space + ">" + escaped + "</t></is>"
	}
}
