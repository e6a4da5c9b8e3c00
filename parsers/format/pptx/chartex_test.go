package pptx

import (
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

// waterfall has the data of charted's first series, and the same workbook behind it.
func waterfall(t *testing.T) ooxmltest.Parts {
	return charted(t, nil).Replace(t, "ppt/slides/_rels/slide1.xml.rels", `relationships/chart"`, `relationships/chartEx"`).With(chartPart,
		`<cx:chartSpace xmlns:cx="http://schemas.microsoft.com/office/drawing/2014/chartex" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">`+
			`<cx:chartData><cx:externalData r:id="rId1"/><cx:data id="0">`+
			`<cx:strDim type="cat"><cx:f>Data!$A$2:$A$4</cx:f><cx:lvl ptCount="3"><cx:pt idx="0">Q1</cx:pt><cx:pt idx="1">Q2</cx:pt><cx:pt idx="2">Q3</cx:pt></cx:lvl></cx:strDim>`+
			`<cx:numDim type="val"><cx:f>Data!$B$2:$B$4</cx:f><cx:lvl ptCount="3" formatCode="General"><cx:pt idx="0">305</cx:pt><cx:pt idx="1">388</cx:pt><cx:pt idx="2">412</cx:pt></cx:lvl></cx:numDim>`+
			`</cx:data></cx:chartData><cx:chart><cx:title><cx:tx><cx:txData><cx:v>Bridge</cx:v></cx:txData></cx:tx></cx:title><cx:plotArea><cx:plotAreaRegion>`+
			`<cx:series layoutId="waterfall"><cx:tx><cx:txData><cx:f>Data!$B$1</cx:f><cx:v>North</cx:v></cx:txData></cx:tx><cx:dataId val="0"/>`+
			`<cx:layoutPr><cx:subtotals><cx:idx val="0"/></cx:subtotals></cx:layoutPr></cx:series></cx:plotAreaRegion>`+
			`<cx:axis id="0"><cx:catScaling/></cx:axis><cx:axis id="1"><cx:valScaling/></cx:axis></cx:plotArea></cx:chart></cx:chartSpace>`)
}

func TestAChartFromOffice2016IsCompared(t *testing.T) {
	const mismatch = "a mismatch between a chart and its workbook was added (slide 1)"
	before := waterfall(t)
	expect(t, records(t, parse(t, before.Zip(t)), "slide:1/shape:100"), "slide:1/shape:100 Bridge\n | North\nQ1 | 305\nQ2 | 388\nQ3 | 412")
	for edit, want := range map[[2]string][]string{
		{">412<", ">431<"}:                                 {`change chart slide:1/shape:100 "412">"431"`, mismatch},
		{">Q2<", ">Mid<"}:                                  {`change category slide:1/shape:100 "Q2">"Mid"`, mismatch},
		{"Bridge", "Walk"}:                                 {`change chart slide:1/shape:100 "Bridge">"Walk"`},
		{`idx val="0"`, `idx val="2"`}:                     {`change chart slide:1/shape:100 "Q1">"Q3"`},
		{"<cx:valScaling/>", `<cx:valScaling min="300"/>`}: {`add chart slide:1/shape:100 "">"300"`},
		{"waterfall", "funnel"}:                            {`change chart slide:1/shape:100 "waterfall">"funnel"`},
	} {
		expect(t, compareParts(t, before, before.Replace(t, chartPart, edit[0], edit[1])), want...)
	}
}

func TestATreemapHasLabelsOfSeveralLevels(t *testing.T) {
	treemap := waterfall(t).Replace(t, chartPart, "waterfall", "treemap").
		Replace(t, chartPart, "</cx:strDim>", `<cx:lvl ptCount="3"><cx:pt idx="0">H1</cx:pt><cx:pt idx="1">H1</cx:pt><cx:pt idx="2">H2</cx:pt></cx:lvl></cx:strDim>`)
	expect(t, records(t, parse(t, treemap.Zip(t)), "slide:1/shape:100"), "slide:1/shape:100 Bridge\n | North\nH1 Q1 | 305\nH1 Q2 | 388\nH2 Q3 | 412")
}

func TestNoEditOfAChartFromOffice2016IsSilent(t *testing.T) { mutate(t, waterfall(t), 3, 100) }
