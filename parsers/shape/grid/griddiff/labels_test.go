package griddiff_test

import (
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx"
)

const (
	payroll = "Name|Salary|Bonus|Total\nAnn|7100|550|=B2+C2\nBo|3800|470|=B3+C3\nCy|9050|130|=B4+C4\nDi|4500|210|=B5+C5"
	swapped = "Name|Salary|Bonus|Total\nAnn|9050|130|=B2+C2\nBo|3800|470|=B3+C3\nCy|7100|550|=B4+C4\nDi|4500|210|=B5+C5"
)

func TestFiguresThatLeftTheirNamesAreFlaggedAndTheirCitationsAreStale(t *testing.T) {
	d := compare(t, one(payroll), one(swapped))
	expect(t, d, "change cell S!B2: 7100 → 9050 [figures-moved]", "change cell S!C2: 550 → 130 [figures-moved]", "change cell S!D2: 7650 → 9180 [derived]",
		"change cell S!B4: 9050 → 7100 [figures-moved]", "change cell S!C4: 130 → 550 [figures-moved]", "change cell S!D4: 9180 → 7650 [derived]")
	if detail := changes(d)[0].Detail; detail != "9050 belonged to “Cy” before." {
		t.Error(detail)
	}
	for locator, want := range map[string]doc.Fate{"S!A2": doc.Kept, "S!B2": doc.Altered, "S!B3": doc.Kept} {
		if place, fate := d.Follow(locator); place != locator || fate != want {
			t.Errorf("%s leads to %s, with fate %d", locator, place, fate)
		}
	}
}

func TestARebaseStaysWithTheLabel(t *testing.T) {
	base, editor := one(payroll).Zip(t), xlsx.Editor()
	ours := one(strings.Replace(payroll, "550", "999", 1)).Zip(t)
	if _, clashes, err := editor.Merge(base, ours, one(swapped).Zip(t)); err != nil || len(clashes) != 1 || clashes[0].Why != "both changed this cell" {
		t.Error(clashes, err)
	}
	sorted := "Name|Salary|Bonus|Total\nCy|9050|130|=B2+C2\nAnn|7100|550|=B3+C3\nDi|4500|210|=B4+C4\nBo|3800|470|=B5+C5"
	merged, clashes, err := editor.Merge(base, ours, one(sorted).Zip(t))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	if sheet := parse(t, merged).Sheets[0]; sheet.Value(sheet.At(2, 2)).Num != 999 {
		t.Error("Ann's bonus did not follow her row")
	}
}

func TestLabelsInOtherLayouts(t *testing.T) {
	flagged := func(before, after string) (n int) {
		for _, c := range changes(compare(t, one(before), one(after))) {
			if c.NeedsAttention() {
				n++
			}
		}
		return n
	}
	const second = "\n\nCosts\nItem|2023|2024\nrent|5150|6270\nfuel|7390|8410\nfood|9530|1650"
	for name, c := range map[string]struct {
		before, after string
		want          int
	}{
		"dates, with figures that slip down":     {"Day|In|Out\n{date}45292|711|55\n{date}45293|380|47\n{date}45294|905|13", "Day|In|Out\n{date}45292\n{date}45293|711|55\n{date}45294|380|47\n|905|13", 4},
		"years swapped, under a title":           {"Plan\n\nItem|2023|2024\nrent|711|55\nfuel|380|47", "Plan\n\nItem|2024|2023\nrent|711|55\nfuel|380|47", 4},
		"one of two tables with the same labels": {"Item|2023|2024\nrent|711|55\nfuel|380|47\nfood|905|13" + second, "Item|2023|2024\nrent|380|47\nfuel|711|55\nfood|905|13" + second, 4},
		"a table beside it, sorted whole":        {"a|1.5|7||Ann|7100\nb|2.5|8||Bo|3800\nc|3.5|9||Cy|9050", "a|1.5|7||Bo|3800\nb|2.5|8||Cy|9050\nc|3.5|9||Ann|7100", 0},
	} {
		if got := flagged(c.before, c.after); got != c.want {
			t.Errorf("%s: %d changes are flagged: %v", name, got, changes(compare(t, one(c.before), one(c.after))))
		}
	}
}

func TestNamesSortedAloneAreNotCalledASort(t *testing.T) {
	names, figures := strings.Fields("Hal Di Gus Ann Flo Cy Ed Bo"), strings.Fields("7100,55 3800,47 9050,13 4500,21 6200,30 3300,10 5400,25 8100,35")
	table := func(order ...int) string {
		return "Name,Salary,Bonus\n" + lines(0, len(order)-1, func(n int) string { return names[order[n]] + "," + figures[n] })
	}
	all := changes(compareCSV(t, table(0, 1, 2, 3, 4, 5, 6, 7), table(3, 7, 5, 1, 6, 4, 2, 0)))
	if len(all) != 17 || all[0].Detail != "In rows 2 to 9, column A (Name) is in a new order, and figures did not follow it." || !all[1].NeedsAttention() {
		t.Error(all)
	}
}
