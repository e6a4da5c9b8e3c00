package xlsx

import (
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// ruleOverlay is what a rule does to the cells that it picks.
func ruleOverlay(f *grid.Feature, n *ooxml.Node, format *ruleFormat) *grid.Overlay {
	o := format.overlay
	o.Areas, o.Stops = f.Areas, n.Bool("stopIfTrue")
	if len(f.Areas) == 0 || len(f.Formulas) == 0 || f.Relative {
		return &o
	}
	// The formulas are those of the first cell of the box around the rule's ranges.
	row, col := f.Areas[0].Top, f.Areas[0].Left
	for _, area := range f.Areas {
		row, col = min(row, area.Top), min(col, area.Left)
	}
	test := "‹1›"
	if n.Attr("type") == "cellIs" {
		test = map[string]string{
			"equal": "‹c›=‹1›", "notEqual": "‹c›<>‹1›", "lessThan": "‹c›<‹1›", "lessThanOrEqual": "‹c›<=‹1›", "greaterThan": "‹c›>‹1›", "greaterThanOrEqual": "‹c›>=‹1›",
			"between": "(‹c›>=‹1›)*(‹c›<=‹2›)+(‹c›>=‹2›)*(‹c›<=‹1›)", "notBetween": "(‹c›<‹1›)*(‹c›<‹2›)+(‹c›>‹1›)*(‹c›>‹2›)",
		}[n.Attr("operator")]
	}
	if test != "" {
		test = strings.NewReplacer("‹c›", formula.CellAt(row, col).String(), "‹1›", "("+f.Formulas[0].Source()+")", "‹2›", "("+f.Formulas[len(f.Formulas)-1].Source()+")").Replace(test)
		o.Test = formula.Parse("IF("+test+",1,0)", row, col)
	}
	return &o
}

// tableOverlay is what a style that the file defines does to the body of a table. It is nil if the colours differ within the body.
func (s *styleSheet) tableOverlay(f *grid.Feature, info *ooxml.Node) (o *grid.Overlay) {
	switches := map[string]string{
		"firstRowStripe": "showRowStripes", "secondRowStripe": "showRowStripes", "firstColumnStripe": "showColumnStripes", "secondColumnStripe": "showColumnStripes",
		"firstColumn": "showFirstColumn", "lastColumn": "showLastColumn",
	}
	for style := range s.Root.Child("tableStyles").All("tableStyle") {
		if style.Attr("name") != info.Attr("name") {
			continue
		}
		for n := range style.All("tableStyleElement") {
			own := s.ruleFormat(n, "dxfId").overlay
			if shown := switches[n.Attr("type")]; shown != "" && info.Bool(shown) && (own.Ink.A != 0 || own.Behind != nil) {
				return nil
			}
			if n.Attr("type") == "wholeTable" {
				body := f.Areas[0]
				body.Top, body.Bottom = body.Top+f.Table.Headers, body.Bottom-f.Table.Totals
				o = &grid.Overlay{Areas: []formula.Area{body}, Ink: own.Ink, Behind: own.Behind, Beneath: true}
			}
		}
	}
	return o
}
