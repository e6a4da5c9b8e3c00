package docx

import (
	"slices"
	"strings"
	"testing"

	"docket/parsers/hidden"
	"docket/parsers/shape/blocks"
)

func TestWhyTextIsHidden(t *testing.T) {
	const white, fee = `<w:color w:val="FFFFFF"/>`, "Fee"
	inRow := func(tblPr, trPr, cells string) string {
		return "<w:tbl><w:tblPr>" + tblPr + "</w:tblPr><w:tr><w:trPr>" + trPr + "</w:trPr>" + cells + "</w:tr></w:tbl>"
	}
	whiteCell := "<w:tc>" + para(looking(white, fee)) + "</w:tc>"
	for name, c := range map[string]struct {
		xml  string
		want hidden.Reason
	}{
		"nearly white":                 {para(looking(`<w:color w:val="F8F8F8"/>`, fee)), hidden.Faint},
		"on its paragraph's colour":    {styledPara(`<w:shd w:fill="003366"/>`, looking(`<w:color w:val="003468"/>`, fee)), hidden.Faint},
		"automatic on black":           {styledPara(`<w:shd w:fill="000000"/>`, run(fee)), ""},
		"under a black highlight":      {para(looking(`<w:highlight w:val="black"/>`, fee)), hidden.Faint},
		"white in a pale cell":         {inRow("", "", `<w:tc><w:tcPr><w:shd w:fill="FAFAFA"/></w:tcPr>`+para(looking(white, fee))+"</w:tc>"), hidden.Faint},
		"white in a style's dark row":  {inRow(`<w:tblStyle w:val="Dark"/>`, "", whiteCell), ""},
		"white once that row is plain": {inRow(`<w:tblStyle w:val="Dark"/><w:tblLook w:firstRow="0"/>`, "", whiteCell), hidden.Faint},
		"small":                        {para(looking(`<w:sz w:val="6"/>`, fee)), hidden.Small},
		"squeezed":                     {para(looking(`<w:w w:val="5"/>`, fee)), hidden.Narrow},
		"in a row with no height":      {inRow("", `<w:trHeight w:val="20" w:hRule="exact"/>`, cell("", fee)), hidden.Narrow},
		"in a line with no height":     {styledPara(`<w:spacing w:line="20" w:lineRule="exact"/>`, run(fee)), hidden.Narrow},
		"indented off the page":        {styledPara(`<w:ind w:left="-9000"/>`, run(fee)), hidden.OffPage},
		"in the margin":                {styledPara(`<w:ind w:left="-700"/>`, run(fee)), ""},
		"in a box off the page":        {para(floating{preset: "rect", x: 900, w: 90, h: 40, text: para(run(fee))}.String()), hidden.OffPage},
		"in a box of its colour":       {para(floating{preset: "rect", fill: "FFFFFF", w: 90, h: 40, text: para(looking(white, fee))}.String()), hidden.Faint},
		"under a box":                  {para(floating{preset: "rect", fill: "FFFFFF", w: 400, h: 60}.String()) + para(run(fee)), hidden.Covered},
		"under a frame":                {para(floating{preset: "rect", w: 400, h: 60}.String()) + para(run(fee)), ""},
		"beside a box":                 {para(floating{preset: "rect", fill: "FFFFFF", x: 200, w: 200, h: 60}.String()) + para(run(fee)), ""},
		"white on a dark shape":        {para(floating{preset: "rect", fill: "002060", w: 400, h: 60, behind: true}.String() + looking(white, fee)), ""},
		"black on a black shape":       {para(floating{preset: "rect", fill: "000000", w: 400, h: 60, behind: true}.String() + run(fee)), hidden.Faint},
		"under a merged cell":          {"<w:tbl><w:tr>" + cell(`<w:vMerge w:val="restart"/>`, "a") + "</w:tr><w:tr>" + cell("<w:vMerge/>", fee) + "</w:tr></w:tbl>", underMerge},
	} {
		parts := withStyles(t, body(t, c.xml), `<w:style w:type="table" w:styleId="Dark"><w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:fill="002060"/></w:tcPr></w:tblStylePr></w:style>`)
		d, got := read(t, parts.Zip(t)), hidden.Reason("not found")
		for _, top := range d.Blocks() {
			top.Walk(func(b *blocks.Block) bool {
				if b.Text == fee {
					got = hidden.Reason(b.Runs[0].Mark.Hidden)
				}
				return true
			})
		}
		all, _ := d.Select("")
		labelled := false
		for r := range all.Records {
			labelled = labelled || slices.Contains(r.Labels, hidden.Label)
		}
		if got != c.want || labelled != (c.want != "") {
			t.Errorf("%s: got %q, labelled %v, want %q", name, got, labelled, c.want)
		}
	}
}

func TestABoxStretchedOverATable(t *testing.T) {
	version := func(height int) string {
		return para(floating{preset: "rect", fill: "FFFFFF", w: 460, h: height}.String()) + "<w:tbl><w:tr>" + cell("", "Penalty") + "</w:tr></w:tbl>"
	}
	got := told(t, body(t, version(10)), body(t, version(80)))
	for _, want := range []string{`change size para:1 "16.2 × 0.4 cm">"16.2 × 2.8 cm" It covers text`, `[hidden] Table 1, row 1, column 1. “Penalty” is covered by something else.`} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}
