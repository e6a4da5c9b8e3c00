package parsers_test

import (
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
)

func TestAnAlignmentThatCellsInheritIsNoTraceOfSaving(t *testing.T) {
	book := func(named string) string {
		styles := `<styleSheet><cellStyleXfs><xf>` + named + `</xf></cellStyleXfs><cellXfs><xf xfId="0"/></cellXfs></styleSheet>`
		return string(xlsxtest.Book("S", "1").With(xlsxtest.Styles, styles).Zip(t))
	}
	d := compare(parse("a.xlsx", book("")), parse("a.xlsx", book(`<alignment horizontal="left" indent="9"/>`)))
	if !strings.Contains(report(d), "alignment") {
		t.Errorf("got %s", report(d))
	}
	d = compare(parse("a.xlsx", book("")), parse("a.xlsx", book(`<alignment horizontal="general" wrapText="false"/>`)))
	if outcome, _ := outcomeOf(d); outcome != trace {
		t.Errorf("defaults that are spelled out gave %s", report(d))
	}
}
