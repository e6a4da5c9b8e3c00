package chart

import (
	"strings"
	"sync"

	"docket/parsers/ooxml/account"
)

// The traces that only a reader gives.
var (
	// TraceCopy is for a chart that is drawn from its own workbook.
	TraceCopy = &account.Trace{
		Name:   "the charts' copies of cells",
		Reason: "A workbook's chart is drawn afresh from its cells when the file is opened, and the cells are compared themselves. A copy of cells that are gone, or are in another file, is compared.",
	}
	// TraceWorkbook is for a Source.
	TraceWorkbook = &account.Trace{
		Name:   "how a chart's workbook is laid out",
		Reason: "The cells that the chart names hold just what it shows, and the workbook's other content is compared. Its look is seen only while the data is edited.",
	}
	traceData = &account.Trace{
		Name:   "how a chart's data is written",
		Reason: "A number is the same at 15 digits, and a count of points that leaves none out adds nothing to them.",
	}
	traceIDs = &account.Trace{
		Name:   "internal ids",
		Reason: "Axes are known by what they measure, whatever numbers join them to the plots. Only programs that merge charts use the id of a series.",
		Paths:  "ext/uniqueId series/@uniqueId",
	}
)

var (
	kindChart   = &account.Kind{Name: "a setting of a chart", Integral: true}
	kindUnread  = &account.Kind{Name: "a chart"}
	kindNumbers = &account.Kind{Name: "the format of a chart's numbers", Weight: account.Look, Paths: "catAx|valAx|dateAx|serAx|axis|dLbls|dLbl|dataLabels|trendlineLbl/numFmt pt/@formatCode"}
	kindLook    = &account.Kind{Name: "a chart's formatting", Weight: account.Look, Paths: `
		chartSpace/style|roundedCorners|spPr|txPr|clrMapOvr|fmtOvrs >chartStyle|chartColorStyle
		chart/view3D|floor|sideWall|backWall|legend|title|autoTitleDeleted|showDLblsOverMax|pivotFmts|extLst plotArea/layout|spPr|dTable plotSurface
		` + plots + `/varyColors|gapWidth|gapDepth|overlap|shape|marker|dLbls|firstSliceAng|holeSize|scatterStyle|radarStyle|hiLowLines|dropLines|serLines|upDownBars|bubbleScale|bubble3D|smooth|secondPieSize
		ser/spPr|marker|dPt|dLbls|invertIfNegative|smooth|explosion|shape|bubble3D|pictureOptions trendline|errBars/spPr|noEndCap trendline/trendlineLbl|dispRSqr|dispEq
		series/spPr|dataPt|dataLabels|valueColors layoutPr/visibility|parentLabelLayout axis/tickLabels|catScaling|majorTickMarks
		` + axes + `/spPr|txPr|title|axPos|delete|majorGridlines|minorGridlines|majorTickMark|minorTickMark|tickLblPos|crosses|crossBetween|auto|lblAlgn|lblOffset|noMultiLvlLbl
		` + axes + `/majorUnit|minorUnit|tickLblSkip|tickMarkSkip|baseTimeUnit|majorTimeUnit|minorTimeUnit dispUnits/dispUnitsLbl`}
	kindBlanks = &account.Kind{Name: "how a chart draws empty cells", Weight: account.Look}
)

const (
	plots = "barChart|bar3DChart|lineChart|line3DChart|areaChart|area3DChart|pieChart|pie3DChart|doughnutChart|ofPieChart|scatterChart|bubbleChart|radarChart|stockChart|surfaceChart|surface3DChart"
	axes  = "catAx|valAx|dateAx|serAx|axis"
	// These switches are off when their element is absent.
	off = "date1904|overlay|showLegendKey|noMultiLvlLbl|bubble3D|autoUpdate"
)

// switches are the elements that are on if they have no value.
var switches = sync.OnceValue(func() []string {
	return strings.Split(off+"|delete|showVal|showPercent|showCatName|showSerName|showBubbleSize", "|")
})

// Rules account for what Read leaves. A table that has them needs drawingml.Rules too.
var Rules = account.Rules{
	Traces: []*account.Trace{TraceCopy, TraceWorkbook, traceData, traceIDs, {
		Name:   "its spelling marks",
		Reason: "This is the language of the program that last edited a chart.",
		Paths:  "chartSpace/lang",
	}},
	Kinds: []*account.Kind{
		kindLook, kindNumbers,
		{Name: "the choice to draw hidden cells in a chart", Integral: true, Paths: "chart/plotVisOnly"},
		{Name: "the order of a chart's series", Integral: true, Paths: "ser/order"},
		{Name: "a trend line or error bars", Integral: true, Paths: "ser/trendline|errBars"},
		{Name: "a shape or text drawn on a chart", Paths: "chartSpace/userShapes"},
		{Name: "a series that is filtered out of a chart", Paths: "ext/filteredBarSeries|filteredLineSeries|filteredAreaSeries|filteredPieSeries|filteredScatterSeries series/@hidden"},
		{Name: "a chart's labels that come from cells", Paths: "ext/datalabelsRange"},
		{Name: "the pivot table behind a chart", Paths: "chartSpace/pivotSource"},
		{Name: "how a chart is printed or protected", Weight: account.Setting, Paths: "chartSpace/printSettings|protection chartSpace/extLst"},
	},
	Off:       off + "/@val",
	Defaults:  map[string]string{"overlap|firstSliceAng|explosion/@val": "0", "gapWidth/@val": "150", "lblOffset/@val": "100", "lblAlgn/@val": "ctr", "chartSpace/style/@val": "2", "tickLblPos/@val": "nextTo"},
	Optional:  off + " overlap firstSliceAng explosion gapWidth lblOffset lblAlgn tickLblPos chartSpace/style plotArea|title|legend|dLbl/layout txPr txPr/p",
	Unordered: "chartSpace chart plotArea ser series legend dLbl rich " + plots + " " + axes,
}
