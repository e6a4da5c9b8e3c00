package pptx

import (
	"slices"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
)

const (
	chartPart = "ppt/charts/chart1.xml"
	bookPart  = "ppt/embeddings/chart1.xlsx"
)

func charted(t testing.TB, edit func(*pptxwrite.Chart)) ooxmltest.Parts {
	chart := &pptxwrite.Chart{Title: "Sales", Categories: []string{"Q1", "Q2", "Q3"},
		Series: []pptxwrite.Series{{Name: "North", Values: []float64{305, 388, 412}}, {Name: "South", Values: []float64{90, 0.1, -7}}}}
	if edit != nil {
		edit(chart)
	}
	return ooxmltest.Unzip(t, pptxwrite.Deck{Slides: slides{{Title: "Results", Chart: chart}}}.Bytes())
}

func TestChartRecords(t *testing.T) {
	expect(t, records(t, parse(t, charted(t, nil).Zip(t)), "slide:1/shape:100"),
		"slide:1/shape:100 Sales\n | North | South\nQ1 | 305 | 90\nQ2 | 388 | 0.1\nQ3 | 412 | -7")
}

func TestChartData(t *testing.T) {
	const reformatted = "a chart's formatting changed (slide 1)"
	for name, c := range map[string]struct {
		edit func(*pptxwrite.Chart)
		want []string
	}{
		"value":    {func(c *pptxwrite.Chart) { c.Series[0].Values[2] = 431 }, []string{`change chart slide:1/shape:100 "412">"431"`}},
		"tiny":     {func(c *pptxwrite.Chart) { c.Series[0].Values[2] = 412.000001 }, []string{`change chart slide:1/shape:100 "412">"412.000001"`}},
		"title":    {func(c *pptxwrite.Chart) { c.Title = "Orders" }, []string{`change chart slide:1/shape:100 "Sales">"Orders"`}},
		"series":   {func(c *pptxwrite.Chart) { c.Series[1].Name = "West" }, []string{`change series slide:1/shape:100 "South">"West"`}},
		"category": {func(c *pptxwrite.Chart) { c.Categories[0] = "Start" }, []string{`change category slide:1/shape:100 "Q1">"Start"`}},
		"type":     {func(c *pptxwrite.Chart) { c.Lines = true }, []string{`change chart slide:1/shape:100 "column">"line"`, "the look changed: a chart's formatting (slide 1) and outlines (slide 1)"}},
		"category put first": {func(c *pptxwrite.Chart) {
			c.Categories = slices.Insert(c.Categories, 0, "Q4")
			c.Series[0].Values, c.Series[1].Values = slices.Insert(c.Series[0].Values, 0, 280), slices.Insert(c.Series[1].Values, 0, 5)
		}, []string{`add category slide:1/shape:100 "">"Q4 | 280 | 5"`}},
		"series removed": {func(c *pptxwrite.Chart) { c.Series = c.Series[1:] },
			[]string{`remove chart slide:1/shape:100 "shown">""`, `change chart slide:1/shape:100 "orange (#F0A636)">"dark blue (#0F7B8A)"`,
				`remove series slide:1/shape:100 "North | 305 | 388 | 412">""`, reformatted}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, compareParts(t, charted(t, nil), charted(t, c.edit)), c.want...) })
	}
}

func TestAChartsAxisCannotMoveUnnoticed(t *testing.T) {
	before := charted(t, nil)
	const axis = `<c:valAx><c:axId val="2"/><c:scaling>`
	expect(t, compareParts(t, before, before.Replace(t, chartPart, axis, axis+`<c:min val="300"/>`)), `add chart slide:1/shape:100 "">"300"`)
}

func TestAChartAndItsWorkbookMustAgree(t *testing.T) {
	before, after := charted(t, nil), charted(t, func(c *pptxwrite.Chart) { c.Series[0].Values[2] = 431 })
	const mismatch = "a mismatch between a chart and its workbook was added (slide 1)"
	expect(t, compareParts(t, before, before.With(chartPart, after[chartPart])), `change chart slide:1/shape:100 "412">"431"`, mismatch)
	if got := compareParts(t, before, before.With(bookPart, after[bookPart])); !slices.Contains(got, mismatch) {
		t.Errorf("got %q", got)
	}
}

func TestADamagedChartLeavesTheDeckReadable(t *testing.T) {
	before := charted(t, nil)
	for _, part := range []string{chartPart, bookPart} {
		after := before.With(part, before[part][:200])
		expect(t, records(t, parse(t, after.Zip(t)), "slide:1/shape:2"), "slide:1/shape:2 Results")
		if got := compareParts(t, before, after); len(got) == 0 || got[0] == resaved {
			t.Errorf("%s: got %q", part, got)
		}
	}
}

func TestNoEditOfAChartIsSilent(t *testing.T) { mutate(t, charted(t, nil), 2, 100) }
