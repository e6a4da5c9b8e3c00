package xlsx

import (
	"fmt"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

func TestAChartsCopiesAreBroughtUpToDate(t *testing.T) {
	points := func(values ...string) (xml string) {
		for i, v := range values {
			xml += fmt.Sprintf(`<pt idx="%d"><v>%s</v></pt>`, i, v)
		}
		return xml
	}
	cache := func(kind, reference string, values ...string) string {
		return fmt.Sprintf(`<f>%s</f><%sCache><ptCount val="%d"/>%s</%[2]sCache>`, reference, kind, len(values), points(values...))
	}
	levels := func(inner string) string {
		return `<f>S!$A$1:$B$3</f><multiLvlStrCache><ptCount val="3"/><lvl>` + points("ink", inner, "cap") + `</lvl><lvl>` + points("N") + `</lvl></multiLvlStrCache>`
	}
	newer := func(v string) string {
		return `<numDim><f>_xlchart.v1.0</f><lvl ptCount="3"><pt idx="0">1</pt><pt idx="1">` + v + `</pt><pt idx="2">3</pt></lvl></numDim>`
	}
	for name, c := range map[string][2]string{
		"cells apart":       {cache("num", "(S!$C$2,S!$D$1)", "2", "6"), cache("num", "(S!$C$2,S!$D$1)", "7", "11")},
		"a name":            {cache("num", "[0]!Sold", "1", "2", "3"), cache("num", "[0]!Sold", "1", "7", "3")},
		"a hidden row":      {cache("num", "S!$C$1:$C$3", "2", "3"), cache("num", "S!$C$1:$C$3", "7", "3")},
		"a formatted label": {cache("str", "S!$E$1", "10%"), cache("str", "S!$E$1", "25%")},
		"levels of labels":  {levels("pen"), levels("mug")},
		"a newer chart":     {newer("2"), newer("7")},
		"a series' name":    {`<f>S!$B$2</f><v>pen</v>`, `<f>S!$B$2</f><v>mug</v>`},
		"cells worked out":  {cache("num", "[0]!Latest", "2"), `<f>[0]!Latest</f>`},
	} {
		data := xlsxtest.Book("S", "N|ink|1|=SUM(C1:C3)→6|{percent}0.1\n|pen|2\n|cap|3").Replace(t, xlsxtest.Sheet1, `<row r="1"`, `<row hidden="1" r="1"`).
			Replace(t, xlsxtest.Sheet1, "</worksheet>", `<drawing r:id="d"/></worksheet>`).
			Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><definedNames><definedName name="Sold">S!$C$1:$C$3</definedName>`+
				`<definedName name="Latest">OFFSET(S!$C$1,1,0)</definedName><definedName name="_xlchart.v1.0" hidden="1">S!$C$1:$C$3</definedName></definedNames>`).
			Relate(sheetRels, "d", "drawing", "../drawing.xml").Relate("xl/_rels/drawing.xml.rels", "c", "chart", "chart.xml").
			With("xl/drawing.xml", `<wsDr xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><absoluteAnchor><graphicFrame><graphic><graphicData><chart r:id="c"/></graphicData></graphic></graphicFrame></absoluteAnchor></wsDr>`).
			With("xl/chart.xml", "<chartSpace>"+c[0]+"</chartSpace>").Zip(t)
		if got := ooxmltest.Unzip(t, mustSetAll(t, data, "B2", "mug", "C2", "7", "E1", "0.25"))["xl/chart.xml"]; got != "<chartSpace>"+c[1]+"</chartSpace>" {
			t.Errorf("%s: %s", name, got)
		}
	}
}
