package demo

import (
	"fmt"
	"slices"
	"testing"

	"docket/parsers"
)

func TestTheBudgetEditHasARowAFormulaAndATotal(t *testing.T) {
	var versions [2]*parsers.File
	for i, costs := range [2][]cost{startingCosts(), quotedCosts(1205, true)} {
		data, err := budget(costs)
		if err != nil {
			t.Fatal(err)
		}
		versions[i] = parsers.Parse(budgetFile, data, parsers.Options{})
	}
	var got []string
	for c := range parsers.Compare(versions[0], versions[1], false, parsers.Options{}).Changes() {
		got = append(got, fmt.Sprint(c.Op, " ", c.What, " ", c.Locator, " ", c.After, " ", c.Flags))
	}
	for _, want := range []string{"add row Q3!A11:E11 Support | IT | 3 | 2000 | =C11*D11 []", "change cell Q3!E10 48200 [formula-to-constant]", "change cell Q3!E13 330190 [derived]"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}
