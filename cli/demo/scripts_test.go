package demo

import (
	"fmt"
	"slices"
	"testing"

	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/ops"
)

func TestTheOfficeEditsAreOperationsThatLeaveNothingUnseen(t *testing.T) {
	dir := t.TempDir()
	d, err := Build(dir, stored.Actor{Name: "rita", Reviewer: true}, nil)
	if err != nil {
		t.Fatal(err)
	}
	files, err := startingFiles()
	if err != nil {
		t.Fatal(err)
	}
	for path, c := range map[string]struct {
		work func(*agent, bool) string
		want []string
	}{
		budgetFile: {updateBudget, []string{"add row Q3!A11:E11 Support | IT | 3 | 2000 | =C11*D11 []", "change cell Q3!E10 49600 [formula-to-constant]", "change cell Q3!E13 331590 [derived]",
			"add column Months!E1:E2 October | 6380 []"}},
		deckFile:     {refreshBoardPack, []string{"change chart slide:2/shape:100 431 []", "change chart slide:2/shape:100 440 []"}},
		contractFile: {renewContract, []string{"change paragraph para:9 Invoices are due in 45 days. [tracked]"}},
	} {
		// The script now reads the price that a person has saved since.
		a := &agent{desk: d.Desk.AtRoot()}
		c.work(a, false)
		list, err := ops.Parse(a.spec.Ops)
		if err != nil || a.err != nil {
			t.Fatal(err, a.err)
		}
		editor := parsers.EditorOf(path, parsers.Options{})
		before, err := editor.Parse(files[path])
		if err != nil {
			t.Fatal(err)
		}
		after, err := editor.Apply(ops.Version{Data: files[path], Doc: before}, list, ops.Job{Author: "counsel"})
		if err != nil {
			t.Fatal(err)
		}
		diff := parsers.Compare(parsers.Parse(path, files[path], parsers.Options{}), parsers.Parse(path, after, parsers.Options{}), false, parsers.Options{})
		var got []string
		for change := range diff.Changes() {
			got = append(got, fmt.Sprint(change.Op, " ", change.What, " ", change.Locator, " ", change.After, " ", change.Flags))
		}
		if len(diff.Unseen()) > 0 || slices.ContainsFunc(c.want, func(want string) bool { return !slices.Contains(got, want) }) {
			t.Errorf("%s: got %q, with %v unseen; want %q among them", path, got, diff.Unseen(), c.want)
		}
	}
}
