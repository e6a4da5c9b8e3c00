package pptxwrite

import (
	"fmt"
	"strconv"
	"strings"
)

// A Chart is a column or a line chart. It is written with the workbook that
// PowerPoint opens to edit its data.
type Chart struct {
	Title      string
	Lines      bool
	Categories []string
	// Series are 25 at most.
	Series []Series
}

// A Series has a value for each category.
type Series struct {
	Name   string
	Values []float64
}

const (
	chartSpace = `xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"`
	sheetSpace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
)

// chartFrame refers to the slide's second relationship.
func chartFrame(place box) string {
	return fmt.Sprintf(`<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="%d" name="Chart"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>%s</p:xfrm>`+
		`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:chart %s r:id="rId2"/></a:graphicData></a:graphic></p:graphicFrame>`,
		ChartID, place.xml("off", "ext"), chartSpace)
}

// parts returns the chart, then its workbook.
func (c *Chart) parts(slide int) []part {
	book := part{name: fmt.Sprintf("ppt/embeddings/chart%d.xlsx", slide), kind: "spreadsheetml.sheet", content: string(c.workbook())}
	return []part{{fmt.Sprintf("ppt/charts/chart%d.xml", slide), "drawingml.chart", c.xml(), []rel{{"package", book.name}}}, book}
}

func (s Series) texts() []string {
	texts := make([]string, len(s.Values))
	for i, v := range s.Values {
		texts[i] = strconv.FormatFloat(v, 'f', -1, 64)
	}
	return texts
}

// reference writes a copy of the cells in a column from some row down. Kind is "str" or "num".
func reference(kind string, column, row int, values []string) string {
	var b strings.Builder
	for i, v := range values {
		fmt.Fprintf(&b, `<c:pt idx="%d"><c:v>%s</c:v></c:pt>`, i, escape(v))
	}
	return fmt.Sprintf(`<c:%[1]sRef><c:f>Data!$%[2]c$%[3]d:$%[2]c$%[4]d</c:f><c:%[1]sCache><c:ptCount val="%[5]d"/>%[6]s</c:%[1]sCache></c:%[1]sRef>`,
		kind, 'A'+column, row, row+max(len(values), 1)-1, len(values), b.String())
}

func (c *Chart) plot() string {
	const accents = 6
	const axes = `<c:axId val="1"/><c:axId val="2"/>`
	const labels = `<c:dLbls><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/></c:dLbls>`
	var b strings.Builder
	for i, s := range c.Series {
		colour := fill(fmt.Sprint("accent", i%accents+1))
		look, end := `<c:spPr>`+colour+`</c:spPr><c:invertIfNegative val="0"/>`, ""
		if c.Lines {
			look, end = `<c:spPr><a:ln w="28575">`+colour+`</a:ln></c:spPr><c:marker><c:symbol val="none"/></c:marker>`, `<c:smooth val="0"/>`
		}
		fmt.Fprintf(&b, `<c:ser><c:idx val="%[1]d"/><c:order val="%[1]d"/><c:tx>%s</c:tx>%s<c:cat>%s</c:cat><c:val>%s</c:val>%s</c:ser>`,
			i, reference("str", i+1, 1, []string{s.Name}), look, reference("str", 0, 2, c.Categories), reference("num", i+1, 2, s.texts()), end)
	}
	if c.Lines {
		return `<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>` + b.String() + labels + `<c:marker val="1"/>` + axes + `</c:lineChart>`
	}
	return `<c:barChart><c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>` + b.String() + labels + `<c:gapWidth val="60"/>` + axes + `</c:barChart>`
}

func (c *Chart) xml() string {
	axis := func(name string, id, hidden int, side, end string) string {
		return fmt.Sprintf(`<c:%[1]s><c:axId val="%[2]d"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="%[3]d"/><c:axPos val="%[4]s"/>`+
			`<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/><c:crossAx val="%[5]d"/><c:crosses val="autoZero"/>%[6]s</c:%[1]s>`,
			name, id, hidden, side, 3-id, end)
	}
	title, legend := `<c:autoTitleDeleted val="1"/>`, ""
	if c.Title != "" {
		title = `<c:title><c:tx><c:rich>` + inherited + paragraph(c.Title, "", `<a:rPr sz="1600" b="1"/>`) + `</c:rich></c:tx><c:overlay val="0"/></c:title><c:autoTitleDeleted val="0"/>`
	}
	if len(c.Series) > 1 {
		legend = `<c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>`
	}
	return `<c:chartSpace ` + chartSpace + ` ` + drawingSpace + ` xmlns:r="` + relBase + `"><c:roundedCorners val="0"/><c:chart>` + title + `<c:plotArea><c:layout/>` + c.plot() +
		axis("catAx", 1, 0, "b", "") + axis("valAx", 2, 1, "l", `<c:crossBetween val="between"/>`) + `</c:plotArea>` + legend + `<c:plotVisOnly val="1"/></c:chart>` +
		`<c:txPr>` + inherited + `<a:p><a:pPr><a:defRPr sz="1400"/></a:pPr></a:p></c:txPr><c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>`
}

func (c *Chart) workbook() []byte {
	const main, sheet = "xl/workbook.xml", "xl/worksheets/sheet1.xml"
	var b strings.Builder
	words := func(column, row int, text string) {
		fmt.Fprintf(&b, `<c r="%c%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, 'A'+column, row, escape(text))
	}
	b.WriteString(`<row r="1">`)
	for i, s := range c.Series {
		words(i+1, 1, s.Name)
	}
	for k, category := range c.Categories {
		fmt.Fprintf(&b, `</row><row r="%d">`, k+2)
		words(0, k+2, category)
		for i, s := range c.Series {
			if k < len(s.Values) {
				fmt.Fprintf(&b, `<c r="%c%d"><v>%s</v></c>`, 'B'+i, k+2, strconv.FormatFloat(s.Values[k], 'f', -1, 64))
			}
		}
	}
	return pack([]part{
		{main, "spreadsheetml.sheet.main", `<workbook ` + sheetSpace + ` xmlns:r="` + relBase + `"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>`,
			[]rel{{"worksheet", sheet}}},
		{sheet, "spreadsheetml.worksheet", `<worksheet ` + sheetSpace + `><sheetData>` + b.String() + `</row></sheetData></worksheet>`, nil},
	})
}
