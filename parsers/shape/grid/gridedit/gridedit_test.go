package gridedit_test

import (
	"cmp"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridtest"
)

// editor takes files in the notation of gridtest, and gives back the writes that it plans.
func editor(t *testing.T) doc.Editor {
	return gridedit.Format{
		Parse: func(data []byte) (*grid.Book, error) { return gridtest.Book(t, "S", string(data)), nil },
		Apply: func(_ []byte, _, _ *grid.Book, plan gridedit.Plan) ([]byte, error) {
			var writes []string
			for _, w := range plan.Writes {
				writes = append(writes, w.Locator()+"="+cmp.Or(w.Formula, w.Value.String()))
			}
			return []byte(strings.Join(writes, " ")), nil
		},
	}.Editor()
}

const base = "item|cost\nrent|10\nwages|20\nfuel|30"

func edited(oldAndNew ...string) []byte {
	return []byte(strings.NewReplacer(oldAndNew...).Replace(base))
}

func TestSetTakesOneCellAtATimeAndEachOnce(t *testing.T) {
	for locators, want := range map[string]string{
		"S!B2 S!D9": "S!B2=7 S!D9=7", "S!B2:B3": "one cell is set at a time", "S!B2 s!b2": "set twice", "S!A1048577": "past the edge",
	} {
		var assignments []doc.Assignment
		for locator := range strings.FieldsSeq(locators) {
			assignments = append(assignments, doc.Assignment{Locator: locator, Value: doc.Value{Kind: doc.NumberValue, Text: "7"}})
		}
		if got, err := editor(t).Set(edited(), assignments); string(got) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %s, %v", locators, got, err)
		}
	}
}

func TestAMergeWritesWhereTheCellsAreNow(t *testing.T) {
	got, clashes, err := editor(t).Merge(edited(), edited("30", "=B3*2"), edited("rent", "tax|5\nrent"))
	if string(got) != "S!B5=B4*2" || clashes != nil || err != nil {
		t.Errorf("got %s, %v, %v", got, clashes, err)
	}
}

func TestAMergeWithAClashCarriesNothing(t *testing.T) {
	got, clashes, _ := editor(t).Merge(edited(), edited("10", "11", "30", "31"), edited("30", "32"))
	want := doc.Clash{Locator: "S!B4", Why: "both changed this cell", Base: "30", Ours: "31", Theirs: "32"}
	if got != nil || len(clashes) != 1 || clashes[0] != want {
		t.Errorf("got %s, %v", got, clashes)
	}
}

func TestATrimPutsBackWhatWasChosen(t *testing.T) {
	trim, ours := editor(t).Trim, edited("10", "11", "30", "31")
	if got, err := trim(edited(), ours, []string{"S!B4"}); string(got) != "S!B4=30" {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err := trim(edited(), ours, []string{"S!B2:B4"}); string(got) != base {
		t.Errorf("with no change left it gives %s, %v", got, err)
	}
	if _, err := trim(edited(), ours, []string{"S!B3"}); err == nil || err.Error() != "nothing changed at S!B3" {
		t.Errorf("got %v", err)
	}
}
