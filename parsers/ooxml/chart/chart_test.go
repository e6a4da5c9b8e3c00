package chart_test

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/ooxml/ooxmltest"
)

const sales = `<chartSpace xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><chart>` +
	`<title><tx><rich><a:p><a:r><a:t>Sales</a:t></a:r></a:p></rich></tx></title><plotArea>` +
	`<barChart><barDir val="col"/><grouping val="clustered"/><ser><idx val="0"/><order val="0"/><tx><v>North</v></tx>` +
	`<spPr><a:solidFill><a:srgbClr val="FF0000"/></a:solidFill></spPr><!--series-->` +
	`<cat><strRef><f>Data!A2:A3</f><strCache><pt idx="0"><v>May</v></pt><pt idx="1"><v>June</v></pt></strCache></strRef></cat>` +
	`<val><numRef><f>Data!B2:B3</f><numCache><ptCount val="2"/><pt idx="0"><v>305</v></pt><pt idx="1"><v>388</v></pt></numCache></numRef></val>` +
	`</ser><axId val="11"/><axId val="22"/></barChart><catAx><axId val="11"/><crossAx val="22"/></catAx>` +
	`<valAx><axId val="22"/><scaling><!--scale--></scaling><!--axis--><crossAx val="11"/></valAx></plotArea><!--chart--></chart></chartSpace>`

func read(t *testing.T, markup string, source chart.Source) *chart.Chart {
	t.Helper()
	parts := ooxmltest.Parts{ooxml.ContentTypesPart: "<Types/>", "word/document.xml": "<document/>", "word/charts/chart1.xml": markup}
	pkg, err := ooxml.Open(parts.Relate("_rels/.rels", "rId1", "officeDocument", "word/document.xml").Zip(t), ooxml.WordDocument)
	if err != nil {
		t.Fatal(err)
	}
	return chart.Read(account.NewFile(pkg, account.NewTable(drawingml.Rules, chart.Rules)), "word/charts/chart1.xml", drawingml.Palette{}, source)
}

func ownData(*account.Part, []chart.Range) *account.Rest { return nil }

func compare(t *testing.T, source chart.Source, edits ...string) string {
	t.Helper()
	before, after := read(t, sales, source), read(t, strings.NewReplacer(edits...).Replace(sales), source)
	told, left := chart.Compare(before, after, account.NewLedger(nil, nil))
	if source != nil {
		told = append(told, chart.CompareData(before, after)...)
	}
	var lines []string
	for _, d := range told {
		lines = append(lines, d.Detail)
	}
	if lines = append(lines, account.Describe(left.Findings)...); lines == nil && len(left.Traces) > 0 {
		return "a trace"
	}
	return strings.Join(lines, " / ")
}

func TestWhatAChartSeemsToSayIsPutInWords(t *testing.T) {
	for want, edit := range map[string][]string{
		"The chart's value axis start went from automatic to 300.":                     {"<!--scale-->", `<min val="3e2"/>`},
		"The chart's value axis scale went from linear to logarithmic, to base 10.":    {"<!--scale-->", `<logBase val="10"/>`},
		"The chart's value axis direction went from the usual one to reversed.":        {"<!--scale-->", `<orientation val="maxMin"/>`},
		"The chart's value axis went from shown to hidden.":                            {"<!--axis-->", `<delete/>`},
		"The chart's value axis unit went from none to millions.":                      {"<!--axis-->", `<dispUnits><builtInUnit val="millions"/></dispUnits>`},
		"The chart's title went from Sales to Orders.":                                 {"Sales", "Orders"},
		"The chart's type went from column to stacked column.":                         {"clustered", "stacked"},
		"The chart's legend went from not shown to shown.":                             {"<!--chart-->", "<legend/>"},
		"The chart's labels of “North” went from none to values.":                      {"<!--series-->", `<dLbls><showVal val="1"/></dLbls>`},
		"The chart's trend line of “North” went from none to exp.":                     {"<!--series-->", `<trendline><trendlineType val="exp"/></trendline>`},
		"The chart's colour of “North” went from red (#FF0000) to green (#00B050).":    {"FF0000", "00B050"},
		"The chart's typed label at June of “North” went from none to 410.":            {"<!--series-->", `<dLbls><dLbl><idx val="1"/><tx><rich><a:p><a:r><a:t>410</a:t></a:r></a:p></rich></tx></dLbl></dLbls>`},
		"North · June: 388 is now 390.":                                                {"388", "390"},
		"the shade of a colour changed":                                                {"FF0000", "F50505"},
		"a setting of a chart was added":                                               {"<!--axis-->", "<novel/>"},
		"the choice to draw hidden cells in a chart was added":                         {"<!--chart-->", `<plotVisOnly val="0"/>`},
		"The chart's colour of “North” at May went from red (#FF0000) to none.":        {"<!--series-->", `<dPt><idx val="0"/><spPr><a:noFill/></spPr></dPt>`},
		"The chart's entries left out of the legend went from none to 1. / " + showing: {"<!--chart-->", `<legend><legendEntry><idx val="0"/><delete val="1"/></legendEntry></legend>`},
	} {
		got := strings.Split(compare(t, ownData, edit...), " / ")
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.SplitSeq(want, " / "))) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const showing = "The chart's legend went from not shown to shown."

func TestHowAChartIsWrittenIsATrace(t *testing.T) {
	for _, edit := range [][]string{
		{`"11"`, `"7"`, `"22"`, `"8"`},
		{`<a:srgbClr val="FF0000"/>`, `<a:prstClr val="red"/>`},
		{"<!--scale-->", `<orientation val="minMax"/>`},
		{"<!--series-->", `<dLbls><showVal val="0"/></dLbls>`},
		{"388", "388.0000000000000001"},
	} {
		if got := compare(t, ownData, edit...); got != "a trace" {
			t.Errorf("%q: got %q", edit, got)
		}
	}
}

func TestAWorkbooksChartIsDrawnFromItsCells(t *testing.T) {
	if got := compare(t, nil, "388", "390"); got != "a trace" {
		t.Errorf("a stale copy: got %q", got)
	}
	const want = "The chart's values of “North” went from taken from cells to 305, 388."
	if got := compare(t, nil, "Data!B2", "[1]Data!B2"); got != want {
		t.Errorf("another file's cells: got %q", got)
	}
	var ranges []string
	for _, r := range read(t, sales, nil).Ranges {
		ranges = append(ranges, r.Role+" "+r.Formula)
	}
	if !slices.Equal(ranges, []string{"categories Data!A2:A3", "values Data!B2:B3"}) {
		t.Errorf("got %q", ranges)
	}
}

func TestADamagedChartIsUnseenWithTheCause(t *testing.T) {
	if got := compare(t, nil, "</chartSpace>", ""); !strings.Contains(got, "a part that cannot be read (a chart: ") {
		t.Errorf("got %q", got)
	}
}
