package chart

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/ooxml"
)

// A Draft is a chart to be written. It takes its colours and fonts from the file's theme.
type Draft struct {
	// Type is "column", "bar", "line", "pie" or "area". "" is a column chart.
	Type, Title string
	Categories  Cells
	Series      []DraftSeries
	// TextSize is in points.
	TextSize int
	// Workbook is the id of the relationship to an embedded workbook, or "".
	Workbook string
	// Strict is set for a file in the Strict namespaces.
	Strict bool
}

// A DraftSeries is one series of a Draft.
type DraftSeries struct{ Name, Values Cells }

// Cells are a range with the chart's copy of its values. With no Formula they are the values alone.
type Cells struct {
	Formula string
	// Values are numbers if Format, their number format, is set. "" is a gap.
	Values []string
	Format string
}

// XML is the content of an element such as c:cat or c:val. prefix is as in "c:".
func (c Cells) XML(prefix string) string {
	var b strings.Builder
	kind := "str"
	if c.Format != "" {
		kind = "num"
		fmt.Fprintf(&b, "<%[1]sformatCode>%[2]s</%[1]sformatCode>", prefix, ooxml.Escape(c.Format))
	}
	fmt.Fprintf(&b, `<%sptCount val="%d"/>`, prefix, len(c.Values))
	for i, v := range c.Values {
		if v != "" {
			fmt.Fprintf(&b, `<%[1]spt idx="%[2]d"><%[1]sv>%[3]s</%[1]sv></%[1]spt>`, prefix, i, ooxml.Escape(v))
		}
	}
	if c.Formula == "" {
		return fmt.Sprintf("<%[1]sLit>%[2]s</%[1]sLit>", prefix+kind, b.String())
	}
	return fmt.Sprintf("<%[1]sRef><%[2]sf>%[3]s</%[2]sf><%[1]sCache>%[4]s</%[1]sCache></%[1]sRef>", prefix+kind, prefix, ooxml.Escape(c.Formula), b.String())
}

// NameXML is XML for the c:tx of a series.
func (c Cells) NameXML(prefix string) string {
	if c.Format = ""; c.Formula != "" {
		return c.XML(prefix)
	}
	return fmt.Sprintf("<%[1]sv>%[2]s</%[1]sv>", prefix, ooxml.Escape(strings.Join(c.Values, " ")))
}

// Accent is the theme's colour for a series or a point, as an element with the prefix "a:". After six they come darker, then lighter.
func Accent(index int) string {
	const accents = 6
	shade := [...]string{"", `<a:lumMod val="60000"/>`, `<a:lumMod val="60000"/><a:lumOff val="40000"/>`}[index/accents%3]
	return fmt.Sprintf(`<a:schemeClr val="accent%d">%s</a:schemeClr>`, index%accents+1, shade)
}

// TitleXML is a c:title, with the prefixes "c:" and "a:".
func TitleXML(title string) string {
	var lines strings.Builder
	for line := range strings.SplitSeq(title, "\n") {
		lines.WriteString(`<a:p><a:r><a:t>` + ooxml.Escape(line) + `</a:t></a:r></a:p>`)
	}
	return `<c:title><c:tx><c:rich><a:bodyPr/>` + lines.String() + `</c:rich></c:tx><c:overlay val="0"/></c:title>`
}

// XML is the chart's part.
func (d Draft) XML() []byte {
	spaces := strings.NewReplacer("#", "http://schemas.openxmlformats.org/", "@", "2006/")
	if d.Strict {
		spaces = strings.NewReplacer("#", "http://purl.oclc.org/ooxml/", "@", "")
	}
	title, legend, book := `<c:autoTitleDeleted val="1"/>`, "", ""
	if d.Title != "" {
		title = TitleXML(d.Title) + `<c:autoTitleDeleted val="0"/>`
	}
	if len(d.Series) > 1 || d.Type == "pie" {
		legend = `<c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>`
	}
	ground := `<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>`
	if d.Workbook != "" {
		book, ground = `<c:externalData r:id="`+d.Workbook+`"><c:autoUpdate val="0"/></c:externalData>`, `<a:noFill/><a:ln><a:noFill/></a:ln>`
	}
	text := fmt.Sprintf(`<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="%d"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:defRPr></a:pPr></a:p></c:txPr>`, 100*cmp.Or(d.TextSize, 10))
	return []byte(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n" +
		spaces.Replace(`<c:chartSpace xmlns:c="#drawingml/@chart" xmlns:a="#drawingml/@main" xmlns:r="#officeDocument/@relationships">`) +
		`<c:roundedCorners val="0"/><c:chart>` + title + `<c:plotArea><c:layout/>` + d.plot() + `<c:spPr><a:noFill/></c:spPr></c:plotArea>` + legend +
		`<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr>` + ground + `</c:spPr>` + text + book + `</c:chartSpace>`)
}

func (d Draft) plot() string {
	const axisIDs, plain = `<c:axId val="1"/><c:axId val="2"/>`, `<c:varyColors val="0"/>`
	switch d.Type {
	case "pie":
		return `<c:pieChart><c:varyColors val="1"/>` + d.series() + `<c:firstSliceAng val="0"/></c:pieChart>`
	case "line":
		return `<c:lineChart><c:grouping val="standard"/>` + plain + d.series() + `<c:marker val="1"/>` + axisIDs + `</c:lineChart>` + d.axes()
	case "area":
		return `<c:areaChart><c:grouping val="standard"/>` + plain + d.series() + axisIDs + `</c:areaChart>` + d.axes()
	}
	direction := "col"
	if d.Type == "bar" {
		direction = "bar"
	}
	return `<c:barChart><c:barDir val="` + direction + `"/><c:grouping val="clustered"/>` + plain + d.series() + `<c:gapWidth val="80"/>` + axisIDs + `</c:barChart>` + d.axes()
}

func (d Draft) series() string {
	fill := func(index int) string { return `<a:solidFill>` + Accent(index) + `</a:solidFill>` }
	var b strings.Builder
	for i, s := range d.Series {
		look, end := `<c:spPr>`+fill(i)+`</c:spPr>`, ""
		switch d.Type {
		case "pie":
			look = ""
			for k := range s.Values.Values {
				look += fmt.Sprintf(`<c:dPt><c:idx val="%d"/><c:bubble3D val="0"/><c:spPr>%s</c:spPr></c:dPt>`, k, fill(k))
			}
		case "line":
			look, end = `<c:spPr><a:ln w="28575" cap="rnd">`+fill(i)+`</a:ln></c:spPr><c:marker><c:symbol val="none"/></c:marker>`, `<c:smooth val="0"/>`
		case "area":
		default:
			look += `<c:invertIfNegative val="0"/>`
		}
		s.Values.Format = cmp.Or(s.Values.Format, "General")
		fmt.Fprintf(&b, `<c:ser><c:idx val="%[1]d"/><c:order val="%[1]d"/><c:tx>%s</c:tx>%s<c:cat>%s</c:cat><c:val>%s</c:val>%s</c:ser>`,
			i, s.Name.NameXML("c:"), look, d.Categories.XML("c:"), s.Values.XML("c:"), end)
	}
	return b.String()
}

func (d Draft) axes() string {
	const faint = `<c:spPr><a:ln w="9525"><a:solidFill><a:schemeClr val="bg1"><a:lumMod val="85000"/></a:schemeClr></a:solidFill></a:ln></c:spPr>`
	axis := func(name string, id int, order, side, grid, format, line, crosses, end string) string {
		return fmt.Sprintf(`<c:%[1]s><c:axId val="%[2]d"/><c:scaling><c:orientation val="%[3]s"/></c:scaling><c:delete val="0"/><c:axPos val="%[4]s"/>%[5]s`+
			`<c:numFmt formatCode="%[6]s" sourceLinked="1"/><c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="%[11]s"/>%[7]s`+
			`<c:crossAx val="%[8]d"/><c:crosses val="%[9]s"/>%[10]s</c:%[1]s>`,
			name, id, order, side, grid, ooxml.Escape(cmp.Or(format, "General")), line, 3-id, crosses, end, [...]string{"low", "nextTo"}[id-1])
	}
	order, sides, crosses, between := "minMax", [2]string{"b", "l"}, "autoZero", "between"
	switch d.Type {
	case "bar": // The first category is at the top, as in its table.
		order, sides, crosses = "maxMin", [2]string{"l", "b"}, "max"
	case "area":
		between = "midCat"
	}
	return axis("catAx", 1, order, sides[0], "", d.Categories.Format, faint, "autoZero", "") +
		axis("valAx", 2, "minMax", sides[1], `<c:majorGridlines>`+faint+`</c:majorGridlines>`, d.Series[0].Values.Format,
			`<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>`, crosses, `<c:crossBetween val="`+between+`"/>`)
}
