package pptxwrite

import (
	"fmt"
	"strings"
)

// Lengths are in points.
const (
	point        = 12700 // in the file's own unit
	slideWidth   = 960
	slideHeight  = 540
	margin       = 60
	contentWidth = slideWidth - 2*margin
	contentTop   = 130
	contentEnd   = 485
	gap          = 20
	figureHeight = 120
	rowHeight    = 38
)

type box struct{ x, y, width, height int }

// xml writes the box as two elements with the given names.
func (b box) xml(offset, extent string) string {
	return fmt.Sprintf(`<a:%s x="%d" y="%d"/><a:%s cx="%d" cy="%d"/>`, offset, b.x*point, b.y*point, extent, b.width*point, b.height*point)
}

func (b box) rectangle() string {
	return `<a:xfrm>` + b.xml("off", "ext") + `</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`
}

func fill(colour string) string {
	return `<a:solidFill><a:schemeClr val="` + colour + `"/></a:solidFill>`
}

func shapeTree(shapes string) string {
	return `<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>` + shapes + `</p:spTree>`
}

const (
	inherited       = `<a:bodyPr/><a:lstStyle/>`
	inheritedColour = `<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>`
)

func placeholder(id int, name, role, place, body string) string {
	if body != "" {
		body = `<p:txBody>` + body + `</p:txBody>`
	}
	return fmt.Sprintf(`<p:sp><p:nvSpPr><p:cNvPr id="%d" name="%s"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph %s/></p:nvPr></p:nvSpPr>`+
		`<p:spPr>%s</p:spPr>%s</p:sp>`, id, name, role, place, body)
}

// paragraph takes the XML of its own properties and of its run's.
func paragraph(text, properties, runProperties string) string {
	if text == "" {
		return `<a:p>` + properties + strings.ReplaceAll(runProperties, "a:rPr", "a:endParaRPr") + `</a:p>`
	}
	var runs []string
	for line := range strings.SplitSeq(text, "\n") {
		runs = append(runs, `<a:r>`+runProperties+`<a:t>`+escape(line)+`</a:t></a:r>`)
	}
	return `<a:p>` + properties + strings.Join(runs, `<a:br>`+runProperties+`</a:br>`) + `</a:p>`
}

func plain(text string) string { return paragraph(text, "", "") }

func slideNumber(text string) string {
	return `<a:p><a:fld id="{5D0C4E7A-3B1F-4C62-9A84-7E21F6D3B905}" type="slidenum"><a:t>` + text + `</a:t></a:fld></a:p>`
}

func (s Slide) xml(number int, footer string) string {
	var shapes string
	if s.Subtitle != "" {
		shapes = placeholder(TitleID, "Title", `type="ctrTitle"`, "", inherited+plain(s.Title)) +
			placeholder(BodyID, "Subtitle", `type="subTitle" idx="1"`, "", inherited+plain(s.Subtitle))
	} else {
		shapes = placeholder(TitleID, "Title", `type="title"`, "", inherited+plain(s.Title)) + s.content()
		if footer != "" {
			shapes += placeholder(FooterID, "Footer", `type="ftr" idx="10"`, "", inherited+plain(footer))
		}
		shapes += placeholder(NumberID, "Slide number", `type="sldNum" idx="11"`, "", inherited+slideNumber(fmt.Sprint(number)))
	}
	show := ""
	if s.Hidden {
		show = ` show="0"`
	}
	return `<p:sld ` + spaces + show + `><p:cSld>` + shapeTree(shapes) + `</p:cSld>` + inheritedColour + `</p:sld>`
}

func (s Slide) content() string {
	var b strings.Builder
	top, width := contentTop, contentWidth
	if len(s.Figures) > 0 {
		b.WriteString(figures(s.Figures, top))
		top += figureHeight + gap
	}
	chart := box{margin, top, contentWidth, contentEnd - top}
	if s.Chart != nil && len(s.Table)+len(s.Bullets) > 0 {
		width = (contentWidth - gap) / 2
		chart.x, chart.width = margin+width+gap, width
	}
	if len(s.Table) > 0 {
		b.WriteString(table(s.Table, top, width))
		top += len(s.Table)*rowHeight + gap
	}
	if len(s.Bullets) > 0 {
		place := ""
		if top != contentTop || width != contentWidth {
			place = box{margin, top, width, max(contentEnd-top, rowHeight)}.rectangle()
		}
		b.WriteString(placeholder(BodyID, "Content", `idx="1"`, place, inherited+bullets(s.Bullets)))
	}
	if s.Chart != nil {
		b.WriteString(chartFrame(chart))
	}
	return b.String()
}

func bullets(lines []string) string {
	const deepest = 8
	var b strings.Builder
	for _, line := range lines {
		text, properties := strings.TrimLeft(line, "\t"), ""
		if level := len(line) - len(text); level > 0 {
			properties = fmt.Sprintf(`<a:pPr lvl="%d"/>`, min(level, deepest))
		}
		b.WriteString(paragraph(text, properties, ""))
	}
	return b.String()
}

func figures(list []Figure, top int) string {
	const centred = `<a:pPr algn="ctr"/>`
	var b strings.Builder
	whole := box{margin, top, contentWidth, figureHeight}
	fmt.Fprintf(&b, `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="%d" name="Key figures"/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr><a:xfrm>%s%s</a:xfrm></p:grpSpPr>`,
		GroupID, whole.xml("off", "ext"), whole.xml("chOff", "chExt"))
	step := (contentWidth + gap) / len(list)
	for i, f := range list {
		fmt.Fprintf(&b, `<p:sp><p:nvSpPr><p:cNvPr id="%d" name="Figure %d"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>%s%s</p:spPr>`+
			`<p:txBody><a:bodyPr anchor="ctr"/><a:lstStyle/>%s%s</p:txBody></p:sp>`,
			FirstFigureID+i, i+1, box{margin + i*step, top, max(step-gap, 1), figureHeight}.rectangle(), fill("bg2"),
			paragraph(f.Value, centred, `<a:rPr sz="4000" b="1">`+fill("accent1")+`</a:rPr>`),
			paragraph(f.Label, centred, `<a:rPr sz="1600">`+fill("tx1")+`</a:rPr>`))
	}
	return b.String() + `</p:grpSp>`
}

func table(rows [][]string, top, width int) string {
	columns := 1
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="%d" name="Table"/><p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>`+
		`<p:xfrm>%s</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr firstRow="1"/><a:tblGrid>%s</a:tblGrid>`,
		TableID, box{margin, top, width, len(rows) * rowHeight}.xml("off", "ext"),
		strings.Repeat(fmt.Sprintf(`<a:gridCol w="%d"/>`, width*point/columns), columns))
	for r, row := range rows {
		fmt.Fprintf(&b, `<a:tr h="%d">`, rowHeight*point)
		for c := range columns {
			text := ""
			if c < len(row) {
				text = row[c]
			}
			b.WriteString(cell(text, r == 0, figureColumn(rows, c)))
		}
		b.WriteString(`</a:tr>`)
	}
	return b.String() + `</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`
}

// figureColumn reports whether a column is set to the right, as numbers are.
func figureColumn(rows [][]string, c int) bool {
	return c > 0 && len(rows) > 1 && c < len(rows[1]) && strings.ContainsAny(rows[1][c], "0123456789")
}

func cell(text string, header, right bool) string {
	properties, run, paper := "", `<a:rPr sz="1800">`+fill("tx1")+`</a:rPr>`, `<a:noFill/>`
	if header {
		run, paper = `<a:rPr sz="1800" b="1">`+fill("bg1")+`</a:rPr>`, fill("tx2")
	}
	if right {
		properties = `<a:pPr algn="r"/>`
	}
	rule := `<a:solidFill><a:schemeClr val="bg2"><a:lumMod val="85000"/></a:schemeClr></a:solidFill>`
	return `<a:tc><a:txBody>` + inherited + paragraph(text, properties, run) + `</a:txBody><a:tcPr marL="152400" marR="152400" anchor="ctr">` +
		`<a:lnL><a:noFill/></a:lnL><a:lnR><a:noFill/></a:lnR><a:lnT w="12700">` + rule + `</a:lnT><a:lnB w="12700">` + rule + `</a:lnB>` + paper + `</a:tcPr></a:tc>`
}

func notesXML(notes string) string {
	var text strings.Builder
	for line := range strings.SplitSeq(notes, "\n") {
		text.WriteString(plain(line))
	}
	return `<p:notes ` + spaces + `><p:cSld>` + shapeTree(placeholder(2, "Slide image", `type="sldImg"`, "", "")+
		placeholder(3, "Notes", `type="body" idx="1"`, "", inherited+text.String())) + `</p:cSld>` + inheritedColour + `</p:notes>`
}
